//! The generic side of classes and members. A type that only a signature mentions is loaded when it is asked for.

use loaderspec_classfile::{Flags, Name};

use super::member::Member;
use super::modifier;
use super::signature::{Signature, malformed};
use super::types::{TYPES, VARIABLE, reify, reify_all, type_name, type_names};
use crate::library::prelude::*;

pub(in crate::library) const CLASS: Methods = &[
    ("getTypeParameters", |vm, args| variables(vm, args.get(0))),
    ("getGenericSuperclass", |vm, args| {
        match vm.call(args.get(0), "getSuperclass()Ljava/lang/Class;", &[])? {
            Value::Null => Ok(Value::Null),
            _ => first_type(vm, args.get(0), "getSuperclass()Ljava/lang/Class;"),
        }
    }),
    ("getGenericInterfaces", |vm, args| other_types(vm, args.get(0), "getInterfaces()[Ljava/lang/Class;")),
    ("toGenericString", spell_class),
];

pub(super) const MEMBER: Methods = &[
    ("getTypeParameters", |vm, args| variables(vm, args.get(0))),
    ("getGenericType", |vm, args| result(vm, args.get(0))),
    ("getGenericReturnType", |vm, args| result(vm, args.get(0))),
    ("getGenericParameterTypes", |vm, args| parameters(vm, args.get(0))),
    ("getGenericExceptionTypes", |vm, args| exceptions(vm, args.get(0))),
    ("toGenericString", spell_member),
];

/// The signature of a `Class`, `Field`, `Method` or `Constructor`. It is empty if there is none.
pub(super) fn signature_of(vm: &Vm, declaration: Value) -> Result<Name> {
    let member = Member::of(vm, declaration).ok();
    let class = member.map_or_else(|| vm.mirrored(declaration), |member| Ok(member.class()))?;
    let is_plain =
        vm.name(class) == OBJECT && member.is_none_or(|member| member.signature(vm).0 != "getClass");
    if vm[class].is_platform() && !is_plain {
        return Err(unsupported(format!("the generic signatures of {}", vm.binary_name(class))));
    }
    let signature = vm[class].shape.file().and_then(|file| match member {
        None => file.signature.clone(),
        Some(Member::Field(field)) => file.fields[field.index as usize].signature.clone(),
        Some(Member::Method(method)) => file.methods.get(method.index as usize)?.signature.clone(),
    });
    Ok(signature.unwrap_or_default())
}

fn variables(vm: &mut Vm, declaration: Value) -> Result<Value> {
    let text = signature_of(vm, declaration)?;
    let variable =
        |(name, _)| vm.new_string(name).and_then(|name| vm.new_with_fields(VARIABLE, &[declaration, name]));
    let all = Signature::parse(&text)?.variables.into_iter().map(variable).collect::<Result<Vec<_>>>()?;
    vm.array_of("[Ljava/lang/reflect/TypeVariable;", &all)
}

/// A superclass, a field's type or a result. Without a signature it is what the method `erased` gives.
fn first_type(vm: &mut Vm, declaration: Value, erased: &str) -> Result<Value> {
    let text = signature_of(vm, declaration)?;
    match Signature::parse(&text)?.types.first() {
        Some(first) => reify(vm, declaration, first),
        None if text.is_empty() => vm.call(declaration, erased, &[]),
        None => Err(malformed(&text)),
    }
}

/// Superinterfaces or exceptions, likewise.
fn other_types(vm: &mut Vm, declaration: Value, erased: &str) -> Result<Value> {
    let text = signature_of(vm, declaration)?;
    match &Signature::parse(&text)?.types[..] {
        [] | [_] => vm.call(declaration, erased, &[]),
        [_, others @ ..] => reify_all(vm, declaration, others).and_then(|types| vm.array_of(TYPES, &types)),
    }
}

fn result(vm: &mut Vm, member: Value) -> Result<Value> {
    let is_field = matches!(Member::of(vm, member)?, Member::Field(_));
    first_type(
        vm,
        member,
        if is_field { "getType()Ljava/lang/Class;" } else { "getReturnType()Ljava/lang/Class;" },
    )
}

fn parameters(vm: &mut Vm, method: Value) -> Result<Value> {
    let text = signature_of(vm, method)?;
    if text.is_empty() {
        return vm.call(method, "getParameterTypes()[Ljava/lang/Class;", &[]);
    }
    reify_all(vm, method, &Signature::parse(&text)?.parameters).and_then(|types| vm.array_of(TYPES, &types))
}

fn exceptions(vm: &mut Vm, method: Value) -> Result<Value> {
    other_types(vm, method, "getExceptionTypes()[Ljava/lang/Class;")
}

fn spell_class(vm: &mut Vm, args: &Args) -> Result<Value> {
    let class = vm.mirrored(args.get(0))?;
    if vm[class].shape.file().is_none_or(|file| file.permitted_subclasses.is_some()) {
        return vm.lacks(args);
    }
    let flags = Flags::from_bits_retain(vm.call(args.get(0), "getModifiers()I", &[])?.int()? as u16);
    let kinds = [
        (flags.contains(Flags::ANNOTATION), "@interface"),
        (flags.is_interface(), "interface"),
        (vm.extends_directly(class, "java/lang/Enum"), "enum"),
        (vm.extends_directly(class, "java/lang/Record"), "record"),
    ];
    let kind = kinds.into_iter().find(|&(fits, _)| fits).map_or("class", |(_, kind)| kind);
    let (modifiers, variables) =
        (modifier::words(flags - Flags::INTERFACE), spell_variables(vm, args.get(0))?);
    vm.new_string(format!("{modifiers} {kind} {}{variables}", vm.binary_name(class)).trim_start())
}

fn spell_member(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (object, member) = (args.get(0), Member::of(vm, args.get(0))?);
    let (variables, is_constructor) =
        (spell_variables(vm, object)?, vm.is(object, "java/lang/reflect/Constructor"));
    let result =
        if is_constructor { String::new() } else { result(vm, object).and_then(|it| type_name(vm, it))? };
    let (mut taken, mut thrown) = Default::default();
    if let Member::Method(method) = member {
        taken = parameters(vm, object).and_then(|types| type_names(vm, types))?;
        thrown = exceptions(vm, object).and_then(|types| type_names(vm, types))?;
        if let Some(last) = taken.last_mut().filter(|_| vm[method].flags.contains(Flags::VARARGS)) {
            *last = format!("{}...", last.strip_suffix("[]").unwrap_or(last));
        }
    }
    vm.new_string(&member.spell(vm, &variables, &result, &taken, &thrown))
}

/// `<K,V extends Number>`, or nothing. Releases before 17 leave the bounds out.
fn spell_variables(vm: &mut Vm, declaration: Value) -> Result<String> {
    let (text, mut spelled) = (signature_of(vm, declaration)?, Vec::new());
    for (name, bounds) in Signature::parse(&text)?.variables {
        spelled.push(if bounds == ["Ljava/lang/Object;"] || vm.profile.release < 17 {
            name.to_owned()
        } else {
            let bounds =
                reify_all(vm, declaration, &bounds).and_then(|bounds| vm.array_of(TYPES, &bounds))?;
            format!("{name} extends {}", type_names(vm, bounds)?.join(" & "))
        });
    }
    Ok(if spelled.is_empty() { String::new() } else { format!("<{}>", spelled.join(",")) })
}
