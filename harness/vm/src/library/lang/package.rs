//! `Package`, one for each run-time package, and the methods of `Class` and `ClassLoader` that give one.

use std::collections::BTreeSet;

use loaderspec_classfile::{Name, names};

use crate::library::prelude::*;
use crate::{ClassId, LoaderId};

const PACKAGE: &str = "java/lang/Package";

/// What describes a package, in the order of the parameters of `definePackage`.
const ATTRIBUTES: [&str; 6] = [
    "Specification-Title",
    "Specification-Version",
    "Specification-Vendor",
    "Implementation-Title",
    "Implementation-Version",
    "Implementation-Vendor",
];

pub(super) const CLASSES: &[Blueprint] =
    &[class(PACKAGE, &[METHODS]).fields(&["name", "sealed", "attributes"])];

const METHODS: Methods = &[
    ("getName", |vm, args| vm.field(args.get(0), "name")),
    ("isSealed()", |vm, args| vm.field(args.get(0), "sealed")),
    ("getSpecificationTitle", attribute::<0>),
    ("getSpecificationVersion", attribute::<1>),
    ("getSpecificationVendor", attribute::<2>),
    ("getImplementationTitle", attribute::<3>),
    ("getImplementationVersion", attribute::<4>),
    ("getImplementationVendor", attribute::<5>),
    ("hashCode", |vm, args| vm.field(args.get(0), "name").and_then(|name| vm.call(name, "hashCode()I", &[]))),
    ("toString", |vm, args| {
        let mut text = vm.field(args.get(0), "name").and_then(|name| vm.string(name))?;
        for (label, part) in [(", ", attribute::<0>(vm, args)?), (", version ", attribute::<1>(vm, args)?)] {
            text.extend(
                vm.string(part).ok().filter(|part| !part.is_empty()).map(|part| format!("{label}{part}")),
            );
        }
        vm.new_string(&format!("package {text}"))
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
    ("getDefinedPackages", |vm, args| {
        let loader = vm.loader_of(args.get(0))?;
        let own = vm[loader].classes.values().filter(|&&class| vm[class].loader == loader);
        let names =
            own.map(|&class| package_of(vm, class).into()).chain(vm[loader].package_objects.keys().cloned());
        let names: BTreeSet<Name> = names.collect();
        let packages = names.iter().map(|name| defined(vm, loader, name)).collect::<Result<Vec<_>>>()?;
        vm.array_of("[Ljava/lang/Package;", &packages)
    }),
    ("getPackage(", |vm, args| visible(vm, vm.loader_of(args.get(0))?, &name(vm, args)?)),
    ("definePackage(Ljava/lang/String;Ljava/lang/String;", |vm, args| {
        let (loader, name) = (vm.loader_of(args.get(0))?, name(vm, args)?);
        let known =
            if vm.profile.release > 8 { defined(vm, loader, &name)? } else { visible(vm, loader, &name)? };
        if known != Value::Null {
            return throw(ILLEGAL_ARGUMENT, names::binary_name(&name));
        }
        create(vm, loader, &name, args.get(8) != Value::Null, &args.all()[2..8])
    }),
];

fn attribute<const INDEX: i32>(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.field(args.get(0), "attributes").and_then(|attributes| vm.array(attributes)?.get(INDEX))
}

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
    let jar = vm[loader].package_jars.get(name).cloned();
    let value =
        |key| vm.optional_string(jar.as_ref().and_then(|jar| jar.manifest().package_attribute(name, key)));
    let attributes = ATTRIBUTES.into_iter().map(value).collect::<Result<Vec<_>>>()?;
    create(vm, loader, name, is_sealed, &attributes)
}

/// The package of a loader or of its nearest ancestor that has one of that name, or `null`.
fn visible(vm: &mut Vm, loader: LoaderId, name: &Name) -> Result<Value> {
    let loaders: Vec<_> = std::iter::successors(Some(loader), |&loader| vm[loader].parent).collect();
    let mut packages = loaders.into_iter().map(|loader| defined(vm, loader, name));
    packages.find(|package| !matches!(package, Ok(Value::Null))).unwrap_or(Ok(Value::Null))
}

fn create(
    vm: &mut Vm,
    loader: LoaderId,
    name: &Name,
    is_sealed: bool,
    attributes: &[Value],
) -> Result<Value> {
    let text = vm.new_string(&names::binary_name(name))?;
    let attributes = vm.array_of("[Ljava/lang/String;", attributes)?;
    let package = vm.new_with_fields(PACKAGE, &[text, is_sealed.into(), attributes])?;
    vm[loader].package_objects.insert(name.clone(), package.non_null()?);
    Ok(package)
}
