//! `java.nio.charset` and `java.nio.file`.

mod charset;
mod files;
mod path;

pub(super) use charset::Charset;
pub(super) use files::delete;
pub(super) use path::{PATH, Pathname, absolute};

use super::Blueprint;

pub(super) const FILES: &[&[Blueprint]] = &[charset::CLASSES, files::CLASSES, path::CLASSES];
