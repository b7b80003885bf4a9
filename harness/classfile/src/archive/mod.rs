//! Jars and class folders behind one interface that reads nothing until it is asked.
#![allow(unused_variables)]
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use crate::{ClassBytes, Name};

/// A jar or folder that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {cause}")]
pub struct ArchiveError {
    /// The file, and the entry within it.
    pub location: String,
    /// What went wrong.
    pub cause: String,
}

/// A jar or class folder. Clones share the open file, and any number of threads may read at once.
#[derive(Clone, Debug)]
pub struct Archive;

impl Archive {
    /// Opens a folder, or a file as a jar.
    pub fn open(path: &Path) -> Result<Self, ArchiveError> {
        todo!()
    }
    /// The view that a JVM of that Java release has of a multi-release jar. Without it, versioned entries are ignored.
    pub fn for_release(self, release: u16) -> Self {
        todo!()
    }
    /// The jar or folder at `entry` inside this one, such as `WEB-INF/classes`.
    pub fn nested(&self, entry: &str) -> Result<Self, ArchiveError> {
        todo!()
    }
    /// Where this is, for messages: `lib/a.jar`, `app.war!/WEB-INF/lib/a.jar`.
    pub fn location(&self) -> &str {
        todo!()
    }
    /// The class file that a loader would find here for a name in internal form.
    pub fn class(&self, name: &str) -> Result<Option<ClassBytes>, ArchiveError> {
        todo!()
    }
    /// The contents of an entry such as `META-INF/services/p.A`.
    pub fn resource(&self, entry: &str) -> Result<Option<Vec<u8>>, ArchiveError> {
        todo!()
    }
    /// The names of all files, sorted.
    pub fn entries(&self) -> Result<Vec<String>, ArchiveError> {
        todo!()
    }
    /// The names of all classes, sorted, without `module-info` and what lies under `META-INF`.
    pub fn class_names(&self) -> Result<Vec<Name>, ArchiveError> {
        todo!()
    }
    /// The manifest of a jar. It is empty if there is none, and for a folder.
    pub fn manifest(&self) -> &Manifest {
        todo!()
    }
    /// The jars and folders that the manifest's `Class-Path` names, whether or not they exist.
    pub fn class_path(&self) -> Vec<PathBuf> {
        todo!()
    }
}

/// What `META-INF/MANIFEST.MF` says about class loading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest;

impl Manifest {
    /// A main attribute such as `Main-Class`, whatever the case of its name.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        todo!()
    }
    /// Whether the package, in internal form, is sealed.
    pub fn is_sealed(&self, package: &str) -> bool {
        todo!()
    }
    /// Sets a main attribute. `Sealed: true` seals every package.
    pub fn set(&mut self, name: &str, value: &str) {
        todo!()
    }
    /// Seals one package, given in internal form.
    pub fn seal(&mut self, package: &str) {
        todo!()
    }
}

/// The jars that a class path entry `dir/*` stands for, sorted by name. Any other entry stands for itself.
pub fn expand_wildcard(entry: &Path) -> Result<Vec<PathBuf>, ArchiveError> {
    todo!()
}

/// Writes a jar of entries such as `("p/A.class", bytes)`. Equal input gives equal bytes.
pub fn write_jar(
    out: impl Write + Seek,
    manifest: Option<&Manifest>,
    entries: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
) -> std::io::Result<()> {
    todo!()
}
