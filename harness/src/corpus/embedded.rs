//! The files of a corpus that is embedded in the program.

use std::path::Path;
use std::{fs, io};

use include_dir::{Dir, DirEntry, File};
use loaderspec_classfile::archive::ArchiveError;
use path_clean::PathClean;

use crate::plan::Jar;
use crate::scenario::{Files, Folder};
use crate::supervisor::Scratch;

/// The files in a folder and below it.
pub(super) fn files(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder.entries().iter().flat_map(files_of).collect()
}

fn files_of(entry: &'static DirEntry<'static>) -> Vec<&'static File<'static>> {
    match entry {
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => vec![file],
    }
}

/// The real jars and class folders beside an embedded scenario.
pub(super) struct Beside(pub &'static Dir<'static>, pub &'static Path);

impl Files for Beside {
    /// Unpacks the jar or folder for a moment, so that it is read exactly as in a checkout.
    fn jar(&self, path: &str) -> Result<Option<Jar>, ArchiveError> {
        let Self(cases, scenario) = self;
        let Some(entry) = cases.get_entry(scenario.with_file_name(path).clean()) else { return Ok(None) };
        let error = |cause: String| ArchiveError { location: path.to_owned(), cause };
        let scratch = Scratch::new().map_err(|cause| error(format!("{cause:#}")))?;
        unpack(entry, scratch.path()).map_err(|cause| error(cause.to_string()))?;
        let jar = Folder(scratch.path()).jar(&entry.path().to_string_lossy())?;
        Ok(jar.map(|jar| Jar { name: path.into(), ..jar }))
    }
}

fn unpack(entry: &'static DirEntry<'static>, root: &Path) -> io::Result<()> {
    files_of(entry).into_iter().try_for_each(|file| {
        let path = root.join(file.path());
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, file.contents())
    })
}
