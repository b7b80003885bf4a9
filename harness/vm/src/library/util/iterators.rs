//! `Iterator` and `Enumeration`, and the iterators and sublists of lists.

use super::collection::{ITERATOR, NEXT};
use super::list::{ABSTRACT_LIST, CONCURRENT_MODIFICATION, List, check_position};
use crate::library::prelude::*;

const LIST_ITERATOR: &str = "java/util/AbstractList$ListItr";
const SUBLIST: &str = "java/util/AbstractList$SubList";
const ENUMERATOR: &str = "java/util/Collections$Enumerator";

pub(super) const CLASSES: &[Blueprint] = &[
    class(
        "java/util/Iterator",
        &[&[
            ("remove", |_, _| throw(UNSUPPORTED_OPERATION, "remove")),
            ("forEachRemaining", for_each_remaining),
        ]],
    ),
    class(
        "java/util/Enumeration",
        &[&[("asIterator", |vm, args| {
            let items = vm.enumerated(args.get(0))?;
            vm.new_enumeration(items)
        })]],
    ),
    class(LIST_ITERATOR, &[CURSOR]).extends(&[OBJECT, "java/util/ListIterator"]),
    class(SUBLIST, &[PART]).extends(&[ABSTRACT_LIST, "java/util/RandomAccess"]),
    class(ENUMERATOR, &[ENUMERATION])
        .extends(&[OBJECT, "java/util/Enumeration", "java/util/Iterator"])
        .fields(&["iterator"]),
];

const CURSOR: Methods = &[
    ("hasNext", |vm, args| {
        let cursor = *vm.payload::<Cursor>(args.get(0))?;
        Ok((cursor.next as usize != cursor.list.size(vm)?).into())
    }),
    ("hasPrevious", |vm, args| Ok((vm.payload::<Cursor>(args.get(0))?.next != 0).into())),
    ("nextIndex", |vm, args| Ok(vm.payload::<Cursor>(args.get(0))?.next.into())),
    ("previousIndex", |vm, args| Ok((vm.payload::<Cursor>(args.get(0))?.next - 1).into())),
    ("next", |vm, args| step(vm, args, |vm, cursor| cursor.visit(vm, cursor.next, cursor.next + 1))),
    ("previous", |vm, args| step(vm, args, |vm, cursor| cursor.visit(vm, cursor.next - 1, cursor.next - 1))),
    ("set", |vm, args| step(vm, args, |vm, cursor| cursor.list.set(vm, cursor.current()?, args.get(1)))),
    ("remove", |vm, args| {
        step(vm, args, |vm, cursor| {
            (cursor.next, cursor.last) = (cursor.current()?, None);
            cursor.list.remove(vm, cursor.next)
        })
    }),
    ("add", |vm, args| {
        step(vm, args, |vm, cursor| {
            (cursor.next, cursor.last) = (cursor.next + 1, None);
            cursor.list.insert(vm, cursor.next - 1, args.get(1))
        })
    }),
];

const PART: Methods = &[
    ("size", |vm, args| Ok(part(vm, args)?.size.into())),
    ("get", |vm, args| part(vm, args).and_then(|part| part.parent.get(vm, part.index(args)?))),
    ("set", |vm, args| part(vm, args).and_then(|part| part.parent.set(vm, part.index(args)?, args.get(2)))),
    ("add(I", |vm, args| {
        let part = part(vm, args)?;
        part.parent.insert(
            vm,
            (part.offset + check_position(args.int(1)?, part.size)?) as i32,
            args.get(2),
        )?;
        part.resize(vm, args, part.size + 1)
    }),
    ("remove(I", |vm, args| {
        let part = part(vm, args)?;
        let removed = part.parent.remove(vm, part.index(args)?)?;
        part.resize(vm, args, part.size - 1).and(Ok(removed))
    }),
    ("removeRange", |vm, args| {
        let part = part(vm, args)?;
        let range = check_range(args.int(1)?, args.int(2)?, part.size, INDEX)?;
        part.parent.remove_range(vm, part.offset + range.start..part.offset + range.end)?;
        part.resize(vm, args, part.size - range.len())
    }),
];

const ENUMERATION: Methods = &[
    ("hasMoreElements", |vm, args| vm.call(args.get(0), "hasNext()Z", &[])),
    ("nextElement", |vm, args| vm.call(args.get(0), NEXT, &[])),
    ("hasNext", delegate),
    ("next", delegate),
];

#[derive(Clone, Copy)]
struct Cursor {
    list: List,
    next: i32,
    /// The index of the item that `set` and `remove` would act on.
    last: Option<i32>,
    expected: i32,
}

impl Payload for Cursor {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        Node::visit(self.list.0, visit);
    }
}

impl Cursor {
    fn current(&self) -> Result<i32> {
        self.last.ok_or_else(|| error(ILLEGAL_STATE, ""))
    }

    fn visit(&mut self, vm: &mut Vm, index: i32, next: i32) -> Result<Value> {
        (self.last, self.next) = (Some(index), next);
        check_index(index, self.list.size(vm)?, NO_SUCH_ELEMENT).or_else(|_| throw(NO_SUCH_ELEMENT, ""))?;
        self.list.get(vm, index)
    }
}

/// Moves a list's iterator, unless something else has changed the list or the move fails.
fn step(
    vm: &mut Vm,
    args: &Args,
    action: impl FnOnce(&mut Vm, &mut Cursor) -> Result<Value>,
) -> Result<Value> {
    let mut cursor = *vm.payload::<Cursor>(args.get(0))?;
    cursor.list.check_unchanged(vm, cursor.expected)?;
    let result = action(vm, &mut cursor)?;
    *vm.payload(args.get(0))? = Cursor { expected: cursor.list.modifications(vm), ..cursor };
    Ok(result)
}

pub(super) fn new_list_iterator(vm: &mut Vm, list: List, next: i32) -> Result<Value> {
    check_position(next, list.size(vm)?)?;
    vm.new_with(LIST_ITERATOR, Cursor { list, next, last: None, expected: list.modifications(vm) })
}

#[derive(Clone, Copy)]
struct Part {
    parent: List,
    offset: usize,
    size: usize,
    expected: i32,
}

impl Payload for Part {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        Node::visit(self.parent.0, visit);
    }
}

impl Part {
    fn index(&self, args: &Args) -> Result<i32> {
        Ok((self.offset + check_index(args.int(1)?, self.size, INDEX)?) as i32)
    }

    fn resize(self, vm: &mut Vm, args: &Args, size: usize) -> Result<Value> {
        *vm.payload(args.get(0))? = Self { size, expected: self.parent.modifications(vm), ..self };
        VOID
    }
}

fn part(vm: &mut Vm, args: &Args) -> Result<Part> {
    let part = *vm.payload::<Part>(args.get(0))?;
    if part.parent.modifications(vm) == part.expected { Ok(part) } else { throw(CONCURRENT_MODIFICATION, "") }
}

pub(super) fn new_sublist(vm: &mut Vm, parent: List, start: i32, end: i32) -> Result<Value> {
    let size = parent.size(vm)?;
    let is_reversed = start > end && start >= 0 && end <= size as i32;
    let range = check_range(start, end, size, if is_reversed { ILLEGAL_ARGUMENT } else { INDEX })?;
    vm.new_with(
        SUBLIST,
        Part { parent, offset: range.start, size: range.len(), expected: parent.modifications(vm) },
    )
}

pub(super) fn parent_of_sublist(vm: &Vm, list: List) -> Option<List> {
    vm.peek::<Part>(list.0).map(|part| part.parent)
}

fn for_each_remaining(vm: &mut Vm, args: &Args) -> Result<Value> {
    let action = args.required(1)?;
    while let Some(item) = vm.advance(args.get(0))? {
        vm.accept(action, item)?;
    }
    VOID
}

/// An `Enumeration` of a collection.
pub(super) fn enumerate(vm: &mut Vm, collection: Value) -> Result<Value> {
    let iterator = vm.call(collection, ITERATOR, &[])?;
    vm.new_with_fields(ENUMERATOR, &[iterator])
}

impl Vm<'_> {
    /// An object that is both an `Enumeration` and an `Iterator` of the items.
    pub(in crate::library) fn new_enumeration(&mut self, items: Vec<Value>) -> Result<Value> {
        self.new_list(items).and_then(|list| enumerate(self, list))
    }

    /// What is left of an `Enumeration`, pinned.
    pub(in crate::library) fn enumerated(&mut self, enumeration: Value) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        while self.call_boolean(enumeration, "hasMoreElements()Z", &[])? {
            self.reserve(size_of::<Value>())?;
            items.push(self.call(enumeration, "nextElement()Ljava/lang/Object;", &[])?);
        }
        Ok(items)
    }
}
