//! Method type and method handle resolution (JVMS §5.4.3.5). Calling a handle is not modelled.

use crate::catalogue::Rule;
use crate::input::class_file::Flags;
use crate::input::code::{Form, Invoke, MemberRef, Reference, Use};
use crate::name::{class_of, descriptor_types, element_of, is_reserved, known};
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{ClassId, Member};
use crate::state::jvm::Jvm;

/// A method handle under resolution: `d` holds it, and its reference names `c`.
#[derive(Clone, Copy)]
struct Handle<'a> {
    d: ClassId,
    c: ClassId,
    by: Use,
    reference: MemberRef<'a>,
}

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
            let handle = Handle { d, c: jvm.resolve_class(d, reference.class)?, by, reference };
            if jvm.applies(Rule::HandleTypeFirst) {
                jvm.load_handle_type(handle)?;
            }
            let member =
                jvm.resolve_handle_member(handle).or_else(|abrupt| Err(jvm.as_handle_error(abrupt)?))?;
            let mut classes = jvm.load_handle_type(handle)?;
            if jvm.applies(Rule::LibraryChecksHandles) {
                jvm.check_visible_to_member(handle, member)?;
                jvm.check_library_access(handle, member)?;
                jvm.check_handle_kind(handle, member)?;
            }
            classes.push(handle.c);
            Ok(classes)
        })
    }

    fn load_handle_type(&mut self, Handle { d, reference, .. }: Handle<'a>) -> Completion<'a, Vec<ClassId>> {
        match class_of(reference.descriptor) {
            Some(name) if self.applies(Rule::HandleSkipsFieldType) => {
                Ok(vec![self.load_needed(name, self[d].loader)?])
            }
            _ => self.load_descriptor(d, reference.descriptor),
        }
    }

    fn load_descriptor(&mut self, d: ClassId, descriptor: &'a str) -> Completion<'a, Vec<ClassId>> {
        descriptor_types(descriptor).filter_map(class_of).map(|name| self.load_accessible(d, name)).collect()
    }

    /// Steps 1 and 2: the member is resolved, and must suit the instruction that the handle behaves like.
    fn resolve_handle_member(&mut self, handle: Handle<'a>) -> Completion<'a, Member<'a>> {
        let Handle { d, c, by, reference } = handle;
        if self.applies(Rule::HandleLinksClass) {
            // HotSpot 8 has not looked at the form by then.
            if !self.profile.has(Rule::IgnoresStaticCallForm) {
                self.check_form(c, reference, Some(by))?;
            }
            self.link(c)?;
        }
        let checks_later = self.applies(Rule::LibraryChecksHandles);
        if checks_later && reference.form == Form::Field {
            let field = self.find_member(c, reference)?;
            self.impose_constraints(Rule::ConstraintField, d, field)?;
            return Ok(field);
        }
        let member = self.resolve_member(d, reference, Some(by))?;
        if let Use::Invoke(invoke) = by {
            let is_indirect = invoke == Invoke::Special
                && self[c].is_interface()
                && c != d
                && !self[d].interfaces.contains(&c);
            if is_indirect {
                let error = if self.applies(Rule::HandleKindIsIncompatible) {
                    known::INCOMPATIBLE
                } else {
                    known::ILLEGAL_ACCESS
                };
                return Err(self.throw(Rule::ResolutionMethodHandle, error, Cause::Member(member, d)));
            }
            let mismatch = member.is(Flags::STATIC) != (invoke == Invoke::Static);
            if !mismatch || self.applies(Rule::HandleKindIsIncompatible) {
                self.check_invocable(d, c, invoke, reference, member)?;
                self.check_private_call(invoke, member, c)?;
                if invoke == Invoke::Special && checks_later && !member.is_stub() {
                    // The library is shown the method that the call would run, and checks that one.
                    return self.select_special(d, c, member);
                }
            } else {
                self.check_handle_kind(handle, member)?;
            }
        }
        if !checks_later {
            self.check_handle_kind(handle, member)?;
        }
        Ok(member)
    }

    /// What verification or execution would check of the instruction that the handle behaves like.
    fn check_handle_kind(
        &mut self,
        Handle { d, c, by, .. }: Handle<'a>,
        member: Member<'a>,
    ) -> Completion<'a> {
        let (is_static, writes) = match by {
            Use::Field(access) => (access.is_static, access.writes),
            Use::Invoke(invoke) => (invoke == Invoke::Static, false),
        };
        let constructs = member.name == known::INIT;
        let takes_any_receiver = !is_static && by != Use::Invoke(Invoke::Special) && !self[c].is_array();
        let sheltered = member.is(Flags::PROTECTED)
            && !self.in_same_package(&self[member.class], &self[d])
            && (constructs
                || takes_any_receiver
                    && !self.is_subclass(c, d)
                    && !self.applies(Rule::NarrowsProtectedHandles));
        // The specification goes by the class that is named, and the library by the one that declares the method.
        let owner = if self.applies(Rule::LibraryChecksHandles) { member.class } else { c };
        let foreign = by == Use::Invoke(Invoke::Special) && !constructs && !self.is_instance(d, owner);
        [
            (member.is(Flags::STATIC) != is_static, Rule::ResolutionStatic),
            (writes && member.is(Flags::FINAL), Rule::ResolutionFinalField),
            (sheltered, Rule::AccessProtected),
            (foreign, Rule::ResolutionMethodHandle),
        ]
        .into_iter()
        .try_for_each(|(broken, rule)| {
            self.refuse(broken, rule, known::ILLEGAL_ACCESS, Cause::Member(member, d))
        })
    }

    /// `java.lang.invoke` asks the member's loader for each class in the handle's type, the result first.
    fn check_visible_to_member(&mut self, handle: Handle<'a>, member: Member<'a>) -> Completion<'a> {
        let mut types: Vec<_> = descriptor_types(handle.reference.descriptor).collect();
        types.rotate_right(1);
        // A virtual call of an interface's method goes through the named class's table.
        let is_inherited = handle.by == Use::Invoke(Invoke::Virtual) && self[member.class].is_interface();
        let loader = self[if is_inherited { handle.c } else { member.class }].loader;
        for name in
            types.into_iter().filter_map(class_of).filter_map(element_of).filter(|name| !is_reserved(name))
        {
            let class = self.load_needed(name, self[handle.d].loader)?;
            let is_visible = self[class].loader == loader
                || match self.load(name, loader) {
                    Ok(seen) => seen == class,
                    Err(abrupt)
                        if abrupt.is(known::CLASS_NOT_FOUND)
                            || self.is_throwable(&abrupt, known::LINKAGE)? =>
                    {
                        false
                    }
                    Err(abrupt) => return Err(self.wrapped_if_checked(abrupt)?),
                };
            self.refuse(
                !is_visible,
                Rule::LibraryChecksHandles,
                known::ILLEGAL_ACCESS,
                Cause::Member(member, handle.d),
            )?;
        }
        Ok(())
    }

    /// The library asks in a privileged action, which used to wrap a checked exception.
    fn wrapped_if_checked(&mut self, abrupt: Abrupt<'a>) -> Completion<'a, Abrupt<'a>> {
        let is_checked =
            self.is_throwable(&abrupt, known::EXCEPTION)? && !self.is_throwable(&abrupt, known::RUNTIME)?;
        if is_checked && self.applies(Rule::HandleWrapsChecked) {
            return Ok(self.throw(Rule::HandleWrapsChecked, known::PRIVILEGED_ACTION, Cause::Program));
        }
        Ok(abrupt)
    }

    /// `java.lang.invoke` wants a related class for a protected static member, not for an instance member.
    fn check_library_access(
        &mut self,
        Handle { d, c, .. }: Handle<'a>,
        member: Member<'a>,
    ) -> Completion<'a> {
        if !member.is(Flags::PROTECTED) || !member.is(Flags::STATIC) {
            return self.check_member_access(member, if self[c].is_array() { c } else { d }, d);
        }
        let is_related = self.is_subclass(c, d) || self.is_subclass(d, c);
        let accessible = self.in_same_package(&self[d], &self[member.class])
            || is_related && self.is_subclass(d, member.class);
        self.refuse(!accessible, Rule::AccessProtected, known::ILLEGAL_ACCESS, Cause::Member(member, d))
    }

    /// On HotSpot 8 the library resolves the member too, and hides what went wrong.
    fn as_handle_error(&mut self, abrupt: Abrupt<'a>) -> Completion<'a, Abrupt<'a>> {
        let kept =
            [known::NO_SUCH_METHOD, known::NO_SUCH_FIELD, known::ABSTRACT_METHOD, known::ILLEGAL_ACCESS];
        Ok(match abrupt {
            Abrupt::Thrown(thrown)
                if !kept.contains(&thrown.class)
                    && self.is_throwable(&abrupt, known::LINKAGE)?
                    && self.applies(Rule::HandleErrorsAreAccessErrors) =>
            {
                self.throw(Rule::HandleErrorsAreAccessErrors, known::ILLEGAL_ACCESS, thrown.cause)
            }
            _ => abrupt,
        })
    }
}
