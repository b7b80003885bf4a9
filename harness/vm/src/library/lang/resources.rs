//! The methods of `ClassLoader` and `Class` that find resources. They delegate as the JDK's do.

use loaderspec_classfile::names;

use crate::library::prelude::*;
use crate::loading::LoaderKind;
use crate::{LoaderId, SearchPath};

const GET_RESOURCE: &str = "getResource(Ljava/lang/String;)Ljava/net/URL;";
const GET_RESOURCES: &str = "getResources(Ljava/lang/String;)Ljava/util/Enumeration;";
const GET_STREAM: &str = "getResourceAsStream(Ljava/lang/String;)Ljava/io/InputStream;";

pub(in crate::library) const CLASS_LOADER: Methods = &[
    ("getResource", |vm, args| {
        let inherited = match parent(vm, args)? {
            Value::Null => {
                built_in(vm, LoaderId::BOOTSTRAP, args.get(1), 1).and_then(|urls| vm.first_url(urls))?
            }
            parent => vm.forward(parent, args)?,
        };
        match inherited {
            Value::Null => {
                vm.call(args.get(0), "findResource(Ljava/lang/String;)Ljava/net/URL;", &[args.get(1)])
            }
            url => Ok(url),
        }
    }),
    ("getResources", |vm, args| {
        let inherited = match parent(vm, args)? {
            Value::Null => built_in(vm, LoaderId::BOOTSTRAP, args.get(1), usize::MAX)
                .and_then(|urls| vm.all_urls(urls))?,
            parent => vm.forward(parent, args)?,
        };
        let own =
            vm.call(args.get(0), "findResources(Ljava/lang/String;)Ljava/util/Enumeration;", &[args.get(1)])?;
        let urls = [vm.enumerated(inherited)?, vm.enumerated(own)?].concat();
        vm.new_enumeration(urls)
    }),
    ("getResourceAsStream", open),
    ("findResource(Ljava/lang/String;)", |vm, args| {
        built_in(vm, vm.loader_of(args.get(0))?, args.get(1), 1).and_then(|urls| vm.first_url(urls))
    }),
    ("findResources", |vm, args| {
        built_in(vm, vm.loader_of(args.get(0))?, args.get(1), usize::MAX).and_then(|urls| vm.all_urls(urls))
    }),
    ("getSystemResource", |vm, args| ask(vm, vm.system_loader()?, GET_RESOURCE, args.get(0))),
    ("getSystemResources", |vm, args| ask(vm, vm.system_loader()?, GET_RESOURCES, args.get(0))),
    ("getSystemResourceAsStream", |vm, args| ask(vm, vm.system_loader()?, GET_STREAM, args.get(0))),
];

pub(super) const CLASS: Methods = &[
    ("getResource", |vm, args| beside_class(vm, args, GET_RESOURCE)),
    ("getResourceAsStream", |vm, args| beside_class(vm, args, GET_STREAM)),
];

/// `ClassLoader.getResourceAsStream`.
pub(in crate::library) fn open(vm: &mut Vm, args: &Args) -> Result<Value> {
    match vm.call(args.get(0), GET_RESOURCE, &[args.required(1)?])? {
        Value::Null => Ok(Value::Null),
        url => vm
            .call(url, "openStream()Ljava/io/InputStream;", &[])
            .or_else(|thrown| if vm.catches(IO, &thrown) { Ok(Value::Null) } else { Err(thrown) }),
    }
}

fn parent(vm: &mut Vm, args: &Args) -> Result<Value> {
    args.object(1)?;
    vm.loader_object(vm[vm.loader_of(args.get(0))?].parent.unwrap_or(LoaderId::BOOTSTRAP))
}

fn ask(vm: &mut Vm, loader: LoaderId, signature: &str, name: Value) -> Result<Value> {
    let loader = vm.loader_object(loader)?;
    vm.call(loader, signature, &[name])
}

/// The URLs on a loader's own path. Only a built-in loader has one that `ClassLoader` knows of.
fn built_in(vm: &mut Vm, loader: LoaderId, name: Value, limit: usize) -> Result<Vec<String>> {
    if vm[loader].kind != LoaderKind::BuiltIn {
        return Ok(Vec::new());
    }
    let name = vm.string(name)?;
    if name.strip_suffix(".class").is_some_and(|class| vm.platform_definer(class) == Some(loader)) {
        return Ok(vec![format!("jrt:/{name}")]);
    }
    let path = match loader {
        LoaderId::BOOTSTRAP => SearchPath::BootAppended,
        LoaderId::PLATFORM => SearchPath::Extensions,
        _ => SearchPath::ClassPath,
    };
    Ok(vm.host.resources(path, &name, limit))
}

/// A name is relative to the class's package unless it begins with a slash.
fn beside_class(vm: &mut Vm, args: &Args, signature: &str) -> Result<Value> {
    let (class, name) = (vm.element_type(vm.mirrored(args.get(0))?), vm.string(args.get(1))?);
    let name = match (name.strip_prefix('/'), names::package(vm.name(class))) {
        (Some(absolute), _) => absolute.into(),
        (None, "") => name,
        (None, package) => format!("{package}/{name}"),
    };
    let name = vm.new_string(&name)?;
    let loader = if vm[class].loader == LoaderId::BOOTSTRAP { vm.system_loader()? } else { vm[class].loader };
    ask(vm, loader, signature, name)
}
