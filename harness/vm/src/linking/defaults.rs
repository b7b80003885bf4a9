//! What a class inherits from its superinterfaces (JVMS §5.4.3.3, §5.4.6), worked out once when it is made.
//!
//! An interface method that no class supplies becomes one of three things, as in HotSpot. If exactly one
//! maximally-specific method has a body, that is a *default*. Otherwise, in a hierarchy with any default
//! method, the class gets an *overpass*: a method of its own that throws. Otherwise the abstract method
//! itself, a *miranda*, stands in the vtable.

use std::rc::Rc;

use loaderspec_classfile::Flags;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::class::{Body, Method};
use crate::{ClassId, MethodId, Vm};

impl Vm<'_> {
    pub(crate) fn inherit_interface_methods(&mut self, class: ClassId) {
        let unsupplied = self.unsupplied_methods(class);
        if unsupplied.is_empty() {
            return;
        }
        let mut hierarchy =
            self[class].interfaces.iter().copied().chain(self[class].is_interface().then_some(class));
        let has_overpasses =
            !self[class].is_platform() && hierarchy.any(|above| self.declares_default(above));
        let mut overpasses = Vec::new();
        for method in unsupplied {
            let Method { name, descriptor, .. } = &self[method];
            match self.specific_defaults(class, name, descriptor)[..] {
                [default] => self[class].defaults.push(default),
                ref rivals if has_overpasses => {
                    let (flags, conflict) = (Flags::PUBLIC | Flags::SYNTHETIC, !rivals.is_empty());
                    overpasses.push(Method::new(
                        name.clone(),
                        descriptor.clone(),
                        flags,
                        Body::Overpass { conflict },
                    ));
                }
                _ => self[class].mirandas.push(method),
            }
        }
        if let Some(shape) = Rc::get_mut(&mut self[class].shape).filter(|_| !overpasses.is_empty()) {
            shape.add_methods(overpasses);
        }
    }

    /// One interface method for each name and descriptor that no class supplies, in HotSpot's order.
    fn unsupplied_methods(&self, class: ClassId) -> Vec<MethodId> {
        let direct = self[class].direct_interfaces.iter();
        let own = direct.flat_map(|interface| std::iter::once(interface).chain(&self[*interface].interfaces));
        let inherited = self[class].super_class.iter().flat_map(|&above| &self[above].interfaces);
        let supplies = |method: &Method| {
            method.is_virtual()
                && !method.is_overpass()
                && (method.flags.is_public() || !self[class].is_interface())
        };
        let mut seen = FxHashSet::default();
        let methods = own.chain(inherited).flat_map(|&interface| self.methods(interface));
        let unsupplied = methods.filter(|&method| {
            let method = &self[method];
            method.is_virtual()
                && !method.is_overpass()
                && self.lookup_in_classes(class, &method.name, &method.descriptor, supplies).is_none()
                && seen.insert((&method.name, &method.descriptor))
        });
        unsupplied.collect()
    }

    /// The maximally-specific superinterface methods that have a body.
    fn specific_defaults(&self, class: ClassId, name: &str, descriptor: &str) -> SmallVec<[MethodId; 2]> {
        let declared: SmallVec<[MethodId; 4]> = self.interface_methods(class, name, descriptor).collect();
        let is_specific = |method: &MethodId| {
            !declared.iter().any(|other| self[other.class].interfaces.contains(&method.class))
        };
        declared
            .iter()
            .copied()
            .filter(|&method| !self[method].flags.is_abstract())
            .filter(is_specific)
            .collect()
    }

    /// The instance methods of that name and descriptor that a class's superinterfaces declare.
    pub(crate) fn interface_methods(
        &self,
        class: ClassId,
        name: &str,
        descriptor: &str,
    ) -> impl Iterator<Item = MethodId> {
        let interfaces = self[class].interfaces.iter();
        let declared =
            interfaces.filter_map(move |&interface| self.declared_method(interface, name, descriptor));
        declared.filter(|&method| self[method].is_virtual())
    }

    /// Whether an interface declares an instance method with a body.
    pub(crate) fn declares_default(&self, interface: ClassId) -> bool {
        let mut methods = self[interface].shape.methods.iter();
        methods
            .any(|method| !method.flags.intersects(Flags::ABSTRACT | Flags::STATIC) && !method.is_overpass())
    }
}
