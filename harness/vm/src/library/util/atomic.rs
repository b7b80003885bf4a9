//! `java.util.concurrent.atomic`, which with one thread is a variable in a box.

use crate::library::lang::boxes::as_result;
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/util/concurrent/atomic/AtomicBoolean", &[METHODS]).fields(&["value"]),
    class("java/util/concurrent/atomic/AtomicInteger", &[METHODS]).fields(&["value"]),
    class("java/util/concurrent/atomic/AtomicLong", &[METHODS]).fields(&["value"]),
    class("java/util/concurrent/atomic/AtomicReference", &[METHODS]).fields(&["value"]),
];

const METHODS: Methods = &[
    ("<init>()", |vm, args| update(vm, args, |vm, _| Ok(Value::zero(held_type(vm, args)?)))),
    ("<init>", keep_first),
    ("get", first_part),
    ("set", keep_first),
    ("lazySet", keep_first),
    ("intValue", convert),
    ("longValue", convert),
    ("floatValue", convert),
    ("doubleValue", convert),
    ("getAndSet", |vm, args| update(vm, args, |_, _| Ok(args.get(1)))),
    ("compareAndSet", |vm, args| {
        let matches = first_part(vm, args)? == args.get(1);
        update(vm, args, |_, old| Ok(if matches { args.get(2) } else { old })).and(Ok(matches.into()))
    }),
    ("getAndIncrement", |vm, args| add(vm, args, 1)),
    ("incrementAndGet", |vm, args| add(vm, args, 1)),
    ("getAndDecrement", |vm, args| add(vm, args, -1)),
    ("decrementAndGet", |vm, args| add(vm, args, -1)),
    ("getAndAdd", |vm, args| add(vm, args, args.long(1)?)),
    ("addAndGet", |vm, args| add(vm, args, args.long(1)?)),
    ("getAndUpdate", operate),
    ("updateAndGet", operate),
    ("getAndAccumulate", operate),
    ("accumulateAndGet", operate),
    ("toString", |vm, args| {
        let (mut text, value) = (Vec::new(), first_part(vm, args)?);
        vm.append_value(&mut text, value, held_type(vm, args)?)?;
        vm.new_text(&text)
    }),
];

fn held_type(vm: &Vm, args: &Args) -> Result<Element> {
    let getter = vm.methods(args.method.class).find(|&method| vm[method].name == "get");
    getter.and_then(|getter| Element::of(&vm[getter].descriptor["()".len()..])).ok_or_else(confused)
}

/// Gives the new value if the running method's name ends in `AndGet`, and else the old one.
fn update(vm: &mut Vm, args: &Args, change: impl FnOnce(&mut Vm, Value) -> Result<Value>) -> Result<Value> {
    let old = vm.field(args.get(0), "value")?;
    let new = change(vm, old)?;
    *vm.field_mut(args.get(0), "value")? = new;
    Ok(if vm.method_name(args).ends_with("AndGet") { new } else { old })
}

fn convert(vm: &mut Vm, args: &Args) -> Result<Value> {
    first_part(vm, args).and_then(|value| as_result(vm, args, value))
}

fn add(vm: &mut Vm, args: &Args, amount: i64) -> Result<Value> {
    update(vm, args, |vm, old| as_result(vm, args, old.integer()?.wrapping_add(amount).into()))
}

fn operate(vm: &mut Vm, args: &Args) -> Result<Value> {
    update(vm, args, |vm, old| match (old, &args.all()[1..]) {
        (Value::Int(_), &[operator]) => vm.call(operator, "applyAsInt(I)I", &[old]),
        (Value::Long(_), &[operator]) => vm.call(operator, "applyAsLong(J)J", &[old]),
        (_, &[operator]) => vm.call_function(operator, &[old]),
        (Value::Int(_), _) => vm.call(args.get(2), "applyAsInt(II)I", &[old, args.get(1)]),
        (Value::Long(_), _) => vm.call(args.get(2), "applyAsLong(JJ)J", &[old, args.get(1)]),
        _ => vm.call_function(args.get(2), &[old, args.get(1)]),
    })
}
