//! Which rule a violation breaks: the one without which the model does what the engine did.

use itertools::Itertools;
use loaderspec_model::{Ending, Event, Outcome, Profile, Rule, RuleSet};

use crate::engine::model::{Derivation, derive, derive_with_log};
use crate::plan::Plan;
use crate::trace::Trace;

/// The rules without which the model follows the engine furthest past `step`, the likeliest last.
pub(crate) fn suspects(
    plan: &Plan,
    profile: Profile,
    trace: &Trace,
    expected: &Derivation,
    step: usize,
) -> Vec<Rule> {
    let threw = matches!(expected.trace.outcomes.get(step), Some(Outcome { ending: Ending::Throws(_), .. }));
    let raiser = expected.steps.get(step).and_then(|derivation| derivation.last_rule).filter(|_| threw);
    let agreement = |profile: Profile| {
        let outcomes = derive(plan, profile).trace.outcomes;
        outcomes.iter().zip(&trace.outcomes).take_while(|(ours, theirs)| ours == theirs).count()
    };
    let explained_steps = |rule: Rule| {
        // A JVM that lacks the rule which should have thrown often lacks its whole family.
        let family = Rule::ALL.iter().copied().filter(|other| other.family() == rule.family());
        let without_family =
            (Some(rule) == raiser).then(|| agreement(family.fold(profile, Profile::without)));
        agreement(profile.without(rule)).max(without_family.unwrap_or(0))
    };
    let used: RuleSet =
        expected.steps.iter().take(step + 1).flat_map(|derivation| derivation.rules.iter()).collect();
    let scored = used.iter().filter(|rule| !rule.is_departure()).map(|rule| (explained_steps(rule), rule));
    let best = scored.filter(|&(steps, _)| steps > step).max_set_by_key(|&(steps, _)| steps);

    // A JVM that never loaded the faulty class has broken the rule that loads it, not the one that refuses it.
    let asks_alike = |rule: Rule| {
        let logged = requests(trace, step);
        logged.is_some() && logged == requests(&derive_with_log(plan, profile.without(rule)).trace, step)
    };
    best.into_iter()
        .map(|(_, rule)| rule)
        .sorted_by_cached_key(|&rule| (asks_alike(rule), Some(rule) == raiser))
        .collect()
}

/// What a step asked for, in no particular order. A JVM asks for the JDK's classes at will.
fn requests(trace: &Trace, step: usize) -> Option<Vec<(&str, usize)>> {
    let requests = trace.log.as_ref()?.get(step)?.iter().filter_map(|event| match event {
        Event::Request(name, loader) if !name.starts_with("java/") => Some((name.as_str(), loader.0)),
        _ => None,
    });
    Some(requests.sorted().collect())
}
