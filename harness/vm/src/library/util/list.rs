//! `List`, `AbstractList`, `ArrayList` and `CopyOnWriteArrayList`.

use std::collections::VecDeque;
use std::ops::Range;

use super::collection::{ADD, COLLECTION, ITERATOR, is_doomed};
use super::iterators::{new_list_iterator, new_sublist, parent_of_sublist};
use super::unmodifiable;
use crate::library::prelude::*;

pub(super) const ARRAY_LIST: &str = "java/util/ArrayList";
pub(super) const ABSTRACT_LIST: &str = "java/util/AbstractList";
pub(super) const CONCURRENT_MODIFICATION: &str = "java/util/ConcurrentModificationException";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/util/List", &[unmodifiable::LIST_FACTORIES, super::deque::ENDS, LIST]),
    class(ABSTRACT_LIST, &[ABSTRACT, LIST, COLLECTION]),
    class(ARRAY_LIST, &[STORED, super::deque::ENDS, LIST, COLLECTION]),
    class(
        "java/util/concurrent/CopyOnWriteArrayList",
        &[COPY_ON_WRITE, STORED, super::deque::ENDS, LIST, COLLECTION],
    ),
];

/// What any list can do with `size`, `get`, `set`, `add` and `remove` at an index.
pub(super) const LIST: Methods = &[
    ("iterator", |vm, args| new_list_iterator(vm, List(args.get(0)), 0)),
    ("listIterator", |vm, args| new_list_iterator(vm, List(args.get(0)), args.int_or(1, 0))),
    ("subList", |vm, args| new_sublist(vm, List(args.get(0)), args.int(1)?, args.int(2)?)),
    ("indexOf(Ljava/lang/Object;)", |vm, args| {
        vm.find(args.get(0), |vm, item| vm.equal(args.get(1), item)).map(position)
    }),
    ("lastIndexOf(Ljava/lang/Object;)", |vm, args| last_index_of(vm, args).map(position)),
    ("addAll(I", |vm, args| insert_all(vm, List(args.get(0)), args.int(1)?, args.get(2))),
    ("clear", |vm, args| {
        let size = List(args.get(0)).size(vm)?;
        List(args.get(0)).remove_range(vm, 0..size)
    }),
    ("replaceAll", |vm, args| {
        let operator = args.required(1)?;
        List(args.get(0)).rewrite(vm, |vm, items| {
            items.into_iter().map(|item| vm.call_function(operator, &[item])).collect()
        })
    }),
    ("sort", |vm, args| List(args.get(0)).rewrite(vm, |vm, items| vm.sorted(items, args.get(1)))),
    ("equals", equals),
    ("hashCode", |vm, args| {
        let mut sum = 1;
        vm.each(args.get(0), |vm, item| vm.hash_of(item).map(|hash| sum = super::arrays::mix(sum, hash)))?;
        Ok(sum.into())
    }),
];

const ABSTRACT: Methods = &[
    ("add(Ljava", |vm, args| {
        let size = vm.size(args.get(0))?;
        List(args.get(0)).insert(vm, size as i32, args.get(1)).map(|_| true.into())
    }),
    ("add", refuse),
    ("set", refuse),
    ("remove", refuse),
    ("removeRange", |vm, args| {
        let start = args.int(1)?;
        (start..args.int(2)?).try_for_each(|_| List(args.get(0)).remove(vm, start).map(drop)).map(Value::from)
    }),
];

/// For the classes that keep their own [`Items`].
pub(super) const STORED: Methods = &[
    ("<init>", |vm, args| {
        let items = match args.get(1) {
            Value::Int(capacity @ ..0) => {
                return throw(ILLEGAL_ARGUMENT, format!("Illegal Capacity: {capacity}"));
            }
            Value::Void | Value::Int(_) => Vec::new(),
            array if vm.parameter(args, 0).starts_with('[') => vm.components(array)?,
            collection => vm.elements(collection)?,
        };
        vm.set_payload(args.get(0), Items::from(items))
    }),
    ("size", |vm, args| Ok(List(args.get(0)).size(vm)?.into())),
    ("isEmpty", |vm, args| Ok((List(args.get(0)).size(vm)? == 0).into())),
    ("get", |vm, args| List(args.get(0)).get(vm, args.int(1)?)),
    ("set", |vm, args| List(args.get(0)).set(vm, args.int(1)?, args.get(2))),
    ("add(I", |vm, args| List(args.get(0)).insert(vm, args.int(1)?, args.get(2))),
    ("add", |vm, args| List(args.get(0)).push(vm, args.get(1))),
    ("addAll(Ljava", |vm, args| {
        let size = List(args.get(0)).size(vm)?;
        insert_all(vm, List(args.get(0)), size as i32, args.get(1))
    }),
    ("remove(I", |vm, args| List(args.get(0)).remove(vm, args.int(1)?)),
    ("remove(Ljava", remove_first_occurrence),
    ("removeRange", |vm, args| {
        let range = check_range(args.int(1)?, args.int(2)?, List(args.get(0)).size(vm)?, INDEX)?;
        List(args.get(0)).remove_range(vm, range)
    }),
    ("removeAll", remove_matching),
    ("retainAll", remove_matching),
    ("removeIf", remove_matching),
    ("ensureCapacity", nothing),
    ("trimToSize", nothing),
    ("clone", |vm, args| {
        let items = vm.payload::<Items>(args.get(0))?.items.clone();
        vm.clone_with(args.object(0)?, Items { items, modifications: 0 })
    }),
];

const COPY_ON_WRITE: Methods = &[
    ("iterator", iterate_over_snapshot),
    ("listIterator", iterate_over_snapshot),
    ("addIfAbsent", |vm, args| match vm.find(args.get(0), |vm, item| vm.equal(args.get(1), item))? {
        Some(_) => Ok(false.into()),
        None => List(args.get(0)).push(vm, args.get(1)),
    }),
];

pub(super) struct Items {
    items: VecDeque<Value>,
    modifications: i32,
}

impl From<Vec<Value>> for Items {
    fn from(items: Vec<Value>) -> Self {
        Self { items: items.into(), modifications: 0 }
    }
}

impl Items {
    /// The items, for a change that iterators must notice.
    fn modify(&mut self) -> &mut VecDeque<Value> {
        self.modifications = self.modifications.wrapping_add(1);
        &mut self.items
    }
}

impl Payload for Items {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        self.items.iter().for_each(|&item| Node::visit(item, visit));
    }

    fn size(&self) -> usize {
        self.items.len() * size_of::<Value>()
    }
}

/// Any list or deque. One with [`Items`] is used directly, and any other through its own methods.
#[derive(Clone, Copy)]
pub(super) struct List(pub Value);

impl List {
    fn stored<'a>(self, vm: &'a mut Vm) -> Option<&'a mut Items> {
        vm.peek::<Items>(self.0)?;
        vm.payload(self.0).ok()
    }

    pub fn size(self, vm: &mut Vm) -> Result<usize> {
        vm.peek::<Items>(self.0).map(|stored| stored.items.len()).map_or_else(|| vm.size(self.0), Ok)
    }

    /// A stored item, pinned.
    pub fn peek(self, vm: &mut Vm, index: usize) -> Option<Value> {
        let item = *vm.peek::<Items>(self.0)?.items.get(index)?;
        Some(vm.pin(item))
    }

    pub fn get(self, vm: &mut Vm, index: i32) -> Result<Value> {
        let Some(stored) = self.stored(vm) else {
            return vm.call(self.0, "get(I)Ljava/lang/Object;", &[index.into()]);
        };
        let item = stored.items[check_index(index, stored.items.len(), INDEX)?];
        Ok(vm.pin(item))
    }

    pub fn set(self, vm: &mut Vm, index: i32, item: Value) -> Result<Value> {
        let Some(stored) = self.stored(vm) else {
            return vm.call(self.0, "set(ILjava/lang/Object;)Ljava/lang/Object;", &[index.into(), item]);
        };
        let index = check_index(index, stored.items.len(), INDEX)?;
        let before = std::mem::replace(&mut stored.items[index], item);
        Ok(vm.pin(before))
    }

    pub fn insert(self, vm: &mut Vm, index: i32, item: Value) -> Result<Value> {
        vm.reserve(size_of::<Value>())?;
        let Some(stored) = self.stored(vm) else {
            return vm.call(self.0, "add(ILjava/lang/Object;)V", &[index.into(), item]);
        };
        let index = check_position(index, stored.items.len())?;
        stored.modify().insert(index, item);
        VOID
    }

    pub fn push(self, vm: &mut Vm, item: Value) -> Result<Value> {
        vm.reserve(size_of::<Value>())?;
        let Some(stored) = self.stored(vm) else { return vm.call(self.0, ADD, &[item]) };
        stored.modify().push_back(item);
        Ok(true.into())
    }

    pub fn remove(self, vm: &mut Vm, index: i32) -> Result<Value> {
        let Some(stored) = self.stored(vm) else {
            return vm.call(self.0, "remove(I)Ljava/lang/Object;", &[index.into()]);
        };
        let index = check_index(index, stored.items.len(), INDEX)?;
        let removed = stored.modify().remove(index).unwrap_or_default();
        Ok(vm.pin(removed))
    }

    /// The range must be within the list.
    pub fn remove_range(self, vm: &mut Vm, range: Range<usize>) -> Result<Value> {
        let Some(stored) = self.stored(vm) else {
            return vm.call(self.0, "removeRange(II)V", &[range.start.into(), range.end.into()]);
        };
        stored.modify().drain(range);
        VOID
    }

    /// Replaces the items with as many others.
    pub fn rewrite(
        self,
        vm: &mut Vm,
        change: impl FnOnce(&mut Vm, Vec<Value>) -> Result<Vec<Value>>,
    ) -> Result<Value> {
        let (expected, items) = (self.modifications(vm), vm.elements(self.0)?);
        let items = change(vm, items)?;
        self.check_unchanged(vm, expected)?;
        (0..).zip(items).try_for_each(|(index, item)| self.set(vm, index, item).map(drop)).map(Value::from)
    }

    /// How often the list, or the one that it is a part of, has changed its size.
    pub fn modifications(self, vm: &Vm) -> i32 {
        let whole =
            std::iter::successors(Some(self), |&list| parent_of_sublist(vm, list)).last().unwrap_or(self);
        vm.peek::<Items>(whole.0).map_or(0, |stored| stored.modifications)
    }

    pub fn check_unchanged(self, vm: &Vm, expected: i32) -> Result<()> {
        if self.modifications(vm) == expected { Ok(()) } else { throw(CONCURRENT_MODIFICATION, "") }
    }
}

/// A place between items, or at either end.
pub(super) fn check_position(index: i32, size: usize) -> Result<usize> {
    check_index(index, size + 1, INDEX).or_else(|_| throw(INDEX, format!("Index: {index}, Size: {size}")))
}

fn insert_all(vm: &mut Vm, list: List, index: i32, collection: Value) -> Result<Value> {
    check_position(index, list.size(vm)?)?;
    let items = vm.elements(collection)?;
    (index..).zip(&items).try_for_each(|(index, &item)| list.insert(vm, index, item).map(drop))?;
    Ok((!items.is_empty()).into())
}

pub(super) fn last_index_of(vm: &mut Vm, args: &Args) -> Result<Option<usize>> {
    for (index, item) in vm.elements(args.get(0))?.into_iter().enumerate().rev() {
        if vm.equal(args.get(1), item)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

pub(super) fn remove_first_occurrence(vm: &mut Vm, args: &Args) -> Result<Value> {
    let found = vm.find(args.get(0), |vm, item| vm.equal(args.get(1), item))?;
    remove_found(vm, args, found)
}

pub(super) fn remove_found(vm: &mut Vm, args: &Args, found: Option<usize>) -> Result<Value> {
    Ok(found.map(|index| List(args.get(0)).remove(vm, index as i32)).transpose()?.is_some().into())
}

fn remove_matching(vm: &mut Vm, args: &Args) -> Result<Value> {
    args.object(1)?;
    let mut kept = VecDeque::new();
    vm.each(args.get(0), |vm, item| {
        is_doomed(vm, args, item).map(|doomed| kept.extend((!doomed).then_some(item)))
    })?;
    let stored = vm.payload::<Items>(args.get(0))?;
    let changed = kept.len() < stored.items.len();
    if changed {
        *stored.modify() = kept;
    }
    Ok(changed.into())
}

fn equals(vm: &mut Vm, args: &Args) -> Result<Value> {
    if args.get(0) == args.get(1) || !vm.is(args.get(1), "java/util/List") {
        return Ok((args.get(0) == args.get(1)).into());
    }
    let others = vm.call(args.get(1), ITERATOR, &[])?;
    let differing = vm.find(args.get(0), |vm, item| {
        vm.advance(others)?.map_or(Ok(true), |other| Ok(!vm.equal(item, other)?))
    })?;
    Ok((differing.is_none() && vm.advance(others)?.is_none()).into())
}

fn iterate_over_snapshot(vm: &mut Vm, args: &Args) -> Result<Value> {
    let items = vm.payload::<Items>(args.get(0))?.items.clone();
    let snapshot =
        vm.new_list(items.into()).and_then(|copy| unmodifiable::view(vm, unmodifiable::LIST, copy))?;
    vm.forward(snapshot, args)
}

impl Vm<'_> {
    /// A new `ArrayList`.
    pub(in crate::library) fn new_list(&mut self, items: Vec<Value>) -> Result<Value> {
        self.new_with(ARRAY_LIST, Items::from(items))
    }

    /// `Object.clone`, for an object with a payload.
    pub(super) fn clone_with(&mut self, original: Obj, payload: impl Payload) -> Result<Value> {
        self.reserve(0)?;
        let copy = self.new_instance(self.class_of(original), Data::None);
        self[copy].fields = self[original].fields.clone();
        self.set_payload(copy.into(), payload)
    }
}
