//! The compiler from syntax to a [`Plan`]. It resolves the names of jars, loaders and variables, and
//! writes classes exactly as typed, with no check across them.

mod body;
mod class;
mod jars;
mod loaders;
mod steps;

use std::ops::RangeInclusive;

use loaderspec_model::{Loader, LoaderId, Profile};

use super::error::{Mistake, Result};
use super::files::Files;
use super::syntax::{Span, Syntax};
use crate::plan::Plan;
use jars::Jars;
pub(super) use loaders::Loaders;

impl Syntax {
    /// Compiles a tree that need not have come from a file.
    pub fn compile(&self, files: &dyn Files) -> Result<Plan> {
        let mut jars = Jars::write(&self.jars, files)?;
        let loaders = Loaders::resolve(&self.loaders, |path| jars.id(path))?;
        let (steps, variables) = steps::resolve(self, &loaders, &mut jars)?;
        let releases = self.possible_releases(&loaders.list)?;
        Ok(Plan { jars: jars.list, loaders: loaders.list, variables, steps, releases })
    }

    /// Later releases have neither `-Xbootclasspath/p` nor extension directories.
    fn possible_releases(&self, loaders: &[Loader]) -> Result<RangeInclusive<u8>> {
        const JAVA_8: u8 = Profile::RELEASES[0];
        let releases = self.releases.clone().unwrap_or(JAVA_8..=u8::MAX);
        if loaders[LoaderId::BOOTSTRAP.0].prepended.is_empty()
            && loaders[LoaderId::PLATFORM.0].path.is_empty()
        {
            return Ok(releases);
        }
        if releases.contains(&JAVA_8) {
            return Ok(JAVA_8..=JAVA_8);
        }
        let culprit =
            self.loaders.iter().find(|loader| !loader.prepended.is_empty() || loader.name.text == "platform");
        let span = culprit.map_or(Span::default(), |loader| loader.name.span);
        Err(Mistake::new(span, "only Java 8 can run this loader, and the `releases` line leaves it out"))
    }
}
