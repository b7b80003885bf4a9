//! A plan's steps on the vm.

use loaderspec_classfile::names;
use loaderspec_model::{Action, Argument, ClassName, Ending, Name, Step};
use loaderspec_vm::abrupt::{NO_SUCH_METHOD, error, unsupported};
use loaderspec_vm::{ClassId, Halt, MethodId, Result, Value, Vm};

use super::loaders::World;
use crate::plan::RESULT_TYPES;

/// What a step yields.
enum Yield {
    Plain(Ending),
    /// A class, which gets its `Class` object only if the step keeps it.
    Class(ClassId),
    Value(Value),
}

pub(super) fn take(world: &World, vm: &mut Vm, step: &Step) -> std::result::Result<Ending, Halt> {
    vm.unpin_all();
    let outcome = act(world, vm, &step.action).and_then(|yielded| {
        let kept = match yielded {
            Yield::Class(class) if step.keep.is_some() => vm.mirror(class)?,
            Yield::Value(object @ Value::Object(_)) => object,
            _ => Value::Null,
        };
        Ok((ending(vm, yielded), kept))
    });
    let (ending, kept) = match outcome {
        Ok(outcome) => outcome,
        Err(abrupt) => (Ending::Throws(vm.thrown_class(&abrupt).map_err(Halt::clone)?.clone()), Value::Null),
    };
    if let Some(variable) = step.keep {
        vm.variables[variable.0] = kept;
    }
    Ok(ending)
}

fn act(world: &World, vm: &mut Vm, action: &Action) -> Result<Yield> {
    let class_or_null = |class: Option<ClassId>| class.map_or(Yield::Plain(Ending::Null), Yield::Class);
    match action {
        Action::Load(name, loader) => return vm.for_name(world.loader(*loader), name).map(Yield::Class),
        Action::LoadInSystem(name) => return vm.for_name(vm.system_loader()?, name).map(Yield::Class),
        Action::Init(name, loader) => return initialized(vm, world.loader(*loader), name).map(Yield::Class),
        Action::Link(name, loader) => {
            let class = vm.for_name(world.loader(*loader), name)?;
            require_public(vm, class)?;
            return vm.link(class).map(|()| Yield::Class(class));
        }
        Action::LoadClass(name, loader) => return world.ask(vm, *loader, name).map(class_or_null),
        Action::ResolveClass(name, loader) => {
            let class = world.ask(vm, *loader, name)?;
            return class.map_or(Ok(()), |class| vm.resolve_class(class)).map(|()| class_or_null(class));
        }
        Action::Loaded(name, loader) => return Ok(class_or_null(vm.recorded(world.loader(*loader), name))),
        Action::Requests(name, loader) => {
            return Ok(Yield::Plain(Ending::Int(world.requests(name, *loader))));
        }
        Action::Define { entry, name, jar, loader } => {
            let bytes =
                world.entry(*jar, entry).ok_or_else(|| unsupported(format!("a jar without {entry}")))?;
            return world.define(vm, *loader, name, bytes).map(Yield::Class);
        }
        Action::New(name, loader) => {
            let class = initialized(vm, world.loader(*loader), name)?;
            return instantiate(vm, class).map(Yield::Value);
        }
        Action::Call { class, method, arguments, loader } => {
            let class = initialized(vm, world.loader(*loader), class)?;
            return call(vm, class, method, arguments);
        }
        Action::Unloaded(name, loader) => {
            return Ok(Yield::Plain(Ending::Boolean(world.is_unloaded(vm, name, *loader))));
        }
        Action::Replace(jar, with) => world.replace(*jar, *with),
        Action::DropVariable(variable) => vm.variables[variable.0] = Value::Null,
        Action::DropLoader(loader) => world.drop_loader(vm, *loader),
        Action::Gc => {
            world.watch_classes(vm);
            vm.collect();
        }
    }
    Ok(Yield::Plain(Ending::Ok))
}

fn initialized(vm: &mut Vm, loader: loaderspec_vm::LoaderId, name: &str) -> Result<ClassId> {
    let class = vm.for_name(loader, name)?;
    vm.initialize(class).map(|()| class)
}

fn instantiate(vm: &mut Vm, class: ClassId) -> Result<Value> {
    require_public(vm, class)?;
    vm.check_instantiable(class)?;
    let constructor =
        vm.declared_method(class, names::INIT, "()V").ok_or_else(|| error(NO_SUCH_METHOD, ""))?;
    require_public_method(vm, constructor)?;
    vm.construct(constructor, &[])
}

fn call(vm: &mut Vm, class: ClassId, name: &Name, arguments: &[Argument]) -> Result<Yield> {
    require_public(vm, class)?;
    let parameters = "Ljava/lang/Object;".repeat(arguments.len());
    let found = RESULT_TYPES.into_iter().find_map(|result| {
        let descriptor = ["(", &parameters, ")", result].concat();
        let method = vm.superclasses(class).find_map(|class| vm.declared_method(class, name, &descriptor))?;
        vm.method_flags(method).is_static().then_some((method, result))
    });
    let (method, result) = found.ok_or_else(|| error(NO_SUCH_METHOD, ""))?;
    require_public_method(vm, method)?;
    let values = arguments.iter().map(|argument| match argument {
        Argument::Null => Ok(Value::Null),
        Argument::String(text) => vm.new_string(text),
        Argument::Variable(variable) => Ok(vm.variables[variable.0]),
    });
    let values = values.collect::<Result<Vec<_>>>()?;
    Ok(match vm.invoke(method, &values)? {
        Value::Int(flag) if result == "Z" => Yield::Plain(Ending::Boolean(flag != 0)),
        value => Yield::Value(value),
    })
}

fn require_public(vm: &Vm, class: ClassId) -> Result<()> {
    if vm.flags(class).is_public() {
        Ok(())
    } else {
        Err(unsupported("a step on a class that is not public"))
    }
}

fn require_public_method(vm: &Vm, method: MethodId) -> Result<()> {
    if vm.method_flags(method).is_public() {
        Ok(())
    } else {
        Err(unsupported("a step on a method that is not public"))
    }
}

fn ending(vm: &Vm, yielded: Yield) -> Ending {
    let named = |class| ClassName {
        name: vm.name(class).clone(),
        loader: vm.loader_name(vm.defining_loader(class)).clone(),
    };
    match yielded {
        Yield::Plain(ending) => ending,
        Yield::Class(class) => Ending::Class(named(class)),
        Yield::Value(Value::Int(number)) => Ending::Int(number),
        Yield::Value(Value::Null) => Ending::Null,
        Yield::Value(value @ Value::Object(object)) => match vm.name(vm.class_of(object)).as_str() {
            names::STRING if let Ok(text) = vm.string(value) => Ending::String(text.into()),
            "java/lang/Class" if let Ok(class) = vm.mirrored(value) => Ending::Class(named(class)),
            _ => Ending::Instance(named(vm.class_of(object))),
        },
        Yield::Value(_) => Ending::Ok,
    }
}
