//! `Collections`.

use super::arrays::binary_search;
use super::collection::{CONTAINS, add_all};
use super::deque::required;
use super::iterators::enumerate;
use super::list::List;
use super::unmodifiable::{COLLECTION, LIST, MAP, SET, new_map, new_set, view};
use super::{Random, comparator, set};
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] =
    &[class("java/util/Collections", &[FACTORIES, ALGORITHMS]).statics(&[
        ("EMPTY_LIST", |vm| fixed_list(vm, Vec::new())),
        ("EMPTY_SET", |vm| new_set(vm, &[]).and_then(|set| view(vm, SET, set))),
        ("EMPTY_MAP", |vm| new_map(vm, Vec::new()).and_then(|map| view(vm, MAP, map))),
    ])];

const FACTORIES: Methods = &[
    ("emptyList", |vm, _| vm.static_mut("java/util/Collections", "EMPTY_LIST").copied()),
    ("emptySet", |vm, _| vm.static_mut("java/util/Collections", "EMPTY_SET").copied()),
    ("emptyMap", |vm, _| vm.static_mut("java/util/Collections", "EMPTY_MAP").copied()),
    ("emptyIterator", |vm, _| vm.new_enumeration(Vec::new())),
    ("emptyEnumeration", |vm, _| vm.new_enumeration(Vec::new())),
    ("singletonList", |vm, args| fixed_list(vm, args.all().to_vec())),
    ("singleton", |vm, args| new_set(vm, args.all()).and_then(|set| view(vm, SET, set))),
    ("singletonMap", |vm, args| {
        new_map(vm, vec![[args.get(0), args.get(1)]]).and_then(|map| view(vm, MAP, map))
    }),
    ("nCopies", |vm, args| {
        let count = check_index(args.int(0)?, usize::MAX, ILLEGAL_ARGUMENT)?;
        vm.reserve(count * size_of::<Value>())?;
        fixed_list(vm, vec![args.get(1); count])
    }),
    ("unmodifiableCollection", |vm, args| view(vm, COLLECTION, args.get(0))),
    ("unmodifiableList", |vm, args| view(vm, LIST, args.get(0))),
    ("unmodifiableSet", |vm, args| view(vm, SET, args.get(0))),
    ("unmodifiableMap", |vm, args| view(vm, MAP, args.get(0))),
    // With one thread there is nobody to lock out.
    ("synchronizedCollection", |_, args| args.required(0)),
    ("synchronizedList", |_, args| args.required(0)),
    ("synchronizedSet", |_, args| args.required(0)),
    ("synchronizedMap", |_, args| args.required(0)),
    ("newSetFromMap", |vm, args| match vm.size(args.get(0))? {
        0 => view(vm, set::SET_FROM_MAP, args.get(0)),
        _ => throw(ILLEGAL_ARGUMENT, "Map is non-empty"),
    }),
    ("enumeration", |vm, args| enumerate(vm, args.get(0))),
    ("list", |vm, args| vm.enumerated(args.get(0)).and_then(|items| vm.new_list(items))),
    ("reverseOrder", |vm, args| comparator::reversed(vm, args.get(0))),
];

const ALGORITHMS: Methods = &[
    ("sort", |vm, args| {
        vm.call(args.get(0), "sort(Ljava/util/Comparator;)V", &[args.get(1).object().into()])
    }),
    ("binarySearch", |vm, args| {
        let list = List(args.get(0));
        binary_search(0..list.size(vm)?, |index| {
            list.get(vm, index).and_then(|item| vm.compare(args.get(2), item, args.get(1)))
        })
    }),
    ("reverse", |vm, args| rearrange(vm, args, <[Value]>::reverse)),
    ("fill", |vm, args| rearrange(vm, args, |items| items.fill(args.get(1)))),
    ("rotate", |vm, args| {
        let distance = args.int(1)?;
        rearrange(vm, args, |items| {
            items.rotate_right(distance.checked_rem_euclid(items.len() as i32).unwrap_or(0) as usize)
        })
    }),
    ("swap", |vm, args| swap(vm, List(args.get(0)), args.int(1)?, args.int(2)?).map(Value::from)),
    ("shuffle", |vm, args| {
        let list = List(args.get(0));
        let random = if args.all().len() > 1 {
            args.get(1)
        } else {
            vm.new_with("java/util/Random", Random::unseeded())?
        };
        for count in (2..=list.size(vm)? as i32).rev() {
            let chosen = vm.call(random, "nextInt(I)I", &[count.into()])?.int()?;
            swap(vm, list, count - 1, chosen)?;
        }
        VOID
    }),
    ("max", |vm, args| {
        required(vm.elements(args.get(0)).and_then(|items| extreme(vm, items, args.get(1), 1)))
    }),
    ("min", |vm, args| {
        required(vm.elements(args.get(0)).and_then(|items| extreme(vm, items, args.get(1), -1)))
    }),
    ("addAll", |vm, args| {
        let items = vm.components(args.get(1)).and_then(|items| vm.new_list(items))?;
        add_all(vm, args.get(0), items)
    }),
    ("frequency", |vm, args| {
        let mut count = 0;
        vm.each(args.get(0), |vm, item| vm.equal(args.get(1), item).map(|same| count += i32::from(same)))?;
        Ok(count.into())
    }),
    ("disjoint", |vm, args| {
        Ok(vm.find(args.get(0), |vm, item| vm.call_boolean(args.get(1), CONTAINS, &[item]))?.is_none().into())
    }),
];

pub(super) fn fixed_list(vm: &mut Vm, items: Vec<Value>) -> Result<Value> {
    vm.new_list(items).and_then(|list| view(vm, LIST, list))
}

fn rearrange(vm: &mut Vm, args: &Args, change: impl FnOnce(&mut [Value])) -> Result<Value> {
    List(args.get(0)).rewrite(vm, |_, mut items| {
        change(&mut items);
        Ok(items)
    })
}

fn swap(vm: &mut Vm, list: List, one: i32, other: i32) -> Result<()> {
    let displaced = list.get(vm, one).and_then(|item| list.set(vm, other, item))?;
    list.set(vm, one, displaced).map(drop)
}

/// The first item that no other is beyond, in the direction of `sign`.
pub(super) fn extreme(vm: &mut Vm, items: Vec<Value>, comparator: Value, sign: i32) -> Result<Option<Value>> {
    let mut best = None;
    for item in items {
        if best.map_or(Ok(sign), |best| vm.compare(comparator, item, best))?.signum() == sign {
            best = Some(item);
        }
    }
    Ok(best)
}
