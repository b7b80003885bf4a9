//! The scenario language of `docs/scenarios.md`: its syntax tree, parser, printer and compiler.
//!
//! ```
//! use loaderspec::model::Profile;
//! use loaderspec::scenario::Scenario;
//!
//! let text = "jar code { class p.A {} }\nloader one { path code }\nload p.A in one => p.A@one";
//! let scenario = Scenario::parse("example.scenario", text)?;
//! let plan = scenario.compile()?;
//! assert!(plan.jars[0].find("p/A").is_some());
//! assert_eq!(scenario.steps()[0].expectation(Profile::DEFAULT).unwrap().to_string(), "p.A@one");
//! # Ok::<(), loaderspec::scenario::Error>(())
//! ```

mod compile;
mod deployment;
mod error;
mod files;
pub mod limits;
mod parse;
mod print;
pub mod syntax;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use loaderspec_model::{Profile, Rule};

use crate::plan::Plan;
pub use deployment::Deployment;
pub use error::{Error, Mistake, Source};
pub use files::{Files, Folder};
use syntax::{Span, Step, Syntax};

/// A parsed `.scenario` file. It prints in the canonical layout, with no comment but its title.
#[derive(Clone, Debug)]
pub struct Scenario {
    syntax: Syntax,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    /// A text, and the folder in which the real jars on its paths are found.
    Written(Source, PathBuf),
    /// A name. The tree is printed and parsed only if a message needs its text.
    Generated(String, OnceLock<Box<Scenario>>),
}

impl Scenario {
    /// Reads and parses a file. One without steps is refused, since it would pass whatever an engine does.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let scenario = Self::of(Source::read(path)?, path)?;
        if scenario.steps().is_empty() {
            let end = scenario.source().text().trim_end().len();
            let mistake = Mistake::new(Span::new(end..end), "the scenario has no steps");
            return Err(scenario.source().error(mistake.help("add one such as `load p.A in app`")));
        }
        Ok(scenario)
    }

    /// Parses text as if it were the file `name`.
    pub fn parse(name: &str, text: impl Into<String>) -> Result<Self, Error> {
        Self::of(Source::new(name, text)?, Path::new(name))
    }

    fn of(source: Source, path: &Path) -> Result<Self, Error> {
        let syntax = parse::scenario(source.text()).map_err(|mistake| source.error(mistake))?;
        Ok(Self { syntax, origin: Origin::Written(source, path.parent().unwrap_or(path).to_owned()) })
    }

    /// Takes a tree that a program made, as if it had been printed to the file `name`. It has no real jars.
    pub fn generated(name: &str, syntax: Syntax) -> Self {
        Self { syntax, origin: Origin::Generated(name.to_owned(), OnceLock::new()) }
    }

    /// The text, with the tree whose spans lie in it.
    fn written(&self) -> (&Source, &Syntax) {
        match &self.origin {
            Origin::Written(source, _) => (source, &self.syntax),
            Origin::Generated(name, printed) => {
                let print = || Self::parse(name, self.to_string()).expect("what the printer prints, parses");
                printed.get_or_init(|| Box::new(print())).written()
            }
        }
    }

    /// Resolves its names, writes its classes, and reads the real jars that it names from beside the file.
    pub fn compile(&self) -> Result<Plan, Error> {
        match &self.origin {
            Origin::Written(_, folder) => self.compile_with(&Folder(folder)),
            Origin::Generated(..) => self.compile_with(&()),
        }
    }

    /// [`Scenario::compile`] with real jars from somewhere else.
    pub fn compile_with(&self, files: &dyn Files) -> Result<Plan, Error> {
        self.syntax.compile(files).map_err(|mistake| match &self.origin {
            Origin::Written(source, _) => source.error(mistake),
            Origin::Generated(..) => {
                self.source().error(self.written().1.compile(files).err().unwrap_or(mistake))
            }
        })
    }

    /// The file's name and its text.
    pub fn source(&self) -> &Source {
        self.written().0
    }

    /// The syntax tree.
    pub fn syntax(&self) -> &Syntax {
        &self.syntax
    }

    /// The first comment.
    pub fn title(&self) -> Option<&str> {
        self.syntax.title.as_deref()
    }

    /// The rules that it claims to exercise.
    pub fn covers(&self) -> &[Rule] {
        &self.syntax.covers
    }

    /// The steps, in the order of [`Plan::steps`]. Each prints without its expectations.
    pub fn steps(&self) -> &[Step] {
        &self.syntax.steps
    }

    /// The line on which a step stands. This counts lines, so it is for reporting one step, not all.
    pub fn line(&self, step: usize) -> usize {
        let (source, syntax) = self.written();
        source.line(syntax.steps[step].span)
    }

    /// Whether some step has an `under` line for the profile.
    pub fn names(&self, profile: Profile) -> bool {
        let mut expectations = self.steps().iter().flat_map(|step| &step.expectations);
        expectations.any(|expectation| expectation.under == Some(profile.name))
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.syntax.fmt(f)
    }
}
