//! `Map`, `AbstractMap` and the maps that have a [`Table`].

use super::collection::bracketed;
use super::deque::optional;
use super::list::CONCURRENT_MODIFICATION;
use super::map_views::{self, entry_parts, snapshot_of};
use super::table::{Kind, Slot, Table, VALUE};
use super::{set, unmodifiable};
use crate::library::lang::text::utf16;
use crate::library::prelude::*;

pub(super) const ENTRY_SET: &str = "entrySet()Ljava/util/Set;";
pub(super) const LINKED_HASH_MAP: &str = "java/util/LinkedHashMap";
/// A capacity is only a hint, which must not exhaust the memory of the process.
const MAX_INITIAL_BUCKETS: usize = 1 << 22;
const CONTAINS_KEY: &str = "containsKey(Ljava/lang/Object;)Z";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/util/Map", &[unmodifiable::MAP_FACTORIES, MAP]),
    class("java/util/SequencedMap", &[ORDERED]),
    class("java/util/AbstractMap", &[ABSTRACT, MAP]),
    class("java/util/HashMap", TABLES),
    class(LINKED_HASH_MAP, TABLES),
    class("java/util/IdentityHashMap", TABLES),
    class("java/util/WeakHashMap", TABLES),
    class("java/util/TreeMap", TABLES),
    class("java/util/concurrent/ConcurrentHashMap", TABLES),
];

const TABLES: &[Methods] = &[TABLE, STORED, ORDERED, map_views::VIEWS, MAP];

/// What maps and sets with a table have alike.
pub(super) const TABLE: Methods = &[
    ("<init>", construct),
    ("size", |vm, args| Ok(vm.table(args.get(0))?.size.into())),
    ("isEmpty", |vm, args| Ok((vm.table(args.get(0))?.size == 0).into())),
    ("clear", |vm, args| vm.table(args.get(0)).map(Table::clear).and(VOID)),
    ("comparator", |vm, args| Ok(vm.table(args.get(0))?.helper)),
    ("clone", |vm, args| {
        let &mut Table { kind, helper, load_factor, .. } = vm.table(args.get(0))?;
        let mut table = Table::new(kind, helper);
        (table.initial, table.load_factor) = (1, load_factor);
        let (copy, entries) = (vm.clone_with(args.object(0)?, table)?, Map(args.get(0)).entries(vm)?);
        Map(copy).put_all(vm, entries).and(Ok(copy))
    }),
];

const STORED: Methods = &[
    ("get", |vm, args| optional(Map(args.get(0)).get(vm, args.get(1)))),
    ("containsKey", |vm, args| Ok(matches!(vm.search(args.get(0), args.get(1))?, Slot::Occupied(_)).into())),
    ("put", |vm, args| optional(Map(args.get(0)).put(vm, [args.get(1), args.get(2)], false))),
    ("remove(Ljava/lang/Object;)", |vm, args| optional(Map(args.get(0)).remove(vm, args.get(1)))),
    ("removeEldestEntry", |_, _| Ok(false.into())),
    ("newKeySet", |vm, _| vm.new_with(set::CONCURRENT_SET, Table::new(Kind::Concurrent, Value::Null))),
];

const ABSTRACT: Methods = &[
    ("<init>", nothing),
    ("size", |vm, args| vm.call(args.get(0), ENTRY_SET, &[]).and_then(|entries| vm.forward(entries, args))),
    ("clear", |vm, args| vm.call(args.get(0), ENTRY_SET, &[]).and_then(|entries| vm.forward(entries, args))),
    ("isEmpty", |vm, args| Ok((vm.size(args.get(0))? == 0).into())),
    ("get", |vm, args| Ok(scan(vm, args, 0)?.map_or(Value::Null, |[_, value]| value))),
    ("containsKey", |vm, args| Ok(scan(vm, args, 0)?.is_some().into())),
    ("put", refuse),
];

const ORDERED: Methods = &[
    ("firstKey", set::end),
    ("lastKey", set::end),
    ("firstEntry", |vm, args| set::end_node(vm, args).and_then(|node| snapshot_of(vm, node))),
    ("lastEntry", |vm, args| set::end_node(vm, args).and_then(|node| snapshot_of(vm, node))),
    ("pollFirstEntry", |vm, args| set::end_node(vm, args).and_then(|node| snapshot_of(vm, node))),
    ("pollLastEntry", |vm, args| set::end_node(vm, args).and_then(|node| snapshot_of(vm, node))),
    ("lowerKey", set::nearest_key),
    ("floorKey", set::nearest_key),
    ("ceilingKey", set::nearest_key),
    ("higherKey", set::nearest_key),
    ("lowerEntry", nearest_entry),
    ("floorEntry", nearest_entry),
    ("ceilingEntry", nearest_entry),
    ("higherEntry", nearest_entry),
];

/// What any map can do with `get`, `put`, `remove` and its entries.
const MAP: Methods = &[
    ("getOrDefault", |vm, args| Ok(Map(args.get(0)).get(vm, args.get(1))?.unwrap_or(args.get(2)))),
    ("containsValue", |vm, args| Ok(scan(vm, args, VALUE)?.is_some().into())),
    ("putAll", |vm, args| {
        Map(args.get(1)).entries(vm).and_then(|entries| Map(args.get(0)).put_all(vm, entries))
    }),
    ("putIfAbsent", |vm, args| match optional(Map(args.get(0)).get(vm, args.get(1)))? {
        Value::Null => optional(Map(args.get(0)).put(vm, [args.get(1), args.get(2)], false)),
        present => Ok(present),
    }),
    ("remove(Ljava/lang/Object;Ljava", |vm, args| {
        Ok((Map(args.get(0)).has(vm, [args.get(1), args.get(2)])?
            && Map(args.get(0)).remove(vm, args.get(1))?.is_some())
        .into())
    }),
    ("replace(Ljava/lang/Object;Ljava/lang/Object;)", |vm, args| {
        match Map(args.get(0)).get(vm, args.get(1))? {
            Some(_) => optional(Map(args.get(0)).put(vm, [args.get(1), args.get(2)], false)),
            None => Ok(Value::Null),
        }
    }),
    ("replace", |vm, args| {
        let matches = Map(args.get(0)).has(vm, [args.get(1), args.get(2)])?;
        matches
            .then(|| Map(args.get(0)).put(vm, [args.get(1), args.get(3)], false))
            .transpose()
            .map(|_| matches.into())
    }),
    ("computeIfAbsent", |vm, args| {
        compute(vm, args, |vm, old| {
            (old == Value::Null).then(|| vm.call_function(args.get(2), &[args.get(1)]))
        })
    }),
    ("computeIfPresent", |vm, args| {
        compute(vm, args, |vm, old| {
            (old != Value::Null).then(|| vm.call_function(args.get(2), &[args.get(1), old]))
        })
    }),
    ("compute", |vm, args| {
        compute(vm, args, |vm, old| Some(vm.call_function(args.get(2), &[args.get(1), old])))
    }),
    ("merge", |vm, args| {
        let given = args.required(2)?;
        compute(vm, args, |vm, old| {
            Some(if old == Value::Null { Ok(given) } else { vm.call_function(args.get(3), &[old, given]) })
        })
    }),
    ("forEach(Ljava", |vm, args| {
        each_entry(vm, args, |vm, _, parts| {
            vm.call(args.get(1), "accept(Ljava/lang/Object;Ljava/lang/Object;)V", &parts)
        })
    }),
    ("replaceAll", |vm, args| {
        each_entry(vm, args, |vm, entry, parts| {
            let value = vm.call_function(args.get(1), &parts)?;
            vm.call(entry, "setValue(Ljava/lang/Object;)Ljava/lang/Object;", &[value])
        })
    }),
    ("equals", equals),
    ("hashCode", |vm, args| {
        vm.call(args.get(0), ENTRY_SET, &[]).and_then(|entries| set::sum_of_hashes(vm, entries))
    }),
    ("toString", |vm, args| {
        let (own, mut pairs) = (vm.literal("(this Map)")?, Vec::new());
        for parts in Map(args.get(0)).entries(vm)? {
            let pair =
                vm.join(&parts.map(|part| if part == args.get(0) { own } else { part }), &utf16("="))?;
            pairs.push(vm.new_text(&pair)?);
        }
        bracketed(vm, "{", &pairs, "}")
    }),
];

/// Any map, or a set with a table. One with a [`Table`] is used directly, and any other through its own methods.
#[derive(Clone, Copy)]
pub(super) struct Map(pub Value);

impl Map {
    fn kind(self, vm: &Vm) -> Option<Kind> {
        vm.peek::<Table>(self.0).map(|table| table.kind)
    }

    /// How often the keys have changed, if this map objects to changes that go behind an iterator's back.
    pub fn modifications(self, vm: &Vm) -> Option<u32> {
        vm.peek::<Table>(self.0)
            .filter(|table| table.kind != Kind::Concurrent)
            .map(|table| table.modifications)
    }

    pub fn get(self, vm: &mut Vm, key: Value) -> Result<Option<Value>> {
        if self.kind(vm).is_none() {
            let value = vm.call(self.0, "get(Ljava/lang/Object;)Ljava/lang/Object;", &[key])?;
            return Ok(
                (value != Value::Null || vm.call_boolean(self.0, CONTAINS_KEY, &[key])?).then_some(value)
            );
        }
        let Slot::Occupied(node) = vm.search(self.0, key)? else { return Ok(None) };
        vm.access_node(self.0, node)?;
        Ok(Some(vm.pin(vm[node].fields[VALUE])))
    }

    pub fn has(self, vm: &mut Vm, [key, value]: [Value; 2]) -> Result<bool> {
        // Unlike `get`, this does not count as an access.
        let present = match self.kind(vm).map(|_| vm.search(self.0, key)).transpose()? {
            Some(Slot::Occupied(node)) => Some(vm[node].fields[VALUE]),
            Some(Slot::Vacant(_)) => None,
            None => self.get(vm, key)?,
        };
        present.map_or(Ok(false), |present| vm.equal(value, present))
    }

    pub fn put(self, vm: &mut Vm, [key, value]: [Value; 2], is_computed: bool) -> Result<Option<Value>> {
        let kind = match self.kind(vm) {
            None => {
                return vm
                    .call(
                        self.0,
                        "put(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
                        &[key, value],
                    )
                    .map(Some);
            }
            Some(Kind::Concurrent) if value == Value::Null => return throw(NULL_POINTER, ""),
            Some(kind) => kind,
        };
        match vm.search(self.0, key)? {
            Slot::Occupied(node) => {
                vm.access_node(self.0, node)?;
                return Ok(Some(std::mem::replace(&mut vm[node].fields[VALUE], value)));
            }
            Slot::Vacant(vacancy) => {
                vm.add_node(self.0, vacancy, [key, value], is_computed && kind != Kind::Concurrent)?
            }
        }
        if matches!(kind, Kind::Linked { .. })
            && vm.is(self.0, LINKED_HASH_MAP)
            && let Some((_, eldest)) = vm.table(self.0)?.from(0)
            && vm.call_boolean(self.0, "removeEldestEntry(Ljava/util/Map$Entry;)Z", &[eldest.into()])?
        {
            vm.remove_node(self.0, eldest)?;
        }
        Ok(None)
    }

    pub fn remove(self, vm: &mut Vm, key: Value) -> Result<Option<Value>> {
        if self.kind(vm).is_none() {
            return vm.call(self.0, "remove(Ljava/lang/Object;)Ljava/lang/Object;", &[key]).map(Some);
        }
        let Slot::Occupied(node) = vm.search(self.0, key)? else { return Ok(None) };
        vm.remove_node(self.0, node).map(|()| Some(vm[node].fields[VALUE]))
    }

    /// The keys with their values, pinned.
    pub fn entries(self, vm: &mut Vm) -> Result<Vec<[Value; 2]>> {
        let entries = match self.kind(vm) {
            Some(_) => vm.new_with_fields(map_views::ENTRY_SET, &[self.0])?,
            None => vm.call(self.0, ENTRY_SET, &[])?,
        };
        vm.elements(entries)?.into_iter().map(|entry| entry_parts(vm, entry)).collect()
    }

    pub fn put_all(self, vm: &mut Vm, entries: Vec<[Value; 2]>) -> Result<Value> {
        let capacity = capacity_for(vm, entries.len());
        if let Ok(table) = vm.payload::<Table>(self.0) {
            table.expect(entries.len(), capacity);
        }
        entries.into_iter().try_for_each(|entry| self.put(vm, entry, false).map(drop)).map(Value::from)
    }
}

/// The buckets that the JDK asks for to hold `count` entries. Release 19 stopped asking for one too many.
pub(super) fn capacity_for(vm: &Vm, count: usize) -> usize {
    if vm.profile.release >= 19 { (4 * count).div_ceil(3) } else { 4 * count / 3 + 1 }
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (receiver, source, parameter) = (args.get(0), args.get(1), vm.parameter(args, 0).to_owned());
    let mut table = match vm.name(args.method.class).trim_start_matches("java/util/") {
        "LinkedHashMap" | "LinkedHashSet" => {
            Table::new(Kind::Linked { by_access: args.flag(3) }, Value::Null)
        }
        "TreeMap" | "TreeSet" if parameter.contains("Comparator") => Table::new(Kind::Sorted, source),
        "TreeMap" | "TreeSet" if parameter.contains("Sorted") => {
            Table::new(Kind::Sorted, vm.call(source, "comparator()Ljava/util/Comparator;", &[])?)
        }
        "TreeMap" | "TreeSet" => Table::new(Kind::Sorted, Value::Null),
        "WeakHashMap" => Table::new(Kind::Weak, vm.new_object("java/lang/ref/ReferenceQueue", "()V", &[])?),
        "IdentityHashMap" => Table::new(Kind::Identity, Value::Null),
        "concurrent/ConcurrentHashMap" => Table::new(Kind::Concurrent, Value::Null),
        _ => Table::new(Kind::Hash, Value::Null),
    };
    table.load_factor = if let Value::Float(factor) = args.get(2) { factor } else { 0.75 };
    if args.int_or(1, 0) < 0 || table.load_factor <= 0.0 || table.load_factor.is_nan() {
        return throw(ILLEGAL_ARGUMENT, "Illegal initial capacity or load factor");
    }
    let (has_entries, has_items) =
        (parameter.ends_with("Map;"), parameter.ends_with("Collection;") || parameter.ends_with("Set;"));
    let capacity = match source {
        Value::Int(capacity) => capacity as usize,
        _ if has_items => vm.size(source).map(|size| capacity_for(vm, size).max(16))?,
        _ if has_entries && vm.size(source)? > 0 => 1,
        _ => 16,
    };
    table.initial = capacity.next_power_of_two().min(MAX_INITIAL_BUCKETS);
    vm.set_payload(receiver, table)?;
    match (has_entries, has_items) {
        (true, _) => Map(source).entries(vm).and_then(|entries| Map(receiver).put_all(vm, entries)),
        (_, true) => vm.call(receiver, "addAll(Ljava/util/Collection;)Z", &[source]),
        _ => VOID,
    }
}

/// Gives the key the value that `remap` makes of the present one, if it makes one. `null` stands for absence.
fn compute(
    vm: &mut Vm,
    args: &Args,
    remap: impl FnOnce(&mut Vm, Value) -> Option<Result<Value>>,
) -> Result<Value> {
    let (map, key) = (Map(args.get(0)), args.get(1));
    args.object(args.all().len() - 1)?;
    vm.payload(map.0).map(Table::settle).unwrap_or_default();
    let old = optional(map.get(vm, key))?;
    let expected = map.modifications(vm);
    let Some(new) = remap(vm, old).transpose()? else { return Ok(old) };
    if map.modifications(vm) != expected && vm.profile.release > 8 {
        return throw(CONCURRENT_MODIFICATION, "");
    }
    match new {
        Value::Null if vm.method_name(args) == "computeIfAbsent" => Ok(new),
        Value::Null => map.remove(vm, key).and(Ok(new)),
        _ => map.put(vm, [key, new], true).and(Ok(new)),
    }
}

/// The first entry whose key or value, by `part`, equals the argument.
fn scan(vm: &mut Vm, args: &Args, part: usize) -> Result<Option<[Value; 2]>> {
    for entry in Map(args.get(0)).entries(vm)? {
        if vm.equal(args.get(1), entry[part])? {
            return Ok(Some(entry));
        }
    }
    Ok(None)
}

fn each_entry(
    vm: &mut Vm,
    args: &Args,
    action: impl Fn(&mut Vm, Value, [Value; 2]) -> Result<Value>,
) -> Result<Value> {
    args.object(1)?;
    let entries = vm.call(args.get(0), ENTRY_SET, &[])?;
    let expected = Map(args.get(0)).modifications(vm);
    vm.each(entries, |vm, entry| {
        entry_parts(vm, entry).and_then(|parts| action(vm, entry, parts)).map(drop)
    })?;
    if Map(args.get(0)).modifications(vm) == expected { VOID } else { throw(CONCURRENT_MODIFICATION, "") }
}

fn equals(vm: &mut Vm, args: &Args) -> Result<Value> {
    if !vm.is(args.get(1), "java/util/Map") || vm.size(args.get(0))? != vm.size(args.get(1))? {
        return Ok(false.into());
    }
    let mut entries = Map(args.get(0)).entries(vm)?.into_iter();
    let agree = entries.try_fold(true, |agree, entry| Ok(agree && Map(args.get(1)).has(vm, entry)?));
    set::false_if_refused(vm, agree)
}

fn nearest_entry(vm: &mut Vm, args: &Args) -> Result<Value> {
    set::nearest_node(vm, args).and_then(|node| snapshot_of(vm, node))
}
