//! Linking (JVMS §5.4): verification, then preparation. Resolution waits until a reference is used.

use crate::catalogue::Rule;
use crate::input::code::Reference;
use crate::name::known;
use crate::state::abrupt::{Cause, Completion};
use crate::state::class::{ClassId, Status};
use crate::state::derivation::Fact;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// Verifies and prepares `c`, after its superclass and its direct superinterfaces.
    pub fn link(&mut self, c: ClassId) -> Completion<'a> {
        if self[c].status >= Status::Linked {
            return Ok(());
        }
        self.link_supertypes(c)?;
        if self[c].status < Status::Verified {
            self.verify(c)?;
            self[c].status = Status::Verified;
        }
        self.prepare(c)?;
        if !self.applies(Rule::LinkingLazyErrors) {
            self.resolve_all(c)?;
        }
        self[c].status = Status::Linked;
        self.note(Rule::LinkingSupertypes, Fact::Linked(c));
        Ok(())
    }

    fn link_supertypes(&mut self, c: ClassId) -> Completion<'a> {
        for supertype in self[c].superclass.into_iter().chain(self[c].interfaces.clone()) {
            let is_erroneous = self[supertype].status == Status::Erroneous;
            self.refuse(
                is_erroneous,
                Rule::ErroneousBlocksLinking,
                known::NO_CLASS_DEF,
                Cause::Class(supertype),
            )?;
            if self[supertype].status < Status::Linked && self.applies(Rule::LinkingSupertypes) {
                self.nested(|jvm| jvm.link(supertype))?;
            }
        }
        Ok(())
    }

    /// What a JVM does that reports resolution errors at link time, which §5.4 forbids.
    fn resolve_all(&mut self, c: ClassId) -> Completion<'a> {
        for reference in self.references(c) {
            match reference {
                Reference::Class(name) => _ = self.resolve_class(c, name)?,
                Reference::Member(member) => _ = self.resolve_member(c, member, None)?,
                Reference::MethodType(_) | Reference::MethodHandle(..) => {}
            }
        }
        Ok(())
    }
}
