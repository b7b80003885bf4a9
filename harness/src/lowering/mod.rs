//! The one lowering of class files, written or real, into the model's input.

mod code;
mod jdk;

use std::sync::{Arc, OnceLock};

use loaderspec_classfile::{self as classfile, ClassBytes, FormatError, Stage};
use loaderspec_model::{ClassFile, ClassPath, Declaration, Defect, Flags, JarId, LoaderId, Name, Version};

pub use code::{op, reference};

use crate::plan::Plan;

/// Lowers a class file, well formed or not. Its code is lowered only when the model asks for it.
pub fn lower(bytes: &ClassBytes) -> ClassFile {
    match bytes.parse() {
        Ok(class) => well_formed(class),
        Err(error) => malformed(error),
    }
}

fn well_formed(class: &Arc<classfile::ClassFile>) -> ClassFile {
    ClassFile {
        version: Some(version(class.version)),
        name: class.name.clone(),
        flags: flags(class.flags),
        superclass: class.super_class.clone(),
        interfaces: class.interfaces.clone(),
        fields: class
            .fields
            .iter()
            .map(|f| declaration(f.flags, f.name.clone(), f.descriptor.clone()))
            .collect(),
        methods: class
            .methods
            .iter()
            .map(|m| declaration(m.flags, m.name.clone(), m.descriptor.clone()))
            .collect(),
        nest_host: class.nest_host.clone(),
        nest_members: class.nest_members.clone(),
        permitted: class.permitted_subclasses.clone(),
        code: Some(Box::new(code::Bytecode(Arc::clone(class)))),
        ..ClassFile::default()
    }
}

fn malformed(error: &FormatError) -> ClassFile {
    ClassFile {
        version: error.version.map(version),
        name: error.name.clone().unwrap_or_default(),
        interfaces: error.interfaces.clone(),
        defect: Some(match error.stage {
            Stage::Module => Defect::Module,
            Stage::Header | Stage::Body => Defect::Malformed(error.reason.clone()),
        }),
        ..ClassFile::default()
    }
}

fn version(version: classfile::Version) -> Version {
    Version(version.major, version.minor)
}

fn flags(flags: classfile::Flags) -> Flags {
    Flags::from_bits_truncate(flags.bits())
}

fn declaration(bits: classfile::Flags, name: Name, descriptor: Name) -> Declaration {
    Declaration { flags: flags(bits), name, descriptor }
}

/// A plan's jars and one release's JDK as the model sees them. A class is lowered when it is first found.
pub struct PlanPath<'a> {
    plan: &'a Plan,
    release: u16,
    lowered: Vec<Vec<OnceLock<ClassFile>>>,
}

impl<'a> PlanPath<'a> {
    /// The class path of `plan` on a Java release.
    pub fn new(plan: &'a Plan, release: u8) -> Self {
        let lowered = plan.jars.iter().map(|jar| jar.classes.iter().map(|_| OnceLock::new()).collect());
        Self { plan, release: release.into(), lowered: lowered.collect() }
    }
}

impl ClassPath for PlanPath<'_> {
    fn find(&self, JarId(jar): JarId, name: &str) -> Option<&ClassFile> {
        let entry = self.plan.jars[jar].position(name)?;
        Some(self.lowered[jar][entry].get_or_init(|| lower(&self.plan.jars[jar].classes[entry].1)))
    }

    fn is_sealed(&self, JarId(jar): JarId, _: &str) -> bool {
        self.plan.jars[jar].sealed
    }

    fn find_in_jdk(&self, loader: LoaderId, name: &str) -> Option<&ClassFile> {
        jdk::find(loader, name, self.release)
    }

    fn is_module_package(&self, package: &str) -> bool {
        self.release > 8 && classfile::jdk::has_package(package, self.release)
    }
}
