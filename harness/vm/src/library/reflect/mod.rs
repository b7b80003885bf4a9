//! `java.lang.reflect`.

mod array;
mod field;
mod lookup;
mod member;
mod method;
mod modifier;

pub(super) use lookup::CLASS;

use super::Blueprint;

pub(super) const FILES: &[&[Blueprint]] =
    &[array::CLASSES, field::CLASSES, member::CLASSES, method::CLASSES, modifier::CLASSES];
