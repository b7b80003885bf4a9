//! The relations between classes: subclasses, subtypes and run-time packages.

use loaderspec_classfile::names;
use rustc_hash::FxHashSet;

use super::Classes;
use crate::{ClassId, Obj, Vm};

impl Vm<'_> {
    /// A class and then its superclasses, nearest first.
    pub fn superclasses(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self[class].super_class)
    }

    pub(super) fn transitive_interfaces(&self, super_class: Option<ClassId>, direct: &[ClassId]) -> Classes {
        let indirect = super_class.iter().chain(direct).flat_map(|&above| &self[above].interfaces);
        let mut all: Classes = indirect.chain(direct).copied().collect();
        if all.len() > 1 {
            let mut seen = FxHashSet::default();
            all.retain(|interface| seen.insert(*interface));
        }
        all
    }

    /// Whether `class` is `of` or has it among its superclasses.
    pub(crate) fn is_subclass(&self, class: ClassId, of: ClassId) -> bool {
        let distance = self[class].depth.checked_sub(self[of].depth);
        distance.and_then(|distance| self.superclasses(class).nth(distance as usize)) == Some(of)
    }

    /// Whether an instance of `class` is an instance of `of` (JVMS §6.5, `checkcast`).
    pub(crate) fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        match (self[class].component, self[of].component) {
            _ if class == of => true,
            (Some(component), Some(other)) => self.is_subtype(component, other),
            _ if self[of].is_interface() => self[class].interfaces.contains(&of),
            _ => self.is_subclass(class, of),
        }
    }

    /// Whether an object is an instance of the JDK's class or interface of that name.
    pub(crate) fn is_a(&self, object: Obj, name: &str) -> bool {
        let class = self.class_of(object);
        let mut supertypes = self.superclasses(class).chain(self[class].interfaces.iter().copied());
        supertypes.any(|above| self[above].is_platform() && self.name(above) == name)
    }

    /// Whether two classes are in one run-time package (JVMS §5.3).
    pub(crate) fn same_package(&self, one: ClassId, other: ClassId) -> bool {
        self[one].loader == self[other].loader
            && names::package(self.name(one)) == names::package(self.name(other))
    }
}
