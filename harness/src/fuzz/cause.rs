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

/// What a shrunk failure is put down to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// These engines break this rule, in however many ways that shows.
    Rule(Vec<String>, Rule),
    /// No rule is known.
    Unknown(Symptom),
}

impl Cause {
    /// The cause of a finding.
    pub fn of(finding: &Finding) -> Self {
        finding.rule.map_or_else(
            || Self::Unknown(Symptom::of(finding)),
            |rule| Self::Rule(finding.engines.clone(), rule),
        )
    }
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
