//! Deriving a class from a class file (JVMS §5.3.5), and the checks that `defineClass` makes before.

use rustc_hash::FxHashSet;

use crate::catalogue::Rule;
use crate::input::class_file::{ClassFile, Declaration, Defect, Provenance, Version};
use crate::input::loader::{JarId, LoaderId};
use crate::name::{is_reserved, known};
use crate::state::abrupt::{Cause, Completion};
use crate::state::class::{Class, ClassId, Life};
use crate::state::derivation::Fact;
use crate::state::jvm::Jvm;

impl<'a> Jvm<'a> {
    /// `ClassLoader.defineClass`.
    pub(crate) fn define_class(
        &mut self,
        loader: LoaderId,
        name: &'a str,
        file: &'a ClassFile,
        jar: JarId,
    ) -> Completion<'a, ClassId> {
        let forbidden = is_reserved(name) && loader != LoaderId::BOOTSTRAP;
        self.refuse(forbidden, Rule::DerivationJavaPackage, known::SECURITY, Cause::Name(name, loader))?;
        self.derive(loader, name, file, Some(jar))
    }

    /// The steps of §5.3.5, in order.
    pub(crate) fn derive(
        &mut self,
        loader: LoaderId,
        name: &'a str,
        file: &'a ClassFile,
        jar: Option<JarId>,
    ) -> Completion<'a, ClassId> {
        if self.recorded(loader, name).is_some() && !self.applies(Rule::LateDuplicateCheck) {
            self.check_unrecorded(loader, name)?;
        }
        let mut class = Class { jar, ..Class::new(name.into(), loader, file) };
        self.check_header(&class, name)?;
        self.with_supertypes_pending(loader, name, |jvm| {
            jvm.check_late_format(&mut class, name)?;
            jvm.load_supertypes(&mut class, name)
        })?;
        class.superinterfaces = self.all_superinterfaces(&class);
        for &supertype in class.superclass.iter().chain(&class.interfaces) {
            class.has_defaults |= self[supertype].has_defaults;
            class.outline = class.outline.or(self[supertype].outline);
        }
        self.create(class, name)
    }

    /// Step 2: the format, the version and the name.
    fn check_header(&mut self, class: &Class<'a>, name: &'a str) -> Completion<'a> {
        let (file, cause) = (class.file, Cause::Name(name, class.loader));
        if matches!(file.defect, Some(Defect::Malformed(_))) && !self.applies(Rule::LateFormatCheck) {
            self.check_format(class, name)?;
        }
        let unsupported =
            file.provenance == Provenance::Jar && file.version.is_some_and(|version| !self.supports(version));
        self.refuse(unsupported, Rule::DerivationVersion, known::UNSUPPORTED_VERSION, cause)?;
        let misnamed = file.defect == Some(Defect::Module) || !file.name.is_empty() && file.name != name;
        self.refuse(misnamed, Rule::DerivationName, known::NO_CLASS_DEF, cause)
    }

    /// Which versions a release supports (§4.1): a range that ends with its own, without the minor
    /// versions of 56 and later.
    fn supports(&mut self, Version(major, minor): Version) -> bool {
        let newest = u16::from(self.profile.release) + 44;
        (45..=newest).contains(&major)
            && (minor == 0
                || major == 45
                || major < newest.min(56) && !self.applies(Rule::RefusesMinorVersions))
    }

    /// HotSpot loads each superinterface as it reads its name, so those come before a later defect.
    fn check_late_format(&mut self, class: &mut Class<'a>, name: &'a str) -> Completion<'a> {
        let file = class.file;
        let is_misread = matches!(file.version, Some(Version(45, ..3)))
            && file.methods.iter().any(Declaration::has_code)
            && self.applies(Rule::OakCodeLayout);
        if file.defect.is_some() || is_misread {
            self.load_interfaces(class, name, false)?;
            self.check_format(class, name)?;
            let cause = Cause::Format(name, class.loader, "its code is not in the layout of its version");
            self.refuse(is_misread, Rule::OakCodeLayout, known::CLASS_FORMAT, cause)?;
        }
        Ok(())
    }

    fn check_format(&mut self, class: &Class<'a>, name: &'a str) -> Completion<'a> {
        let Some(Defect::Malformed(reason)) = &class.file.defect else { return Ok(()) };
        self.refuse(
            true,
            Rule::DerivationFormat,
            known::CLASS_FORMAT,
            Cause::Format(name, class.loader, reason),
        )
    }

    /// Runs steps 3 and 4, during which the same derivation cannot begin again.
    fn with_supertypes_pending(
        &mut self,
        loader: LoaderId,
        name: &'a str,
        steps: impl FnOnce(&mut Self) -> Completion<'a>,
    ) -> Completion<'a> {
        let again = !self.deriving.insert((loader, name));
        self.refuse(again, Rule::DerivationCircularity, known::CIRCULARITY, Cause::Name(name, loader))?;
        let result = self.nested(steps);
        self.deriving.remove(&(loader, name));
        result
    }

    fn all_superinterfaces(&self, class: &Class<'a>) -> Vec<ClassId> {
        let inherited =
            class.superclass.iter().chain(&class.interfaces).flat_map(|&c| &self[c].superinterfaces);
        let mut seen = FxHashSet::default();
        inherited.chain(&class.interfaces).copied().filter(|&interface| seen.insert(interface)).collect()
    }

    /// Step 5: the loader is the class's defining loader, and an initiating loader of it.
    fn create(&mut self, class: Class<'a>, name: &'a str) -> Completion<'a, ClassId> {
        let loader = class.loader;
        if class.file.provenance == Provenance::Jar
            && !self.applies(Rule::UniquenessIdentity)
            && let Some(namesake) =
                self.class_ids().find(|&c| self[c].name == name && self[c].life == Life::Alive)
        {
            self.record(loader, name, namesake)?;
            return Ok(namesake);
        }
        let class = self.add_class(class);
        self.record(loader, name, class)?;
        self[class].life = Life::Alive;
        self.note(Rule::UniquenessIdentity, Fact::Defined(class));
        Ok(class)
    }
}
