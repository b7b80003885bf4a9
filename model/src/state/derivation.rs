//! The derivation of a step: the rules that applied, and on request every fact that they established.

use crate::catalogue::{Rule, RuleSet};
use crate::input::loader::LoaderId;
use crate::state::abrupt::{Abrupt, Cause, Completion, Thrown};
use crate::state::class::{ClassId, Member};
use crate::state::constraint::Constraint;
use crate::state::heap::Holder;
use crate::state::jvm::Jvm;

/// How the latest step came to its outcome.
#[derive(Clone, Debug, Default)]
pub struct Derivation<'a> {
    /// The rules and departures that applied.
    pub rules: RuleSet,
    /// The rule that raised what the step threw, or else the last that applied.
    pub last_rule: Option<Rule>,
    /// Whether a value was used at a class type that it does not have.
    pub confuses_types: bool,
    /// The most requests, definitions, links and calls that were under way at once.
    pub depth: usize,
    /// What happened, in order, if the JVM is [narrating](Jvm::narrating).
    pub inferences: Vec<Inference<'a>>,
}

/// One line of a derivation.
#[derive(Clone, Debug)]
pub struct Inference<'a> {
    /// How many requests, definitions, links and calls were under way.
    pub depth: usize,
    /// The rule behind it.
    pub rule: Option<Rule>,
    /// What happened.
    pub fact: Fact<'a>,
}

/// Something that happened during a step.
#[derive(Clone, Debug)]
pub enum Fact<'a> {
    /// A loader was asked for a name.
    Requested(Asker, LoaderId, &'a str),
    /// A loader's record answered for it.
    Known(LoaderId, ClassId),
    /// A class was defined.
    Defined(ClassId),
    /// A loader was recorded as an initiating loader of another's class.
    Initiated(LoaderId, ClassId),
    /// A new constraint was imposed.
    Constrained(Constraint<'a>),
    /// A class's verification began.
    Verifying(ClassId),
    /// A class was prepared.
    Linked(ClassId),
    /// A class's reference was resolved to a member.
    Resolved(ClassId, Member<'a>),
    /// A class was marked as being initialised.
    Initializing(ClassId),
    /// A method began to run.
    Called(Member<'a>),
    /// A member of one class was used on an object of this unrelated class.
    Confused(Member<'a>, ClassId),
    /// A throwable was raised.
    Threw(Thrown<'a>),
    /// A class was unloaded.
    Unloaded(ClassId),
    /// A dropped loader survived a collection. The chain leads from a root to it.
    Held(Vec<Holder>),
}

/// Who made a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    /// The JVM.
    Jvm,
    /// A step that calls the loader directly.
    Step,
    /// A loader that delegates.
    Loader(LoaderId),
}

impl<'a> Jvm<'a> {
    /// Whether a rule is in force. Ask only where it bears on the case, since it enters the derivation.
    pub(crate) fn applies(&mut self, rule: Rule) -> bool {
        let in_force = if rule.is_departure() { self.departs(rule) } else { self.profile.has(rule) };
        if in_force {
            self.cite(rule);
        }
        in_force
    }

    pub(crate) fn cite(&mut self, rule: Rule) {
        self.derivation.rules = self.derivation.rules.with(rule);
        self.derivation.last_rule = Some(rule);
    }

    pub(crate) fn note(&mut self, rule: impl Into<Option<Rule>>, fact: Fact<'a>) {
        if self.narrating {
            self.derivation.inferences.push(Inference { depth: self.depth, rule: rule.into(), fact });
        }
    }

    /// Raises a new throwable of a class of the JDK.
    pub(crate) fn throw(
        &mut self,
        rule: impl Into<Option<Rule>>,
        class: &'a str,
        cause: Cause<'a>,
    ) -> Abrupt<'a> {
        let thrown = Thrown { class, rule: rule.into(), cause, object: None };
        if let Some(rule) = thrown.rule.filter(|&rule| self.profile.has(rule)) {
            self.cite(rule);
        }
        self.backtrace = self.stack_trace();
        self.note(thrown.rule, Fact::Threw(thrown));
        Abrupt::Thrown(thrown)
    }

    /// Throws `class` if `broken` holds and the rule is in force.
    pub(crate) fn refuse(
        &mut self,
        broken: bool,
        rule: Rule,
        class: &'a str,
        cause: Cause<'a>,
    ) -> Completion<'a> {
        if broken && self.applies(rule) { Err(self.throw(rule, class, cause)) } else { Ok(()) }
    }
}
