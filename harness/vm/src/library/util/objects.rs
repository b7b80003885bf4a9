//! `Objects`.

use super::arrays;
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class("java/util/Objects", &[METHODS])];

const METHODS: Methods = &[
    ("equals", |vm, args| vm.equal(args.get(0), args.get(1)).map(Value::from)),
    ("deepEquals", |vm, args| arrays::deeply_equal(vm, args.get(0), args.get(1)).map(Value::from)),
    ("hashCode", |vm, args| vm.hash_of(args.get(0)).map(Value::from)),
    ("hash", |vm, args| arrays::hash(vm, args.get(0), false).map(Value::from)),
    ("toString", |vm, args| match *args.all() {
        [Value::Null] => vm.literal("null"),
        [Value::Null, default] => Ok(default),
        _ => vm.call(args.get(0), "toString()Ljava/lang/String;", &[]),
    }),
    ("compare", |vm, args| {
        Ok(if args.get(0) == args.get(1) {
            0
        } else {
            vm.compare(args.required(2)?, args.get(0), args.get(1))?
        }
        .into())
    }),
    ("isNull", |_, args| Ok((args.get(0) == Value::Null).into())),
    ("nonNull", |_, args| Ok((args.get(0) != Value::Null).into())),
    ("requireNonNull", |vm, args| {
        if args.get(0) != Value::Null || args.get(1).object().is_none() {
            return args.required(0);
        }
        let message = if vm.parameter(args, 1).ends_with("String;") {
            args.get(1)
        } else {
            vm.call_function(args.get(1), &[])?
        };
        Err(Abrupt::Thrown(vm.new_object(NULL_POINTER, "(Ljava/lang/String;)V", &[message])?.non_null()?))
    }),
    ("requireNonNullElse", |_, args| args.required(usize::from(args.get(0) == Value::Null))),
    ("requireNonNullElseGet", |vm, args| match args.get(0) {
        Value::Null => vm.call_function(args.get(1), &[])?.non_null().map(Value::from),
        present => Ok(present),
    }),
    ("checkIndex(I", |_, args| check_index(args.int(0)?, length(args, 1), INDEX).map(Value::from)),
    ("checkFromToIndex(I", |_, args| {
        check_range(args.int(0)?, args.int(1)?, length(args, 2), INDEX).and(Ok(args.get(0)))
    }),
    ("checkFromIndexSize(I", |_, args| args.window(0, length(args, 2), INDEX).and(Ok(args.get(0)))),
];

fn length(args: &Args, index: usize) -> usize {
    args.int_or(index, 0).max(0) as usize
}
