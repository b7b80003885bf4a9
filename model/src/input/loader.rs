//! What a class loader does when it is asked for a class, as data.

use crate::name::{Name, package};

/// A loader's place in the list of loaders. The built-in ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LoaderId(pub usize);

impl LoaderId {
    /// The bootstrap loader, which Java code sees as `null`.
    pub const BOOTSTRAP: Self = Self(0);
    /// The platform loader, or the extension loader on JDK 8.
    pub const PLATFORM: Self = Self(1);
    /// The loader of the class path.
    pub const APP: Self = Self(2);

    /// Whether the JVM supplies this loader.
    pub fn is_built_in(self) -> bool {
        self <= Self::APP
    }
}

/// A jar's place in the list of jars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JarId(pub usize);

/// The declaration of a class loader.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loader {
    /// What outcomes call it.
    pub name: Name,
    /// The loader that it holds on to. Only `bootstrap` has none.
    pub parent: Option<LoaderId>,
    /// Its own jars, in order. A built-in loader searches them after the JDK's classes.
    pub path: Vec<JarId>,
    /// Jars that `bootstrap` searches before the JDK's classes, as with `-Xbootclasspath/p`.
    pub prepended: Vec<JarId>,
    /// Where it looks, in order. Parent-first and child-first are two such lists.
    pub sources: Vec<Source>,
    /// Whether it skips `findLoadedClass`.
    pub uncached: bool,
    /// The names for which it misbehaves.
    pub answers: Vec<(Name, Answer)>,
    /// Whether the JVM creates it as its system class loader. Such a loader is never collected.
    pub system: bool,
    /// How many steps run before it is created.
    pub created_after: usize,
}

impl Loader {
    /// A parent-first loader with an empty path that exists from the start.
    pub fn new(name: impl Into<Name>, parent: Option<LoaderId>) -> Self {
        Self {
            name: name.into(),
            parent,
            path: Vec::new(),
            prepended: Vec::new(),
            sources: parent.into_iter().map(Some).chain([None]).map(Source::unfiltered).collect(),
            uncached: false,
            answers: Vec::new(),
            system: false,
            created_after: 0,
        }
    }

    /// `bootstrap`, `platform` and `app`, with which every list of loaders starts.
    pub fn built_in() -> Vec<Self> {
        vec![
            Self::new("bootstrap", None),
            Self::new("platform", Some(LoaderId::BOOTSTRAP)),
            Self::new("app", Some(LoaderId::PLATFORM)),
        ]
    }
}

/// One place where a loader looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The loader to ask, or `None` for the own path.
    pub from: Option<LoaderId>,
    /// Unless this is empty, a name must match one of these.
    pub only: Vec<Pattern>,
    /// A name must match none of these.
    pub except: Vec<Pattern>,
}

impl Source {
    /// A source for every name.
    pub fn unfiltered(from: Option<LoaderId>) -> Self {
        Self { from, only: Vec::new(), except: Vec::new() }
    }

    /// Whether the filters let `name` through.
    pub fn admits(&self, name: &str) -> bool {
        let any = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(name));
        (self.only.is_empty() || any(&self.only)) && !any(&self.except)
    }
}

/// A set of class names. Names and packages are in internal form, and the unnamed package is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// `a.B`: one class.
    Class(Name),
    /// `a.*`: the classes of one package.
    Package(Name),
    /// `a.**`: the classes of a package and of those below it.
    Tree(Name),
}

impl Pattern {
    /// Whether `name` is in the set.
    pub fn matches(&self, name: &str) -> bool {
        match self {
            Self::Class(class) => class == name,
            Self::Package(wanted) => wanted == package(name),
            Self::Tree(root) => {
                root.is_empty() || name.strip_prefix(root.as_str()).is_some_and(|rest| rest.starts_with('/'))
            }
        }
    }
}

/// How a loader misbehaves for one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It returns null.
    Null,
    /// It looks this name up instead. That is no new request, and obeys no answer of this loader.
    Other(Name),
    /// It throws a new instance of this class of the JDK.
    Throw(Name),
}
