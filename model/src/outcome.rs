//! What can be seen of a step from outside. Outcomes print as a scenario spells them after `=>`.

use std::fmt::{self, Write};

use crate::input::loader::LoaderId;
use crate::name::{JavaName, Name};

/// How a step ended and what it printed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The lines that it printed.
    pub prints: Vec<Name>,
}

/// A step's result or the class of what it threw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// No result.
    Ok,
    /// `null`.
    Null,
    /// A number.
    Int(i32),
    /// A boolean.
    Boolean(bool),
    /// A string.
    String(Name),
    /// A class, also when a call returns one as an `Object`.
    Class(ClassName),
    /// Any other object. Every method handle counts as an instance of `MethodHandle` itself.
    Instance(ClassName),
    /// A throwable of exactly this class.
    Throws(Name),
}

/// A class's identity: its name and that of its defining loader.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassName {
    /// The name in internal form.
    pub name: Name,
    /// The defining loader.
    pub loader: Name,
}

/// What a JVM did to a user-defined loader during a step. The model replays these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The JVM itself began a call of `loadClass`, for `Class.forName` or for its own needs.
    /// One loader's request to another, and a `loadClass` step's own call, are not events.
    Request(Name, LoaderId),
    /// `defineClass` returned a class.
    Definition(Name, LoaderId),
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        Self { ending, prints: Vec::new() }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.ending, if self.prints.is_empty() { "" } else { " prints" })?;
        self.prints.iter().try_for_each(|line| write!(f, " {}", Quoted(line)))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ok => f.write_str("ok"),
            Self::Null => f.write_str("null"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Boolean(value) => write!(f, "{value}"),
            Self::String(text) => write!(f, "{}", Quoted(text)),
            Self::Class(class) => write!(f, "{class}"),
            Self::Instance(class) => write!(f, "instance {class}"),
            Self::Throws(class) => write!(f, "throws {}", JavaName(class)),
        }
    }
}

impl fmt::Display for ClassName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", JavaName(&self.name), self.loader)
    }
}

/// Shows text as a Java string literal.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", c.escape_default())?,
                c if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                    write!(f, "\\u{:04x}", u32::from(c))?
                }
                c => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}
