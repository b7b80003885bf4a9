//! The world outside the vm.

use std::path::PathBuf;
use std::{fmt, io};

use loaderspec_classfile::archive::Archive;
use loaderspec_classfile::{ClassBytes, Name};

use crate::{ClassId, Result, Vm};

/// What embeds a [`Vm`]. The vm may call it again while a call is in progress.
pub trait Host {
    /// The first class file of that name on a built-in loader's path.
    fn find(&self, path: SearchPath, name: &str) -> Result<Option<Found>>;

    /// The URLs of the first `limit` resources of that name on a built-in loader's path.
    fn resources(&self, _path: SearchPath, _name: &str, _limit: usize) -> Vec<String> {
        Vec::new()
    }

    /// The jars and folders that a built-in loader was given, by their absolute paths.
    fn entries(&self, _path: SearchPath) -> &[PathBuf] {
        &[]
    }

    /// Takes what the program writes to `System.out` or `System.err`. An error halts the program.
    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    /// `loadClass` of the loader that [`Vm::new_hosted_loader`] made with this key.
    fn load_class(&self, _vm: &mut Vm, _key: usize, _name: &Name) -> Result<Option<ClassId>> {
        Ok(None)
    }

    /// Learns of an event, if [`Options::trace`](crate::Options::trace) is set.
    fn observe(&self, _event: Event) {}
}

/// The paths that are fixed when a JVM starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchPath {
    /// What the bootstrap loader searches before the JDK's classes.
    BootPrepended,
    /// What the bootstrap loader searches after them.
    BootAppended,
    /// The platform loader's extension directories.
    Extensions,
    /// The application loader's class path.
    ClassPath,
}

/// A class file on a path.
#[derive(Clone, Debug)]
pub struct Found {
    /// Its bytes.
    pub bytes: ClassBytes,
    /// Tells its jar or folder from the others on the path.
    pub origin: usize,
    /// Whether the manifest there seals its package.
    pub sealed: bool,
    /// Its jar, if it has a manifest to describe its package.
    pub jar: Option<Archive>,
}

/// A standard stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// `System.out`.
    Out,
    /// `System.err`.
    Err,
}

/// Something that happened to a class or a loader. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// How many requests were in progress.
    pub depth: usize,
    /// `request`, `delegate`, `define`, `record`, `constrain`, `initialise` or `unload`.
    pub kind: &'static str,
    /// The classes and loaders involved.
    pub detail: String,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", "  ".repeat(self.depth), self.kind, self.detail)
    }
}
