//! The entries of maps, their key, value and entry views, and the iterator of any [`Table`].

use super::collection::ABSTRACT_COLLECTION;
use super::list::CONCURRENT_MODIFICATION;
use super::map::Map;
use super::set::ABSTRACT_SET;
use super::table::{Kind, NODE, NODE_FIELDS, Place, VALUE, WEAK_NODE};
use crate::library::lang::text::utf16;
use crate::library::prelude::*;

pub(super) const ENTRY: &str = "java/util/Map$Entry";
pub(super) const ENTRY_SET: &str = "java/util/HashMap$EntrySet";
pub(super) const IMMUTABLE_ENTRY: &str = "java/util/AbstractMap$SimpleImmutableEntry";
const KEY_SET: &str = "java/util/HashMap$KeySet";
const VALUES: &str = "java/util/HashMap$Values";
const ITERATOR: &str = "java/util/HashMap$HashIterator";

pub(super) const CLASSES: &[Blueprint] = &[
    class(NODE, &[PAIR]).extends(&[OBJECT, ENTRY]).fields(NODE_FIELDS),
    class(WEAK_NODE, &[PAIR]).extends(&["java/lang/ref/WeakReference", ENTRY]).fields(NODE_FIELDS),
    class("java/util/AbstractMap$SimpleEntry", &[SIMPLE, PAIR]).fields(&["key", "value"]),
    class(IMMUTABLE_ENTRY, &[&[("setValue", refuse)], SIMPLE, PAIR]).fields(&["key", "value"]),
    class(KEY_SET, &[KEYS, VIEW]).extends(&[ABSTRACT_SET]).fields(&["map"]),
    class(VALUES, &[&[("iterator", |vm, args| view_iterator(vm, args, Yield::Values))], VIEW])
        .extends(&[ABSTRACT_COLLECTION])
        .fields(&["map"]),
    class(ENTRY_SET, &[ENTRIES, VIEW]).extends(&[ABSTRACT_SET]).fields(&["map"]),
    class(ITERATOR, &[WALK]).extends(&[OBJECT, "java/util/Iterator"]),
];

pub(super) const VIEWS: Methods = &[
    ("keySet()Ljava/util/concurrent", |vm, args| {
        vm.new_with_fields(super::set::CONCURRENT_KEYS, &[args.get(0)])
    }),
    ("keySet()", |vm, args| vm.new_with_fields(KEY_SET, &[args.get(0)])),
    ("values", |vm, args| vm.new_with_fields(VALUES, &[args.get(0)])),
    ("entrySet", |vm, args| vm.new_with_fields(ENTRY_SET, &[args.get(0)])),
];

const SIMPLE: Methods = &[("<init>", |vm, args| {
    let parts = if args.all().len() > 2 { [args.get(1), args.get(2)] } else { entry_parts(vm, args.get(1))? };
    vm.set_parts(args.get(0), parts)
})];

const PAIR: Methods = &[
    ("getKey", |vm, args| Ok(vm.key_of(args.object(0)?))),
    ("getValue", |vm, args| Ok(vm[args.object(0)?].fields[VALUE])),
    ("setValue", |vm, args| Ok(std::mem::replace(&mut vm[args.object(0)?].fields[VALUE], args.get(1)))),
    ("toString", |vm, args| {
        let pair = entry_parts(vm, args.get(0)).and_then(|parts| vm.join(&parts, &utf16("=")))?;
        vm.new_text(&pair)
    }),
    ("hashCode", |vm, args| {
        entry_parts(vm, args.get(0))
            .and_then(|[key, value]| Ok((vm.hash_of(key)? ^ vm.hash_of(value)?).into()))
    }),
    ("equals", |vm, args| {
        if !vm.is(args.get(1), ENTRY) {
            return Ok(false.into());
        }
        let (own, other) = (entry_parts(vm, args.get(0))?, entry_parts(vm, args.get(1))?);
        Ok((vm.equal(own[0], other[0])? && vm.equal(own[1], other[1])?).into())
    }),
];

pub(super) const VIEW: Methods = &[("size", delegate), ("clear", delegate)];

pub(super) const KEYS: Methods = &[
    ("iterator", |vm, args| view_iterator(vm, args, Yield::Keys)),
    ("contains", |vm, args| vm.call(viewed(vm, args)?.0, "containsKey(Ljava/lang/Object;)Z", &[args.get(1)])),
    ("remove", |vm, args| Ok(viewed(vm, args)?.remove(vm, args.get(1))?.is_some().into())),
];

const ENTRIES: Methods = &[
    ("iterator", |vm, args| view_iterator(vm, args, Yield::Entries)),
    ("contains", |vm, args| {
        let map = viewed(vm, args)?;
        Ok((vm.is(args.get(1), ENTRY)
            && entry_parts(vm, args.get(1)).and_then(|parts| map.has(vm, parts))?)
        .into())
    }),
];

const WALK: Methods = &[
    ("hasNext", |vm, args| Ok(vm.payload::<Walk>(args.get(0))?.upcoming.is_some().into())),
    ("next", |vm, args| {
        let walk = unchanged(vm, args)?;
        let (place, node) = walk.upcoming.ok_or_else(|| error(NO_SUCH_ELEMENT, ""))?;
        let yields = walk.yields;
        walk.current = Some((place, node));
        look_ahead(vm, args.get(0), place + 1)?;
        Ok([vm.key_of(node), vm[node].fields[VALUE], node.into()][yields as usize])
    }),
    ("remove", |vm, args| {
        let walk = unchanged(vm, args)?;
        let (place, node) = walk.current.take().ok_or_else(|| error(ILLEGAL_STATE, ""))?;
        let (map, has_moved_up) = (walk.map, walk.snapshot.is_none());
        vm.remove_node(map.0, node)?;
        vm.payload::<Walk>(args.get(0))?.expected = map.modifications(vm);
        if has_moved_up { look_ahead(vm, args.get(0), place) } else { VOID }
    }),
];

#[derive(Clone, Copy)]
pub(super) enum Yield {
    Keys,
    Values,
    Entries,
}

struct Walk {
    map: Map,
    yields: Yield,
    expected: Option<u32>,
    current: Option<(Place, Obj)>,
    /// Found in advance, as in the JDK, so a change after the last `next` goes unnoticed.
    upcoming: Option<(Place, Obj)>,
    /// The nodes and their keys, for a table that may change while it is walked.
    snapshot: Option<Vec<(Obj, Value)>>,
}

impl Payload for Walk {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        let nodes = self.current.iter().chain(&self.upcoming).map(|found| found.1.into());
        let kept = self.snapshot.iter().flatten().flat_map(|&(node, key)| [node.into(), key]);
        nodes.chain(kept).chain([self.map.0]).for_each(|value| Node::visit(value, visit));
    }

    fn size(&self) -> usize {
        self.snapshot.as_deref().map_or(0, size_of_val)
    }
}

pub(super) fn new_iterator(vm: &mut Vm, map: Map, yields: Yield) -> Result<Value> {
    let table = vm.table(map.0)?;
    let nodes =
        matches!(table.kind, Kind::Concurrent | Kind::Weak).then(|| table.nodes().collect::<Vec<_>>());
    let snapshot = nodes.map(|nodes| nodes.into_iter().map(|node| (node, vm.key_of(node))).collect());
    let iterator = vm.new_with(
        ITERATOR,
        Walk { map, yields, expected: map.modifications(vm), current: None, upcoming: None, snapshot },
    )?;
    look_ahead(vm, iterator, 0).and(Ok(iterator))
}

fn look_ahead(vm: &mut Vm, iterator: Value, place: Place) -> Result<Value> {
    let walk = vm.peek::<Walk>(iterator).ok_or_else(confused)?;
    let upcoming = match (&walk.snapshot, walk.map) {
        (Some(nodes), _) => (place..)
            .zip(nodes[place as usize..].iter().map(|kept| kept.0))
            .find(|found| !vm.is_removed(found.1)),
        (None, map) => vm.table(map.0)?.from(place),
    };
    vm.payload::<Walk>(iterator)?.upcoming = upcoming;
    VOID
}

fn unchanged<'a>(vm: &'a mut Vm, args: &Args) -> Result<&'a mut Walk> {
    let &mut Walk { map, expected, .. } = vm.payload(args.get(0))?;
    if map.modifications(vm) == expected {
        vm.payload(args.get(0))
    } else {
        throw(CONCURRENT_MODIFICATION, "")
    }
}

fn viewed(vm: &Vm, args: &Args) -> Result<Map> {
    vm.parts(args.get(0)).map(|[map]| Map(map))
}

fn view_iterator(vm: &mut Vm, args: &Args, yields: Yield) -> Result<Value> {
    new_iterator(vm, viewed(vm, args)?, yields)
}

/// The key and the value of any `Map.Entry`, pinned.
pub(super) fn entry_parts(vm: &mut Vm, entry: Value) -> Result<[Value; 2]> {
    Ok([
        vm.call(entry, "getKey()Ljava/lang/Object;", &[])?,
        vm.call(entry, "getValue()Ljava/lang/Object;", &[])?,
    ])
}

/// An immutable copy of an entry, or `null` for none.
pub(super) fn snapshot_of(vm: &mut Vm, entry: Option<Obj>) -> Result<Value> {
    entry.map_or(Ok(Value::Null), |entry| {
        entry_parts(vm, entry.into()).and_then(|parts| vm.new_with_fields(IMMUTABLE_ENTRY, &parts))
    })
}
