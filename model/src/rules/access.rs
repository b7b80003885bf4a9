//! Access control (JVMS §5.4.4). `d` is the class that wants access. Modules are left out: every class
//! of a jar is in an unnamed module, and every class of the JDK is taken to be exported.

use crate::catalogue::Rule;
use crate::input::class_file::Flags;
use crate::input::code::Reference;
use crate::name::{known, package};
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{Class, ClassId, Member};
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// A class is accessible if it is public or in the same run-time package, and an array if its element is.
    pub(super) fn check_class_access(&mut self, c: ClassId, d: ClassId) -> Completion<'a> {
        let element = self.element_type(c);
        if self[element].is(Flags::PUBLIC) || !self.applies(Rule::AccessClass) {
            return Ok(());
        }
        let accessible = self.shares_package(d, element);
        self.refuse(!accessible, Rule::AccessClass, known::ILLEGAL_ACCESS, Cause::Class(element))
    }

    /// Whether `d` may use a member that it reaches through class `c`.
    pub(super) fn check_member_access(
        &mut self,
        member: Member<'a>,
        c: ClassId,
        d: ClassId,
    ) -> Completion<'a> {
        // An array class overrides clone with a public method (JLS §10.7).
        if member.is(Flags::PUBLIC) || member.class == d || self[c].is_array() && member.name == "clone" {
            return Ok(());
        }
        let (rule, accessible) = if member.is(Flags::PRIVATE) {
            (Rule::AccessPrivate, self.are_nestmates(d, member.class)?)
        } else if member.is(Flags::PROTECTED) {
            (
                Rule::AccessProtected,
                self.inherits_access(member, c, d) || self.shares_package(d, member.class),
            )
        } else {
            (Rule::AccessPackage, self.shares_package(d, member.class))
        };
        let broken = self.applies(rule) && !accessible;
        self.refuse(broken, rule, known::ILLEGAL_ACCESS, Cause::Member(member, d))
    }

    /// A subclass reaches a protected instance member only through a class above or below itself.
    fn inherits_access(&self, member: Member<'a>, c: ClassId, d: ClassId) -> bool {
        self.is_subclass(d, member.class)
            && (member.is(Flags::STATIC) || self.is_subclass(c, d) || self.is_subclass(d, c))
    }

    /// A run-time package is a package name and a defining loader (§5.3).
    pub(super) fn in_same_package(&self, one: &Class<'a>, other: &Class<'a>) -> bool {
        package(&one.name) == package(&other.name)
            && (one.loader == other.loader || !self.profile.has(Rule::AccessRuntimePackage))
    }

    fn shares_package(&mut self, d: ClassId, c: ClassId) -> bool {
        self.cite_packages(&self[d].file.name, c);
        self.in_same_package(&self[d], &self[c])
    }

    /// Enters run-time packages in the derivation, if only the loaders could keep the two packages apart.
    pub(super) fn cite_packages(&mut self, name: &str, other: ClassId) {
        if package(name) == package(&self[other].name) {
            self.applies(Rule::AccessRuntimePackage);
        }
    }

    /// The nestmate test.
    fn are_nestmates(&mut self, d: ClassId, c: ClassId) -> Completion<'a, bool> {
        let claims_host = [d, c].iter().any(|&m| self[m].file.nest_host.is_some());
        Ok(claims_host && self.applies(Rule::AccessNest) && self.nest_host(d)? == self.nest_host(c)?)
    }

    /// A class whose claim to a host fails in any way is its own host, once and for all.
    fn nest_host(&mut self, m: ClassId) -> Completion<'a, ClassId> {
        let Some(claimed) = &self[m].file.nest_host else { return Ok(m) };
        if let Some(host) = self[m].nest_host {
            return Ok(host);
        }
        let name = self[m].file.name.as_str();
        let host = match self.resolve_class(m, claimed) {
            Ok(host)
                if self.shares_package(m, host) && self[host].file.nest_members.contains(&self[m].name) =>
            {
                if self[host].unresolvable.contains_key(&Reference::Class(name))
                    && self.applies(Rule::NestHostErrors)
                {
                    self.resolve_class(host, name)?;
                }
                host
            }
            Ok(host) => {
                self.refuse(true, Rule::NestHostErrors, known::INCOMPATIBLE, Cause::Class(host))?;
                m
            }
            Err(abrupt @ Abrupt::Thrown(_))
                if !self.is_throwable(&abrupt, known::VIRTUAL_MACHINE)?
                    && !self.applies(Rule::NestHostErrors) =>
            {
                m
            }
            Err(abrupt) => return Err(abrupt),
        };
        self[m].nest_host = Some(host);
        Ok(host)
    }
}
