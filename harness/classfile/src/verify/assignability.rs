//! Assignability between verification types (JVMS §4.10.1.2). What names alone cannot settle becomes a question.

use smallvec::{SmallVec, smallvec};

use super::Question;
use super::checker::{Checked, Checker, refuse};
use super::types::{Reference, Type};
use crate::{MemberRef, names};

/// A [`Question`] in a form that is cheap to look up.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Asked<'a> {
    Assignable(Reference<'a>, Reference<'a>),
    Protected(u16, Option<Reference<'a>>),
}

impl<'a> Checker<'a> {
    /// Requires that a value of type `from` can be used as a `to`.
    #[inline]
    pub fn assign(&mut self, from: Type<'a>, to: Type<'a>) -> Checked {
        match (from, to) {
            (Type::Reference(from), Type::Reference(to)) if self.assign_reference(from, to) => Ok(()),
            (Type::Int, Type::Int) | (_, Type::Top) => Ok(()),
            _ => self.assign_rare(from, to),
        }
    }

    fn assign_rare(&mut self, from: Type<'a>, to: Type<'a>) -> Checked {
        let possible = match to {
            Type::Reference(to) if from.is_initialized_reference() => {
                self.alternatives(from).into_iter().all(|from| self.assign_reference(from, to))
            }
            _ => from == to,
        };
        if possible { Ok(()) } else { Self::mismatch(from, &to.describe()) }
    }

    /// Whether the assignment is legal if the question that it may raise is answered with yes.
    fn assign_reference(&mut self, from: Reference<'a>, to: Reference<'a>) -> bool {
        if from.is(to) || to.is(Reference::OBJECT) {
            return true;
        }
        if to.is_array() {
            return from
                .component()
                .zip(to.component())
                .is_some_and(|(from, to)| self.assign_reference(from, to));
        }
        // HotSpot's older verifier knows the two interfaces of arrays by name, and loads nothing for them.
        // It lets an array of primitives pass for any other interface, as it would an `Object`.
        if self.is_inferring && from.is_array() {
            return matches!(to.element, "java/lang/Cloneable" | "java/io/Serializable")
                || from.component().is_none() && self.assign_reference(Reference::OBJECT, to);
        }
        if self.asked.insert(Asked::Assignable(from, to)) {
            self.questions.push((self.pc, Question::Assignable { from: from.name(), to: to.name() }));
        }
        true
    }

    /// The protected check (JVMS §4.10.1.8) of the member at `index`, used on a value of type `receiver`.
    pub fn check_protected(&mut self, index: u16, member: MemberRef<'a>, receiver: Type<'a>) {
        let only_superclass_is_object =
            self.class.super_class.as_ref().is_none_or(|name| name == names::OBJECT);
        if matches!(receiver, Type::Reference(class) if class.is(self.this))
            || names::is_array(member.class)
            || (only_superclass_is_object && member.class != names::OBJECT)
        {
            return;
        }
        let is_clone = member.class == names::OBJECT && member.name == "clone";
        let null = (receiver == Type::Null).then_some(None);
        for receiver in self.alternatives(receiver).into_iter().map(Some).chain(null) {
            let receiver = receiver.filter(|receiver| !(is_clone && receiver.is_array()));
            if receiver != Some(self.this) && self.asked.insert(Asked::Protected(index, receiver)) {
                let question =
                    Question::Protected { reference: index, receiver: receiver.map(Reference::name) };
                self.questions.push((self.pc, question));
            }
        }
    }

    /// The class and array types that a value may have. There are none for `null`.
    pub fn alternatives(&self, value: Type<'a>) -> SmallVec<[Reference<'a>; 1]> {
        match value {
            Type::Reference(reference) => smallvec![reference],
            Type::Union(index) => SmallVec::from_slice(&self.unions[index]),
            _ => SmallVec::new(),
        }
    }

    #[cold]
    pub fn mismatch<T>(actual: Type<'a>, expected: &str) -> Checked<T> {
        refuse(format!("{} where {expected} is needed", actual.describe()))
    }
}
