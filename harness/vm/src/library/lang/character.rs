//! `Character`.

use unicode_general_category::GeneralCategory::{self, *};
use unicode_general_category::get_general_category;

use super::boxes::{BOX, statics};
use super::text::{code_point_at, code_point_before, units_of};
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] =
    &[class("java/lang/Character", &[KINDS, METHODS, BOX]).statics(statics!('C', u16 as i32, u16::MIN))];

const HIGH: std::ops::Range<u32> = 0xd800..0xdc00;
const LOW: std::ops::Range<u32> = 0xdc00..0xe000;

const KINDS: Methods = &[
    ("isDigit", |_, args| is(args, |point| category(point) == DecimalNumber)),
    ("isLetter", |_, args| is(args, is_letter)),
    ("isLetterOrDigit", |_, args| is(args, |point| is_letter(point) || category(point) == DecimalNumber)),
    ("isAlphabetic", |_, args| is(args, |point| char::from_u32(point).is_some_and(char::is_alphabetic))),
    ("isLowerCase", |_, args| is(args, |point| char::from_u32(point).is_some_and(char::is_lowercase))),
    ("isUpperCase", |_, args| is(args, |point| char::from_u32(point).is_some_and(char::is_uppercase))),
    ("isTitleCase", |_, args| is(args, |point| category(point) == TitlecaseLetter)),
    ("isDefined", |_, args| is(args, |point| category(point) != Unassigned)),
    ("isWhitespace", |_, args| is(args, is_whitespace)),
    ("isSpaceChar", |_, args| is(args, is_separator)),
    ("isISOControl", |_, args| is(args, |point| category(point) == Control)),
    ("isJavaIdentifierStart", |_, args| is(args, starts_identifier)),
    ("isJavaIdentifierPart", |_, args| {
        is(args, |point| {
            starts_identifier(point)
                || is_ignorable(point)
                || matches!(category(point), DecimalNumber | SpacingMark | NonspacingMark)
        })
    }),
    ("isIdentifierIgnorable", |_, args| is(args, is_ignorable)),
    ("isHighSurrogate", |_, args| is(args, |point| HIGH.contains(&point))),
    ("isLowSurrogate", |_, args| is(args, |point| LOW.contains(&point))),
    ("isSurrogate", |_, args| is(args, |point| category(point) == Surrogate)),
    ("isSurrogatePair", |_, args| {
        Ok((HIGH.contains(&(args.int(0)? as u32)) && LOW.contains(&(args.int(1)? as u32))).into())
    }),
    ("isValidCodePoint", |_, args| is(args, |point| point <= 0x10_ffff)),
    ("isBmpCodePoint", |_, args| is(args, |point| point <= 0xffff)),
    ("isSupplementaryCodePoint", |_, args| is(args, |point| (0x1_0000..=0x10_ffff).contains(&point))),
];

const METHODS: Methods = &[
    ("toLowerCase", |_, args| Ok((lower(args.int(0)? as u32) as i32).into())),
    ("toUpperCase", |_, args| Ok((upper(args.int(0)? as u32) as i32).into())),
    ("toTitleCase", |_, args| match args.int(0)? as u32 {
        point @ ..0x1c4 => Ok((upper(point) as i32).into()),
        point => Err(unsupported(format!("the title case of U+{point:04X}"))),
    }),
    ("toString(I", |vm, args| vm.new_text(&units_of(args.int(0)?)?)),
    ("toChars(I)", |vm, args| vm.new_chars(&units_of(args.int(0)?)?)),
    ("charCount", |_, args| Ok((1 + i32::from(args.int(0)? > 0xffff)).into())),
    ("highSurrogate", |_, args| Ok((((args.int(0)? as u32 >> 10) + 0xd7c0) as u16).into())),
    ("lowSurrogate", |_, args| Ok(((args.int(0)? & 0x3ff) + 0xdc00).into())),
    ("toCodePoint", |_, args| Ok((((args.int(0)? - 0xd7c0) << 10) + args.int(1)? - 0xdc00).into())),
    ("codePointAt(Ljava", |vm, args| code_point_at(&vm.char_sequence(args.get(0))?, args.int(1)?)),
    ("codePointBefore(Ljava", |vm, args| code_point_before(&vm.char_sequence(args.get(0))?, args.int(1)?)),
    ("codePointAt([CI)", |vm, args| code_point_at(vm.chars(args.get(0))?, args.int(1)?)),
    ("digit", |_, args| {
        Ok(digit(args.int(0)? as u32, args.int(1)? as u32).map_or(-1, |digit| digit as i32).into())
    }),
    ("forDigit", |_, args| {
        let radix = Some(args.int(1)? as u32).filter(|radix| (2..=36).contains(radix));
        let value = args.int(0)? as u32;
        Ok(radix.and_then(|radix| char::from_digit(value, radix)).map_or(0, |digit| digit as i32).into())
    }),
    ("getNumericValue", |_, args| match (args.int(0)? as u32, digit(args.int(0)? as u32, 36)) {
        (_, Some(digit)) => Ok((digit as i32).into()),
        (point, _) if matches!(category(point), LetterNumber | OtherNumber) => {
            Err(unsupported(format!("the numeric value of U+{point:04X}")))
        }
        _ => Ok((-1).into()),
    }),
];

fn is(args: &Args, test: fn(u32) -> bool) -> Result<Value> {
    Ok(test(args.int(0)? as u32).into())
}

fn category(point: u32) -> GeneralCategory {
    char::from_u32(point).map_or(if point <= 0xffff { Surrogate } else { Unassigned }, get_general_category)
}

fn is_letter(point: u32) -> bool {
    matches!(
        category(point),
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
    )
}

fn is_separator(point: u32) -> bool {
    matches!(category(point), SpaceSeparator | LineSeparator | ParagraphSeparator)
}

/// Java counts some controls as white space, and none of the no-break spaces.
pub(super) fn is_whitespace(point: u32) -> bool {
    matches!(point, 0x09..=0x0d | 0x1c..=0x1f)
        || (is_separator(point) && !matches!(point, 0xa0 | 0x2007 | 0x202f))
}

fn starts_identifier(point: u32) -> bool {
    is_letter(point) || matches!(category(point), LetterNumber | CurrencySymbol | ConnectorPunctuation)
}

fn is_ignorable(point: u32) -> bool {
    category(point) == Format || (category(point) == Control && !is_whitespace(point))
}

/// The value of a digit of any script, or of a Latin letter of either width.
pub(super) fn digit(point: u32, radix: u32) -> Option<u32> {
    let value = match point {
        0..0x80 => char::from_u32(point)?.to_digit(36)?,
        0xff21..=0xff5a => char::from_u32(point - 0xfee0)?.to_digit(36)?,
        // Unicode keeps each script's digits together, from zero to nine.
        _ => {
            ((0..=point).rev().take_while(|&before| category(before) == DecimalNumber).count() as u32)
                .checked_sub(1)?
                % 10
        }
    };
    ((2..=36).contains(&radix) && value < radix).then_some(value)
}

fn lower(point: u32) -> u32 {
    char::from_u32(point).and_then(|character| character.to_lowercase().next()).map_or(point, u32::from)
}

/// A character whose upper case is several, such as `ß`, stays as it is.
fn upper(point: u32) -> u32 {
    let single = char::from_u32(point).map(char::to_uppercase).filter(|upper| upper.len() == 1);
    single.and_then(|mut upper| upper.next()).map_or(point, u32::from)
}

/// What `equalsIgnoreCase` compares.
pub(super) fn fold_case(unit: u16) -> u16 {
    lower(upper(unit.into())) as u16
}
