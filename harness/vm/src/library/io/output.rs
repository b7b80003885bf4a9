//! `OutputStream` and its subclasses, except `PrintStream`.

use std::fs::File;
use std::io::Write;

use super::{OPEN_FILE_SIZE, io_exception, open};
use crate::library::nio::Charset;
use crate::library::prelude::*;

pub(super) const FILE_OUTPUT_STREAM: &str = "java/io/FileOutputStream";
/// How much the JDK's buffers hold before they write.
pub(super) const BUFFER_SIZE: usize = 8192;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/io/OutputStream", &[ABSTRACT]),
    class(FILE_OUTPUT_STREAM, &[ON_DISK]),
    class("java/io/ByteArrayOutputStream", &[IN_MEMORY]),
    class("java/io/FilterOutputStream", &[FILTER, ABSTRACT]).fields(&["target"]),
    class("java/io/BufferedOutputStream", &[BUFFERED]),
];

const ABSTRACT: Methods = &[
    ("<init>", nothing),
    ("write([B)", |vm, args| {
        vm.call(args.get(0), "write([BII)V", &[args.get(1), 0.into(), vm.array(args.get(1))?.len().into()])
    }),
    ("write([BII", |vm, args| {
        given(vm, args)?
            .into_iter()
            .try_for_each(|byte| vm.call(args.get(0), "write(I)V", &[i32::from(byte as i8).into()]).map(drop))
            .map(Value::from)
    }),
    ("flush", nothing),
    ("close", nothing),
];

const ON_DISK: Methods = &[
    ("<init>(Ljava/io/FileDescriptor", |vm, args| vm.lacks(args)),
    ("<init>", |vm, args| vm.set_payload(args.get(0), create(vm, args.get(1), args.flag(2))?)),
    ("write", write),
    ("close", |vm, args| vm.set_payload(args.get(0), Output::Closed)),
];

const IN_MEMORY: Methods = &[
    ("<init>", |vm, args| match args.int_or(1, 0) {
        size @ ..0 => throw(ILLEGAL_ARGUMENT, format!("Negative initial size: {size}")),
        _ => vm.set_payload(args.get(0), Output::Memory(Vec::new())),
    }),
    ("write", write),
    ("writeBytes", write),
    ("writeTo", |vm, args| {
        held(vm, args).cloned().and_then(|bytes| write_bytes(vm, args.get(1), &bytes)).map(Value::from)
    }),
    ("size", |vm, args| Ok(held(vm, args)?.len().into())),
    ("reset", |vm, args| held(vm, args).map(Vec::clear).and(VOID)),
    ("toByteArray", |vm, args| held(vm, args).cloned().and_then(|bytes| vm.new_bytes(bytes))),
    ("toString(I", |vm, args| vm.lacks(args)),
    ("toString", |vm, args| {
        let text = Charset::of(vm, args.get(1))?.decode(held(vm, args)?);
        vm.new_text(&text)
    }),
    ("close", nothing),
];

const FILTER: Methods = &[
    ("<init>", keep_first),
    ("write(I", delegate),
    ("flush", delegate),
    ("close", |vm, args| vm.call(args.get(0), "flush()V", &[]).and_then(|_| delegate(vm, args))),
];

const BUFFERED: Methods = &[
    ("<init>", |vm, args| {
        vm.set_payload(args.get(0), Output::Memory(Vec::new())).and_then(|_| keep_first(vm, args))
    }),
    ("write", |vm, args| write(vm, args).and_then(|_| pass_on(vm, args, BUFFER_SIZE))),
    ("flush", |vm, args| pass_on(vm, args, 1).and_then(|_| delegate(vm, args))),
];

pub(in crate::library) enum Output {
    File(File),
    Memory(Vec<u8>),
    Closed,
}

impl Payload for Output {
    fn size(&self) -> usize {
        match self {
            Self::File(_) => OPEN_FILE_SIZE,
            Self::Memory(bytes) => bytes.len(),
            Self::Closed => 0,
        }
    }
}

/// Opens the file that a `File` or a `String` names for writing.
pub(super) fn create(vm: &Vm, name: Value, appends: bool) -> Result<Output> {
    open(vm, name, File::options().write(true).create(true).append(appends).truncate(!appends))
        .map(Output::File)
}

/// The bytes that a `write` was given.
pub(super) fn given(vm: &Vm, args: &Args) -> Result<Vec<u8>> {
    match args.get(1) {
        Value::Int(byte) => Ok(vec![byte as u8]),
        array => Ok(vm.bytes(array)?[args.window(2, vm.array(array)?.len(), INDEX)?].to_vec()),
    }
}

fn write(vm: &mut Vm, args: &Args) -> Result<Value> {
    let bytes = given(vm, args)?;
    vm.reserve(bytes.len())?;
    match vm.payload(args.get(0))? {
        Output::File(file) => file.write_all(&bytes).map_err(io_exception)?,
        Output::Memory(held) => held.extend(bytes),
        Output::Closed => return throw(IO, "Stream Closed"),
    }
    VOID
}

fn held<'a>(vm: &'a mut Vm, args: &Args) -> Result<&'a mut Vec<u8>> {
    if let Output::Memory(bytes) = vm.payload(args.get(0))? { Ok(bytes) } else { Err(confused()) }
}

/// Empties a buffer into its target if it holds at least so many bytes.
fn pass_on(vm: &mut Vm, args: &Args, at_least: usize) -> Result<Value> {
    let ([target], buffer) = (vm.parts(args.get(0))?, held(vm, args)?);
    if buffer.len() >= at_least {
        let bytes = std::mem::take(buffer);
        write_bytes(vm, target, &bytes)?;
    }
    VOID
}

/// Writes to any `OutputStream`.
pub(in crate::library) fn write_bytes(vm: &mut Vm, stream: Value, bytes: &[u8]) -> Result<()> {
    let array = vm.new_bytes(bytes.to_vec())?;
    vm.call(stream, "write([BII)V", &[array, 0.into(), bytes.len().into()]).map(drop)
}
