//! `Field`.

use loaderspec_classfile::Flags;

use super::member::{self, ILLEGAL_ACCESS_EXCEPTION, Member, Reflected, check_use, has_flag};
use crate::ClassId;
use crate::class::{FieldId, Start};
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class(
    "java/lang/reflect/Field",
    &[member::METHODS, METHODS, &member::accessors(get, set), super::generic::MEMBER],
)];

const METHODS: Methods = &[
    ("getType", |vm, args| field_type(vm, field(vm, args)?).and_then(|class| vm.mirror(class))),
    ("isEnumConstant", |vm, args| has_flag(vm, args, Flags::ENUM)),
];

fn field(vm: &Vm, args: &Args) -> Result<FieldId> {
    if let Member::Field(field) = Member::of(vm, args.get(0))? { Ok(field) } else { Err(confused()) }
}

fn field_type(vm: &mut Vm, field: FieldId) -> Result<ClassId> {
    vm.load_type(vm[field.class].loader, &vm[field].descriptor.clone())
}

fn get(vm: &mut Vm, args: &Args) -> Result<Value> {
    let field = field(vm, args)?;
    check_use(vm, args.get(0), args.get(1))?;
    let value = *place(vm, field, args.get(1))?;
    vm.getter_result(args, value, vm[field].element)
}

fn set(vm: &mut Vm, args: &Args) -> Result<Value> {
    let field = field(vm, args)?;
    check_use(vm, args.get(0), args.get(1))?;
    let flags = vm[field].flags;
    let is_trusted = flags.is_static()
        || vm[field.class].lambda.is_some()
        || vm.extends_directly(field.class, "java/lang/Record");
    if flags.is_final() && (is_trusted || !vm.payload::<Reflected>(args.get(0))?.is_accessible) {
        return throw(
            ILLEGAL_ACCESS_EXCEPTION,
            format!("Can not set final field {}", vm.describe_field(field)),
        );
    }
    let value = field_type(vm, field).and_then(|to| vm.setter_value(args, to))?;
    *place(vm, field, args.get(1))? = value;
    VOID
}

fn place<'a>(vm: &'a mut Vm, field: FieldId, object: Value) -> Result<&'a mut Value> {
    let slot = vm.slot(field);
    if matches!(vm[field].start, Start::Missing) {
        Err(vm.lacking(field.class, &vm[field].name, &vm[field].descriptor))
    } else if vm[field].flags.is_static() {
        Ok(&mut vm[field.class].statics[slot])
    } else {
        Ok(&mut vm[object.non_null()?].fields[slot])
    }
}
