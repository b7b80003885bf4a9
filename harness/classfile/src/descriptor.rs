//! Field and method descriptors (JVMS §4.3), handled as the text that they are.
//!
//! Apart from the two that check legality, these functions expect a legal descriptor. Given
//! anything else they return something meaningless, but do not panic.

use smol_str::format_smolstr;

use crate::{Name, names};

/// The most dimensions that an array type can have.
pub const MAX_DIMENSIONS: usize = 255;

/// The field descriptors of a method's parameters, in order.
pub fn parameters(method: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = method.get(1..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (parameter, after) = split_type(rest)?;
        rest = after;
        Some(parameter)
    })
}

/// The field descriptor of a method's result, or `V`.
pub fn result(method: &str) -> &str {
    if method.ends_with(")V") {
        return "V";
    }
    // A class name may contain a parenthesis, so the parameters have to be walked.
    let length: usize = parameters(method).map(str::len).sum();
    method.get(length + 2..).unwrap_or_default()
}

/// How many slots a value of this type fills: 2 for `J` and `D`, 0 for `V`, otherwise 1.
pub fn slots(field: &str) -> usize {
    match field {
        "V" => 0,
        "J" | "D" => 2,
        _ => 1,
    }
}

/// How many slots a method's parameters fill, not counting `this`.
pub fn parameter_slots(method: &str) -> usize {
    parameters(method).map(slots).sum()
}

/// The class of a reference type: `p/A` for `Lp/A;`, `[I` for `[I`, none for a primitive or `V`.
pub fn class_name(field: &str) -> Option<&str> {
    if names::is_array(field) { Some(field) } else { field.strip_prefix('L')?.strip_suffix(';') }
}

/// The inverse of [`class_name`].
pub fn of_class(class: &str) -> Name {
    if names::is_array(class) { class.into() } else { format_smolstr!("L{class};") }
}

/// The classes and interfaces that a field or method descriptor mentions, left to right, with
/// repeats. An array type stands for its element type.
pub fn mentioned_classes(descriptor: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = descriptor;
    std::iter::from_fn(move || {
        let (class, after) = rest.split_once('L')?.1.split_once(';')?;
        rest = after;
        Some(class)
    })
}

/// A type as Java source writes it: `int`, `void`, `p.A[]`.
pub fn source_type(field: &str) -> String {
    let element = field.trim_start_matches('[');
    let name = match element {
        "B" => "byte",
        "C" => "char",
        "D" => "double",
        "F" => "float",
        "I" => "int",
        "J" => "long",
        "S" => "short",
        "V" => "void",
        "Z" => "boolean",
        _ => class_name(element).unwrap_or(element),
    };
    names::binary_name(name) + &"[]".repeat(field.len() - element.len())
}

/// A method's parameter types as Java source writes them: `int, p.A[]`.
pub fn source_parameters(method: &str) -> String {
    parameters(method).map(source_type).collect::<Vec<_>>().join(", ")
}

/// Whether the text is a legal field descriptor.
pub fn is_field_descriptor(text: &str) -> bool {
    split_type(text).is_some_and(|(field, rest)| rest.is_empty() && is_legal(field))
}

/// Whether the text is a legal method descriptor, however many parameters it has.
pub fn is_method_descriptor(text: &str) -> bool {
    let Some(mut rest) = text.strip_prefix('(') else { return false };
    while let Some((parameter, after)) = split_type(rest) {
        if !is_legal(parameter) {
            return false;
        }
        rest = after;
    }
    rest.strip_prefix(')').is_some_and(|result| result == "V" || is_field_descriptor(result))
}

/// Splits off the field descriptor with which the text begins.
fn split_type(text: &str) -> Option<(&str, &str)> {
    let dimensions = dimensions(text);
    let length = match text.as_bytes().get(dimensions)? {
        b'B' | b'C' | b'D' | b'F' | b'I' | b'J' | b'S' | b'Z' => dimensions + 1,
        b'L' => memchr::memchr(b';', text.as_bytes())? + 1,
        _ => return None,
    };
    text.split_at_checked(length)
}

/// The number of array dimensions of a field descriptor or class name.
pub fn dimensions(field: &str) -> usize {
    field.bytes().take_while(|&byte| byte == b'[').count()
}

fn is_legal(field: &str) -> bool {
    let dimensions = dimensions(field);
    dimensions <= MAX_DIMENSIONS && class_name(&field[dimensions..]).is_none_or(names::is_plain_class_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_descriptor_comes_apart() {
        let method = "(J[[Lp/L);I)Lq/B;";
        assert_eq!(parameters(method).collect::<Vec<_>>(), ["J", "[[Lp/L);", "I"]);
        assert_eq!(result(method), "Lq/B;");
        assert_eq!(parameter_slots(method), 4);
        assert_eq!(mentioned_classes(method).collect::<Vec<_>>(), ["p/L)", "q/B"]);
        assert_eq!(source_parameters(method), "long, p.L)[][], int");
    }

    #[test]
    fn illegal_descriptors_are_recognised() {
        for text in ["", "V", "[V", "L;", "Lp.A;", "II", "Lp/A", "é", &("[".repeat(256) + "I")] {
            assert!(!is_field_descriptor(text), "{text}");
        }
        for text in ["", "(", "()", "(V)V", "()VV", "I", "(L;)V", "()[V"] {
            assert!(!is_method_descriptor(text), "{text}");
        }
        assert!(is_method_descriptor("([ILp/A;)[Lp/A;"));
    }
}
