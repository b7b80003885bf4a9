//! What an instruction requires of its reference beyond resolution: the linking exceptions of JVMS §6.5.
//!
//! None of this runs code, so a checker can ask it of every instruction in a jar.

use crate::catalogue::Rule;
use crate::input::class_file::{Flags, Version};
use crate::input::code::{FieldAccess, Invoke, MemberRef, Use};
use crate::name::known;
use crate::state::abrupt::{Cause, Completion};
use crate::state::class::{ClassId, Member};
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// Links a `new` instruction of `d`.
    pub fn link_new(&mut self, d: ClassId, name: &'a str) -> Completion<'a, ClassId> {
        let c = self.resolve_class(d, name)?;
        self.check_instantiable(c)?;
        Ok(c)
    }

    pub(super) fn check_instantiable(&mut self, c: ClassId) -> Completion<'a> {
        let is_abstract = self[c].is(Flags::ABSTRACT);
        self.refuse(is_abstract, Rule::ResolutionInstantiation, known::INSTANTIATION, Cause::Class(c))
    }

    /// Links a field instruction or a call in the method `user`, without initialising anything.
    pub fn link_use(
        &mut self,
        user: Member<'a>,
        by: Use,
        reference: MemberRef<'a>,
    ) -> Completion<'a, Member<'a>> {
        self.link_instruction(user, by, reference, false)
    }

    /// Resolves, checks the instruction's own conditions and, if it `initializes`, initialises the class
    /// of a static member.
    pub(super) fn link_instruction(
        &mut self,
        user: Member<'a>,
        by: Use,
        reference: MemberRef<'a>,
        initializes: bool,
    ) -> Completion<'a, Member<'a>> {
        let d = user.class;
        let member = self.find_accessible(d, reference, Some(by))?;
        let is_foreign_field = matches!(by, Use::Field(_)) && self[d].loader != self[member.class].loader;
        let constrains_last = is_foreign_field && self.applies(Rule::LateFieldConstraint);
        if !constrains_last {
            self.constrain_reference(d, reference, member)?;
        }
        let c = self.resolve_class(d, reference.class)?;
        match by {
            Use::Field(access) => self.check_field_use(user, access, member)?,
            Use::Invoke(invoke) => self.check_invocable(d, c, invoke, reference, member)?,
        }
        if initializes && member.is(Flags::STATIC) {
            self.trigger_initialization(c, member.class)?;
        }
        if constrains_last && !self.is_folded(by, member) {
            self.constrain_reference(d, reference, member)?;
        }
        Ok(member)
    }

    /// Whether compiled code has the field's value, and so no need to finish resolving it.
    fn is_folded(&mut self, by: Use, field: Member<'a>) -> bool {
        by == Use::Field(FieldAccess { is_static: true, writes: false })
            && field.is(Flags::FINAL)
            && self.applies(Rule::FoldsFinalFields)
    }

    fn check_field_use(
        &mut self,
        user: Member<'a>,
        access: FieldAccess,
        field: Member<'a>,
    ) -> Completion<'a> {
        let cause = Cause::Member(field, user.class);
        self.refuse(
            field.is(Flags::STATIC) != access.is_static,
            Rule::ResolutionStatic,
            known::INCOMPATIBLE,
            cause,
        )?;
        let initializer = if access.is_static { known::CLINIT } else { known::INIT };
        let is_old = self[user.class].file.version.is_some_and(|Version(major, _)| major < 53);
        let may_write = |jvm: &mut Self| {
            field.class == user.class
                && (user.name == initializer || is_old && jvm.applies(Rule::OldFinalWrites))
        };
        let broken = access.writes
            && field.is(Flags::FINAL)
            && self.applies(Rule::ResolutionFinalField)
            && !may_write(self);
        self.refuse(broken, Rule::ResolutionFinalField, known::ILLEGAL_ACCESS, cause)
    }

    /// A constructor is not inherited, and only `invokestatic` calls a static method.
    pub(super) fn check_invocable(
        &mut self,
        d: ClassId,
        c: ClassId,
        invoke: Invoke,
        reference: MemberRef<'a>,
        method: Member<'a>,
    ) -> Completion<'a> {
        let inherited = method.name == known::INIT && method.class != c;
        self.refuse(
            inherited,
            Rule::ResolutionMethod,
            known::NO_SUCH_METHOD,
            Cause::Reference(c, reference),
        )?;
        let mismatch = method.is(Flags::STATIC) != (invoke == Invoke::Static);
        self.refuse(mismatch, Rule::ResolutionStatic, known::INCOMPATIBLE, Cause::Member(method, d))
    }

    /// The test of `checkcast` and `instanceof`: whether an object of class `s` is a `t`.
    pub fn is_instance(&self, s: ClassId, t: ClassId) -> bool {
        if let (Some(s), Some(t)) = (self[s].component, self[t].component) {
            return self.is_instance(s, t);
        }
        let by_name = !self.profile.has(Rule::UniquenessCast);
        self.supertypes(s).any(|supertype| supertype == t || by_name && self[supertype].name == self[t].name)
    }
}
