//! Resolving method types and method handles (JVMS §5.4.3.5). They can be resolved and passed to the
//! bootstrap methods that the library knows, but not invoked.

use loaderspec_classfile::instruction::Invoke;
use loaderspec_classfile::{HandleKind, MemberKind, MemberRef, descriptor, names};

use super::ResolvedMethod;
use crate::abrupt::{
    ABSTRACT_METHOD, CLASS_NOT_FOUND, ILLEGAL_ACCESS, LINKAGE, NO_SUCH_FIELD, NO_SUCH_METHOD,
};
use crate::abrupt::{confused, error, throw};
use crate::class::{Classes, FieldId};
use crate::heap::{Data, Node, Payload};
use crate::{Abrupt, ClassId, LoaderId, Obj, Result, Vm};

/// What a method handle acts on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Handle {
    Field(FieldId),
    Method(ResolvedMethod),
}

/// A method handle constant that is being resolved.
#[derive(Clone, Copy)]
struct Reference<'a> {
    from: ClassId,
    kind: HandleKind,
    index: u16,
    member: MemberRef<'a>,
    named: ClassId,
}

/// The classes that a method type or a method handle keeps loaded.
struct Mentions(Classes);

impl Payload for Mentions {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        self.0.iter().for_each(|&class| visit(Node::Class(class)));
    }
}

impl Vm<'_> {
    pub(super) fn resolve_method_type(&mut self, from: ClassId, descriptor: &str) -> Result<Obj> {
        let types = self.resolve_types(from, descriptor)?;
        self.new_mentioning("java/lang/invoke/MethodType", types)
    }

    pub(super) fn resolve_method_handle(
        &mut self,
        from: ClassId,
        kind: HandleKind,
        member: u16,
    ) -> Result<Obj> {
        let (_, types) = self.resolve_handle(from, kind, member)?;
        self.new_mentioning("java/lang/invoke/MethodHandle", types)
    }

    fn new_mentioning(&mut self, class: &str, types: Classes) -> Result<Obj> {
        self.new_data(class, Data::Payload(Box::new(Mentions(types))))
    }

    /// Resolves a handle's member and the classes of its type.
    pub(crate) fn resolve_handle(
        &mut self,
        from: ClassId,
        kind: HandleKind,
        index: u16,
    ) -> Result<(Handle, Classes)> {
        let (file, departures) = (self.file(from)?, self.profile.departures);
        let member = file.pool.member(index).ok_or_else(confused)?;
        let named = self.resolve_class_ref(from, member.class_index)?;
        let reference = Reference { from, kind, index, member, named };
        if member.kind != MemberKind::Field && !departures.ignores_static_call_form {
            self.check_form(named, member.kind == MemberKind::InterfaceMethod)?;
        }
        let checks_access = member.kind != MemberKind::Field || !departures.handle_skips_field_type;
        if departures.handle_type_first {
            self.load_types(from, member.descriptor, checks_access)?;
        }
        let handle = self.resolve_handle_member(reference).map_err(|thrown| self.as_handle_error(thrown))?;
        if !departures.library_checks_handles {
            self.check_handle(reference, handle)?;
        }
        let mut types = self.load_types(from, member.descriptor, checks_access)?;
        // An interface's method that a class inherits has a slot in that class's vtable, and counts as its own.
        let holder = self.member_of(handle).0;
        let holder =
            if kind == HandleKind::InvokeVirtual && self[holder].is_interface() { named } else { holder };
        if departures.library_checks_handles {
            self.check_types_visible(holder, member.descriptor, &types)?;
            self.check_handle(reference, handle)?;
        }
        types.extend([holder].into_iter().chain(self.receiver_type(reference, handle)));
        Ok((handle, types))
    }

    fn resolve_handle_member(&mut self, reference: Reference) -> Result<Handle> {
        let Reference { from, kind, index, member, named } = reference;
        let departures = self.profile.departures;
        if departures.handle_links_class {
            self.link(named)?;
        }
        let invoke = match kind {
            HandleKind::InvokeVirtual => Invoke::Virtual,
            HandleKind::InvokeStatic => Invoke::Static,
            HandleKind::InvokeSpecial | HandleKind::NewInvokeSpecial => Invoke::Special,
            HandleKind::InvokeInterface => Invoke::Interface,
            _ if departures.library_checks_handles => {
                let field = self.find_field(named, member)?;
                return self.constrain_field(from, field).map(|()| Handle::Field(field));
            }
            _ => return self.resolve_field(from, index, true).map(Handle::Field),
        };
        if !departures.handle_links_like_a_call {
            return self.resolve_method(from, index).map(Handle::Method);
        }
        let mut resolved = self.link_method(from, index, invoke)?;
        if invoke == Invoke::Special {
            resolved.method = self.select_special(from, resolved)?;
        } else if invoke == Invoke::Interface {
            self.check_private_call(resolved)?;
        }
        Ok(Handle::Method(resolved))
    }

    fn as_handle_error(&self, thrown: Abrupt) -> Abrupt {
        let passes =
            [NO_SUCH_METHOD, NO_SUCH_FIELD, ABSTRACT_METHOD].iter().any(|class| self.catches(class, &thrown));
        if self.profile.departures.handle_errors_are_access_errors
            && self.catches(LINKAGE, &thrown)
            && !passes
        {
            return error(ILLEGAL_ACCESS, "a method handle's member cannot be resolved").caused_by(thrown);
        }
        thrown
    }

    /// The conditions that a handle's kind puts on its member.
    fn check_handle(&mut self, reference: Reference, handle: Handle) -> Result<()> {
        let Reference { from, kind, member, named, .. } = reference;
        let (holder, flags) = self.member_of(handle);
        if kind == HandleKind::NewInvokeSpecial && holder != named {
            return throw(NO_SUCH_METHOD, self.describe_member(named, member.name, member.descriptor));
        }
        if flags.is_static() == is_static(kind) && self.can_access_handle(reference, handle)? {
            return Ok(());
        }
        let member = self.describe_member(holder, member.name, member.descriptor);
        throw(
            ILLEGAL_ACCESS,
            format!("{} cannot have a handle of kind {kind:?} on {member}", self.describe(from)),
        )
    }

    /// What access control asks of a handle, beyond what resolving a method has checked.
    fn can_access_handle(&mut self, reference: Reference, handle: Handle) -> Result<bool> {
        let Reference { from, kind, named, .. } = reference;
        let ((holder, flags), departures) = (self.member_of(handle), self.profile.departures);
        let is_guarded = flags.is_protected() && !self.same_package(from, holder);
        let is_narrowed = is_guarded && !flags.is_static() && departures.narrows_protected_handles;
        let suits_kind = match kind {
            HandleKind::PutField | HandleKind::PutStatic if flags.is_final() => false,
            HandleKind::NewInvokeSpecial => !is_guarded,
            HandleKind::InvokeSpecial if departures.library_checks_handles => self.is_subtype(from, holder),
            HandleKind::InvokeSpecial => {
                self.is_subclass(from, named) || self[from].direct_interfaces.contains(&named)
            }
            _ if !is_guarded || is_narrowed => true,
            _ if flags.is_static() => !departures.library_checks_handles || self.is_related(from, named),
            _ => self.is_subclass(named, from),
        };
        let is_checked = matches!(handle, Handle::Method(_)) && kind != HandleKind::InvokeSpecial;
        let through = if is_narrowed { from } else { named };
        Ok(suits_kind && (is_checked || self.can_access_member(from, through, holder, flags)?))
    }

    /// The JDK's library wants the member's own loader to give the same classes, the result's first.
    fn check_types_visible(&mut self, holder: ClassId, descriptor: &str, types: &[ClassId]) -> Result<()> {
        let (loader, mut types) = (self[holder].loader, Classes::from_slice(types));
        if descriptor.starts_with('(') && descriptor.ends_with(';') {
            types.rotate_right(1);
        }
        for class in types {
            let name = self.name(class).clone();
            if self[class].loader == loader
                || (self[class].loader == LoaderId::BOOTSTRAP && name.starts_with("java/"))
            {
                continue;
            }
            match (loader != LoaderId::BOOTSTRAP).then(|| self.for_name(loader, &name)) {
                Some(Ok(seen)) if seen == class => {}
                Some(Err(other))
                    if !self.catches(CLASS_NOT_FOUND, &other) && !self.catches(LINKAGE, &other) =>
                {
                    let is_wrapped = self.profile.departures.handle_wraps_checked
                        && self.catches("java/lang/Exception", &other)
                        && !self.catches("java/lang/RuntimeException", &other);
                    return Err(if is_wrapped {
                        error("java/security/PrivilegedActionException", "").caused_by(other)
                    } else {
                        other
                    });
                }
                _ => {
                    return throw(
                        ILLEGAL_ACCESS,
                        format!("{} is not visible from {}", self.describe(class), self.describe(holder)),
                    );
                }
            }
        }
        Ok(())
    }

    fn member_of(&self, handle: Handle) -> (ClassId, loaderspec_classfile::Flags) {
        match handle {
            Handle::Field(field) => (field.class, self[field].flags),
            Handle::Method(resolved) => (resolved.method.class, self[resolved.method].flags),
        }
    }

    /// The class that a handle's type has beyond those of its member's descriptor.
    fn receiver_type(&self, reference: Reference, handle: Handle) -> Option<ClassId> {
        let (holder, flags) = self.member_of(handle);
        let is_narrowed = reference.kind == HandleKind::InvokeSpecial
            || (flags.is_protected() && !self.same_package(reference.from, holder));
        (!flags.is_static()).then_some(if is_narrowed { reference.from } else { reference.named })
    }

    /// Resolves the classes of a field or method descriptor, from the left.
    pub(crate) fn resolve_types(&mut self, from: ClassId, descriptor: &str) -> Result<Classes> {
        self.load_types(from, descriptor, true)
    }

    fn load_types(&mut self, from: ClassId, descriptor: &str, checks_access: bool) -> Result<Classes> {
        let mut types = Classes::new();
        // HotSpot asks no loader until it meets a class that not every loader is sure to see.
        let mut is_shared = self.profile.hotspot && descriptor.starts_with('(');
        for name in descriptor::mentioned_classes(descriptor) {
            is_shared &= matches!(names::package(name), "java/lang" | "java/lang/invoke")
                && self.platform_definer(name).is_some();
            let class = self.load(if is_shared { LoaderId::BOOTSTRAP } else { self[from].loader }, name)?;
            if checks_access {
                self.check_class_access(from, class)?;
            }
            types.push(class);
        }
        Ok(types)
    }
}

fn is_static(kind: HandleKind) -> bool {
    matches!(kind, HandleKind::GetStatic | HandleKind::PutStatic | HandleKind::InvokeStatic)
}
