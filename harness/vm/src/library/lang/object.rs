//! `Object`.

use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[class("java/lang/Object", &[METHODS])];

const METHODS: Methods = &[
    ("<init>", nothing),
    ("clone", clone),
    ("equals", |_, args| Ok((args.get(0) == args.get(1)).into())),
    ("finalize", nothing),
    ("getClass", |vm, args| vm.mirror(vm.class_of(args.object(0)?))),
    ("hashCode", |vm, args| Ok(vm.identity_hash(args.object(0)?).into())),
    ("notify", require_monitor),
    ("notifyAll", require_monitor),
    ("toString", |vm, args| {
        let hash = vm.call(args.get(0), "hashCode()I", &[])?.int()?;
        vm.new_string(&format!("{}@{hash:x}", vm.binary_name(vm.class_of(args.object(0)?))))
    }),
    // With no other thread, a wait that has a time-out can only end by it, and may do so early.
    ("wait(J", require_monitor),
    ("wait()", |vm, args| require_monitor(vm, args).and(Err(unsupported("waiting for another thread")))),
];

fn clone(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (object, class) = (args.object(0)?, vm.class_of(args.object(0)?));
    if !vm.is_a(object, "java/lang/Cloneable") {
        return throw("java/lang/CloneNotSupportedException", vm.binary_name(class));
    }
    let data = match &vm[object].data {
        Data::None => Data::None,
        Data::Array(array) => Data::Array(array.clone()),
        _ => return Err(unsupported(format!("cloning an instance of {}", vm.binary_name(class)))),
    };
    let copy = vm.new_instance(class, data);
    vm[copy].fields = vm[object].fields.clone();
    Ok(copy.into())
}

fn require_monitor(vm: &mut Vm, args: &Args) -> Result<Value> {
    if vm.holds_lock(args.object(0)?) {
        VOID
    } else {
        throw(ILLEGAL_MONITOR_STATE, "current thread is not owner")
    }
}

impl Vm<'_> {
    /// Runs `action` as if in a block that is synchronized on `lock`, unless there is none.
    pub(crate) fn synchronized<T>(&mut self, lock: Option<Obj>, action: impl FnOnce(&mut Self) -> T) -> T {
        lock.into_iter().for_each(|lock| self[lock].locks = self[lock].locks.saturating_add(1));
        let outcome = action(self);
        lock.into_iter().for_each(|lock| self[lock].locks = self[lock].locks.saturating_sub(1));
        outcome
    }

    /// Whether the thread is inside a block or a method that is synchronized on the object.
    pub(crate) fn holds_lock(&self, object: Obj) -> bool {
        let frames = self.frames.iter().map(|frame| (frame, self[frame.method].flags));
        let mut synchronized =
            frames.filter(|(_, flags)| flags.contains(loaderspec_classfile::Flags::SYNCHRONIZED));
        self[object].locks > 0
            || synchronized.any(|(frame, flags)| match flags.is_static() {
                true => self[frame.method.class].mirror == Some(object),
                false => self.stack.get(frame.base) == Some(&object.into()),
            })
    }
}
