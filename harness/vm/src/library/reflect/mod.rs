//! `java.lang.reflect`.

mod array;
mod field;
mod generic;
mod lookup;
mod member;
mod method;
mod modifier;
mod signature;
mod types;

pub(super) use generic::CLASS as GENERIC_CLASS;
pub(super) use lookup::CLASS;

use super::Blueprint;

pub(super) const FILES: &[&[Blueprint]] =
    &[array::CLASSES, field::CLASSES, member::CLASSES, method::CLASSES, modifier::CLASSES, types::CLASSES];
