//! Class names and descriptors (JVMS §4.2, §4.3).

use std::fmt;

/// A name or a descriptor. Class names are in internal form: `p/A`, or `[Lp/A;` for an array.
pub type Name = smol_str::SmolStr;

/// Shows an internal class name as a scenario spells it: `p.A`, `int[]`, `String`.
#[derive(Clone, Copy, Debug)]
pub struct JavaName<'a>(pub &'a str);

impl fmt::Display for JavaName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = self.0.trim_start_matches('[');
        let dimensions = self.0.len() - element.len();
        let element = if dimensions == 0 { element } else { type_name(element) };
        let simple = element.strip_prefix("java/lang/").filter(|simple| JavaName::is_implicit(simple));
        write!(f, "{}{}", simple.unwrap_or(element).replace('/', "."), "[]".repeat(dimensions))
    }
}

impl JavaName<'_> {
    /// The type that a field descriptor, or `V`, stands for.
    pub fn of_descriptor(field: &str) -> String {
        JavaName(class_of(field).unwrap_or_else(|| type_name(field))).to_string()
    }

    /// Whether a scenario means a class of `java.lang` by this simple name.
    pub fn is_implicit(simple: &str) -> bool {
        IMPLICIT.binary_search(&simple).is_ok()
    }
}

/// `Object`, `String` and the throwables of `java.lang`, sorted.
#[rustfmt::skip]
const IMPLICIT: &[&str] = &[
    "AbstractMethodError", "ArithmeticException", "ArrayIndexOutOfBoundsException", "ArrayStoreException",
    "AssertionError", "BootstrapMethodError", "ClassCastException", "ClassCircularityError",
    "ClassFormatError", "ClassNotFoundException", "CloneNotSupportedException",
    "EnumConstantNotPresentException", "Error", "Exception", "ExceptionInInitializerError",
    "IllegalAccessError", "IllegalAccessException", "IllegalArgumentException", "IllegalCallerException",
    "IllegalMonitorStateException", "IllegalStateException", "IllegalThreadStateException",
    "IncompatibleClassChangeError", "IndexOutOfBoundsException", "InstantiationError",
    "InstantiationException", "InternalError", "InterruptedException", "LayerInstantiationException",
    "LinkageError", "MatchException", "NegativeArraySizeException", "NoClassDefFoundError",
    "NoSuchFieldError", "NoSuchFieldException", "NoSuchMethodError", "NoSuchMethodException",
    "NullPointerException", "NumberFormatException", "Object", "OutOfMemoryError",
    "ReflectiveOperationException", "RuntimeException", "SecurityException", "StackOverflowError",
    "String", "StringIndexOutOfBoundsException", "ThreadDeath", "Throwable", "TypeNotPresentException",
    "UnknownError", "UnsatisfiedLinkError", "UnsupportedClassVersionError",
    "UnsupportedOperationException", "VerifyError", "VirtualMachineError", "WrongThreadException",
];

/// The class or primitive type that a field descriptor without brackets stands for.
fn type_name(descriptor: &str) -> &str {
    match descriptor {
        "B" => "byte",
        "C" => "char",
        "D" => "double",
        "F" => "float",
        "I" => "int",
        "J" => "long",
        "S" => "short",
        "Z" => "boolean",
        "V" => "void",
        _ => descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor),
    }
}

/// The package of a class name, empty for the unnamed package.
pub(crate) fn package(name: &str) -> &str {
    name.rfind('/').map_or("", |slash| &name[..slash])
}

/// Whether a class is in `java` or a package below it, which only the JDK can define.
pub(crate) fn is_reserved(name: &str) -> bool {
    name.starts_with("java/")
}

/// The field descriptors that a descriptor is made of, from left to right, with a method's result last.
pub fn descriptor_types(descriptor: &str) -> impl Iterator<Item = &str> {
    let mut rest = descriptor.strip_prefix('(').unwrap_or(descriptor);
    std::iter::from_fn(move || {
        rest = rest.strip_prefix(')').unwrap_or(rest);
        let element = rest.trim_start_matches('[');
        let length = if element.starts_with('L') { element.find(';')? + 1 } else { 1 };
        let field;
        (field, rest) = rest.split_at_checked(rest.len() - element.len() + length)?;
        Some(field)
    })
}

/// The class or array class that a field descriptor stands for, unless it is primitive.
pub(crate) fn class_of(field: &str) -> Option<&str> {
    if field.starts_with('[') { Some(field) } else { field.strip_prefix('L')?.strip_suffix(';') }
}

/// The class itself, or an array class's element type unless that is primitive.
pub(crate) fn element_of(class: &str) -> Option<&str> {
    if class.starts_with('[') { class_of(class.trim_start_matches('[')) } else { Some(class) }
}

/// The classes and element types that a descriptor mentions.
pub(crate) fn mentioned(descriptor: &str) -> impl Iterator<Item = &str> {
    descriptor_types(descriptor).filter_map(class_of).filter_map(element_of)
}

/// The names of the JDK's classes and of the special methods that the rules speak of.
pub(crate) mod known {
    pub const INIT: &str = "<init>";
    pub const CLINIT: &str = "<clinit>";

    pub const OBJECT: &str = "java/lang/Object";
    pub const CLASS: &str = "java/lang/Class";
    pub const STRING: &str = "java/lang/String";
    pub const SYSTEM: &str = "java/lang/System";
    pub const CLONEABLE: &str = "java/lang/Cloneable";
    pub const SERIALIZABLE: &str = "java/io/Serializable";
    pub const PRINT_STREAM: &str = "java/io/PrintStream";
    pub const METHOD_HANDLE: &str = "java/lang/invoke/MethodHandle";
    pub const METHOD_TYPE: &str = "java/lang/invoke/MethodType";

    pub const THROWABLE: &str = "java/lang/Throwable";
    pub const ERROR: &str = "java/lang/Error";
    pub const EXCEPTION: &str = "java/lang/Exception";
    pub const RUNTIME: &str = "java/lang/RuntimeException";
    pub const ABSTRACT_METHOD: &str = "java/lang/AbstractMethodError";
    pub const CIRCULARITY: &str = "java/lang/ClassCircularityError";
    pub const CLASS_CAST: &str = "java/lang/ClassCastException";
    pub const CLASS_FORMAT: &str = "java/lang/ClassFormatError";
    pub const CLASS_NOT_FOUND: &str = "java/lang/ClassNotFoundException";
    pub const ILLEGAL_ACCESS: &str = "java/lang/IllegalAccessError";
    pub const INCOMPATIBLE: &str = "java/lang/IncompatibleClassChangeError";
    pub const IN_INITIALIZER: &str = "java/lang/ExceptionInInitializerError";
    pub const INSTANTIATION: &str = "java/lang/InstantiationError";
    pub const LINKAGE: &str = "java/lang/LinkageError";
    pub const NEGATIVE_SIZE: &str = "java/lang/NegativeArraySizeException";
    pub const NO_CLASS_DEF: &str = "java/lang/NoClassDefFoundError";
    pub const NO_SUCH_FIELD: &str = "java/lang/NoSuchFieldError";
    pub const NO_SUCH_METHOD: &str = "java/lang/NoSuchMethodError";
    pub const NULL_POINTER: &str = "java/lang/NullPointerException";
    pub const PRIVILEGED_ACTION: &str = "java/security/PrivilegedActionException";
    pub const SECURITY: &str = "java/lang/SecurityException";
    pub const STACK_OVERFLOW: &str = "java/lang/StackOverflowError";
    pub const UNSATISFIED_LINK: &str = "java/lang/UnsatisfiedLinkError";
    pub const UNSUPPORTED_VERSION: &str = "java/lang/UnsupportedClassVersionError";
    pub const VERIFY: &str = "java/lang/VerifyError";
    pub const VIRTUAL_MACHINE: &str = "java/lang/VirtualMachineError";
}
