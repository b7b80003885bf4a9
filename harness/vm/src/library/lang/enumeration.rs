//! `Enum` and `Record`.

use crate::ClassId;
use crate::library::prelude::*;

const ENUM: &str = "java/lang/Enum";

pub(super) const CLASSES: &[Blueprint] = &[
    class(ENUM, &[METHODS]).fields(&["name", "ordinal"]),
    class("java/lang/Record", &[&[("<init>", nothing)]]),
];

const METHODS: Methods = &[
    ("<init>", |vm, args| {
        *vm.field_mut(args.get(0), "ordinal")? = args.get(2);
        keep_first(vm, args)
    }),
    ("name", first_part),
    ("toString", first_part),
    ("ordinal", |vm, args| vm.parts(args.get(0)).map(|[_, ordinal]| ordinal)),
    ("equals", |_, args| Ok((args.get(0) == args.get(1)).into())),
    ("hashCode", |vm, args| Ok(vm.identity_hash(args.object(0)?).into())),
    ("clone", |_, _| throw("java/lang/CloneNotSupportedException", "")),
    ("getDeclaringClass", |vm, args| vm.mirror(declaring_class(vm, args.object(0)?))),
    ("compareTo", |vm, args| {
        vm.check_cast(args.required(1)?, declaring_class(vm, args.object(0)?))?;
        let ([_, own], [_, other]) = (vm.parts(args.get(0))?, vm.parts(args.get(1))?);
        Ok(own.int()?.wrapping_sub(other.int()?).into())
    }),
    ("valueOf", value_of),
];

/// A constant with a body is an instance of a subclass.
fn declaring_class(vm: &Vm, constant: Obj) -> ClassId {
    let classes = vm.superclasses(vm.class_of(constant));
    classes.take_while(|&class| vm.name(class) != ENUM).last().unwrap_or(vm.class_of(constant))
}

fn value_of(vm: &mut Vm, args: &Args) -> Result<Value> {
    let class = vm.binary_name(vm.mirrored(args.get(0))?);
    let constants = vm.call(args.get(0), "getEnumConstants()[Ljava/lang/Object;", &[])?;
    if constants == Value::Null {
        return throw(ILLEGAL_ARGUMENT, format!("{class} is not an enum class"));
    }
    if args.get(1) == Value::Null {
        return throw(NULL_POINTER, "Name is null");
    }
    for constant in vm.components(constants)? {
        let [name] = vm.parts(constant)?;
        if vm.text(name)? == vm.text(args.get(1))? {
            return Ok(constant);
        }
    }
    let class = vm.call(args.get(0), "getCanonicalName()Ljava/lang/String;", &[])?;
    let class = vm.display(class)?;
    throw(ILLEGAL_ARGUMENT, format!("No enum constant {class}.{}", vm.string(args.get(1))?))
}
