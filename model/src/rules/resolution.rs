//! Resolution (JVMS §5.4.3 to §5.4.3.4) of references to classes, fields and methods.
//!
//! Throughout, `d` is the class that holds the reference and `c` the class that the reference names.

use crate::catalogue::Rule;
use crate::input::code::{Form, Invoke, MemberRef, Reference, Use};
use crate::name::{JavaName, known};
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{ClassId, Member};
use crate::state::derivation::Fact;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// Class and interface resolution (§5.4.3.1).
    pub fn resolve_class(&mut self, d: ClassId, name: &'a str) -> Completion<'a, ClassId> {
        if let Some(&c) = self[d].resolved.get(name) {
            return Ok(c);
        }
        let c = self.remembering_failure(d, Reference::Class(name), |jvm| {
            jvm.report_early_failure(name, jvm[d].loader)?;
            jvm.load_accessible(d, name)
        })?;
        self[d].resolved.insert(name, c);
        Ok(c)
    }

    /// The defining loader of `d` loads the class, which must be accessible to `d`.
    pub(super) fn load_accessible(&mut self, d: ClassId, name: &'a str) -> Completion<'a, ClassId> {
        let loader = if self.applies(Rule::VisibilityDefiningLoader) { self[d].loader } else { self.asked };
        let c = self.load_needed(name, loader)?;
        self.check_class_access(c, d)?;
        Ok(c)
    }

    /// Field, method and interface method resolution (§5.4.3.2 to §5.4.3.4), for this use if any.
    pub fn resolve_member(
        &mut self,
        d: ClassId,
        reference: MemberRef<'a>,
        by: Option<Use>,
    ) -> Completion<'a, Member<'a>> {
        let member = self.find_accessible(d, reference, by)?;
        self.constrain_reference(d, reference, member)?;
        Ok(member)
    }

    /// Resolution up to and including access control.
    pub(super) fn find_accessible(
        &mut self,
        d: ClassId,
        reference: MemberRef<'a>,
        by: Option<Use>,
    ) -> Completion<'a, Member<'a>> {
        let c = self.resolve_class(d, reference.class)?;
        self.remembering_failure(d, Reference::Member(reference), |jvm| {
            jvm.check_form(c, reference, by)?;
            let member = jvm.find_member(c, reference)?;
            jvm.check_member_access(member, c, d)?;
            Ok(member)
        })
    }

    /// The last step of resolution: the loaders of `d` and of the member must agree on its descriptor.
    pub(super) fn constrain_reference(
        &mut self,
        d: ClassId,
        reference: MemberRef<'a>,
        member: Member<'a>,
    ) -> Completion<'a> {
        self.note(reference.form.lookup_rule(), Fact::Resolved(d, member));
        self.remembering_failure(d, Reference::Member(reference), |jvm| {
            jvm.impose_constraints(reference.form.constraint_rule(), d, member)
        })
    }

    /// A reference whose resolution failed with a `LinkageError` stays failed (§5.4.3).
    pub(super) fn remembering_failure<T>(
        &mut self,
        d: ClassId,
        reference: Reference<'a>,
        resolve: impl FnOnce(&mut Self) -> Completion<'a, T>,
    ) -> Completion<'a, T> {
        if let Some(&thrown) = self[d].unresolvable.get(&reference)
            && !(matches!(reference, Reference::Member(_)) && self.applies(Rule::RetriesMemberResolution))
            && self.applies(Rule::ResolutionSticky)
        {
            return Err(self.throw(Rule::ResolutionSticky, thrown.class, thrown.cause));
        }
        let result = resolve(self);
        if let Err(abrupt @ Abrupt::Thrown(thrown)) = &result
            && (self.is_throwable(abrupt, known::LINKAGE)? || !self.applies(Rule::ResolutionTransient))
        {
            self[d].unresolvable.insert(reference, *thrown);
        }
        result
    }

    /// A method reference names a class, and an interface method reference an interface.
    pub(super) fn check_form(
        &mut self,
        c: ClassId,
        reference: MemberRef<'a>,
        by: Option<Use>,
    ) -> Completion<'a> {
        let wrong = reference.form != Form::Field
            && self[c].is_interface() != (reference.form == Form::InterfaceMethod)
            && !(matches!(by, Some(Use::Invoke(Invoke::Static | Invoke::Special)))
                && self.applies(Rule::IgnoresStaticCallForm));
        self.refuse(wrong, Rule::ResolutionMethodForm, known::INCOMPATIBLE, Cause::Reference(c, reference))
    }

    pub(crate) fn find_member(&mut self, c: ClassId, reference: MemberRef<'a>) -> Completion<'a, Member<'a>> {
        let signature = (reference.name, reference.descriptor);
        let rule = reference.form.lookup_rule();
        let found = match reference.form {
            Form::Field => self.field_lookup(c, signature),
            _ if self[c].is_interface() => self.interface_method_lookup(c, signature),
            _ => self.method_lookup(c, signature),
        };
        let inherits = self.applies(rule);
        if found.is_none_or(|member| member.class != c) {
            self.require_members(c)?;
        }
        let error = if reference.form == Form::Field { known::NO_SUCH_FIELD } else { known::NO_SUCH_METHOD };
        let found = found.filter(|member| member.class == c || inherits);
        found.ok_or_else(|| self.throw(rule, error, Cause::Reference(c, reference)))
    }

    /// Gives up if the members of `c` or of a supertype are not known.
    pub(super) fn require_members(&self, c: ClassId) -> Completion<'a> {
        match self[c].outline {
            Some(name) => Err(Abrupt::Unsupported(format!("the members of {}", JavaName(name)))),
            None => Ok(()),
        }
    }
}

impl Form {
    fn lookup_rule(self) -> Rule {
        match self {
            Self::Field => Rule::ResolutionField,
            Self::Method => Rule::ResolutionMethod,
            Self::InterfaceMethod => Rule::ResolutionInterfaceMethod,
        }
    }

    pub(crate) fn constraint_rule(self) -> Rule {
        match self {
            Self::Field => Rule::ConstraintField,
            Self::Method => Rule::ConstraintMethod,
            Self::InterfaceMethod => Rule::ConstraintInterfaceMethod,
        }
    }
}
