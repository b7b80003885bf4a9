//! `PrintStream`, over the host's standard streams.

use crate::Stream;
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class("java/io/PrintStream", &[METHODS])];

const METHODS: Methods = &[
    ("print", |vm, args| print(vm, args, "")),
    ("println", |vm, args| print(vm, args, "\n")),
    ("flush", nothing),
];

impl Payload for Stream {}

fn print(vm: &mut Vm, args: &Args, ending: &str) -> Result<Value> {
    let mut text = Vec::new();
    if args.all().len() > 1 {
        vm.append_argument(&mut text, args, 1)?;
    }
    let stream = *vm.payload::<Stream>(args.get(0))?;
    vm.write(stream, (Vm::decode(&text) + ending).as_bytes()).map(Value::from)
}

impl Vm<'_> {
    pub(crate) fn write(&self, stream: Stream, bytes: &[u8]) -> Result<()> {
        self.host.write(stream, bytes).map_err(|error| Halt::Io(error.kind(), error.to_string()).into())
    }
}
