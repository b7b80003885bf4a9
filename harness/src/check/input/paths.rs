//! Turns the items of a path into archives: `dir/*`, `outer!/inner`, wars, Spring Boot jars and `Class-Path`.

use std::path::{Path, PathBuf};

use loaderspec_classfile::archive::{Archive, ArchiveError, Named, expand_wildcard};
use loaderspec_model::JarId;
use rustc_hash::{FxHashMap, FxHashSet};

/// The folders in which a war and a Spring Boot jar keep `classes` and `lib`.
const BUNDLE_ROOTS: [&str; 2] = ["WEB-INF", "BOOT-INF"];

/// Opens each jar once, so that its classes are read once for all the loaders that have it.
pub(super) struct Opener {
    pub archives: Vec<Archive>,
    pub damaged: Vec<ArchiveError>,
    release: u16,
    /// The folders that the user named.
    folders: Vec<PathBuf>,
    /// What each file stands for, by its canonical path and whether it was to be unpacked.
    files: FxHashMap<(PathBuf, bool), Vec<JarId>>,
    /// The canonical paths of the wars and Spring Boot jars.
    bundles: FxHashSet<PathBuf>,
}

/// How an item of a path is read.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub follows_class_path: bool,
    /// Whether a Spring Boot jar that the item names stands for its parts, as a war does. One among the jars of a
    /// `dir/*` or a `Class-Path` never does, since no loader would look inside it.
    pub unpacks: bool,
}

impl Opener {
    pub fn new(release: u8) -> Self {
        Self {
            archives: Vec::new(),
            damaged: Vec::new(),
            release: release.into(),
            folders: Vec::new(),
            files: FxHashMap::default(),
            bundles: FxHashSet::default(),
        }
    }

    /// Appends what `item` stands for to `path`. Only an item that is not there is an error.
    pub fn add(&mut self, item: &Path, reading: Reading, path: &mut Vec<JarId>) -> Result<(), ArchiveError> {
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
            for jar in
                self.open(&file, is_given && (is_war(&file) || reading.unpacks && !item.ends_with("*")))
            {
                if path.contains(&jar) {
                    continue;
                }
                let named = reading.follows_class_path.then(|| self.class_path(jar, &file, is_given));
                match named.unwrap_or(Ok(Vec::new())) {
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

    /// `java` follows the links in the paths that it is given, but not in those that a jar names. Where
    /// there is none, the user's spelling is kept for messages.
    fn class_path(&self, jar: JarId, file: &Path, is_given: bool) -> Result<Vec<Named>, ArchiveError> {
        let is_linked = is_given && file.ancestors().any(Path::is_symlink);
        let real = file.canonicalize().ok().filter(|_| is_linked);
        self.archives[jar.0].class_path(real.as_deref().unwrap_or(file))
    }

    /// Whether any of these jars and folders has a class, other than a bundle that is not unpacked.
    pub fn has_classes(&self, jars: &[JarId]) -> bool {
        jars.iter().map(|jar| &self.archives[jar.0]).any(|jar| has_classes(jar) && bundle_root(jar).is_none())
    }

    /// Whether a file is a war or Spring Boot jar.
    pub fn is_bundle(&mut self, file: &Path) -> bool {
        self.open(file, true);
        is_war(file) || file.canonicalize().is_ok_and(|file| self.bundles.contains(&file))
    }

    /// A folder that was named for its jars, although only its classes count, and it has none.
    pub fn folder_of_jars(&self) -> Option<&PathBuf> {
        let opened = |file: &Path| self.files.get(&(file.canonicalize().ok()?, true));
        self.folders.iter().find(|folder| {
            let jars = expand_wildcard(&folder.join("*")).unwrap_or_default();
            !jars.is_empty()
                && jars.iter().all(|jar| opened(jar).is_none())
                && opened(folder).is_some_and(|parts| !self.has_classes(parts))
        })
    }

    fn open(&mut self, file: &Path, unpacks: bool) -> Vec<JarId> {
        let Ok(canonical) = file.canonicalize() else { return Vec::new() };
        if let Some(known) = self.files.get(&(canonical.clone(), unpacks)) {
            return known.clone();
        }
        let mut jars = Vec::new();
        let opened = Archive::open(file).and_then(|archive| {
            let root = bundle_root(&archive);
            self.bundles.extend(root.map(|_| canonical.clone()));
            self.add_contents(archive, root.filter(|_| unpacks), &mut jars)
        });
        self.damaged.extend(opened.err());
        if !self.bundles.contains(&canonical) {
            self.files.insert((canonical.clone(), !unpacks), jars.clone());
        }
        self.files.insert((canonical, unpacks), jars.clone());
        jars
    }

    /// Adds the classes and then the libraries under a bundle's `root`, or else the archive itself.
    fn add_contents(
        &mut self,
        archive: Archive,
        root: Option<&str>,
        path: &mut Vec<JarId>,
    ) -> Result<(), ArchiveError> {
        let Some(root) = root else {
            path.push(self.register(archive));
            return Ok(());
        };
        let [classes, lib] = parts(&archive, root);
        path.extend(classes.map(|classes| self.register(classes)));
        let index = archive.resource(&format!("{root}/classpath.idx"))?.unwrap_or_default();
        lib.map_or(Ok(()), |lib| self.add_jars(&lib, &String::from_utf8_lossy(&index), path))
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
        if folder.is_some() {
            return self.add_jars(&archive, "", path);
        }
        let root = bundle_root(&archive);
        self.add_contents(archive, root, path)
    }

    /// The jars directly in a folder, in the order of Spring Boot's `index` and otherwise of the archive.
    fn add_jars(&mut self, folder: &Archive, index: &str, path: &mut Vec<JarId>) -> Result<(), ArchiveError> {
        let mut names = folder.entries()?;
        names.retain(|name| name.ends_with(".jar") && !name.contains('/'));
        names.sort_by_cached_key(|name| index.find(&format!("/{name}\"")).unwrap_or(usize::MAX));
        for name in names {
            match folder.nested(&name) {
                Ok(jar) => path.push(self.register(jar)),
                Err(error) => self.damaged.push(error),
            }
        }
        Ok(())
    }

    fn register(&mut self, archive: Archive) -> JarId {
        // Its classes are still checked, so that one fault makes one finding.
        self.damaged.extend(archive.check_manifest().err());
        self.archives.push(archive.for_release(self.release));
        JarId(self.archives.len() - 1)
    }
}

/// Where a war or Spring Boot jar, packed or not, has its parts. A library may carry such a folder as a mere resource.
fn bundle_root(archive: &Archive) -> Option<&'static str> {
    BUNDLE_ROOTS.into_iter().find(|root| {
        let [classes, lib] = parts(archive, root);
        classes.as_ref().is_some_and(has_classes) || lib.as_ref().is_some_and(has_jars)
    })
}

fn is_war(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("war"))
}

fn parts(archive: &Archive, root: &str) -> [Option<Archive>; 2] {
    ["classes", "lib"].map(|part| archive.nested(&format!("{root}/{part}")).ok())
}

/// What cannot be listed counts as having some, so that its error is reported.
fn has_classes(archive: &Archive) -> bool {
    !archive.class_names().is_ok_and(|names| names.is_empty())
}

fn has_jars(folder: &Archive) -> bool {
    !folder.entries().is_ok_and(|names| names.iter().all(|name| !name.ends_with(".jar")))
}
