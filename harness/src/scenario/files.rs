//! The real jars and class folders that a scenario may put on a path.

use std::path::Path;

use loaderspec_classfile::archive::{Archive, ArchiveError};

use crate::plan::Jar;

/// Where a scenario's real jars and class folders come from.
pub trait Files {
    /// The classes at `path`, which is spelled as in the scenario, or `None` if there is no such file.
    fn jar(&self, path: &str) -> Result<Option<Jar>, ArchiveError>;
}

/// The files below a folder on disk.
#[derive(Clone, Copy, Debug)]
pub struct Folder<'a>(pub &'a Path);

impl Files for Folder<'_> {
    fn jar(&self, path: &str) -> Result<Option<Jar>, ArchiveError> {
        let file = self.0.join(path);
        file.exists().then(|| read_archive(path, &Archive::open(&file)?)).transpose()
    }
}

/// No files at all, for a scenario that has no place on disk.
impl Files for () {
    fn jar(&self, _: &str) -> Result<Option<Jar>, ArchiveError> {
        Ok(None)
    }
}

/// Reads all the classes of an archive into a jar called `name`.
fn read_archive(name: &str, archive: &Archive) -> Result<Jar, ArchiveError> {
    let mut classes = Vec::new();
    for entry in archive.class_names()? {
        classes.extend(archive.class(&entry)?.map(|bytes| (entry, bytes)));
    }
    Ok(Jar { name: name.into(), sealed: archive.manifest().is_sealed(""), classes })
}
