//! `StringBuilder` and `StringBuffer`, which differ in nothing that one thread can see.

use std::ops::Range;

use super::text::{self, READING, STRING_INDEX, code_points, units_of};
use crate::library::prelude::*;
use crate::library::util::stream::SOURCES;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/lang/AbstractStringBuilder", &[METHODS, READING, SOURCES]),
    class("java/lang/StringBuilder", &[METHODS, READING, SOURCES]),
    class("java/lang/StringBuffer", &[METHODS, READING, SOURCES]),
];

const METHODS: Methods = &[
    ("<init>", |vm, args| {
        let (units, capacity) = match args.get(1) {
            Value::Void => (Vec::new(), SPARE),
            Value::Int(capacity @ ..0) => return throw(NEGATIVE_ARRAY_SIZE, capacity.to_string()),
            Value::Int(capacity) => (Vec::new(), capacity as usize),
            sequence => vm.char_sequence(sequence).map(|units| (units.to_vec(), units.len() + SPARE))?,
        };
        vm.reserve(2 * capacity)?;
        vm.set_payload(args.get(0), Builder { units, capacity })
    }),
    ("append", |vm, args| operand(vm, args, 1).and_then(|units| append(vm, args, &units))),
    ("appendCodePoint", |vm, args| append(vm, args, &units_of(args.int(1)?)?)),
    ("repeat", |vm, args| {
        let units = if let Value::Int(point) = args.get(1) {
            units_of(point)?.to_vec()
        } else {
            vm.join(&[args.get(1)], &[])?
        };
        let count =
            usize::try_from(args.int(2)?).or_else(|_| throw(ILLEGAL_ARGUMENT, "count is negative"))?;
        vm.reserve(2 * units.len() * count)?;
        append(vm, args, &units.repeat(count))
    }),
    ("insert", |vm, args| {
        let units = operand(vm, args, 2)?;
        let range = check_range(args.int(1)?, args.int(1)?, builder(vm, args)?.units.len(), STRING_INDEX)?;
        splice(vm, args, range, &units)
    }),
    ("delete", |vm, args| replace(vm, args, &[])),
    ("replace", |vm, args| replace(vm, args, &vm.text(args.get(3))?)),
    ("deleteCharAt", |vm, args| replace_unit(vm, args, &[])),
    ("setCharAt", |vm, args| replace_unit(vm, args, &[args.int(2)? as u16])),
    ("setLength", |vm, args| {
        let length = check_index(args.int(1)?, usize::MAX, STRING_INDEX)?;
        grow(vm, args, length)?.units.resize(length, 0);
        VOID
    }),
    ("reverse", |vm, args| {
        let builder = builder(vm, args)?;
        let points: Vec<_> = code_points(&builder.units).collect();
        builder.units = points.into_iter().rev().flat_map(units_of).flatten().collect();
        Ok(args.get(0))
    }),
    ("capacity", |vm, args| Ok(builder(vm, args)?.capacity.into())),
    ("ensureCapacity", |vm, args| grow(vm, args, args.int(1)?.max(0) as usize).and(VOID)),
    ("trimToSize", |vm, args| {
        builder(vm, args).map(|builder| builder.capacity = builder.units.len()).and(VOID)
    }),
    ("compareTo", |vm, args| {
        vm.check_cast(args.get(1), args.method.class)?;
        let other = vm.payload::<Builder>(args.get(1))?.units.clone();
        Ok(text::difference(&builder(vm, args)?.units, &other, |unit| unit))
    }),
    ("toString", |vm, args| {
        builder(vm, args).map(|builder| builder.units.clone()).and_then(|units| vm.new_text(&units))
    }),
];

/// The room that a new builder has.
const SPARE: usize = 16;

pub(super) struct Builder {
    pub units: Vec<u16>,
    /// What the JDK's would have allocated.
    capacity: usize,
}

impl Payload for Builder {
    fn size(&self) -> usize {
        2 * self.capacity
    }
}

fn builder<'a>(vm: &'a mut Vm, args: &Args) -> Result<&'a mut Builder> {
    vm.payload(args.get(0))
}

/// The text of the argument at `index`, or of the part of it that two more arguments select.
fn operand(vm: &mut Vm, args: &Args, index: usize) -> Result<Vec<u16>> {
    let mut units = Vec::new();
    vm.append_argument(&mut units, args, index)?;
    let range = match (args.get(index + 1), vm.parameter(args, index - 1)) {
        (Value::Void, _) => return Ok(units),
        (_, "[C") => args.window(index + 1, units.len(), if index == 1 { INDEX } else { STRING_INDEX })?,
        _ => check_range(args.int(index + 1)?, args.int(index + 2)?, units.len(), INDEX)?,
    };
    Ok(units[range].to_vec())
}

fn append(vm: &mut Vm, args: &Args, units: &[u16]) -> Result<Value> {
    let end = builder(vm, args)?.units.len();
    splice(vm, args, end..end, units)
}

fn replace(vm: &mut Vm, args: &Args, units: &[u16]) -> Result<Value> {
    let length = builder(vm, args)?.units.len();
    splice(vm, args, check_range(args.int(1)?, args.int(2)?.min(length as i32), length, STRING_INDEX)?, units)
}

fn replace_unit(vm: &mut Vm, args: &Args, units: &[u16]) -> Result<Value> {
    let index = check_index(args.int(1)?, builder(vm, args)?.units.len(), STRING_INDEX)?;
    splice(vm, args, index..index + 1, units)
}

fn splice(vm: &mut Vm, args: &Args, range: Range<usize>, units: &[u16]) -> Result<Value> {
    let length = builder(vm, args)?.units.len() - range.len() + units.len();
    grow(vm, args, length)?.units.splice(range, units.iter().copied());
    Ok(args.get(0))
}

fn grow<'a>(vm: &'a mut Vm, args: &Args, length: usize) -> Result<&'a mut Builder> {
    let capacity = builder(vm, args)?.capacity;
    if length > capacity {
        let grown = length.max(2 * capacity + 2);
        vm.reserve(2 * grown)?;
        builder(vm, args)?.capacity = grown;
    }
    builder(vm, args)
}
