//! `LinkedList` and `ArrayDeque`, and the ends of any list.

use super::collection::{COLLECTION, ITERATOR};
use super::list::{LIST, List, STORED, last_index_of, remove_first_occurrence, remove_found};
use super::unmodifiable;
use crate::library::prelude::*;

const ARRAY_DEQUE: &str = "java/util/ArrayDeque";

pub(super) const CLASSES: &[Blueprint] = &[
    class(
        "java/util/AbstractSequentialList",
        &[&[("iterator", |vm, args| vm.call(args.get(0), "listIterator()Ljava/util/ListIterator;", &[]))]],
    ),
    class("java/util/LinkedList", &[ENDS, QUEUE, STORED, LIST, COLLECTION]),
    class(ARRAY_DEQUE, &[ENDS, QUEUE, STORED, LIST, COLLECTION]),
];

pub(super) const ENDS: Methods = &[
    ("addFirst", add_first),
    ("addLast", add_last),
    ("getFirst", |vm, args| required(first(vm, args, List::get))),
    ("getLast", |vm, args| required(last(vm, args, List::get))),
    ("removeFirst", |vm, args| required(first(vm, args, List::remove))),
    ("removeLast", |vm, args| required(last(vm, args, List::remove))),
];

const QUEUE: Methods = &[
    ("push", add_first),
    ("offerFirst", add_first),
    ("add(Ljava", add_last),
    ("offer", add_last),
    ("offerLast", add_last),
    ("element", |vm, args| required(first(vm, args, List::get))),
    ("pop", |vm, args| required(first(vm, args, List::remove))),
    ("remove()", |vm, args| required(first(vm, args, List::remove))),
    ("peek", |vm, args| optional(first(vm, args, List::get))),
    ("peekFirst", |vm, args| optional(first(vm, args, List::get))),
    ("peekLast", |vm, args| optional(last(vm, args, List::get))),
    ("poll", |vm, args| optional(first(vm, args, List::remove))),
    ("pollFirst", |vm, args| optional(first(vm, args, List::remove))),
    ("pollLast", |vm, args| optional(last(vm, args, List::remove))),
    ("removeFirstOccurrence", remove_first_occurrence),
    ("removeLastOccurrence", |vm, args| {
        last_index_of(vm, args).and_then(|found| remove_found(vm, args, found))
    }),
    ("descendingIterator", |vm, args| {
        let reversed = vm.elements(args.get(0))?.into_iter().rev().collect();
        let copy = vm.new_list(reversed).and_then(|copy| unmodifiable::view(vm, unmodifiable::LIST, copy))?;
        vm.call(copy, ITERATOR, &[])
    }),
];

type Access = fn(List, &mut Vm, i32) -> Result<Value>;

fn first(vm: &mut Vm, args: &Args, access: Access) -> Result<Option<Value>> {
    let list = List(args.get(0));
    (list.size(vm)? > 0).then(|| access(list, vm, 0)).transpose()
}

fn last(vm: &mut Vm, args: &Args, access: Access) -> Result<Option<Value>> {
    let list = List(args.get(0));
    list.size(vm)?.checked_sub(1).map(|index| access(list, vm, index as i32)).transpose()
}

pub(super) fn required(item: Result<Option<Value>>) -> Result<Value> {
    item?.ok_or_else(|| error(NO_SUCH_ELEMENT, ""))
}

pub(super) fn optional(item: Result<Option<Value>>) -> Result<Value> {
    Ok(item?.unwrap_or(Value::Null))
}

fn add_first(vm: &mut Vm, args: &Args) -> Result<Value> {
    List(args.get(0)).insert(vm, 0, admitted(vm, args)?).map(|_| true.into())
}

fn add_last(vm: &mut Vm, args: &Args) -> Result<Value> {
    List(args.get(0)).push(vm, admitted(vm, args)?)
}

fn admitted(vm: &Vm, args: &Args) -> Result<Value> {
    if vm.name(args.method.class) == ARRAY_DEQUE { args.required(1) } else { Ok(args.get(1)) }
}
