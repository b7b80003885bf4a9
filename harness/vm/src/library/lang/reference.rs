//! `java.lang.ref`. A reference is enqueued by the collection that clears it.

use crate::heap::Reference;
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/lang/ref/Reference", &[REFERENCE]),
    class("java/lang/ref/WeakReference", &[&[("<init>", |vm, args| construct(vm, args, false))]]),
    class(
        "java/lang/ref/SoftReference",
        &[&[("<init>", |vm, args| construct(vm, args, true)), ("get", get)]],
    ),
    class(
        "java/lang/ref/PhantomReference",
        &[&[("<init>", |vm, args| construct(vm, args, false)), ("get", |_, _| Ok(Value::Null))]],
    ),
    class("java/lang/ref/ReferenceQueue", &[QUEUE]),
];

const REFERENCE: Methods = &[
    ("get", get),
    ("clear", |vm, args| Ok(state(vm, args.get(0))?.referent.take().into())),
    ("refersTo", |vm, args| Ok((state(vm, args.get(0))?.referent == args.get(1).object()).into())),
    ("enqueue", |vm, args| {
        state(vm, args.get(0))?.referent = None;
        Ok(vm.enqueue(args.object(0)?).into())
    }),
    ("isEnqueued", |vm, args| Ok(state(vm, args.get(0))?.is_enqueued.into())),
    ("reachabilityFence", nothing),
];

const QUEUE: Methods = &[
    ("<init>", |vm, args| vm.set_payload(args.get(0), Queue::default())),
    ("poll", poll),
    ("remove", |vm, args| match (poll(vm, args)?, args.get(1)) {
        (_, Value::Long(..0)) => throw(ILLEGAL_ARGUMENT, "Negative timeout value"),
        (Value::Null, Value::Void | Value::Long(0)) => {
            Err(unsupported("waiting for ever on an empty ReferenceQueue"))
        }
        (reference, _) => Ok(reference),
    }),
];

/// As in the JDK, the reference that came last leaves first.
#[derive(Default)]
struct Queue(Vec<Obj>);

impl Payload for Queue {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        self.0.iter().copied().map(Node::Object).for_each(visit);
    }
}

fn construct(vm: &mut Vm, args: &Args, is_soft: bool) -> Result<Value> {
    let reference = Reference {
        referent: args.get(1).object(),
        queue: args.get(2).object(),
        is_soft,
        is_enqueued: false,
    };
    vm[args.object(0)?].data = Data::Reference(reference);
    VOID
}

fn state<'a>(vm: &'a mut Vm, reference: Value) -> Result<&'a mut Reference> {
    if let Data::Reference(state) = &mut vm[reference.non_null()?].data { Ok(state) } else { Err(confused()) }
}

fn get(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(state(vm, args.get(0))?.referent.into())
}

fn poll(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Some(reference) = vm.payload::<Queue>(args.get(0))?.0.pop() else { return Ok(Value::Null) };
    state(vm, reference.into())?.is_enqueued = false;
    Ok(reference.into())
}

impl Vm<'_> {
    /// Puts a reference on its queue, and says whether it had one and had not been there yet.
    pub(crate) fn enqueue(&mut self, reference: Obj) -> bool {
        let Ok(state) = state(self, reference.into()) else { return false };
        let Some(queue) = state.queue.take() else { return false };
        state.is_enqueued = true;
        self.payload::<Queue>(queue.into()).map(|queue| queue.0.push(reference)).is_ok()
    }
}
