//! Class names: the internal form (`p/A`, `[Lp/A;`) and the forms that people read (JVMS §4.2).

use smol_str::{StrExt, format_smolstr};

use crate::{Name, descriptor};

/// The root of the class hierarchy.
pub const OBJECT: &str = "java/lang/Object";
/// The class of string constants.
pub const STRING: &str = "java/lang/String";
/// The root of everything that can be thrown.
pub const THROWABLE: &str = "java/lang/Throwable";
/// The name of constructors.
pub const INIT: &str = "<init>";
/// The name of class initialisers.
pub const CLINIT: &str = "<clinit>";

/// A class as Java source writes it: `p.A`, `p.A[]`, `int[][]`.
pub fn source_name(class: &str) -> String {
    if is_array(class) { descriptor::source_type(class) } else { binary_name(class) }
}

/// A class as `Class.getName` gives it: `p.A`, `[Lp.A;`.
pub fn binary_name(class: &str) -> String {
    class.replace('/', ".")
}

/// The inverse of [`binary_name`].
pub fn internal_name(binary_name: &str) -> Name {
    binary_name.replace_smolstr(".", "/")
}

/// The package of a class that is not an array: `p/q` for `p/q/A`, and the empty string for `A`.
pub fn package(class: &str) -> &str {
    class.rfind('/').map_or("", |slash| &class[..slash])
}

/// Whether the name is that of an array class.
#[inline]
pub fn is_array(class: &str) -> bool {
    class.starts_with('[')
}

/// The class that has to be loaded for this one to exist: `p/A` for `p/A` and for `[[Lp/A;`, none for `[I`.
#[inline]
pub fn element_class(class: &str) -> Option<&str> {
    if is_array(class) { descriptor::class_name(class.trim_start_matches('[')) } else { Some(class) }
}

/// The array class whose components are of the given class.
pub fn array_of(class: &str) -> Name {
    if is_array(class) { format_smolstr!("[{class}") } else { format_smolstr!("[L{class};") }
}

/// Whether a class file may use this as the name of a class or array class.
pub fn is_class_name(name: &str) -> bool {
    if is_array(name) { descriptor::is_field_descriptor(name) } else { is_plain_class_name(name) }
}

pub(crate) fn is_plain_class_name(name: &str) -> bool {
    // Folds without an early exit, which the compiler turns into vector instructions.
    let bytes = name.as_bytes();
    let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return false };
    let is_bad = |(&byte, &next): (&u8, &u8)| is_reserved(byte) | (byte == b'/') & (next == b'/');
    let has_bad = bytes.iter().zip(&bytes[1..]).fold(false, |found, pair| found | is_bad(pair));
    !has_bad && first != b'/' && last != b'/' && !is_reserved(last)
}

fn is_reserved(byte: u8) -> bool {
    (byte == b'.') | (byte == b';') | (byte == b'[')
}

/// Whether a class file may use this as the name of a field.
pub fn is_field_name(name: &str) -> bool {
    !name.is_empty() && !name.bytes().any(|byte| is_reserved(byte) || byte == b'/')
}

/// Whether a class file may use this as the name of a method.
pub fn is_method_name(name: &str) -> bool {
    let ordinary = !name.bytes().any(|byte| matches!(byte, b'.' | b';' | b'[' | b'/' | b'<' | b'>'));
    (ordinary && !name.is_empty()) || name == INIT || name == CLINIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_shown_as_in_source() {
        assert_eq!(source_name("p/A$B"), "p.A$B");
        assert_eq!(source_name("[[Lp/A;"), "p.A[][]");
        assert_eq!(source_name("[I"), "int[]");
    }

    #[test]
    fn arrays_and_their_elements() {
        assert_eq!(array_of(&array_of("p/A")), "[[Lp/A;");
        assert_eq!(element_class("[[Lp/A;"), Some("p/A"));
        assert_eq!(element_class("[J"), None);
    }

    #[test]
    fn class_names_have_no_empty_part() {
        for legal in ["A", "p/q/A", "包/类", "a-b/<c>", "[[I", "[Lp/A;"] {
            assert!(is_class_name(legal), "{legal}");
        }
        for illegal in ["", "/A", "p/", "p//A", "p.A", "../x", "[", "[V", "[Lp/A", "Lp/A;"] {
            assert!(!is_class_name(illegal), "{illegal}");
        }
    }
}
