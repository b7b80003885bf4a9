//! What an engine did with a plan.

use std::fmt;

use loaderspec_model::{Ending, Event, Outcome};

/// One run of one plan.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// One outcome for each step that ended.
    pub outcomes: Vec<Outcome>,
    /// Why the next step did not end, if the run was cut short.
    pub stop: Option<Stop>,
    /// The events of each step, if the engine logged them. They let a difference be explained.
    pub log: Option<Vec<Vec<Event>>>,
    /// Whether other plans ran before it in the same process, and so may have disturbed it.
    pub warm: bool,
}

/// Why a run has no outcome for a step. None of these is a Java error, and none is a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The engine lacks a feature, which this names.
    Unsupported(String),
    /// The engine did not answer in time.
    TimedOut,
    /// The engine died, with these last words.
    Crashed(String),
}

impl Trace {
    /// The first step for which the two runs have different outcomes, or only one has any.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let steps = self.outcomes.len().max(other.outcomes.len());
        (0..steps).find(|&step| self.outcomes.get(step) != other.outcomes.get(step))
    }

    /// Whether the step ended in a `StackOverflowError`.
    pub fn overflows_at(&self, step: usize) -> bool {
        let ending = self.outcomes.get(step).map(|outcome| &outcome.ending);
        matches!(ending, Some(Ending::Throws(class)) if class == "java/lang/StackOverflowError")
    }
}

/// A run that did not get as far as its first step.
impl From<Stop> for Trace {
    fn from(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::default() }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported(feature) => write!(f, "unsupported: {feature}"),
            Self::TimedOut => f.write_str("timed out"),
            Self::Crashed(words) => write!(f, "crashed: {words}"),
        }
    }
}
