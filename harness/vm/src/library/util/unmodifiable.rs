//! The unmodifiable views of `Collections`, and the collections of `List.of`, `Set.of` and `Map.of`.

use super::collection::ADD;
use super::map::{LINKED_HASH_MAP, Map};
use super::map_views::{IMMUTABLE_ENTRY, entry_parts, snapshot_of};
use crate::library::prelude::*;

pub(super) const COLLECTION: &str = "java/util/Collections$UnmodifiableCollection";
pub(super) const LIST: &str = "java/util/Collections$UnmodifiableRandomAccessList";
pub(super) const SET: &str = "java/util/Collections$UnmodifiableSet";
pub(super) const MAP: &str = "java/util/Collections$UnmodifiableMap";
const ENTRY_SET: &str = "java/util/Collections$UnmodifiableMap$UnmodifiableEntrySet";
const ITERATOR: &str = "java/util/Collections$UnmodifiableIterator";
const ENTRY_ITERATOR: &str = "java/util/Collections$UnmodifiableMap$EntryIterator";
const IMMUTABLE_LIST: &str = "java/util/ImmutableCollections$ListN";
const IMMUTABLE_SET: &str = "java/util/ImmutableCollections$SetN";
const IMMUTABLE_MAP: &str = "java/util/ImmutableCollections$MapN";
const SERIALIZABLE: &str = "java/io/Serializable";

pub(super) const CLASSES: &[Blueprint] = &[
    class(COLLECTION, &[READ_ONLY])
        .extends(&[OBJECT, "java/util/Collection", SERIALIZABLE])
        .fields(&["viewed"]),
    class(LIST, &[READ_ONLY, BY_VALUE]).extends(&[COLLECTION, "java/util/List", "java/util/RandomAccess"]),
    class(SET, &[BY_VALUE]).extends(&[COLLECTION, "java/util/Set"]),
    class(MAP, &[READ_ONLY, BY_VALUE]).extends(&[OBJECT, "java/util/Map", SERIALIZABLE]).fields(&["viewed"]),
    class(
        ENTRY_SET,
        &[&[("iterator", |vm, args| guarded(vm, args, ENTRY_ITERATOR))], super::collection::COLLECTION],
    )
    .extends(&[SET]),
    class(ITERATOR, &[READ_ONLY]).extends(&[OBJECT, "java/util/ListIterator"]).fields(&["viewed"]),
    class(
        ENTRY_ITERATOR,
        &[&[("next", |vm, args| delegate(vm, args).and_then(|entry| snapshot_of(vm, entry.object())))]],
    )
    .extends(&[ITERATOR]),
    class(IMMUTABLE_LIST, &[WITHOUT_NULLS, &[("indexOf", without_null), ("lastIndexOf", without_null)]])
        .extends(&[LIST]),
    class(IMMUTABLE_SET, &[WITHOUT_NULLS]).extends(&[SET]),
    class(IMMUTABLE_MAP, &[WITHOUT_NULLS]).extends(&[MAP]),
];

/// Builds a table in which each group of keys shares a body.
macro_rules! grouped {
    ($($body:expr => [$($key:literal)*])*) => { &[$($(($key, $body),)*)*] };
}

const READ_ONLY: Methods = grouped! {
    delegate => [
        "size" "isEmpty" "contains" "containsAll" "containsKey" "containsValue" "get" "getOrDefault" "indexOf"
        "lastIndexOf" "toArray" "toString" "forEach" "hasNext" "next" "hasPrevious" "previous" "nextIndex"
        "previousIndex"
    ]
    refuse => [
        "add" "addAll" "set" "put" "putAll" "putIfAbsent" "remove" "removeAll" "removeIf" "retainAll" "clear"
        "replace" "replaceAll" "sort" "compute" "computeIfAbsent" "computeIfPresent" "merge"
    ]
    |vm, args| guarded(vm, args, ITERATOR) => ["iterator" "listIterator"]
    |vm, args| guarded(vm, args, LIST) => ["subList"]
    |vm, args| guarded(vm, args, SET) => ["keySet"]
    |vm, args| guarded(vm, args, COLLECTION) => ["values"]
    |vm, args| guarded(vm, args, ENTRY_SET) => ["entrySet"]
};

const BY_VALUE: Methods = &[("equals", delegate), ("hashCode", delegate)];

const WITHOUT_NULLS: Methods =
    grouped! { without_null => ["contains" "containsKey" "containsValue" "get(Ljava" "getOrDefault"] };

pub(super) const LIST_FACTORIES: Methods = &[
    ("of", |vm, args| listed(vm, args).and_then(|items| immutable_list(vm, items))),
    ("copyOf", |vm, args| match args.get(0) {
        already if vm.is(already, IMMUTABLE_LIST) => Ok(already),
        collection => vm.elements(collection).and_then(|items| immutable_list(vm, items)),
    }),
];

pub(super) const SET_FACTORIES: Methods = &[
    ("of", |vm, args| {
        let items = listed(vm, args)?;
        immutable_set(vm, &items).and_then(|set| distinct(vm, set, items.len()))
    }),
    ("copyOf", |vm, args| vm.elements(args.get(0)).and_then(|items| immutable_set(vm, &items))),
];

pub(super) const MAP_FACTORIES: Methods = &[
    ("of", |vm, args| immutable_map(vm, args.all().as_chunks().0.to_vec())),
    ("ofEntries", |vm, args| {
        let entries = vm
            .components(args.get(0))?
            .into_iter()
            .map(|entry| entry_parts(vm, entry))
            .collect::<Result<_>>()?;
        immutable_map(vm, entries)
    }),
    ("copyOf", |vm, args| Map(args.get(0)).entries(vm).and_then(|entries| immutable_map(vm, entries))),
    ("entry", |vm, args| vm.new_with_fields(IMMUTABLE_ENTRY, &[args.required(0)?, args.required(1)?])),
];

/// A view of that class.
pub(super) fn view(vm: &mut Vm, class: &str, viewed: Value) -> Result<Value> {
    vm.new_with_fields(class, &[viewed.non_null()?.into()])
}

fn guarded(vm: &mut Vm, args: &Args, class: &str) -> Result<Value> {
    delegate(vm, args).and_then(|result| view(vm, class, result))
}

fn without_null(vm: &mut Vm, args: &Args) -> Result<Value> {
    args.object(1).and_then(|_| delegate(vm, args))
}

/// The arguments, or the components of the one that is declared as an array.
fn listed(vm: &mut Vm, args: &Args) -> Result<Vec<Value>> {
    if vm.parameter(args, 0).starts_with('[') { vm.components(args.get(0)) } else { Ok(args.all().to_vec()) }
}

fn refuse_nulls(items: &[Value]) -> Result<()> {
    items.iter().try_for_each(|item| item.non_null().map(drop))
}

fn distinct(vm: &mut Vm, made: Value, given: usize) -> Result<Value> {
    if vm.size(made)? == given { Ok(made) } else { throw(ILLEGAL_ARGUMENT, "duplicate element or key") }
}

fn immutable_list(vm: &mut Vm, items: Vec<Value>) -> Result<Value> {
    refuse_nulls(&items)?;
    vm.new_list(items).and_then(|list| view(vm, IMMUTABLE_LIST, list))
}

fn immutable_set(vm: &mut Vm, items: &[Value]) -> Result<Value> {
    refuse_nulls(items)?;
    new_set(vm, items).and_then(|set| view(vm, IMMUTABLE_SET, set))
}

fn immutable_map(vm: &mut Vm, entries: Vec<[Value; 2]>) -> Result<Value> {
    refuse_nulls(entries.as_flattened())?;
    let given = entries.len();
    let map = new_map(vm, entries).and_then(|map| view(vm, IMMUTABLE_MAP, map))?;
    distinct(vm, map, given)
}

pub(super) fn new_set(vm: &mut Vm, items: &[Value]) -> Result<Value> {
    let set = vm.new_object("java/util/LinkedHashSet", "()V", &[])?;
    items.iter().try_for_each(|&item| vm.call(set, ADD, &[item]).map(drop)).and(Ok(set))
}

pub(super) fn new_map(vm: &mut Vm, entries: Vec<[Value; 2]>) -> Result<Value> {
    let map = vm.new_object(LINKED_HASH_MAP, "()V", &[])?;
    Map(map).put_all(vm, entries).and(Ok(map))
}
