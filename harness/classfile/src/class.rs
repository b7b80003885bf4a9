//! A class file that has passed format checking (JVMS §4.8).

use std::fmt;
use std::sync::OnceLock;

use crate::verify::TypeCheck;
use crate::{ConstantPool, Flags, Name};

/// A well-formed class file. Every pool index in it, apart from those inside bytecode, is known to
/// lead to a constant of the right kind.
#[derive(Debug)]
pub struct ClassFile {
    /// The version, supported or not: each engine decides that with [`Version::is_supported_by`].
    pub version: Version,
    /// The constant pool.
    pub pool: ConstantPool,
    /// The flags of the class. An interface is always `ABSTRACT`.
    pub flags: Flags,
    /// The name that the class gives itself.
    pub name: Name,
    /// The direct superclass, which only `java/lang/Object` lacks.
    pub super_class: Option<Name>,
    /// The direct superinterfaces, in declaration order.
    pub interfaces: Vec<Name>,
    /// The fields, in declaration order.
    pub fields: Vec<Field>,
    /// The methods, in declaration order.
    pub methods: Vec<Method>,
    /// The `BootstrapMethods` attribute.
    pub bootstrap_methods: Vec<BootstrapMethod>,
    /// The `NestHost` attribute, which counts from version 55.
    pub nest_host: Option<Name>,
    /// The `NestMembers` attribute, which counts from version 55.
    pub nest_members: Vec<Name>,
    /// The `PermittedSubclasses` attribute, which counts from version 61. `Some` means sealed.
    pub permitted_subclasses: Option<Vec<Name>>,
    /// The `InnerClasses` attribute.
    pub inner_classes: Vec<InnerClass>,
    /// The `EnclosingMethod` attribute.
    pub enclosing_method: Option<EnclosingMethod>,
    /// The `SourceFile` attribute.
    pub source_file: Option<Name>,
    /// The `Signature` attribute, whose syntax only reflection checks.
    pub signature: Option<Name>,
}

impl ClassFile {
    /// The field that this class itself declares with that name and descriptor.
    pub fn field(&self, name: &str, descriptor: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name && field.descriptor == descriptor)
    }

    /// The method that this class itself declares with that name and descriptor.
    pub fn method(&self, name: &str, descriptor: &str) -> Option<&Method> {
        self.methods.iter().find(|method| method.name == name && method.descriptor == descriptor)
    }
}

/// The version of a class file (JVMS §4.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// 52 for Java 8, and one more for each later release.
    pub major: u16,
    /// Zero, except in the oldest class files and in those that use preview features.
    pub minor: u16,
}

impl Version {
    /// The version that `javac --release` writes for a Java release such as 8 or 21.
    pub const fn of_release(release: u16) -> Self {
        Self { major: release + 44, minor: 0 }
    }

    /// The first Java release that reads this major version.
    pub const fn release(self) -> u16 {
        self.major.saturating_sub(44)
    }

    /// Whether a JVM of that Java release, with preview features off, accepts this version.
    pub fn is_supported_by(self, release: u16) -> bool {
        let minor_is_free = self.major < 56 && (release >= 12 || self.release() < release);
        self.major >= 45 && self.release() <= release && (self.minor == 0 || minor_is_free)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// A field (JVMS §4.5).
#[derive(Debug)]
pub struct Field {
    /// Its flags.
    pub flags: Flags,
    /// Its name.
    pub name: Name,
    /// Its field descriptor.
    pub descriptor: Name,
    /// Its `Signature` attribute.
    pub signature: Option<Name>,
    /// The pool index of its `ConstantValue`, which only a static field has.
    pub constant_value: Option<u16>,
}

/// A method (JVMS §4.6).
#[derive(Debug)]
pub struct Method {
    /// Its flags. `<clinit>` is always just `STATIC`.
    pub flags: Flags,
    /// Its name.
    pub name: Name,
    /// Its method descriptor.
    pub descriptor: Name,
    /// Its `Signature` attribute.
    pub signature: Option<Name>,
    /// Its body, present unless it is abstract or native.
    pub code: Option<Code>,
    /// The classes in its `throws` clause.
    pub exceptions: Vec<Name>,
    pub(crate) type_check: OnceLock<TypeCheck>,
}

/// The `Code` attribute (JVMS §4.7.3).
#[derive(Debug)]
pub struct Code {
    /// The greatest depth of the operand stack, in slots.
    pub max_stack: u16,
    /// The number of local variable slots, parameters included.
    pub max_locals: u16,
    /// The bytecode, 1 to 65,535 bytes long. Only the type check looks inside it.
    pub bytes: Vec<u8>,
    /// The exception table, in the order in which it is searched.
    pub handlers: Vec<Handler>,
    /// The entries of every `LineNumberTable`, undecoded.
    pub(crate) line_numbers: Vec<u8>,
    /// The offsets at which the `LocalVariableTable` says that a variable's scope starts or ends.
    pub(crate) scope_bounds: Vec<u16>,
    /// The `StackMapTable`, undecoded because its faults belong to verification.
    pub(crate) stack_map: Option<Vec<u8>>,
}

impl Code {
    /// The source line of the instruction at `pc`, if the class file records it.
    pub fn line_at(&self, pc: u16) -> Option<u16> {
        let entries = self.line_numbers.as_chunks().0.iter();
        let entries = entries.map(|&[a, b, c, d]| (u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])));
        entries.filter(|&(start, _)| start <= pc).max_by_key(|&(start, _)| start).map(|(_, line)| line)
    }
}

/// An entry of an exception table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    /// The first offset covered.
    pub start: u16,
    /// The first offset no longer covered.
    pub end: u16,
    /// The offset at which the handler begins.
    pub target: u16,
    /// The pool index of the class caught, or `None` to catch everything.
    pub catch_type: Option<u16>,
}

impl Handler {
    /// Whether the instruction at `pc` is covered.
    pub fn covers(&self, pc: u16) -> bool {
        (self.start..self.end).contains(&pc)
    }
}

/// An entry of the `BootstrapMethods` attribute (JVMS §4.7.23).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BootstrapMethod {
    /// The pool index of the method handle to call.
    pub handle: u16,
    /// The pool indices of its static arguments.
    pub arguments: Vec<u16>,
}

/// An entry of the `InnerClasses` attribute (JVMS §4.7.6).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InnerClass {
    /// The nested class.
    pub inner: Name,
    /// The class of which it is a member, unless it is local or anonymous.
    pub outer: Option<Name>,
    /// Its name in the source, unless it is anonymous.
    pub simple_name: Option<Name>,
    /// Its modifiers in the source.
    pub flags: Flags,
}

/// The `EnclosingMethod` attribute of a local or anonymous class (JVMS §4.7.7).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnclosingMethod {
    /// The innermost enclosing class.
    pub class: Name,
    /// The name and descriptor of the enclosing method, unless the class stands in an initialiser.
    pub method: Option<(Name, Name)>,
}
