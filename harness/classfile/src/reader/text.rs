//! The text in a class file: its encoding (JVMS §4.4.7) and its syntax (JVMS §4.2, §4.3).

use std::cell::Cell;
use std::fmt;

use smallvec::{SmallVec, smallvec};

use crate::{ConstantPool, Name, descriptor, names};

/// Decodes modified UTF-8 to UTF-16. A decoder to Rust strings will not do, since lone surrogates are legal.
pub(super) fn decode(mut bytes: &[u8], allow_overlong: bool) -> Option<Vec<u16>> {
    let bits = |byte: u8, count: u8| u16::from(byte & ((1 << count) - 1));
    let mut units = Vec::with_capacity(bytes.len());
    loop {
        let (unit, shortest, rest) = match *bytes {
            [] => return Some(units),
            [a @ 0x01..=0x7F, ref rest @ ..] => (a.into(), true, rest),
            [a @ 0xC0..=0xDF, b @ 0x80..=0xBF, ref rest @ ..] => {
                let unit = bits(a, 5) << 6 | bits(b, 6);
                (unit, unit == 0 || unit >= 0x80, rest)
            }
            [a @ 0xE0..=0xEF, b @ 0x80..=0xBF, c @ 0x80..=0xBF, ref rest @ ..] => {
                let unit = bits(a, 4) << 12 | bits(b, 6) << 6 | bits(c, 6);
                (unit, unit >= 0x800, rest)
            }
            _ => return None,
        };
        (shortest || allow_overlong).then(|| units.push(unit))?;
        bytes = rest;
    }
}

/// The text as a Rust string. Each lone surrogate becomes a private-use character of its own, so that
/// different names stay different.
pub(super) fn to_name(units: &[u16]) -> Name {
    let stand_in = |surrogate: u16| char::from_u32(0x10_0000 + u32::from(surrogate));
    let characters = char::decode_utf16(units.iter().copied());
    characters
        .filter_map(|result| result.map_or_else(|lone| stand_in(lone.unpaired_surrogate()), Some))
        .collect()
}

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    ClassName,
    FieldName,
    MethodName,
    FieldDescriptor,
    MethodDescriptor,
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ClassName => "class name",
            Self::FieldName => "field name",
            Self::MethodName => "method name",
            Self::FieldDescriptor => "field descriptor",
            Self::MethodDescriptor => "method descriptor",
        })
    }
}

/// For each pool index, a bit for each syntax that its text is known to have. One descriptor is
/// typically used many times over.
pub(super) struct SyntaxMemo(SmallVec<[Cell<u8>; 64]>);

impl SyntaxMemo {
    pub fn new(pool: &ConstantPool) -> Self {
        Self(smallvec![Cell::new(0); pool.count()])
    }

    pub fn holds(&self, syntax: Syntax, index: u16, text: &str) -> bool {
        let (known, bit) = (&self.0[usize::from(index)], 1 << syntax as u8);
        let holds = known.get() & bit != 0
            || match syntax {
                Syntax::ClassName => names::is_class_name(text),
                Syntax::FieldName => names::is_field_name(text),
                Syntax::MethodName => names::is_method_name(text),
                Syntax::FieldDescriptor => descriptor::is_field_descriptor(text),
                Syntax::MethodDescriptor => descriptor::is_method_descriptor(text),
            };
        known.set(known.get() | if holds { bit } else { 0 });
        holds
    }
}
