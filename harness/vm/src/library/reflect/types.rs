//! The kinds of `Type` other than `Class`. As in the JDK, bounds are loaded only when they are asked for.

use loaderspec_classfile::names;

use super::generic::signature_of;
use super::member::Member;
use super::signature::{ClassType, Signature};
use crate::library::prelude::*;
use crate::library::util::arrays;

pub(super) const TYPES: &str = "[Ljava/lang/reflect/Type;";
pub(super) const VARIABLE: &str = "sun/reflect/generics/reflectiveObjects/TypeVariableImpl";
const PARAMETERIZED: &str = "sun/reflect/generics/reflectiveObjects/ParameterizedTypeImpl";
const ARRAY: &str = "sun/reflect/generics/reflectiveObjects/GenericArrayTypeImpl";
const WILDCARD: &str = "sun/reflect/generics/reflectiveObjects/WildcardTypeImpl";

pub(super) const CLASSES: &[Blueprint] = &[
    class(PARAMETERIZED, &[OF_PARAMETERIZED, OF_ANY])
        .extends(&[OBJECT, "java/lang/reflect/ParameterizedType"])
        .fields(&["rawType", "ownerType", "arguments"]),
    class(ARRAY, &[OF_ARRAY, OF_ANY])
        .extends(&[OBJECT, "java/lang/reflect/GenericArrayType"])
        .fields(&["component"]),
    class(WILDCARD, &[OF_WILDCARD, OF_ANY])
        .extends(&[OBJECT, "java/lang/reflect/WildcardType"])
        .fields(&["scope", "signature"]),
    class(VARIABLE, &[OF_VARIABLE, OF_ANY])
        .extends(&[OBJECT, "java/lang/reflect/TypeVariable"])
        .fields(&["declaration", "name"]),
];

const OF_ANY: Methods = &[
    ("getTypeName", |vm, args| vm.call(args.get(0), "toString()Ljava/lang/String;", &[])),
    ("equals", |vm, args| {
        let interface = vm[args.method.class].direct_interfaces[0];
        if !vm.is_instance(args.get(1), interface)? {
            return Ok(false.into());
        }
        for getter in getters(vm, args) {
            let (own, other) = (vm.call(args.get(0), getter, &[])?, vm.call(args.get(1), getter, &[])?);
            if !arrays::deeply_equal(vm, own, other)? {
                return Ok(false.into());
            }
        }
        Ok(true.into())
    }),
    ("hashCode", |vm, args| {
        let hash = getters(vm, args).iter().try_fold(0, |hash, getter| {
            let part = vm.call(args.get(0), getter, &[])?;
            Ok(hash ^ if getter.contains('[') { arrays::hash(vm, part, false)? } else { vm.hash_of(part)? })
        });
        hash.map(Value::Int)
    }),
];

const OF_PARAMETERIZED: Methods = &[
    ("getRawType", first_part),
    ("getOwnerType", |vm, args| vm.field(args.get(0), "ownerType")),
    ("getActualTypeArguments", |vm, args| {
        let arguments = vm.field(args.get(0), "arguments").and_then(|array| vm.components(array))?;
        vm.array_of(TYPES, &arguments)
    }),
    ("toString", |vm, args| {
        let [raw, owner, arguments] = vm.parts(args.get(0))?;
        let name = match vm.is(owner, PARAMETERIZED) {
            true => format!("{}${}", type_name(vm, owner)?, vm.simple_name(vm.mirrored(raw)?)),
            false => type_name(vm, raw)?,
        };
        let arguments = type_names(vm, arguments)?.join(", ");
        vm.new_string(&if arguments.is_empty() { name } else { format!("{name}<{arguments}>") })
    }),
];

const OF_ARRAY: Methods = &[
    ("getGenericComponentType", first_part),
    ("toString", |vm, args| {
        let component = first_part(vm, args).and_then(|component| type_name(vm, component))?;
        vm.new_string(&format!("{component}[]"))
    }),
];

const OF_WILDCARD: Methods = &[
    ("getUpperBounds", |vm, args| bounds(vm, args.get(0), '+').and_then(|it| vm.array_of(TYPES, &it))),
    ("getLowerBounds", |vm, args| bounds(vm, args.get(0), '-').and_then(|it| vm.array_of(TYPES, &it))),
    ("toString", |vm, args| {
        let text = match (&bounds(vm, args.get(0), '+')?[..], &bounds(vm, args.get(0), '-')?[..]) {
            (_, &[lower]) => format!("? super {}", type_name(vm, lower)?),
            (&[upper], _) if vm.mirrored(upper).ok().is_none_or(|class| vm.name(class) != OBJECT) => {
                format!("? extends {}", type_name(vm, upper)?)
            }
            _ => "?".into(),
        };
        vm.new_string(&text)
    }),
];

const OF_VARIABLE: Methods = &[
    ("getGenericDeclaration", first_part),
    ("getName", |vm, args| vm.field(args.get(0), "name")),
    ("toString", |vm, args| vm.field(args.get(0), "name")),
    ("getBounds", |vm, args| {
        let [declaration, name] = vm.parts(args.get(0))?;
        let (text, name) = (signature_of(vm, declaration)?, vm.string(name)?);
        let declared = Signature::parse(&text)?.variables.into_iter().find(|(other, _)| *other == name);
        reify_all(vm, declaration, &declared.ok_or_else(confused)?.1)
            .and_then(|bounds| vm.array_of(TYPES, &bounds))
    }),
];

/// The type that `text` stands for in the signature of `scope`, which is a class or a member.
pub(super) fn reify(vm: &mut Vm, scope: Value, text: &str) -> Result<Value> {
    match text.split_at(1) {
        ("*" | "+" | "-", _) => {
            vm.new_string(text).and_then(|text| vm.new_with_fields(WILDCARD, &[scope, text]))
        }
        ("T", name) => variable(vm, scope, name.trim_end_matches(';')),
        ("L", _) => vm.nested(|vm| class_type(vm, scope, text)),
        ("[", component) => {
            let component = vm.nested(|vm| reify(vm, scope, component))?;
            match vm.mirrored(component) {
                Ok(class) => vm.array_class(class).and_then(|array| vm.mirror(array)),
                Err(_) => vm.new_with_fields(ARRAY, &[component]),
            }
        }
        _ => {
            let primitive = vm.primitive_class(text);
            vm.mirror(primitive)
        }
    }
}

pub(super) fn reify_all(vm: &mut Vm, scope: Value, texts: &[&str]) -> Result<Vec<Value>> {
    texts.iter().map(|text| reify(vm, scope, text)).collect()
}

pub(super) fn type_name(vm: &mut Vm, of: Value) -> Result<String> {
    vm.call(of, "getTypeName()Ljava/lang/String;", &[]).and_then(|name| vm.string(name))
}

pub(super) fn type_names(vm: &mut Vm, array: Value) -> Result<Vec<String>> {
    vm.components(array)?.into_iter().map(|of| type_name(vm, of)).collect()
}

fn class_type(vm: &mut Vm, scope: Value, text: &str) -> Result<Value> {
    let ClassType { erasure, owner, arguments } = ClassType::parse(text)?;
    let owner = owner.map(|owner| reify(vm, scope, &owner)).transpose()?;
    let holder = Member::of(vm, scope).map(Member::class).or_else(|_| vm.mirrored(scope))?;
    let raw = match vm.for_name(vm[holder].loader, &erasure) {
        Err(absent) if vm.catches(CLASS_NOT_FOUND, &absent) => {
            return Err(not_present(vm, &erasure, &absent)?);
        }
        loaded => vm.mirror(loaded?)?,
    };
    if !text.contains('<') {
        return Ok(raw);
    }
    let arguments = reify_all(vm, scope, &arguments)?;
    // The class may have changed since the signature was compiled. Of the JDK's own we cannot tell.
    if let Ok(declared) = signature_of(vm, raw)
        && Signature::parse(&declared)?.variables.len() != arguments.len()
    {
        return throw("java/lang/reflect/MalformedParameterizedTypeException", "");
    }
    let arguments = vm.array_of(TYPES, &arguments)?;
    let owner = owner.map_or_else(|| vm.call(raw, "getDeclaringClass()Ljava/lang/Class;", &[]), Ok)?;
    vm.new_with_fields(PARAMETERIZED, &[raw, owner, arguments])
}

fn not_present(vm: &mut Vm, class: &str, cause: &Abrupt) -> Result<Abrupt> {
    let arguments = [vm.new_string(&names::binary_name(class))?, vm.throwable(cause)?.into()];
    let constructor = "(Ljava/lang/String;Ljava/lang/Throwable;)V";
    vm.new_object("java/lang/TypeNotPresentException", constructor, &arguments)?
        .non_null()
        .map(Abrupt::Thrown)
}

/// The variable of that name which `scope` declares, or else the nearest method or class around it.
fn variable(vm: &mut Vm, scope: Value, name: &str) -> Result<Value> {
    if Signature::parse(&signature_of(vm, scope)?)?.variables.iter().any(|(declared, _)| *declared == name) {
        return vm.new_string(name).and_then(|name| vm.new_with_fields(VARIABLE, &[scope, name]));
    }
    let around: &[&str] = match Member::of(vm, scope) {
        Ok(_) => &["getDeclaringClass()Ljava/lang/Class;"],
        Err(_) => &[
            "getEnclosingMethod()Ljava/lang/reflect/Method;",
            "getEnclosingConstructor()Ljava/lang/reflect/Constructor;",
            "getEnclosingClass()Ljava/lang/Class;",
        ],
    };
    for getter in around {
        if let outer @ Value::Object(_) = vm.call(scope, getter, &[])? {
            return vm.nested(|vm| variable(vm, outer, name));
        }
    }
    Err(unsupported(format!("the type variable {name}, which nothing declares")))
}

/// A wildcard's upper bounds for `+`, and its lower ones for `-`.
fn bounds(vm: &mut Vm, wildcard: Value, sign: char) -> Result<Vec<Value>> {
    let [scope, text] = vm.parts(wildcard)?;
    let text = vm.string(text)?;
    let bound = text.strip_prefix(sign).or((sign == '+').then_some("Ljava/lang/Object;"));
    reify_all(vm, scope, bound.as_slice())
}

/// What a type of the running method's class is compared and hashed by. Libraries that implement these
/// interfaces themselves rely on that.
fn getters(vm: &Vm, args: &Args) -> &'static [&'static str] {
    match vm.name(args.method.class).as_str() {
        PARAMETERIZED => &[
            "getRawType()Ljava/lang/reflect/Type;",
            "getOwnerType()Ljava/lang/reflect/Type;",
            "getActualTypeArguments()[Ljava/lang/reflect/Type;",
        ],
        ARRAY => &["getGenericComponentType()Ljava/lang/reflect/Type;"],
        WILDCARD => {
            &["getUpperBounds()[Ljava/lang/reflect/Type;", "getLowerBounds()[Ljava/lang/reflect/Type;"]
        }
        _ => {
            &["getGenericDeclaration()Ljava/lang/reflect/GenericDeclaration;", "getName()Ljava/lang/String;"]
        }
    }
}
