//! Loading and checking the direct supertypes of a class that is being derived (JVMS §5.3.5).

use loaderspec_classfile::{ClassFile, Flags, Name, names};

use crate::abrupt::{CIRCULARITY, ILLEGAL_ACCESS, INCOMPATIBLE_CHANGE, VERIFY, throw};
use crate::class::Classes;
use crate::{ClassId, LoaderId, Result, Vm};

impl Vm<'_> {
    pub(super) fn load_supertypes(
        &mut self,
        loader: LoaderId,
        file: &ClassFile,
    ) -> Result<(Option<ClassId>, Classes)> {
        if self.profile.departures.interfaces_first {
            self.load_interfaces_first(loader, file)
        } else {
            self.load_superclass_first(loader, file)
        }
    }

    /// The order of the JVMS: each supertype is resolved and checked before the next.
    fn load_superclass_first(
        &mut self,
        loader: LoaderId,
        file: &ClassFile,
    ) -> Result<(Option<ClassId>, Classes)> {
        let super_class = file.super_class.as_ref().map(|name| self.load_supertype(loader, &file.name, name));
        let super_class = super_class.transpose()?;
        if let Some(super_class) = super_class {
            self.check_supertype_access(loader, file, super_class)?;
            self.check_extensible(loader, file, super_class)?;
            self.check_final_methods(loader, file, super_class)?;
        }
        let mut interfaces = Classes::new();
        for name in &file.interfaces {
            let interface = self.load_supertype(loader, &file.name, name)?;
            self.check_supertype_access(loader, file, interface)?;
            self.check_is_interface(loader, &file.name, interface)?;
            self.check_permitted(loader, file, interface)?;
            interfaces.push(interface);
        }
        Ok((super_class, interfaces))
    }

    /// HotSpot's order: everything is loaded first, and the superinterfaces are checked from the last.
    fn load_interfaces_first(
        &mut self,
        loader: LoaderId,
        file: &ClassFile,
    ) -> Result<(Option<ClassId>, Classes)> {
        let mut interfaces = Classes::new();
        for name in &file.interfaces {
            let interface = self.load_supertype(loader, &file.name, name)?;
            self.check_is_interface(loader, &file.name, interface)?;
            interfaces.push(interface);
        }
        let Some(name) = &file.super_class else { return Ok((None, interfaces)) };
        let super_class = self.load_supertype(loader, &file.name, name)?;
        self.check_extensible(loader, file, super_class)?;
        self.check_supertype_access(loader, file, super_class)?;
        for &interface in interfaces.iter().rev() {
            self.check_permitted(loader, file, interface)?;
            self.check_supertype_access(loader, file, interface)?;
        }
        self.check_final_methods(loader, file, super_class)?;
        Ok((Some(super_class), interfaces))
    }

    pub(super) fn load_supertype(&mut self, loader: LoaderId, of: &Name, name: &str) -> Result<ClassId> {
        if !self[loader].being_derived.insert(of.clone()) {
            return throw(CIRCULARITY, of.as_str());
        }
        let supertype = self.load(loader, name);
        self[loader].being_derived.remove(of);
        supertype
    }

    pub(super) fn check_is_interface(&self, loader: LoaderId, name: &str, interface: ClassId) -> Result<()> {
        if self[interface].is_interface() {
            return Ok(());
        }
        self.refuse(INCOMPATIBLE_CHANGE, loader, name, "cannot implement class", interface)
    }

    fn check_extensible(&self, loader: LoaderId, file: &ClassFile, super_class: ClassId) -> Result<()> {
        if self[super_class].is_interface() {
            return self.refuse(
                INCOMPATIBLE_CHANGE,
                loader,
                &file.name,
                "cannot extend interface",
                super_class,
            );
        }
        if self.flags(super_class).is_final() {
            return self.refuse(
                self.final_error(),
                loader,
                &file.name,
                "cannot inherit from final class",
                super_class,
            );
        }
        self.check_permitted(loader, file, super_class)
    }

    /// Each loader has one unnamed module, so a sealed type's subtypes share its loader.
    fn check_permitted(&self, loader: LoaderId, file: &ClassFile, supertype: ClassId) -> Result<()> {
        let permitted = self[supertype].shape.file().and_then(|above| above.permitted_subclasses.as_ref());
        let permits = |permitted: &Vec<Name>| {
            self[supertype].loader == loader
                && (file.flags.is_public() || self.shares_package(loader, file, supertype))
                && permitted.contains(&file.name)
        };
        if permitted.is_none_or(permits) {
            return Ok(());
        }
        self.refuse(INCOMPATIBLE_CHANGE, loader, &file.name, "cannot inherit from sealed", supertype)
    }

    fn check_supertype_access(&self, loader: LoaderId, file: &ClassFile, supertype: ClassId) -> Result<()> {
        if self.flags(supertype).is_public() || self.shares_package(loader, file, supertype) {
            return Ok(());
        }
        self.refuse(ILLEGAL_ACCESS, loader, &file.name, "cannot access its supertype", supertype)
    }

    fn check_final_methods(&self, loader: LoaderId, file: &ClassFile, super_class: ClassId) -> Result<()> {
        if file.flags.is_interface() && !self.profile.departures.final_binds_interfaces {
            return Ok(());
        }
        let may_override =
            |flags: Flags, name: &Name| !flags.is_private() && !flags.is_static() && name != names::INIT;
        for method in file.methods.iter().filter(|method| may_override(method.flags, &method.name)) {
            for above in self.superclasses(super_class) {
                let Some(inherited) = self.declared_method(above, &method.name, &method.descriptor) else {
                    continue;
                };
                let flags = self[inherited].flags;
                if flags.is_final()
                    && !flags.is_private()
                    && !flags.is_static()
                    && (!self[inherited].has_package_access() || self.shares_package(loader, file, above))
                {
                    let what = format!("overrides final method {}{} of", method.name, method.descriptor);
                    return self.refuse(self.final_error(), loader, &file.name, &what, above);
                }
            }
        }
        Ok(())
    }

    fn final_error(&self) -> &'static str {
        if self.profile.departures.final_is_verify_error { VERIFY } else { INCOMPATIBLE_CHANGE }
    }

    fn shares_package(&self, loader: LoaderId, file: &ClassFile, class: ClassId) -> bool {
        self[class].loader == loader && names::package(self.name(class)) == names::package(&file.name)
    }

    fn refuse(
        &self,
        error: &str,
        loader: LoaderId,
        name: &str,
        what: &str,
        supertype: ClassId,
    ) -> Result<()> {
        let (name, loader) = (names::binary_name(name), self.loader_name(loader));
        throw(error, format!("{name}@{loader} {what} {}", self.describe(supertype)))
    }
}
