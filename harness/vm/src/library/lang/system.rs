//! `System`.

use crate::Stream;
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class("java/lang/System", &[METHODS]).statics(&[
    ("out", |vm| vm.new_with("java/io/PrintStream", Stream::Out)),
    ("err", |vm| vm.new_with("java/io/PrintStream", Stream::Err)),
])];

const METHODS: Methods = &[
    ("exit", |_, args| Err(Halt::Exit(args.int(0)?).into())),
    ("gc", |vm, _| {
        vm.collect();
        VOID
    }),
    ("identityHashCode", |vm, args| {
        Ok(args.get(0).object().map_or(0, |object| vm.identity_hash(object)).into())
    }),
];
