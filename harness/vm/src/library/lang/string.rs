//! `String` and `CharSequence`.

use std::rc::Rc;

use super::character::{fold_case, is_whitespace};
use super::text::{self, STRING_INDEX, find, units_of};
use crate::library::nio::Charset;
use crate::library::prelude::*;
use crate::library::util::{regex, stream};

const IGNORING_CASE: &str = "java/lang/String$CaseInsensitiveComparator";

pub(super) const CLASSES: &[Blueprint] = &[
    class(
        "java/lang/String",
        &[CONSTRUCTION, COMPARISON, DERIVATION, text::READING, regex::STRING, stream::SOURCES],
    )
    .statics(&[("CASE_INSENSITIVE_ORDER", |vm| vm.new_with_fields(IGNORING_CASE, &[]))]),
    class(IGNORING_CASE, &[&[("compare", |vm, args| compare(vm, args.get(1), args.get(2), fold_case))]])
        .extends(&[OBJECT, "java/util/Comparator"]),
    class(
        "java/lang/CharSequence",
        &[
            stream::SOURCES,
            &[
                ("isEmpty", |vm, args| Ok((vm.call(args.get(0), "length()I", &[])? == Value::Int(0)).into())),
                ("compare", |vm, args| {
                    let (one, other) = (vm.char_sequence(args.get(0))?, vm.char_sequence(args.get(1))?);
                    Ok(text::difference(&one, &other, |unit| unit))
                }),
            ],
        ],
    ),
];

const CONSTRUCTION: Methods = &[
    ("<init>", |vm, args| {
        let units = constructed(vm, args)?;
        vm.reserve(2 * units.len())?;
        vm[args.object(0)?].data = Data::Text(units);
        VOID
    }),
    ("valueOf(Ljava", |vm, args| match args.get(0) {
        Value::Null => vm.literal("null"),
        object => vm.call(object, "toString()Ljava/lang/String;", &[]),
    }),
    ("valueOf(Z", |vm, args| vm.literal(&args.flag(0).to_string())),
    ("valueOf([C", of_chars),
    ("copyValueOf", of_chars),
    ("valueOf", |vm, args| {
        let mut units = Vec::new();
        vm.append_argument(&mut units, args, 0)?;
        vm.new_text(&units)
    }),
    ("format", |vm, args| vm.format_arguments(args, 0).and_then(|units| vm.new_text(&units))),
    ("formatted", |vm, args| vm.format_arguments(args, 0).and_then(|units| vm.new_text(&units))),
    ("join", |vm, args| {
        let separator = vm.char_sequence(args.get(0))?;
        let parts = if vm.array(args.required(1)?).is_ok() {
            vm.components(args.get(1))?
        } else {
            vm.elements(args.get(1))?
        };
        let joined = vm.join(&parts, &separator)?;
        vm.new_text(&joined)
    }),
    ("intern", |vm, args| vm.intern_string(args.get(0)).map(Value::from)),
    ("toString", this),
    ("toCharArray", |vm, args| vm.new_chars(&vm.text(args.get(0))?)),
    ("getBytes(II", |vm, args| vm.lacks(args)),
    ("getBytes", |vm, args| {
        let bytes = Charset::of(vm, args.get(1))?.encode(&vm.text(args.get(0))?);
        vm.new_bytes(bytes)
    }),
    ("transform", |vm, args| vm.call_function(args.get(1), &[args.get(0)])),
];

const COMPARISON: Methods = &[
    ("equals", |vm, args| {
        let own = vm.text(args.get(0))?;
        Ok(args
            .get(1)
            .object()
            .is_some_and(|it| matches!(&vm[it].data, Data::Text(other) if *other == own))
            .into())
    }),
    ("hashCode", |vm, args| Ok(text::hash(vm.text(args.get(0))?.iter().copied()).into())),
    ("equalsIgnoreCase", |vm, args| {
        Ok((args.get(1) != Value::Null && compare(vm, args.get(0), args.get(1), fold_case)? == Value::Int(0))
            .into())
    }),
    ("contentEquals", |vm, args| Ok((vm.text(args.get(0))? == vm.char_sequence(args.get(1))?).into())),
    ("compareTo", |vm, args| compare(vm, args.get(0), args.get(1), |unit| unit)),
    ("compareToIgnoreCase", |vm, args| compare(vm, args.get(0), args.get(1), fold_case)),
    ("isEmpty", |vm, args| Ok(vm.text(args.get(0))?.is_empty().into())),
    ("isBlank", |vm, args| Ok(vm.text(args.get(0))?.iter().all(|&unit| is_whitespace(unit.into())).into())),
    ("contains", |vm, args| {
        Ok(find(&vm.text(args.get(0))?, &vm.char_sequence(args.get(1))?, 0).is_some().into())
    }),
    ("startsWith", |vm, args| {
        let (own, prefix) = (vm.text(args.get(0))?, vm.text(args.get(1))?);
        Ok(own.get(args.int_or(2, 0) as usize..).is_some_and(|rest| rest.starts_with(&prefix)).into())
    }),
    ("endsWith", |vm, args| Ok(vm.text(args.get(0))?.ends_with(&vm.text(args.get(1))?).into())),
    ("regionMatches", region_matches),
];

const DERIVATION: Methods = &[
    ("concat", |vm, args| derived(vm, args, &[vm.text(args.get(0))?, vm.text(args.get(1))?].concat())),
    ("repeat", |vm, args| {
        let (own, count) = (vm.text(args.get(0))?, args.int(1)?);
        let count = usize::try_from(count)
            .or_else(|_| throw(ILLEGAL_ARGUMENT, format!("count is negative: {count}")))?;
        vm.reserve(2 * own.len() * count)?;
        derived(vm, args, &own.repeat(count))
    }),
    ("replace(CC", |vm, args| {
        let (old, new) = (args.int(1)? as u16, args.int(2)? as u16);
        let replaced: Vec<_> =
            vm.text(args.get(0))?.iter().map(|&unit| if unit == old { new } else { unit }).collect();
        derived(vm, args, &replaced)
    }),
    ("replace", replace),
    ("toLowerCase", |vm, args| recase(vm, args, str::to_lowercase)),
    ("toUpperCase", |vm, args| recase(vm, args, str::to_uppercase)),
    ("trim", |vm, args| strip(vm, args, |unit| unit <= 0x20)),
    ("strip", |vm, args| strip(vm, args, is_whitespace)),
    ("stripLeading", |vm, args| strip(vm, args, is_whitespace)),
    ("stripTrailing", |vm, args| strip(vm, args, is_whitespace)),
];

fn constructed(vm: &mut Vm, args: &Args) -> Result<Rc<[u16]>> {
    let source = args.get(1);
    Ok(match vm.parameter(args, 0) {
        "" => [].into(),
        "[C" => vm.chars(source)?[args.window(2, vm.array(source)?.len(), STRING_INDEX)?].into(),
        "[I" => {
            let window = args.window(2, vm.array(source)?.len(), STRING_INDEX)?;
            let points = vm.components(source)?[window]
                .iter()
                .map(|point| units_of(point.int()?))
                .collect::<Result<Vec<_>>>()?;
            points.concat().into()
        }
        // The deprecated forms take a high byte.
        "[B" if ["([BI)V", "([BIII)V"].contains(&vm[args.method].descriptor.as_str()) => {
            return vm.lacks(args);
        }
        "[B" => {
            let charset = Charset::of(vm, args.get(if args.all().len() > 3 { 4 } else { 2 }))?;
            charset.decode(&vm.bytes(source)?[args.window(2, vm.array(source)?.len(), STRING_INDEX)?]).into()
        }
        _ => vm.char_sequence(source)?,
    })
}

fn of_chars(vm: &mut Vm, args: &Args) -> Result<Value> {
    let units = vm.chars(args.get(0))?;
    let part = units[args.window(1, units.len(), STRING_INDEX)?].to_vec();
    vm.new_text(&part)
}

/// A string with that text. As in the JDK, it is the receiver itself if nothing has changed.
pub(in crate::library) fn derived(vm: &mut Vm, args: &Args, units: &[u16]) -> Result<Value> {
    match &vm[args.object(0)?].data {
        Data::Text(own) if **own == *units => Ok(args.get(0)),
        _ => vm.new_text(units),
    }
}

fn compare(vm: &mut Vm, one: Value, other: Value, key: fn(u16) -> u16) -> Result<Value> {
    let (one, other) = (vm.cast(one, "java/lang/String")?, vm.cast(other, "java/lang/String")?);
    Ok(text::difference(&vm.text(one)?, &vm.text(other)?, key))
}

fn region_matches(vm: &mut Vm, args: &Args) -> Result<Value> {
    let first = args.all().len() - 4;
    let key = if first == 2 && args.flag(1) { fold_case } else { |unit| unit };
    let (own, other, length) = (vm.text(args.get(0))?, vm.text(args.get(first + 1))?, args.long(first + 3)?);
    let (start, other_start) = (args.long(first)?, args.long(first + 2)?);
    let fits = |start: i64, text: &[u16]| start >= 0 && start + length <= text.len() as i64;
    let agree = |at| key(own[(start + at) as usize]) == key(other[(other_start + at) as usize]);
    Ok((fits(start, &own) && fits(other_start, &other) && (0..length).all(agree)).into())
}

fn replace(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (own, old, new) =
        (vm.text(args.get(0))?, vm.char_sequence(args.get(1))?, vm.char_sequence(args.get(2))?);
    let (mut replaced, mut copied, mut from) = (Vec::new(), 0, 0);
    while let Some(at) = find(&own, &old, from) {
        vm.reserve(2 * new.len())?;
        replaced.extend(own[copied..at].iter().chain(&*new));
        (copied, from) = (at + old.len(), at + old.len().max(1));
    }
    replaced.extend(&own[copied..]);
    derived(vm, args, &replaced)
}

/// Changes the case of the well-formed runs, and keeps any lone surrogate between them.
fn recase(vm: &mut Vm, args: &Args, change: fn(&str) -> String) -> Result<Value> {
    if args.all().len() > 1 {
        args.object(1)?;
    }
    let (mut units, mut run) = (Vec::new(), String::new());
    for decoded in char::decode_utf16(vm.text(args.get(0))?.iter().copied()) {
        match decoded {
            Ok(character) => run.push(character),
            Err(lone) => units
                .extend(change(&std::mem::take(&mut run)).encode_utf16().chain([lone.unpaired_surrogate()])),
        }
    }
    units.extend(change(&run).encode_utf16());
    derived(vm, args, &units)
}

fn strip(vm: &mut Vm, args: &Args, is_space: fn(u32) -> bool) -> Result<Value> {
    let own = vm.text(args.get(0))?;
    let (mut rest, is_space) = (&*own, |unit: &&u16| is_space((**unit).into()));
    if vm.method_name(args) != "stripTrailing" {
        rest = &rest[rest.iter().take_while(is_space).count()..];
    }
    if vm.method_name(args) != "stripLeading" {
        rest = &rest[..rest.len() - rest.iter().rev().take_while(is_space).count()];
    }
    derived(vm, args, rest)
}

impl Vm<'_> {
    /// The `String` that a literal with this text is.
    pub(in crate::library) fn literal(&mut self, text: &str) -> Result<Value> {
        self.intern(&text::utf16(text)).map(Value::from)
    }

    /// The lines of a text, without their endings.
    pub(in crate::library) fn lines(&mut self, text: &str) -> Result<Vec<Value>> {
        text.replace("\r\n", "\n").split_terminator(['\n', '\r']).map(|line| self.new_string(line)).collect()
    }

    /// The string conversions of some references, with a separator between them.
    pub(in crate::library) fn join(&mut self, parts: &[Value], separator: &[u16]) -> Result<Vec<u16>> {
        let mut joined = Vec::new();
        for (index, &part) in parts.iter().enumerate() {
            let before = joined.len();
            joined.extend(if index > 0 { separator } else { &[] });
            self.append_value(&mut joined, part, Element::Reference)?;
            self.reserve(2 * (joined.len() - before))?;
        }
        Ok(joined)
    }
}
