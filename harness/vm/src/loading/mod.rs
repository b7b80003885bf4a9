//! Creation and loading (JVMS §5.3): how the vm asks a loader for a class, and what it records.

mod built_in;
mod constraints;
mod derivation;
mod loader;
mod requests;
mod supertypes;

use loaderspec_classfile::{Name, names};

pub(crate) use constraints::Constraint;
pub use loader::LoaderId;
pub(crate) use loader::{Loader, LoaderKind};
pub(crate) use requests::Request;

use crate::abrupt::{CIRCULARITY, CLASS_NOT_FOUND, LINKAGE, NO_CLASS_DEF, error, throw};
use crate::heap::Node;
use crate::{ClassId, Result, Vm};

impl Vm<'_> {
    /// `Class.forName` without initialisation, for a name in internal form.
    pub fn for_name(&mut self, loader: LoaderId, name: &str) -> Result<ClassId> {
        if !names::is_class_name(name) {
            return throw(CLASS_NOT_FOUND, names::binary_name(name));
        }
        if names::is_array(name) {
            return self.type_of(name, |vm, element| vm.for_name(loader, element));
        }
        self.initiate(loader, name)?.ok_or_else(|| error(CLASS_NOT_FOUND, names::binary_name(name)))
    }

    /// Loads a class or array class that the vm needs for itself.
    pub(crate) fn load(&mut self, loader: LoaderId, name: &str) -> Result<ClassId> {
        if names::is_array(name) {
            return self.load_type(loader, name);
        }
        match self.initiate(loader, name) {
            Ok(class) => class.ok_or_else(|| error(NO_CLASS_DEF, name)),
            Err(cause) if self.catches(CLASS_NOT_FOUND, &cause) => {
                Err(error(NO_CLASS_DEF, name).caused_by(cause))
            }
            Err(other) => Err(other),
        }
    }

    /// As [`Vm::load`], for a field descriptor or `V`.
    pub(crate) fn load_type(&mut self, loader: LoaderId, descriptor: &str) -> Result<ClassId> {
        self.type_of(descriptor, |vm, element| vm.load(loader, element))
    }

    /// The class for which the loader is recorded as an initiating loader: `findLoadedClass`.
    pub fn recorded(&self, loader: LoaderId, name: &str) -> Option<ClassId> {
        self[loader].classes.get(name).copied()
    }

    /// The class or array class of that name whose defining loader this is, if it has been created.
    pub fn defined(&self, loader: LoaderId, name: &str) -> Option<ClassId> {
        self.recorded(loader, name).filter(|&class| self[class].loader == loader)
    }

    /// Asks a loader unless it is recorded already, and records its answer if that has the right name.
    fn initiate(&mut self, loader: LoaderId, name: &str) -> Result<Option<ClassId>> {
        if let Some(class) = self.recorded(loader, name) {
            return Ok(Some(self.pin_class(class)));
        }
        let name = Name::new(name);
        let asked = &mut self[loader];
        if asked.being_derived.contains(&name)
            || (!asked.parallel_capable && !asked.being_asked.insert(name.clone()))
        {
            return throw(CIRCULARITY, name);
        }
        self.pins.push(Node::Loader(loader));
        let answer = self.nested(|vm| vm.ask(loader, &name));
        self[loader].being_asked.remove(&name);
        if answer.as_ref().is_err_and(|thrown| self.catches(CLASS_NOT_FOUND, thrown)) {
            self.check_known_absent(&name)?;
        }
        let Some(class) = answer?.filter(|&class| *self.name(class) == name && !self[class].is_primitive())
        else {
            return Ok(None);
        };
        if self.recorded(loader, &name) != Some(class) {
            self.record(loader, class)?;
            if !self[class].is_platform() {
                self.trace("record", || format!("{} in {}", self.describe(class), self.loader_name(loader)));
            }
        }
        Ok(Some(self.pin_class(class)))
    }

    fn ask(&mut self, loader: LoaderId, name: &Name) -> Result<Option<ClassId>> {
        match self[loader].kind {
            LoaderKind::BuiltIn if loader == LoaderId::BOOTSTRAP => self.find_built_in(loader, name),
            LoaderKind::BuiltIn => self.load_built_in(loader, name).map(Some),
            LoaderKind::Hosted(key) => self.host.load_class(self, key, name),
            LoaderKind::Java => {
                let receiver = self.loader_object(loader)?;
                let name = self.new_string(&names::binary_name(name))?;
                let lock = receiver.object().filter(|_| !self[loader].parallel_capable);
                let answer = self.synchronized(lock, |vm| {
                    vm.call(receiver, "loadClass(Ljava/lang/String;)Ljava/lang/Class;", &[name])
                })?;
                answer.object().map(|_| self.mirrored(answer)).transpose()
            }
        }
    }

    /// Makes a loader an initiating loader of a class, unless that breaks uniqueness or a constraint.
    fn record(&mut self, loader: LoaderId, class: ClassId) -> Result<()> {
        let name = self.name(class).clone();
        self.check_unrecorded(loader, &name)?;
        self.satisfy_constraint(loader, class)?;
        self[loader].classes.insert(name, class);
        Ok(())
    }

    fn check_unrecorded(&self, loader: LoaderId, name: &str) -> Result<()> {
        let Some(known) = self.recorded(loader, name) else { return Ok(()) };
        let (loader, name, known) =
            (self.loader_name(loader), names::binary_name(name), self.describe(known));
        throw(
            LINKAGE,
            format!("loader {loader} attempted duplicate class definition for {name}: it has {known}"),
        )
    }
}
