//! Method type and method handle resolution (JVMS §5.4.3.5). Calling a handle is not modelled.

use crate::catalogue::Rule;
use crate::input::class_file::Flags;
use crate::input::code::{Invoke, MemberRef, Reference, Use};
use crate::name::{class_of, descriptor_types, known};
use crate::state::abrupt::{Cause, Completion};
use crate::state::class::ClassId;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// Resolves a method type of `d`, and gives the classes in it.
    pub fn resolve_method_type(&mut self, d: ClassId, descriptor: &'a str) -> Completion<'a, Vec<ClassId>> {
        if !self.applies(Rule::ResolutionMethodType) {
            return Ok(Vec::new());
        }
        self.remembering_failure(d, Reference::MethodType(descriptor), |jvm| {
            jvm.load_descriptor(d, descriptor)
        })
    }

    /// Resolves a method handle of `d`, and gives the classes that it holds.
    pub fn resolve_method_handle(
        &mut self,
        d: ClassId,
        by: Use,
        reference: MemberRef<'a>,
    ) -> Completion<'a, Vec<ClassId>> {
        if !self.applies(Rule::ResolutionMethodHandle) {
            return Ok(Vec::new());
        }
        self.remembering_failure(d, Reference::MethodHandle(by, reference), |jvm| {
            let c = jvm.resolve_class(d, reference.class)?;
            if jvm.applies(Rule::HandleTypeFirst) {
                jvm.check_form(c, reference, Some(by))?;
                jvm.load_descriptor(d, reference.descriptor)?;
                jvm.link(c)?;
            }
            jvm.resolve_handle_member(d, c, by, reference)?;
            let mut classes = jvm.load_descriptor(d, reference.descriptor)?;
            classes.push(c);
            Ok(classes)
        })
    }

    /// The member must suit the instruction that the handle behaves like.
    fn resolve_handle_member(
        &mut self,
        d: ClassId,
        c: ClassId,
        by: Use,
        reference: MemberRef<'a>,
    ) -> Completion<'a> {
        let member = self.resolve_member(d, reference, Some(by))?;
        let cause = Cause::Member(member, d);
        match by {
            Use::Invoke(invoke) => {
                self.check_invocable(d, c, invoke, reference, member)?;
                let foreign = invoke == Invoke::Special
                    && member.name != known::INIT
                    && !self.supertypes(d).any(|supertype| supertype == c);
                self.refuse(foreign, Rule::ResolutionMethodHandle, known::ILLEGAL_ACCESS, cause)?;
                let sheltered = member.name == known::INIT
                    && member.is(Flags::PROTECTED)
                    && !self.in_same_package(&self[c], &self[d]);
                self.refuse(sheltered, Rule::AccessProtected, known::ILLEGAL_ACCESS, cause)
            }
            Use::Field(access) => {
                let mismatch = member.is(Flags::STATIC) != access.is_static;
                self.refuse(mismatch, Rule::ResolutionStatic, known::ILLEGAL_ACCESS, cause)?;
                let writes_final = access.writes && member.is(Flags::FINAL);
                self.refuse(writes_final, Rule::ResolutionFinalField, known::ILLEGAL_ACCESS, cause)
            }
        }
    }

    fn load_descriptor(&mut self, d: ClassId, descriptor: &'a str) -> Completion<'a, Vec<ClassId>> {
        descriptor_types(descriptor).filter_map(class_of).map(|name| self.load_accessible(d, name)).collect()
    }
}
