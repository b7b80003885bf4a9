//! The files that commands are asked to write.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// What our commands read. `--html *.scenario`, with the report's name forgotten, must not cost one.
const INPUTS: [&str; 6] = ["scenario", "loaders", "snap", "jar", "war", "class"];

/// Makes sure that `path` can be written and is no input, and leaves what it holds.
pub fn reserve(path: &Path) -> Result<()> {
    let is_input =
        path.extension().is_some_and(|end| INPUTS.iter().any(|input| end.eq_ignore_ascii_case(input)));
    ensure!(!is_input, "{} is the name of an input, so nothing is written to it", path.display());
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let file = folder.and_then(|()| File::options().create(true).append(true).open(path));
    file.map(drop).with_context(|| cannot_write(path))
}

/// An empty file to write to.
pub fn create(path: &Path) -> Result<File> {
    reserve(path)?;
    File::create(path).with_context(|| cannot_write(path))
}

/// Writes a whole file.
pub fn write(path: &Path, contents: &str) -> Result<()> {
    reserve(path)?;
    fs::write(path, contents).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
