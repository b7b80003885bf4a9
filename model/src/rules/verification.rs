//! Verification (JVMS §5.4.1): the part of the type check (§4.10.1) that depends on other classes.
//!
//! The rest of the type check knows no loaders, and reaches the model as a list of questions a method.

use crate::catalogue::Rule;
use crate::input::class_file::{Flags, Version};
use crate::input::code::{Form, MemberRef, Question};
use crate::input::loader::LoaderId;
use crate::name::known;
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{ClassId, Member};
use crate::state::derivation::Fact;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    pub(super) fn verify(&mut self, c: ClassId) -> Completion<'a> {
        if self[c].loader == LoaderId::BOOTSTRAP && self.applies(Rule::TrustsBootstrap) {
            return Ok(());
        }
        if let Some(&thrown) = self[c].unverifiable.as_deref()
            && !self.applies(Rule::RetriesVerification)
            && self.applies(Rule::VerificationSticky)
        {
            return Err(self.throw(Rule::VerificationSticky, thrown.class, thrown.cause));
        }
        self.applies(Rule::VerificationCode);
        self.note(Rule::VerificationCode, Fact::Verifying(c));
        let result = self.nested(|jvm| jvm.verify_in_some_order(c));
        if let Err(abrupt @ Abrupt::Thrown(thrown)) = &result
            && self.is_throwable(abrupt, known::LINKAGE)?
        {
            self[c].unverifiable.get_or_insert_with(|| Box::new(*thrown));
        }
        result
    }

    /// Answers a method's questions in order. The first "no" refuses the class.
    pub fn verify_method(&mut self, method: Member<'a>) -> Completion<'a> {
        self.questions(method).into_iter().try_for_each(|question| match question {
            Question::Assignable(from, to) => {
                let broken = self.applies(Rule::VerificationAssignable)
                    && !self.is_assignable(method.class, from, to)?;
                self.refuse(
                    broken,
                    Rule::VerificationAssignable,
                    known::VERIFY,
                    Cause::Unassignable(method, from, to),
                )
            }
            Question::Protected(reference, receiver) => self.check_protected(method, reference, receiver),
            Question::IllTyped(reason) => {
                self.refuse(true, Rule::VerificationCode, known::VERIFY, Cause::Code(method, reason))
            }
            Question::Malformed(reason) => {
                self.refuse(true, Rule::VerificationCode, known::CLASS_FORMAT, Cause::Code(method, reason))
            }
        })
    }

    /// What verifying a method has to ask about other classes.
    pub fn questions(&self, method: Member<'a>) -> Vec<Question<'a>> {
        let code = self[method.class].file.code.as_ref().zip(method.index);
        code.map_or_else(Vec::new, |(code, index)| code.questions(index.into()))
    }

    /// `isJavaAssignable` (§4.10.1.2), with both names as the defining loader of `c` sees them.
    fn is_assignable(&mut self, c: ClassId, from: &'a str, to: &'a str) -> Completion<'a, bool> {
        let loader = self[c].loader;
        let target = self.load_needed(to, loader)?;
        if from.starts_with('[') {
            let has_frames = self[c].file.version.is_some_and(|Version(major, _)| major >= 50);
            let is_array_supertype = to == known::CLONEABLE || to == known::SERIALIZABLE;
            return Ok(is_array_supertype
                || self[target].is_interface() && has_frames && self.applies(Rule::ArraysPassAsInterfaces));
        }
        if self[target].is_interface() && self.applies(Rule::VerificationInterface) {
            return Ok(true);
        }
        let source = self.load_needed(from, loader)?;
        Ok(self.supertypes(source).any(|supertype| supertype == target))
    }

    /// `passesProtectedCheck` (§4.10.1.8).
    fn check_protected(
        &mut self,
        method: Member<'a>,
        reference: MemberRef<'a>,
        receiver: Option<&'a str>,
    ) -> Completion<'a> {
        let c = method.class;
        let Some(member) = self.protected_in_superclass(c, reference)? else { return Ok(()) };
        let Some(receiver) = receiver.filter(|_| self.applies(Rule::VerificationProtected)) else {
            return Ok(());
        };
        let own = self[c].file.name.as_str();
        let passes =
            !(self[c].is_interface() && receiver == known::OBJECT) && self.is_assignable(c, receiver, own)?;
        if !passes {
            self.cite_packages(own, member.class);
        }
        self.refuse(
            !passes,
            Rule::VerificationProtected,
            known::VERIFY,
            Cause::Unassignable(method, receiver, own),
        )
    }

    /// The member, if the reference names a superclass of `c` and leads to a protected member of
    /// another run-time package.
    fn protected_in_superclass(
        &mut self,
        c: ClassId,
        reference: MemberRef<'a>,
    ) -> Completion<'a, Option<Member<'a>>> {
        if !self.lineage(c).skip(1).any(|superclass| self[superclass].name == reference.class) {
            return Ok(None);
        }
        let named = self.load_needed(reference.class, self[c].loader)?;
        let signature = (reference.name, reference.descriptor);
        let is_guarded = self.is_subclass(c, named)
            || reference.name == known::INIT && self.applies(Rule::GuardsNamesakeConstructor);
        let member = match reference.form {
            _ if !is_guarded => None,
            Form::Field => self.field_lookup(named, signature),
            Form::Method | Form::InterfaceMethod => self.lookup_in_classes(named, signature),
        };
        Ok(member.filter(|m| m.is(Flags::PROTECTED) && !self.in_same_package(&self[c], &self[m.class])))
    }
}
