//! One open jar, by the raw names of its entries.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use libdeflater::Decompressor;
use zip::{CompressionMethod, ZipArchive};

use super::source::{Source, buffer, read_limited};
use super::{MAX_ENTRY_SIZE, MAX_NESTED_SIZE, Manifest};

#[derive(Debug)]
pub(super) struct Jar {
    /// Whether it is inside another archive.
    pub is_nested: bool,
    pub manifest: Manifest,
    source: Source,
    zip: ZipArchive<Source>,
    /// The bytes of the nested jars that have been inflated, shared with the enclosing archives.
    inflated: Arc<AtomicU64>,
}

impl Jar {
    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("neither a file nor a folder"));
        }
        Self::new(Source::of_file(File::open(path)?)?, false, Arc::default())
    }

    fn new(source: Source, is_nested: bool, inflated: Arc<AtomicU64>) -> io::Result<Self> {
        let zip = ZipArchive::new(source.clone())
            .map_err(|cause| io::Error::other(format!("not a jar ({cause})")))?;
        let mut jar = Self { is_nested, manifest: Manifest::new(), source, zip, inflated };
        let name =
            jar.names().filter(|name| name.eq_ignore_ascii_case(Manifest::ENTRY)).last().map(str::to_owned);
        if let Some(name) = name {
            let text = jar.read(&name).map_err(|cause| io::Error::other(format!("{name}: {cause}")))?;
            jar.manifest = Manifest::parse(&text.unwrap_or_default());
        }
        Ok(jar)
    }

    /// The names of all entries, folders too. A jar's names are UTF-8, whatever its flags say.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.zip.file_names_raw().filter_map(|name| str::from_utf8(name).ok())
    }

    pub fn contains(&self, name: &str) -> bool {
        self.index(name).is_some()
    }

    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.index(name).map(|index| self.inflate(index, MAX_ENTRY_SIZE)).transpose()
    }

    /// The jar that is the entry `name`. One that is stored uncompressed is read in place.
    pub fn nested(&self, name: &str) -> io::Result<Option<Self>> {
        let Some(index) = self.index(name) else { return Ok(None) };
        let mut zip = self.zip.clone();
        let entry = zip.by_index_raw(index)?;
        let source = match entry.data_start() {
            Some(start) if entry.compression() == CompressionMethod::Stored => {
                self.source.slice(start, entry.size())
            }
            _ => {
                let fits = |sum: u64| sum.checked_add(entry.size()).filter(|&sum| sum <= MAX_NESTED_SIZE);
                self.inflated.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fits).map_err(|_| {
                    let limit = MAX_NESTED_SIZE >> 20;
                    io::Error::other(format!("the jars in this archive exceed the limit of {limit} MiB"))
                })?;
                Source::of_bytes(self.inflate(index, MAX_NESTED_SIZE)?)
            }
        };
        Self::new(source, true, self.inflated.clone()).map(Some)
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.zip.index_for_name_raw(name.as_bytes())
    }

    fn inflate(&self, index: usize, limit: u64) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.clone();
        let entry = zip.by_index_raw(index)?;
        let (method, stored_size, size) = (entry.compression(), entry.compressed_size(), entry.size());
        match method {
            CompressionMethod::Stored => read_limited(entry, stored_size, limit),
            CompressionMethod::Deflated => {
                // In one piece this takes half the time of the zip crate's stream.
                let (mut bytes, stored) = (buffer(size, limit)?, read_limited(entry, stored_size, limit)?);
                let filled = Decompressor::new()
                    .deflate_decompress(&stored, &mut bytes)
                    .map_err(|_| io::Error::other("its compressed data is damaged"))?;
                bytes.truncate(filled);
                Ok(bytes)
            }
            _ => Err(io::Error::other("compressed by a method that jars do not use")),
        }
    }
}
