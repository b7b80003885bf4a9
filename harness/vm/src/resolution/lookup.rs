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
        // An interface inherits only the public instance methods of `Object`.
        let is_inherited = |method: &Method| {
            !self[class].is_interface() || (method.flags.is_public() && method.is_virtual())
        };
        self.declared_method(class, name, descriptor)
            .or_else(|| self.lookup_in_classes(self[class].super_class?, name, descriptor, is_inherited))
            .or_else(|| {
                self.own_method(class, name, descriptor, |method| {
                    method.is_overpass() && self.profile.departures.resolves_overpasses
                })
            })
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
        let mut finds_overpass = true;
        for current in self.superclasses(class) {
            let counts = |method: &Method| {
                (private_too || !method.flags.is_private()) && (finds_overpass || !method.is_overpass())
            };
            // After a static method HotSpot starts afresh, and so finds the next superclass's overpass.
            finds_overpass = match self.own_method(current, name, descriptor, counts) {
                Some(method) if !self[method].flags.is_static() => return Some(method),
                Some(_) if !self.profile.departures.stale_tables => {
                    let overpass = self.own_method(current, name, descriptor, Method::is_overpass);
                    if current == class && overpass.is_some() {
                        return overpass;
                    }
                    false
                }
                passed => passed.is_some(),
            };
        }
        self.default_method(class, name, descriptor)
    }

    /// The nearest declared method that `counts`, in a class or its superclasses.
    pub(crate) fn lookup_in_classes(
        &self,
        class: ClassId,
        name: &str,
        descriptor: &str,
        counts: impl Fn(&Method) -> bool,
    ) -> Option<MethodId> {
        let mut methods =
            self.superclasses(class).filter_map(|class| self.declared_method(class, name, descriptor));
        methods.find(|&method| counts(&self[method]))
    }

    pub(crate) fn default_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        let mut defaults = self[class].defaults.iter().copied();
        defaults.find(|&method| self[method].name == name && self[method].descriptor == descriptor)
    }
}
