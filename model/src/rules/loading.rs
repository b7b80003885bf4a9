//! Creation and loading (JVMS §5.3 to §5.3.3): how the JVM gets a class from a loader, and what it records.

use std::sync::LazyLock;

use smol_str::format_smolstr;

use crate::catalogue::Rule;
use crate::input::class_file::{ClassFile, Flags, Provenance};
use crate::input::loader::LoaderId;
use crate::name::{JavaName, Name, class_of, known};
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{Class, ClassId, Life};
use crate::state::derivation::{Asker, Fact};
use crate::state::jvm::Jvm;

/// An array class declares nothing. Its accessibility is its element type's, whatever these flags say.
static ARRAY: LazyLock<ClassFile> = LazyLock::new(|| ClassFile {
    flags: Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT,
    provenance: Provenance::Jdk,
    ..ClassFile::default()
});

impl<'a> Jvm<'a> {
    /// Has `loader` initiate the loading of `name`, as `Class.forName` does.
    pub fn load(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a, ClassId> {
        if name.starts_with('[') {
            return self.create_array(name, loader);
        }
        if let Some(class) = self.recorded(loader, name)
            && (loader == LoaderId::BOOTSTRAP || self.applies(Rule::LoadingTimeInvariance))
        {
            return Ok(class);
        }
        self.check_not_circular(name, loader)?;
        self.replay_up_to(name, loader)?;
        match self.recorded(loader, name).filter(|_| self.profile.has(Rule::LoadingTimeInvariance)) {
            Some(loaded_early) => Ok(loaded_early),
            None => self.ask(name, loader),
        }
    }

    /// Loads a class that the JVM itself needs (§5.3).
    pub(crate) fn load_needed(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a, ClassId> {
        self.load(name, loader).map_err(|abrupt| self.needed(abrupt))
    }

    /// What the failure of such a load becomes.
    pub(crate) fn needed(&mut self, abrupt: Abrupt<'a>) -> Abrupt<'a> {
        match abrupt {
            Abrupt::Thrown(thrown)
                if abrupt.is(known::CLASS_NOT_FOUND) && self.applies(Rule::LoadingNotFound) =>
            {
                self.throw(Rule::LoadingNotFound, known::NO_CLASS_DEF, thrown.cause)
            }
            _ => abrupt,
        }
    }

    /// Loading with a user-defined loader (§5.3.2), or with the bootstrap loader (§5.3.1).
    pub(crate) fn ask(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a, ClassId> {
        self.awaited.insert((loader, name));
        let reply = self.request(Asker::Jvm, loader, name);
        self.awaited.remove(&(loader, name));
        let cause = Cause::Name(name, loader);
        let class = match reply {
            Ok(Some(class)) if self[class].name == name || !self.applies(Rule::LoadingAnswer) => class,
            Ok(_) => return Err(self.throw(Rule::LoadingAnswer, known::CLASS_NOT_FOUND, cause)),
            Err(Abrupt::Thrown(thrown))
                if thrown.class != known::CLASS_NOT_FOUND && !self.applies(Rule::LoadingAbrupt) =>
            {
                return Err(self.throw(None, known::CLASS_NOT_FOUND, cause));
            }
            Err(abrupt) => return Err(abrupt),
        };
        if self.recorded(loader, name) != Some(class) && self.applies(Rule::LoadingInitiating) {
            self.record(loader, name, class)?;
            self.note(Rule::LoadingInitiating, Fact::Initiated(loader, class));
        }
        Ok(class)
    }

    /// Records `loader` as an initiating loader of `class`, if the constraints allow it (§5.3.4).
    pub(crate) fn record(&mut self, loader: LoaderId, name: &'a str, class: ClassId) -> Completion<'a> {
        self.check_unrecorded(loader, name)?;
        self.bind(name, loader, class)?;
        self.namespaces[loader.0].records.insert(name, class);
        Ok(())
    }

    /// A loader has one class for a name (§5.3.5).
    pub(crate) fn check_unrecorded(&mut self, loader: LoaderId, name: &'a str) -> Completion<'a> {
        let recorded = self.recorded(loader, name).is_some();
        self.refuse(recorded, Rule::UniquenessDefinition, known::LINKAGE, Cause::Name(name, loader))
    }

    /// Only the loading of supertypes makes the JVM ask again while it waits, so a name that comes up
    /// a second time is its own supertype (§5.3.5).
    fn check_not_circular(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a> {
        let circular = self.awaited.contains(&(loader, name)) || self.deriving.contains(&(loader, name));
        self.refuse(circular, Rule::DerivationCircularity, known::CIRCULARITY, Cause::Name(name, loader))
    }

    /// Creating array classes (§5.3.3). Only the element type is asked for.
    fn create_array(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a, ClassId> {
        let is_shared = self.applies(Rule::LoadingArray);
        let array = match class_of(&name[1..]) {
            Some(component) => {
                let component = self.load(component, loader)?;
                self.array_of(component)?
            }
            None => match self.primitive_arrays.get(name) {
                Some(&array) => array,
                None => {
                    let array = self.new_array_class(name.into(), LoaderId::BOOTSTRAP, None)?;
                    *self.primitive_arrays.entry(name).or_insert(array)
                }
            },
        };
        if is_shared {
            return Ok(array);
        }
        self.new_array_class(name.into(), loader, self[array].component)
    }

    /// The one array class with this component type.
    pub fn array_of(&mut self, component: ClassId) -> Completion<'a, ClassId> {
        self.applies(Rule::LoadingArray);
        let Class { name, loader, array, .. } = &self[component];
        if let Some(array) = array {
            return Ok(*array);
        }
        let name =
            if name.starts_with('[') { format_smolstr!("[{name}") } else { format_smolstr!("[L{name};") };
        let array = self.new_array_class(name, *loader, Some(component))?;
        self[component].array = Some(array);
        Ok(array)
    }

    fn new_array_class(
        &mut self,
        name: Name,
        loader: LoaderId,
        component: Option<ClassId>,
    ) -> Completion<'a, ClassId> {
        let superclass = Some(self.jdk_class(known::OBJECT)?);
        let interfaces = vec![self.jdk_class(known::CLONEABLE)?, self.jdk_class(known::SERIALIZABLE)?];
        let superinterfaces = interfaces.clone();
        let class = Class::new(name, loader, &ARRAY);
        Ok(self.add_class(Class {
            superclass,
            interfaces,
            superinterfaces,
            component,
            life: Life::Alive,
            ..class
        }))
    }

    /// A class of the JDK that the JVM uses without asking anyone, and so outside the derivation.
    pub(crate) fn jdk_class(&mut self, name: &'a str) -> Completion<'a, ClassId> {
        if let Some(class) = self.recorded(LoaderId::BOOTSTRAP, name) {
            return Ok(class);
        }
        let (derivation, depth) = (std::mem::take(&mut self.derivation), std::mem::take(&mut self.depth));
        let class = self.load(name, LoaderId::PLATFORM);
        (self.derivation, self.depth) = (derivation, depth);
        class.map_err(|_| Abrupt::Unsupported(format!("{}, which the JDK lacks", JavaName(name))))
    }

    /// Whether `abrupt` is a throwable of the JDK's class `name` or of a subclass.
    pub(crate) fn is_throwable(&mut self, abrupt: &Abrupt<'a>, name: &'a str) -> Completion<'a, bool> {
        let Abrupt::Thrown(thrown) = abrupt else { return Ok(false) };
        let class = match thrown.object {
            Some(object) => self.object(object).class,
            None => self.jdk_class(thrown.class)?,
        };
        Ok(self.extends(class, name))
    }
}
