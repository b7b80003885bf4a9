//! The syntax tree of a scenario. Class names are in internal form; loaders, jars and variables are
//! still names, which the compiler resolves.

mod class;

use std::ops::{Deref, Range, RangeInclusive};

use loaderspec_model::{Answer, Name, Outcome, Pattern, Profile, Rule};

pub use class::*;

/// A whole `.scenario` file. It prints as source, and two trees are equal whatever their layout was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Syntax {
    /// The first comment.
    pub title: Option<String>,
    /// The rules that it claims to exercise.
    pub covers: Vec<Rule>,
    /// Its `releases` line. An open end is `u8::MAX`.
    pub releases: Option<RangeInclusive<u8>>,
    /// The jars.
    pub jars: Vec<Jar>,
    /// The loaders, in the order of their creation.
    pub loaders: Vec<Loader>,
    /// The steps.
    pub steps: Vec<Step>,
}

/// A stretch of the source, in bytes. All spans are equal, so that positions never tell trees apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Offsets fit, because the size of a file is limited.
    pub(super) fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl PartialEq for Span {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A name and where it was written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    /// The name.
    pub text: Name,
    /// Its place.
    pub span: Span,
}

impl<T: Into<Name>> From<T> for Word {
    fn from(text: T) -> Self {
        Self { text: text.into(), span: Span::default() }
    }
}

impl Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// `jar NAME { … }`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Jar {
    /// Its name.
    pub name: Word,
    /// Whether its manifest seals its packages.
    pub sealed: bool,
    /// Its classes.
    pub classes: Vec<Class>,
}

/// `loader NAME { … }`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loader {
    /// Its name.
    pub name: Word,
    /// Its `parent` line.
    pub parent: Option<Word>,
    /// Its `order` line.
    pub order: Option<Order>,
    /// The jars and files of its `path` lines.
    pub path: Vec<Word>,
    /// Those of its `prepend` lines.
    pub prepended: Vec<Word>,
    /// Its `lookup` lines.
    pub lookups: Vec<Lookup>,
    /// Whether it has an `uncached` line.
    pub uncached: bool,
    /// Its `answer` lines.
    pub answers: Vec<(Word, Answer)>,
    /// Whether it has a `system` line.
    pub system: bool,
    /// Its `preset` line, in a `.loaders` file.
    pub preset: Option<Word>,
    /// Whether it has a `manifest-class-path` line, in a `.loaders` file.
    pub manifest_class_path: bool,
    /// How many steps stand before it.
    pub created_after: usize,
}

/// Whether a loader tries its parent or its own path first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// `parent-first`.
    ParentFirst,
    /// `child-first`.
    ChildFirst,
}

/// `lookup FROM only … except …`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lookup {
    /// The loader to ask, or `None` for `self`.
    pub from: Option<Word>,
    /// The patterns after `only`.
    pub only: Vec<Pattern>,
    /// The patterns after `except`.
    pub except: Vec<Pattern>,
}

/// A step with its expectations.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The variable before `=`.
    pub keep: Option<Word>,
    /// What it does.
    pub action: Action,
    /// The outcome after its own `=>`, and those of its `under` lines.
    pub expectations: Vec<Expectation>,
    /// Its place, without the expectations.
    pub span: Span,
}

impl Step {
    /// The written outcome that holds under a profile, if there is one.
    pub fn expectation(&self, profile: Profile) -> Option<&Outcome> {
        let under = |name| self.expectations.iter().find(|expectation| expectation.under == name);
        under(Some(profile.name)).or_else(|| under(None)).map(|expectation| &expectation.outcome)
    }
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { keep: None, action, expectations: Vec::new(), span: Span::default() }
    }
}

/// What stands after one `=>`.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// The name of the profile, on an `under` line.
    pub under: Option<&'static str>,
    /// The outcome.
    pub outcome: Outcome,
    /// The place of the defining loader, if the outcome has one.
    pub loader_span: Span,
}

/// What a step does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// `VERB CLASS in LOADER`.
    Ask(Verb, Name, Word),
    /// `define ENTRY as NAME from JAR in LOADER`.
    Define {
        /// The jar's entry.
        entry: Word,
        /// The name after `as`.
        name: Option<Name>,
        /// The jar.
        jar: Word,
        /// The defining loader.
        loader: Word,
    },
    /// `call CLASS.METHOD(ARGUMENTS) in LOADER`.
    Call {
        /// The class.
        class: Name,
        /// The static method.
        method: Name,
        /// Variables, strings and `null`.
        arguments: Vec<Value>,
        /// The loader to ask.
        loader: Word,
    },
    /// `replace JAR with JAR`.
    Replace(Word, Word),
    /// `drop VARIABLE` or `drop LOADER`.
    Drop(Word),
    /// `gc`.
    Gc,
    /// `unloaded CLASS@LOADER`.
    Unloaded(Name, Word),
}

/// The steps that take just a class and a loader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its keyword")]
pub enum Verb {
    Load,
    Init,
    Link,
    New,
    LoadClass,
    ResolveClass,
    Loaded,
    Requests,
}

impl Verb {
    /// Each verb with its keyword.
    pub const KEYWORDS: [(&str, Self); 8] = [
        ("load", Self::Load),
        ("init", Self::Init),
        ("link", Self::Link),
        ("new", Self::New),
        ("loadClass", Self::LoadClass),
        ("resolveClass", Self::ResolveClass),
        ("loaded", Self::Loaded),
        ("requests", Self::Requests),
    ];

    /// Whether it reaches inside the loader, which a built-in loader does not allow.
    pub fn needs_declared_loader(self) -> bool {
        matches!(self, Self::LoadClass | Self::ResolveClass | Self::Loaded | Self::Requests)
    }
}

impl Order {
    /// Each order with its keyword.
    pub const KEYWORDS: [(&str, Self); 2] =
        [("parent-first", Self::ParentFirst), ("child-first", Self::ChildFirst)];
}
