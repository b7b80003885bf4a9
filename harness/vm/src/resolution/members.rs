//! Resolving fields and methods (JVMS §5.4.3.2 to §5.4.3.4), with the checks that instructions add (§6.5).

use loaderspec_classfile::instruction::Invoke;
use loaderspec_classfile::{MemberKind, MemberRef, names};

use super::Resolved;
use crate::abrupt::{ILLEGAL_ACCESS, INCOMPATIBLE_CHANGE, NO_SUCH_FIELD, NO_SUCH_METHOD};
use crate::abrupt::{confused, error, throw, unsupported};
use crate::class::{FieldId, Start};
use crate::{Abrupt, ClassId, MethodId, Result, Vm};

/// A resolved method, and the class that the reference names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ResolvedMethod {
    pub named: ClassId,
    pub method: MethodId,
}

impl Vm<'_> {
    /// Resolves the field of a field instruction in `user`, and initialises its class if it is static.
    pub(crate) fn link_field(
        &mut self,
        user: MethodId,
        index: u16,
        is_static: bool,
        writes: bool,
    ) -> Result<FieldId> {
        let late = self.profile.departures.late_field_constraints;
        let field = self.resolve_field(user.class, index, !late)?;
        self.check_static_field(field, is_static)?;
        if writes && self[field].flags.is_final() {
            let initializer = if is_static { names::CLINIT } else { names::INIT };
            let anywhere =
                self.profile.departures.old_final_writes && self.file(user.class)?.version.major < 53;
            if field.class != user.class || !(anywhere || self[user].name == initializer) {
                let (user, field) = (self.describe_method(user), self.describe_field(field));
                return throw(ILLEGAL_ACCESS, format!("{user} cannot update final field {field}"));
            }
        }
        if is_static {
            self.initialize(field.class)?;
        }
        if late {
            self.constrain_field(user.class, field)?;
        }
        Ok(field)
    }

    pub(super) fn resolve_field(&mut self, from: ClassId, index: u16, constrains: bool) -> Result<FieldId> {
        let sticky = !self.profile.departures.retries_member_resolution;
        let resolved = self.resolve_once(from, index, sticky, |vm, file| {
            let reference = file.pool.member(index).ok_or_else(confused)?;
            let named = vm.resolve_class_ref(from, reference.class_index)?;
            let field = vm.find_field(named, reference)?;
            if !vm.can_access_member(from, named, field.class, vm[field].flags)? {
                return vm.refuse_access(from, vm[field].flags, &vm.describe_field(field));
            }
            if matches!(vm[field].start, Start::Missing) {
                return Err(vm.lacking(field.class, reference.name, reference.descriptor));
            }
            if constrains {
                vm.constrain_field(from, field)?;
            }
            Ok(Resolved::Field(field))
        });
        if let Resolved::Field(field) = resolved? { Ok(field) } else { Err(confused()) }
    }

    pub(super) fn find_field(
        &self,
        named: ClassId,
        MemberRef { name, descriptor, .. }: MemberRef,
    ) -> Result<FieldId> {
        self.lookup_field(named, name, descriptor)
            .ok_or_else(|| self.absent(NO_SUCH_FIELD, named, name, descriptor))
    }

    pub(super) fn constrain_field(&mut self, from: ClassId, field: FieldId) -> Result<()> {
        self.constrain(&self[field].descriptor.clone(), [from, field.class], |vm| {
            format!("{} resolves field {}", vm.describe(from), vm.describe_field(field))
        })
    }

    fn check_static_field(&self, field: FieldId, is_static: bool) -> Result<()> {
        if self[field].flags.is_static() == is_static {
            return Ok(());
        }
        throw(
            INCOMPATIBLE_CHANGE,
            format!("Expected {} field {}", expected(is_static), self.describe_field(field)),
        )
    }

    /// Resolves the method of an invocation in `from`.
    pub(crate) fn link_method(
        &mut self,
        from: ClassId,
        index: u16,
        invoke: Invoke,
    ) -> Result<ResolvedMethod> {
        let departures = self.profile.departures;
        if departures.ignores_static_call_form && matches!(invoke, Invoke::Virtual | Invoke::Interface) {
            let class_index = self.file(from)?.pool.member(index).ok_or_else(confused)?.class_index;
            let named = self.resolve_class_ref(from, class_index)?;
            self.check_form(named, invoke == Invoke::Interface)?;
        }
        let resolved @ ResolvedMethod { named, method } = self.resolve_method(from, index)?;
        let declared = &self[method];
        if declared.name == names::INIT && method.class != named {
            return Err(self.absent(NO_SUCH_METHOD, named, &declared.name, &declared.descriptor));
        }
        let is_static = invoke == Invoke::Static;
        let fault = if declared.flags.is_static() != is_static {
            format!("Expected {} method", expected(is_static))
        } else if invoke == Invoke::Special && self.is_indirect_superinterface(from, named) {
            format!("{} cannot call the indirect superinterface's method", self.describe(from))
        } else {
            return Ok(resolved);
        };
        throw(INCOMPATIBLE_CHANGE, format!("{fault} {}", self.describe_method(method)))
    }

    fn is_indirect_superinterface(&self, from: ClassId, named: ClassId) -> bool {
        self[named].is_interface() && named != from && !self[from].direct_interfaces.contains(&named)
    }

    pub(super) fn resolve_method(&mut self, from: ClassId, index: u16) -> Result<ResolvedMethod> {
        let departures = self.profile.departures;
        let resolved = self.resolve_once(from, index, !departures.retries_member_resolution, |vm, file| {
            let reference = file.pool.member(index).ok_or_else(confused)?;
            let named = vm.resolve_class_ref(from, reference.class_index)?;
            if !departures.ignores_static_call_form {
                vm.check_form(named, reference.kind == MemberKind::InterfaceMethod)?;
            }
            let method = vm.lookup_method(named, reference.name, reference.descriptor);
            let method = method
                .ok_or_else(|| vm.absent(NO_SUCH_METHOD, named, reference.name, reference.descriptor))?;
            let is_array_clone = vm[named].component.is_some() && reference.name == "clone";
            if !is_array_clone && !vm.can_access_member(from, named, method.class, vm[method].flags)? {
                return match vm
                    .unlisted_between(named, method.class)
                    .filter(|_| vm[method.class].is_platform())
                {
                    Some(hiding) => Err(vm.lacking(hiding, reference.name, reference.descriptor)),
                    None => vm.refuse_access(from, vm[method].flags, &vm.describe_method(method)),
                };
            }
            vm.constrain_method(from, method)?;
            Ok(Resolved::Method(ResolvedMethod { named, method }))
        });
        if let Resolved::Method(method) = resolved? { Ok(method) } else { Err(confused()) }
    }

    pub(super) fn constrain_method(&mut self, from: ClassId, method: MethodId) -> Result<()> {
        self.constrain(&self[method].descriptor.clone(), [from, method.class], |vm| {
            format!("{} resolves method {}", vm.describe(from), vm.describe_method(method))
        })
    }

    pub(super) fn check_form(&self, named: ClassId, as_interface: bool) -> Result<()> {
        if self[named].is_interface() == as_interface {
            return Ok(());
        }
        let (found, wanted) = if as_interface { ("class", "interface") } else { ("interface", "class") };
        throw(
            INCOMPATIBLE_CHANGE,
            format!("Found {found} {}, but {wanted} was expected", self.describe(named)),
        )
    }

    /// The error for a member that lookup did not find, unless the JDK may have it and we do not know.
    fn absent(&self, class: &str, named: ClassId, name: &str, descriptor: &str) -> Abrupt {
        // A handle's `invoke` has every descriptor (JVMS §2.9.3).
        let is_polymorphic = matches!(
            self.name(named).as_str(),
            "java/lang/invoke/MethodHandle" | "java/lang/invoke/VarHandle"
        );
        match self.unlisted_supertype(named).or(is_polymorphic.then_some(named)) {
            Some(above) => self.lacking(above, name, descriptor),
            None => error(class, self.describe_member(named, name, descriptor)),
        }
    }

    /// Halts for want of a member of a class of the JDK.
    pub(crate) fn lacking(&self, class: ClassId, name: &str, descriptor: &str) -> Abrupt {
        let class = self.binary_name(class);
        unsupported(if descriptor.starts_with('(') {
            format!(
                "method {class}.{name}({})",
                loaderspec_classfile::descriptor::source_parameters(descriptor)
            )
        } else {
            format!("field {class}.{name}")
        })
    }
}

fn expected(is_static: bool) -> &'static str {
    if is_static { "static" } else { "non-static" }
}
