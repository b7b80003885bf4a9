//! The syntax of the `Signature` attribute (JVMS §4.7.9.1). A type stays a stretch of the text.

use crate::library::prelude::*;

/// The signature of a class, a method or a field.
#[derive(Default)]
pub(super) struct Signature<'a> {
    /// The type variables that it declares, each with its bounds.
    pub variables: Vec<(&'a str, Vec<&'a str>)>,
    pub parameters: Vec<&'a str>,
    /// A class's supertypes, a field's type, or a method's result and then what it throws.
    pub types: Vec<&'a str>,
}

impl<'a> Signature<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        Self::read(text).ok_or_else(|| malformed(text))
    }

    fn read(mut rest: &'a str) -> Option<Self> {
        let mut signature = Self::default();
        if eat(&mut rest, '<') {
            while !eat(&mut rest, '>') {
                let (name, mut bounds) = (rest.split_once(':')?.0, Vec::new());
                rest = &rest[name.len()..];
                while eat(&mut rest, ':') {
                    // The first bound is left out if all are interfaces.
                    if !rest.starts_with(':') {
                        bounds.push(next_type(&mut rest)?);
                    }
                }
                signature.variables.push((name, bounds));
            }
        }
        if eat(&mut rest, '(') {
            while !eat(&mut rest, ')') {
                signature.parameters.push(next_type(&mut rest)?);
            }
        }
        while !rest.is_empty() {
            eat(&mut rest, '^');
            signature.types.push(next_type(&mut rest)?);
        }
        Some(signature)
    }
}

/// A class type such as `Lp/Outer<TT;>.Inner<TU;>;`.
pub(super) struct ClassType<'a> {
    /// The class's name in internal form.
    pub erasure: String,
    /// The type that encloses it, if that is spelled out.
    pub owner: Option<String>,
    pub arguments: Vec<&'a str>,
}

impl<'a> ClassType<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let (mut erasure, mut last_dot) = (String::new(), None);
        for (at, letter) in outermost(text).skip(1).take_while(|&(_, letter)| letter != ';') {
            last_dot = if letter == '.' { Some(at) } else { last_dot };
            erasure.push(if letter == '.' { '$' } else { letter });
        }
        let own = text[last_dot.unwrap_or(0)..].split_once('<').map_or("", |(_, rest)| rest);
        let arguments = Signature::parse(own.strip_suffix(">;").unwrap_or(own))?.types;
        if text.contains("<>") || arguments.iter().any(|it| *it != "*" && !it.contains(['[', ';'])) {
            return Err(malformed(text));
        }
        Ok(Self { erasure, owner: last_dot.map(|at| format!("{};", &text[..at])), arguments })
    }
}

pub(super) fn malformed(text: &str) -> Abrupt {
    error("java/lang/reflect/GenericSignatureFormatError", text)
}

fn eat(rest: &mut &str, letter: char) -> bool {
    rest.strip_prefix(letter).map(|after| *rest = after).is_some()
}

fn next_type<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let start = rest.find(|letter| !matches!(letter, '[' | '+' | '-'))?;
    let length = match rest.as_bytes()[start] {
        b'L' | b'T' => outermost(rest).find(|&(_, letter)| letter == ';')?.0 + 1,
        letter if b"*BCDFIJSZV".contains(&letter) => start + 1,
        _ => return None,
    };
    let first;
    (first, *rest) = rest.split_at(length);
    Some(first)
}

/// The letters that stand outside all angle brackets.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    text.char_indices().filter(move |&(_, letter)| {
        depth += i32::from(letter == '<') - i32::from(letter == '>');
        depth == 0 && letter != '>'
    })
}
