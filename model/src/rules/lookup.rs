//! Field and method lookup (JVMS §5.4.3.2 to §5.4.3.4), by name and descriptor.

use rustc_hash::FxHashSet;

use crate::input::class_file::Flags;
use crate::latitude::choice::{Choice, Latitude};
use crate::state::class::{ClassId, Member};
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// Field lookup (§5.4.3.2): `c`, then each direct superinterface in turn, then the superclass.
    pub(super) fn field_lookup(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        let (mut next, mut pending, mut seen) = (Some(c), Vec::new(), FxHashSet::default());
        while let Some(c) = next {
            if let Some(field) = self.declared_field(c, signature) {
                return Some(field);
            }
            if seen.insert(c) {
                pending.extend(self[c].superclass.iter().chain(self[c].interfaces.iter().rev()));
            }
            next = pending.pop();
        }
        None
    }

    /// Method lookup (§5.4.3.3): `c` and its superclasses, then its superinterfaces.
    pub(crate) fn method_lookup(&mut self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        self.lookup_in_classes(c, signature)
            .or_else(|| self.stub(c, signature))
            .or_else(|| self.lookup_in_superinterfaces(c, signature))
    }

    /// Interface method lookup (§5.4.3.4): `c`, the public instance methods of `Object`, then its superinterfaces.
    pub(crate) fn interface_method_lookup(
        &mut self,
        c: ClassId,
        signature: (&str, &str),
    ) -> Option<Member<'a>> {
        self.declared_method(c, signature)
            .or_else(|| {
                self.lookup_in_classes(c, signature).filter(|m| m.is(Flags::PUBLIC) && m.is_virtual())
            })
            .or_else(|| self.stub(c, signature))
            .or_else(|| self.lookup_in_superinterfaces(c, signature))
    }

    /// The nearest method of `c` or a superclass, whatever its flags.
    pub(super) fn lookup_in_classes(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        self.lineage(c).find_map(|k| {
            self.declared_method(k, signature).or_else(|| self.signature_polymorphic(k, signature.0))
        })
    }

    /// A signature polymorphic method (§2.9.3) fits any descriptor.
    fn signature_polymorphic(&self, c: ClassId, name: &str) -> Option<Member<'a>> {
        let fits = |m: &Member<'a>| m.name == name && m.flags.contains(Flags::NATIVE | Flags::VARARGS);
        let is_handle =
            matches!(&*self[c].name, "java/lang/invoke/MethodHandle" | "java/lang/invoke/VarHandle");
        is_handle.then(|| self.methods(c).find(fits))?
    }

    /// The one default method, or else any superinterface method. HotSpot takes the first abstract one.
    fn lookup_in_superinterfaces(&mut self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        self.sole_default(c, signature).or_else(|| {
            let mut methods = self.superinterface_methods(c, signature);
            methods.sort_by_key(|method| !method.is(Flags::ABSTRACT));
            let chosen =
                self.choose(Latitude::Specification, methods.len(), |n| Choice::InterfaceMethod(methods[n]));
            methods.get(chosen).copied()
        })
    }

    pub(super) fn superinterface_methods(&self, c: ClassId, signature: (&str, &str)) -> Vec<Member<'a>> {
        let declared = self[c].superinterfaces.iter().filter_map(|&i| self.declared_method(i, signature));
        declared.filter(|method| method.is_virtual()).collect()
    }

    /// The maximally-specific superinterface methods (§5.4.3.3) that are not abstract.
    pub(super) fn defaults(&self, c: ClassId, signature: (&str, &str)) -> Vec<Member<'a>> {
        let methods = self.superinterface_methods(c, signature);
        let is_hidden =
            |m: &Member<'a>| methods.iter().any(|other| self[other.class].superinterfaces.contains(&m.class));
        methods.iter().copied().filter(|method| !method.is(Flags::ABSTRACT) && !is_hidden(method)).collect()
    }

    /// The default method for a signature, if there is exactly one.
    pub(super) fn sole_default(&self, c: ClassId, signature: (&str, &str)) -> Option<Member<'a>> {
        <[_; 1]>::try_from(self.defaults(c, signature)).ok().map(|[method]| method)
    }
}
