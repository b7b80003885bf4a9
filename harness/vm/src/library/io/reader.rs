//! `Reader` and its subclasses.

use std::collections::VecDeque;
use std::fs::File;

use super::input::{read_all, read_chunk};
use super::output::BUFFER_SIZE;
use super::{Input, open};
use crate::heap::Array;
use crate::library::nio::Charset;
use crate::library::prelude::*;

const READ: &str = "read([CII)I";

pub(super) const CLASSES: &[Blueprint] = &[
    class(
        "java/io/Reader",
        &[&[
            ("<init>()", nothing),
            ("read([C)", |vm, args| {
                vm.call(args.get(0), READ, &[args.get(1), 0.into(), vm.array(args.get(1))?.len().into()])
            }),
        ]],
    ),
    class("java/io/StringReader", &[METHODS]),
    class("java/io/BufferedReader", &[METHODS]),
    class("java/io/InputStreamReader", &[METHODS]),
    class(
        "java/io/FileReader",
        &[&[("<init>", |vm, args| {
            let file = vm.new_with(
                "java/io/FileInputStream",
                Input::File(open(vm, args.get(1), File::options().read(true))?),
            )?;
            begin(vm, args, Source::Stream(file, Charset::of(vm, args.get(2))?), &[])
        })]],
    ),
];

const METHODS: Methods = &[
    ("<init>(Ljava/lang/String", |vm, args| begin(vm, args, Source::Nothing, &vm.text(args.get(1))?)),
    ("<init>(Ljava/io/Reader", |vm, args| begin(vm, args, Source::Reader(args.required(1)?), &[])),
    ("<init>", |vm, args| {
        begin(vm, args, Source::Stream(args.required(1)?, Charset::of(vm, args.get(2))?), &[])
    }),
    ("read()", |vm, args| Ok(filled(vm, args)?.ahead.pop_front().map_or(-1, i32::from).into())),
    ("read([C", |vm, args| {
        let window = args.window(2, vm.array(args.get(1))?.len(), INDEX)?;
        let ahead = if window.is_empty() { return Ok(0.into()) } else { &mut filled(vm, args)?.ahead };
        let text = Array::Chars(ahead.drain(..window.len().min(ahead.len())).collect());
        vm.array_mut(args.get(1))?.overwrite(window.start, &text);
        Ok(position(Some(text.len()).filter(|&count| count > 0)))
    }),
    ("readLine", read_line),
    ("close", |vm, args| {
        match std::mem::replace(&mut vm.payload::<Reader>(args.get(0))?.source, Source::Closed) {
            Source::Stream(source, _) | Source::Reader(source) => vm.forward(source, args),
            _ => VOID,
        }
    }),
];

struct Reader {
    source: Source,
    /// What has been decoded and not yet read.
    ahead: VecDeque<u16>,
    /// Whether the last line ended in a carriage return, so that a line feed may belong to it.
    is_after_return: bool,
}

#[derive(Clone, Copy)]
enum Source {
    Nothing,
    Stream(Value, Charset),
    Reader(Value),
    Closed,
}

impl Payload for Reader {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        if let Source::Stream(source, _) | Source::Reader(source) = self.source {
            Node::visit(source, visit);
        }
    }

    fn size(&self) -> usize {
        2 * self.ahead.len()
    }
}

fn begin(vm: &mut Vm, args: &Args, source: Source, text: &[u16]) -> Result<Value> {
    vm.set_payload(args.get(0), Reader { source, ahead: text.to_vec().into(), is_after_return: false })
}

/// The receiver's state, with something ahead unless its source is at its end.
fn filled<'a>(vm: &'a mut Vm, args: &Args) -> Result<&'a mut Reader> {
    let reader = vm.payload::<Reader>(args.get(0))?;
    let more = match (reader.source, reader.ahead.is_empty()) {
        (Source::Closed, _) => return throw(IO, "Stream closed"),
        (Source::Stream(stream, charset), true) => charset.decode(&whole_characters(vm, stream, charset)?),
        (Source::Reader(source), true) => {
            let buffer = vm.new_chars(&[0; BUFFER_SIZE])?;
            let count = vm.call(source, READ, &[buffer, 0.into(), BUFFER_SIZE.into()])?.int()?;
            vm.chars(buffer)?.iter().copied().take(count.max(0) as usize).collect()
        }
        _ => Vec::new(),
    };
    let reader = vm.payload::<Reader>(args.get(0))?;
    reader.ahead.extend(more);
    Ok(reader)
}

/// The next bytes of a stream, up to the end of a character.
fn whole_characters(vm: &mut Vm, stream: Value, charset: Charset) -> Result<Vec<u8>> {
    if matches!(charset, Charset::Utf16 | Charset::Utf16Be | Charset::Utf16Le) {
        return read_all(vm, stream, usize::MAX);
    }
    let mut bytes = read_chunk(vm, stream, BUFFER_SIZE)?;
    while bytes.last().is_some_and(|last| !last.is_ascii())
        && let more @ [_, ..] = &read_chunk(vm, stream, 1)?[..]
    {
        vm.reserve(1)?;
        bytes.extend(more);
    }
    Ok(bytes)
}

fn read_line(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut line = Vec::new();
    loop {
        vm.reserve(2)?;
        let reader = filled(vm, args)?;
        let next = reader.ahead.pop_front();
        match (next, std::mem::replace(&mut reader.is_after_return, next == Some(0x0d))) {
            (Some(0x0a), true) => {}
            (None, _) if line.is_empty() => return Ok(Value::Null),
            (None | Some(0x0a | 0x0d), _) => return vm.new_text(&line),
            (Some(unit), _) => line.push(unit),
        }
    }
}
