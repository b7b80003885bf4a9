//! `Writer` and its subclasses, except `PrintWriter`.

use super::output::{BUFFER_SIZE, FILE_OUTPUT_STREAM, create, write_bytes};
use crate::library::nio::Charset;
use crate::library::prelude::*;

pub(super) const WRITE_STRING: &str = "write(Ljava/lang/String;)V";
const ENCODING: &str = "java/io/OutputStreamWriter";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/io/Writer", &[ABSTRACT]),
    class("java/io/StringWriter", &[IN_MEMORY]).fields(&["buffer"]),
    class("java/io/BufferedWriter", &[BUFFERED]).fields(&["target"]),
    class(ENCODING, &[BUFFERED]).fields(&["target"]),
    class(
        "java/io/FileWriter",
        &[&[("<init>", |vm, args| {
            let charset =
                Charset::of(vm, if args.get(2).object().is_some() { args.get(2) } else { Value::Void })?;
            let file =
                vm.new_with(FILE_OUTPUT_STREAM, create(vm, args.get(1), args.flag(args.all().len() - 1))?)?;
            begin(vm, args.get(0), file, Some(charset))
        })]],
    ),
];

const ABSTRACT: Methods = &[
    ("<init>()", nothing),
    ("write", |vm, args| {
        let text = given(vm, args)?;
        let array = vm.new_chars(&text)?;
        vm.call(args.get(0), "write([CII)V", &[array, 0.into(), text.len().into()])
    }),
    ("append", append),
];

const IN_MEMORY: Methods = &[
    ("<init>", |vm, args| {
        *vm.field_mut(args.get(0), "buffer")? = vm.new_object("java/lang/StringBuffer", "()V", &[])?;
        VOID
    }),
    ("write", |vm, args| {
        let ([buffer], text) = (vm.parts(args.get(0))?, vm.new_text(&given(vm, args)?)?);
        vm.call(buffer, "append(Ljava/lang/String;)Ljava/lang/StringBuffer;", &[text])
    }),
    ("append", append),
    ("getBuffer", first_part),
    ("toString", delegate),
    ("flush", nothing),
    ("close", nothing),
];

const BUFFERED: Methods = &[
    ("<init>(Ljava/io/Writer", |vm, args| begin(vm, args.get(0), args.required(1)?, None)),
    ("<init>", |vm, args| begin(vm, args.get(0), args.required(1)?, Some(Charset::of(vm, args.get(2))?))),
    ("write", |vm, args| write(vm, args, &given(vm, args)?, BUFFER_SIZE)),
    ("newLine", |vm, args| write(vm, args, &[b'\n'.into()], BUFFER_SIZE)),
    ("append", append),
    ("flush", |vm, args| write(vm, args, &[], 1).and_then(|_| delegate(vm, args))),
    ("close", |vm, args| {
        if !vm.payload::<Buffer>(args.get(0))?.is_closed {
            write(vm, args, &[], 1)?;
            vm.payload::<Buffer>(args.get(0))?.is_closed = true;
        }
        delegate(vm, args)
    }),
];

struct Buffer {
    text: Vec<u16>,
    /// None if the target is another `Writer`.
    charset: Option<Charset>,
    is_closed: bool,
}

impl Payload for Buffer {}

fn begin(vm: &mut Vm, writer: Value, target: Value, charset: Option<Charset>) -> Result<Value> {
    *vm.field_mut(writer, "target")? = target;
    vm.set_payload(writer, Buffer { text: Vec::new(), charset, is_closed: false })
}

/// A new `OutputStreamWriter`.
pub(super) fn encoding(vm: &mut Vm, stream: Value, charset: Charset) -> Result<Value> {
    vm.new_with_fields(ENCODING, &[]).and_then(|writer| begin(vm, writer, stream, Some(charset)))
}

/// The text that a `write` was given.
pub(super) fn given(vm: &Vm, args: &Args) -> Result<Vec<u16>> {
    let whole = match args.get(1) {
        Value::Int(unit) => return Ok(vec![unit as u16]),
        array if vm.parameter(args, 0) == "[C" => vm.chars(array)?.into(),
        string => vm.text(string)?,
    };
    Ok(whole[args.window(2, whole.len(), INDEX)?].to_vec())
}

/// The text that an `append` was given.
pub(super) fn appended(vm: &mut Vm, args: &Args) -> Result<Vec<u16>> {
    let mut text = Vec::new();
    vm.append_argument(&mut text, args, 1)?;
    Ok(text[check_range(args.int_or(2, 0), args.int_or(3, text.len() as i32), text.len(), INDEX)?].to_vec())
}

fn append(vm: &mut Vm, args: &Args) -> Result<Value> {
    let text = appended(vm, args).and_then(|text| vm.new_text(&text))?;
    vm.call(args.get(0), WRITE_STRING, &[text]).and(Ok(args.get(0)))
}

/// Adds to the buffer, and empties that into the target if it then holds at least so many characters.
fn write(vm: &mut Vm, args: &Args, text: &[u16], at_least: usize) -> Result<Value> {
    let ([target], buffer) = (vm.parts(args.get(0))?, vm.payload::<Buffer>(args.get(0))?);
    if buffer.is_closed {
        return throw(IO, "Stream closed");
    }
    buffer.text.extend(text);
    let splits_a_pair = at_least > 1 && matches!(buffer.text.last(), Some(0xd800..0xdc00));
    if buffer.text.len() < at_least || splits_a_pair {
        return VOID;
    }
    match (std::mem::take(&mut buffer.text), buffer.charset) {
        (text, Some(charset)) => write_bytes(vm, target, &charset.encode(&text)).map(Value::from),
        (text, None) => vm.new_text(&text).and_then(|text| vm.call(target, WRITE_STRING, &[text])),
    }
}
