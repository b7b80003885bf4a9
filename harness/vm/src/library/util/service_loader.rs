//! `ServiceLoader`, for providers on a class path.

use std::collections::VecDeque;

use indexmap::IndexSet;

use crate::library::io::read_all;
use crate::library::prelude::*;

const SERVICE_LOADER: &str = "java/util/ServiceLoader";
const ITERATOR: &str = "java/util/ServiceLoader$LazyIterator";
const MISCONFIGURED: &str = "java/util/ServiceConfigurationError";

pub(super) const CLASSES: &[Blueprint] = &[
    class(SERVICE_LOADER, &[METHODS]).fields(&["service", "loader", "providers"]),
    class(ITERATOR, &[LAZY]).extends(&[OBJECT, "java/util/Iterator"]).fields(&["owner", "index"]),
];

const METHODS: Methods = &[
    ("load(Ljava/lang/Class", |vm, args| {
        let loader = match args.get(1) {
            Value::Void => vm.context_class_loader()?,
            loader => loader,
        };
        let loader = if loader == Value::Null { vm.loader_object(vm.system_loader()?)? } else { loader };
        vm.new_with_fields(SERVICE_LOADER, &[args.required(0)?, loader]).and_then(|made| reload(vm, made))
    }),
    ("reload", |vm, args| reload(vm, args.get(0))),
    ("iterator", |vm, args| vm.new_with_fields(ITERATOR, &[args.get(0), 0.into()])),
];

const LAZY: Methods = &[
    ("hasNext", |vm, args| {
        let [owner, index] = vm.parts(args.get(0))?;
        let [_, _, providers] = vm.parts(owner)?;
        Ok((index.int()? < vm.size(providers)? as i32 || !pending(vm, owner)?.is_empty()).into())
    }),
    ("next", |vm, args| {
        let [owner, index] = vm.parts(args.get(0))?;
        let providers = super::list::List(vm.field(owner, "providers")?);
        if index.int()? >= providers.size(vm)? as i32 {
            let name = pending(vm, owner)?.pop_front().ok_or_else(|| error(NO_SUCH_ELEMENT, ""))?;
            let provider = instantiate(vm, owner, &name)?;
            providers.push(vm, provider)?;
        }
        *vm.field_mut(args.get(0), "index")? = (index.int()? + 1).into();
        providers.get(vm, index.int()?)
    }),
];

/// The names of the providers that have not been made yet, once the configuration files have been read.
struct Pending(Option<VecDeque<String>>);

impl Payload for Pending {}

fn reload(vm: &mut Vm, owner: Value) -> Result<Value> {
    *vm.field_mut(owner, "providers")? = vm.new_list(Vec::new())?;
    vm.set_payload(owner, Pending(None))
}

fn pending<'a>(vm: &'a mut Vm, owner: Value) -> Result<&'a mut VecDeque<String>> {
    let mut names = IndexSet::<String>::new();
    if vm.payload::<Pending>(owner)?.0.is_none() {
        let [service, loader] = vm.parts(owner)?;
        let resource =
            vm.new_string(&format!("META-INF/services/{}", vm.binary_name(vm.mirrored(service)?)))?;
        let files =
            vm.call(loader, "getResources(Ljava/lang/String;)Ljava/util/Enumeration;", &[resource])?;
        for url in vm.enumerated(files)? {
            let bytes = vm
                .call(url, "openStream()Ljava/io/InputStream;", &[])
                .and_then(|stream| read_all(vm, stream, usize::MAX))?;
            let text = String::from_utf8_lossy(&bytes);
            let lines = text.split(['\n', '\r']).filter_map(|line| line.split('#').next()).map(str::trim);
            names.extend(lines.filter(|name| !name.is_empty()).map(String::from));
        }
    }
    Ok(vm.payload::<Pending>(owner)?.0.get_or_insert_with(|| names.into_iter().collect()))
}

fn instantiate(vm: &mut Vm, owner: Value, name: &str) -> Result<Value> {
    let [service, loader] = vm.parts(owner)?;
    let service = vm.mirrored(service)?;
    let fault = |vm: &Vm, what: String| error(MISCONFIGURED, format!("{}: {what}", vm.binary_name(service)));
    let class = match vm.for_name(vm.loader_of(loader)?, &loaderspec_classfile::names::internal_name(name)) {
        Err(thrown) if vm.catches(CLASS_NOT_FOUND, &thrown) => {
            return Err(fault(vm, format!("Provider {name} not found")));
        }
        other => other?,
    };
    if !vm.is_subtype(class, service) {
        return Err(fault(vm, format!("{name} not a subtype")));
    }
    let constructor =
        vm.declared_method(class, "<init>", "()V").filter(|&constructor| vm[constructor].flags.is_public());
    let constructor =
        constructor.ok_or_else(|| fault(vm, format!("{name} Unable to get public no-arg constructor")))?;
    let made = vm.check_instantiable(class).and_then(|()| vm.construct(constructor, &[]));
    made.map_err(|thrown| fault(vm, format!("Provider {name} could not be instantiated")).caused_by(thrown))
}
