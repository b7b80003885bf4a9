//! Writes the model's outcomes into a scenario, which makes it a case like any other.

use loaderspec_model::{Profile, Rule};

use crate::engine::model::derive;
use crate::scenario::syntax::{Expectation, Span, Syntax};

/// Gives each step its outcome under `main`, with an `under` line for each other profile that differs. Of
/// `jdk-1.1` and `mcdowell` only `main` is named. The scenario claims to cover `rule` if that applies in it.
///
/// # Panics
/// If the scenario does not compile without real jars.
pub fn write_expectations(syntax: &mut Syntax, main: Profile, rule: Option<Rule>) {
    let plan = syntax.compile(&()).expect("a generated scenario compiles");
    let is_named = |profile: &Profile| {
        plan.releases.contains(&profile.release) && (!profile.is_historical() || profile.name == main.name)
    };
    let mut profiles: Vec<_> = Profile::ALL.into_iter().filter(is_named).collect();
    profiles.sort_by_key(|profile| profile.name != main.name || profile.is_historical());
    let derivations: Vec<_> = profiles.iter().map(|&profile| derive(&plan, profile)).collect();
    syntax
        .covers
        .extend(rule.filter(|&rule| derivations.iter().any(|derivation| derivation.rules().contains(rule))));

    for (index, step) in syntax.steps.iter_mut().enumerate() {
        let outcomes = derivations.iter().map(|derivation| derivation.trace.outcomes.get(index));
        // A step that some profile does not support is left to the engines to agree on.
        let Some(outcomes) = outcomes.collect::<Option<Vec<_>>>() else { break };
        for (place, (profile, &outcome)) in profiles.iter().zip(&outcomes).enumerate() {
            if place == 0 || outcome != outcomes[0] || profile.is_historical() {
                let under = (place > 0).then_some(profile.name);
                step.expectations.push(Expectation {
                    under,
                    outcome: outcome.clone(),
                    loader_span: Span::default(),
                });
            }
        }
    }
}
