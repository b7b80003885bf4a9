//! Turns the items of a path into archives: `dir/*`, `outer!/inner`, wars, Spring Boot jars and `Class-Path`.

use std::path::{Path, PathBuf};

use loaderspec_classfile::archive::{Archive, ArchiveError, Named, expand_wildcard};
use loaderspec_model::JarId;
use rustc_hash::FxHashMap;

/// The folders in which a war and a Spring Boot jar keep `classes` and `lib`.
const BUNDLE_ROOTS: [&str; 2] = ["WEB-INF", "BOOT-INF"];

/// Opens each jar once, so that its classes are read once for all the loaders that have it.
pub(super) struct Opener {
    pub archives: Vec<Archive>,
    pub damaged: Vec<ArchiveError>,
    release: u16,
    /// The folders that the user named.
    folders: Vec<PathBuf>,
    /// What each file stands for, by its canonical path.
    files: FxHashMap<PathBuf, Vec<JarId>>,
}

impl Opener {
    pub fn new(release: u8) -> Self {
        Self {
            archives: Vec::new(),
            damaged: Vec::new(),
            release: release.into(),
            folders: Vec::new(),
            files: FxHashMap::default(),
        }
    }

    /// Appends what `item` stands for to `path`. Only an item that is not there is an error.
    pub fn add(
        &mut self,
        item: &Path,
        follow_class_path: bool,
        path: &mut Vec<JarId>,
    ) -> Result<(), ArchiveError> {
        if let Some((outer, inner)) =
            item.to_str().filter(|_| !item.exists()).and_then(|text| text.split_once("!/"))
        {
            return self.add_nested(Archive::open(outer.as_ref())?, inner, path);
        }
        if !item.ends_with("*") && !item.exists() {
            let hint =
                if item.to_string_lossy().contains('*') { "; the only wildcard is `dir/*`" } else { "" };
            return Archive::open(item).map(drop).map_err(|it| ArchiveError { cause: it.cause + hint, ..it });
        }
        self.folders.extend(item.is_dir().then(|| item.to_owned()));
        // As in the JDK, what a jar's `Class-Path` names comes right after it and may be absent.
        let mut pending: Vec<_> = expand_wildcard(item)?.into_iter().rev().map(|file| (file, true)).collect();
        while let Some((file, is_given)) = pending.pop() {
            for jar in self.open(&file) {
                if path.contains(&jar) {
                    continue;
                }
                match if follow_class_path { self.class_path(jar, &file, is_given) } else { Ok(Vec::new()) } {
                    Ok(named) => {
                        path.push(jar);
                        let usable = named.into_iter().filter(|named| named.is_folder == named.path.is_dir());
                        pending.extend(usable.rev().map(|named| (named.path, false)));
                    }
                    Err(error) if self.damaged.contains(&error) => {}
                    Err(error) => self.damaged.push(error),
                }
            }
        }
        Ok(())
    }

    /// `java` resolves the links among the jars that it is given, but not among those that they name.
    fn class_path(&self, jar: JarId, file: &Path, is_given: bool) -> Result<Vec<Named>, ArchiveError> {
        let real = file.canonicalize().ok().filter(|_| is_given && file.is_symlink());
        self.archives[jar.0].class_path(real.as_deref().unwrap_or(file))
    }

    /// Whether any jar or folder has a class.
    pub fn has_classes(&self) -> bool {
        self.archives.iter().any(|archive| !archive.class_names().is_ok_and(|names| names.is_empty()))
    }

    /// A folder that was named for its jars, although only its classes count, and it has none.
    pub fn folder_of_jars(&self) -> Option<&PathBuf> {
        let opened = |file: &Path| self.files.get(&file.canonicalize().ok()?);
        let is_empty = |jar: &JarId| self.archives[jar.0].class_names().is_ok_and(|names| names.is_empty());
        self.folders.iter().find(|folder| {
            let jars = expand_wildcard(&folder.join("*")).unwrap_or_default();
            !jars.is_empty()
                && jars.iter().all(|jar| opened(jar).is_none())
                && opened(folder).is_some_and(|parts| parts.iter().all(is_empty))
        })
    }

    fn open(&mut self, file: &Path) -> Vec<JarId> {
        let Ok(canonical) = file.canonicalize() else { return Vec::new() };
        if !self.files.contains_key(&canonical) {
            let mut jars = Vec::new();
            let opened = Archive::open(file).and_then(|archive| self.add_contents(archive, &mut jars));
            self.damaged.extend(opened.err());
            self.files.insert(canonical.clone(), jars);
        }
        self.files[&canonical].clone()
    }

    /// A war or Spring Boot jar, packed or not, stands for its classes and then its libraries.
    fn add_contents(&mut self, archive: Archive, path: &mut Vec<JarId>) -> Result<(), ArchiveError> {
        for root in BUNDLE_ROOTS {
            let [classes, lib] =
                ["classes", "lib"].map(|part| archive.nested(&format!("{root}/{part}")).ok());
            if (classes.is_some() || lib.is_some()) && !is_library(&archive, root)? {
                path.extend(classes.map(|classes| self.register(classes)).transpose()?);
                let index = archive.resource(&format!("{root}/classpath.idx"))?.unwrap_or_default();
                return lib.map_or(Ok(()), |lib| self.add_jars(&lib, &String::from_utf8_lossy(&index), path));
            }
        }
        path.push(self.register(archive)?);
        Ok(())
    }

    fn add_nested(
        &mut self,
        mut archive: Archive,
        inner: &str,
        path: &mut Vec<JarId>,
    ) -> Result<(), ArchiveError> {
        let folder = inner.strip_suffix('*');
        for entry in folder.unwrap_or(inner).split("!/").filter(|entry| !entry.is_empty()) {
            archive = archive.nested(entry)?;
        }
        if folder.is_some() { self.add_jars(&archive, "", path) } else { self.add_contents(archive, path) }
    }

    /// The jars directly in a folder, in the order of Spring Boot's `index` and otherwise of the archive.
    fn add_jars(&mut self, folder: &Archive, index: &str, path: &mut Vec<JarId>) -> Result<(), ArchiveError> {
        let mut names = folder.entries()?;
        names.retain(|name| name.ends_with(".jar") && !name.contains('/'));
        names.sort_by_cached_key(|name| index.find(&format!("/{name}\"")).unwrap_or(usize::MAX));
        for name in names {
            match folder.nested(&name).and_then(|jar| self.register(jar)) {
                Ok(jar) => path.push(jar),
                Err(error) => self.damaged.push(error),
            }
        }
        Ok(())
    }

    fn register(&mut self, archive: Archive) -> Result<JarId, ArchiveError> {
        archive.check_manifest()?;
        self.archives.push(archive.for_release(self.release));
        Ok(JarId(self.archives.len() - 1))
    }
}

/// A jar with classes of its own may carry a `WEB-INF` folder as a mere resource.
fn is_library(archive: &Archive, root: &str) -> Result<bool, ArchiveError> {
    let is_jar = root == "WEB-INF" && archive.location().ends_with(".jar");
    Ok(is_jar && archive.class_names()?.iter().any(|name| !name.starts_with(root)))
}
