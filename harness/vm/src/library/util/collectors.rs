//! The common `Collectors`. Each is the name of the method that made it, with that method's arguments.

use super::collection::add_all;
use super::map::{LINKED_HASH_MAP, Map};
use crate::library::prelude::*;

const COLLECTOR: &str = "java/util/stream/Collectors$CollectorImpl";

pub(super) const CLASSES: &[Blueprint] = &[
    class(
        "java/util/stream/Collectors",
        &[&[
            ("toList", new),
            ("toSet", new),
            ("toCollection", new),
            ("toMap", new),
            ("joining", new),
            ("counting", new),
            ("mapping", new),
            ("groupingBy", new),
        ]],
    ),
    class(COLLECTOR, &[])
        .extends(&[OBJECT, "java/util/stream/Collector"])
        .fields(&["kind", "first", "second", "third", "fourth"]),
];

fn new(vm: &mut Vm, args: &Args) -> Result<Value> {
    let kind = vm.literal(&vm[args.method].name.clone())?;
    vm.new_with_fields(COLLECTOR, &[&[kind], args.all()].concat())
}

pub(super) fn collect(vm: &mut Vm, collector: Value, items: Vec<Value>) -> Result<Value> {
    if !vm.is(collector, COLLECTOR) {
        return Err(unsupported("a Collector of the program's own"));
    }
    let [kind, first, second, third, fourth] = vm.parts(collector)?;
    match vm.string(kind)?.as_str() {
        "toList" => vm.new_list(items),
        "toSet" | "toCollection" => {
            let (collection, list) = (supplied(vm, first, "java/util/HashSet")?, vm.new_list(items)?);
            add_all(vm, collection, list).and(Ok(collection))
        }
        "counting" => vm.boxed((items.len() as i64).into(), Element::Long),
        "joining" => {
            let [separator, prefix, suffix] = [first, second, third]
                .map(|part| if part == Value::Null { Ok([].into()) } else { vm.char_sequence(part) });
            let joined = vm.join(&items, &separator?)?;
            vm.new_text(&[&prefix?[..], &joined, &suffix?].concat())
        }
        "mapping" => {
            let mapped =
                items.into_iter().map(|item| vm.call_function(first, &[item])).collect::<Result<_>>()?;
            vm.nested(|vm| collect(vm, second, mapped))
        }
        "toMap" => to_map(vm, items, [first, second, third, fourth]),
        _ if third == Value::Null => group(vm, items, [first, Value::Null, second]),
        _ => group(vm, items, [first, second, third]),
    }
}

/// What a `Supplier` gives, or without one a new instance of that class.
fn supplied(vm: &mut Vm, supplier: Value, class: &str) -> Result<Value> {
    if supplier == Value::Null { vm.new_object(class, "()V", &[]) } else { vm.call_function(supplier, &[]) }
}

fn to_map(vm: &mut Vm, items: Vec<Value>, [key_of, value_of, merger, supplier]: [Value; 4]) -> Result<Value> {
    let map = supplied(vm, supplier, "java/util/HashMap")?;
    for item in items {
        let (key, value) =
            (vm.call_function(key_of, &[item])?, vm.call_function(value_of, &[item])?.non_null()?.into());
        if merger != Value::Null {
            vm.call(map, "merge(Ljava/lang/Object;Ljava/lang/Object;Ljava/util/function/BiFunction;)Ljava/lang/Object;", &[key, value, merger])?;
        } else if Map(map).put(vm, [key, value], false)?.is_some() {
            return throw(ILLEGAL_STATE, format!("Duplicate key {}", vm.display(key)?));
        }
    }
    Ok(map)
}

fn group(vm: &mut Vm, items: Vec<Value>, [classifier, supplier, downstream]: [Value; 3]) -> Result<Value> {
    let (groups, map) =
        (Map(vm.new_object(LINKED_HASH_MAP, "()V", &[])?), supplied(vm, supplier, "java/util/HashMap")?);
    for item in items {
        let key = vm.call_function(classifier, &[item])?.non_null()?.into();
        let members = groups.get(vm, key)?.map_or_else(|| vm.new_list(Vec::new()), Ok)?;
        super::list::List(members).push(vm, item)?;
        groups.put(vm, [key, members], false)?;
    }
    for [key, mut members] in groups.entries(vm)? {
        if downstream != Value::Null {
            members =
                vm.elements(members).and_then(|items| vm.nested(|vm| collect(vm, downstream, items)))?;
        }
        vm.payload(map).map(super::table::Table::settle).unwrap_or_default();
        Map(map).put(vm, [key, members], true)?;
    }
    Ok(map)
}
