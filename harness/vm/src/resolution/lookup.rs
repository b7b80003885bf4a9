//! Looking fields and methods up in a hierarchy (JVMS §5.4.3.2 to §5.4.3.4). Nothing here loads or throws.

use rustc_hash::FxHashSet;

use crate::class::{FieldId, Method};
use crate::{ClassId, MethodId, Vm};

impl Vm<'_> {
    /// Looks in the class, then in its superinterfaces depth first, then likewise in its superclass.
    pub(crate) fn lookup_field(&self, class: ClassId, name: &str, descriptor: &str) -> Option<FieldId> {
        self.field_search_order(class).find_map(|class| {
            self[class].shape.field(name, descriptor).map(|index| FieldId { class, index: index as u32 })
        })
    }

    pub(crate) fn field_search_order(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
        let mut previous: Option<ClassId> = None;
        std::iter::from_fn(move || {
            previous = match previous.map(|previous| &self[previous]) {
                None => Some(class),
                Some(previous) => {
                    pending.extend(previous.super_class.filter(|_| !previous.is_interface()));
                    pending.extend(previous.direct_interfaces.iter().rev());
                    Some(std::iter::from_fn(|| pending.pop()).find(|&next| seen.insert(next))?)
                }
            };
            previous
        })
    }

    /// The method that a reference to a method of `class`, a class or an interface, resolves to.
    pub(crate) fn lookup_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        let own = self.own_method(class, name, descriptor);
        // An interface inherits only the public instance methods of `Object`.
        let is_inherited = |method: &Method| {
            !method.is_overpass()
                && (!self[class].is_interface() || (method.flags.is_public() && method.is_virtual()))
        };
        own.filter(|&own| self.profile.departures.resolves_overpasses || !self[own].is_overpass())
            .or_else(|| self.lookup_in_classes(self[class].super_class?, name, descriptor, is_inherited))
            .or_else(|| self.default_method(class, name, descriptor))
            .or_else(|| {
                // The choice is free. HotSpot takes the first that is abstract.
                let candidates = self.interface_methods(class, name, descriptor);
                candidates.min_by_key(|&method| !self[method].flags.is_abstract())
            })
    }

    /// The instance method that a class has under that name and descriptor, whether declared or inherited.
    pub(crate) fn lookup_instance_method(
        &self,
        class: ClassId,
        name: &str,
        descriptor: &str,
        private_too: bool,
    ) -> Option<MethodId> {
        let counts =
            |method: &Method| !method.flags.is_static() && (private_too || !method.flags.is_private());
        let inherited = |method: &Method| counts(method) && !method.is_overpass();
        self.own_method(class, name, descriptor)
            .filter(|&own| counts(&self[own]))
            .or_else(|| self.lookup_in_classes(self[class].super_class?, name, descriptor, inherited))
            .or_else(|| self.default_method(class, name, descriptor))
    }

    /// The nearest method that `counts`, in a class or its superclasses.
    pub(crate) fn lookup_in_classes(
        &self,
        class: ClassId,
        name: &str,
        descriptor: &str,
        counts: impl Fn(&Method) -> bool,
    ) -> Option<MethodId> {
        let mut methods =
            self.superclasses(class).filter_map(|class| self.own_method(class, name, descriptor));
        methods.find(|&method| counts(&self[method]))
    }

    pub(crate) fn default_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        let mut defaults = self[class].defaults.iter().copied();
        defaults.find(|&method| self[method].name == name && self[method].descriptor == descriptor)
    }
}
