//! The one `Thread`, and `ThreadLocal`.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::heap::Reference;
use crate::library::prelude::*;

const THREAD: &str = "java/lang/Thread";
const LOCAL: &str = "java/lang/ThreadLocal";
const SUPPLIED: &str = "java/lang/ThreadLocal$SuppliedThreadLocal";
const MAP: &str = "java/lang/ThreadLocal$ThreadLocalMap";
const ENTRY: &str = "java/lang/ThreadLocal$ThreadLocalMap$Entry";

pub(super) const CLASSES: &[Blueprint] = &[
    class(THREAD, &[METHODS]).fields(&["name", "contextClassLoader", "threadLocals", "interrupted"]).statics(
        &[("main", |vm| {
            let fields =
                [vm.literal("main")?, Value::Void, vm.new_with(MAP, Locals::default())?, false.into()];
            vm.new_with_fields(THREAD, &fields)
        })],
    ),
    class(LOCAL, &[THREAD_LOCAL]),
    class("java/lang/InheritableThreadLocal", &[THREAD_LOCAL]),
    class(
        SUPPLIED,
        &[&[("initialValue", |vm, args| {
            vm.parts(args.get(0)).and_then(|[supplier]| vm.call_function(supplier, &[]))
        })]],
    )
    .extends(&[LOCAL])
    .fields(&["supplier"]),
    class(MAP, &[]).extends(&[OBJECT]),
    class(ENTRY, &[]).extends(&["java/lang/ref/WeakReference"]).fields(&["value"]),
];

const METHODS: Methods = &[
    ("currentThread", |vm, _| current(vm)),
    ("getName", first_part),
    ("setName", |vm, args| args.object(1).and_then(|_| keep_first(vm, args))),
    ("getContextClassLoader", |vm, args| match vm.field(args.get(0), "contextClassLoader")? {
        // Until it is set it is the system loader, or the application loader while that is being made.
        Value::Void => vm.loader_object(vm.system_loader.unwrap_or(crate::LoaderId::APP)),
        loader => Ok(loader),
    }),
    ("setContextClassLoader", |vm, args| {
        vm.field_mut(args.get(0), "contextClassLoader").map(|field| *field = args.get(1)).and(VOID)
    }),
    ("sleep(J", sleep),
    ("yield", nothing),
    ("onSpinWait", nothing),
    ("getId", |_, _| Ok(1_i64.into())),
    ("threadId", |_, _| Ok(1_i64.into())),
    ("getPriority", |_, _| Ok(5.into())),
    ("isAlive", |_, _| Ok(true.into())),
    ("isDaemon", |_, _| Ok(false.into())),
    ("isVirtual", |_, _| Ok(false.into())),
    ("holdsLock", |vm, args| Ok(vm.holds_lock(args.object(0)?).into())),
    ("interrupt", |vm, _| swap_interrupted(vm, true)),
    ("interrupted", |vm, _| swap_interrupted(vm, false)),
    ("isInterrupted", |vm, args| vm.field(args.get(0), "interrupted")),
    ("getStackTrace", |vm, _| {
        let here = vm.new_object("java/lang/Exception", "()V", &[])?;
        vm.call(here, "getStackTrace()[Ljava/lang/StackTraceElement;", &[])
    }),
    ("dumpStack", |vm, _| {
        let here = vm.throwable(&error("java/lang/Exception", "Stack trace"))?;
        vm.call(here.into(), "printStackTrace()V", &[])
    }),
    ("toString", |vm, args| {
        let ([name], id) = (vm.parts(args.get(0))?, if vm.profile.release >= 21 { "#1," } else { "" });
        vm.new_string(&format!("Thread[{id}{},5,main]", vm.string(name)?))
    }),
];

const THREAD_LOCAL: Methods = &[
    ("<init>", nothing),
    ("initialValue", |_, _| Ok(Value::Null)),
    ("withInitial", |vm, args| vm.new_with_fields(SUPPLIED, &[args.required(0)?])),
    ("get", |vm, args| {
        let local = args.object(0)?;
        match locals(vm)?.0.get(&local).copied().filter(|&entry| vm.referent(entry) == Some(local)) {
            Some(entry) => vm.field(entry.into(), "value"),
            None => vm
                .call(local.into(), "initialValue()Ljava/lang/Object;", &[])
                .and_then(|value| set(vm, local, value)),
        }
    }),
    ("set", |vm, args| set(vm, args.object(0)?, args.get(1))),
    ("remove", |vm, args| Ok(locals(vm)?.0.remove(&args.object(0)?).into())),
];

/// As in the JDK, an entry holds its `ThreadLocal` weakly and its value strongly, which is how a value
/// can keep a loader alive.
#[derive(Default)]
struct Locals(FxHashMap<Obj, Obj>);

impl Payload for Locals {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        self.0.values().copied().map(Node::Object).for_each(visit);
    }
}

fn current(vm: &mut Vm) -> Result<Value> {
    vm.static_mut(THREAD, "main").copied()
}

fn locals<'a>(vm: &'a mut Vm) -> Result<&'a mut Locals> {
    let map = current(vm).and_then(|thread| vm.field(thread, "threadLocals"))?;
    vm.payload(map)
}

fn set(vm: &mut Vm, local: Obj, value: Value) -> Result<Value> {
    let entry = vm.new_weak_reference(ENTRY, local, None)?;
    *vm.field_mut(entry.into(), "value")? = value;
    let mut entries = std::mem::take(&mut locals(vm)?.0);
    // Stale entries go only when the table would grow, as the JDK promises no more than that.
    if entries.len() >= entries.capacity().max(8) && !entries.contains_key(&local) {
        entries.retain(|_, entry| vm.referent(*entry).is_some());
        entries.reserve(entries.len());
    }
    entries.insert(local, entry);
    locals(vm)?.0 = entries;
    Ok(value)
}

fn swap_interrupted(vm: &mut Vm, now: bool) -> Result<Value> {
    let thread = current(vm)?;
    Ok(std::mem::replace(vm.field_mut(thread, "interrupted")?, now.into()))
}

fn sleep(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (Ok(millis), nanos @ 0..1_000_000) = (u64::try_from(args.long(0)?), args.int_or(1, 0)) else {
        return throw(ILLEGAL_ARGUMENT, "timeout value is out of range");
    };
    if swap_interrupted(vm, false)? == true.into() {
        return throw("java/lang/InterruptedException", "sleep interrupted");
    }
    std::thread::sleep(Duration::from_millis(millis) + Duration::from_nanos(nanos as u64));
    VOID
}

impl Vm<'_> {
    pub(in crate::library) fn context_class_loader(&mut self) -> Result<Value> {
        current(self)
            .and_then(|thread| self.call(thread, "getContextClassLoader()Ljava/lang/ClassLoader;", &[]))
    }

    /// A new instance of `WeakReference` or of a subclass in the library.
    pub(in crate::library) fn new_weak_reference(
        &mut self,
        class: &str,
        referent: Obj,
        queue: Option<Obj>,
    ) -> Result<Obj> {
        self.new_data(
            class,
            Data::Reference(Reference {
                referent: Some(referent),
                queue,
                is_soft: false,
                is_enqueued: false,
            }),
        )
    }

    pub(in crate::library) fn referent(&self, reference: Obj) -> Option<Obj> {
        if let Data::Reference(state) = &self[reference].data { state.referent } else { None }
    }
}
