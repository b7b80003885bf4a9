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
    /// Whether a scenario means a class of `java.lang` by this simple name.
    pub fn is_implicit(simple: &str) -> bool {
        IMPLICIT.split_ascii_whitespace().any(|name| name == simple)
    }
}

/// `Object`, `String` and the throwables of `java.lang`.
const IMPLICIT: &str = "Object String Throwable Exception RuntimeException Error LinkageError \
    ClassNotFoundException NoClassDefFoundError IncompatibleClassChangeError AbstractMethodError \
    ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException AssertionError \
    BootstrapMethodError ClassCastException ClassCircularityError ClassFormatError \
    CloneNotSupportedException EnumConstantNotPresentException ExceptionInInitializerError \
    IllegalAccessError IllegalAccessException IllegalArgumentException IllegalCallerException \
    IllegalMonitorStateException IllegalStateException IllegalThreadStateException \
    IndexOutOfBoundsException InstantiationError InstantiationException InternalError \
    InterruptedException LayerInstantiationException MatchException NegativeArraySizeException \
    NoSuchFieldError NoSuchFieldException NoSuchMethodError NoSuchMethodException NullPointerException \
    NumberFormatException OutOfMemoryError ReflectiveOperationException SecurityException \
    StackOverflowError StringIndexOutOfBoundsException ThreadDeath TypeNotPresentException UnknownError \
    UnsatisfiedLinkError UnsupportedClassVersionError UnsupportedOperationException VerifyError \
    VirtualMachineError WrongThreadException";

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
