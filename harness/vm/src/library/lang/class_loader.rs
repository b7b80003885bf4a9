//! `ClassLoader`. Each method calls the others that the JDK's calls, virtually and in the same order.

use loaderspec_classfile::{ClassBytes, Name, names};
use smol_str::format_smolstr;

use crate::library::prelude::*;
use crate::loading::LoaderKind;
use crate::{ClassId, LoaderId};

const CLASS_LOADER: &str = "java/lang/ClassLoader";
const GET_LOCK: &str = "getClassLoadingLock(Ljava/lang/String;)Ljava/lang/Object;";
const LOAD_CLASS: &str = "loadClass(Ljava/lang/String;Z)Ljava/lang/Class;";

pub(super) const CLASSES: &[Blueprint] = &[
    class(
        CLASS_LOADER,
        &[
            CONSTRUCTORS,
            METHODS,
            super::resources::CLASS_LOADER,
            super::package::CLASS_LOADER,
            super::assertions::CLASS_LOADER,
        ],
    )
    .fields(&["parallelLockMap", "assertions"]),
    class(
        "java/security/SecureClassLoader",
        &[CONSTRUCTORS, &[("defineClass(Ljava/lang/String;[B", define_class)]],
    ),
    class("jdk/internal/loader/ClassLoaders$AppClassLoader", &[]).extends(&[CLASS_LOADER]),
    class("jdk/internal/loader/ClassLoaders$PlatformClassLoader", &[]).extends(&[CLASS_LOADER]),
];

const CONSTRUCTORS: Methods = &[
    ("<init>()", |vm, args| vm.construct_loader(args.get(0), Value::Null, Value::Void)),
    ("<init>(Ljava/lang/ClassLoader;)", |vm, args| {
        vm.construct_loader(args.get(0), Value::Null, args.get(1))
    }),
    ("<init>(Ljava/lang/String;", |vm, args| vm.construct_loader(args.get(0), args.get(1), args.get(2))),
];

const METHODS: Methods = &[
    ("loadClass(Ljava/lang/String;)", |vm, args| {
        vm.call(args.get(0), LOAD_CLASS, &[args.get(1), false.into()])
    }),
    ("loadClass(Ljava/lang/String;Z)", load_class),
    ("findClass(Ljava/lang/String;)", |vm, args| throw(CLASS_NOT_FOUND, vm.string(args.get(1))?)),
    ("findLoadedClass", |vm, args| {
        let (loader, name) = (vm.loader_of(args.get(0))?, vm.internal_name(args.get(1)).ok().flatten());
        vm.mirror_or_null(name.and_then(|name| vm.recorded(loader, &name)))
    }),
    ("findSystemClass", |vm, args| {
        let system = vm.loader_object(vm.system_loader()?)?;
        vm.call(system, "loadClass(Ljava/lang/String;)Ljava/lang/Class;", &[args.get(1)])
    }),
    ("defineClass([B", |vm, args| define(vm, args.get(0), Value::Null, args, 1)),
    ("defineClass(Ljava/lang/String;[B", define_class),
    ("resolveClass", |vm, args| vm.resolve_class(vm.mirrored(args.get(1))?).map(Value::from)),
    ("findLibrary", |_, _| Ok(Value::Null)),
    ("getClassLoadingLock", class_loading_lock),
    ("getParent", |vm, args| {
        vm.loader_object(vm[vm.loader_of(args.get(0))?].parent.unwrap_or(LoaderId::BOOTSTRAP))
    }),
    ("getName", |vm, args| {
        let loader = &vm[vm.loader_of(args.get(0))?];
        if loader.is_named { vm.new_string(&loader.name.clone()) } else { Ok(Value::Null) }
    }),
    ("getSystemClassLoader", |vm, _| vm.loader_object(vm.system_loader()?)),
    ("getPlatformClassLoader", |vm, _| vm.loader_object(LoaderId::PLATFORM)),
    ("registerAsParallelCapable", |vm, _| {
        let caller = vm.caller().ok_or_else(confused)?;
        vm[caller].parallel_capable =
            vm[caller].super_class.is_some_and(|above| vm.is_parallel_capable(above));
        Ok(vm[caller].parallel_capable.into())
    }),
    ("isRegisteredAsParallelCapable", |vm, args| Ok(vm[vm.loader_of(args.get(0))?].parallel_capable.into())),
];

fn load_class(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (receiver, name) = (args.get(0), args.get(1));
    let (loader, internal) = (vm.loader_of(receiver)?, vm.internal_name(name)?);
    let class = match (vm[loader].kind, &internal) {
        (LoaderKind::Java, _) => {
            let is_subclass = !vm[vm.class_of(args.object(0)?)].is_platform();
            let lock = is_subclass.then(|| vm.call(receiver, GET_LOCK, &[name])?.non_null()).transpose()?;
            vm.synchronized(lock, |vm| match find_above(vm, loader, name, internal.as_ref())? {
                Value::Null => vm.call(receiver, "findClass(Ljava/lang/String;)Ljava/lang/Class;", &[name]),
                found => Ok(found),
            })?
        }
        (_, None) => return throw(CLASS_NOT_FOUND, vm.string(name)?),
        (LoaderKind::BuiltIn, Some(name)) => {
            vm.load_built_in(loader, name).and_then(|class| vm.mirror(class))?
        }
        (LoaderKind::Hosted(key), Some(name)) => {
            vm.host.load_class(vm, key, name).and_then(|class| vm.mirror_or_null(class))?
        }
    };
    if args.flag(2) {
        vm.resolve_class(vm.mirrored(class)?)?;
    }
    Ok(class)
}

/// A parallel-capable loader has a lock for each name, and any other is its own lock.
fn class_loading_lock(vm: &mut Vm, args: &Args) -> Result<Value> {
    if !vm[vm.loader_of(args.get(0))?].parallel_capable {
        return Ok(args.get(0));
    }
    if vm.field(args.get(0), "parallelLockMap")? == Value::Null {
        *vm.field_mut(args.get(0), "parallelLockMap")? = vm.new_object("java/util/HashMap", "()V", &[])?;
    }
    let (locks, fresh) = (vm.field(args.get(0), "parallelLockMap")?, vm.new_with_fields(OBJECT, &[])?);
    let put_if_absent = "putIfAbsent(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
    Ok(vm.call(locks, put_if_absent, &[args.required(1)?, fresh])?.object().map_or(fresh, Value::from))
}

/// The class that a loader has recorded or that its parent finds, or `null`.
fn find_above(vm: &mut Vm, loader: LoaderId, name: Value, internal: Option<&Name>) -> Result<Value> {
    if let Some(known) = internal.and_then(|name| vm.recorded(loader, name)) {
        return vm.mirror(known);
    }
    let parent = vm[loader].parent.unwrap_or(LoaderId::BOOTSTRAP);
    let found = if vm[parent].kind == LoaderKind::BuiltIn {
        let found = internal.map_or(Ok(None), |name| vm.delegate_to_built_in(parent, name));
        found.and_then(|class| vm.mirror_or_null(class))
    } else {
        vm.loader_object(parent).and_then(|parent| vm.call(parent, LOAD_CLASS, &[name, false.into()]))
    };
    found.or_else(|thrown| if vm.catches(CLASS_NOT_FOUND, &thrown) { Ok(Value::Null) } else { Err(thrown) })
}

fn define_class(vm: &mut Vm, args: &Args) -> Result<Value> {
    define(vm, args.get(0), args.get(1), args, 2)
}

/// `defineClass`, with the bytes, their offset and their length from argument `first`.
fn define(vm: &mut Vm, receiver: Value, name: Value, args: &Args, first: usize) -> Result<Value> {
    let name = match name {
        Value::Null => None,
        _ => match vm.internal_name(name)? {
            None => return throw(NO_CLASS_DEF, format!("IllegalName: {}", vm.string(name)?)),
            legal => legal,
        },
    };
    let (bytes, start, length) = (vm.bytes(args.get(first))?, args.int(first + 1)?, args.int(first + 2)?);
    let range = usize::try_from(start).ok().zip(usize::try_from(length).ok());
    let Some(bytes) = range.and_then(|(start, length)| bytes.get(start..start + length)) else {
        return throw(
            ARRAY_INDEX,
            format!("{length} bytes from {start} are out of bounds for length {}", bytes.len()),
        );
    };
    let bytes = ClassBytes::new(bytes);
    let bytes = vm.heap.share(bytes);
    let class = vm.define_class(vm.loader_of(receiver)?, name.as_ref(), &bytes)?;
    vm.mirror(class)
}

impl Vm<'_> {
    /// The constructors of `ClassLoader`. The name may be `null`, and no parent at all means the system loader.
    pub(crate) fn construct_loader(&mut self, object: Value, name: Value, parent: Value) -> Result<Value> {
        let parent = if parent == Value::Void { self.system_loader()? } else { self.loader_of(parent)? };
        let class = self.class_of(object.non_null()?);
        self.loaders_made += 1;
        let label = match name {
            Value::Null => format_smolstr!(
                "{}#{}",
                self.name(class).rsplit('/').next().unwrap_or_default(),
                self.loaders_made
            ),
            _ => self.string(name)?.into(),
        };
        if label.is_empty() {
            return throw(ILLEGAL_ARGUMENT, "name must be non-empty or null");
        }
        let loader = self.new_java_loader(object.non_null()?, label, parent);
        self[loader].is_named = name != Value::Null;
        self[loader].parallel_capable = self.is_parallel_capable(class);
        Ok(object)
    }

    fn is_parallel_capable(&self, class: ClassId) -> bool {
        self[class].is_platform() || self[class].parallel_capable
    }

    /// The internal form of a binary name, or none if it has a slash.
    pub(crate) fn internal_name(&self, binary_name: Value) -> Result<Option<Name>> {
        let name = self.string(binary_name)?;
        Ok((!name.contains('/')).then(|| names::internal_name(&name)))
    }

    pub(crate) fn mirror_or_null(&mut self, class: Option<ClassId>) -> Result<Value> {
        class.map_or(Ok(Value::Null), |class| self.mirror(class))
    }
}
