//! `java.lang` and `java.lang.ref`.

mod class;
mod class_loader;
mod object;
mod reference;
mod stack_trace;
mod string;
mod system;
pub(super) mod throwable;
mod to_text;

use super::Blueprint;

pub(super) const FILES: &[&[Blueprint]] = &[
    class::CLASSES,
    class_loader::CLASSES,
    object::CLASSES,
    reference::CLASSES,
    stack_trace::CLASSES,
    string::CLASSES,
    system::CLASSES,
    throwable::CLASSES,
];
