//! Reading UTF-16 text, which `String` and the string builders do alike.

use smallvec::SmallVec;

use super::string::derived;
use super::string_builder::Builder;
use crate::heap::Array;
use crate::library::prelude::*;

pub(in crate::library) const STRING_INDEX: &str = "java/lang/StringIndexOutOfBoundsException";

pub(super) const READING: Methods = &[
    ("length", |vm, args| Ok(units(vm, args)?.len().into())),
    ("charAt", |vm, args| {
        let own = units(vm, args)?;
        Ok(own[check_index(args.int(1)?, own.len(), STRING_INDEX)?].into())
    }),
    ("codePointAt", |vm, args| code_point_at(units(vm, args)?, args.int(1)?)),
    ("codePointBefore", |vm, args| code_point_before(units(vm, args)?, args.int(1)?)),
    ("codePointCount", |vm, args| {
        let own = units(vm, args)?;
        Ok(code_points(&own[check_range(args.int(1)?, args.int(2)?, own.len(), INDEX)?]).count().into())
    }),
    ("offsetByCodePoints", offset_by_code_points),
    ("substring", substring),
    ("subSequence", substring),
    ("getChars", |vm, args| {
        let own = units(vm, args)?;
        let part =
            Array::Chars(own[check_range(args.int(1)?, args.int(2)?, own.len(), STRING_INDEX)?].into());
        let (target, start) = (vm.array_mut(args.get(3))?, args.int(4)?);
        let range = check_range(start, start.wrapping_add(part.len() as i32), target.len(), STRING_INDEX)?;
        Ok(target.overwrite(range.start, &part).into())
    }),
    ("indexOf", |vm, args| {
        let (mut own, from) = (units(vm, args)?, args.int_or(2, 0));
        if let Value::Int(end) = args.get(3) {
            own = &own[..check_range(from, end, own.len(), STRING_INDEX)?.end];
        }
        let from = (from.max(0) as usize).min(own.len());
        Ok(position(sought(vm, args.get(1))?.and_then(|sought| find(own, &sought, from))))
    }),
    ("lastIndexOf", |vm, args| {
        let (own, from) = (units(vm, args)?, args.int_or(2, i32::MAX));
        let starts = 0..(own.len() as i32).min(from).saturating_add(1).max(0) as usize;
        Ok(position(
            sought(vm, args.get(1))?
                .and_then(|sought| starts.rev().find(|&at| own[at..].starts_with(&sought))),
        ))
    }),
];

/// The text of the receiver.
fn units<'a>(vm: &'a Vm, args: &Args) -> Result<&'a [u16]> {
    match &vm[args.object(0)?].data {
        Data::Text(units) => Ok(units),
        _ => vm.peek::<Builder>(args.get(0)).map(|builder| &*builder.units).ok_or_else(confused),
    }
}

/// A string or a code point as text, unless it is no code point.
fn sought(vm: &Vm, value: Value) -> Result<Option<SmallVec<[u16; 2]>>> {
    match value {
        Value::Int(point) => Ok(units_of(point).ok()),
        string => Ok(Some(SmallVec::from_slice(&vm.text(string)?))),
    }
}

fn substring(vm: &mut Vm, args: &Args) -> Result<Value> {
    let own = units(vm, args)?;
    let part =
        own[check_range(args.int(1)?, args.int_or(2, own.len() as i32), own.len(), STRING_INDEX)?].to_vec();
    derived(vm, args, &part)
}

fn offset_by_code_points(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (own, mut at, offset) = (units(vm, args)?, args.int(1)?, args.int(2)?);
    check_range(0, at, own.len(), INDEX)?;
    for _ in 0..offset.unsigned_abs() {
        let point = if offset > 0 { code_point_at(own, at) } else { code_point_before(own, at) };
        at += offset.signum() * if point.or_else(|_| throw(INDEX, ""))?.int()? > 0xffff { 2 } else { 1 };
    }
    Ok(at.into())
}

pub(super) fn code_point_at(units: &[u16], index: i32) -> Result<Value> {
    let rest = &units[check_index(index, units.len(), STRING_INDEX)?..];
    Ok(code_points(rest).next().unwrap_or_default().into())
}

pub(super) fn code_point_before(units: &[u16], index: i32) -> Result<Value> {
    let last = check_index(index.wrapping_sub(1), units.len(), STRING_INDEX)?;
    Ok(code_points(&units[last.saturating_sub(1)..=last]).last().unwrap_or_default().into())
}

/// The code points of a text, of which a lone surrogate is one.
pub(in crate::library) fn code_points(units: &[u16]) -> impl Iterator<Item = i32> {
    char::decode_utf16(units.iter().copied())
        .map(|point| point.map_or_else(|lone| lone.unpaired_surrogate().into(), |point| point as i32))
}

/// `Character.toChars`.
pub(in crate::library) fn units_of(point: i32) -> Result<SmallVec<[u16; 2]>> {
    match (u16::try_from(point), char::from_u32(point as u32)) {
        (Ok(unit), _) => Ok(SmallVec::from_slice(&[unit])),
        (_, Some(character)) => Ok(SmallVec::from_slice(character.encode_utf16(&mut [0; 2]))),
        _ => throw(ILLEGAL_ARGUMENT, format!("Not a valid Unicode code point: {point:#X}")),
    }
}

pub(in crate::library) fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// Where `sought` first occurs at or after `from`.
pub(super) fn find(units: &[u16], sought: &[u16], from: usize) -> Option<usize> {
    (from..=units.len()).find(|&at| units[at..].starts_with(sought))
}

/// `String.compareTo`, on a key of each unit.
pub(in crate::library) fn difference(one: &[u16], other: &[u16], key: fn(u16) -> u16) -> Value {
    let mut differences =
        one.iter().zip(other).map(|(&one, &other)| i32::from(key(one)) - i32::from(key(other)));
    differences.find(|&difference| difference != 0).unwrap_or(one.len() as i32 - other.len() as i32).into()
}

/// `String.hashCode`.
pub(in crate::library) fn hash(units: impl Iterator<Item = u16>) -> i32 {
    units.fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}
