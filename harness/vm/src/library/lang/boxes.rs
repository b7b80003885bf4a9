//! What all the boxed types have, and `Boolean`, `Number` and `Void`.

use std::cmp::Ordering;

use super::{floating, integer};
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/lang/Boolean", &[BOOLEAN, BOX]).statics(&[
        ("TYPE", primitive_type::<'Z'>),
        ("TRUE", |vm| vm.boxed(true.into(), Element::Boolean)),
        ("FALSE", |vm| vm.boxed(false.into(), Element::Boolean)),
    ]),
    class(
        "java/lang/Number",
        &[&[("<init>", nothing), ("byteValue", narrow_int), ("shortValue", narrow_int)]],
    ),
    class("java/lang/Void", &[]).statics(&[("TYPE", primitive_type::<'V'>)]),
];

/// In each of these the operand is the receiver's value, or else the argument of the static form.
pub(super) const BOX: Methods = &[
    ("<init>", |vm, args| {
        vm[args.object(0)?].data = Data::Boxed(given(vm, args, 1)?);
        VOID
    }),
    ("valueOf", |vm, args| given(vm, args, 0).and_then(|value| vm.boxed(value, own_type(vm, args)?))),
    ("booleanValue", unbox),
    ("charValue", unbox),
    ("byteValue", unbox),
    ("shortValue", unbox),
    ("intValue", unbox),
    ("longValue", unbox),
    ("floatValue", unbox),
    ("doubleValue", unbox),
    ("toString", |vm, args| {
        let mut text = Vec::new();
        vm.append_value(&mut text, operand(vm, args, 0)?, own_type(vm, args)?)?;
        vm.new_text(&text)
    }),
    ("hashCode", |vm, args| Ok(hash(operand(vm, args, 0)?, own_type(vm, args)?).into())),
    ("equals", |vm, args| {
        let is_alike = args.get(1).object().is_some_and(|other| vm.class_of(other) == args.method.class);
        Ok((is_alike && order(operand(vm, args, 0)?, operand(vm, args, 1)?).is_eq()).into())
    }),
    ("compare", compare),
    ("compareTo", |vm, args| vm.check_cast(args.get(1), args.method.class).and_then(|()| compare(vm, args))),
];

const BOOLEAN: Methods = &[
    ("parseBoolean", |vm, args| given(vm, args, 0)),
    ("toString", |vm, args| vm.literal(&(operand(vm, args, 0)? != Value::Int(0)).to_string())),
    ("getBoolean", |vm, args| {
        Ok(vm.property(args.get(0)).is_some_and(|text| text.eq_ignore_ascii_case("true")).into())
    }),
    ("logicalAnd", |_, args| Ok((args.flag(0) && args.flag(1)).into())),
    ("logicalOr", |_, args| Ok((args.flag(0) || args.flag(1)).into())),
    ("logicalXor", |_, args| Ok((args.flag(0) != args.flag(1)).into())),
];

/// The static fields of a numeric box. javac copies the constants into code, so only reflection reads them.
macro_rules! statics {
    ($descriptor:literal, $of:ty as $kind:ty, $least:expr $(, $name:literal $value:expr)*) => {
        &[
            ("TYPE", $crate::library::lang::boxes::primitive_type::<$descriptor>),
            ("SIZE", |_| Ok((8 * size_of::<$of>()).into())),
            ("BYTES", |_| Ok(size_of::<$of>().into())),
            ("MIN_VALUE", |_| Ok(<$kind>::from($least).into())),
            ("MAX_VALUE", |_| Ok(<$kind>::from(<$of>::MAX).into())),
            $(($name, |_| Ok($value.into())),)*
        ]
    };
}
pub(super) use statics;

/// The `TYPE` field of the box of the primitive type with that descriptor.
pub(super) fn primitive_type<const DESCRIPTOR: char>(vm: &mut Vm) -> Result<Value> {
    let class = vm.primitive_class(DESCRIPTOR.encode_utf8(&mut [0]));
    vm.mirror(class)
}

/// The primitive type of the box whose method is running.
pub(super) fn own_type(vm: &Vm, args: &Args) -> Result<Element> {
    vm.boxed_type(args.method.class).ok_or_else(confused)
}

pub(super) fn operand(vm: &Vm, args: &Args, index: usize) -> Result<Value> {
    match args.get(index) {
        reference @ (Value::Object(_) | Value::Null) => vm.unbox(reference),
        primitive => Ok(primitive),
    }
}

/// The value that an argument gives: a primitive, or a string to parse in the radix that may follow.
pub(super) fn given(vm: &mut Vm, args: &Args, index: usize) -> Result<Value> {
    let (argument, of) = (args.get(index), own_type(vm, args)?);
    match (argument, of) {
        (Value::Null, Element::Boolean) => Ok(false.into()),
        (Value::Object(_), Element::Boolean) => Ok(vm.string(argument)?.eq_ignore_ascii_case("true").into()),
        (Value::Null | Value::Object(_), Element::Float | Element::Double) => {
            floating::parse(&vm.string(argument)?, of)
        }
        (Value::Null | Value::Object(_), _) => {
            integer::parse(&integer::numeral(vm, argument)?, args.int_or(index + 1, 10), of)
        }
        _ => argument.converted(of.kind()),
    }
}

fn unbox(vm: &mut Vm, args: &Args) -> Result<Value> {
    as_result(vm, args, vm.unbox(args.get(0))?)
}

fn narrow_int(vm: &mut Vm, args: &Args) -> Result<Value> {
    let value = vm.call(args.get(0), "intValue()I", &[])?;
    as_result(vm, args, value)
}

/// A number, cast to the type that the running method returns.
pub(in crate::library) fn as_result(vm: &Vm, args: &Args, value: Value) -> Result<Value> {
    let descriptor = &vm[args.method].descriptor;
    let to = Element::of(&descriptor[descriptor.len() - 1..]).ok_or_else(confused)?;
    value.converted(to.kind())?.narrowed(to)
}

fn compare(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (one, other) = (operand(vm, args, 0)?, operand(vm, args, 1)?);
    Ok(match own_type(vm, args)? {
        Element::Byte | Element::Short | Element::Char => (one.int()? - other.int()?).into(),
        _ => order(one, other).into(),
    })
}

/// The order of the boxes: `-0.0` is below `0.0`, and NaN is above all else and equal to itself.
pub(in crate::library) fn order(one: Value, other: Value) -> Ordering {
    let key = |value| match value {
        Value::Int(number) => number.into(),
        Value::Long(number) => number,
        _ => Some(floating::bits(value)).map_or(0, |bits| if bits < 0 { bits ^ i64::MAX } else { bits }),
    };
    key(one).cmp(&key(other))
}

/// The hash code of a primitive's box.
pub(in crate::library) fn hash(value: Value, of: Element) -> i32 {
    let fold = |bits: i64| (bits ^ (bits >> 32)) as i32;
    match value {
        Value::Int(flag) if of == Element::Boolean => {
            if flag == 0 {
                1237
            } else {
                1231
            }
        }
        Value::Int(number) => number,
        Value::Long(number) => fold(number),
        Value::Float(_) => floating::bits(value) as i32,
        _ => fold(floating::bits(value)),
    }
}
