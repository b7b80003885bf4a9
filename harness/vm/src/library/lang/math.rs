//! `Math`.

use std::f64::consts;

use super::boxes::{as_result, order};
use crate::library::prelude::*;
use crate::library::util::Random;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/lang/Math", &[EXACT, APPROXIMATE])
        .statics(&[("E", |_| Ok(consts::E.into())), ("PI", |_| Ok(consts::PI.into()))]),
    class("java/lang/StrictMath", &[EXACT]),
];

/// A body that evaluates an expression of the first argument, at that argument's own precision.
macro_rules! real {
    (|$number:ident| $expression:expr) => {
        |_, args| match args.get(0) {
            Value::Float($number) => Ok($expression.into()),
            other => other.real().map(|$number| $expression.into()),
        }
    };
}

/// The methods whose results the JDK's documentation fixes to the last bit.
const EXACT: Methods = &[
    ("abs(I", |_, args| Ok(args.int(0)?.wrapping_abs().into())),
    ("abs(J", |_, args| Ok(args.long(0)?.wrapping_abs().into())),
    ("abs", real!(|number| number.abs())),
    ("max", max),
    ("min", min),
    ("clamp", clamp),
    ("absExact", |vm, args| exact(vm, args, |number, _| number.abs())),
    ("addExact", |vm, args| exact(vm, args, |one, other| one + other)),
    ("subtractExact", |vm, args| exact(vm, args, |one, other| one - other)),
    ("multiplyExact", |vm, args| exact(vm, args, |one, other| one * other)),
    ("multiplyFull", |vm, args| exact(vm, args, |one, other| one * other)),
    ("multiplyHigh", |vm, args| exact(vm, args, |one, other| (one * other) >> 64)),
    ("incrementExact", |vm, args| exact(vm, args, |number, _| number + 1)),
    ("decrementExact", |vm, args| exact(vm, args, |number, _| number - 1)),
    ("negateExact", |vm, args| exact(vm, args, |number, _| -number)),
    ("toIntExact", |vm, args| exact(vm, args, |number, _| number)),
    ("floorDiv", |vm, args| divide(vm, args, floor_div)),
    ("floorMod", |vm, args| divide(vm, args, |one, other| one - other * floor_div(one, other))),
    ("ceilDiv", |vm, args| divide(vm, args, |one, other| -floor_div(-one, other))),
    ("ceilMod", |vm, args| divide(vm, args, |one, other| one + other * floor_div(-one, other))),
    ("floor", real!(|number| number.floor())),
    ("ceil", real!(|number| number.ceil())),
    ("rint", real!(|number| number.round_ties_even())),
    ("round", |vm, args| {
        let (number, floor) = (args.double(0)?, args.double(0)?.floor());
        as_result(vm, args, (if number - floor >= 0.5 { floor + 1.0 } else { floor }).into())
    }),
    ("sqrt", real!(|number| number.sqrt())),
    ("signum", real!(|number| if number == 0.0 { number } else { number.signum() })),
    ("copySign", |vm, args| as_result(vm, args, args.double(0)?.copysign(args.double(1)?).into())),
    ("nextUp", real!(|number| number.next_up())),
    ("nextDown", real!(|number| number.next_down())),
    ("nextAfter(D", |_, args| {
        let (start, direction) = (args.double(0)?, args.double(1)?);
        let steps = [start.next_up(), direction, start.next_down()];
        Ok(start.partial_cmp(&direction).map_or(f64::NAN, |order| steps[(order as i32 + 1) as usize]).into())
    }),
    (
        "ulp",
        real!(|number| match (number.abs(), number.abs().next_up()) {
            (size, _) if size.is_infinite() => size,
            (size, above) if above.is_infinite() => size - size.next_down(),
            (size, above) => above - size,
        }),
    ),
    ("getExponent(D", |_, args| Ok(((args.double(0)?.abs().to_bits() >> 52) as i32 - 1023).into())),
    ("getExponent(F", |_, args| Ok((((args.double(0)? as f32).abs().to_bits() >> 23) as i32 - 127).into())),
    ("scalb", |vm, args| as_result(vm, args, libm::scalbn(args.double(0)?, args.int(1)?).into())),
    ("IEEEremainder", |_, args| Ok(libm::remainder(args.double(0)?, args.double(1)?).into())),
    ("fma(D", |_, args| Ok(args.double(0)?.mul_add(args.double(1)?, args.double(2)?).into())),
    ("toDegrees", real!(|number| number.to_degrees())),
    ("toRadians", real!(|number| number.to_radians())),
    ("random", |_, _| Ok(Random::unseeded().next_double().into())),
];

/// The methods that may be off in the last bit. Where the JDK uses fdlibm we use its descendant `libm`.
/// Where HotSpot has a more accurate intrinsic, the system's library is closer to it.
const APPROXIMATE: Methods = &[
    ("sin", |_, args| apply(args, f64::sin)),
    ("cos", |_, args| apply(args, f64::cos)),
    ("tan", |_, args| apply(args, f64::tan)),
    ("exp", |_, args| apply(args, f64::exp)),
    ("log", |_, args| apply(args, f64::ln)),
    ("log10", |_, args| apply(args, f64::log10)),
    ("asin", |_, args| apply(args, libm::asin)),
    ("acos", |_, args| apply(args, libm::acos)),
    ("atan", |_, args| apply(args, libm::atan)),
    ("sinh", |_, args| apply(args, f64::sinh)),
    ("cosh", |_, args| apply(args, libm::cosh)),
    ("tanh", |_, args| apply(args, f64::tanh)),
    ("cbrt", |_, args| apply(args, libm::cbrt)),
    ("expm1", |_, args| apply(args, libm::expm1)),
    ("log1p", |_, args| apply(args, libm::log1p)),
    ("atan2", |_, args| Ok(libm::atan2(args.double(0)?, args.double(1)?).into())),
    ("hypot", |_, args| Ok(libm::hypot(args.double(0)?, args.double(1)?).into())),
    ("pow", |_, args| {
        let (base, exponent) = (args.double(0)?, args.double(1)?);
        // C says 1 here.
        Ok(if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }.into())
    }),
];

fn apply(args: &Args, function: fn(f64) -> f64) -> Result<Value> {
    Ok(function(args.double(0)?).into())
}

fn is_nan(value: Value) -> bool {
    matches!(value, Value::Float(_) | Value::Double(_)) && value.real().is_ok_and(f64::is_nan)
}

pub(super) fn max(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(greater(args.get(0), args.get(1)))
}

pub(super) fn min(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(lesser(args.get(0), args.get(1)))
}

fn greater(one: Value, other: Value) -> Value {
    if order(one, other).is_ge() { one } else { other }
}

fn lesser(one: Value, other: Value) -> Value {
    if is_nan(one) || (!is_nan(other) && order(one, other).is_le()) { one } else { other }
}

fn clamp(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (low, high) = (args.get(1), args.get(2));
    if is_nan(high) || order(low, high).is_gt() {
        return throw(ILLEGAL_ARGUMENT, "the bounds are not in order");
    }
    as_result(vm, args, lesser(high, greater(args.get(0), low)))
}

fn exact(vm: &mut Vm, args: &Args, operation: fn(i128, i128) -> i128) -> Result<Value> {
    let other = if args.all().len() > 1 { args.long(1)? } else { 0 };
    let wide = operation(args.long(0)?.into(), other.into());
    match as_result(vm, args, (wide as i64).into())? {
        result if i128::from(result.integer()?) == wide => Ok(result),
        Value::Int(_) => throw(ARITHMETIC, "integer overflow"),
        _ => throw(ARITHMETIC, "long overflow"),
    }
}

fn divide(vm: &mut Vm, args: &Args, operation: fn(i128, i128) -> i128) -> Result<Value> {
    match args.long(1)? {
        0 => throw(ARITHMETIC, "/ by zero"),
        divisor => as_result(vm, args, (operation(args.long(0)?.into(), divisor.into()) as i64).into()),
    }
}

fn floor_div(dividend: i128, divisor: i128) -> i128 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}
