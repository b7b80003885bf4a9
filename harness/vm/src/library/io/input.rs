//! `InputStream` and its subclasses.

use std::fs::File;
use std::io::{self, Read, Seek};

use super::{OPEN_FILE_SIZE, io_exception, open, write_bytes};
use crate::heap::Array;
use crate::library::prelude::*;

const READ: &str = "read([BII)I";
const CHUNK: usize = 8192;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/io/InputStream", &[ABSTRACT, BULK]),
    class("java/io/FileInputStream", &[ON_DISK, BULK]),
    class("java/io/ByteArrayInputStream", &[IN_MEMORY, BULK]).fields(&["buf", "count", "mark", "pos"]),
    class("java/io/FilterInputStream", &[FILTER]).fields(&["in"]),
    class("java/io/BufferedInputStream", &[FILTER, BULK]),
    class("java/io/DataInputStream", &[DATA, FILTER]),
];

const ABSTRACT: Methods = &[
    ("<init>", nothing),
    ("read([B)", read_whole_array),
    ("read([BII", |vm, args| {
        read_into(vm, args, |vm, count| {
            let next = || {
                vm.call(args.get(0), "read()I", &[])
                    .and_then(Value::int)
                    .map(|byte| (byte != -1).then_some(byte as u8))
                    .transpose()
            };
            std::iter::from_fn(next).take(count).collect()
        })
    }),
    ("available", |_, _| Ok(0.into())),
    ("close", nothing),
    ("mark", nothing),
    ("markSupported", |_, _| Ok(false.into())),
    ("reset", |_, _| throw(IO, "mark/reset not supported")),
];

/// What any stream can do with `read`.
const BULK: Methods = &[
    ("readAllBytes", |vm, args| read_all(vm, args.get(0), usize::MAX).and_then(|bytes| vm.new_bytes(bytes))),
    ("readNBytes(I", |vm, args| {
        read_all(vm, args.get(0), check_index(args.int(1)?, usize::MAX, ILLEGAL_ARGUMENT)?)
            .and_then(|bytes| vm.new_bytes(bytes))
    }),
    ("readNBytes", |vm, args| {
        Ok(read_into(vm, args, |vm, count| read_all(vm, args.get(0), count))?.int()?.max(0).into())
    }),
    ("skip", skip),
    ("transferTo", |vm, args| {
        let bytes = read_all(vm, args.get(0), usize::MAX)?;
        write_bytes(vm, args.get(1), &bytes).map(|()| (bytes.len() as i64).into())
    }),
];

const ON_DISK: Methods = &[
    ("<init>(Ljava/io/FileDescriptor", |vm, args| vm.lacks(args)),
    ("<init>", |vm, args| {
        vm.set_payload(args.get(0), Input::File(open(vm, args.get(1), File::options().read(true))?))
    }),
    ("read", |vm, args| read(vm, args, read_from_disk)),
    ("skip", |vm, args| match (args.long(1)?, vm.payload(args.get(0))?) {
        (count, Input::File(file)) => file.seek_relative(count).map(|()| count.into()).map_err(io_exception),
        _ => skip(vm, args),
    }),
    ("available", |vm, args| {
        Ok(vm.payload::<Input>(args.get(0))?.available().map_err(io_exception)?.min(i32::MAX as usize).into())
    }),
    ("close", |vm, args| vm.set_payload(args.get(0), Input::Closed)),
];

const IN_MEMORY: Methods = &[
    ("<init>", |vm, args| {
        let (length, start) = (vm.array(args.get(1))?.len() as i32, args.int_or(2, 0));
        let end = start.wrapping_add(args.int_or(3, length)).min(length);
        vm.set_parts(args.get(0), [args.get(1), end.into(), start.into(), start.into()])
    }),
    ("read", |vm, args| read(vm, args, read_from_memory)),
    ("available", |vm, args| {
        vm.parts(args.get(0)).and_then(|[_, count, _, pos]| Ok(count.int()?.wrapping_sub(pos.int()?).into()))
    }),
    ("close", nothing),
    ("markSupported", |_, _| Ok(true.into())),
    ("mark", |vm, args| {
        vm.parts(args.get(0))
            .and_then(|[buf, count, _, pos]| vm.set_parts(args.get(0), [buf, count, pos, pos]))
    }),
    ("reset", |vm, args| {
        vm.parts(args.get(0))
            .and_then(|[buf, count, mark]| vm.set_parts(args.get(0), [buf, count, mark, mark]))
    }),
];

/// A buffer would change nothing but how far ahead the source is read, so none is kept.
const FILTER: Methods = &[
    ("<init>", keep_first),
    ("read([B)", read_whole_array),
    ("read", delegate),
    ("skip", delegate),
    ("available", delegate),
    ("close", delegate),
];

const DATA: Methods = &[
    ("readFully", |vm, args| read_into(vm, args, |vm, count| read_exactly(vm, args, count))),
    ("readBoolean", |vm, args| Ok((read_number(vm, args, 1)? != 0).into())),
    ("readByte", |vm, args| Ok(i32::from(read_number(vm, args, 1)? as i8).into())),
    ("readUnsignedByte", |vm, args| Ok((read_number(vm, args, 1)? as i32).into())),
    ("readShort", |vm, args| Ok(i32::from(read_number(vm, args, 2)? as i16).into())),
    ("readUnsignedShort", |vm, args| Ok((read_number(vm, args, 2)? as i32).into())),
    ("readChar", |vm, args| Ok((read_number(vm, args, 2)? as i32).into())),
    ("readInt", |vm, args| Ok((read_number(vm, args, 4)? as i32).into())),
    ("readLong", |vm, args| Ok(read_number(vm, args, 8)?.into())),
    ("skipBytes", |vm, args| Ok(read_all(vm, args.get(0), args.int(1)?.max(0) as usize)?.len().into())),
];

pub(in crate::library) enum Input {
    Standard,
    File(File),
    Closed,
}

impl Payload for Input {
    fn size(&self) -> usize {
        if let Self::File(_) = self { OPEN_FILE_SIZE } else { 0 }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Standard => io::stdin().read(buffer),
            Self::File(file) => file.read(buffer),
            Self::Closed => Err(io::Error::other("Stream Closed")),
        }
    }
}

impl Input {
    /// Reads to the end, or to `limit` bytes. More than `max_heap` is an `OutOfMemoryError`.
    pub fn drain(&mut self, max_heap: usize, limit: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(CHUNK.min(limit));
        self.take(limit.min(max_heap + 1) as u64).read_to_end(&mut bytes).map_err(io_exception)?;
        if bytes.len() > max_heap { throw(OUT_OF_MEMORY, "Required array size too large") } else { Ok(bytes) }
    }

    fn available(&mut self) -> io::Result<usize> {
        match self {
            Self::File(file) => {
                Ok(file.metadata()?.len().saturating_sub(file.stream_position().unwrap_or(0)) as usize)
            }
            Self::Standard => Ok(0),
            Self::Closed => self.read(&mut []),
        }
    }
}

fn skip(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok((read_all(vm, args.get(0), args.long(1)?.max(0) as usize)?.len() as i64).into())
}

/// Any of the three forms of `read`, from a source of at most so many bytes.
fn read(vm: &mut Vm, args: &Args, source: fn(&mut Vm, &Args, usize) -> Result<Vec<u8>>) -> Result<Value> {
    match args.get(1) {
        Value::Void => Ok(source(vm, args, 1)?.first().map_or(-1, |&byte| byte.into()).into()),
        _ => read_into(vm, args, |vm, count| source(vm, args, count)),
    }
}

fn read_from_memory(vm: &mut Vm, args: &Args, wanted: usize) -> Result<Vec<u8>> {
    let [buf, count, mark, pos] = vm.parts(args.get(0))?;
    let (bytes, start) = (vm.bytes(buf)?, pos.int()?);
    let end = start.saturating_add(wanted as i32).min(count.int()?).max(start);
    let taken = if start == end {
        Vec::new()
    } else {
        bytes[check_range(start, end, bytes.len(), ARRAY_INDEX)?].to_vec()
    };
    vm.set_parts(args.get(0), [buf, count, mark, end.into()]).and(Ok(taken))
}

fn read_from_disk(vm: &mut Vm, args: &Args, count: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; count];
    let filled = vm.payload::<Input>(args.get(0))?.read(&mut bytes).map_err(io_exception)?;
    bytes.truncate(filled);
    Ok(bytes)
}

fn read_whole_array(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.call(args.get(0), READ, &[args.get(1), 0.into(), vm.array(args.get(1))?.len().into()])
}

/// Fills the part of an array that the arguments select with at most that many bytes, and gives their number.
fn read_into(
    vm: &mut Vm,
    args: &Args,
    source: impl FnOnce(&mut Vm, usize) -> Result<Vec<u8>>,
) -> Result<Value> {
    let window = args.window(2, vm.array(args.get(1))?.len(), INDEX)?;
    let bytes = if window.is_empty() { return Ok(0.into()) } else { source(vm, window.len())? };
    let count = Some(bytes.len()).filter(|&count| count > 0);
    vm.array_mut(args.get(1))?.overwrite(window.start, &Array::Bytes(bytes.into()));
    Ok(position(count))
}

fn read_exactly(vm: &mut Vm, args: &Args, count: usize) -> Result<Vec<u8>> {
    Some(read_all(vm, args.get(0), count)?)
        .filter(|bytes| bytes.len() == count)
        .ok_or_else(|| error("java/io/EOFException", ""))
}

fn read_number(vm: &mut Vm, args: &Args, width: usize) -> Result<i64> {
    Ok(read_exactly(vm, args, width)?.into_iter().fold(0, |number, byte| number << 8 | i64::from(byte)))
}

/// One read of at most `limit` bytes from any `InputStream`. None is left if it gives none.
pub(super) fn read_chunk(vm: &mut Vm, stream: Value, limit: usize) -> Result<Vec<u8>> {
    let (pins, buffer) = (vm.pins.len(), vm.new_bytes(vec![0; limit.min(CHUNK)])?);
    let count = vm.call(stream, READ, &[buffer, 0.into(), limit.min(CHUNK).into()])?.int()?;
    vm.pins.truncate(pins);
    Ok(vm.bytes(buffer)?.iter().copied().take(count.max(0) as usize).collect())
}

/// Reads any `InputStream` to its end, or to `limit` bytes.
pub(in crate::library) fn read_all(vm: &mut Vm, stream: Value, limit: usize) -> Result<Vec<u8>> {
    let (max_heap, mut bytes) = (vm.options.max_heap, Vec::new());
    if vm[vm.class_of(stream.non_null()?)].is_platform()
        && let Ok(input) = vm.payload::<Input>(stream)
    {
        return input.drain(max_heap, limit);
    }
    while bytes.len() < limit
        && let chunk @ [_, ..] = &read_chunk(vm, stream, limit - bytes.len())?[..]
    {
        if bytes.len() > max_heap {
            return throw(OUT_OF_MEMORY, "Required array size too large");
        }
        bytes.extend(chunk);
    }
    Ok(bytes)
}
