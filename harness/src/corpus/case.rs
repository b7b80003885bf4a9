//! One selected scenario, before it is read.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use include_dir::Dir;

use super::Corpus;
use super::embedded::Beside;
use crate::generator;
use crate::plan::Plan;
use crate::scenario::Scenario;

/// A scenario that is known by its place. It is small, so that a run can list all and read few at a time.
#[derive(Clone, Debug)]
pub struct Case {
    /// What reports call it. On the command line it selects the case.
    pub path: PathBuf,
    /// The corpus that it belongs to, and its name there, such as `constraint/method`.
    pub member: Option<(Corpus, String)>,
    pub(super) origin: Origin,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    File(PathBuf),
    Embedded(&'static Dir<'static>, &'static include_dir::File<'static>),
    Generated(u64),
}

impl Case {
    /// Reads or generates the scenario, and compiles it.
    pub fn load(&self) -> anyhow::Result<(Scenario, Plan)> {
        let scenario = match &self.origin {
            Origin::File(file) => Scenario::read(file)?,
            Origin::Embedded(_, file) => {
                Scenario::parse(&self.path.to_string_lossy(), String::from_utf8_lossy(file.contents()))?
            }
            Origin::Generated(index) => generator::corpus(&self.name(), *index),
        };
        let plan = match &self.origin {
            Origin::Embedded(cases, file) => scenario.compile_with(&Beside(cases, file.path()))?,
            _ => scenario.compile()?,
        };
        Ok((scenario, plan))
    }

    /// Its name in the corpus, or else its path.
    pub fn name(&self) -> Cow<'_, str> {
        self.member.as_ref().map_or_else(|| self.path.to_string_lossy(), |(_, name)| name.into())
    }

    /// The name of the folder that it is in.
    pub fn family(&self) -> Cow<'_, str> {
        let path = self.member.as_ref().map_or(self.path.as_path(), |(_, name)| Path::new(name));
        path.parent().and_then(Path::file_name).map_or(".".into(), |folder| folder.to_string_lossy())
    }

    /// Its index among the generated scenarios, if it is one.
    pub fn generated(&self) -> Option<u64> {
        match self.origin {
            Origin::Generated(index) => Some(index),
            _ => None,
        }
    }
}
