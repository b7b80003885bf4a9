//! Verification (JVMS §4.10.1): the answers to the type check's questions, with the loads that they cause.

use loaderspec_classfile::verify::Question;
use loaderspec_classfile::{MemberKind, MemberRef, names};

use crate::abrupt::{CLASS_FORMAT, VERIFY, throw};
use crate::{ClassId, LoaderId, MethodId, Result, Vm};

impl Vm<'_> {
    pub(super) fn verify(&mut self, class: ClassId) -> Result<()> {
        let trusted = self[class].loader == LoaderId::BOOTSTRAP && self.profile.departures.trusts_bootstrap;
        let Some(file) = self[class].shape.file().filter(|_| !trusted).cloned() else { return Ok(()) };
        for (id, method) in self.methods(class).zip(&file.methods) {
            let check = file.type_check(method);
            for (pc, question) in &check.questions {
                match question {
                    Question::Assignable { from, to } => {
                        if !self.is_assignable(class, from, to)? {
                            let (from, to) = (names::source_name(from), names::source_name(to));
                            return self.refuse_method(
                                VERIFY,
                                id,
                                *pc,
                                &format!("{from} is not assignable to {to}"),
                            );
                        }
                    }
                    Question::Protected { reference, receiver } => {
                        if let Some(member) = file.pool.member(*reference)
                            && !self.passes_protected_check(class, member, receiver.as_deref())?
                        {
                            let reason = format!("bad access to protected member {}", member.name);
                            return self.refuse_method(VERIFY, id, *pc, &reason);
                        }
                    }
                }
            }
            if let Some(refusal) = &check.refusal {
                let error = if refusal.malformed { CLASS_FORMAT } else { VERIFY };
                return self.refuse_method(error, id, refusal.pc, &refusal.reason);
            }
        }
        Ok(())
    }

    /// JVMS §4.10.1.2. Any class passes as any interface, without being loaded.
    fn is_assignable(&mut self, class: ClassId, from: &str, to: &str) -> Result<bool> {
        let loader = self[class].loader;
        let takes_arrays = matches!(to, "java/lang/Cloneable" | "java/io/Serializable");
        // The verifier of class files without frames judges an array by the name alone.
        if names::is_array(from) && self.file(class)?.version.major < 50 {
            return Ok(takes_arrays);
        }
        let target = self.load(loader, to)?;
        let is_lenient = self.profile.departures.arrays_pass_as_interfaces;
        if names::is_array(from) && !(self[target].is_interface() && is_lenient) {
            return Ok(takes_arrays);
        }
        if self[target].is_interface() {
            return Ok(true);
        }
        let source = self.load(loader, from)?;
        Ok(self.is_subclass(source, target))
    }

    /// JVMS §4.10.1.8.
    fn passes_protected_check(
        &mut self,
        class: ClassId,
        member: MemberRef,
        receiver: Option<&str>,
    ) -> Result<bool> {
        if !self.superclasses(class).skip(1).any(|above| self.name(above) == member.class) {
            return Ok(true);
        }
        let named = self.load(self[class].loader, member.class)?;
        let found = if member.kind == MemberKind::Field {
            self.lookup_field(named, member.name, member.descriptor)
                .map(|field| (field.class, self[field].flags))
        } else {
            let method = self.lookup_in_classes(named, member.name, member.descriptor, |_| true);
            method.map(|method| (method.class, self[method].flags))
        };
        let guards_namesake =
            member.name == names::INIT && self.profile.departures.guards_namesake_constructor;
        let is_guarded = (guards_namesake || self.is_subclass(class, named))
            && found.is_some_and(|(holder, flags)| flags.is_protected() && !self.same_package(holder, class));
        match receiver.filter(|_| is_guarded) {
            None => Ok(true),
            Some(_)
                if let Some(hiding) = found.and_then(|(holder, _)| self.unlisted_between(named, holder)) =>
            {
                Err(self.lacking(hiding, member.name, member.descriptor))
            }
            Some(names::OBJECT) if self[class].is_interface() => Ok(false),
            Some(receiver) => self.is_assignable(class, receiver, &self.name(class).clone()),
        }
    }

    fn refuse_method(&self, error: &str, method: MethodId, pc: u16, reason: &str) -> Result<()> {
        throw(error, format!("{reason}, at offset {pc} of {}", self.describe_method(method)))
    }
}
