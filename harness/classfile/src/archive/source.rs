//! The bytes of a jar, read at positions so that threads need no lock.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

/// Enough for the header and data of most classes in one system call.
const BUFFER_SIZE: usize = 4096;

/// A buffered reader of part of a file or of memory. A clone has a position of its own.
#[derive(Debug)]
pub(super) struct Source {
    store: Arc<Store>,
    range: Range<u64>,
    /// Relative to `range`, as is `buffer_start`.
    position: u64,
    buffer: Vec<u8>,
    buffer_start: u64,
}

#[derive(Debug)]
enum Store {
    File(File),
    Memory(Vec<u8>),
}

impl Source {
    pub fn of_file(file: File) -> io::Result<Self> {
        Ok(Self::new(0..file.metadata()?.len(), Arc::new(Store::File(file))))
    }

    pub fn of_bytes(bytes: Vec<u8>) -> Self {
        Self::new(0..bytes.len() as u64, Arc::new(Store::Memory(bytes)))
    }

    /// The `length` bytes from `start`, as far as there are any.
    pub fn slice(&self, start: u64, length: u64) -> Self {
        let start = self.range.start.saturating_add(start).min(self.range.end);
        Self::new(start..start.saturating_add(length).min(self.range.end), self.store.clone())
    }

    fn new(range: Range<u64>, store: Arc<Store>) -> Self {
        Self { store, range, position: 0, buffer: Vec::new(), buffer_start: 0 }
    }

    fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    fn read_here(&self, out: &mut [u8]) -> io::Result<usize> {
        let left = self.len().saturating_sub(self.position).min(out.len() as u64);
        let (out, offset) = (&mut out[..left as usize], self.range.start + self.position.min(self.len()));
        match &*self.store {
            #[cfg(unix)]
            Store::File(file) => std::os::unix::fs::FileExt::read_at(file, out, offset),
            #[cfg(windows)]
            Store::File(file) => std::os::windows::fs::FileExt::seek_read(file, out, offset),
            Store::Memory(bytes) => (&bytes[offset as usize..]).read(out),
        }
    }

    fn buffered(&self) -> &[u8] {
        let skipped =
            self.position.checked_sub(self.buffer_start).and_then(|skipped| usize::try_from(skipped).ok());
        skipped.and_then(|skipped| self.buffer.get(skipped..)).unwrap_or_default()
    }
}

impl Clone for Source {
    fn clone(&self) -> Self {
        self.slice(0, self.len())
    }
}

impl Read for Source {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.buffered().is_empty() && out.len() < BUFFER_SIZE {
            let mut buffer = std::mem::take(&mut self.buffer);
            buffer.resize(BUFFER_SIZE, 0);
            let filled = self.read_here(&mut buffer)?;
            buffer.truncate(filled);
            (self.buffer, self.buffer_start) = (buffer, self.position);
        }
        let count = match self.buffered() {
            [] => self.read_here(out)?,
            mut buffered => buffered.read(out)?,
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.len().checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

pub(super) fn read_limited(mut reader: impl Read, size: u64, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = buffer(size, limit)?;
    reader.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Room for an entry that claims to hold `size` bytes. Holding it to that claim keeps a small jar from
/// inflating without end.
pub(super) fn buffer(size: u64, limit: u64) -> io::Result<Vec<u8>> {
    if size > limit {
        return Err(io::Error::other(format!("larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(vec![0; size as usize])
}
