//! Traces values backwards through calls, fields and arrays, to learn which classes they have.
//!
//! The JDK's code is opaque: its result is taken to be anything that went into the receiver, which is
//! what collections, references and reflection have in common.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use loaderspec_classfile::instruction::Invoke;
use loaderspec_classfile::{ClassFile, Constant, Instruction, descriptor, names};
use loaderspec_model::{Cause, ClassId, Flags, Member, Rule};
use rustc_hash::{FxHashMap, FxHashSet};

use super::values::{self, Operands, Origin};
use super::{Analysis, Fault, MethodKey, Occasion, Place, key};

/// How many times tracing looks into a method, for one cast and for all. The likeliest casts come first.
const WORK_PER_CAST: usize = 5_000;
const WORK: usize = 2_000_000;
/// How many calls deep the callers of a value are remembered.
const MOST_CALLERS: usize = 6;

/// An instruction, in a form that can be hashed.
type PlaceKey = (MethodKey, u16);

/// A value, with the calls through whose results it was reached, latest last.
#[derive(Clone)]
struct Value<'a> {
    method: Member<'a>,
    origin: Origin,
    callers: Vec<Place<'a>>,
}

struct Body {
    class: Arc<ClassFile>,
    operands: Operands,
    /// The instructions that put something into an array or an object of the JDK.
    stores: Vec<u16>,
}

pub(super) struct Tracer<'t, 'a> {
    analysis: &'t Analysis<'a>,
    callees: FxHashMap<PlaceKey, Vec<Member<'a>>>,
    callers: FxHashMap<MethodKey, Vec<Place<'a>>>,
    fields: FxHashMap<PlaceKey, Member<'a>>,
    field_uses: FxHashMap<MethodKey, Vec<Place<'a>>>,
    lookups: FxHashMap<PlaceKey, ClassId>,
    classes: FxHashMap<ClassId, Option<Arc<ClassFile>>>,
    bodies: FxHashMap<MethodKey, Option<Rc<Body>>>,
    work: usize,
    /// The value of `work` at which the current cast is given up.
    work_limit: usize,
    pending: Vec<Value<'a>>,
}

fn place_key(place: Place<'_>) -> PlaceKey {
    (key(place.method), place.pc)
}

impl<'t, 'a> Tracer<'t, 'a> {
    pub fn new(analysis: &'t Analysis<'a>) -> Self {
        let flows = &analysis.flows;
        let mut tracer = Self {
            analysis,
            callees: FxHashMap::default(),
            callers: FxHashMap::default(),
            fields: flows.field_uses.iter().map(|&(place, field)| (place_key(place), field)).collect(),
            field_uses: FxHashMap::default(),
            lookups: flows.lookups.iter().map(|&(place, class)| (place_key(place), class)).collect(),
            classes: FxHashMap::default(),
            bodies: FxHashMap::default(),
            work: 0,
            work_limit: 0,
            pending: Vec::new(),
        };
        let dispatched = flows.virtual_calls.iter().flat_map(|&(place, call)| {
            analysis.dispatch.callees[&call].iter().map(move |&callee| (place, callee))
        });
        for (place, callee) in flows.calls.iter().copied().chain(dispatched) {
            tracer.callees.entry(place_key(place)).or_default().push(callee);
            tracer.callers.entry(key(callee)).or_default().push(place);
        }
        flows
            .field_uses
            .iter()
            .for_each(|&(place, field)| tracer.field_uses.entry(key(field)).or_default().push(place));
        tracer
    }

    /// A cast or a store to a new array fails if only the other class gets there, and may if both do.
    pub fn check(&mut self, target: ClassId, here: Occasion<'a>) -> Option<Fault<'a>> {
        let (jvm, place) = (&self.analysis.jvm, here.place?);
        self.work_limit = (self.work + WORK_PER_CAST).min(WORK);
        let body = self.body(place.method)?;
        let operand = body.operands.get(&place.pc)?.1.first()?;
        let is_tested = body.operands.values().any(|(test, tested)| {
            matches!(test, Instruction::InstanceOf(_)) && tested.first() == Some(operand)
        });
        self.pending.clear();
        let error = if let Instruction::ANewArray(_) = body.operands[&place.pc].0 {
            self.trace_contents(&Value {
                method: place.method,
                origin: Origin::Result(place.pc),
                callers: Vec::new(),
            });
            "java/lang/ArrayStoreException"
        } else {
            self.trace(place, 0..1, &[]);
            "java/lang/ClassCastException"
        };

        let (mut seen, mut stranger, mut fits) = (FxHashSet::default(), None, false);
        while let Some(value) = self.pending.pop().filter(|_| self.work < self.work_limit && !is_tested) {
            if !seen.insert((key(value.method), value.origin, value.callers.last().copied().map(place_key))) {
                continue;
            }
            match self.class_of(&value) {
                Some(class) if jvm.is_instance(class, target) => fits = true,
                Some(class) if self.analysis.is_stranger(class, target) => {
                    stranger = stranger.or(Some(class))
                }
                _ => _ = self.follow(&value),
            }
        }
        let fault = Fault::new(error, Rule::UniquenessCast, Cause::Cast(stranger?, target), here);
        Some(Fault { is_latent: fits || self.work >= self.work_limit, ..fault })
    }

    /// The type that the code gives a value. A class object stands for its instances.
    fn class_of(&mut self, value: &Value<'a>) -> Option<ClassId> {
        let (jvm, method) = (&self.analysis.jvm, value.method);
        let seen_from = |class: ClassId, name: &str| jvm.recorded(jvm[class].loader, name);
        let pc = match value.origin {
            Origin::Result(pc) => pc,
            Origin::Argument(0) if !method.is(Flags::STATIC) => return Some(method.class),
            Origin::Argument(slot) => {
                let slots = descriptor::parameters(&method.descriptor)
                    .flat_map(|field| [field].repeat(descriptor::slots(field)));
                let field = { slots }.nth(slot - usize::from(!method.is(Flags::STATIC)))?;
                return seen_from(method.class, descriptor::class_name(field)?);
            }
        };
        let body = self.body(method)?;
        let pool = &body.class.pool;
        let name = match body.operands.get(&pc)?.0 {
            Instruction::Ldc(_) if self.lookups.contains_key(&(key(method), pc)) => {
                return Some(self.lookups[&(key(method), pc)]);
            }
            Instruction::New(index) | Instruction::CheckCast(index) | Instruction::Ldc(index) => {
                pool.class(index)?
            }
            Instruction::GetField(index) | Instruction::GetStatic(index) => {
                descriptor::class_name(pool.member(index)?.descriptor)?
            }
            Instruction::Invoke(_, index) => {
                descriptor::class_name(descriptor::result(pool.member(index)?.descriptor))?
            }
            Instruction::InvokeDynamic(index)
                if let Some(Constant::InvokeDynamic(site)) = pool.get(index) =>
            {
                descriptor::class_name(descriptor::result(site.descriptor))?
            }
            _ => return None,
        };
        seen_from(method.class, name)
    }

    /// Goes one step back from a value.
    fn follow(&mut self, value: &Value<'a>) -> Option<()> {
        let Value { method, ref callers, .. } = *value;
        self.trace_contents(value);
        let place = match (value.origin, callers.split_last()) {
            (Origin::Result(pc), _) => Place { method, pc },
            (Origin::Argument(slot), Some((&caller, outer))) => {
                return self.trace(caller, slot..slot + 1, outer);
            }
            (Origin::Argument(slot), None) => {
                for caller in self.callers.get(&key(method))?.clone() {
                    if self.calls_by_name(caller, method) {
                        self.trace(caller, slot..slot + 1, &[]);
                    }
                }
                return Some(());
            }
        };
        match self.body(method)?.operands.get(&place.pc)?.0 {
            Instruction::CheckCast(_) | Instruction::ArrayLoad(_) => self.trace(place, 0..1, callers),
            _ if self.fields.contains_key(&place_key(place)) => self.trace_field(place),
            // A lambda also stands for its results, and that of a constructor is its `this`.
            Instruction::InvokeDynamic(_) => {
                let callees = self.callees.get(&place_key(place))?.clone();
                let made = callees.iter().filter(|callee| callee.name == names::INIT);
                self.pending.extend(made.map(|&method| Value {
                    method,
                    origin: Origin::Argument(0),
                    callers: Vec::new(),
                }));
                self.trace_returns(callees, &[])
            }
            Instruction::Invoke(how, _) => self.trace_result(place, how, callers),
            _ => None,
        }
    }

    fn trace_result(&mut self, call: Place<'a>, how: Invoke, callers: &[Place<'a>]) -> Option<()> {
        let mut callees = self.callees.get(&place_key(call)).cloned().unwrap_or_default();
        callees.retain(|&callee| self.calls_by_name(call, callee));
        if callees.is_empty() {
            let Body { class, operands, .. } = &*self.body(call.method)?;
            let Instruction::Invoke(_, index) = operands.get(&call.pc)?.0 else { return None };
            let takes_name = class.pool.member(index)?.name == "loadClass";
            return self.trace(
                call,
                if how == Invoke::Static || takes_name { 0..usize::MAX } else { 0..1 },
                callers,
            );
        }
        let inner = if callers.len() < MOST_CALLERS { [callers, &[call]].concat() } else { Vec::new() };
        self.trace_returns(callees, &inner)
    }

    fn trace_returns(&mut self, methods: Vec<Member<'a>>, callers: &[Place<'a>]) -> Option<()> {
        for method in methods {
            let Some(body) = self.body(method) else { continue };
            let returns = body
                .operands
                .iter()
                .filter(|(_, (instruction, _))| matches!(instruction, Instruction::Return(_)));
            returns.for_each(|(&pc, _)| _ = self.trace(Place { method, pc }, 0..1, callers));
        }
        Some(())
    }

    /// A field holds what is stored in it, and what is put into that by any code that reads it.
    fn trace_field(&mut self, read: Place<'a>) -> Option<()> {
        for place in self.field_uses[&key(*self.fields.get(&place_key(read))?)].clone() {
            match self.body(place.method).and_then(|body| Some(body.operands.get(&place.pc)?.0)) {
                Some(Instruction::PutStatic(_)) => self.trace(place, 0..1, &[]),
                Some(Instruction::PutField(_)) => self.trace(place, 1..2, &[]),
                _ => self.trace_contents(&Value {
                    method: place.method,
                    origin: Origin::Result(place.pc),
                    callers: Vec::new(),
                }),
            };
        }
        Some(())
    }

    /// Traces what the value's method stores in it, if it is an array or an object of the JDK.
    fn trace_contents(&mut self, value: &Value<'a>) -> Option<()> {
        let body = self.body(value.method)?;
        for &pc in &body.stores {
            if body.operands[&pc].1.first().is_some_and(|container| container.contains(&value.origin)) {
                self.trace(Place { method: value.method, pc }, 1..usize::MAX, &value.callers);
            }
        }
        Some(())
    }

    /// Queues some of the operands of an instruction.
    fn trace(&mut self, place: Place<'a>, slots: Range<usize>, callers: &[Place<'a>]) -> Option<()> {
        let body = self.body(place.method)?;
        let origins = body.operands.get(&place.pc)?.1.iter().take(slots.end).skip(slots.start).flatten();
        self.pending.extend(origins.map(|&origin| Value {
            method: place.method,
            origin,
            callers: callers.to_vec(),
        }));
        Some(())
    }

    /// Whether the instruction calls the method, rather than just leading to it as to an initialiser.
    fn calls_by_name(&mut self, call: Place<'a>, callee: Member<'a>) -> bool {
        self.body(call.method).is_some_and(|body| match body.operands.get(&call.pc) {
            Some(&(Instruction::Invoke(_, index), _)) => {
                body.class.pool.member(index).is_some_and(|named| *named.name == callee.name)
            }
            _ => false,
        })
    }

    fn body(&mut self, method: Member<'a>) -> Option<Rc<Body>> {
        (self.work < self.work_limit).then(|| self.work += 1)?;
        let Analysis { jvm, library, .. } = self.analysis;
        let read = || {
            let reread = || library.reread(jvm[method.class].jar?, &jvm[method.class].name);
            let class = self.classes.entry(method.class).or_insert_with(reread).clone()?;
            let operands = values::operands(&class, class.methods.get(usize::from(method.index?))?);
            let stores = operands.iter().filter(|(_, (instruction, _))| is_store(*instruction, &class));
            Some(Rc::new(Body { stores: stores.map(|(&pc, _)| pc).collect(), class, operands }))
        };
        self.bodies.entry(key(method)).or_insert_with(read).clone()
    }
}

fn is_store(instruction: Instruction, class: &ClassFile) -> bool {
    const VERBS: [&str; 6] = ["<init>", "add", "put", "set", "offer", "push"];
    match instruction {
        Instruction::ArrayStore(_) => true,
        Instruction::Invoke(how, index) if how != Invoke::Static => {
            class.pool.member(index).is_some_and(|method| {
                method.class.starts_with("java/") && VERBS.iter().any(|verb| method.name.starts_with(verb))
            })
        }
        _ => false,
    }
}
