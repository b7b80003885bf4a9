//! `Set`, `AbstractSet` and the sets that have a table, with the navigation that they share with maps.

use super::collection::{COLLECTION, contains_all};
use super::deque::required;
use super::map::{Map, TABLE};
use super::map_views::{self, Yield, new_iterator};
use super::table::Slot;
use super::unmodifiable;
use crate::library::prelude::*;

pub(super) const ABSTRACT_SET: &str = "java/util/AbstractSet";
pub(super) const CONCURRENT_SET: &str = "java/util/concurrent/ConcurrentHashMap$NewKeySet";
pub(super) const CONCURRENT_KEYS: &str = "java/util/concurrent/ConcurrentHashMap$Keys";
pub(super) const SET_FROM_MAP: &str = "java/util/Collections$SetFromMap";
const KEY_SET_VIEW: &str = "java/util/concurrent/ConcurrentHashMap$KeySetView";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/util/Set", &[unmodifiable::SET_FACTORIES]),
    class(ABSTRACT_SET, &[SET, COLLECTION]),
    class("java/util/HashSet", &[STORED, TABLE, COLLECTION]),
    class("java/util/LinkedHashSet", &[ORDERED, TABLE]),
    class("java/util/TreeSet", &[STORED, ORDERED, TABLE, COLLECTION]),
    class(CONCURRENT_SET, &[STORED, TABLE, SET, COLLECTION]).extends(&[KEY_SET_VIEW]),
    class(CONCURRENT_KEYS, &[map_views::KEYS, map_views::VIEW, SET, COLLECTION])
        .extends(&[KEY_SET_VIEW])
        .fields(&["map"]),
    class(
        SET_FROM_MAP,
        &[
            &[("add", |vm, args| vm.parts(args.get(0)).and_then(|[map]| add(vm, map, args.get(1))))],
            map_views::KEYS,
            map_views::VIEW,
        ],
    )
    .extends(&[ABSTRACT_SET])
    .fields(&["map"]),
];

const SET: Methods = &[
    ("hashCode", |vm, args| sum_of_hashes(vm, args.get(0))),
    ("equals", |vm, args| {
        if !vm.is(args.get(1), "java/util/Set") || vm.size(args.get(0))? != vm.size(args.get(1))? {
            return Ok(false.into());
        }
        let agree = contains_all(vm, args.get(0), args.get(1));
        false_if_refused(vm, agree)
    }),
];

const STORED: Methods = &[
    ("add", |vm, args| add(vm, args.get(0), args.get(1))),
    ("contains", |vm, args| Ok(Map(args.get(0)).get(vm, args.get(1))?.is_some().into())),
    ("remove", |vm, args| Ok(Map(args.get(0)).remove(vm, args.get(1))?.is_some().into())),
    ("iterator", |vm, args| new_iterator(vm, Map(args.get(0)), Yield::Keys)),
];

const ORDERED: Methods = &[
    ("first", end),
    ("last", end),
    ("getFirst", end),
    ("getLast", end),
    ("removeFirst", end),
    ("removeLast", end),
    ("pollFirst", |vm, args| Ok(end_node(vm, args)?.map_or(Value::Null, |node| vm.key_of(node)))),
    ("pollLast", |vm, args| Ok(end_node(vm, args)?.map_or(Value::Null, |node| vm.key_of(node)))),
    ("lower", nearest_key),
    ("floor", nearest_key),
    ("ceiling", nearest_key),
    ("higher", nearest_key),
];

fn add(vm: &mut Vm, map: Value, key: Value) -> Result<Value> {
    let present = vm.boxed(true.into(), Element::Boolean)?;
    Ok(Map(map).put(vm, [key, present], false)?.is_none().into())
}

pub(super) fn sum_of_hashes(vm: &mut Vm, collection: Value) -> Result<Value> {
    let mut sum = 0_i32;
    vm.each(collection, |vm, item| vm.hash_of(item).map(|hash| sum = sum.wrapping_add(hash)))?;
    Ok(sum.into())
}

/// For `equals`, a key that the other side refuses to look up is one that it lacks.
pub(super) fn false_if_refused(vm: &Vm, answer: Result<bool>) -> Result<Value> {
    let is_refusal = |thrown: &Abrupt| vm.catches(NULL_POINTER, thrown) || vm.catches(CLASS_CAST, thrown);
    answer.or_else(|thrown| if is_refusal(&thrown) { Ok(false) } else { Err(thrown) }).map(Value::from)
}

/// The node at the end that the running method names, which is removed if the name says so.
pub(super) fn end_node(vm: &mut Vm, args: &Args) -> Result<Option<Obj>> {
    let name = vm.method_name(args).to_ascii_lowercase();
    let table = vm.table(args.get(0))?;
    let node = if name.contains("last") { table.last() } else { table.from(0).map(|found| found.1) };
    if let Some(node) = node.filter(|_| name.starts_with("poll") || name.starts_with("remove")) {
        vm.remove_node(args.get(0), node)?;
    }
    Ok(node)
}

pub(super) fn end(vm: &mut Vm, args: &Args) -> Result<Value> {
    required(Ok(end_node(vm, args)?.map(|node| vm.key_of(node))))
}

/// The node that the running `lower`, `floor`, `ceiling` or `higher` asks for.
pub(super) fn nearest_node(vm: &mut Vm, args: &Args) -> Result<Option<Obj>> {
    let (at, slot) = vm.search_sorted(args.get(0), args.get(1))?;
    let after = at + usize::from(matches!(slot, Slot::Occupied(_)));
    let index = match vm.method_name(args).trim_end_matches("Key").trim_end_matches("Entry") {
        "lower" => at.wrapping_sub(1),
        "floor" => after.wrapping_sub(1),
        "ceiling" => at,
        _ => after,
    };
    Ok(vm.table(args.get(0))?.sorted.get(index).copied())
}

pub(super) fn nearest_key(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(nearest_node(vm, args)?.map_or(Value::Null, |node| vm.key_of(node)))
}
