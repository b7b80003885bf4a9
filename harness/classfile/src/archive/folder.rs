//! Folders on disk. They are read afresh at each lookup, so a changed class file is seen.

use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::source::read_limited;
use super::{ArchiveError, MAX_ENTRY_SIZE};

pub(super) fn read(root: &Path, entry: &str) -> io::Result<Option<Vec<u8>>> {
    // The name comes from a class file or a program, so it must not lead out of the folder.
    let stays_inside = Path::new(entry).components().all(|part| matches!(part, Component::Normal(_)));
    let path = root.join(entry);
    match path.metadata() {
        Ok(metadata) if stays_inside && metadata.is_file() => {
            read_limited(File::open(path)?, metadata.len(), MAX_ENTRY_SIZE).map(Some)
        }
        _ => Ok(None),
    }
}

/// Visits the name of every file below `root`, in order. Broken and circular links are passed over.
pub(super) fn walk(root: &Path, mut visit: impl FnMut(&str)) -> Result<(), ArchiveError> {
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                let name = entry.path().strip_prefix(root).ok().and_then(Path::to_str);
                name.inspect(|name| visit(&name.replace(std::path::MAIN_SEPARATOR, "/")));
            }
            Err(error) if !error.path().is_some_and(Path::is_symlink) => {
                return Err(ArchiveError::new(root.display(), error));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The files directly in `folder` that the `java` launcher takes for jars.
pub(super) fn jars(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut jars = Vec::new();
    for entry in listed.read_dir()? {
        let path = folder.join(entry?.file_name());
        if path.extension().is_some_and(|extension| extension == "jar" || extension == "JAR") {
            jars.push(path);
        }
    }
    jars.sort();
    Ok(jars)
}
