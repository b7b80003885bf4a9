//! `PrintStream`, over one of the host's standard streams or over any `OutputStream`, and `PrintWriter`.

use super::output::{FILE_OUTPUT_STREAM, create, given, write_bytes};
use super::writer::{self, WRITE_STRING};
use crate::Stream;
use crate::library::nio::Charset;
use crate::library::prelude::*;

const PRINT_WRITER: &str = "java/io/PrintWriter";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/io/PrintStream", &[STREAM, PRINTING]),
    class(PRINT_WRITER, &[WRITER, PRINTING]).fields(&["out"]),
    // Of release 25.
    class("java/lang/IO", &[&[("print", print_to_system_out), ("println", print_to_system_out)]]),
];

const STREAM: Methods = &[
    ("<init>", |vm, args| construct(vm, args, |_, stream, _| Ok(stream))),
    ("write", write),
    ("writeBytes", write),
];

const WRITER: Methods = &[
    ("<init>", |vm, args| construct(vm, args, writer::encoding)),
    ("write", |vm, args| writer::given(vm, args).and_then(|text| emit(vm, args, &text))),
];

const PRINTING: Methods = &[
    ("print", |vm, args| argument(vm, args).and_then(|text| emit(vm, args, &text))),
    ("println", |vm, args| {
        let mut text = argument(vm, args)?;
        text.push(b'\n'.into());
        emit(vm, args, &text)
    }),
    ("printf", printf),
    ("format", printf),
    ("append", |vm, args| writer::appended(vm, args).and_then(|text| emit(vm, args, &text))),
    ("flush", |vm, args| to_target(vm, args, |vm, target| vm.forward(target, args).map(drop))),
    ("close", |vm, args| to_target(vm, args, |vm, target| vm.forward(target, args).map(drop))),
    ("checkError", |vm, args| {
        to_target(vm, args, |vm, target| vm.call(target, "flush()V", &[]).map(drop))?;
        Ok(vm.peek::<Printer>(args.get(0)).is_some_and(|printer| printer.has_failed).into())
    }),
];

impl Payload for Stream {}

/// The state of any but the standard streams. Its target is in its first field.
#[derive(Clone, Copy)]
struct Printer {
    charset: Charset,
    flushes: bool,
    has_failed: bool,
}

impl Payload for Printer {}

/// `adapt` makes the target of an `OutputStream`.
fn construct(vm: &mut Vm, args: &Args, adapt: fn(&mut Vm, Value, Charset) -> Result<Value>) -> Result<Value> {
    let charset = Charset::of(
        vm,
        args.all()[2..].iter().copied().find(|value| !matches!(value, Value::Int(_))).unwrap_or_default(),
    )?;
    let target = match vm.parameter(args, 0) {
        "Ljava/io/Writer;" => args.required(1)?,
        "Ljava/io/OutputStream;" => adapt(vm, args.required(1)?, charset)?,
        _ => vm
            .new_with(FILE_OUTPUT_STREAM, create(vm, args.get(1), false)?)
            .and_then(|file| adapt(vm, file, charset))?,
    };
    *vm.field_mut(args.get(0), "out")? = target;
    vm.set_payload(args.get(0), Printer { charset, flushes: args.flag(2), has_failed: false })
}

fn argument(vm: &mut Vm, args: &Args) -> Result<Vec<u16>> {
    let mut text = Vec::new();
    if args.all().len() > 1 {
        vm.append_argument(&mut text, args, 1)?;
    }
    Ok(text)
}

fn printf(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.format_arguments(args, 1).and_then(|text| emit(vm, args, &text))
}

fn write(vm: &mut Vm, args: &Args) -> Result<Value> {
    emit_bytes(vm, args, &given(vm, args)?)
}

fn emit(vm: &mut Vm, args: &Args, text: &[u16]) -> Result<Value> {
    let printer = vm.peek::<Printer>(args.get(0)).copied();
    if vm.name(args.method.class) != PRINT_WRITER {
        return emit_bytes(vm, args, &printer.map_or(Charset::Utf8, |printer| printer.charset).encode(text));
    }
    let flushes = printer.is_some_and(|printer| printer.flushes)
        && ["println", "printf", "format"].contains(&vm.method_name(args));
    to_target(vm, args, |vm, target| {
        vm.new_text(text).and_then(|text| vm.call(target, WRITE_STRING, &[text]))?;
        flush_if(vm, target, flushes)
    })
}

fn emit_bytes(vm: &mut Vm, args: &Args, bytes: &[u8]) -> Result<Value> {
    if let Some(&stream) = vm.peek::<Stream>(args.get(0)) {
        return vm.write(stream, bytes).and(Ok(args.get(0)));
    }
    let flushes = vm.payload::<Printer>(args.get(0))?.flushes;
    to_target(vm, args, |vm, target| {
        write_bytes(vm, target, bytes).and_then(|()| flush_if(vm, target, flushes))
    })
}

fn flush_if(vm: &mut Vm, target: Value, flushes: bool) -> Result<()> {
    if flushes { vm.call(target, "flush()V", &[]).map(drop) } else { Ok(()) }
}

/// Acts on the target, if there is one, and gives the receiver. An `IOException` is only noted.
fn to_target(vm: &mut Vm, args: &Args, action: impl FnOnce(&mut Vm, Value) -> Result<()>) -> Result<Value> {
    match vm.parts(args.get(0))? {
        [Value::Null] => {}
        [target] => match action(vm, target) {
            Err(thrown) if vm.catches(IO, &thrown) => vm.payload::<Printer>(args.get(0))?.has_failed = true,
            other => other?,
        },
    }
    Ok(args.get(0))
}

fn print_to_system_out(vm: &mut Vm, args: &Args) -> Result<Value> {
    let out = *vm.static_mut("java/lang/System", "out")?;
    vm.forward_with(out, args, args.all())
}

impl Vm<'_> {
    pub(crate) fn write(&self, stream: Stream, bytes: &[u8]) -> Result<()> {
        self.host.write(stream, bytes).map_err(|error| Halt::Io(error.kind(), error.to_string()).into())
    }
}
