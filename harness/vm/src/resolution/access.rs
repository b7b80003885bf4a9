//! Access control (JVMS §5.4.4).

use loaderspec_classfile::Flags;

use crate::abrupt::{ILLEGAL_ACCESS, INCOMPATIBLE_CHANGE, VIRTUAL_MACHINE, throw};
use crate::{Abrupt, ClassId, Result, Vm};

impl Vm<'_> {
    pub(crate) fn can_access_class(&self, from: ClassId, class: ClassId) -> bool {
        self.flags(class).is_public() || self.same_package(from, self.element_type(class))
    }

    pub(super) fn check_class_access(&self, from: ClassId, class: ClassId) -> Result<()> {
        if self.can_access_class(from, class) {
            return Ok(());
        }
        throw(ILLEGAL_ACCESS, format!("{} cannot access class {}", self.describe(from), self.describe(class)))
    }

    /// Whether `from` may use a member that `holder` declares, through a reference that names `named`.
    pub(crate) fn can_access_member(
        &mut self,
        from: ClassId,
        named: ClassId,
        holder: ClassId,
        flags: Flags,
    ) -> Result<bool> {
        if flags.is_public() || from == holder {
            return Ok(true);
        }
        if flags.is_private() {
            return Ok(self.nest_host(from)? == self.nest_host(holder)?);
        }
        Ok(self.same_package(from, holder)
            || (flags.is_protected()
                && self.is_subclass(from, holder)
                && (flags.is_static() || self.is_related(from, named))))
    }

    /// Whether one class is the other, a subclass of it or a superclass of it.
    pub(super) fn is_related(&self, one: ClassId, other: ClassId) -> bool {
        self.is_subclass(one, other) || self.is_subclass(other, one)
    }

    pub(super) fn refuse_access<T>(&self, from: ClassId, flags: Flags, member: &str) -> Result<T> {
        let access = match flags {
            _ if flags.is_private() => "private",
            _ if flags.is_protected() => "protected",
            _ => "package-private",
        };
        throw(ILLEGAL_ACCESS, format!("{} cannot access {access} {member}", self.describe(from)))
    }

    /// The nest host of a class. A class whose claim to another host fails is its own.
    pub(crate) fn nest_host(&mut self, class: ClassId) -> Result<ClassId> {
        if let Some(host) = self[class].nest_host {
            return Ok(host);
        }
        let host = match self.claimed_host(class) {
            Ok(host) => host,
            Err(halt @ Abrupt::Halt(_)) => return Err(halt),
            Err(error)
                if self.profile.departures.nest_host_errors || self.catches(VIRTUAL_MACHINE, &error) =>
            {
                return Err(error);
            }
            Err(_) => class,
        };
        self[class].nest_host = Some(host);
        Ok(host)
    }

    fn claimed_host(&mut self, class: ClassId) -> Result<ClassId> {
        let Some(file) = self[class].shape.file() else { return Ok(class) };
        let Some(name) = &file.nest_host else { return Ok(class) };
        let host = self.resolve_class_named(class, &name.clone())?;
        let is_listed =
            self[host].shape.file().is_some_and(|host| host.nest_members.contains(self.name(class)));
        if is_listed && self.same_package(host, class) {
            if self.profile.departures.nest_host_errors {
                self.resolve_class_named(host, &self.name(class).clone())?;
            }
            return Ok(host);
        }
        throw(
            INCOMPATIBLE_CHANGE,
            format!("{} is not a nest member of {}", self.describe(class), self.describe(host)),
        )
    }
}
