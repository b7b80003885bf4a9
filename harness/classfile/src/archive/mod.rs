//! Jars and class folders behind one interface that reads nothing until it is asked.
//!
//! A jar is read as the JDK's class loaders read it: anything may precede it, the last of two entries
//! with one name wins, and checksums are not looked at.

mod class_path;
mod folder;
mod jar;
mod manifest;
mod source;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use class_path::Named;
pub use manifest::Manifest;
pub use write::write_jar;

use crate::{ClassBytes, Name};
use jar::Jar;

/// The most that one class file or resource may hold once inflated.
pub const MAX_ENTRY_SIZE: u64 = 64 << 20;
/// The most that the compressed jars inside one archive may hold between them once inflated.
pub const MAX_NESTED_SIZE: u64 = 1 << 30;

const VERSIONS: &str = "META-INF/versions/";

/// A jar or folder that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {cause}")]
pub struct ArchiveError {
    /// The file, and the entry within it.
    pub location: String,
    /// What went wrong.
    pub cause: String,
}

impl ArchiveError {
    fn new(location: impl ToString, cause: impl ToString) -> Self {
        Self { location: location.to_string(), cause: cause.to_string() }
    }
}

/// A jar or class folder. Clones share the open file, and any number of threads may read at once.
#[derive(Clone, Debug)]
pub struct Archive {
    location: Arc<str>,
    contents: Contents,
    /// The releases whose folders under `META-INF/versions` are in view, latest first.
    versions: Vec<u16>,
}

#[derive(Clone, Debug)]
enum Contents {
    Folder(PathBuf),
    Jar(Arc<Jar>),
    /// The entries of a jar that begin with a prefix.
    FolderInJar(Arc<Jar>, String),
}

impl Archive {
    /// Opens a folder, or a file as a jar.
    pub fn open(path: &Path) -> Result<Self, ArchiveError> {
        let contents = if path.is_dir() {
            Contents::Folder(path.to_owned())
        } else {
            Contents::Jar(Arc::new(
                Jar::open(path).map_err(|cause| ArchiveError::new(path.display(), cause))?,
            ))
        };
        Ok(Self { location: path.to_string_lossy().into(), contents, versions: Vec::new() })
    }

    /// The view that a JVM of that Java release has of a multi-release jar. Without it, versioned
    /// entries are ignored.
    pub fn for_release(mut self, release: u16) -> Self {
        if let Contents::Jar(jar) = &self.contents
            && jar.manifest.is_multi_release()
        {
            let version = |name: &str| name.strip_prefix(VERSIONS)?.split_once('/')?.0.parse().ok();
            // The specification begins at 9, but the newer JDKs look into `versions/8` too.
            let in_view = if release >= 17 { 8 } else { 9 }..=release;
            self.versions = jar.names().filter_map(version).filter(|v| in_view.contains(v)).collect();
            self.versions.sort_unstable_by(|a, b| b.cmp(a));
            self.versions.dedup();
        }
        self
    }

    /// The jar or folder at `entry` inside this one, such as `WEB-INF/classes`.
    pub fn nested(&self, entry: &str) -> Result<Self, ArchiveError> {
        let entry = entry.trim_matches('/');
        let location = self.location_of(entry);
        let (jar, prefix) = match &self.contents {
            Contents::Folder(root) => return Self::open(&root.join(entry)),
            Contents::Jar(jar) => (jar, ""),
            Contents::FolderInJar(jar, prefix) => (jar, prefix.as_str()),
        };
        let folder = format!("{prefix}{entry}/");
        let contents = match jar.nested(&folder[..folder.len() - 1]) {
            Ok(Some(inner)) => Contents::Jar(Arc::new(inner)),
            Ok(None) if jar.names().any(|name| name.starts_with(&folder)) => {
                Contents::FolderInJar(jar.clone(), folder)
            }
            Ok(None) => return Err(ArchiveError::new(location, "no such entry")),
            Err(cause) => return Err(ArchiveError::new(location, cause)),
        };
        Ok(Self { location: location.into(), contents, versions: Vec::new() })
    }

    /// Where this is, for messages: `lib/a.jar`, `app.war!/WEB-INF/lib/a.jar`.
    pub fn location(&self) -> &str {
        &self.location
    }

    /// Whether this is a folder, on disk or inside an archive, rather than a jar.
    pub fn is_folder(&self) -> bool {
        !matches!(self.contents, Contents::Jar(_))
    }

    fn location_of(&self, entry: &str) -> String {
        let separator = if self.is_folder() { "/" } else { "!/" };
        format!("{}{separator}{entry}", self.location)
    }

    /// The class file that a loader would find here for a name in internal form.
    pub fn class(&self, name: &str) -> Result<Option<ClassBytes>, ArchiveError> {
        Ok(self.resource(&[name, ".class"].concat())?.map(ClassBytes::new))
    }

    /// The contents of an entry such as `META-INF/services/p.A`.
    pub fn resource(&self, entry: &str) -> Result<Option<Vec<u8>>, ArchiveError> {
        let read = match &self.contents {
            Contents::Folder(root) => folder::read(root, entry),
            Contents::FolderInJar(jar, prefix) => jar.read(&[prefix, entry].concat()),
            Contents::Jar(jar) => {
                let versions = self.versions.iter().filter(|_| !entry.starts_with("META-INF/"));
                let versioned =
                    versions.map(|v| format!("{VERSIONS}{v}/{entry}")).find(|name| jar.contains(name));
                jar.read(versioned.as_deref().unwrap_or(entry))
            }
        };
        read.map_err(|cause| ArchiveError::new(self.location_of(entry), cause))
    }

    /// The names of all files, in the order of a jar's directory, and sorted for a folder.
    pub fn entries(&self) -> Result<Vec<String>, ArchiveError> {
        let mut entries = Vec::new();
        self.for_each_entry(|entry| entries.push(entry.to_owned()))?;
        Ok(entries)
    }

    /// The names of all classes, sorted, without `module-info` and what lies under `META-INF`.
    pub fn class_names(&self) -> Result<Vec<Name>, ArchiveError> {
        let mut names = Vec::new();
        self.for_each_entry(|entry| {
            let class = self.unversioned(entry).strip_suffix(".class");
            names.extend(
                class.filter(|name| !name.starts_with("META-INF/") && *name != "module-info").map(Name::from),
            );
        })?;
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }

    fn for_each_entry(&self, mut visit: impl FnMut(&str)) -> Result<(), ArchiveError> {
        let (jar, prefix) = match &self.contents {
            Contents::Folder(root) => return folder::walk(root, visit),
            Contents::Jar(jar) => (jar, ""),
            Contents::FolderInJar(jar, prefix) => (jar, prefix.as_str()),
        };
        jar.names()
            .filter(|name| !name.ends_with('/'))
            .filter_map(|name| name.strip_prefix(prefix))
            .for_each(&mut visit);
        Ok(())
    }

    /// The name under which an entry is seen.
    fn unversioned<'a>(&self, entry: &'a str) -> &'a str {
        match entry.strip_prefix(VERSIONS).and_then(|rest| rest.split_once('/')) {
            Some((version, name))
                if version.parse().is_ok_and(|version| self.versions.contains(&version)) =>
            {
                name
            }
            _ => entry,
        }
    }

    /// The manifest of a jar. It is empty if there is none, and for a folder.
    pub fn manifest(&self) -> &Manifest {
        static EMPTY: Manifest = Manifest::new();
        if let Contents::Jar(jar) = &self.contents { &jar.manifest } else { &EMPTY }
    }

    /// Whether the manifest is well formed. If not, the JDK's loaders define no class of a named package
    /// from this jar.
    pub fn check_manifest(&self) -> Result<(), ArchiveError> {
        self.manifest().defect.as_ref().map_or(Ok(()), |defect| Err(self.in_manifest(defect)))
    }

    /// What the manifest's `Class-Path` names, if this is the jar that was reached at `path`. After an error
    /// here, the JDK's loaders pass over the jar.
    pub fn class_path(&self, path: &Path) -> Result<Vec<Named>, ArchiveError> {
        let is_on_disk = matches!(&self.contents, Contents::Jar(jar) if !jar.is_nested);
        let Some(urls) = self.manifest().attribute("Class-Path").filter(|_| is_on_disk) else {
            return Ok(Vec::new());
        };
        self.check_manifest()?;
        class_path::resolve(path, urls).map_err(|cause| self.in_manifest(&cause))
    }

    fn in_manifest(&self, cause: &str) -> ArchiveError {
        ArchiveError::new(self.location_of(Manifest::ENTRY), cause)
    }
}

/// The jars that a class path entry `dir/*` stands for, sorted by name. Any other entry stands for itself.
pub fn expand_wildcard(entry: &Path) -> Result<Vec<PathBuf>, ArchiveError> {
    match entry.parent().filter(|_| entry.ends_with("*")) {
        Some(folder) => folder::jars(folder).map_err(|cause| ArchiveError::new(folder.display(), cause)),
        None => Ok(vec![entry.to_owned()]),
    }
}
