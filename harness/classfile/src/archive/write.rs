//! Writes jars.

use std::io::{self, Seek, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::Manifest;

/// Writes a jar of entries such as `("p/A.class", bytes)`. Equal input gives equal bytes. Nothing is
/// compressed, since that would take longer than everything else done with a small class.
pub fn write_jar(
    out: impl Write + Seek,
    manifest: Option<&Manifest>,
    entries: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
) -> io::Result<()> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default());
    let mut zip = ZipWriter::new(out);
    if let Some(manifest) = manifest {
        zip.start_file(Manifest::ENTRY, options)?;
        write!(zip, "{manifest}")?;
    }
    for (name, bytes) in entries {
        zip.start_file(name.as_ref(), options)?;
        zip.write_all(bytes.as_ref())?;
    }
    zip.finish()?.flush()
}
