//! All the class files of a topology, as the model's class path. A class is read when it is first found.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;
use loaderspec_classfile::archive::{Archive, ArchiveError};
use loaderspec_classfile::{self as classfile, names};
use loaderspec_model::{ClassFile, ClassPath, JarId, LoaderId, Name};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Outline, Platform, Topology};
use crate::lowering::lower;

const SERVICES: &str = "META-INF/services/";

/// The class files of a topology and of its platform.
pub struct Library<'t> {
    pub(crate) topology: &'t Topology,
    pub(crate) platform: Platform,
    shelves: Vec<Shelf<'t>>,
    /// The jars that have a file in `META-INF/services`, by the name of the service.
    services: FxHashMap<Name, Vec<JarId>>,
    damaged: Mutex<Vec<ArchiveError>>,
}

/// One jar or folder.
struct Shelf<'t> {
    archive: &'t Archive,
    /// Its classes, sorted.
    names: Vec<Name>,
    classes: FxHashMap<Name, OnceLock<Option<Box<Entry>>>>,
    packages: FxHashSet<Name>,
    /// The services that it declares, each with its providers once they are read.
    services: FxHashMap<Name, OnceLock<Vec<Name>>>,
}

struct Entry {
    file: ClassFile,
    outline: Outline,
}

impl<'t> Library<'t> {
    /// Lists the classes, and reads none of them.
    pub fn new(topology: &'t Topology, platform: Platform) -> Result<Self> {
        let shelves: Vec<_> = topology.archives.par_iter().map(Shelf::new).collect::<Result<_, _>>()?;
        let mut services = FxHashMap::<_, Vec<_>>::default();
        for (jar, shelf) in shelves.iter().enumerate() {
            shelf
                .services
                .keys()
                .for_each(|service| services.entry(service.clone()).or_default().push(JarId(jar)));
        }
        Ok(Self { topology, platform, shelves, services, damaged: Mutex::default() })
    }

    /// Whether no jar or folder has a class.
    pub fn is_empty(&self) -> bool {
        self.shelves.iter().all(|shelf| shelf.names.is_empty())
    }

    pub(crate) fn archive(&self, jar: JarId) -> &'t Archive {
        self.shelves[jar.0].archive
    }

    pub(crate) fn class_names(&self, jar: JarId) -> &[Name] {
        &self.shelves[jar.0].names
    }

    /// The name as the jar has it, if it has it. Nothing is read.
    pub(crate) fn name_in(&self, jar: JarId, name: &str) -> Option<&Name> {
        self.shelves[jar.0].classes.get_key_value(name).map(|(name, _)| name)
    }

    /// Whether any jar or the JDK has the class.
    pub(crate) fn has_class(&self, name: &str) -> bool {
        self.platform.has_class(name) || self.shelves.iter().any(|shelf| shelf.classes.contains_key(name))
    }

    pub(crate) fn has_package(&self, jar: JarId, package: &str) -> bool {
        self.shelves[jar.0].packages.contains(package)
    }

    pub(crate) fn is_jdk_package(&self, package: &str) -> bool {
        self.platform.has_package(package)
    }

    pub(crate) fn outline(&self, jar: JarId, name: &str) -> Option<&Outline> {
        self.entry(jar, name).map(|entry| &entry.outline)
    }

    /// The whole class file, read again because only its outline is kept.
    pub(crate) fn reread(&self, jar: JarId, name: &str) -> Option<Arc<classfile::ClassFile>> {
        self.archive(jar).class(name).ok()??.parse().ok().cloned()
    }

    /// The jars that declare providers of a service.
    pub(crate) fn declarers(&self, service: &str) -> &[JarId] {
        self.services.get(service).map_or(&[], Vec::as_slice)
    }

    /// The providers of a service that a jar declares.
    pub(crate) fn providers(&self, jar: JarId, service: &str) -> &[Name] {
        let read = || {
            let file = self.archive(jar).resource(&format!("{SERVICES}{}", names::binary_name(service)));
            let file = file.ok().flatten().unwrap_or_default();
            let provider =
                |line: &str| names::internal_name(line.split('#').next().unwrap_or_default().trim());
            String::from_utf8_lossy(&file).lines().map(provider).filter(|name| !name.is_empty()).collect()
        };
        self.shelves[jar.0].services.get(service).map_or(&[], |providers| providers.get_or_init(read))
    }

    /// The entries that could not be read so far.
    pub(crate) fn damaged(&self) -> Vec<ArchiveError> {
        let mut damaged = self.damaged.lock().expect("no reader panics").clone();
        damaged.sort_by(|one, other| one.location.cmp(&other.location));
        damaged
    }

    fn entry(&self, jar: JarId, name: &str) -> Option<&Entry> {
        let read = || {
            let bytes = self.archive(jar).class(name);
            let bytes =
                bytes.map_err(|error| self.damaged.lock().expect("no reader panics").push(error)).ok()??;
            let mut file = lower(&bytes);
            let outline =
                bytes.parse().ok().zip(file.code.take()).map(|(class, code)| Outline::new(class, &*code));
            let outline = outline.unwrap_or_default();
            file.code = Some(Box::new(outline.clone()));
            Some(Box::new(Entry { file, outline }))
        };
        self.shelves[jar.0].classes.get(name)?.get_or_init(read).as_deref()
    }
}

impl<'t> Shelf<'t> {
    fn new(archive: &'t Archive) -> Result<Self, ArchiveError> {
        let names = archive.class_names()?;
        let mut packages: Vec<_> = names.iter().map(|name| names::package(name)).collect();
        packages.dedup();
        let services = archive.nested(SERVICES).and_then(|folder| folder.entries()).unwrap_or_default();
        Ok(Self {
            archive,
            classes: names.iter().map(|name| (name.clone(), OnceLock::new())).collect(),
            packages: packages.into_iter().map(Name::from).collect(),
            services: services
                .iter()
                .map(|service| (names::internal_name(service), OnceLock::new()))
                .collect(),
            names,
        })
    }
}

impl ClassPath for Library<'_> {
    fn find(&self, jar: JarId, name: &str) -> Option<&ClassFile> {
        self.entry(jar, name).map(|entry| &entry.file)
    }

    fn is_sealed(&self, jar: JarId, package: &str) -> bool {
        self.archive(jar).manifest().is_sealed(package)
    }

    fn find_in_jdk(&self, loader: LoaderId, name: &str) -> Option<&ClassFile> {
        self.platform.find(loader, name)
    }

    fn is_module_package(&self, package: &str) -> bool {
        self.platform.has_modules() && self.platform.has_package(package)
    }
}
