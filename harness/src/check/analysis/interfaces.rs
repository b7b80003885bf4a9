//! Values that are used as an interface which their class does not implement. The verifier takes any class
//! for an interface, so it is a later call through the interface that fails.

use itertools::Itertools;
use loaderspec_model::{ClassId, Flags, Invoke, LoaderId, Member, Question};

use super::dispatch::{CALLBACK, Call};
use super::{Analysis, Occasion, Place};

impl<'a> Analysis<'a> {
    pub(super) fn check_reached_interface_values(&mut self) {
        for ((class, index), entered) in self.reached.clone().into_iter().sorted_by_key(|&(key, _)| key) {
            let method = index.and_then(|index| self.jvm.methods(class).nth(index.into()));
            method.into_iter().for_each(|method| self.check_interface_values(method, entered));
        }
    }

    pub(super) fn check_interface_values(&mut self, method: Member<'a>, entered: Occasion<'a>) {
        let loader = self.jvm[method.class].loader;
        let here = Occasion { place: Some(Place { method, pc: 0 }), ..entered };
        for question in self.jvm.questions(method) {
            if let Question::Assignable(from, to) = question
                && let Some(interface) =
                    self.jvm.recorded(loader, to).filter(|&to| self.jvm[to].is_interface())
                && let Some(declared) = self.loaded_above(loader, from)
                && !self.jvm.is_instance(declared, interface)
                && let Some(receiver) = self.misfit(declared, interface)
                && let Some((call, occasion)) = self.failing_call(receiver, interface, here)
            {
                self.attempt(occasion, |jvm| {
                    jvm.select(Invoke::Interface, call.named, call.resolved, receiver)
                });
            }
        }
    }

    /// Verification does not load the class of such a value, so it may be known to a parent only.
    fn loaded_above(&self, loader: LoaderId, name: &str) -> Option<ClassId> {
        let mut ancestors = std::iter::successors(Some(loader), |loader| self.jvm.loaders[loader.0].parent);
        ancestors.find_map(|loader| self.jvm.recorded(loader, name))
    }

    /// The class of a value of the declared type that does not implement the interface. Compilers also
    /// declare a value by a mere superclass, so there is none if a subclass does.
    fn misfit(&self, declared: ClassId, interface: ClassId) -> Option<ClassId> {
        if self.is_stranger(declared, interface) {
            return Some(declared);
        }
        let made = self.dispatch.instances.get(&declared).map(|instances| instances[0]);
        let possible =
            (self.entries.is_empty() && !self.jvm[declared].is(Flags::ABSTRACT)).then_some(declared);
        let fits = |class| self.jvm.is_instance(class, interface) && self.jvm.is_instance(class, declared);
        made.or(possible).filter(|_| self.jvm[declared].jar.is_some() && !self.jvm.class_ids().any(fits))
    }

    /// The likeliest call through the interface, or through a superinterface that the receiver lacks too.
    fn failing_call(
        &self,
        receiver: ClassId,
        interface: ClassId,
        here: Occasion<'a>,
    ) -> Option<(Call<'a>, Occasion<'a>)> {
        let lacking = self.jvm.supertypes(interface).filter(|&named| !self.jvm.is_instance(receiver, named));
        let calls = lacking.filter_map(|named| self.dispatch.calls.get(&named)?.first());
        let seen =
            calls.min_by_key(|(_, called)| called.doubt).map(|&(call, called)| (call, here.and(called)));
        seen.or_else(|| Some((self.sole_callback(interface)?, here.plus(CALLBACK, self.is_own(receiver)))))
    }
}
