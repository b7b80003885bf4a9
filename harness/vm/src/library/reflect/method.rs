//! `Method` and `Constructor`.

use loaderspec_classfile::instruction::Element;
use loaderspec_classfile::{Flags, descriptor};

use super::member::{self, Member, check_access, check_use, has_flag};
use crate::MethodId;
use crate::class::Classes;
use crate::library::prelude::*;
use crate::resolution::ResolvedMethod;

pub(super) const INSTANTIATION_EXCEPTION: &str = "java/lang/InstantiationException";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/lang/reflect/Executable", &[member::METHODS, METHODS, super::generic::MEMBER]),
    class("java/lang/reflect/Method", &[member::METHODS, METHODS, super::generic::MEMBER]),
    class("java/lang/reflect/Constructor", &[member::METHODS, METHODS, super::generic::MEMBER]),
];

const METHODS: Methods = &[
    ("getParameterCount", |vm, args| {
        Ok(descriptor::parameters(&vm[method(vm, args)?].descriptor).count().into())
    }),
    ("getParameterTypes", |vm, args| {
        parameter_types(vm, method(vm, args)?).and_then(|types| vm.mirrors(&types))
    }),
    ("getReturnType", |vm, args| {
        let method = method(vm, args)?;
        vm.load_type(vm[method.class].loader, descriptor::result(&vm[method].descriptor.clone()))
            .and_then(|class| vm.mirror(class))
    }),
    ("getExceptionTypes", |vm, args| {
        let method = method(vm, args)?;
        let names = Member::Method(method).exceptions(vm);
        let types =
            names.iter().map(|name| vm.load(vm[method.class].loader, name)).collect::<Result<Classes>>()?;
        vm.mirrors(&types)
    }),
    ("isVarArgs", |vm, args| has_flag(vm, args, Flags::VARARGS)),
    ("isBridge", |vm, args| has_flag(vm, args, Flags::BRIDGE)),
    ("isDefault", |vm, args| Ok(vm.is_default(method(vm, args)?).into())),
    ("invoke", invoke),
    ("newInstance", new_instance),
];

fn method(vm: &Vm, args: &Args) -> Result<MethodId> {
    if let Member::Method(method) = Member::of(vm, args.get(0))? { Ok(method) } else { Err(confused()) }
}

pub(super) fn parameter_types(vm: &mut Vm, method: MethodId) -> Result<Classes> {
    let (loader, signature) = (vm[method.class].loader, vm[method].descriptor.clone());
    descriptor::parameters(&signature).map(|parameter| vm.load_type(loader, parameter)).collect()
}

fn invoke(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (method, receiver) = (method(vm, args)?, args.get(1));
    check_use(vm, args.get(0), receiver)?;
    let arguments = arguments(vm, method, args.get(2))?;
    let outcome = match receiver.object().filter(|_| !vm[method].flags.is_static()) {
        Some(object) => {
            let selected = vm.select(ResolvedMethod { named: method.class, method }, vm.class_of(object));
            selected.and_then(|selected| vm.invoke_on(receiver, selected, &arguments))
        }
        None => vm.invoke(method, &arguments),
    };
    let result = outcome.or_else(|thrown| wrap(vm, &thrown))?;
    vm[method].result.map_or(Ok(Value::Null), |of| vm.boxed(result, of))
}

fn new_instance(vm: &mut Vm, args: &Args) -> Result<Value> {
    let constructor = method(vm, args)?;
    check_access(vm, args.get(0), Some(constructor.class))?;
    if vm.flags(constructor.class).contains(Flags::ENUM) {
        return throw(ILLEGAL_ARGUMENT, "Cannot reflectively create enum objects");
    }
    if vm.flags(constructor.class).is_abstract() {
        return throw(INSTANTIATION_EXCEPTION, "");
    }
    vm.initialize(constructor.class)?;
    let arguments = arguments(vm, constructor, args.get(1))?;
    vm.construct(constructor, &arguments).or_else(|thrown| wrap(vm, &thrown))
}

fn arguments(vm: &mut Vm, method: MethodId, array: Value) -> Result<Vec<Value>> {
    let given = if array == Value::Null { Vec::new() } else { vm.components(array)? };
    let types = parameter_types(vm, method)?;
    if given.len() != types.len() {
        return throw(
            ILLEGAL_ARGUMENT,
            format!("wrong number of arguments: {} expected: {}", given.len(), types.len()),
        );
    }
    given.into_iter().zip(types).map(|(value, to)| vm.coerce(value, Element::Reference, to)).collect()
}

/// The cause goes on the heap, since recursion through reflection makes a chain as long as the stack.
fn wrap(vm: &mut Vm, thrown: &Abrupt) -> Result<Value> {
    let cause = Abrupt::Thrown(vm.throwable(thrown)?);
    Err(error("java/lang/reflect/InvocationTargetException", "").caused_by(cause))
}
