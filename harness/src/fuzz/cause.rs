//! When two failures count as the same.

use loaderspec_model::Rule;

use crate::conformance::{Finding, Mark};

/// How a failure looks: who is at fault, and what kinds of outcome the sides give. Shrinking preserves it,
/// so that a rare fault does not turn into a common one on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symptom {
    mark: Mark,
    engines: Vec<String>,
    outcomes: Vec<String>,
    rule: Option<Rule>,
}

impl Symptom {
    /// The symptom, without the rule, which may well change as a scenario shrinks.
    pub fn of(finding: &Finding) -> Self {
        let outcomes = finding.sides.iter().map(|side| kind_of(&side.outcome)).collect();
        Self { mark: finding.mark, engines: finding.engines.clone(), outcomes, rule: None }
    }

    /// Whether the same engines are at fault, and one side still throws what it did. A fault often hides some
    /// unrelated error, and the scenario is smaller without that.
    pub(super) fn resembles(&self, other: &Self) -> bool {
        let throws_alike = |(a, b): (&String, &String)| a == b && a.starts_with("throws");
        (self.mark, &self.engines) == (other.mark, &other.engines)
            && (self.outcomes == other.outcomes
                || self.outcomes.iter().zip(&other.outcomes).any(throws_alike))
    }

    pub(super) fn with_rule(&self, rule: Option<Rule>) -> Self {
        Self { rule, ..self.clone() }
    }
}

/// Whether two shrunk failures can be put down to one cause: the same engines breaking one rule, in however
/// many ways that shows.
pub(super) fn have_one_cause(one: &Finding, other: &Finding) -> bool {
    let is_same_fault = match (one.rule, other.rule) {
        (None, None) => Symptom::of(one) == Symptom::of(other),
        (one, other) => one == other,
    };
    one.engines == other.engines
        && (is_same_fault || one.suspects.iter().any(|rule| other.suspects.contains(rule)))
}

/// `throws E`, the reason for a stop, or `ends` for any result.
fn kind_of(outcome: &str) -> String {
    let ending = outcome.split(" prints \"").next().unwrap_or(outcome);
    match ending.split([' ', ':']).next() {
        Some("throws") => ending,
        Some(stop @ ("unsupported" | "crashed" | "timed")) => stop,
        _ => "ends",
    }
    .to_owned()
}
