//! What any `Iterable` or `Collection` can do with its iterator alone.

use super::list::{ARRAY_LIST, List};
use crate::library::lang::text::utf16;
use crate::library::prelude::*;

pub(super) const ABSTRACT_COLLECTION: &str = "java/util/AbstractCollection";
pub(super) const ADD: &str = "add(Ljava/lang/Object;)Z";
pub(super) const CONTAINS: &str = "contains(Ljava/lang/Object;)Z";
pub(super) const ITERATOR: &str = "iterator()Ljava/util/Iterator;";
pub(super) const NEXT: &str = "next()Ljava/lang/Object;";
pub(super) const OBJECTS: &str = "[Ljava/lang/Object;";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/lang/Iterable", &[COLLECTION]),
    class("java/util/Collection", &[COLLECTION, super::stream::SOURCES]),
    class(ABSTRACT_COLLECTION, &[COLLECTION]),
];

pub(super) const COLLECTION: Methods = &[
    ("<init>()", nothing),
    ("isEmpty", |vm, args| Ok((vm.size(args.get(0))? == 0).into())),
    ("contains", |vm, args| {
        Ok(vm.find(args.get(0), |vm, item| vm.equal(args.get(1), item))?.is_some().into())
    }),
    ("containsAll", |vm, args| Ok(contains_all(vm, args.get(0), args.get(1))?.into())),
    ("toArray()", |vm, args| vm.elements(args.get(0)).and_then(|items| vm.array_of(OBJECTS, &items))),
    ("toArray([", |vm, args| vm.elements(args.get(0)).and_then(|items| fill_array(vm, args.get(1), &items))),
    ("toArray", |vm, args| {
        let array = vm.call(args.get(1), "apply(I)Ljava/lang/Object;", &[0.into()])?;
        vm.call(args.get(0), "toArray([Ljava/lang/Object;)[Ljava/lang/Object;", &[array])
    }),
    ("forEach", |vm, args| {
        let action = args.required(1)?;
        vm.each(args.get(0), |vm, item| vm.accept(action, item))
    }),
    ("add", refuse),
    ("addAll(Ljava", |vm, args| add_all(vm, args.get(0), args.get(1))),
    ("remove(Ljava", |vm, args| remove_where(vm, args.get(0), 1, |vm, item| vm.equal(args.get(1), item))),
    ("removeAll", remove_matching),
    ("retainAll", remove_matching),
    ("removeIf", remove_matching),
    ("clear", |vm, args| remove_where(vm, args.get(0), usize::MAX, |_, _| Ok(true))),
    ("toString", |vm, args| {
        let (own, mut items) = (vm.literal("(this Collection)")?, vm.elements(args.get(0))?);
        items.iter_mut().filter(|item| **item == args.get(0)).for_each(|item| *item = own);
        bracketed(vm, "[", &items, "]")
    }),
];

pub(super) fn bracketed(vm: &mut Vm, open: &str, items: &[Value], close: &str) -> Result<Value> {
    let joined = vm.join(items, &utf16(", "))?;
    vm.new_text(&[utf16(open), joined, utf16(close)].concat())
}

pub(super) fn contains_all(vm: &mut Vm, collection: Value, items: Value) -> Result<bool> {
    Ok(vm.find(items, |vm, item| Ok(!vm.call_boolean(collection, CONTAINS, &[item])?))?.is_none())
}

pub(super) fn add_all(vm: &mut Vm, collection: Value, items: Value) -> Result<Value> {
    let mut changed = false;
    vm.each(items, |vm, item| vm.call_boolean(collection, ADD, &[item]).map(|added| changed |= added))?;
    Ok(changed.into())
}

/// `toArray`: into the array if it is long enough, and else into a new one of its class.
pub(super) fn fill_array(vm: &mut Vm, mut array: Value, items: &[Value]) -> Result<Value> {
    if vm.array(array)?.len() < items.len() {
        array = vm.new_array(vm.class_of(array.non_null()?), items.len() as i32)?.into();
    }
    let length = vm.array(array)?.len() as i32;
    (0..length)
        .zip(items.iter().chain(&[Value::Null]))
        .try_for_each(|(index, &item)| vm.store_component(array, index, item))?;
    Ok(array)
}

/// Whether the running `removeAll`, `retainAll` or `removeIf` removes an item.
pub(super) fn is_doomed(vm: &mut Vm, args: &Args, item: Value) -> Result<bool> {
    match vm.method_name(args) {
        "removeIf" => vm.test(args.get(1), item),
        "removeAll" => vm.call_boolean(args.get(1), CONTAINS, &[item]),
        _ => vm.call_boolean(args.get(1), CONTAINS, &[item]).map(|kept| !kept),
    }
}

fn remove_matching(vm: &mut Vm, args: &Args) -> Result<Value> {
    args.object(1)?;
    remove_where(vm, args.get(0), usize::MAX, |vm, item| is_doomed(vm, args, item))
}

fn remove_where(
    vm: &mut Vm,
    collection: Value,
    limit: usize,
    mut test: impl FnMut(&mut Vm, Value) -> Result<bool>,
) -> Result<Value> {
    let (iterator, mut removed) = (vm.call(collection, ITERATOR, &[])?, 0);
    while removed < limit
        && let Some(item) = vm.advance(iterator)?
    {
        if test(vm, item)? {
            vm.call(iterator, "remove()V", &[])?;
            removed += 1;
        }
    }
    Ok((removed > 0).into())
}

impl Vm<'_> {
    /// The size of a collection or a map.
    pub(super) fn size(&mut self, collection: Value) -> Result<usize> {
        Ok(self.call(collection, "size()I", &[])?.int()?.max(0) as usize)
    }

    /// The next item of an `Iterator`.
    pub(super) fn advance(&mut self, iterator: Value) -> Result<Option<Value>> {
        self.call_boolean(iterator, "hasNext()Z", &[])?.then(|| self.call(iterator, NEXT, &[])).transpose()
    }

    /// The position of the first item of an `Iterable` that passes a test.
    pub(super) fn find(
        &mut self,
        iterable: Value,
        mut test: impl FnMut(&mut Self, Value) -> Result<bool>,
    ) -> Result<Option<usize>> {
        // The commonest collection needs no iterator object.
        let is_plain = self.name(self.class_of(iterable.non_null()?)) == ARRAY_LIST;
        let (list, iterator) =
            (List(iterable), if is_plain { Value::Null } else { self.call(iterable, ITERATOR, &[])? });
        let expected = list.modifications(self);
        for index in 0.. {
            let item = match is_plain {
                true => list.check_unchanged(self, expected).map(|()| list.peek(self, index))?,
                false => self.advance(iterator)?,
            };
            let Some(item) = item else { break };
            if test(self, item)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Acts on each item of an `Iterable`.
    pub(super) fn each(
        &mut self,
        iterable: Value,
        mut action: impl FnMut(&mut Self, Value) -> Result<()>,
    ) -> Result<Value> {
        self.find(iterable, |vm, item| action(vm, item).map(|()| false)).and(VOID)
    }

    /// The items of an `Iterable`, pinned.
    pub(in crate::library) fn elements(&mut self, iterable: Value) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        self.each(iterable, |vm, item| vm.reserve(size_of::<Value>()).map(|()| items.push(item)))?;
        Ok(items)
    }
}
