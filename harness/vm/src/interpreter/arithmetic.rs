//! Arithmetic and comparison.

use loaderspec_classfile::instruction::{Condition, Operator};

use crate::abrupt::{ARITHMETIC, confused, throw};
use crate::{Result, Value};

macro_rules! integral {
    ($name:ident, $signed:ty, $unsigned:ty) => {
        #[inline(always)]
        pub(super) fn $name(operator: Operator, left: $signed, right: $signed) -> Result<$signed> {
            Ok(match operator {
                Operator::Add => left.wrapping_add(right),
                Operator::Sub => left.wrapping_sub(right),
                Operator::Mul => left.wrapping_mul(right),
                Operator::Div | Operator::Rem if right == 0 => return throw(ARITHMETIC, "/ by zero"),
                Operator::Div => left.wrapping_div(right),
                Operator::Rem => left.wrapping_rem(right),
                Operator::Shl => left.wrapping_shl(right as u32),
                Operator::Shr => left.wrapping_shr(right as u32),
                Operator::Ushr => (left as $unsigned).wrapping_shr(right as u32) as $signed,
                Operator::And => left & right,
                Operator::Or => left | right,
                Operator::Xor => left ^ right,
            })
        }
    };
}

integral!(int, i32, u32);
integral!(long, i64, u64);

#[inline(always)]
pub(super) fn binary(operator: Operator, left: Value, right: Value) -> Result<Value> {
    macro_rules! floating {
        ($left:ident, $right:ident) => {
            Ok(Value::from(match operator {
                Operator::Add => $left + $right,
                Operator::Sub => $left - $right,
                Operator::Mul => $left * $right,
                Operator::Div => $left / $right,
                _ => $left % $right,
            }))
        };
    }
    match (left, right) {
        (Value::Long(left), Value::Long(right)) => long(operator, left, right).map(Value::from),
        (Value::Long(left), Value::Int(distance)) => long(operator, left, distance.into()).map(Value::from),
        (Value::Float(left), Value::Float(right)) => floating!(left, right),
        (Value::Double(left), Value::Double(right)) => floating!(left, right),
        _ => Err(confused()),
    }
}

pub(super) fn negate(value: Value) -> Result<Value> {
    Ok(match value {
        Value::Int(value) => value.wrapping_neg().into(),
        Value::Long(value) => value.wrapping_neg().into(),
        Value::Float(value) => (-value).into(),
        Value::Double(value) => (-value).into(),
        _ => return Err(confused()),
    })
}

#[inline]
pub(super) fn compare(left: Value, right: Value, unordered: i8) -> Result<Value> {
    let order = match (left, right) {
        (Value::Long(left), Value::Long(right)) => left.partial_cmp(&right),
        (Value::Float(left), Value::Float(right)) => left.partial_cmp(&right),
        (Value::Double(left), Value::Double(right)) => left.partial_cmp(&right),
        _ => return Err(confused()),
    };
    Ok(Value::Int(order.map_or(unordered, |order| order as i8).into()))
}

#[inline]
pub(super) fn holds(condition: Condition, left: i32, right: i32) -> bool {
    // A bit each for greater, equal and less, so that no second jump depends on the condition.
    let accepted: u8 = match condition {
        Condition::Eq => 0b010,
        Condition::Ne => 0b101,
        Condition::Lt => 0b001,
        Condition::Ge => 0b110,
        Condition::Gt => 0b100,
        Condition::Le => 0b011,
    };
    accepted >> (left.cmp(&right) as i8 + 1) & 1 == 1
}
