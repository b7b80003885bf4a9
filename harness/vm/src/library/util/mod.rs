//! `java.util` and the packages below it.

pub(super) mod arrays;
mod atomic;
mod collection;
mod collections;
mod collectors;
mod comparator;
mod decimal;
mod deque;
mod formatter;
mod function;
mod iterators;
mod list;
mod map;
mod map_views;
mod objects;
mod optional;
mod random;
pub(super) mod regex;
mod service_loader;
mod set;
pub(super) mod stream;
mod string_joiner;
mod table;
mod unmodifiable;

pub(super) use random::Random;

use super::Blueprint;

pub(super) const FILES: &[&[Blueprint]] = &[
    arrays::CLASSES,
    atomic::CLASSES,
    collection::CLASSES,
    collections::CLASSES,
    collectors::CLASSES,
    comparator::CLASSES,
    deque::CLASSES,
    formatter::CLASSES,
    function::CLASSES,
    iterators::CLASSES,
    list::CLASSES,
    map::CLASSES,
    map_views::CLASSES,
    objects::CLASSES,
    optional::CLASSES,
    random::CLASSES,
    service_loader::CLASSES,
    set::CLASSES,
    stream::CLASSES,
    string_joiner::CLASSES,
    unmodifiable::CLASSES,
];
