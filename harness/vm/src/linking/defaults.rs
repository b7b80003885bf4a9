//! What a class inherits from its superinterfaces (JVMS §5.4.3.3, §5.4.6), worked out once when it is made.
//!
//! An interface method that no class supplies becomes one of three things, as in HotSpot. If exactly one
//! maximally-specific method has a body, that is a *default*. Otherwise, in a hierarchy with any default
//! method, the class gets an *overpass*: a method of its own that throws, which the catalogue calls an error
//! stub. Otherwise the abstract method itself, a *miranda*, stands in the vtable.

use std::iter::repeat;
use std::rc::Rc;

use loaderspec_classfile::Flags;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::class::{Body, Method};
use crate::{ClassId, MethodId, Vm};

impl Vm<'_> {
    pub(crate) fn inherit_interface_methods(&mut self, class: ClassId) {
        if self[class].interfaces.is_empty() {
            return;
        }
        let mut hierarchy =
            self[class].interfaces.iter().copied().chain(self[class].is_interface().then_some(class));
        let has_defaults = hierarchy.any(|above| self.declares_default(above));
        let mut overpasses = Vec::new();
        for method in self.unsupplied_methods(class, has_defaults) {
            let Method { name, descriptor, .. } = &self[method];
            match self.specific_defaults(class, name, descriptor)[..] {
                [default] => self[class].defaults.push(default),
                // The shapes of the JDK's classes are shared, and cannot take an overpass.
                ref rivals if has_defaults && !self[class].is_platform() => {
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
    fn unsupplied_methods(&self, class: ClassId, has_defaults: bool) -> Vec<MethodId> {
        let direct = self[class].direct_interfaces.iter();
        let own = direct.flat_map(|interface| std::iter::once(interface).chain(&self[*interface].interfaces));
        let inherited = self[class].super_class.iter().flat_map(|&above| &self[above].interfaces);
        let supplies = |method: &Method| {
            method.is_virtual() && (method.flags.is_public() || !self[class].is_interface())
        };
        let is_thorough = !self.profile.departures.stale_tables;
        let (mut unsupplied, mut seen) = (Vec::new(), FxHashSet::default());
        for (&interface, is_own) in own.zip(repeat(true)).chain(inherited.zip(repeat(false))) {
            for id in self
                .methods(interface)
                .filter(|&method| self[method].is_virtual() && !self[method].is_overpass())
            {
                let Method { name, descriptor, .. } = &self[id];
                if self.lookup_in_classes(class, name, descriptor, supplies).is_none()
                    && seen.insert((name, descriptor))
                    && (is_thorough || self.is_reconsidered(class, id, is_own, has_defaults))
                {
                    unsupplied.push(id);
                }
            }
        }
        unsupplied
    }

    /// Whether HotSpot decides anew what a class inherits for a method, or leaves it as the superclass has it.
    fn is_reconsidered(&self, class: ClassId, method: MethodId, is_own: bool, has_defaults: bool) -> bool {
        let Method { name, descriptor, .. } = &self[method];
        let above = || self.superclasses(class).skip(1);
        let has =
            |class, wanted: fn(&Method) -> bool| self.own_method(class, name, descriptor, wanted).is_some();
        if is_own && !above().any(|class| has(class, Method::is_overpass)) {
            return true;
        }
        let is_provisional = |class| {
            has(class, |method| method.is_overpass() || method.flags.is_static())
                || self.default_method(class, name, descriptor).is_some()
        };
        let nearest = self.lookup_in_classes(class, name, descriptor, |_| true);
        has_defaults
            && above().any(is_provisional)
            && nearest.is_none_or(|nearest| self[nearest].flags.is_static())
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
