//! `java.lang` and `java.lang.ref`.

mod assertions;
pub(super) mod boxes;
mod character;
mod class;
mod class_loader;
mod code_source;
mod enumeration;
mod floating;
pub(super) mod integer;
mod math;
mod object;
mod package;
mod reference;
pub(super) mod resources;
mod stack_trace;
pub(super) mod string;
mod string_builder;
mod system;
pub(super) mod text;
mod thread;
pub(super) mod throwable;
mod to_text;

use super::Blueprint;

pub(super) const FILES: &[&[Blueprint]] = &[
    boxes::CLASSES,
    character::CLASSES,
    class::CLASSES,
    class_loader::CLASSES,
    code_source::CLASSES,
    enumeration::CLASSES,
    floating::CLASSES,
    integer::CLASSES,
    math::CLASSES,
    object::CLASSES,
    package::CLASSES,
    reference::CLASSES,
    stack_trace::CLASSES,
    string::CLASSES,
    string_builder::CLASSES,
    system::CLASSES,
    thread::CLASSES,
    throwable::CLASSES,
];
