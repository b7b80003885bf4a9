//! Selection (JVMS §5.4.6, §6.5): from a resolved method and a receiver to the method that runs.

use loaderspec_classfile::names;

use super::ResolvedMethod;
use crate::abrupt::{ABSTRACT_METHOD, ILLEGAL_ACCESS, INCOMPATIBLE_CHANGE, confused, error, throw};
use crate::class::Method;
use crate::{Abrupt, ClassId, MethodId, Result, Vm};

impl Vm<'_> {
    /// The method that `invokevirtual` or `invokeinterface` runs on an instance of `receiver`.
    pub(crate) fn select(&mut self, resolved: ResolvedMethod, receiver: ClassId) -> Result<MethodId> {
        let ResolvedMethod { named, method } = resolved;
        // The library makes its objects without linking their classes.
        self.link(receiver)?;
        if self[named].is_interface() && !self.is_subtype(receiver, named) {
            let (receiver, named) = (self.describe(receiver), self.describe(named));
            return throw(
                INCOMPATIBLE_CHANGE,
                format!("{receiver} does not implement the requested interface {named}"),
            );
        }
        self.check_private_call(resolved)?;
        if self[method].flags.is_private() || self[method].flags.is_final() {
            return Ok(method);
        }
        let selected = if self[named].is_interface() && self[method.class].is_interface() {
            let table = self[receiver].interfaces.iter().position(|&interface| interface == method.class);
            table.and_then(|table| self[receiver].tables.itable[table][method.index as usize])
        } else {
            Some(self.vtable_entry(resolved, receiver)?)
        };
        match selected {
            Some(selected) if self[named].is_interface() && !self[selected].flags.is_public() => {
                let message = format!(
                    "{} is selected for an interface call, and is not public",
                    self.describe_method(selected)
                );
                throw(ILLEGAL_ACCESS, message)
            }
            Some(selected) if !self[selected].flags.is_abstract() => Ok(selected),
            _ => Err(self.unimplemented(receiver, &self[method].name, &self[method].descriptor)),
        }
    }

    /// HotSpot 8 refuses an interface call of a private method, once it has a receiver.
    pub(super) fn check_private_call(&self, ResolvedMethod { named, method }: ResolvedMethod) -> Result<()> {
        let is_refused = self.profile.departures.no_private_interface_calls
            && self[named].is_interface()
            && self[method].flags.is_private();
        if is_refused {
            let method = self.describe_method(method);
            return throw(
                INCOMPATIBLE_CHANGE,
                format!("invokeinterface cannot call private method {method}"),
            );
        }
        Ok(())
    }

    fn vtable_entry(
        &self,
        ResolvedMethod { named, method }: ResolvedMethod,
        receiver: ClassId,
    ) -> Result<MethodId> {
        if !self.is_subtype(receiver, named) {
            return Err(confused());
        }
        let slot = if self[method.class].is_interface() {
            self.slot_like(&self[named].tables.vtable, method)
        } else {
            self[method.class].tables.slots[method.index as usize].map(|slot| slot as usize)
        };
        slot.map(|slot| self[receiver].tables.vtable[slot]).ok_or_else(confused)
    }

    /// The method that `invokespecial` runs in `from`.
    pub(crate) fn select_special(&mut self, from: ClassId, resolved: ResolvedMethod) -> Result<MethodId> {
        let ResolvedMethod { named, method } = resolved;
        let Method { name, descriptor, .. } = &self[method];
        if name == names::INIT {
            return Ok(method);
        }
        let is_super_call = named != from && !self[named].is_interface() && self.is_subclass(from, named);
        let start = self[from].super_class.filter(|_| is_super_call).unwrap_or(named);
        let selected = self.lookup_instance_method(start, name, descriptor, true).unwrap_or(method);
        if self[selected].flags.is_abstract() {
            return Err(self.unimplemented(start, name, descriptor));
        }
        Ok(selected)
    }

    /// The error for a method that a class does not implement, unless the gap is in our library.
    pub(crate) fn unimplemented(&self, class: ClassId, name: &str, descriptor: &str) -> Abrupt {
        if self[class].is_platform() && !self.flags(class).is_abstract() {
            return self.lacking(class, name, descriptor);
        }
        error(
            ABSTRACT_METHOD,
            format!("Missing implementation of {}", self.describe_member(class, name, descriptor)),
        )
    }
}
