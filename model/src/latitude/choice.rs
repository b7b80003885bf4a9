//! Choice points. The first option of each is what the profile's JVM does.
//!
//! A search gives a step a script of options, performs it on a clone of the JVM, and reads back which
//! choice points it met.

use crate::catalogue::{Rule, RuleSet};
use crate::input::loader::LoaderId;
use crate::outcome::Event;
use crate::state::class::{ClassId, Member};
use crate::state::constraint::Constraint;
use crate::state::jvm::Jvm;

/// How much is open. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Latitude {
    /// Nothing: the model takes the first option without looking for others.
    #[default]
    None,
    /// What the profile's own JVM does differently from run to run.
    Profile,
    /// Whatever the specification permits, which includes dropping the profile's departures.
    Specification,
    /// The departures of other profiles too.
    Departures,
}

/// An option other than the first.
#[derive(Clone, Copy, Debug)]
pub enum Choice<'a> {
    /// This method was verified before others of its class that stand before it.
    VerifyFirst(Member<'a>),
    /// While this class was prepared, the constraints for this method came before others.
    ConstrainFirst(ClassId, Member<'a>),
    /// This constraint was imposed before those of names that stand before it in the descriptor.
    NameFirst(Constraint<'a>),
    /// A lookup met HotSpot's error stub instead of this private or static method of the same class.
    Stub(Member<'a>),
    /// Of several errors that apply, that of this rule was reported.
    Error(Rule),
    /// Resolution picked this among several superinterface methods.
    InterfaceMethod(Member<'a>),
    /// The loader was asked for the name before it was needed.
    LoadEarly(&'a str, LoaderId),
    /// The failure of such an early request was reported where the name was used.
    FailEarly(&'a str, LoaderId),
    /// A reference was resolved, or a class prepared, early, and imposed this constraint.
    ConstrainEarly(Constraint<'a>),
    /// An unreachable loader was not collected.
    Keep(LoaderId),
    /// The JVM followed the specification where the profile has this departure.
    Conform(Rule),
    /// The JVM showed this departure, which the profile lacks.
    Depart(Rule),
}

/// The choices of one step.
#[derive(Clone, Debug, Default)]
pub struct Choices<'a> {
    /// How much is open.
    pub latitude: Latitude,
    /// The option to take at each choice point in turn. After its end, the first.
    pub script: Vec<usize>,
    /// The events that a real JVM logged for the step, and that the model has not reached yet.
    pub log: &'a [Event],
    /// The number of options at each choice point that was met.
    pub met: Vec<usize>,
    /// What was done differently from the profile's JVM.
    pub taken: Vec<Choice<'a>>,
    /// The departures that have been decided on for this step, and those among them that were reversed.
    decided: RuleSet,
    reversed: RuleSet,
}

impl<'a> Choices<'a> {
    /// The choices for a step that follows `script`, guided by `log`.
    pub fn new(latitude: Latitude, script: Vec<usize>, log: &'a [Event]) -> Self {
        Self { latitude, script, log, ..Self::default() }
    }
}

impl<'a> Jvm<'a> {
    /// Picks one of `options`, which are open from the given latitude on.
    pub(crate) fn choose(
        &mut self,
        open: Latitude,
        options: usize,
        describe: impl FnOnce(usize) -> Choice<'a>,
    ) -> usize {
        let option = self.choose_silently(open, options);
        if option > 0 {
            self.choices.taken.push(describe(option));
        }
        option
    }

    /// As [`Self::choose`], for a caller that says itself what was done.
    pub(super) fn choose_silently(&mut self, open: Latitude, options: usize) -> usize {
        let choices = &mut self.choices;
        if choices.latitude < open || options < 2 {
            return 0;
        }
        choices.met.push(options);
        choices.script.get(choices.met.len() - 1).copied().unwrap_or(0)
    }

    /// Whether the JVM shows a departure. It keeps to its answer for the rest of the step.
    pub(crate) fn departs(&mut self, departure: Rule) -> bool {
        let usual = self.profile.has(departure);
        if !self.choices.decided.contains(departure) {
            self.choices.decided = self.choices.decided.with(departure);
            let (open, choice) = if usual {
                (Latitude::Specification, Choice::Conform(departure))
            } else {
                (Latitude::Departures, Choice::Depart(departure))
            };
            if self.choose(open, 2, |_| choice) == 1 {
                self.choices.reversed = self.choices.reversed.with(departure);
            }
        }
        usual != self.choices.reversed.contains(departure)
    }

    /// A copy on which something can be tried without meeting any choice point.
    pub(super) fn scratch(&self) -> Self {
        let mut scratch = self.clone();
        scratch.choices.latitude = Latitude::None;
        scratch.narrating = false;
        scratch
    }
}
