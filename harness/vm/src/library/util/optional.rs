//! `Optional`.

use crate::library::prelude::*;

const OPTIONAL: &str = "java/util/Optional";

pub(super) const CLASSES: &[Blueprint] = &[class(OPTIONAL, &[METHODS])
    .fields(&["value"])
    .statics(&[("EMPTY", |vm| vm.new_with_fields(OPTIONAL, &[]))])];

const METHODS: Methods =
    &[
        ("empty", |vm, _| new(vm, Value::Null)),
        ("of", |vm, args| new(vm, args.required(0)?)),
        ("ofNullable", |vm, args| new(vm, args.get(0))),
        ("isPresent", |vm, args| Ok(content(vm, args)?.is_some().into())),
        ("isEmpty", |vm, args| Ok(content(vm, args)?.is_none().into())),
        ("get", get),
        ("orElseThrow()", get),
        ("orElseThrow", |vm, args| {
            content(vm, args)?.map_or_else(
                || Err(Abrupt::Thrown(produced(vm, args, &[], "java/lang/Throwable")?.non_null()?)),
                Ok,
            )
        }),
        ("orElse", |vm, args| Ok(content(vm, args)?.unwrap_or(args.get(1)))),
        ("orElseGet", |vm, args| content(vm, args)?.map_or_else(|| vm.call_function(args.get(1), &[]), Ok)),
        ("or", |vm, args| {
            if content(vm, args)?.is_some() { Ok(args.get(0)) } else { produced(vm, args, &[], OPTIONAL) }
        }),
        ("ifPresent", |vm, args| {
            content(vm, args)?.map_or(Ok(()), |value| vm.accept(args.get(1), value)).map(Value::from)
        }),
        ("ifPresentOrElse", |vm, args| match content(vm, args)? {
            Some(value) => vm.accept(args.get(1), value).map(Value::from),
            None => vm.call(args.get(2), "run()V", &[]),
        }),
        ("map", |vm, args| {
            derive(vm, args, |vm, value| {
                vm.call_function(args.get(1), &[value]).and_then(|mapped| new(vm, mapped))
            })
        }),
        ("flatMap", |vm, args| derive(vm, args, |vm, value| produced(vm, args, &[value], OPTIONAL))),
        ("filter", |vm, args| {
            derive(vm, args, |vm, value| {
                if vm.test(args.get(1), value)? { Ok(args.get(0)) } else { new(vm, Value::Null) }
            })
        }),
        ("hashCode", |vm, args| vm.parts(args.get(0)).and_then(|[value]| vm.hash_of(value)).map(Value::from)),
        ("equals", |vm, args| {
            Ok((vm.is(args.get(1), OPTIONAL)
                && vm.equal(vm.parts::<1>(args.get(0))?[0], vm.parts::<1>(args.get(1))?[0])?)
            .into())
        }),
        ("toString", |vm, args| match content(vm, args)? {
            Some(value) => super::collection::bracketed(vm, "Optional[", &[value], "]"),
            None => vm.literal("Optional.empty"),
        }),
    ];

pub(super) fn new(vm: &mut Vm, value: Value) -> Result<Value> {
    if value == Value::Null {
        vm.static_mut(OPTIONAL, "EMPTY").copied()
    } else {
        vm.new_with_fields(OPTIONAL, &[value])
    }
}

fn content(vm: &Vm, args: &Args) -> Result<Option<Value>> {
    vm.parts(args.get(0)).map(|[value]| value.object().map(Value::from))
}

fn get(vm: &mut Vm, args: &Args) -> Result<Value> {
    content(vm, args)?.ok_or_else(|| error(NO_SUCH_ELEMENT, "No value present"))
}

/// The result of the function that the method was given, which must be an instance of that class.
fn produced(vm: &mut Vm, args: &Args, arguments: &[Value], class: &str) -> Result<Value> {
    let result = vm.call_function(args.get(1), arguments)?.non_null()?;
    vm.cast(result.into(), class)
}

fn derive(vm: &mut Vm, args: &Args, from: impl FnOnce(&mut Vm, Value) -> Result<Value>) -> Result<Value> {
    args.object(1)?;
    content(vm, args)?.map_or(Ok(args.get(0)), |value| from(vm, value))
}
