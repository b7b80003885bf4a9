//! `URLClassLoader`, over folders and jars.

use std::path::PathBuf;

use loaderspec_classfile::names;

use super::url::Locator;
use crate::library::file_url;
use crate::library::io::Input;
use crate::library::lang::resources;
use crate::library::nio::absolute;
use crate::library::prelude::*;
use crate::{ClassPath, LoaderId, SearchPath};

const LOADER: &str = "java/net/URLClassLoader";
const SEARCH: &str = "jdk/internal/loader/URLClassPath";
const URLS: &str = "[Ljava/net/URL;";

pub(super) const CLASSES: &[Blueprint] = &[
    class(LOADER, &[METHODS, resources::CLASS_LOADER]).fields(&["ucp"]),
    class(SEARCH, &[]).extends(&[OBJECT]),
    class("sun/misc/Launcher$AppClassLoader", &[BUILT_IN, resources::CLASS_LOADER]).extends(&[LOADER]),
    class("sun/misc/Launcher$ExtClassLoader", &[BUILT_IN, resources::CLASS_LOADER]).extends(&[LOADER]),
];

/// On release 8 the built-in loaders are `URLClassLoader`s too, but their paths are the host's.
const BUILT_IN: Methods = &[
    ("getURLs", |vm, args| {
        let is_app = vm.loader_of(args.get(0))? == LoaderId::APP;
        let entries = vm.host.entries(if is_app { SearchPath::ClassPath } else { SearchPath::Extensions });
        let url = |entry: &PathBuf| {
            vm.new_url(&file_url(&format!("{}{}", entry.display(), if entry.is_dir() { "/" } else { "" })))
        };
        entries.iter().map(url).collect::<Result<Vec<_>>>().and_then(|urls| vm.array_of(URLS, &urls))
    }),
    ("addURL", |vm, args| vm.lacks(args)),
    ("findClass", |vm, args| vm.lacks(args)),
    ("close", |vm, args| vm.lacks(args)),
];

const METHODS: Methods = &[
    ("<init>", |vm, args| {
        let is_named = vm.parameter(args, 0) != URLS;
        let [urls, parent, factory] = [1, 2, 3].map(|index| args.get(index + usize::from(is_named)));
        if factory.object().is_some() {
            return vm.lacks(args);
        }
        construct(vm, args.get(0), if is_named { args.get(1) } else { Value::Null }, urls, parent)
    }),
    ("newInstance", |vm, args| {
        vm.new_with_fields(LOADER, &[])
            .and_then(|loader| construct(vm, loader, Value::Null, args.get(0), args.get(1)))
    }),
    ("addURL", |vm, args| {
        if args.get(1) == Value::Null { VOID } else { add(vm, args.get(0), args.get(1)).map(Value::from) }
    }),
    ("getURLs", |vm, args| {
        search(vm, args.get(0)).map(|search| search.urls.clone()).and_then(|urls| vm.array_of(URLS, &urls))
    }),
    ("findClass", find_class),
    ("findResource", |vm, args| find_resources(vm, args, 1).and_then(|urls| vm.first_url(urls))),
    ("findResources", |vm, args| find_resources(vm, args, usize::MAX).and_then(|urls| vm.all_urls(urls))),
    ("getResourceAsStream", open_resource),
    ("close", |vm, args| {
        let search = search(vm, args.get(0))?;
        search.path = None;
        std::mem::take(&mut search.streams)
            .into_iter()
            .try_fold(Value::Void, |_, it| vm.set_payload(it, Input::Closed))
    }),
];

struct Search {
    urls: Vec<Value>,
    /// None once the loader is closed.
    path: Option<ClassPath>,
    /// The files that it has opened as resources, which close with it.
    streams: Vec<Value>,
}

impl Payload for Search {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        self.urls.iter().chain(&self.streams).for_each(|&value| Node::visit(value, visit));
    }

    fn size(&self) -> usize {
        self.path.as_ref().map_or(0, |path| path.open_jars() * crate::library::io::OPEN_FILE_SIZE)
    }
}

fn search<'a>(vm: &'a mut Vm, loader: Value) -> Result<&'a mut Search> {
    let search = vm.field(loader, "ucp")?;
    vm.payload(search)
}

fn construct(vm: &mut Vm, loader: Value, name: Value, urls: Value, parent: Value) -> Result<Value> {
    vm.construct_loader(loader, name, parent)?;
    let path = Some(ClassPath::new(vm.profile.release));
    *vm.field_mut(loader, "ucp")? =
        vm.new_with(SEARCH, Search { urls: Vec::new(), path, streams: Vec::new() })?;
    vm.components(urls)?.into_iter().try_for_each(|url| add(vm, loader, url)).and(Ok(loader))
}

/// A URL that ends in a slash is a folder, and any other is a jar.
fn add(vm: &mut Vm, loader: Value, url: Value) -> Result<()> {
    let locator = Locator::of(vm, url)?;
    let (file, is_folder) = match locator.jar_entry() {
        Some((jar, entry)) if entry.is_empty() => (jar.file()?, false),
        _ => (locator.file()?, locator.path.ends_with('/')),
    };
    let known = search(vm, loader)?.urls.clone();
    let is_new = known.into_iter().all(|other| vm.peek(other) != Some(&locator));
    if let Search { urls, path: Some(path), .. } = search(vm, loader)?
        && is_new
    {
        urls.push(url);
        path.push(absolute(&file).into(), is_folder);
    }
    Ok(())
}

/// Searches the path unless it is closed. The jars that this opens are charged to the heap.
fn look<T: Default>(
    vm: &mut Vm,
    loader: Value,
    query: impl FnOnce(&mut ClassPath) -> Result<T>,
) -> Result<T> {
    let search = search(vm, loader)?;
    let (before, found) = (search.size(), search.path.as_mut().map_or(Ok(T::default()), query));
    let opened = search.size() - before;
    vm.heap.charge(opened);
    found
}

fn find_class(vm: &mut Vm, args: &Args) -> Result<Value> {
    let name = vm.string(args.get(1))?;
    let internal = names::internal_name(&name);
    match look(vm, args.get(0), |path| path.class(&internal))? {
        None => throw(CLASS_NOT_FOUND, name),
        Some(_) if name.contains('/') => throw(NO_CLASS_DEF, format!("IllegalName: {name}")),
        Some(found) => {
            vm.define_found(vm.loader_of(args.get(0))?, &internal, &found).and_then(|class| vm.mirror(class))
        }
    }
}

fn open_resource(vm: &mut Vm, args: &Args) -> Result<Value> {
    // The JDK holds them weakly. Letting go of the oldest keeps a program that never closes any from running out.
    const MOST_STREAMS: usize = 64;

    let stream = resources::open(vm, args)?;
    if vm.peek::<Input>(stream).is_some() {
        let streams = &mut search(vm, args.get(0))?.streams;
        streams.insert(0, stream);
        streams.truncate(MOST_STREAMS);
    }
    Ok(stream)
}

fn find_resources(vm: &mut Vm, args: &Args, limit: usize) -> Result<Vec<String>> {
    vm.resources_of_url_loader(args.get(0), &vm.string(args.get(1))?, limit)
}

impl Vm<'_> {
    /// The URLs of the first `limit` resources of that name on the path of a `URLClassLoader`.
    pub(in crate::library) fn resources_of_url_loader(
        &mut self,
        loader: Value,
        name: &str,
        limit: usize,
    ) -> Result<Vec<String>> {
        look(self, loader, |path| Ok(path.resources(name, limit)))
    }
}
