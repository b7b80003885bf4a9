//! `OutputStream` and its subclasses, except `PrintStream`.

use std::fs::File;
use std::io::Write;

use super::{OPEN_FILE_SIZE, io_exception, open};
use crate::heap::Array;
use crate::library::nio::Charset;
use crate::library::prelude::*;

pub(super) const FILE_OUTPUT_STREAM: &str = "java/io/FileOutputStream";
/// How much the JDK's buffers hold before they write.
pub(super) const BUFFER_SIZE: usize = 8192;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/io/OutputStream", &[ABSTRACT]),
    class(FILE_OUTPUT_STREAM, &[ON_DISK]),
    class("java/io/ByteArrayOutputStream", &[IN_MEMORY]).fields(&["buf", "count"]),
    class("java/io/FilterOutputStream", &[FILTER, ABSTRACT]).fields(&["out"]),
    class("java/io/BufferedOutputStream", &[BUFFERED]).fields(&["buf", "count"]),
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
    ("write", |vm, args| {
        let bytes = given(vm, args)?;
        match vm.payload(args.get(0))? {
            Output::File(file) => file.write_all(&bytes).map_err(io_exception).and(VOID),
            Output::Closed => throw(IO, "Stream Closed"),
        }
    }),
    ("close", |vm, args| vm.set_payload(args.get(0), Output::Closed)),
];

const IN_MEMORY: Methods = &[
    ("<init>", |vm, args| allocate(vm, args, args.int_or(1, 32))),
    ("write", append),
    ("writeBytes", append),
    ("writeTo", |vm, args| {
        held(vm, args).and_then(|bytes| write_bytes(vm, args.get(1), &bytes)).map(Value::from)
    }),
    ("size", |vm, args| vm.field(args.get(0), "count")),
    ("reset", reset),
    ("toByteArray", |vm, args| held(vm, args).and_then(|bytes| vm.new_bytes(bytes))),
    ("toString(I", |vm, args| vm.lacks(args)),
    ("toString", |vm, args| {
        let text = Charset::of(vm, args.get(1))?.decode(&held(vm, args)?);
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
    ("<init>", |vm, args| allocate(vm, args, 0).and_then(|_| keep_first(vm, args))),
    ("write", |vm, args| append(vm, args).and_then(|_| pass_on(vm, args, BUFFER_SIZE))),
    ("flush", |vm, args| pass_on(vm, args, 1).and_then(|_| delegate(vm, args))),
];

pub(in crate::library) enum Output {
    File(File),
    Closed,
}

impl Payload for Output {
    fn size(&self) -> usize {
        if let Self::File(_) = self { OPEN_FILE_SIZE } else { 0 }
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

/// Gives the receiver a new `buf`.
fn allocate(vm: &mut Vm, args: &Args, size: i32) -> Result<Value> {
    if size < 0 {
        return throw(ILLEGAL_ARGUMENT, format!("Negative initial size: {size}"));
    }
    let buffer = vm.platform_class("[B").and_then(|class| vm.new_array(class, size))?.into();
    *vm.field_mut(args.get(0), "buf")? = buffer;
    Ok(buffer)
}

fn append(vm: &mut Vm, args: &Args) -> Result<Value> {
    let bytes = Array::Bytes(given(vm, args)?.into());
    let (mut buffer, count) = (vm.field(args.get(0), "buf")?, vm.field(args.get(0), "count")?.int()?);
    let (capacity, end) = (vm.array(buffer)?.len(), count.saturating_add(bytes.len() as i32));
    let start = check_range(0, count, capacity, ARRAY_INDEX)?.end;
    if start + bytes.len() > capacity {
        let grown = allocate(vm, args, end.max((capacity as i32).saturating_mul(2)))?;
        vm.copy_components((buffer, 0), (grown, 0), count)?;
        buffer = grown;
    }
    vm.array_mut(buffer)?.overwrite(start, &bytes);
    *vm.field_mut(args.get(0), "count")? = end.into();
    VOID
}

fn held(vm: &mut Vm, args: &Args) -> Result<Vec<u8>> {
    let (buffer, count) = (vm.field(args.get(0), "buf")?, vm.field(args.get(0), "count")?.int()?);
    Ok(vm.bytes(buffer)?[check_range(0, count, vm.array(buffer)?.len(), ARRAY_INDEX)?].to_vec())
}

fn reset(vm: &mut Vm, args: &Args) -> Result<Value> {
    *vm.field_mut(args.get(0), "count")? = 0.into();
    VOID
}

/// Empties a buffer into its target if it holds at least so many bytes.
fn pass_on(vm: &mut Vm, args: &Args, at_least: usize) -> Result<Value> {
    if (vm.field(args.get(0), "count")?.int()? as usize) < at_least {
        return VOID;
    }
    let ([target], bytes) = (vm.parts(args.get(0))?, held(vm, args)?);
    write_bytes(vm, target, &bytes).and_then(|()| reset(vm, args))
}

/// Writes to any `OutputStream`.
pub(in crate::library) fn write_bytes(vm: &mut Vm, stream: Value, bytes: &[u8]) -> Result<()> {
    let array = vm.new_bytes(bytes.to_vec())?;
    vm.call(stream, "write([BII)V", &[array, 0.into(), bytes.len().into()]).map(drop)
}
