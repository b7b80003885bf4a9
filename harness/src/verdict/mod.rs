//! Verdicts: whether a difference from the profile is a bug, or latitude that the specification grants.

mod search;
mod suspects;

use std::fmt;

use loaderspec_model::{Latitude, Outcome, Profile, Rule, RuleSet};

use self::search::{Search, Spent};
pub(crate) use self::suspects::suspects;
use crate::engine::model::{Derivation, derive};
use crate::lowering::PlanPath;
use crate::plan::Plan;
use crate::trace::Trace;

pub(crate) const OVERFLOW: &str =
    "a stack overflowed, and the specification does not say how large one must be";

/// What to make of an engine's run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The profile's outcomes, or others by a choice that the profile itself leaves open.
    Pass,
    /// Other outcomes, which the specification permits.
    Permitted(Explanation),
    /// Other outcomes, which need a catalogued departure that the profile lacks.
    Known(Explanation),
    /// Outcomes that nothing explains.
    Violation(Violation),
    /// No verdict can be given, for this reason.
    Inconclusive(String),
}

/// The choices and departures with which the model does what the engine did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explanation {
    /// Each as the index of its step and a sentence.
    pub choices: Vec<(usize, String)>,
}

/// Where a run leaves everything that the specification allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The first step that no choices explain.
    pub step: usize,
    /// The profile's outcome for it.
    pub expected: Option<Outcome>,
    /// The rule without which the model does what the engine did, or else the last that it applied.
    pub rule: Option<Rule>,
    /// All the rules that explain it equally well, as far as the outcomes show.
    pub suspects: RuleSet,
}

/// Judges `trace` as a run of `plan` by a JVM that is expected to follow `profile`.
pub fn judge(plan: &Plan, profile: Profile, trace: &Trace) -> Verdict {
    let expected = derive(plan, profile);
    let verdict = if expected.trace.outcomes.starts_with(&trace.outcomes) {
        Verdict::Pass
    } else if let Some(stop) =
        expected.trace.stop.as_ref().filter(|_| trace.outcomes.starts_with(&expected.trace.outcomes))
    {
        Verdict::Inconclusive(format!(
            "the model stops at step {}, {stop}",
            expected.trace.outcomes.len() + 1
        ))
    } else if runs_out_of_stack(&expected, trace) {
        Verdict::Inconclusive(OVERFLOW.into())
    } else {
        explain(plan, profile, trace, &expected)
    };
    match &trace.stop {
        // A rule that was broken before the engine stopped stays broken.
        _ if matches!(verdict, Verdict::Violation(_)) => verdict,
        Some(stop) => Verdict::Inconclusive(stop.to_string()),
        None if trace.outcomes.len() != plan.steps.len() => {
            Verdict::Inconclusive(format!("{} outcomes for {} steps", trace.outcomes.len(), plan.steps.len()))
        }
        None => verdict,
    }
}

/// Whether the first difference may be due to the size of a stack alone. An engine that overflows where
/// little is nested has a fault.
pub(crate) fn runs_out_of_stack(expected: &Derivation, trace: &Trace) -> bool {
    const MUST_FIT: usize = 200;

    let Some(step) = expected.trace.first_difference(trace) else { return false };
    expected.steps.get(step).is_some_and(|derivation| derivation.depth > MUST_FIT)
        && (expected.trace.overflows_at(step) || trace.overflows_at(step))
}

/// Whether a choice that the profile leaves open can change an outcome. In doubt, it can.
pub fn depends_on_choice(plan: &Plan, profile: Profile) -> bool {
    let path = PlanPath::new(plan, profile.release);
    Search::new(plan, &path, profile, Latitude::Profile).branches().unwrap_or(true)
}

/// Tries ever more latitude until the model can do what the engine did.
fn explain(plan: &Plan, profile: Profile, trace: &Trace, expected: &Derivation) -> Verdict {
    let path = PlanPath::new(plan, profile.release);
    let mut step = 0;
    for latitude in [Latitude::Profile, Latitude::Specification, Latitude::Departures] {
        let mut search = Search::new(plan, &path, profile, latitude);
        match (search.reproduce(trace), latitude) {
            (Ok(Some(_)), Latitude::Profile) => return Verdict::Pass,
            (Ok(Some(explanation)), Latitude::Specification) => return Verdict::Permitted(explanation),
            (Ok(Some(explanation)), _) => return Verdict::Known(explanation),
            (Ok(None), _) => step = search.furthest,
            (Err(Spent), _) => {
                return Verdict::Inconclusive("the search for an explanation spent its budget".into());
            }
        }
    }
    let suspects = suspects(plan, profile, trace, expected, step);
    Verdict::Violation(Violation {
        step,
        expected: expected.trace.outcomes.get(step).cloned(),
        rule: suspects.last().copied().or(expected.steps.get(step).and_then(|it| it.last_rule)),
        suspects: suspects.into_iter().collect(),
    })
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> =
            self.choices.iter().map(|(step, choice)| format!("step {}: {choice}", step + 1)).collect();
        f.write_str(&lines.join("\n"))
    }
}
