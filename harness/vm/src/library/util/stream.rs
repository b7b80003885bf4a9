//! Sequential `Stream`s and `IntStream`s. Each is a lazy stage that pulls from the one before it.

use super::collection::{ADD, ITERATOR, OBJECTS};
use super::collections::extreme;
use super::{collectors, optional};
use crate::library::lang::text::code_points;
use crate::library::prelude::*;

const STREAM: &str = "java/util/stream/ReferencePipeline";
const INT_STREAM: &str = "java/util/stream/IntPipeline";

pub(super) const CLASSES: &[Blueprint] = &[
    class(
        "java/util/stream/Stream",
        &[&[
            ("empty", |vm, _| of_items(vm, Vec::new())),
            ("of([", of_array),
            ("of", |vm, args| of_items(vm, args.all().to_vec())),
        ]],
    ),
    class(
        "java/util/stream/IntStream",
        &[&[
            ("of([", of_array),
            ("range", |vm, args| {
                begin(vm, INT_STREAM, Step::Range(args.long(0)?..args.long(1)?), [Value::Null; 2])
            }),
            ("rangeClosed", |vm, args| {
                begin(vm, INT_STREAM, Step::Range(args.long(0)?..args.long(1)? + 1), [Value::Null; 2])
            }),
        ]],
    ),
    class(
        STREAM,
        &[
            &[
                ("findFirst", find_first),
                ("findAny", find_first),
                ("max", |vm, args| best(vm, args, 1)),
                ("min", |vm, args| best(vm, args, -1)),
                ("reduce(Ljava/util/function", |vm, args| {
                    reduce(vm, args, None).and_then(|result| present(vm, result))
                }),
                ("collect(Ljava/util/stream", |vm, args| {
                    drain(vm, args).and_then(|items| collectors::collect(vm, args.get(1), items))
                }),
                ("toList", |vm, args| {
                    drain(vm, args).and_then(|items| super::collections::fixed_list(vm, items))
                }),
            ],
            STAGES,
            ENDINGS,
        ],
    )
    .extends(&[OBJECT, "java/util/stream/Stream"])
    .fields(FIELDS),
    class(
        INT_STREAM,
        &[
            &[
                ("boxed", |vm, args| then(vm, args, Step::Box)),
                ("sum", |vm, args| {
                    drain(vm, args)?
                        .into_iter()
                        .try_fold(0_i32, |sum, item| Ok(sum.wrapping_add(item.int()?)))
                        .map(Value::from)
                }),
            ],
            STAGES,
            ENDINGS,
        ],
    )
    .extends(&[OBJECT, "java/util/stream/IntStream"])
    .fields(FIELDS),
];

/// `inner` is the iterator, or for `flatMap` the stream, that the stage is in the middle of.
const FIELDS: &[&str] = &["source", "function", "inner"];

/// The methods of other classes that begin a stream.
pub(in crate::library) const SOURCES: Methods = &[
    ("stream()", |vm, args| begin(vm, STREAM, Step::Iterate, [args.get(0), Value::Null])),
    ("stream([Ljava/lang/Object;)", of_array),
    ("stream([I)", of_array),
    ("chars", |vm, args| {
        vm.char_sequence(args.get(0))
            .and_then(|text| of_ints(vm, text.iter().map(|&unit| unit.into()).collect()))
    }),
    ("codePoints", |vm, args| {
        vm.char_sequence(args.get(0))
            .and_then(|text| of_ints(vm, code_points(&text).map(Value::from).collect()))
    }),
    ("lines", |vm, args| vm.lines(&vm.string(args.get(0))?).and_then(|lines| of_items(vm, lines))),
];

const STAGES: Methods = &[
    ("filter", |vm, args| then(vm, args, Step::Filter)),
    ("map", |vm, args| then(vm, args, Step::Map)),
    ("mapToInt", |vm, args| then(vm, args, Step::Map)),
    ("mapToObj", |vm, args| then(vm, args, Step::Map)),
    ("flatMap", |vm, args| then(vm, args, Step::FlatMap)),
    ("peek", |vm, args| then(vm, args, Step::Peek)),
    ("distinct", |vm, args| then(vm, args, Step::Distinct)),
    ("sorted", |vm, args| then(vm, args, Step::Sort)),
    ("limit", |vm, args| then(vm, args, Step::Limit(count(args)?))),
    ("skip", |vm, args| then(vm, args, Step::Skip(count(args)?))),
    ("sequential", this),
    ("close", nothing),
];

const ENDINGS: Methods = &[
    ("forEach", for_each),
    ("forEachOrdered", for_each),
    ("count", |vm, args| Ok((drain(vm, args)?.len() as i64).into())),
    ("anyMatch", |vm, args| finds(vm, args, true).map(Value::from)),
    ("allMatch", |vm, args| Ok((!finds(vm, args, false)?).into())),
    ("noneMatch", |vm, args| Ok((!finds(vm, args, true)?).into())),
    ("reduce(I", |vm, args| Ok(reduce(vm, args, Some(args.get(1)))?.unwrap_or_default())),
    ("reduce(Ljava/lang", |vm, args| Ok(reduce(vm, args, Some(args.get(1)))?.unwrap_or_default())),
    ("toArray()[I", |vm, args| drain(vm, args).and_then(|items| vm.array_of("[I", &items))),
    ("toArray()", |vm, args| drain(vm, args).and_then(|items| vm.array_of(OBJECTS, &items))),
    ("toArray", |vm, args| {
        let items = drain(vm, args)?;
        let array = vm.call(args.get(1), "apply(I)Ljava/lang/Object;", &[items.len().into()])?;
        super::collection::fill_array(vm, array, &items)
    }),
];

#[derive(Clone)]
enum Step {
    /// Over the source, which is an `Iterable`.
    Iterate,
    Range(std::ops::Range<i64>),
    /// Over the list in `inner`, from this index.
    Replay(usize),
    Filter,
    Map,
    FlatMap,
    Peek,
    Box,
    Distinct,
    Sort,
    Limit(i64),
    Skip(i64),
}

struct Stage {
    step: Step,
    is_used: bool,
}

impl Payload for Stage {}

fn begin(vm: &mut Vm, class: &str, step: Step, fields: [Value; 2]) -> Result<Value> {
    vm.new_with_fields(class, &fields)
        .and_then(|stream| vm.set_payload(stream, Stage { step, is_used: false }))
}

fn replay(vm: &mut Vm, class: &str, items: Vec<Value>) -> Result<Value> {
    let stream = begin(vm, class, Step::Replay(0), [Value::Null; 2])?;
    *vm.field_mut(stream, "inner")? = vm.new_list(items)?;
    Ok(stream)
}

fn of_items(vm: &mut Vm, items: Vec<Value>) -> Result<Value> {
    replay(vm, STREAM, items)
}

fn of_ints(vm: &mut Vm, items: Vec<Value>) -> Result<Value> {
    replay(vm, INT_STREAM, items)
}

fn of_array(vm: &mut Vm, args: &Args) -> Result<Value> {
    let items = vm.components(args.get(0))?;
    if vm.parameter(args, 0) == "[I" { of_ints(vm, items) } else { of_items(vm, items) }
}

fn count(args: &Args) -> Result<i64> {
    Some(args.long(1)?).filter(|&count| count >= 0).ok_or_else(|| error(ILLEGAL_ARGUMENT, "a negative count"))
}

/// The receiver, which can be used only once.
fn take(vm: &mut Vm, args: &Args) -> Result<Value> {
    if args.all().len() == 2 && args.get(1) == Value::Null {
        return throw(NULL_POINTER, "");
    }
    match std::mem::replace(&mut vm.payload::<Stage>(args.get(0))?.is_used, true) {
        true => throw(ILLEGAL_STATE, "stream has already been operated upon or closed"),
        false => Ok(args.get(0)),
    }
}

fn then(vm: &mut Vm, args: &Args, step: Step) -> Result<Value> {
    let (source, class) = (
        take(vm, args)?,
        if vm[args.method].descriptor.ends_with("IntStream;") { INT_STREAM } else { STREAM },
    );
    begin(vm, class, step, [source, args.get(1)])
}

/// Calls the method `name` of a functional interface on an item, which is an `int` or a reference.
fn call_on(vm: &mut Vm, function: Value, name: &str, item: Value, result: &str) -> Result<Value> {
    let parameter = if let Value::Int(_) = item { "I" } else { "Ljava/lang/Object;" };
    vm.call(function, &format!("{name}({parameter}){result}"), &[item])
}

fn pull(vm: &mut Vm, stream: Value) -> Result<Option<Value>> {
    vm.nested(|vm| {
        loop {
            if let Some(outcome) = advance(vm, stream)? {
                return Ok(outcome);
            }
        }
    })
}

/// Takes one step. That gives an item, or the end, or nothing yet.
fn advance(vm: &mut Vm, stream: Value) -> Result<Option<Option<Value>>> {
    let [source, function, inner] = vm.parts(stream)?;
    let step = vm.payload::<Stage>(stream)?.step.clone();
    let go_on = |vm: &mut Vm, step, inner| {
        *vm.field_mut(stream, "inner")? = inner;
        vm.payload::<Stage>(stream).map(|stage| stage.step = step)
    };
    let item = match step {
        Step::Iterate if inner == Value::Null => {
            return vm
                .call(source, ITERATOR, &[])
                .and_then(|iterator| go_on(vm, step, iterator))
                .and(Ok(None));
        }
        Step::Iterate => return vm.advance(inner).map(Some),
        Step::Range(mut range) => {
            let next = range.next().map(|number| Value::Int(number as i32));
            return go_on(vm, Step::Range(range), inner).and(Ok(Some(next)));
        }
        Step::Replay(index) => {
            return go_on(vm, Step::Replay(index + 1), inner)
                .map(|()| Some(super::list::List(inner).peek(vm, index)));
        }
        Step::Sort => {
            let items = all(vm, source).and_then(|items| vm.sorted(items, function))?;
            return vm.new_list(items).and_then(|list| go_on(vm, Step::Replay(0), list)).and(Ok(None));
        }
        Step::FlatMap if inner != Value::Null => {
            return match pull(vm, inner)? {
                None => go_on(vm, step, Value::Null).and(Ok(None)),
                item => Ok(Some(item)),
            };
        }
        Step::Limit(0) => None,
        _ => pull(vm, source)?,
    };
    let Some(item) = item else { return Ok(Some(None)) };
    let passed = match step {
        Step::Filter => (call_on(vm, function, "test", item, "Z")? == true.into()).then_some(item),
        Step::Map if vm.is(stream, INT_STREAM) => Some(call_on(vm, function, "applyAsInt", item, "I")?),
        Step::Map => Some(call_on(vm, function, "apply", item, "Ljava/lang/Object;")?),
        Step::FlatMap => call_on(vm, function, "apply", item, "Ljava/lang/Object;")
            .and_then(|inner| go_on(vm, step, inner))
            .and(Ok(None))?,
        Step::Peek => call_on(vm, function, "accept", item, "V").and(Ok(Some(item)))?,
        Step::Box => Some(vm.boxed(item, Element::Int)?),
        Step::Distinct => {
            let seen =
                if inner == Value::Null { vm.new_object("java/util/HashSet", "()V", &[])? } else { inner };
            go_on(vm, step, seen)?;
            let key = if let Value::Int(_) = item { vm.boxed(item, Element::Int)? } else { item };
            vm.call_boolean(seen, ADD, &[key])?.then_some(item)
        }
        Step::Limit(left) => go_on(vm, Step::Limit(left - 1), inner).and(Ok(Some(item)))?,
        Step::Skip(left @ 1..) => go_on(vm, Step::Skip(left - 1), inner).and(Ok(None))?,
        _ => Some(item),
    };
    Ok(passed.map(Some))
}

fn all(vm: &mut Vm, stream: Value) -> Result<Vec<Value>> {
    std::iter::from_fn(|| vm.reserve(size_of::<Value>()).and_then(|()| pull(vm, stream)).transpose())
        .collect()
}

fn drain(vm: &mut Vm, args: &Args) -> Result<Vec<Value>> {
    take(vm, args).and_then(|stream| all(vm, stream))
}

fn for_each(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (stream, pins) = (take(vm, args)?, vm.pins.len());
    while let Some(item) = pull(vm, stream)? {
        call_on(vm, args.get(1), "accept", item, "V")?;
        vm.pins.truncate(pins);
    }
    VOID
}

/// Whether the predicate gives that answer for some item.
fn finds(vm: &mut Vm, args: &Args, answer: bool) -> Result<bool> {
    let stream = take(vm, args)?;
    while let Some(item) = pull(vm, stream)? {
        if call_on(vm, args.get(1), "test", item, "Z")? == answer.into() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn reduce(vm: &mut Vm, args: &Args, mut result: Option<Value>) -> Result<Option<Value>> {
    let (stream, operator) = (take(vm, args)?, args.get(1 + usize::from(result.is_some())));
    while let Some(item) = pull(vm, stream)? {
        result = Some(match result {
            None => item,
            Some(sum @ Value::Int(_)) => vm.call(operator, "applyAsInt(II)I", &[sum, item])?,
            Some(sum) => vm.call_function(operator, &[sum, item])?,
        });
    }
    Ok(result)
}

fn find_first(vm: &mut Vm, args: &Args) -> Result<Value> {
    take(vm, args).and_then(|stream| pull(vm, stream)).and_then(|item| present(vm, item))
}

fn best(vm: &mut Vm, args: &Args, sign: i32) -> Result<Value> {
    drain(vm, args).and_then(|items| extreme(vm, items, args.get(1), sign)).and_then(|item| present(vm, item))
}

/// An `Optional`, which cannot hold `null`.
fn present(vm: &mut Vm, item: Option<Value>) -> Result<Value> {
    optional::new(vm, item.map(Value::non_null).transpose()?.into())
}
