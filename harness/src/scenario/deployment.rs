//! `.loaders` files: loaders over real jars, and the classes at which a program starts.

use std::path::Path;

use loaderspec_model::{JarId, Loader, LoaderId, Name};

use super::compile::Loaders;
use super::error::{Error, Mistake, Source};
use super::parse;
use super::syntax::{self, Word};

/// A parsed `.loaders` file whose loader names are resolved. Its paths are neither read nor expanded.
#[derive(Clone, Debug)]
pub struct Deployment {
    /// The file, which can show a [`Mistake`] at any [`Word`] below.
    pub source: Source,
    /// The three built-in loaders, then the declared ones. Their jars are indices into `paths`.
    pub loaders: Vec<Loader>,
    /// What the file says of each of `loaders`, which includes `preset` and `manifest-class-path`.
    pub declarations: Vec<syntax::Loader>,
    /// Each word of each `path` and `prepend` line.
    pub paths: Vec<Word>,
    /// The class and the loader of each `entry` line.
    pub entries: Vec<(Word, LoaderId)>,
}

impl Deployment {
    /// Reads and parses a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::of(Source::read(path)?)
    }

    /// Parses text as if it were the file `name`.
    pub fn parse(name: &str, text: impl Into<String>) -> Result<Self, Error> {
        Self::of(Source::new(name, text)?)
    }

    fn of(source: Source) -> Result<Self, Error> {
        let show = |mistake: Mistake| source.error(mistake);
        let syntax = parse::deployment(source.text()).map_err(show)?;
        let mut paths = Vec::new();
        let resolved = Loaders::resolve(&syntax.loaders, |path| {
            paths.push(path.clone());
            Ok(JarId(paths.len() - 1))
        })
        .map_err(show)?;

        let undeclared = |name: &Name| syntax::Loader { name: name.clone().into(), ..Default::default() };
        let mut declarations: Vec<_> = resolved.list.iter().map(|loader| undeclared(&loader.name)).collect();
        for declaration in &syntax.loaders {
            declarations[resolved.id(&declaration.name).map_err(show)?.0] = declaration.clone();
        }
        let entries = syntax.entries.iter().map(|(class, loader)| Ok((class.clone(), resolved.id(loader)?)));
        let entries = entries.collect::<Result<_, _>>().map_err(show)?;
        Ok(Self { source, loaders: resolved.list, declarations, paths, entries })
    }
}
