//! Resolving method types and method handles (JVMS §5.4.3.5). They can be resolved and passed to the
//! bootstrap methods that the library knows, but not invoked.

use loaderspec_classfile::instruction::Invoke;
use loaderspec_classfile::{HandleKind, MemberKind, MemberRef, descriptor, names};

use super::ResolvedMethod;
use crate::abrupt::{ILLEGAL_ACCESS, confused, throw};
use crate::class::{Classes, FieldId};
use crate::heap::{Data, Node, Payload};
use crate::{ClassId, LoaderId, Obj, Result, Vm};

/// What a method handle does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Handle {
    Field(FieldId),
    Method(ResolvedMethod),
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
        self.new_data("java/lang/invoke/MethodType", Data::Payload(Box::new(Mentions(types))))
    }

    pub(super) fn resolve_method_handle(
        &mut self,
        from: ClassId,
        kind: HandleKind,
        member: u16,
    ) -> Result<Obj> {
        let (_, types) = self.resolve_handle(from, kind, member)?;
        self.new_data("java/lang/invoke/MethodHandle", Data::Payload(Box::new(Mentions(types))))
    }

    /// Resolves a handle's member and the classes of its type.
    pub(crate) fn resolve_handle(
        &mut self,
        from: ClassId,
        kind: HandleKind,
        member: u16,
    ) -> Result<(Handle, Classes)> {
        let file = self.file(from)?;
        let reference = file.pool.member(member).ok_or_else(confused)?;
        if !self.profile.departures.handle_type_first {
            let handle = self.resolve_handle_member(from, kind, member)?;
            return Ok((handle, self.resolve_handle_type(from, reference)?));
        }
        let named = self.resolve_class_ref(from, reference.class_index)?;
        if reference.kind != MemberKind::Field && !self.profile.departures.ignores_static_call_form {
            self.check_form(named, reference.kind == MemberKind::InterfaceMethod)?;
        }
        let types = self.resolve_handle_type(from, reference)?;
        self.link(named)?;
        Ok((self.resolve_handle_member(from, kind, member)?, types))
    }

    fn resolve_handle_type(&mut self, from: ClassId, reference: MemberRef) -> Result<Classes> {
        let mut types = self.resolve_types(from, reference.descriptor)?;
        types.push(self.resolve_class_ref(from, reference.class_index)?);
        Ok(types)
    }

    fn resolve_handle_member(&mut self, from: ClassId, kind: HandleKind, member: u16) -> Result<Handle> {
        let invoke = match kind {
            HandleKind::InvokeVirtual => Invoke::Virtual,
            HandleKind::InvokeStatic => Invoke::Static,
            HandleKind::InvokeSpecial | HandleKind::NewInvokeSpecial => Invoke::Special,
            HandleKind::InvokeInterface => Invoke::Interface,
            _ => return self.resolve_handle_field(from, kind, member).map(Handle::Field),
        };
        Ok(Handle::Method(self.link_method(from, member, invoke)?))
    }

    fn resolve_handle_field(&mut self, from: ClassId, kind: HandleKind, member: u16) -> Result<FieldId> {
        let field = self.resolve_field(from, member, true)?;
        self.check_static_field(field, matches!(kind, HandleKind::GetStatic | HandleKind::PutStatic))?;
        if matches!(kind, HandleKind::PutField | HandleKind::PutStatic) && self[field].flags.is_final() {
            return throw(
                ILLEGAL_ACCESS,
                format!("no handle can update final field {}", self.describe_field(field)),
            );
        }
        Ok(field)
    }

    /// Resolves the classes of a field or method descriptor, from the left.
    pub(crate) fn resolve_types(&mut self, from: ClassId, descriptor: &str) -> Result<Classes> {
        let mut types = Classes::new();
        // HotSpot asks no loader until it meets a class that not every loader is sure to see.
        let mut is_shared = self.profile.hotspot && descriptor.starts_with('(');
        for name in descriptor::mentioned_classes(descriptor) {
            is_shared &= matches!(names::package(name), "java/lang" | "java/lang/invoke")
                && self.platform_definer(name).is_some();
            let class = self.load(if is_shared { LoaderId::BOOTSTRAP } else { self[from].loader }, name)?;
            self.check_class_access(from, class)?;
            types.push(class);
        }
        Ok(types)
    }
}
