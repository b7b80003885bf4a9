//! Initialisation (JVMS §5.5, JLS §12.4) on one thread, so without the steps that lock and wait.

use rustc_hash::FxHashSet;

use crate::catalogue::Rule;
use crate::input::class_file::Provenance;
use crate::name::known;
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{ClassId, Status};
use crate::state::derivation::Fact;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// The initialisation procedure.
    pub(super) fn initialize(&mut self, c: ClassId) -> Completion<'a> {
        if self[c].file.provenance != Provenance::Jar {
            return Ok(());
        }
        if self[c].status < Status::Linked && self.applies(Rule::LinkingBeforeInitialization) {
            self.link(c)?;
        }
        let status = self[c].status;
        match status {
            Status::BeingInitialized if self.applies(Rule::InitializationRecursive) => return Ok(()), // step 3
            Status::Initialized if self.applies(Rule::InitializationOnce) => return Ok(()), // step 4
            Status::Erroneous if self.applies(Rule::InitializationErroneous) => {
                return Err(self.throw(Rule::InitializationErroneous, known::NO_CLASS_DEF, Cause::Class(c))); // step 5
            }
            _ => {}
        }
        self[c].status = Status::BeingInitialized;
        self.note(Rule::InitializationOnce, Fact::Initializing(c));
        self.assign_constants(c);
        let result = self.nested(|jvm| {
            jvm.initialize_supertypes(c)?;
            jvm.run_initializer(c)
        });
        self[c].status = if result.is_ok() { Status::Initialized } else { Status::Erroneous };
        result
    }

    /// Step 6: the fields that have a `ConstantValue`.
    fn assign_constants(&mut self, c: ClassId) {
        let file = self[c].file;
        for field in 0..file.fields.len() {
            if let Some(constant) = file.code.as_ref().and_then(|code| code.constant_value(field))
                && self.applies(Rule::InitializationConstants)
            {
                self[c].statics.insert(field, constant.into());
            }
        }
    }

    /// Step 7. What a supertype throws is passed on as it is.
    fn initialize_supertypes(&mut self, c: ClassId) -> Completion<'a> {
        if let Some(superclass) = self[c].superclass
            && self[superclass].file.provenance == Provenance::Jar
            && self.applies(Rule::InitializationSuperclass)
        {
            self.initialize(superclass)?;
        }
        if self[c].interfaces.is_empty()
            || self[c].is_interface() && self.applies(Rule::InitializationInterface)
        {
            return Ok(());
        }
        self.initialize_superinterfaces(c, &mut FxHashSet::default())
    }

    /// Each direct superinterface comes after its own superinterfaces.
    fn initialize_superinterfaces(&mut self, c: ClassId, seen: &mut FxHashSet<ClassId>) -> Completion<'a> {
        for interface in self[c].interfaces.clone() {
            if seen.insert(interface) {
                self.nested(|jvm| jvm.initialize_superinterfaces(interface, seen))?;
                if self.applies(Rule::InitializationSuperinterfaces)
                    && self[interface].file.declares_default()
                {
                    self.initialize(interface)?;
                }
            }
        }
        Ok(())
    }

    /// Steps 9 to 11.
    fn run_initializer(&mut self, c: ClassId) -> Completion<'a> {
        let Some(initializer) = self.declared_method(c, (known::CLINIT, "()V")) else { return Ok(()) };
        match self.run(initializer, Vec::new()) {
            Err(abrupt @ Abrupt::Thrown(_))
                if self.applies(Rule::InitializationWrapping)
                    && !self.is_throwable(&abrupt, known::ERROR)? =>
            {
                Err(self.throw(Rule::InitializationWrapping, known::IN_INITIALIZER, Cause::Class(c)))
            }
            result => result.map(drop),
        }
    }

    /// The initialisation that an instruction causes, for a member of `declaring` that it reaches through `named`.
    pub(super) fn trigger_initialization(&mut self, named: ClassId, declaring: ClassId) -> Completion<'a> {
        if self[declaring].file.provenance != Provenance::Jar || !self.applies(Rule::InitializationTrigger) {
            return Ok(());
        }
        let by_declaration = named == declaring || self.applies(Rule::InitializationDeclaring);
        self.initialize(if by_declaration { declaring } else { named })
    }
}
