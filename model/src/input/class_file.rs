//! What a class file says (JVMS chapter 4), as far as loading and linking depend on it.

use crate::input::code::Code;
use crate::input::index::Index;
use crate::input::loader::{JarId, LoaderId};
use crate::name::Name;

/// Where class files come from. The model asks for one only when a loader looks for it.
pub trait ClassPath: Sync {
    /// The class file that a jar was declared with under `name`.
    fn find(&self, jar: JarId, name: &str) -> Option<&ClassFile>;

    /// Whether a jar's manifest seals a package.
    fn is_sealed(&self, jar: JarId, package: &str) -> bool;

    /// The class of the JDK that `loader`, which is `bootstrap` or `platform`, defines for `name`.
    fn find_in_jdk(&self, loader: LoaderId, name: &str) -> Option<&ClassFile>;

    /// Whether a module of the JDK owns the package, so that no built-in loader looks for it in a jar.
    fn is_module_package(&self, package: &str) -> bool;
}

/// A class file, well formed or not.
#[derive(Default)]
pub struct ClassFile {
    /// The version, unless the file does not begin like a class file.
    pub version: Option<Version>,
    /// The name that the class gives itself. It is empty if a defect hides it.
    pub name: Name,
    /// The class's flags. An interface is abstract, even where an old class file omits that.
    pub flags: Flags,
    /// The direct superclass.
    pub superclass: Option<Name>,
    /// The direct superinterfaces, or those that are named before a defect.
    pub interfaces: Vec<Name>,
    /// The fields, in order.
    pub fields: Vec<Declaration>,
    /// The methods, in order.
    pub methods: Vec<Declaration>,
    /// Speeds up finding a field. Leave it at its default.
    pub field_index: Index,
    /// The same for the methods.
    pub method_index: Index,
    /// The host that the class claims for its nest.
    pub nest_host: Option<Name>,
    /// The classes that it admits to its nest.
    pub nest_members: Vec<Name>,
    /// The permitted direct subtypes, if it is sealed.
    pub permitted: Option<Vec<Name>>,
    /// The methods' bodies and the constant pool.
    pub code: Option<Box<dyn Code>>,
    /// Why the file declares no class.
    pub defect: Option<Defect>,
    /// Whether it is part of the JDK.
    pub provenance: Provenance,
}

/// A class file's major and minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(pub u16, pub u16);

/// A field or method as its class declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// Its flags.
    pub flags: Flags,
    /// Its name.
    pub name: Name,
    /// Its descriptor.
    pub descriptor: Name,
}

/// Why some bytes declare no class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defect {
    /// They fail format checking (§4.8) for this reason.
    Malformed(String),
    /// They declare a module.
    Module,
}

/// Who supplies a class. The JDK's classes are trusted to link and to initialise without a trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Provenance {
    /// A jar.
    #[default]
    Jar,
    /// The JDK.
    Jdk,
    /// The JDK, and only its supertypes are known. Whatever depends on its members is unsupported.
    JdkOutline,
}

bitflags::bitflags! {
    /// The access flags that the rules depend on, with their values in a class file.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u16 {
        /// `ACC_PUBLIC`.
        const PUBLIC = 0x0001;
        /// `ACC_PRIVATE`.
        const PRIVATE = 0x0002;
        /// `ACC_PROTECTED`.
        const PROTECTED = 0x0004;
        /// `ACC_STATIC`.
        const STATIC = 0x0008;
        /// `ACC_FINAL`.
        const FINAL = 0x0010;
        /// `ACC_VARARGS`, on a method.
        const VARARGS = 0x0080;
        /// `ACC_NATIVE`.
        const NATIVE = 0x0100;
        /// `ACC_INTERFACE`.
        const INTERFACE = 0x0200;
        /// `ACC_ABSTRACT`.
        const ABSTRACT = 0x0400;
    }
}

impl ClassFile {
    /// Whether it is an interface that declares an instance method with a body.
    pub(crate) fn declares_default(&self) -> bool {
        let has_body = |method: &Declaration| !method.is(Flags::ABSTRACT) && !method.is(Flags::STATIC);
        self.flags.contains(Flags::INTERFACE) && self.methods.iter().any(has_body)
    }
}

impl Declaration {
    /// Whether any of `flags` is set.
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Its name and descriptor.
    pub(crate) fn signature(&self) -> (&str, &str) {
        (&self.name, &self.descriptor)
    }

    /// Whether this method has bytecode.
    pub(crate) fn has_code(&self) -> bool {
        !self.is(Flags::ABSTRACT) && !self.is(Flags::NATIVE)
    }

    /// Whether a subclass in another run-time package can override this method.
    pub(crate) fn crosses_packages(&self) -> bool {
        self.is(Flags::PUBLIC) || self.is(Flags::PROTECTED)
    }

    /// Whether this method can override or be overridden.
    pub fn is_virtual(&self) -> bool {
        !self.is(Flags::STATIC | Flags::PRIVATE) && !self.name.starts_with('<')
    }
}
