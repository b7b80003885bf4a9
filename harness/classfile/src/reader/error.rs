//! What the reader says of bytes that are not a class file.

use crate::{Name, Version};

/// Why some bytes are not a class file, and what had been read of them by then.
///
/// HotSpot acts on a class file while it reads it, so a fault late in the file loses to earlier
/// errors. To behave alike, an engine goes through these in order and stops at the first that fails:
///
/// 1. `version`, if present, must be supported;
/// 2. `name`, if present, must be the name asked for;
/// 3. each of `interfaces` is loaded and must be an interface;
/// 4. the error itself is thrown: `ClassFormatError`, or `NoClassDefFoundError` at [`Stage::Module`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct FormatError {
    /// What is wrong, as a phrase without a full stop.
    pub reason: String,
    /// The part of the file at fault.
    pub stage: Stage,
    /// The version, if the file begins like a class file.
    pub version: Option<Version>,
    /// The name that the class gives itself, if reading got that far.
    pub name: Option<Name>,
    /// The direct superinterfaces named before the fault.
    pub interfaces: Vec<Name>,
}

/// The parts of a class file, in the order in which they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The magic number, the version, the constant pool, and the class's flags and name.
    Header,
    /// The flags say that this is a `module-info`, which declares no class (JVMS §5.3.5).
    Module,
    /// Everything after the class's name.
    Body,
}
