//! Loading constraints (JVMS §5.3.4).
//!
//! The constraints on a name divide the loaders into groups that must agree on it. The specification
//! does not say what unloading does to them. As in HotSpot, a group loses the loaders that are collected
//! and forgets a class that is unloaded, but never splits.

use std::collections::BTreeSet;

use crate::catalogue::Rule;
use crate::input::loader::LoaderId;
use crate::latitude::choice::{Choice, Latitude};
use crate::name::{class_of, descriptor_types, element_of, is_reserved, known};
use crate::state::abrupt::{Cause, Completion};
use crate::state::class::{ClassId, Life, Member};
use crate::state::constraint::{Constraint, Group};
use crate::state::derivation::Fact;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// Constrains each class in the member's descriptor, by default from left to right. Those before a
    /// violation stay in force.
    pub(crate) fn impose_constraints(
        &mut self,
        rule: Rule,
        class: ClassId,
        member: Member<'a>,
    ) -> Completion<'a> {
        if self[class].loader == self[member.class].loader {
            return Ok(());
        }
        let mut constraints = Vec::new();
        for mentioned in descriptor_types(member.signature().1).filter_map(class_of) {
            // Only the JDK defines a java.* name, so all loaders agree on it without being told.
            if let Some(name) = element_of(mentioned).filter(|name| !is_reserved(name))
                && self.applies(rule)
                && (name == mentioned || self.applies(Rule::ConstraintArray))
            {
                constraints.push(Constraint { name, rule, class, member });
            }
        }
        self.constrain_in_some_order(
            Latitude::Specification,
            constraints,
            Choice::NameFirst,
            |jvm, constraint| {
                jvm.replay_loads_of(constraint.name)?;
                jvm.after_early_constraints(constraint.name, None, |jvm| jvm.impose(constraint))
            },
        )
    }

    /// Imposes one constraint, unless the two sides already disagree.
    pub(crate) fn impose(&mut self, constraint: Constraint<'a>) -> Completion<'a> {
        let (name, loaders) = (constraint.name, self.parties(constraint));
        let joined = |group: &Group<'a>| loaders.iter().all(|loader| group.loaders.contains(loader));
        if self.groups(name).iter().any(joined) {
            return Ok(());
        }
        let [ours, theirs] = loaders.map(|loader| self.recorded(loader, name));
        if ours.is_some() && ours == theirs && self.applies(Rule::SkipsMetConstraints) {
            return Ok(());
        }
        let touches = |group: &Group<'a>| loaders.iter().any(|loader| group.loaders.contains(loader));
        let merges = self.groups(name).iter().any(touches) && self.applies(Rule::ConstraintTransitive);
        let [one, other] = loaders.map(|loader| {
            let agreed = || self.groups_of(name, loader).find_map(|group| group.agreed).filter(|_| merges);
            self.recorded(loader, name).or_else(agreed)
        });
        if let (Some(one), Some(other)) = (one, other) {
            let cause = Cause::Conflict(constraint, one, other);
            self.refuse(one != other, Rule::ConstraintImmediate, known::LINKAGE, cause)?;
        }

        let groups = self.constraints.entry(name).or_default();
        let mut parts: Vec<_> = groups.extract_if(.., |group| merges && touches(group)).collect();
        parts.sort_by_key(|group| group.loaders.len());
        let mut merged = parts.pop().unwrap_or_default();
        for smaller in parts {
            merged.loaders.extend(smaller.loaders);
            merged.reasons.extend(smaller.reasons);
        }
        merged.loaders.extend(loaders);
        merged.agreed = one.or(other);
        merged.reasons.push(constraint);
        groups.push(merged);
        self.note(constraint.rule, Fact::Constrained(constraint));
        Ok(())
    }

    /// Commits the loader's group to `class`, before the loader is recorded for it.
    pub(crate) fn bind(&mut self, name: &'a str, loader: LoaderId, class: ClassId) -> Completion<'a> {
        self.after_early_constraints(name, Some(class), |jvm| {
            let conflict = jvm.groups_of(name, loader).find_map(|group| {
                let agreed = group.agreed.filter(|&agreed| agreed != class)?;
                let direct = group.reasons.iter().find(|&&reason| jvm.parties(reason).contains(&loader))?;
                Some((Cause::Conflict(*direct, class, agreed), group.reasons.len() > 1))
            });
            if let Some((cause, transitive)) = conflict {
                if transitive {
                    jvm.applies(Rule::ConstraintTransitive);
                }
                jvm.refuse(true, Rule::ConstraintDeferred, known::LINKAGE, cause)?;
            }
            let groups = jvm.constraints.get_mut(name).into_iter().flatten();
            let bound = groups.filter(|group| group.loaders.contains(&loader));
            if bound.map(|group| group.agreed = Some(class)).count() > 0 {
                jvm.applies(Rule::ConstraintDeferred);
            }
            Ok(())
        })
    }

    /// Takes collected loaders and unloaded classes out of the groups.
    pub(crate) fn release_constraints(&mut self) {
        let mut constraints = std::mem::take(&mut self.constraints);
        for (name, groups) in &mut constraints {
            groups.retain_mut(|group| {
                let is_collected = |jvm: &Self, loader: &LoaderId| jvm.namespaces[loader.0].collected;
                let unloaded = group.agreed.is_some_and(|class| self[class].life == Life::Unloaded);
                let affected = unloaded || group.loaders.iter().any(|loader| is_collected(self, loader));
                if affected && self.applies(Rule::ConstraintReleased) {
                    group.agreed.take_if(|_| unloaded);
                    group.loaders.retain(|loader| !is_collected(self, loader));
                    let is_held = group.loaders.iter().any(|&loader| self.recorded(loader, name).is_some());
                    group
                        .agreed
                        .take_if(|_| !is_held && group.loaders.len() > 1 && !self.applies(Rule::StaysBound));
                }
                group.loaders.len() > 1
            });
        }
        self.constraints = constraints;
    }

    /// The two loaders that a constraint ties together.
    pub fn parties(&self, constraint: Constraint<'a>) -> [LoaderId; 2] {
        [self[constraint.class].loader, self[constraint.member.class].loader]
    }

    /// The constraints that tie `loader` to others on `name`, directly or not.
    pub fn constraints_on(&self, name: &str, loader: LoaderId) -> impl Iterator<Item = Constraint<'a>> {
        self.groups_of(name, loader).flat_map(|group| group.reasons.iter().copied())
    }

    /// Each constrained name with a group of loaders that must agree on it, in no order.
    pub fn constraint_groups(&self) -> impl Iterator<Item = (&'a str, &BTreeSet<LoaderId>)> {
        self.constraints
            .iter()
            .flat_map(|(&name, groups)| groups.iter().map(move |group| (name, &group.loaders)))
    }

    fn groups(&self, name: &str) -> &[Group<'a>] {
        self.constraints.get(name).map_or(&[], Vec::as_slice)
    }

    fn groups_of(&self, name: &str, loader: LoaderId) -> impl Iterator<Item = &Group<'a>> {
        self.groups(name).iter().filter(move |group| group.loaders.contains(&loader))
    }
}
