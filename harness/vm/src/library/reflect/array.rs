//! `Array`.

use crate::ClassId;
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] =
    &[class("java/lang/reflect/Array", &[METHODS, &super::member::accessors(get, set)])];

const METHODS: Methods = &[
    ("newInstance", new_instance),
    ("getLength", |vm, args| component(vm, args).and_then(|_| Ok(vm.array(args.get(0))?.len().into()))),
];

fn new_instance(vm: &mut Vm, args: &Args) -> Result<Value> {
    let lengths = match args.get(1) {
        Value::Int(length) => vec![length],
        lengths => vm.components(lengths)?.into_iter().map(Value::int).collect::<Result<_>>()?,
    };
    if lengths.is_empty() {
        return throw(ILLEGAL_ARGUMENT, "Wrong number of dimensions");
    }
    let class =
        lengths.iter().try_fold(vm.mirrored(args.get(0))?, |component, _| vm.array_class(component))?;
    vm.new_nested_array(class, &lengths).map(Value::from)
}

fn component(vm: &Vm, args: &Args) -> Result<ClassId> {
    vm[vm.class_of(args.object(0)?)]
        .component
        .ok_or_else(|| error(ILLEGAL_ARGUMENT, "Argument is not an array"))
}

fn get(vm: &mut Vm, args: &Args) -> Result<Value> {
    component(vm, args)?;
    let (of, _) = vm.array_layout(vm.class_of(args.object(0)?), 0)?;
    vm.getter_result(args, vm.array(args.get(0))?.get(args.int(1)?)?, of)
}

fn set(vm: &mut Vm, args: &Args) -> Result<Value> {
    let component = component(vm, args)?;
    vm.array(args.get(0))?.get(args.int(1)?)?;
    let value = vm.setter_value(args, component)?;
    vm.array_mut(args.get(0))?.set(args.int(1)?, value).map(Value::from)
}
