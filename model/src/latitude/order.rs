//! The order in which a class's methods are verified and constrained. The specification gives none, and
//! HotSpot goes by the addresses of their names, so every profile leaves it open.

use crate::latitude::choice::{Choice, Latitude};
use crate::outcome::Event;
use crate::state::abrupt::Completion;
use crate::state::class::{ClassId, Member};
use crate::state::derivation::{Asker, Fact};
use crate::state::jvm::Jvm;

/// What verifying a method would do first.
#[derive(PartialEq)]
enum Prospect<'a> {
    Passes,
    Fails,
    Requests(&'a str),
}

impl<'a> Jvm<'a> {
    pub(crate) fn verify_in_some_order(&mut self, c: ClassId) -> Completion<'a> {
        if self.choices.latitude == Latitude::None {
            return self.methods(c).try_for_each(|method| self.verify_method(method));
        }
        let mut pending: Vec<_> = self.methods(c).collect();
        loop {
            let mut prospects: Vec<_> =
                pending.iter().map(|&method| (method, self.prospect(method))).collect();
            prospects.retain(|(_, prospect)| *prospect != Prospect::Passes);
            pending = prospects.iter().map(|&(method, _)| method).collect();
            let Some(&first) = pending.first() else { return Ok(()) };

            // If the log shows which request came next, only a method that makes it can be next.
            if let Some(logged) = self.next_request_to(c)
                && prospects.iter().any(|(_, prospect)| *prospect == logged)
            {
                prospects.retain(|(_, prospect)| *prospect == logged || *prospect == Prospect::Fails);
            }
            let method = prospects[self.choose_silently(Latitude::Profile, prospects.len())].0;
            if method != first {
                self.choices.taken.push(Choice::VerifyFirst(method));
            }
            pending.retain(|&other| other != method);
            self.verify_method(method)?;
        }
    }

    fn prospect(&self, method: Member<'a>) -> Prospect<'a> {
        if self.questions(method).is_empty() {
            return Prospect::Passes;
        }
        let mut scratch = self.scratch();
        scratch.narrating = true;
        scratch.derivation.inferences.clear();
        let result = scratch.verify_method(method);
        let requested = scratch.derivation.inferences.iter().find_map(|inference| match inference.fact {
            Fact::Requested(Asker::Jvm, _, name) => Some(Prospect::Requests(name)),
            _ => None,
        });
        requested.unwrap_or(if result.is_ok() { Prospect::Passes } else { Prospect::Fails })
    }

    fn next_request_to(&self, c: ClassId) -> Option<Prospect<'a>> {
        let next = self.choices.log.iter().find(|event| matches!(event, Event::Request(..)))?;
        match next {
            Event::Request(name, loader) if *loader == self[c].loader => Some(Prospect::Requests(name)),
            _ => None,
        }
    }

    /// Imposes the constraints of each item. The order matters only if one is refused, for it decides
    /// which stay behind.
    pub(crate) fn constrain_in_some_order<T: Copy>(
        &mut self,
        open: Latitude,
        mut pending: Vec<T>,
        describe: impl Fn(T) -> Choice<'a>,
        constrain: impl Fn(&mut Self, T) -> Completion<'a>,
    ) -> Completion<'a> {
        let is_open = self.choices.latitude >= open && pending.len() > 1 && {
            let mut scratch = self.scratch();
            pending.iter().any(|&item| constrain(&mut scratch, item).is_err())
        };
        if !is_open {
            return pending.into_iter().try_for_each(|item| constrain(self, item));
        }
        while !pending.is_empty() {
            let next = self.choose(open, pending.len(), |n| describe(pending[n]));
            constrain(self, pending.remove(next))?;
        }
        Ok(())
    }
}
