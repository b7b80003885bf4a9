//! What an engine is given: class bytes, loaders and steps, with no source and no expectation.

use std::io;
use std::ops::RangeInclusive;

use loaderspec_classfile::archive::{Manifest, write_jar};
use loaderspec_classfile::{ClassBytes, ClassFile, Constant};
use loaderspec_model::{Loader, Name, Step};

/// A compiled scenario. Its ids are valid, and no step uses a loader before it is created or after it
/// is dropped, except `unloaded`.
#[derive(Clone)]
pub struct Plan {
    /// The jars of the scenario and the real ones that it names.
    pub jars: Vec<Jar>,
    /// The three built-in loaders, then the declared ones in order.
    pub loaders: Vec<Loader>,
    /// The names of the variables.
    pub variables: Vec<Name>,
    /// The steps.
    pub steps: Vec<Step>,
    /// The Java releases that can run it. The others skip it.
    pub releases: RangeInclusive<u8>,
}

/// Class files under the names by which a loader finds them.
#[derive(Clone)]
pub struct Jar {
    /// Its name in the scenario, or the path as the scenario spells it.
    pub name: Name,
    /// Whether its manifest seals all its packages. Only `app` and `platform` read manifests.
    pub sealed: bool,
    /// The entries, sorted by name.
    pub classes: Vec<(Name, ClassBytes)>,
}

/// The result types that a `call` step tries, in order.
pub(crate) const RESULT_TYPES: [&str; 5] = ["V", "Ljava/lang/Object;", "Ljava/lang/String;", "I", "Z"];

impl Plan {
    /// The well-formed classes of all its jars.
    pub(crate) fn classes(&self) -> impl Iterator<Item = &ClassFile> {
        self.jars.iter().flat_map(|jar| &jar.classes).filter_map(|(_, class)| Some(&**class.parse().ok()?))
    }

    /// The constants of those classes.
    pub(crate) fn constants(&self) -> impl Iterator<Item = Constant<'_>> {
        self.classes().flat_map(|class| class.pool.iter()).map(|(_, constant)| constant)
    }

    /// What a JVM of this release lacks to run the plan, if it lacks anything.
    pub(crate) fn needs_other_release(&self, release: u8) -> Option<String> {
        (!self.releases.contains(&release)).then(|| match (*self.releases.start(), *self.releases.end()) {
            (first, last) if first == last => format!("needs release {first}"),
            (first, u8::MAX) => format!("needs release {first} or later"),
            (first, last) => format!("needs a release from {first} to {last}"),
        })
    }

    /// Whether the plan sets something up that is fixed when a JVM starts.
    pub fn needs_own_jvm(&self) -> bool {
        let (built_in, declared) = self.loaders.split_at(3);
        built_in.iter().any(|loader| !loader.path.is_empty() || !loader.prepended.is_empty())
            || declared.iter().any(|loader| loader.system)
    }
}

impl Jar {
    /// The bytes stored under an internal name.
    pub fn find(&self, name: &str) -> Option<&ClassBytes> {
        self.position(name).map(|index| &self.classes[index].1)
    }

    /// The jar as a file.
    pub fn zip(&self) -> io::Result<Vec<u8>> {
        let mut manifest = Manifest::default();
        if self.sealed {
            manifest.set("Sealed", "true");
        }
        let mut out = io::Cursor::new(Vec::new());
        let entries = self.classes.iter().map(|(name, class)| (format!("{name}.class"), class.bytes()));
        write_jar(&mut out, Some(&manifest), entries)?;
        Ok(out.into_inner())
    }

    /// The index of an internal name in [`Jar::classes`].
    pub fn position(&self, name: &str) -> Option<usize> {
        self.classes.binary_search_by(|(entry, _)| entry.as_str().cmp(name)).ok()
    }
}
