//! `String`.

use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class("java/lang/String", &[METHODS])];

const METHODS: Methods = &[
    ("<init>()", |vm, args| {
        vm[args.object(0)?].data = Data::Text([].into());
        VOID
    }),
    ("length", |vm, args| Ok(vm.text(args.get(0))?.len().into())),
    ("equals", |vm, args| Ok((Some(vm.text(args.get(0))?) == vm.text(args.get(1)).ok()).into())),
    ("hashCode", |vm, args| {
        let text = vm.text(args.get(0))?;
        Ok(text.iter().fold(0_i32, |hash, &unit| hash.wrapping_mul(31).wrapping_add(unit.into())).into())
    }),
    ("intern", |vm, args| vm.intern_string(args.get(0)).map(Value::from)),
    ("toString", this),
];
