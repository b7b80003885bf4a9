//! The comparators that `Comparator` and `Map.Entry` make.

use super::map_views::{ENTRY, entry_parts};
use crate::library::lang::boxes;
use crate::library::prelude::*;

const COMPARATOR: &str = "java/util/Comparator";
const COMBINED: &str = "java/util/Comparator$Combined";

pub(super) const CLASSES: &[Blueprint] = &[
    class(COMPARATOR, &[METHODS]),
    class(
        ENTRY,
        &[&[
            ("comparingByKey", |vm, args| new(vm, Order::ByEntry(0), [Value::Null, args.get(0)])),
            ("comparingByValue", |vm, args| new(vm, Order::ByEntry(1), [Value::Null, args.get(0)])),
        ]],
    ),
    class(COMBINED, &[&[("compare", |vm, args| compare(vm, args).map(Value::from))]])
        .extends(&[OBJECT, COMPARATOR])
        .fields(&["source", "comparator"]),
];

const METHODS: Methods = &[
    ("naturalOrder", |vm, _| new(vm, Order::Natural, [Value::Null; 2])),
    ("reverseOrder", |vm, _| reversed(vm, Value::Null)),
    ("reversed", |vm, args| reversed(vm, args.get(0))),
    ("nullsFirst", |vm, args| new(vm, Order::Nulls(-1), [Value::Null, args.get(0)])),
    ("nullsLast", |vm, args| new(vm, Order::Nulls(1), [Value::Null, args.get(0)])),
    ("comparing", |vm, args| by_key(vm, args, 0)),
    ("comparingInt", |vm, args| by_key(vm, args, 0)),
    ("comparingLong", |vm, args| by_key(vm, args, 0)),
    ("comparingDouble", |vm, args| by_key(vm, args, 0)),
    ("thenComparing(Ljava/util/Comparator", |vm, args| {
        new(vm, Order::Then, [args.get(0), args.required(1)?])
    }),
    ("thenComparing", then_by_key),
    ("thenComparingInt", then_by_key),
    ("thenComparingLong", then_by_key),
    ("thenComparingDouble", then_by_key),
];

#[derive(Clone, Copy)]
enum Order {
    Natural,
    Reversed,
    /// With what `null` gives against anything else.
    Nulls(i32),
    /// With the method of the source that extracts the key.
    ByKey(&'static str),
    /// With the index of the entry's part.
    ByEntry(usize),
    Then,
}

impl Payload for Order {}

fn new(vm: &mut Vm, order: Order, fields: [Value; 2]) -> Result<Value> {
    vm.new_with_fields(COMBINED, &fields).and_then(|combined| vm.set_payload(combined, order))
}

pub(super) fn reversed(vm: &mut Vm, comparator: Value) -> Result<Value> {
    new(vm, Order::Reversed, [Value::Null, comparator])
}

fn by_key(vm: &mut Vm, args: &Args, index: usize) -> Result<Value> {
    let extractor = match vm.parameter(args, 0).trim_start_matches("Ljava/util/function/") {
        "ToIntFunction;" => "applyAsInt(Ljava/lang/Object;)I",
        "ToLongFunction;" => "applyAsLong(Ljava/lang/Object;)J",
        "ToDoubleFunction;" => "applyAsDouble(Ljava/lang/Object;)D",
        _ => "apply(Ljava/lang/Object;)Ljava/lang/Object;",
    };
    new(vm, Order::ByKey(extractor), [args.required(index)?, args.get(index + 1)])
}

fn then_by_key(vm: &mut Vm, args: &Args) -> Result<Value> {
    by_key(vm, args, 1).and_then(|next| new(vm, Order::Then, [args.get(0), next]))
}

fn compare(vm: &mut Vm, args: &Args) -> Result<i32> {
    let ([source, comparator], one, other) = (vm.parts(args.get(0))?, args.get(1), args.get(2));
    match *vm.payload(args.get(0))? {
        Order::Natural => vm.compare(comparator, one, other),
        Order::Reversed => vm.compare(comparator, other, one),
        Order::Nulls(sign) => match (one, other) {
            (Value::Null, _) | (_, Value::Null) => {
                Ok(sign * (i32::from(one == Value::Null) - i32::from(other == Value::Null)))
            }
            _ if comparator == Value::Null => Ok(0),
            _ => vm.compare(comparator, one, other),
        },
        Order::ByKey(extractor) => {
            match (vm.call(source, extractor, &[one])?, vm.call(source, extractor, &[other])?) {
                (one @ (Value::Null | Value::Object(_)), other) => vm.compare(comparator, one, other),
                (one, other) => Ok(boxes::order(one, other) as i32),
            }
        }
        Order::ByEntry(part) => {
            let (one, other) = (entry_parts(vm, one)?, entry_parts(vm, other)?);
            vm.compare(comparator, one[part], other[part])
        }
        Order::Then => match vm.compare(source, one, other)? {
            0 => vm.compare(comparator, one, other),
            decided => Ok(decided),
        },
    }
}
