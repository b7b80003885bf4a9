//! Values of one class that are taken for its namesake in another loader, where no constraint stands in
//! the way: in a cast, or in a store to an array.
//!
//! Two loaders may each have a class and never mix up its instances, so it takes evidence that such a
//! value gets there.

use itertools::Itertools;
use loaderspec_model::{Cause, ClassId, Member};
use rustc_hash::FxHashSet;

use super::tracer::Tracer;
use super::{Analysis, Fault, MethodKey, Occasion, Place};

/// What the walk has learnt of how values move.
#[derive(Default)]
pub(super) struct Flows<'a> {
    /// Whether there can be two classes of one name at all.
    pub is_needed: bool,
    casts: Vec<(ClassId, Occasion<'a>)>,
    pub calls: Vec<(Place<'a>, Member<'a>)>,
    pub virtual_calls: Vec<(Place<'a>, (ClassId, MethodKey))>,
    pub field_uses: Vec<(Place<'a>, Member<'a>)>,
    pub lookups: Vec<(Place<'a>, ClassId)>,
}

impl<'a> Flows<'a> {
    pub fn note_cast(&mut self, class: ClassId, here: Occasion<'a>) {
        self.casts.extend(self.is_needed.then_some((class, here)));
    }

    pub fn note_call(&mut self, here: Occasion<'a>, callee: Member<'a>) {
        self.calls.extend(self.place(here).zip(Some(callee)));
    }

    pub fn note_virtual_call(&mut self, here: Occasion<'a>, call: (ClassId, MethodKey)) {
        self.virtual_calls.extend(self.place(here).zip(Some(call)));
    }

    pub fn note_field_use(&mut self, field: Member<'a>, here: Occasion<'a>) {
        self.field_uses.extend(self.place(here).zip(Some(field)));
    }

    pub fn note_lookup(&mut self, class: ClassId, here: Occasion<'a>) {
        self.lookups.extend(self.place(here).zip(Some(class)));
    }

    fn place(&self, here: Occasion<'a>) -> Option<Place<'a>> {
        here.place.filter(|_| self.is_needed)
    }
}

impl<'a> Analysis<'a> {
    pub(super) fn check_casts(&mut self) {
        if !self.flows.is_needed {
            return;
        }
        let names = self.jvm.class_ids().map(|class| self.jvm[class].file.name.as_str());
        let duplicated: FxHashSet<_> = names.duplicates().collect();
        let suspects =
            self.flows.casts.iter().filter(|(class, _)| duplicated.contains(&*self.jvm[*class].name));
        let mut tracer = None;
        let check = |&(class, here): &_| tracer.get_or_insert_with(|| Tracer::new(self)).check(class, here);
        let faults: Vec<_> = suspects.filter_map(check).filter(|fault| !self.is_far_fetched(fault)).collect();
        self.faults.extend(faults);
    }

    /// Without an entry, calls through the JDK's types seem to carry values between applications that never meet.
    fn is_far_fetched(&self, fault: &Fault<'a>) -> bool {
        let Cause::Cast(from, to) = fault.cause else { return false };
        let sees = |one: ClassId, other: ClassId| {
            self.jvm[other].jar.is_none()
                || self.visible_loaders(self.jvm[one].loader).contains(&self.jvm[other].loader)
        };
        fault.is_latent && self.entries.is_empty() && !sees(from, to) && !sees(to, from)
    }

    /// Whether a class is not of a type, but is of one with that type's name.
    pub(super) fn is_stranger(&self, class: ClassId, to: ClassId) -> bool {
        !self.jvm.is_instance(class, to)
            && self.jvm.supertypes(class).any(|other| self.jvm[other].name == self.jvm[to].name)
    }
}
