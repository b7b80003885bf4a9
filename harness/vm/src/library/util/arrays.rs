//! `Arrays`, and the sort that lists share with it.

use std::ops::Range;

use super::collection::bracketed;
use super::list::ABSTRACT_LIST;
use crate::library::lang::boxes;
use crate::library::prelude::*;

const AS_LIST: &str = "java/util/Arrays$ArrayList";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/util/Arrays", &[METHODS, super::stream::SOURCES]),
    class(AS_LIST, &[LIST])
        .extends(&[ABSTRACT_LIST, "java/util/RandomAccess", "java/io/Serializable"])
        .fields(&["array"]),
];

const METHODS: Methods = &[
    ("asList", |vm, args| vm.new_with_fields(AS_LIST, &[args.required(0)?])),
    ("toString", |vm, args| to_string(vm, args.get(0), None)),
    ("deepToString", |vm, args| to_string(vm, args.get(0), Some(&mut Vec::new()))),
    ("hashCode", |vm, args| hash(vm, args.get(0), false).map(Value::from)),
    ("deepHashCode", |vm, args| hash(vm, args.get(0), true).map(Value::from)),
    ("deepEquals", |vm, args| deeply_equal(vm, args.get(0), args.get(1)).map(Value::from)),
    ("equals", |vm, args| match args.all() {
        [one, other] | [one, other, _] if [one, other].contains(&&Value::Null) => Ok((one == other).into()),
        _ => Ok(mismatch(vm, args)?.is_none().into()),
    }),
    ("mismatch", |vm, args| Ok(position(mismatch(vm, args)?.map(|found| found.0)))),
    ("compare", |vm, args| match args.all() {
        [one, other] | [one, other, _] if [one, other].contains(&&Value::Null) => {
            Ok((*one != Value::Null).cmp(&(*other != Value::Null)).into())
        }
        _ => Ok(mismatch(vm, args)?.map_or(0, |found| found.1).into()),
    }),
    ("copyOf", |vm, args| copy(vm, args, 0, args.int(1)?, args.get(2))),
    ("copyOfRange", |vm, args| match (args.int(1)?, args.int(2)?) {
        (start, end) if start > end => throw(ILLEGAL_ARGUMENT, format!("{start} > {end}")),
        (start, end) => copy(vm, args, start, end.wrapping_sub(start), args.get(3)),
    }),
    ("fill", |vm, args| {
        let (range, rest) = selection(vm, args.all(), args.all().len() > 2)?;
        range
            .into_iter()
            .try_for_each(|index| vm.store_component(args.get(0), index as i32, rest[0]))
            .map(Value::from)
    }),
    ("setAll", set_all),
    ("sort", sort),
    ("parallelSort", sort),
    ("binarySearch", |vm, args| {
        let (range, rest) = selection(vm, args.all(), args.all().len() > 3)?;
        let comparator = rest.get(1).copied().unwrap_or_default();
        binary_search(range, |index| order(vm, comparator, vm.array(args.get(0))?.get(index)?, rest[0]))
    }),
];

const LIST: Methods = &[
    ("size", |vm, args| vm.parts(args.get(0)).and_then(|[array]| Ok(vm.array(array)?.len().into()))),
    ("get", |vm, args| vm.parts(args.get(0)).and_then(|[array]| vm.array(array)?.get(args.int(1)?))),
    ("set", |vm, args| {
        let [array] = vm.parts(args.get(0))?;
        let before = vm.array(array)?.get(args.int(1)?)?;
        vm.store_component(array, args.int(1)?, args.get(2)).and(Ok(before))
    }),
];

/// The part of the array in `values[0]` that the next two select if `is_ranged`, and the values after them.
fn selection<'a>(vm: &Vm, values: &'a [Value], is_ranged: bool) -> Result<(Range<usize>, &'a [Value])> {
    let length = vm.array(values[0])?.len();
    match *values {
        [_, Value::Int(start), Value::Int(end), ..] if is_ranged => Ok((
            check_range(start, end, length, if start > end { ILLEGAL_ARGUMENT } else { ARRAY_INDEX })?,
            &values[3..],
        )),
        _ => Ok((0..length, &values[1..])),
    }
}

fn component_type(vm: &Vm, array: Value) -> Result<Element> {
    Element::of(&vm.name(vm.class_of(array.non_null()?))[1..]).ok_or_else(confused)
}

fn is_array(vm: &Vm, value: Value) -> bool {
    value.object().is_some_and(|object| matches!(vm[object].data, Data::Array(_)))
}

fn is_primitive(value: Value) -> bool {
    !matches!(value, Value::Null | Value::Object(_))
}

fn order(vm: &mut Vm, comparator: Value, one: Value, other: Value) -> Result<i32> {
    if is_primitive(one) { Ok(boxes::order(one, other) as i32) } else { vm.compare(comparator, one, other) }
}

/// `enclosing` holds the arrays being written, for the deep form.
fn to_string(vm: &mut Vm, array: Value, mut enclosing: Option<&mut Vec<Value>>) -> Result<Value> {
    if array == Value::Null || enclosing.as_ref().is_some_and(|enclosing| enclosing.contains(&array)) {
        return vm.literal(if array == Value::Null { "null" } else { "[...]" });
    }
    let (of, mut items) = (component_type(vm, array)?, vm.components(array)?);
    for item in &mut items {
        *item = match &mut enclosing {
            Some(enclosing) if is_array(vm, *item) => {
                enclosing.push(array);
                let written = vm.nested(|vm| to_string(vm, *item, Some(enclosing)))?;
                enclosing.pop();
                written
            }
            _ => vm.boxed(*item, of)?,
        };
    }
    bracketed(vm, "[", &items, "]")
}

pub(in crate::library) fn hash(vm: &mut Vm, array: Value, is_deep: bool) -> Result<i32> {
    if array == Value::Null {
        return Ok(0);
    }
    let of = component_type(vm, array)?;
    (0..vm.array(array)?.len() as i32).try_fold(1, |sum, index| {
        let item_hash = match (vm.array(array)?.get(index)?, of) {
            (item, _) if is_deep && is_array(vm, item) => {
                vm.pin(item);
                vm.nested(|vm| hash(vm, item, true))?
            }
            (item, Element::Reference) => vm.hash_of(item)?,
            (item, _) => boxes::hash(item, of),
        };
        Ok(mix(sum, item_hash))
    })
}

/// One step of the hash code of a list or an array.
pub(super) fn mix(sum: i32, item_hash: i32) -> i32 {
    sum.wrapping_mul(31).wrapping_add(item_hash)
}

/// `Objects.deepEquals`, extended to primitives.
pub(in crate::library) fn deeply_equal(vm: &mut Vm, one: Value, other: Value) -> Result<bool> {
    if is_primitive(one) {
        return Ok(boxes::order(one, other).is_eq());
    }
    if one == other || !is_array(vm, one) || !is_array(vm, other) {
        return Ok(one == other || (other != Value::Null && vm.equal(one, other)?));
    }
    let (ones, others) = (vm.components(one)?, vm.components(other)?);
    let are_alike = component_type(vm, one)? == component_type(vm, other)? && ones.len() == others.len();
    ones.into_iter()
        .zip(others)
        .try_fold(are_alike, |agree, (one, other)| Ok(agree && vm.nested(|vm| deeply_equal(vm, one, other))?))
}

/// Where two arrays, or ranges of them, first differ, and what `compare` says of that.
fn mismatch(vm: &mut Vm, args: &Args) -> Result<Option<(usize, i32)>> {
    let is_ranged = args.all().len() > 3;
    let (ones, rest) = selection(vm, args.all(), is_ranged)?;
    let (others, tail) = selection(vm, rest, is_ranged)?;
    let (of, is_comparing) = (component_type(vm, args.get(0))?, vm.method_name(args) == "compare");
    for (index, (at, other_at)) in ones.clone().zip(others.clone()).enumerate() {
        let (one, other) = (vm.array(args.get(0))?.get(at as i32)?, vm.array(rest[0])?.get(other_at as i32)?);
        let difference = match (tail.first(), of) {
            (Some(&comparator), _) => vm.compare(comparator.non_null()?.into(), one, other)?,
            (_, Element::Byte | Element::Short | Element::Char) => one.int()? - other.int()?,
            (_, Element::Reference) if !is_comparing => (!vm.equal(one, other)?).into(),
            _ if one == Value::Null || other == Value::Null => {
                i32::from(one != Value::Null) - i32::from(other != Value::Null)
            }
            _ => order(vm, Value::Null, one, other)?,
        };
        if difference != 0 {
            return Ok(Some((index, difference)));
        }
    }
    Ok((ones.len() != others.len())
        .then(|| (ones.len().min(others.len()), ones.len() as i32 - others.len() as i32)))
}

fn copy(vm: &mut Vm, args: &Args, start: i32, length: i32, class: Value) -> Result<Value> {
    let class = if class == Value::Void { vm.class_of(args.object(0)?) } else { vm.mirrored(class)? };
    let (copy, available) = (vm.new_array(class, length)?.into(), vm.array(args.get(0))?.len() as i32);
    vm.copy_components((args.get(0), start), (copy, 0), length.min(available.wrapping_sub(start)))
        .and(Ok(copy))
}

fn set_all(vm: &mut Vm, args: &Args) -> Result<Value> {
    let signature = match component_type(vm, args.get(0))? {
        Element::Int => "applyAsInt(I)I",
        Element::Long => "applyAsLong(I)J",
        Element::Double => "applyAsDouble(I)D",
        _ => "apply(I)Ljava/lang/Object;",
    };
    for index in 0..vm.array(args.get(0))?.len() as i32 {
        let item = vm.call(args.get(1), signature, &[index.into()])?;
        vm.store_component(args.get(0), index, item)?;
    }
    VOID
}

fn sort(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (range, rest) = selection(vm, args.all(), true)?;
    let mut items = vm.components(args.get(0))?[range.clone()].to_vec();
    match component_type(vm, args.get(0))? {
        Element::Reference => items = vm.sorted(items, rest.first().copied().unwrap_or_default())?,
        _ => items.sort_unstable_by(|&one, &other| boxes::order(one, other)),
    }
    let array = vm.array_mut(args.get(0))?;
    range.zip(items).try_for_each(|(index, item)| array.set(index as i32, item)).map(Value::from)
}

/// Probes as the JDK does, so that the same one of several equal items is found.
pub(super) fn binary_search(
    mut range: Range<usize>,
    mut compare: impl FnMut(i32) -> Result<i32>,
) -> Result<Value> {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end - 1);
        match compare(middle as i32)? {
            0 => return Ok(middle.into()),
            ..0 => range.start = middle + 1,
            _ => range.end = middle,
        }
    }
    Ok((-1 - range.start as i32).into())
}

impl Vm<'_> {
    /// A stable merge sort. Rust's own cannot be left by an exception, and panics at an inconsistent order.
    pub(super) fn sorted(&mut self, mut items: Vec<Value>, comparator: Value) -> Result<Vec<Value>> {
        if items.len() < 2 {
            return Ok(items);
        }
        let second_half = items.split_off(items.len() / 2);
        let (left, right) = (self.sorted(items, comparator)?, self.sorted(second_half, comparator)?);
        let (mut left, mut right, mut merged) =
            (&left[..], &right[..], Vec::with_capacity(left.len() + right.len()));
        let pins = self.pins.len();
        while let ([one, ..], [other, ..]) = (left, right) {
            let side = if order(self, comparator, *other, *one)? < 0 { &mut right } else { &mut left };
            merged.extend(side.split_off_first());
        }
        self.pins.truncate(pins);
        merged.extend(left.iter().chain(right));
        Ok(merged)
    }
}
