//! The bytes of one class file, parsed at most once however many engines ask.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::{ClassFile, FormatError};

/// The bytes of a class file, well formed or not. Clones share the bytes and the parsed class.
#[derive(Clone)]
pub struct ClassBytes(Arc<Shared>);

struct Shared {
    bytes: Vec<u8>,
    parsed: OnceLock<Result<Arc<ClassFile>, FormatError>>,
}

impl ClassBytes {
    /// Wraps the bytes without looking at them.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self(Arc::new(Shared { bytes: bytes.into(), parsed: OnceLock::new() }))
    }

    /// The bytes as given.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// [`ClassFile::parse`], remembered.
    pub fn parse(&self) -> Result<&Arc<ClassFile>, &FormatError> {
        self.0.parsed.get_or_init(|| ClassFile::parse(self.bytes()).map(Arc::new)).as_ref()
    }
}

impl PartialEq for ClassBytes {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl Eq for ClassBytes {}

impl fmt::Debug for ClassBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ClassBytes({} bytes)", self.bytes().len())
    }
}
