//! Format strings, for `String.format` and `printf`, and the locales that they can be given. All of those
//! write numbers as English does.

use super::decimal;
use crate::library::lang::integer::width;
use crate::library::lang::text::{units_of, utf16};
use crate::library::prelude::*;

const LOCALE: &str = "java/util/Locale";

pub(super) const CLASSES: &[Blueprint] = &[class(
    LOCALE,
    &[&[("toString", first_part), ("getDefault", |vm, _| vm.static_mut(LOCALE, "ENGLISH").copied())]],
)
.fields(&["name"])
.statics(&[
    ("ROOT", |vm| locale(vm, "")),
    ("ENGLISH", |vm| locale(vm, "en")),
    ("US", |vm| locale(vm, "en_US")),
    ("UK", |vm| locale(vm, "en_GB")),
])];

fn locale(vm: &mut Vm, name: &str) -> Result<Value> {
    vm.literal(name).and_then(|name| vm.new_with_fields(LOCALE, &[name]))
}

impl Vm<'_> {
    /// Formats the arguments from `first`: perhaps a `Locale`, and then a format string and an array.
    pub(in crate::library) fn format_arguments(&mut self, args: &Args, first: usize) -> Result<Vec<u16>> {
        let [.., format, array] = args.all()[first..] else { return Err(confused()) };
        let (format, values) =
            (self.text(format)?, (array != Value::Null).then(|| self.components(array)).transpose()?);
        let (mut rest, mut written, mut ordinary, mut previous) = (&*format, Vec::new(), 0.., None);
        while let Some(percent) = rest.iter().position(|&unit| unit == b'%'.into()) {
            written.extend(&rest[..percent]);
            rest = &rest[percent + 1..];
            let specifier = Specifier::parse(&mut rest)?;
            let mut value = Value::Void;
            if !"n%".contains(specifier.conversion) {
                previous =
                    if specifier.has('<') { previous } else { specifier.index.or_else(|| ordinary.next()) };
                let given = previous.and_then(|index| {
                    values.as_ref().map_or(Some(Value::Null), |values| values.get(index).copied())
                });
                value = given.ok_or_else(|| {
                    refusal("MissingFormatArgument", format!("Format specifier '%{}'", specifier.source))
                })?;
            }
            self.reserve(2 * (specifier.width + specifier.precision.unwrap_or(0)))?;
            written.extend(specifier.write(self, value)?);
        }
        written.extend(rest);
        Ok(written)
    }
}

fn refusal(what: &str, message: String) -> Abrupt {
    error(&format!("java/util/{what}Exception"), message)
}

/// `%[index$][flags][width][.precision]conversion`.
struct Specifier {
    source: String,
    index: Option<usize>,
    flags: String,
    width: usize,
    precision: Option<usize>,
    conversion: char,
    is_upper: bool,
}

impl Specifier {
    /// Takes a specifier, less its `%`, from the start of `rest`.
    fn parse(rest: &mut &[u16]) -> Result<Self> {
        let unknown =
            |conversion: &str| refusal("UnknownFormatConversion", format!("Conversion = '{conversion}'"));
        let length = rest
            .iter()
            .position(|&unit| !u8::try_from(unit).is_ok_and(|byte| b"0123456789$-#+ ,(<.".contains(&byte)));
        let Some(length) = length else { return Err(unknown(&rest.get(..1).map_or("%".into(), Vm::decode))) };
        let source = Vm::decode(rest.split_off(..=length).unwrap_or_default());
        let (options, conversion) = source.split_at(length);
        let number = |digits: &str| {
            digits
                .parse::<i32>()
                .ok()
                .filter(|_| !digits.starts_with(['+', '-']))
                .map(|number| number as usize)
                .ok_or_else(|| unknown(&source[..1]))
        };
        let (index, options) =
            options.split_once('$').map_or((None, options), |(index, rest)| (Some(index), rest));
        let (options, precision) =
            options.split_once('.').map_or((options, None), |(rest, precision)| (rest, Some(precision)));
        let width = options.trim_start_matches(|flag| "-#+ 0,(<".contains(flag));
        if "aAtT".contains(conversion) {
            return Err(unsupported(format!("the format conversion %{conversion}")));
        }
        let conversion = "bBhHsScCdoxXeEfgGn%"
            .chars()
            .find(|known| conversion.starts_with(*known))
            .ok_or_else(|| unknown(conversion))?;
        let specifier = Self {
            index: index.map(number).transpose()?.map(|index| index.wrapping_sub(1)),
            flags: options[..options.len() - width.len()].into(),
            width: if width.is_empty() { 0 } else { number(width)? },
            precision: precision.map(number).transpose()?,
            conversion: conversion.to_ascii_lowercase(),
            is_upper: conversion.is_ascii_uppercase(),
            source: source.clone(),
        };
        specifier.check().and(Ok(specifier))
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn check(&self) -> Result<()> {
        let allowed = match self.conversion {
            'd' | 'g' => "<-+ 0,(",
            'o' | 'x' => "<-#0",
            'e' => "<-#+ 0(",
            'f' => "<-#+ 0,(",
            _ => "<-",
        };
        let fault = if self.flags.chars().any(|flag| self.flags.matches(flag).count() > 1) {
            "DuplicateFormatFlags"
        } else if self.precision.is_some() && "doxcn%".contains(self.conversion) {
            "IllegalFormatPrecision"
        } else if self.width == 0 && (self.has('-') || (self.has('0') && allowed.contains('0'))) {
            "MissingFormatWidth"
        } else if self.flags.chars().any(|flag| !allowed.contains(flag)) {
            "FormatFlagsConversionMismatch"
        } else if (self.has('+') && self.has(' ')) || (self.has('-') && self.has('0')) {
            "IllegalFormatFlags"
        } else {
            return Ok(());
        };
        Err(refusal(fault, format!("%{}", self.source)))
    }

    fn write(&self, vm: &mut Vm, value: Value) -> Result<Vec<u16>> {
        let mut text = match (self.conversion, vm.unboxed(value)) {
            ('n', _) => utf16("\n"),
            ('%', _) => utf16("%"),
            ('b', Some((flag, Element::Boolean))) => utf16(&(flag != Value::Int(0)).to_string()),
            ('b', _) => utf16(&(value != Value::Null).to_string()),
            _ if value == Value::Null => utf16("null"),
            ('s', _) if vm.is(value, "java/util/Formattable") => {
                return Err(unsupported("formatting a Formattable"));
            }
            ('s', _) => vm.join(&[value], &[])?,
            ('h', _) => utf16(&format!("{:x}", vm.hash_of(value)?)),
            ('c', Some((Value::Int(point), of))) if of != Element::Boolean => units_of(point)
                .map_err(|_| refusal("IllegalFormatCodePoint", format!("Code point = {point:#x}")))?
                .to_vec(),
            (
                'd' | 'o' | 'x',
                Some((number, of @ (Element::Byte | Element::Short | Element::Int | Element::Long))),
            ) => utf16(&self.integer(number.integer()?, of)),
            ('e' | 'f' | 'g', Some((number, Element::Float | Element::Double))) => {
                utf16(&self.real(number.real()?))
            }
            (conversion, _) => {
                let class = vm.binary_name(vm.class_of(value.non_null()?));
                return Err(refusal("IllegalFormatConversion", format!("{conversion} != {class}")));
            }
        };
        if "bhs".contains(self.conversion) || value == Value::Null {
            text.truncate(self.precision.unwrap_or(usize::MAX));
        }
        if self.is_upper {
            text = utf16(&Vm::decode(&text).to_uppercase());
        }
        let padding = vec![b' '.into(); self.width.saturating_sub(text.len())];
        Ok(if self.has('-') { [text, padding] } else { [padding, text] }.concat())
    }

    fn integer(&self, number: i64, of: Element) -> String {
        let unsigned = number as u64 & u64::MAX >> (64 - width(of));
        match self.conversion {
            'o' => self.zero_padded(if self.has('#') { "0" } else { "" }, &format!("{unsigned:o}"), ""),
            'x' => self.zero_padded(if self.has('#') { "0x" } else { "" }, &format!("{unsigned:x}"), ""),
            _ => self.signed(number < 0, number.unsigned_abs().to_string()),
        }
    }

    fn real(&self, number: f64) -> String {
        if number.is_finite() {
            let mut digits = decimal::write(number.abs(), self.conversion, self.precision.unwrap_or(6));
            if self.has('#') && !digits.contains('.') {
                digits.insert(digits.find('e').unwrap_or(digits.len()), '.');
            }
            return self.signed(number.is_sign_negative(), digits);
        }
        let (before, after) = self.sign(number < 0.0);
        if number.is_nan() { "NaN".into() } else { format!("{before}Infinity{after}") }
    }

    fn sign(&self, is_negative: bool) -> (&'static str, &'static str) {
        match is_negative {
            true if self.has('(') => ("(", ")"),
            true => ("-", ""),
            false if self.has('+') => ("+", ""),
            false if self.has(' ') => (" ", ""),
            false => ("", ""),
        }
    }

    fn signed(&self, is_negative: bool, mut digits: String) -> String {
        let whole = digits.find(['.', 'e']).unwrap_or(digits.len());
        if self.has(',') {
            (1..whole).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
        }
        let (before, after) = self.sign(is_negative);
        self.zero_padded(before, &digits, after)
    }

    fn zero_padded(&self, before: &str, digits: &str, after: &str) -> String {
        let zeros = if self.has('0') {
            self.width.saturating_sub(before.len() + digits.len() + after.len())
        } else {
            0
        };
        format!("{before}{}{digits}{after}", "0".repeat(zeros))
    }
}
