//! `Package`, one for each run-time package, and the methods of `Class` and `ClassLoader` that give one.

use loaderspec_classfile::{Name, names};

use crate::library::prelude::*;
use crate::{ClassId, LoaderId};

const PACKAGE: &str = "java/lang/Package";

pub(super) const CLASSES: &[Blueprint] = &[class(PACKAGE, &[METHODS]).fields(&["name", "sealed"])];

const METHODS: Methods = &[
    ("getName", |vm, args| vm.field(args.get(0), "name")),
    ("isSealed()", |vm, args| vm.field(args.get(0), "sealed")),
    ("hashCode", |vm, args| vm.field(args.get(0), "name").and_then(|name| vm.call(name, "hashCode()I", &[]))),
    ("toString", |vm, args| {
        vm.field(args.get(0), "name").and_then(|name| vm.new_string(&format!("package {}", vm.string(name)?)))
    }),
];

pub(super) const CLASS: Methods = &[
    ("getPackageName", |vm, args| {
        let name = names::binary_name(package_of(vm, vm.mirrored(args.get(0))?));
        vm.new_string(&name).and_then(|name| vm.intern_string(name)).map(Value::from)
    }),
    ("getPackage", |vm, args| match vm.mirrored(args.get(0))? {
        class if vm[class].is_primitive() || vm[class].component.is_some() => Ok(Value::Null),
        class => defined(vm, vm[class].loader, &package_of(vm, class).into()),
    }),
];

pub(super) const CLASS_LOADER: Methods = &[
    ("getDefinedPackage(", |vm, args| defined(vm, vm.loader_of(args.get(0))?, &name(vm, args)?)),
    ("getPackage(", |vm, args| visible(vm, vm.loader_of(args.get(0))?, &name(vm, args)?)),
    ("definePackage(Ljava/lang/String;Ljava/lang/String;", |vm, args| {
        let (loader, name) = (vm.loader_of(args.get(0))?, name(vm, args)?);
        let known =
            if vm.profile.release > 8 { defined(vm, loader, &name)? } else { visible(vm, loader, &name)? };
        if known != Value::Null {
            return throw(ILLEGAL_ARGUMENT, names::binary_name(&name));
        }
        create(vm, loader, &name, args.get(8) != Value::Null)
    }),
];

fn name(vm: &Vm, args: &Args) -> Result<Name> {
    Ok(names::internal_name(&vm.string(args.get(1))?))
}

fn package_of<'a>(vm: &'a Vm, class: ClassId) -> &'a str {
    let element = vm.element_type(class);
    if vm[element].is_primitive() { "java/lang" } else { names::package(vm.name(element)) }
}

/// The package that a loader has defined, or `null`. From release 9, defining a class defines its package.
fn defined(vm: &mut Vm, loader: LoaderId, name: &Name) -> Result<Value> {
    if let Some(&known) = vm[loader].package_objects.get(name) {
        return Ok(known.into());
    }
    let mut own = vm[loader].classes.values().filter(|&&class| vm[class].loader == loader);
    let is_implied = vm.profile.release > 8 || loader == LoaderId::BOOTSTRAP;
    let is_sealed = match own.find(|&&class| package_of(vm, class) == name) {
        Some(&class) if vm[class].is_platform() => vm.profile.release > 8,
        _ if let Some(seal) = vm[loader].packages.get(name) => seal.is_some(),
        Some(_) if is_implied => false,
        _ => return Ok(Value::Null),
    };
    create(vm, loader, name, is_sealed)
}

/// The package of a loader or of its nearest ancestor that has one of that name, or `null`.
fn visible(vm: &mut Vm, loader: LoaderId, name: &Name) -> Result<Value> {
    let loaders: Vec<_> = std::iter::successors(Some(loader), |&loader| vm[loader].parent).collect();
    let mut packages = loaders.into_iter().map(|loader| defined(vm, loader, name));
    packages.find(|package| !matches!(package, Ok(Value::Null))).unwrap_or(Ok(Value::Null))
}

fn create(vm: &mut Vm, loader: LoaderId, name: &Name, is_sealed: bool) -> Result<Value> {
    let text = vm.new_string(&names::binary_name(name))?;
    let package = vm.new_with_fields(PACKAGE, &[text, is_sealed.into()])?;
    vm[loader].package_objects.insert(name.clone(), package.non_null()?);
    Ok(package)
}
