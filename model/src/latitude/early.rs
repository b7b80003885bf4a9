//! Loading, preparing and resolving early (JVMS §5.4), which a JVM may do if errors wait for the point of use.
//!
//! Guessing early loads would be hopeless, so the model replays those that a JVM logged. Constraints are
//! not logged. An early one shows only by making something fail, so it is guessed only just before that.

use crate::catalogue::Rule;
use crate::input::code::Reference;
use crate::input::loader::LoaderId;
use crate::latitude::choice::{Choice, Latitude};
use crate::name::{element_of, is_reserved, mentioned};
use crate::outcome::Event;
use crate::state::abrupt::{Abrupt, Completion};
use crate::state::class::{ClassId, Life, Status};
use crate::state::constraint::Constraint;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// The model is about to ask `loader` for `name`. What the JVM asked for before that, it asked early.
    pub(crate) fn replay_up_to(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a> {
        let is_this = |event: &Event| matches!(event, Event::Request(n, l) if n == name && *l == loader);
        let Some(position) = self.choices.log.iter().position(is_this) else { return Ok(()) };
        let left = self.choices.log.len() - position;
        self.replay_until(left)?;
        if self.choices.log.len() == left {
            self.choices.log = &self.choices.log[1..];
        }
        Ok(())
    }

    /// A constraint on `name` is about to be imposed. The logged loads of it may have come first.
    pub(crate) fn replay_loads_of(&mut self, name: &str) -> Completion<'a> {
        let concerns = |(Event::Request(n, _) | Event::Definition(n, _)): &Event| n == name;
        while let Some(position) = self.choices.log.iter().position(concerns)
            && self.choose_silently(Latitude::Specification, 2) == 1
        {
            self.replay_until(self.choices.log.len() - position - 1)?;
        }
        Ok(())
    }

    /// The step is over, so whatever is left in its log was early.
    pub(crate) fn replay_rest(&mut self) -> Completion<'a> {
        self.replay_until(0)
    }

    /// Goes through the log until `left` events remain, and discards the failures.
    fn replay_until(&mut self, left: usize) -> Completion<'a> {
        while self.choices.log.len() > left {
            let event = &self.choices.log[0];
            self.choices.log = &self.choices.log[1..];
            if let &Event::Request(ref name, loader) = event
                && self.choices.latitude >= Latitude::Specification
                && self.recorded(loader, name).is_none()
                && self.may_ask(loader, name)
            {
                self.choices.taken.push(Choice::LoadEarly(name, loader));
                match self.ask(name, loader) {
                    Ok(_) => {}
                    Err(Abrupt::Thrown(thrown)) => _ = self.early_failures.insert((loader, name), thrown),
                    Err(abrupt) => return Err(abrupt),
                }
            }
        }
        Ok(())
    }

    /// A loader may be asked for the JDK's classes, and for any that a class of its own mentions.
    fn may_ask(&self, loader: LoaderId, name: &str) -> bool {
        let mentions = |c: ClassId| {
            let in_descriptor = |descriptor: &str| mentioned(descriptor).any(|other| other == name);
            self.fields(c).chain(self.methods(c)).any(|member| in_descriptor(&member.descriptor))
                || self.references(c).into_iter().any(|reference| match reference {
                    Reference::Class(class) => element_of(class) == Some(name),
                    Reference::Member(member) | Reference::MethodHandle(_, member) => {
                        in_descriptor(member.descriptor)
                    }
                    Reference::MethodType(descriptor) => in_descriptor(descriptor),
                })
        };
        is_reserved(name) || self.living_classes().filter(|&c| self[c].loader == loader).any(mentions)
    }

    /// A JVM that resolved a reference early, and failed, may throw that error now without asking again.
    pub(crate) fn report_early_failure(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a> {
        let name = element_of(name).unwrap_or(name);
        match self.early_failures.get(&(loader, name)).copied() {
            Some(thrown)
                if self.choose(Latitude::Specification, 2, |_| Choice::FailEarly(name, loader)) == 1 =>
            {
                Err(self.needed(Abrupt::Thrown(thrown)))
            }
            _ => Ok(()),
        }
    }

    /// Runs `check`, which may refuse a constraint on `name` or the class `new` for it, perhaps after
    /// constraints that the JVM imposed early. Those that refuse nothing now can as well come later.
    pub(crate) fn after_early_constraints(
        &mut self,
        name: &'a str,
        new: Option<ClassId>,
        check: impl Fn(&mut Self) -> Completion<'a>,
    ) -> Completion<'a> {
        let namesakes = |jvm: &Self| {
            jvm.class_ids()
                .filter(|&c| jvm[c].name == name && (jvm[c].life == Life::Alive || Some(c) == new))
                .count()
        };
        if self.choices.latitude < Latitude::Specification
            || namesakes(self) < 2
            || check(&mut self.scratch()).is_err()
        {
            return check(self);
        }
        let mut candidates = self.scratch().pending_constraints(name);
        let mut imposed = false;
        while let option @ 1.. = self.choose(Latitude::Specification, candidates.len() + 1, |n| {
            Choice::ConstrainEarly(candidates[n - 1])
        }) {
            // Later candidates only, since their order makes no difference.
            let constraint = candidates[option - 1];
            candidates.drain(..option);
            self.impose(constraint).map_err(|_| Abrupt::Redundant)?;
            imposed = true;
            if check(&mut self.scratch()).is_err() {
                return check(self);
            }
        }
        if imposed { Err(Abrupt::Redundant) } else { check(self) }
    }

    /// The constraints on `name` that resolving and preparing could impose without another request,
    /// one for each pair of loaders.
    fn pending_constraints(&mut self, name: &'a str) -> Vec<Constraint<'a>> {
        let mut found = Vec::new();
        for class in self.living_classes().collect::<Vec<_>>() {
            for reference in self.references(class) {
                let Reference::Member(reference) = reference else { continue };
                if mentioned(reference.descriptor).any(|other| other == name)
                    && let Some(c) = self.recorded(self[class].loader, reference.class)
                    && let Ok(member) = self.find_member(c, reference)
                {
                    let rule = reference.form.constraint_rule();
                    found.push(Constraint { name, rule, class, member });
                }
            }
            if self[class].status < Status::Linked {
                let substitutions = self.substitutions(class).concat().into_iter();
                let relevant =
                    substitutions.filter(|s| mentioned(&s.replaced.descriptor).any(|other| other == name));
                found.extend(relevant.map(|s| Constraint {
                    name,
                    rule: Rule::ConstraintOverride,
                    class: s.method.class,
                    member: s.replaced,
                }));
            }
        }
        let pair = |constraint: &Constraint<'a>| {
            let [one, other] = self.parties(*constraint);
            (one.min(other), one.max(other))
        };
        found.retain(|constraint| {
            self.profile.has(constraint.rule) && pair(constraint).0 != pair(constraint).1
        });
        found.sort_by_key(pair);
        found.dedup_by_key(|constraint| pair(constraint));
        found
    }

    fn living_classes(&self) -> impl Iterator<Item = ClassId> {
        self.class_ids().filter(|&c| self[c].life == Life::Alive)
    }
}
