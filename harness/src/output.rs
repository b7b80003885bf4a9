//! Writing files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::SpooledTempFile;

/// What our commands read. `--html *.scenario`, with the report's name forgotten, must not cost one.
const INPUTS: [&str; 6] = ["scenario", "loaders", "snap", "jar", "war", "class"];

/// Makes sure that `path` can be written and is no input, and leaves what it holds.
pub fn reserve(path: &Path) -> Result<()> {
    let is_input =
        path.extension().is_some_and(|end| INPUTS.iter().any(|input| end.eq_ignore_ascii_case(input)));
    ensure!(!is_input, "{} is the name of an input, so nothing is written to it", path.display());
    // The reader of a pipe would take the trial for the end.
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    let (folder, is_new) =
        (path.parent().map_or(Ok(()), fs::create_dir_all), path.symlink_metadata().is_err());
    let file = folder.and_then(|()| File::options().create(true).append(true).open(path));
    file.and_then(|_| if is_new { fs::remove_file(path) } else { Ok(()) }).with_context(|| cannot_write(path))
}

/// A report on its way to a file, which keeps what it holds until the report is flushed.
pub struct Spool {
    path: PathBuf,
    draft: SpooledTempFile,
}

impl Spool {
    pub fn new(path: &Path) -> Result<Self> {
        reserve(path)?;
        Ok(Self { path: path.into(), draft: SpooledTempFile::new(16 << 20) })
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let copied =
            self.draft.rewind().and_then(|()| io::copy(&mut self.draft, &mut File::create(&self.path)?));
        copied.map(drop).map_err(|error| self.named(error))
    }
}

/// Writes a whole file.
pub fn write(path: &Path, contents: &str) -> Result<()> {
    reserve(path)?;
    fs::write(path, contents).with_context(|| cannot_write(path))
}

/// Writes files, each a path below `folder` and its content.
pub fn write_files(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> Result<()> {
    files.into_iter().try_for_each(|(path, content)| {
        let path = folder.join(path);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, content));
        written.with_context(|| cannot_write(&path))
    })
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
