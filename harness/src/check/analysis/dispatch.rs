//! Virtual calls, by rapid type analysis: a call may go to any class of which reachable code makes an instance.

use itertools::Itertools;
use loaderspec_model::{ClassId, Flags, Invoke, Member};
use rustc_hash::{FxHashMap, FxHashSet};

use super::reach::Task;
use super::{Analysis, Doubt, MethodKey, Occasion, key};

/// The conditions that a callback from the JDK into a library counts as. Few objects ever have their
/// `toString` or `close` called; a task, though, is made to be run.
pub(super) const CALLBACK: u16 = 3;
const TASK: u16 = 1;

/// An `invokevirtual` or `invokeinterface`.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub invoke: Invoke,
    /// The class that the reference names.
    pub named: ClassId,
    pub resolved: Member<'a>,
}

#[derive(Default)]
pub(super) struct Dispatch<'a> {
    /// The likeliest occasion on which each class is instantiated. An interface stands for its lambdas.
    pub made: FxHashMap<ClassId, Occasion<'a>>,
    /// The methods that the lambdas of each interface implement.
    pub lambdas: FxHashMap<ClassId, FxHashSet<(&'a str, &'a str)>>,
    /// The instantiated classes, under each of their supertypes.
    pub instances: FxHashMap<ClassId, Vec<ClassId>>,
    /// The likeliest occasion of each call, by the class that it names.
    pub calls: FxHashMap<ClassId, Vec<(Call<'a>, Occasion<'a>)>>,
    /// The methods that each call has been found to run.
    pub callees: FxHashMap<(ClassId, MethodKey), Vec<Member<'a>>>,
}

impl<'a> Analysis<'a> {
    pub(super) fn call(&mut self, call: Call<'a>, here: Occasion<'a>) {
        let Call { named, resolved, .. } = call;
        if resolved.is(Flags::FINAL | Flags::PRIVATE)
            || self.jvm[named].is(Flags::FINAL) && !resolved.is(Flags::ABSTRACT)
        {
            if self.initialize(resolved.class, here) {
                self.plan(Task::Run(resolved), here);
            }
            return;
        }
        // Overriders of the JDK's methods count as callbacks, which leaves only missing bodies to look for.
        let leads_on = self.jvm[resolved.class].jar.is_some() || self.jvm[named].jar.is_some();
        if !resolved.is(Flags::ABSTRACT) && (self.agenda.is_closed || !leads_on) {
            return;
        }
        self.flows.note_virtual_call(here, (named, key(resolved)));
        if self.dispatch.callees.contains_key(&(named, key(resolved))) {
            return;
        }
        self.dispatch.callees.insert((named, key(resolved)), Vec::new());
        self.dispatch.calls.entry(named).or_default().push((call, here));
        for receiver in self.dispatch.instances.get(&named).cloned().unwrap_or_default() {
            self.plan_dispatch(call, receiver, here);
        }
        // The receiver may be one that only reflection makes.
        if !resolved.is(Flags::ABSTRACT) {
            self.plan(Task::Dispatch(call, resolved.class), here.plus(CALLBACK, false));
        }
    }

    pub(super) fn instantiate(&mut self, class: ClassId, here: Occasion<'a>) {
        if self.jvm[class].jar.is_none()
            || self.dispatch.made.contains_key(&class)
            || !self.initialize(class, here)
        {
            return;
        }
        self.dispatch.made.insert(class, here);
        for supertype in self.jvm.supertypes(class).collect::<Vec<_>>() {
            self.dispatch.instances.entry(supertype).or_default().push(class);
            for (call, occasion) in self.dispatch.calls.get(&supertype).cloned().unwrap_or_default() {
                self.plan_dispatch(call, class, occasion);
            }
        }
        self.plan_callbacks(class, here);
    }

    fn plan_dispatch(&mut self, call: Call<'a>, receiver: ClassId, called: Occasion<'a>) {
        let mut occasion = called.and(self.dispatch.made[&receiver]);
        if self.jvm[call.named].jar.is_none() {
            // The JDK has implementations of its own, which are likelier.
            occasion = occasion.plus(TASK, self.is_own(receiver));
        } else if self.dispatch.instances[&call.named][0] == receiver {
            // A call that is made has some receiver, however doubtful the way to the likeliest one is.
            occasion.doubt = occasion.doubt.min(called.doubt.plus(0, false));
        }
        self.plan(Task::Dispatch(call, receiver), occasion);
    }

    pub(super) fn dispatch(&mut self, call: Call<'a>, receiver: ClassId, here: Occasion<'a>) {
        let selected = if self.has_unknown_body(receiver, call.resolved)
            || !self.jvm.is_instance(receiver, call.named)
        {
            Some(call.resolved).filter(|method| !method.is(Flags::ABSTRACT))
        } else {
            self.attempt(here, |jvm| jvm.select(call.invoke, call.named, call.resolved, receiver))
        };
        if let Some(method) = selected.filter(|method| self.initialize(method.class, here)) {
            self.dispatch.callees.entry((call.named, key(call.resolved))).or_default().push(method);
            self.plan(Task::Run(method), here);
        }
    }

    /// An abstract receiver stands for objects whose classes are not known, such as lambdas.
    fn has_unknown_body(&self, receiver: ClassId, method: Member<'a>) -> bool {
        self.jvm[receiver].is(Flags::ABSTRACT) && !self.lambda_lacks(receiver, method)
    }

    /// Whether `method` is abstract, and neither the lambdas of `interface` nor `Object` implement it.
    fn lambda_lacks(&self, interface: ClassId, method: Member<'a>) -> bool {
        method.is(Flags::ABSTRACT)
            && self.dispatch.lambdas.get(&interface).is_some_and(|own| !own.contains(&method.signature()))
            && !self.superclass_declares(interface, method)
    }

    /// Whether the direct superclass, which for an interface is `Object`, has a method of that signature.
    fn superclass_declares(&self, class: ClassId, method: Member<'a>) -> bool {
        self.jvm[class]
            .superclass
            .is_some_and(|above| self.jvm.declared_method(above, method.signature()).is_some())
    }

    /// The JDK's code is not followed, so it may call whatever overrides one of its methods.
    fn plan_callbacks(&mut self, class: ClassId, here: Occasion<'a>) {
        let (of_jars, of_jdk): (Vec<_>, Vec<_>) =
            self.jvm.supertypes(class).partition(|&c| self.jvm[c].jar.is_some());
        let mut planned = Vec::new();
        for method in of_jars.iter().flat_map(|&c| self.jvm.methods(c)).collect::<Vec<_>>() {
            let overrides = |&c: &ClassId| {
                self.jvm.declared_method(c, method.signature()).is_some_and(|m| m.is_virtual())
            };
            if method.is_virtual() && of_jdk.iter().any(overrides) && !planned.contains(&method.signature()) {
                planned.push(method.signature());
                self.plan(Task::Run(method), self.called_back(method, class, here));
            }
        }
        // Newer JDKs add methods to their larger interfaces, which old classes lack and nothing calls.
        let sole = of_jdk.into_iter().filter_map(|c| self.callbacks(c).exactly_one().ok());
        let known = sole.filter(|call| !self.has_unknown_body(class, call.resolved));
        for call in known.collect::<Vec<_>>() {
            self.try_call(call, class, self.called_back(call.resolved, class, here), !is_task(call.resolved));
        }
    }

    /// Makes a call only to see whether it fails.
    pub(super) fn try_call(
        &mut self,
        call: Call<'a>,
        receiver: ClassId,
        here: Occasion<'a>,
        is_latent: bool,
    ) {
        let first = self.faults.len();
        self.attempt(here, |jvm| jvm.select(call.invoke, call.named, call.resolved, receiver));
        self.faults[first..].iter_mut().for_each(|fault| fault.is_latent = is_latent);
    }

    fn called_back(&self, method: Member<'a>, receiver: ClassId, made: Occasion<'a>) -> Occasion<'a> {
        made.plus(if is_task(method) { TASK } else { CALLBACK }, self.is_own(receiver))
    }

    /// The calls that the JDK may make of the abstract methods of one of its types.
    pub(super) fn callbacks(&self, named: ClassId) -> impl Iterator<Item = Call<'a>> {
        let class = &self.jvm[named];
        let invoke = if class.is_interface() { Invoke::Interface } else { Invoke::Virtual };
        let methods =
            self.jvm.methods(named).filter(|method| class.jar.is_none() && method.is(Flags::ABSTRACT));
        methods.filter(move |method| !self.superclass_declares(named, *method)).map(move |resolved| Call {
            invoke,
            named,
            resolved,
        })
    }

    /// Looks for missing bodies in a class that is not known to be instantiated. Within one jar the
    /// compiler has seen to them, and no class implements all that newer JDKs add to their interfaces.
    pub(super) fn check_bodies(&mut self, class: ClassId, doubt: Doubt) {
        if self.jvm[class].is(Flags::ABSTRACT) {
            return;
        }
        let is_foreign = |c: ClassId| self.jvm[c].jar.is_some() && self.jvm[c].jar != self.jvm[class].jar;
        let supertypes = self.jvm.supertypes(class).filter(|&c| self.jvm[c].jar.is_some());
        let calls = supertypes.filter_map(|c| self.dispatch.calls.get(&c)).flatten();
        let calls: Vec<_> = calls.filter(|(call, _)| is_foreign(call.resolved.class)).copied().collect();
        for (call, called) in calls {
            self.try_call(call, class, called.and(Occasion::outside(doubt)), false);
        }
    }
}

fn is_task(method: Member<'_>) -> bool {
    matches!(&*method.name, "run" | "call")
}
