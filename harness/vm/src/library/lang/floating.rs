//! `Float` and `Double`.

use super::boxes::{BOX, as_result, given, operand, statics};
use super::integer::{NUMBER_FORMAT, split_sign};
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/lang/Float", &[METHODS, BOX]).statics(statics!(
        'F', f32 as f32, f32::from_bits(1), "MIN_NORMAL" f32::MIN_POSITIVE,
        "NaN" f32::NAN, "POSITIVE_INFINITY" f32::INFINITY, "NEGATIVE_INFINITY" f32::NEG_INFINITY
    )),
    class("java/lang/Double", &[METHODS, BOX]).statics(statics!(
        'D', f64 as f64, f64::from_bits(1), "MIN_NORMAL" f64::MIN_POSITIVE,
        "NaN" f64::NAN, "POSITIVE_INFINITY" f64::INFINITY, "NEGATIVE_INFINITY" f64::NEG_INFINITY
    )),
];

const METHODS: Methods = &[
    ("parseFloat", |vm, args| given(vm, args, 0)),
    ("parseDouble", |vm, args| given(vm, args, 0)),
    ("isNaN", |vm, args| Ok(operand(vm, args, 0)?.real()?.is_nan().into())),
    ("isInfinite", |vm, args| Ok(operand(vm, args, 0)?.real()?.is_infinite().into())),
    ("isFinite", |_, args| Ok(args.double(0)?.is_finite().into())),
    ("floatToIntBits", |_, args| Ok((bits(args.get(0)) as i32).into())),
    ("doubleToLongBits", |_, args| Ok(bits(args.get(0)).into())),
    ("floatToRawIntBits", |_, args| Ok((raw_bits(args.get(0)) as i32).into())),
    ("doubleToRawLongBits", |_, args| Ok(raw_bits(args.get(0)).into())),
    ("intBitsToFloat", |_, args| Ok(f32::from_bits(args.int(0)? as u32).into())),
    ("longBitsToDouble", |_, args| Ok(f64::from_bits(args.long(0)? as u64).into())),
    ("sum", |vm, args| as_result(vm, args, (args.double(0)? + args.double(1)?).into())),
    ("max", super::math::max),
    ("min", super::math::min),
    ("toHexString", to_hex_string),
];

/// The bits of a `float` or `double`, sign-extended, with one pattern for every NaN.
pub(super) fn bits(value: Value) -> i64 {
    match value {
        Value::Float(number) if number.is_nan() => 0x7fc0_0000,
        Value::Double(number) if number.is_nan() => 0x7ff8 << 48,
        _ => raw_bits(value),
    }
}

fn raw_bits(value: Value) -> i64 {
    match value {
        Value::Float(number) => (number.to_bits() as i32).into(),
        Value::Double(number) => number.to_bits() as i64,
        _ => 0,
    }
}

pub(super) fn parse(text: &str, of: Element) -> Result<Value> {
    let trimmed = text.trim_matches(|character| character <= ' ');
    let (_, magnitude) = split_sign(trimmed);
    // Rust also reads `inf` and `nan` in any case, and no suffix.
    let is_numeral = magnitude.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    let numeral = trimmed.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(trimmed);
    let parsed = match of {
        _ if magnitude.starts_with("0x") || magnitude.starts_with("0X") => parse_hexadecimal(numeral)?
            .map(|number| Value::Double(number).converted(of.kind()))
            .transpose()?,
        _ if !is_numeral && magnitude != "NaN" && magnitude != "Infinity" => None,
        Element::Float => numeral.parse().map(Value::Float).ok(),
        _ => numeral.parse().map(Value::Double).ok(),
    };
    let message = || {
        if trimmed.is_empty() { "empty String".into() } else { format!("For input string: \"{trimmed}\"") }
    };
    parsed.ok_or_else(|| error(NUMBER_FORMAT, message()))
}

/// A numeral such as `-0x1.8p3`.
fn parse_hexadecimal(numeral: &str) -> Result<Option<f64>> {
    let Some((digits, Ok(power))) = split_sign(numeral).1[2..]
        .split_once(['p', 'P'])
        .map(|(digits, power)| (digits, power.parse::<i128>()))
    else {
        return Ok(None);
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Ok(None);
    }
    let exact = u64::from_str_radix(&digits, 16).ok().filter(|&bits| bits >> f64::MANTISSA_DIGITS == 0);
    let bits = exact.ok_or_else(|| unsupported("rounding a hexadecimal floating-point number"))?;
    let magnitude = libm::scalbn(bits as f64, (power - 4 * fraction.len() as i128).clamp(-9999, 9999) as i32);
    Ok(Some(if numeral.starts_with('-') { -magnitude } else { magnitude }))
}

fn to_hex_string(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (number, raw) = (args.double(0)?, raw_bits(args.get(0)));
    if !number.is_finite() {
        return vm.new_string(&super::to_text::floating(number));
    }
    let (fraction_bits, bias) = if let Value::Float(_) = args.get(0) { (23, 127) } else { (52, 1023) };
    let exponent = (raw >> fraction_bits) & (2 * bias + 1);
    let fraction = format!("{:013x}", (raw & ((1 << fraction_bits) - 1)) << (52 - fraction_bits));
    let fraction = &fraction[..fraction.trim_end_matches('0').len().max(1)];
    let power = if number == 0.0 { 0 } else { exponent.max(1) - bias };
    vm.new_string(&format!("{}0x{}.{fraction}p{power}", if raw < 0 { "-" } else { "" }, exponent.min(1)))
}
