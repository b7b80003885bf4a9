//! `java.io`.

mod print_stream;

use super::Blueprint;

pub(super) const FILES: &[&[Blueprint]] = &[print_stream::CLASSES];
