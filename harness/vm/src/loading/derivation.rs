//! Deriving a class from a class file (JVMS §5.3.5).

use std::rc::Rc;

use loaderspec_classfile::{ClassBytes, FormatError, Name, Stage, Version, names};

use crate::abrupt::{CLASS_FORMAT, NO_CLASS_DEF, SECURITY, UNSUPPORTED_VERSION, throw};
use crate::class::Shape;
use crate::{ClassId, LoaderId, Result, Vm};

const JDK_1_0_2: Version = Version { major: 45, minor: 3 };

impl Vm<'_> {
    /// `ClassLoader.defineClass`, for a name in internal form. Without one, the class file's own is taken.
    pub fn define_class(
        &mut self,
        loader: LoaderId,
        name: Option<&Name>,
        bytes: &ClassBytes,
    ) -> Result<ClassId> {
        if let Some(name) = name.filter(|name| names::is_array(name)) {
            return throw(NO_CLASS_DEF, format!("IllegalName: {}", names::binary_name(name)));
        }
        let own_name = || bytes.parse().ok().map(|file| &file.name);
        if let Some(name) = name.or_else(own_name).filter(|name| name.starts_with("java/")) {
            return throw(
                SECURITY,
                format!("Prohibited package name: {}", names::binary_name(names::package(name))),
            );
        }
        self.derive(loader, name, bytes)
    }

    pub(super) fn derive(
        &mut self,
        loader: LoaderId,
        name: Option<&Name>,
        bytes: &ClassBytes,
    ) -> Result<ClassId> {
        if let Some(name) = name.filter(|_| !self.profile.departures.late_duplicate_check) {
            self.check_unrecorded(loader, name)?;
        }
        let file = match bytes.parse() {
            Ok(file) => file,
            Err(fault) => return self.refuse_malformed(loader, name, fault),
        };
        if self.profile.departures.oak_code_layout
            && file.version < JDK_1_0_2
            && file.methods.iter().any(|method| method.code.is_some())
        {
            let (version, interfaces) = (Some(file.version), file.interfaces.clone());
            let reason = "code in a layout that is too new for its version".into();
            let fault = FormatError {
                reason,
                stage: Stage::Body,
                version,
                name: Some(file.name.clone()),
                interfaces,
            };
            return self.refuse_malformed(loader, name, &fault);
        }
        self.check_version(name, file.version)?;
        check_name(name, &file.name)?;
        let (super_class, interfaces) = self.load_supertypes(loader, file)?;
        let class = self.add_class(Rc::new(Shape::of_file(file)), loader, super_class, interfaces);
        self.record(loader, class)?;
        self.trace("define", || self.describe(class));
        Ok(class)
    }

    /// HotSpot acts on a class file as it reads it, so whatever precedes the fault can fail first.
    fn refuse_malformed<T>(
        &mut self,
        loader: LoaderId,
        name: Option<&Name>,
        fault: &FormatError,
    ) -> Result<T> {
        if self.profile.departures.late_format_check {
            if let Some(version) = fault.version {
                self.check_version(name, version)?;
            }
            if let Some(own_name) = &fault.name {
                check_name(name, own_name)?;
                for interface in &fault.interfaces {
                    let interface = self.load_supertype(loader, own_name, interface)?;
                    self.check_is_interface(loader, own_name, interface)?;
                }
            }
        }
        let class = if fault.stage == Stage::Module { NO_CLASS_DEF } else { CLASS_FORMAT };
        throw(class, format!("{fault} in class file {}", name.map_or("<Unknown>", Name::as_str)))
    }

    fn check_version(&self, name: Option<&Name>, version: Version) -> Result<()> {
        let has_odd_minor =
            self.profile.departures.refuses_minor_versions && version.major > 45 && version.minor != 0;
        if version.is_supported_by(self.profile.release) && !has_odd_minor {
            return Ok(());
        }
        let (name, newest) =
            (name.map_or("<Unknown>", Name::as_str), Version::of_release(self.profile.release));
        let message =
            format!("{name} has class file version {version}, and this runtime reads 45.0 to {newest}");
        throw(UNSUPPORTED_VERSION, message)
    }
}

fn check_name(wanted: Option<&Name>, own_name: &Name) -> Result<()> {
    match wanted {
        Some(wanted) if wanted != own_name => {
            throw(NO_CLASS_DEF, format!("{wanted} (wrong name: {own_name})"))
        }
        _ => Ok(()),
    }
}
