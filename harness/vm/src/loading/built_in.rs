//! The bootstrap loader (JVMS §5.3.1), and the platform and application loaders.

use loaderspec_classfile::{Name, names};

use crate::abrupt::{CLASS_NOT_FOUND, SECURITY, error, throw};
use crate::{ClassId, Found, LoaderId, Result, SearchPath, Vm};

impl Vm<'_> {
    /// `loadClass` of a built-in loader.
    pub(crate) fn load_built_in(&mut self, loader: LoaderId, name: &Name) -> Result<ClassId> {
        self.delegate_to_built_in(loader, name)?
            .ok_or_else(|| error(CLASS_NOT_FOUND, names::binary_name(name)))
    }

    /// What a built-in loader gives for a name, with none for a class that is not found.
    pub fn delegate_to_built_in(&mut self, loader: LoaderId, name: &Name) -> Result<Option<ClassId>> {
        if names::is_array(name) {
            return Ok(None);
        }
        let traced = self.begin_request(loader, name);
        // Java code reaches the bootstrap loader only through the vm, which guards against circularity.
        let found = match loader {
            LoaderId::BOOTSTRAP => self.initiate(loader, name),
            _ => self.find_built_in(loader, name),
        };
        if traced {
            self.requests.pop();
        }
        found
    }

    pub(super) fn find_built_in(&mut self, loader: LoaderId, name: &Name) -> Result<Option<ClassId>> {
        if let Some(class) = self.recorded(loader, name) {
            return Ok(Some(self.pin_class(class)));
        }
        if let Some(parent) = self[loader].parent {
            if let Some(class) = self.delegate_to_built_in(parent, name)? {
                return Ok(Some(class));
            }
        } else if let Some(found) = self.host.find(SearchPath::BootPrepended, name)? {
            return self.define_on_boot_path(name, &found).map(Some);
        }
        if self.platform_definer(name) == Some(loader) {
            return self.platform_class(name).map(Some);
        }
        // From release 9 a package of the JDK belongs to one module, and no path can add to it.
        if self.profile.release > 8 && self.is_in_platform_package(name) {
            return Ok(None);
        }
        let path = match loader {
            LoaderId::BOOTSTRAP => SearchPath::BootAppended,
            LoaderId::PLATFORM => SearchPath::Extensions,
            _ => SearchPath::ClassPath,
        };
        let found = self.host.find(path, name)?;
        let define = |found: Found| match loader {
            LoaderId::BOOTSTRAP => self.define_on_boot_path(name, &found),
            _ => self.define_found(loader, name, &found),
        };
        found.map(define).transpose()
    }

    /// Defines a class from a loader's path as `URLClassLoader` does, with the check of package sealing.
    pub(crate) fn define_found(&mut self, loader: LoaderId, name: &Name, found: &Found) -> Result<ClassId> {
        let package = names::package(name);
        if !package.is_empty() {
            let seal = found.sealed.then_some(found.origin);
            let inherited = self.inherited_package(loader, package);
            let violation = match inherited
                .unwrap_or_else(|| *self[loader].packages.entry(package.into()).or_insert(seal))
            {
                Some(origin) if origin != found.origin || inherited.is_some() => {
                    Some(("package", "is sealed"))
                }
                None if found.sealed => Some(("can't seal package", "already defined")),
                _ => None,
            };
            if let Some((before, after)) = violation {
                return throw(
                    SECURITY,
                    format!("sealing violation: {before} {} {after}", names::binary_name(package)),
                );
            }
            if let Some(jar) = &found.jar {
                self[loader].package_jars.entry(package.into()).or_insert_with(|| jar.clone());
            }
        }
        self.define_class(loader, Some(name), &found.bytes)
    }

    /// On release 8, a loader that has not defined a package takes an ancestor's for its own.
    fn inherited_package(&mut self, loader: LoaderId, package: &str) -> Option<Option<usize>> {
        if self.profile.release > 8 || self[loader].packages.contains_key(package) {
            return None;
        }
        let (owner, seal) = std::iter::successors(self[loader].parent, |&ancestor| self[ancestor].parent)
            .find_map(|ancestor| Some((ancestor, *self[ancestor].packages.get(package)?)))?;
        if owner == LoaderId::BOOTSTRAP {
            self.settled_packages.insert(package.into());
        }
        Some(seal)
    }

    /// The bootstrap loader honours no seal, but each of its packages has that of the jar last used for it.
    fn define_on_boot_path(&mut self, name: &Name, found: &Found) -> Result<ClassId> {
        let class = self.derive(LoaderId::BOOTSTRAP, Some(name), &found.bytes)?;
        if !self.settled_packages.contains(names::package(name)) {
            let seal = found.sealed.then_some(found.origin);
            self[LoaderId::BOOTSTRAP].packages.insert(names::package(name).into(), seal);
        }
        Ok(class)
    }
}
