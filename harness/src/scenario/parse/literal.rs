//! Literals, names and types, which are spelled as in Java.

use std::str::Chars;

use loaderspec_model::{JavaName, Name};
use smol_str::{StrExt, format_smolstr};

use super::characters::Characters;
use super::cursor::Cursor;
use crate::scenario::error::{Mistake, Result, excerpt};
use crate::scenario::limits;
use crate::scenario::syntax::{Span, Type, Value, Word};

/// Java's primitive types with their descriptors. A scenario has values of the first two only.
const PRIMITIVES: [(&str, char); 8] = [
    ("int", 'I'),
    ("boolean", 'Z'),
    ("byte", 'B'),
    ("char", 'C'),
    ("short", 'S'),
    ("long", 'J'),
    ("float", 'F'),
    ("double", 'D'),
];

/// The internal form of a class name as it was typed.
pub(super) fn internal(typed: &str) -> Name {
    if typed.bytes().any(|byte| byte == b'.') {
        typed.replace_smolstr(".", "/")
    } else if typed.starts_with(|c: char| c.is_ascii_uppercase()) && JavaName::is_implicit(typed) {
        format_smolstr!("java/lang/{typed}")
    } else {
        typed.into()
    }
}

/// A class's name as it was typed, in internal form.
pub(super) fn class_word(typed: &str, span: Span) -> Word {
    Word { text: internal(typed), span }
}

impl<'a> Cursor<'a> {
    /// Identifiers joined by dots.
    pub fn dotted(&mut self, what: &str) -> Result<(&'a str, Span)> {
        let (start, name) = (self.position(), Characters::DOTTED.prefix(self.rest()));
        if name.is_empty() || self.at_digit() {
            return Err(self.expected(what));
        }
        self.take(name.len());
        self.check_limit(start, name.len(), limits::TEXT_BYTES, "bytes in a name")?;
        if name.starts_with('.')
            || name.ends_with('.')
            || name.as_bytes().array_windows().any(|pair| pair == b"..")
        {
            return Err(Mistake::new(self.since(start), format!("`{}` has a stray dot", excerpt(name))));
        }
        Ok((name, self.since(start)))
    }

    /// The name of a class or an interface.
    pub fn class_name(&mut self) -> Result<Word> {
        self.dotted("a class name").map(|(name, span)| class_word(name, span))
    }

    pub fn class_names(&mut self) -> Result<Vec<Name>> {
        self.separated(|cursor| Ok(cursor.class_name()?.text))
    }

    /// `CLASS.MEMBER`.
    pub fn member_name(&mut self) -> Result<(Name, Name)> {
        let (name, span) = self.dotted("a class and its member")?;
        let (class, member) = name
            .rsplit_once('.')
            .ok_or_else(|| Mistake::new(span, "expected a class and its member, such as `p.Main.run`"))?;
        Ok((internal(class), member.into()))
    }

    /// The name of a class, an interface or an array class.
    pub fn class_or_array(&mut self) -> Result<Name> {
        let (element, span) = self.dotted("a class name")?;
        let dimensions = self.dimensions();
        class_or_array(element, dimensions, span)
    }

    /// Counts pairs of empty brackets.
    pub fn dimensions(&mut self) -> usize {
        if !self.at("[") {
            return 0;
        }
        let (mut count, mut ahead) = (0, *self);
        while ahead.eat("[") && ahead.eat("]") {
            (count, *self) = (count + 1, ahead);
        }
        count
    }

    pub fn ty(&mut self) -> Result<Type> {
        let (element, span) = self.dotted("a type")?;
        self.type_after(element, span)
    }

    /// The type whose element type has just been read.
    pub fn type_after(&mut self, element: &str, span: Span) -> Result<Type> {
        match (element, self.dimensions()) {
            ("int", 0) => Ok(Type::Int),
            ("boolean", 0) => Ok(Type::Boolean),
            (other, 0) if other == "void" || primitive(other).is_some() => {
                Err(Mistake::new(span, format!("a value cannot have the type `{other}`"))
                    .help("the types are `int`, `boolean`, classes and arrays"))
            }
            (_, dimensions) => class_or_array(element, dimensions, span).map(Type::Reference),
        }
    }

    /// A type, or `None` for `void`.
    pub fn result_type(&mut self) -> Result<Option<Type>> {
        if self.eat_keyword("void") { Ok(None) } else { self.ty().map(Some) }
    }

    /// A variable or a literal.
    pub fn value(&mut self) -> Result<Value> {
        match self.literal()? {
            Some(literal) => Ok(literal),
            None => self.identifier("a variable or a literal").map(Value::Variable),
        }
    }

    /// The literal that stands here, if one does.
    pub fn literal(&mut self) -> Result<Option<Value>> {
        Ok(Some(match self.rest().as_bytes() {
            [b'"', ..] => Value::String(self.string()?),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => Value::Int(self.int()?),
            _ if self.eat_keyword("null") => Value::Null,
            _ if self.eat_keyword("true") => Value::Boolean(true),
            _ if self.eat_keyword("false") => Value::Boolean(false),
            _ => return Ok(None),
        }))
    }

    /// An `int` literal (JLS §3.10.1) with its sign.
    fn int(&mut self) -> Result<i32> {
        let start = self.position();
        let negative = !self.eat("+") && self.eat("-");
        let digits = self.word("a number", &Characters::DOTTED)?.replace('_', "");
        let (radix, digits) = match digits.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
            [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
            [b'0', ..] => (8, digits.as_str()),
            _ => (10, digits.as_str()),
        };
        let largest = if radix == 10 { i32::MAX as u32 + u32::from(negative) } else { u32::MAX };
        match u32::from_str_radix(digits, radix) {
            Ok(bits) if bits <= largest => Ok(if negative { bits.wrapping_neg() } else { bits } as i32),
            _ => Err(Mistake::new(self.since(start), "this is not an `int`")
                .help("numbers are whole, from -2147483648 to 2147483647")),
        }
    }

    /// A string literal (JLS §3.10.5).
    pub fn string(&mut self) -> Result<Name> {
        let (start, rest) = (self.position(), self.rest());
        let (mut chars, mut text) = (rest[1..].chars(), String::new());
        let offset = |chars: &Chars| start + rest.len() - chars.as_str().len();
        loop {
            let here = offset(&chars);
            text.push(match chars.next() {
                Some('"') => break,
                Some('\\') => escape(&mut chars).ok_or_else(|| {
                    Mistake::new(Span::new(here..offset(&chars)), "this escape stands for no character")
                        .help(r#"the escapes are Java's, such as \n, \t, \", \\ and \u00e9"#)
                })?,
                Some('\n') | None => {
                    return Err(Mistake::new(Span::new(start..here), "this string is never closed"));
                }
                Some(c) => c,
            });
        }
        self.take(offset(&chars) - start);
        self.check_limit(start, text.len(), limits::TEXT_BYTES, "bytes in a string")?;
        Ok(text.into())
    }
}

fn primitive(name: &str) -> Option<char> {
    PRIMITIVES.iter().find(|(keyword, _)| *keyword == name).map(|&(_, descriptor)| descriptor)
}

/// The name of the class `element`, or of an array class if there are dimensions.
pub(super) fn class_or_array(element: &str, dimensions: usize, span: Span) -> Result<Name> {
    if dimensions == 0 {
        return Ok(internal(element));
    }
    if dimensions > limits::DIMENSIONS {
        return Err(Mistake::new(span, format!("too many dimensions: the limit is {}", limits::DIMENSIONS)));
    }
    let brackets = "[".repeat(dimensions);
    Ok(match primitive(element) {
        Some(descriptor) => format_smolstr!("{brackets}{descriptor}"),
        None => format_smolstr!("{brackets}L{};", internal(element)),
    })
}

/// The character that the text after a backslash stands for (JLS §3.10.7).
fn escape(chars: &mut Chars) -> Option<char> {
    Some(match chars.next()? {
        'b' => '\x08',
        's' => ' ',
        't' => '\t',
        'n' => '\n',
        'f' => '\x0c',
        'r' => '\r',
        c @ ('"' | '\'' | '\\') => c,
        first @ '0'..='7' => {
            let mut code = first.to_digit(8)?;
            for _ in 0..if first <= '3' { 2 } else { 1 } {
                let Some(digit) = chars.clone().next().and_then(|c| c.to_digit(8)) else { break };
                code = code * 8 + digit;
                chars.next();
            }
            char::from_u32(code)?
        }
        'u' => {
            let first = code_unit(chars)?;
            if let Some(c) = char::from_u32(first.into()) {
                return Some(c);
            }
            *chars = chars.as_str().strip_prefix("\\u")?.chars();
            char::decode_utf16([first, code_unit(chars)?]).next()?.ok()?
        }
        _ => return None,
    })
}

fn code_unit(chars: &mut Chars) -> Option<u16> {
    (0..4).try_fold(0, |unit, _| Some(unit * 16 + chars.next()?.to_digit(16)? as u16))
}
