//! Class loaders as the vm holds them.

use std::ops::{Index, IndexMut};

use loaderspec_classfile::Name;
use loaderspec_classfile::archive::Archive;
use rustc_hash::{FxHashMap, FxHashSet};
use slab::Slab;

use crate::abrupt::{ILLEGAL_STATE, confused, error};
use crate::heap::{Data, Node};
use crate::{ClassId, Obj, Result, Value, Vm};

/// A class loader. The id is reused once the loader is collected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoaderId(pub(crate) u32);

impl LoaderId {
    /// The bootstrap loader, which Java code sees as `null`.
    pub const BOOTSTRAP: Self = Self(0);
    /// The platform loader, or the extension loader of release 8.
    pub const PLATFORM: Self = Self(1);
    /// The loader of the class path.
    pub const APP: Self = Self(2);
}

pub struct Loader {
    pub(crate) kind: LoaderKind,
    /// What messages call it.
    pub(crate) name: Name,
    /// Whether `getName` gives that name, or the vm made it up.
    pub(crate) is_named: bool,
    pub(crate) parent: Option<LoaderId>,
    /// Its `ClassLoader`. A loader that is not written in Java gets one when Java code asks.
    pub(crate) object: Option<Obj>,
    /// Whether it is a root.
    pub(crate) held: bool,
    pub(crate) parallel_capable: bool,
    /// The classes for which it is an initiating loader.
    pub(crate) classes: FxHashMap<Name, ClassId>,
    /// The constraint that it is party to, for each name.
    pub(crate) constraints: FxHashMap<Name, usize>,
    /// The packages that it has defined from a path, each with the origin that sealed it.
    pub(crate) packages: FxHashMap<Name, Option<usize>>,
    /// The jar whose manifest describes each of those, unless it is from a folder.
    pub(crate) package_jars: FxHashMap<Name, Archive>,
    /// The `Package` objects that Java code has asked for.
    pub(crate) package_objects: FxHashMap<Name, Obj>,
    /// The names that the vm is asking it for, unless it is parallel capable.
    pub(crate) being_asked: FxHashSet<Name>,
    /// The names of its classes whose supertypes are being loaded.
    pub(crate) being_derived: FxHashSet<Name>,
}

/// What implements `loadClass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoaderKind {
    BuiltIn,
    Hosted(usize),
    Java,
}

impl Loader {
    /// Roughly the bytes that one occupies.
    pub(crate) const SIZE: usize = 1024;

    fn new(kind: LoaderKind, name: Name, parent: Option<LoaderId>) -> Self {
        Self {
            kind,
            name,
            is_named: true,
            parent,
            object: None,
            held: kind != LoaderKind::Java,
            parallel_capable: kind == LoaderKind::BuiltIn && parent.is_some(),
            classes: FxHashMap::default(),
            constraints: FxHashMap::default(),
            packages: FxHashMap::default(),
            package_jars: FxHashMap::default(),
            package_objects: FxHashMap::default(),
            being_asked: FxHashSet::default(),
            being_derived: FxHashSet::default(),
        }
    }

    pub(crate) fn built_in() -> Slab<Self> {
        let mut loaders = Slab::with_capacity(8);
        let mut parent = None;
        for name in ["bootstrap", "platform", "app"] {
            let loader = Self::new(LoaderKind::BuiltIn, Name::new_static(name), parent);
            parent = Some(LoaderId(loaders.insert(loader) as u32));
        }
        loaders
    }
}

impl Vm<'_> {
    /// A loader whose `loadClass` is [`Host::load_class`](crate::Host::load_class) with that key. It is a
    /// root until it is released.
    pub fn new_hosted_loader(&mut self, key: usize, name: Name, parent: LoaderId) -> LoaderId {
        self.add_loader(Loader::new(LoaderKind::Hosted(key), name, Some(parent)))
    }

    /// Lets a hosted loader be collected.
    pub fn release_loader(&mut self, loader: LoaderId) {
        self[loader].held = false;
    }

    /// Whether an id still stands for the hosted loader with that key, or for a built-in loader.
    pub fn is_loader(&self, loader: LoaderId, key: usize) -> bool {
        let kind = self.loaders.get(loader.0 as usize).map(|loader| loader.kind);
        kind == Some(LoaderKind::BuiltIn) || kind == Some(LoaderKind::Hosted(key))
    }

    /// Makes a loader of a `ClassLoader` under construction.
    pub(crate) fn new_java_loader(&mut self, object: Obj, name: Name, parent: LoaderId) -> LoaderId {
        let loader = Loader { object: Some(object), ..Loader::new(LoaderKind::Java, name, Some(parent)) };
        let loader = self.add_loader(loader);
        self[object].data = Data::Loader(loader);
        loader
    }

    fn add_loader(&mut self, loader: Loader) -> LoaderId {
        self.heap.charge(Loader::SIZE);
        let loader = LoaderId(self.loaders.insert(loader) as u32);
        self.pins.push(Node::Loader(loader));
        loader
    }

    /// What messages call a loader.
    pub fn loader_name(&self, loader: LoaderId) -> &Name {
        &self[loader].name
    }

    /// What `ClassLoader.getSystemClassLoader` returns.
    pub fn system_loader(&self) -> Result<LoaderId> {
        let message = "getSystemClassLoader cannot be called during the system class loader instantiation";
        self.system_loader.ok_or_else(|| error(ILLEGAL_STATE, message))
    }

    /// Puts a loader in the application loader's place as the system loader.
    pub fn set_system_loader(&mut self, loader: LoaderId) {
        self.system_loader = Some(loader);
        self[loader].held = true;
    }

    /// The `ClassLoader` of a loader, which is `null` for the bootstrap loader.
    pub(crate) fn loader_object(&mut self, loader: LoaderId) -> Result<Value> {
        if self[loader].object.is_none() && loader != LoaderId::BOOTSTRAP {
            let class = match loader {
                LoaderId::PLATFORM if self.profile.release == 8 => "sun/misc/Launcher$ExtClassLoader",
                LoaderId::APP if self.profile.release == 8 => "sun/misc/Launcher$AppClassLoader",
                LoaderId::PLATFORM => "jdk/internal/loader/ClassLoaders$PlatformClassLoader",
                _ => "jdk/internal/loader/ClassLoaders$AppClassLoader",
            };
            self[loader].object = Some(self.new_data(class, Data::Loader(loader))?);
        }
        Ok(self.pin(self[loader].object.into()))
    }

    /// The inverse of [`Vm::loader_object`].
    pub(crate) fn loader_of(&self, value: Value) -> Result<LoaderId> {
        match value.object().map(|object| &self[object].data) {
            None => Ok(LoaderId::BOOTSTRAP),
            Some(&Data::Loader(loader)) => Ok(loader),
            Some(_) => Err(confused()),
        }
    }
}

impl Index<LoaderId> for Vm<'_> {
    type Output = Loader;

    fn index(&self, loader: LoaderId) -> &Loader {
        &self.loaders[loader.0 as usize]
    }
}

impl IndexMut<LoaderId> for Vm<'_> {
    fn index_mut(&mut self, loader: LoaderId) -> &mut Loader {
        &mut self.loaders[loader.0 as usize]
    }
}
