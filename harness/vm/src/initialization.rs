//! Initialisation (JVMS §5.5), on one thread.

use loaderspec_classfile::names;
use rustc_hash::FxHashSet;

use crate::abrupt::{ERROR, INITIALIZER, NO_CLASS_DEF, error};
use crate::class::{Start, State};
use crate::{Abrupt, ClassId, Result, Vm};

impl Vm<'_> {
    /// Links and initialises a class, unless that is done or under way.
    pub fn initialize(&mut self, class: ClassId) -> Result<()> {
        if self[class].is_initialized() {
            return Ok(());
        }
        self.link(class)?;
        match &self[class].state {
            State::Linked => {}
            State::Erroneous(cause) => {
                let erroneous =
                    error(NO_CLASS_DEF, format!("Could not initialize class {}", self.binary_name(class)));
                return Err(cause
                    .iter()
                    .fold(erroneous, |erroneous, cause| erroneous.caused_by(cause.again())));
            }
            _ => return Ok(()),
        }
        self[class].state = State::BeingInitialized;
        self.pin_class(class);
        let outcome = self.nested(|vm| vm.run_initialization(class));
        self[class].state = match &outcome {
            Ok(()) => State::Initialized,
            // HotSpot gives later attempts a cause from release 17.
            Err(_) if self.profile.release < 17 => State::Erroneous(None),
            Err(abrupt) => State::Erroneous(self.summary(&self.as_initializer_error(abrupt))),
        };
        outcome
    }

    fn run_initialization(&mut self, class: ClassId) -> Result<()> {
        self.set_constants(class)?;
        if let Some(super_class) = self[class].super_class.filter(|_| !self[class].is_interface()) {
            self.initialize(super_class)?;
            for interface in self.interfaces_to_initialize(class) {
                self.initialize(interface)?;
            }
        }
        if self[class].shape.file().is_some() {
            self.trace("initialise", || self.describe(class));
        }
        let Some(initializer) = self.declared_method(class, names::CLINIT, "()V") else { return Ok(()) };
        match self.invoke(initializer, &[]) {
            Ok(_) => Ok(()),
            Err(thrown) if self.catches(ERROR, &thrown) => Err(thrown),
            Err(thrown) => Err(error(INITIALIZER, "").caused_by(thrown)),
        }
    }

    fn set_constants(&mut self, class: ClassId) -> Result<()> {
        for field in self.fields(class) {
            let value = match self[field].start {
                Start::Constant(index) => {
                    self.resolve_constant(class, index)?.narrowed(self[field].element)?
                }
                Start::Computed(initializer) => initializer(self)?,
                Start::Zero | Start::Missing => continue,
            };
            let slot = self.slot(field);
            self[class].statics[slot] = value;
        }
        Ok(())
    }

    /// The superinterfaces that declare an instance method with a body, each after its own superinterfaces.
    fn interfaces_to_initialize(&self, class: ClassId) -> Vec<ClassId> {
        let mut ordered = Vec::new();
        if !self[class].interfaces.iter().any(|&interface| self.declares_default(interface)) {
            return ordered;
        }
        let mut seen = FxHashSet::default();
        let mut path = vec![(class, self[class].direct_interfaces.iter())];
        while let Some((current, above)) = path.last_mut() {
            if let Some(&next) = above.find(|&&interface| seen.insert(interface)) {
                path.push((next, self[next].direct_interfaces.iter()));
            } else {
                ordered.extend(Some(*current).filter(|&done| done != class && self.declares_default(done)));
                path.pop();
            }
        }
        ordered
    }

    /// The cause that HotSpot remembers for a class whose initialisation failed.
    fn as_initializer_error(&self, abrupt: &Abrupt) -> Abrupt {
        let original = match abrupt {
            Abrupt::Raised(raised) if raised.class == INITIALIZER => raised.cause.as_ref().unwrap_or(abrupt),
            _ => abrupt,
        };
        let class = self.thrown_class(original).map(|class| names::binary_name(class)).unwrap_or_default();
        error(INITIALIZER, format!("Exception {class} [in thread \"main\"]"))
    }
}
