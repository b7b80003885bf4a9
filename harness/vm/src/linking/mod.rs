//! Linking (JVMS §5.4): verification and preparation. Resolution is lazy, and has a module of its own.

mod defaults;
mod preparation;
mod tables;
mod verification;

pub(crate) use tables::Tables;

use crate::abrupt::{NO_CLASS_DEF, throw};
use crate::class::State;
use crate::{ClassId, Result, Vm};

impl Vm<'_> {
    /// Verifies and prepares a class: first its superclass, then its superinterfaces, then itself.
    pub fn link(&mut self, class: ClassId) -> Result<()> {
        if self[class].is_linked() {
            return Ok(());
        }
        let supertypes = self[class].direct_interfaces.clone();
        for supertype in self[class].super_class.into_iter().chain(supertypes) {
            if self.profile.departures.erroneous_blocks_linking
                && matches!(self[supertype].state, State::Erroneous(_))
            {
                return throw(NO_CLASS_DEF, self.binary_name(supertype));
            }
            if !self[supertype].is_linked() {
                self.nested(|vm| vm.link(supertype))?;
            }
        }
        self.verify_once(class)?;
        // A loader that the verifier called may have linked the class meanwhile.
        if !self[class].is_linked() {
            self.prepare(class)?;
            self[class].state = State::Linked;
        }
        Ok(())
    }

    /// `ClassLoader.resolveClass`.
    pub fn resolve_class(&mut self, class: ClassId) -> Result<()> {
        if self.profile.departures.resolve_class_is_empty { Ok(()) } else { self.link(class) }
    }

    fn verify_once(&mut self, class: ClassId) -> Result<()> {
        match &self[class].state {
            State::Loaded => {}
            State::Unverifiable(failure) => return Err(failure.again()),
            _ => return Ok(()),
        }
        let outcome = self.verify(class);
        let state = match &outcome {
            Ok(()) => Some(State::Verified),
            Err(_) if self.profile.departures.retries_verification => None,
            Err(abrupt) => self.failure(abrupt).map(State::Unverifiable),
        };
        if let Some(state) = state.filter(|_| !self[class].is_linked()) {
            self[class].state = state;
        }
        outcome
    }
}
