//! Searching jars and folders, as the application loader and `URLClassLoader` both do.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use loaderspec_classfile::archive::{Archive, ArchiveError, Named};
use loaderspec_classfile::names;
use path_clean::PathClean;

use crate::abrupt::{CLASS_NOT_FOUND, error};
use crate::library::file_url;
use crate::{Found, Result};

/// Jars and folders in order. As in the JDK, a jar is opened when a search first reaches it, what its
/// `Class-Path` names comes right after it, and one that cannot be opened is passed over.
pub struct ClassPath {
    release: u16,
    reached: Vec<Place>,
    pending: VecDeque<Place>,
}

enum Place {
    Folder(PathBuf),
    Jar(PathBuf, Option<Archive>),
}

impl ClassPath {
    /// An empty path that sees multi-release jars as that release does.
    pub fn new(release: u16) -> Self {
        Self { release, reached: Vec::new(), pending: VecDeque::new() }
    }

    /// Appends a folder or a jar, given by an absolute path. It need not exist.
    pub fn push(&mut self, path: PathBuf, is_folder: bool) {
        self.pending.push_back(Place::new(path, is_folder));
    }

    /// The first class file for a name in internal form.
    pub fn class(&mut self, name: &str) -> Result<Option<Found>> {
        let mut origin = 0;
        while let Some(place) = self.reach(origin) {
            if let Some(archive) = place.archive() {
                let unreadable = |cause: ArchiveError| {
                    let cause = error("java/io/IOException", cause.to_string());
                    error(CLASS_NOT_FOUND, names::binary_name(name)).caused_by(cause)
                };
                if let Some(bytes) = archive.class(name).map_err(unreadable)? {
                    let package = names::package(name);
                    if !package.is_empty() {
                        archive.check_manifest().map_err(unreadable)?;
                    }
                    let sealed = archive.manifest().is_sealed(package);
                    let jar = Some(archive).filter(|archive| !archive.is_folder());
                    return Ok(Some(Found { bytes, origin, sealed, jar }));
                }
            }
            origin += 1;
        }
        Ok(None)
    }

    /// The URLs of the first `limit` resources of that name.
    pub fn resources(&mut self, name: &str, limit: usize) -> Vec<String> {
        (0..).map_while(|index| Some(self.reach(index)?.resource(name))).flatten().take(limit).collect()
    }

    /// How many jars it holds open.
    pub(crate) fn open_jars(&self) -> usize {
        self.reached.iter().filter(|place| matches!(place, Place::Jar(_, Some(_)))).count()
    }

    fn reach(&mut self, index: usize) -> Option<&Place> {
        while self.reached.len() <= index {
            let mut place = self.pending.pop_front()?;
            if self.reached.iter().any(|earlier| earlier.path() == place.path()) {
                continue;
            }
            if let Place::Jar(path, jar) = &mut place {
                let opened = Archive::open(path).ok().filter(|archive| !archive.is_folder());
                if let Some((Ok(named), archive)) = opened.map(|archive| (archive.class_path(path), archive))
                {
                    *jar = Some(archive.for_release(self.release));
                    for Named { path, is_folder } in named.into_iter().rev() {
                        self.pending.push_front(Place::new(path, is_folder));
                    }
                }
            }
            self.reached.push(place);
        }
        self.reached.get(index)
    }
}

impl Place {
    fn new(path: PathBuf, is_folder: bool) -> Self {
        if is_folder { Self::Folder(path) } else { Self::Jar(path, None) }
    }

    /// A folder and a jar at one path are two places.
    fn path(&self) -> (&Path, bool) {
        match self {
            Self::Folder(path) => (path, true),
            Self::Jar(path, _) => (path, false),
        }
    }

    fn archive(&self) -> Option<Archive> {
        match self {
            // A folder may come and go while the program runs.
            Self::Folder(path) => Archive::open(path).ok().filter(Archive::is_folder),
            Self::Jar(_, jar) => jar.clone(),
        }
    }

    fn resource(&self, name: &str) -> Option<String> {
        match self {
            Self::Folder(root) => {
                let path = if name.contains("..") { root.join(name).clean() } else { root.join(name) };
                let is_inside =
                    !name.starts_with('/') && (!name.contains("..") || path.starts_with(root.clean()));
                (is_inside && path.exists()).then(|| file_url(&path.to_string_lossy()))
            }
            Self::Jar(path, jar) => {
                let has =
                    |name: &str| !matches!(jar.as_ref().map(|jar| jar.resource(name)), None | Some(Ok(None)));
                let url = || format!("jar:{}", file_url(&format!("{}!/{name}", path.display())));
                (has(name) || has(&format!("{name}/"))).then(url)
            }
        }
    }
}
