//! Values that are used as an interface which their class does not implement. The verifier takes any class
//! for an interface, so it is a later call through the interface that fails.

use itertools::Itertools;
use loaderspec_classfile::descriptor;
use loaderspec_model::{ClassId, Flags, Invoke, LoaderId, Member, MemberRef, Question};
use rayon::prelude::*;

use super::dispatch::{CALLBACK, Call};
use super::{Analysis, Doubt, Occasion, Place, key};
use crate::check::input::Target;

impl<'a> Analysis<'a> {
    pub(super) fn check_reached_interface_values(&mut self) {
        let classes = self.reached.keys().map(|&(class, _)| class).sorted().dedup();
        self.check_interface_values(classes.map(|class| (class, None)).collect());
    }

    /// Looks at the reached methods of some classes, and at the others of a class that comes with a doubt for them.
    pub(super) fn check_interface_values(&mut self, classes: Vec<(ClassId, Option<Doubt>)>) {
        let this = &*self;
        let methods = classes.into_par_iter().flat_map_iter(|(class, doubt)| {
            this.jvm.methods(class).filter_map(move |method| {
                let entered = this.reached.get(&key(method)).copied().or(doubt.map(Occasion::outside))?;
                Some((method, entered))
            })
        });
        let misfits = methods
            .flat_map_iter(|(method, entered)| this.misfits(method).map(move |pair| (pair, method, entered)));
        for ((receiver, interface), method, entered) in misfits.collect::<Vec<_>>() {
            self.call_through(interface, receiver, method, entered);
        }
    }

    /// The classes whose values a method uses as an interface that they lack, each with that interface.
    fn misfits(&self, method: Member<'a>) -> impl Iterator<Item = (ClassId, ClassId)> {
        let loader = self.jvm[method.class].loader;
        self.jvm.questions(method).into_iter().filter_map(move |question| {
            let Question::Assignable(from, to) = question else { return None };
            let interface = self.jvm.recorded(loader, to).filter(|&to| self.jvm[to].is_interface())?;
            let declared =
                self.loaded_above(loader, from).filter(|&from| !self.jvm.is_instance(from, interface))?;
            Some((self.misfit(declared, interface, method)?, interface))
        })
    }

    /// Verification does not load the class of such a value, so it may be known to a parent only.
    fn loaded_above(&self, loader: LoaderId, name: &str) -> Option<ClassId> {
        let mut ancestors = std::iter::successors(Some(loader), |loader| self.jvm.loaders[loader.0].parent);
        ancestors.find_map(|loader| self.jvm.recorded(loader, name))
    }

    /// The class of a value of the declared type that does not implement the interface. Compilers also declare a
    /// value by a mere superclass, so there is none if a subclass does, unless `method` itself makes one.
    fn misfit(&self, declared: ClassId, interface: ClassId, method: Member<'a>) -> Option<ClassId> {
        let is_new = |(_, target)| matches!(target, Target::New(name) if self.jvm[declared].name == name);
        if self.is_stranger(declared, interface) {
            return Some(declared);
        }
        self.jvm[declared].jar?;
        if self.sites_from(method, 0).any(is_new) {
            return Some(declared);
        }
        let made = self.dispatch.instances.get(&declared).map(|instances| instances[0]);
        let possible =
            (self.entries.is_empty() && !self.jvm[declared].is(Flags::ABSTRACT)).then_some(declared);
        let fits = |class| self.jvm.is_instance(class, interface) && self.jvm.is_instance(class, declared);
        made.or(possible).filter(|_| !self.jvm.class_ids().any(fits))
    }

    /// Tries the likeliest call through the interface or a superinterface that the receiver lacks too. Without
    /// one, the JDK may still call, which is likely only if `method` hands it such a value.
    fn call_through(
        &mut self,
        interface: ClassId,
        receiver: ClassId,
        method: Member<'a>,
        entered: Occasion<'a>,
    ) -> Option<()> {
        let here = Occasion { place: Some(Place { method, pc: 0 }), ..entered };
        let lacking = self.jvm.supertypes(interface).filter(|&named| !self.jvm.is_instance(receiver, named));
        let calls = lacking.filter_map(|named| self.dispatch.calls.get(&named)?.first());
        let (call, occasion, is_latent) = match calls.min_by_key(|(_, called)| called.doubt) {
            Some(&(call, called)) => (call, here.and(called), false),
            None => {
                let takes_it = |(_, target): (_, Target<_, MemberRef<'_>>)| {
                    matches!(target, Target::Use(_, called) if self.library.platform.has_class(called.class)
                        && descriptor::mentioned_classes(called.descriptor).any(|name| self.jvm[interface].name == name))
                };
                let is_handed = self.sites_from(method, 0).any(takes_it);
                (self.callbacks(interface).next()?, here.plus(CALLBACK, self.is_own(receiver)), !is_handed)
            }
        };
        self.try_call(Call { invoke: Invoke::Interface, ..call }, receiver, occasion, is_latent);
        Some(())
    }
}
