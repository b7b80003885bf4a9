//! The classes of an installed JDK: `lib/modules` from release 9 on, and `rt.jar` with its siblings on 8.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail};
use loaderspec_classfile::archive::{Archive, expand_wildcard};
use loaderspec_classfile::{ClassBytes, names};
use loaderspec_model::{ClassFile, LoaderId, Name, Profile, Provenance};
use ristretto_jimage::Image;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lowering::lower;

/// The modules that the bootstrap loader defines, as `Module.getClassLoader` has it on 11 to 25. The
/// platform loader finds the classes of all others, even those of the JDK's tools.
const BOOTSTRAP_MODULES: &str = "java.base java.datatransfer java.desktop java.instrument java.logging \
    java.management java.management.rmi java.naming java.prefs java.rmi java.security.sasl java.xml jdk.jfr \
    jdk.management jdk.management.agent jdk.management.jfr jdk.naming.ldap jdk.naming.rmi jdk.net \
    jdk.nio.mapmode jdk.sctp jdk.unsupported";

/// The boot class path of release 8.
const BOOTSTRAP_JARS: [&str; 5] = ["rt.jar", "jsse.jar", "jce.jar", "charsets.jar", "jfr.jar"];

/// A JDK, whose classes are read as they are needed. It is never started.
pub struct Platform {
    /// The release whose class files and multi-release jars are accepted, by default the JDK's own.
    pub release: u8,
    image: Option<Image>,
    /// Its modules or jars, each with the loader that defines its classes.
    parts: Vec<(Part, LoaderId)>,
    /// Each class with the index of its part.
    classes: FxHashMap<Name, (usize, Lazy)>,
    packages: FxHashSet<Name>,
}

type Lazy = OnceLock<Option<Box<ClassFile>>>;

enum Part {
    Module(String),
    Jar(Archive),
}

impl Platform {
    /// Opens the JDK or JRE in that folder.
    pub fn open(home: &Path) -> Result<Self> {
        let (parts, classes, packages) = Default::default();
        let mut platform = Self { release: 0, image: None, parts, classes, packages };
        let modules = home.join("lib/modules");
        if modules.is_file() {
            platform.add_modules(&modules).with_context(|| format!("cannot read {}", modules.display()))?;
        } else if let Some(lib) =
            ["jre/lib", "lib"].iter().map(|lib| home.join(lib)).find(|lib| lib.join("rt.jar").exists())
        {
            platform.add_jars(&lib)?;
        } else {
            bail!(
                "{} has neither lib/modules nor rt.jar: pass a JDK's home folder as --java",
                home.display()
            );
        }
        let version = platform.find(LoaderId::BOOTSTRAP, names::OBJECT).and_then(|object| object.version);
        let release = version.and_then(|version| u8::try_from(version.0.checked_sub(44)?).ok());
        platform.release =
            release.with_context(|| format!("{} has no usable java.lang.Object", home.display()))?;
        Ok(platform)
    }

    fn add_modules(&mut self, file: &Path) -> Result<()> {
        let image = Image::from_file(file)?;
        // The library panics on a compressed resource, and has no way to ask whether one is.
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| ()));
        let listed = panic::catch_unwind(AssertUnwindSafe(|| self.list(&image)));
        panic::set_hook(hook);
        self.image = Some(image);
        listed.map_err(|_| anyhow!("it is compressed: pass an uncompressed JDK of that release as --java"))?
    }

    fn list(&mut self, image: &Image) -> Result<()> {
        let mut places = FxHashMap::<String, usize>::default();
        self.classes.reserve(image.iter().len());
        for resource in image {
            let resource = resource?;
            let module = resource.module();
            // Incubating modules are not resolved unless the command line asks for them.
            if resource.extension() != "class" || module == "modules" || module.starts_with("jdk.incubator.")
            {
                continue;
            }
            let part = places.get(module).copied().unwrap_or_else(|| {
                let is_bootstrap = BOOTSTRAP_MODULES.split(' ').any(|listed| listed == module);
                let loader = if is_bootstrap { LoaderId::BOOTSTRAP } else { LoaderId::PLATFORM };
                self.parts.push((Part::Module(module.to_owned()), loader));
                *places.entry(module.to_owned()).or_insert(self.parts.len() - 1)
            });
            if !resource.parent().is_empty() {
                self.add_class([resource.parent(), "/", resource.base()].into_iter().collect(), part);
            }
        }
        Ok(())
    }

    fn add_jars(&mut self, lib: &Path) -> Result<()> {
        let bootstrap = BOOTSTRAP_JARS.iter().map(|jar| lib.join(jar)).filter(|jar| jar.exists());
        let extensions = expand_wildcard(&lib.join("ext/*")).unwrap_or_default().into_iter();
        let jars = bootstrap
            .map(|jar| (jar, LoaderId::BOOTSTRAP))
            .chain(extensions.map(|jar| (jar, LoaderId::PLATFORM)));
        for (jar, loader) in jars {
            let archive = Archive::open(&jar)?;
            archive.class_names()?.into_iter().for_each(|name| self.add_class(name, self.parts.len()));
            self.parts.push((Part::Jar(archive), loader));
        }
        Ok(())
    }

    fn add_class(&mut self, name: Name, part: usize) {
        if !self.packages.contains(names::package(&name)) {
            self.packages.insert(names::package(&name).into());
        }
        self.classes.entry(name).or_insert_with(|| (part, OnceLock::new()));
    }

    /// The rules of the newest HotSpot that is no newer than [`Platform::release`].
    pub fn profile(&self) -> Profile {
        let known = (8..=self.release).rev().find_map(Profile::hotspot);
        Profile { release: self.release, ..known.unwrap_or(Profile::DEFAULT) }
    }

    /// The class that `loader` defines for `name`. The model leaves all of `java.**` to the bootstrap loader.
    pub(super) fn find(&self, loader: LoaderId, name: &str) -> Option<&ClassFile> {
        let (part, file) = self.classes.get(name)?;
        let (part, definer) = &self.parts[*part];
        let definer = if name.starts_with("java/") { LoaderId::BOOTSTRAP } else { *definer };
        let read = || {
            let file = lower(&self.read(part, name)?);
            Some(Box::new(ClassFile { code: None, provenance: Provenance::Jdk, ..file }))
        };
        (definer == loader).then(|| file.get_or_init(read).as_deref())?
    }

    fn read(&self, part: &Part, name: &str) -> Option<ClassBytes> {
        match part {
            Part::Jar(jar) => jar.class(name).ok()?,
            Part::Module(module) => {
                let resource = self.image.as_ref()?.get_resource(&format!("/{module}/{name}.class")).ok()?;
                Some(ClassBytes::new(resource.data()))
            }
        }
    }

    pub(crate) fn has_class(&self, name: &str) -> bool {
        self.classes.contains_key(name)
    }

    pub(super) fn has_package(&self, package: &str) -> bool {
        self.packages.contains(package)
    }

    pub(super) fn has_modules(&self) -> bool {
        self.image.is_some()
    }
}
