//! `Byte`, `Short`, `Integer` and `Long`.

use super::boxes::{BOX, as_result, given, own_type, statics};
use super::character::digit;
use crate::library::prelude::*;

pub(super) const NUMBER_FORMAT: &str = "java/lang/NumberFormatException";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/lang/Byte", &[METHODS, BOX]).statics(statics!('B', i8 as i32, i8::MIN)),
    class("java/lang/Short", &[METHODS, BOX]).statics(statics!('S', i16 as i32, i16::MIN)),
    class("java/lang/Integer", &[METHODS, BOX]).statics(statics!('I', i32 as i32, i32::MIN)),
    class("java/lang/Long", &[METHODS, BOX]).statics(statics!('J', i64 as i64, i64::MIN)),
];

/// A body that evaluates an expression of the first argument, at that argument's own width.
macro_rules! bits {
    (|$number:ident, $args:pat_param| $expression:expr) => {
        |_, args| match (args.get(0), args) {
            (Value::Long($number), $args) => Ok($expression.into()),
            (other, $args) => {
                let $number = other.int()?;
                Ok($expression.into())
            }
        }
    };
}

const METHODS: Methods = &[
    ("parseByte", |vm, args| given(vm, args, 0)),
    ("parseShort", |vm, args| given(vm, args, 0)),
    ("parseInt(Ljava/lang/String", |vm, args| given(vm, args, 0)),
    ("parseLong(Ljava/lang/String", |vm, args| given(vm, args, 0)),
    ("parseUnsignedInt(Ljava/lang/String", parse_unsigned),
    ("parseUnsignedLong(Ljava/lang/String", parse_unsigned),
    ("decode", |vm, args| {
        decode(&vm.string(args.get(0))?, own_type(vm, args)?)
            .and_then(|value| vm.boxed(value, own_type(vm, args)?))
    }),
    ("getInteger", from_property),
    ("getLong", from_property),
    ("toString(II", |vm, args| write(vm, args.long(0)?.into(), args.int(1)?)),
    ("toString(JI", |vm, args| write(vm, args.long(0)?.into(), args.int(1)?)),
    ("toBinaryString", |vm, args| write(vm, unsigned(vm, args, 0)?.into(), 2)),
    ("toOctalString", |vm, args| write(vm, unsigned(vm, args, 0)?.into(), 8)),
    ("toHexString", |vm, args| write(vm, unsigned(vm, args, 0)?.into(), 16)),
    ("toUnsignedString", |vm, args| write(vm, unsigned(vm, args, 0)?.into(), args.int_or(1, 10))),
    ("toUnsignedInt", |vm, args| Ok((unsigned(vm, args, 0)? as i32).into())),
    ("toUnsignedLong", |vm, args| Ok((unsigned(vm, args, 0)? as i64).into())),
    ("compareUnsigned", |vm, args| {
        let (one, other) = (unsigned(vm, args, 0)?, unsigned(vm, args, 1)?);
        Ok(if width(own_type(vm, args)?) < 32 {
            (one as i32 - other as i32).into()
        } else {
            one.cmp(&other).into()
        })
    }),
    ("divideUnsigned", |vm, args| divide(vm, args, u64::checked_div)),
    ("remainderUnsigned", |vm, args| divide(vm, args, u64::checked_rem)),
    ("sum", |vm, args| as_result(vm, args, args.long(0)?.wrapping_add(args.long(1)?).into())),
    ("max", super::math::max),
    ("min", super::math::min),
    ("signum", bits!(|number, _| number.cmp(&0))),
    ("bitCount", bits!(|number, _| number.count_ones() as i32)),
    ("numberOfLeadingZeros", bits!(|number, _| number.leading_zeros() as i32)),
    ("numberOfTrailingZeros", bits!(|number, _| number.trailing_zeros() as i32)),
    ("lowestOneBit", bits!(|number, _| number & number.wrapping_neg())),
    ("highestOneBit", |vm, args| {
        as_result(vm, args, unsigned(vm, args, 0)?.checked_ilog2().map_or(0, |bit| 1_i64 << bit).into())
    }),
    ("reverse", bits!(|number, _| number.reverse_bits())),
    ("reverseBytes(S", |_, args| Ok(i32::from((args.int(0)? as i16).swap_bytes()).into())),
    ("reverseBytes", bits!(|number, _| number.swap_bytes())),
    ("rotateLeft", bits!(|number, args| number.rotate_left(args.int(1)? as u32))),
    ("rotateRight", bits!(|number, args| number.rotate_right(args.int(1)? as u32))),
];

pub(in crate::library) fn width(of: Element) -> u32 {
    match of {
        Element::Byte => 8,
        Element::Short => 16,
        Element::Long => 64,
        _ => 32,
    }
}

fn unsigned(vm: &Vm, args: &Args, index: usize) -> Result<u64> {
    Ok(args.long(index)? as u64 & u64::MAX >> (64 - width(own_type(vm, args)?)))
}

fn divide(vm: &mut Vm, args: &Args, operation: fn(u64, u64) -> Option<u64>) -> Result<Value> {
    let result = operation(unsigned(vm, args, 0)?, unsigned(vm, args, 1)?)
        .ok_or_else(|| error(ARITHMETIC, "/ by zero"))?;
    as_result(vm, args, (result as i64).into())
}

fn write(vm: &mut Vm, number: i128, radix: i32) -> Result<Value> {
    let radix = if (2..=36).contains(&radix) { radix as u64 } else { 10 };
    let quotients = std::iter::successors(Some(number.unsigned_abs() as u64), |rest| {
        Some(rest / radix).filter(|&rest| rest > 0)
    });
    let digits: Vec<_> = quotients
        .filter_map(|rest| char::from_digit((rest % radix) as u32, 36))
        .chain((number < 0).then_some('-'))
        .collect();
    vm.new_string(&String::from_iter(digits.iter().rev()))
}

/// The text of a string to parse, for which `null` is only one more bad format.
pub(super) fn numeral(vm: &Vm, string: Value) -> Result<String> {
    if string == Value::Null {
        throw(NUMBER_FORMAT, "Cannot parse null string: null")
    } else {
        vm.string(string)
    }
}

pub(super) fn parse(text: &str, radix: i32, of: Element) -> Result<Value> {
    let limit = 1 << (width(of) - 1);
    Value::Long(parse_within(text, radix, -limit..limit)?).converted(of.kind())
}

fn parse_unsigned(vm: &mut Vm, args: &Args) -> Result<Value> {
    let number =
        parse_within(&numeral(vm, args.get(0))?, args.int_or(1, 10), 0..1 << width(own_type(vm, args)?))?;
    as_result(vm, args, number.into())
}

fn parse_within(text: &str, radix: i32, range: std::ops::Range<i128>) -> Result<i64> {
    let (sign, digits) = split_sign(text);
    let push = |number: i128, next: char| {
        number.checked_mul(radix.into())?.checked_add(digit(next.into(), radix as u32)?.into())
    };
    let number = digits.chars().try_fold(0, push).map(|number| if sign == "-" { -number } else { number });
    let under = if radix == 10 { String::new() } else { format!(" under radix {radix}") };
    match number.filter(|number| !digits.is_empty() && range.contains(number)) {
        Some(number) => Ok(number as i64),
        None => throw(NUMBER_FORMAT, format!("For input string: \"{text}\"{under}")),
    }
}

pub(super) fn split_sign(text: &str) -> (&str, &str) {
    text.split_at(usize::from(text.starts_with(['-', '+'])))
}

fn decode(text: &str, of: Element) -> Result<Value> {
    let (sign, rest) = split_sign(text);
    let mut prefixes = [("0x", 16), ("0X", 16), ("#", 16), ("0", 8)].into_iter();
    let prefixed = prefixes.find_map(|(prefix, radix)| {
        Some((rest.strip_prefix(prefix).filter(|rest| !rest.is_empty())?, radix))
    });
    let (digits, radix) = prefixed.unwrap_or((rest, 10));
    if digits.starts_with(['-', '+']) {
        return throw(NUMBER_FORMAT, "Sign character in wrong position");
    }
    parse(&format!("{sign}{digits}"), radix, of)
}

fn from_property(vm: &mut Vm, args: &Args) -> Result<Value> {
    let of = own_type(vm, args)?;
    match vm.property(args.get(0)).and_then(|text| decode(&text, of).ok()).unwrap_or(args.get(1)) {
        Value::Void => Ok(Value::Null),
        number @ (Value::Int(_) | Value::Long(_)) => vm.boxed(number, of),
        default => Ok(default),
    }
}
