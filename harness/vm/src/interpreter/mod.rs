//! The interpreter (JVMS chapter 6). Java calls Java without using the native stack.

mod arithmetic;
mod calls;
mod code;
mod exceptions;
mod operands;
mod rare;

use std::rc::Rc;

use loaderspec_classfile::instruction::{Condition, Element};

pub(crate) use code::Code;
pub(crate) use exceptions::Backtrace;

use self::arithmetic::holds;
use self::code::Op;
use crate::abrupt::{CLASS_CAST, confused, throw};
use crate::heap::Data;
use crate::{ClassId, MethodId, Obj, Result, Value, Vm};

/// A method that is running.
pub(crate) struct Frame {
    pub method: MethodId,
    /// None for a native method.
    code: Option<Rc<Code>>,
    /// The index of the instruction after the current one.
    next: usize,
    /// Where its local variables begin on the stack.
    pub base: usize,
}

/// One entry into the interpreter from Rust.
#[derive(Clone, Copy)]
struct Activation {
    /// The number of frames below it.
    frames: usize,
    /// The number of pins below it. Between instructions it needs none of its own.
    pins: usize,
}

impl Vm<'_> {
    /// Runs the top frame until it returns or throws.
    fn interpret(&mut self) -> Result<Value> {
        let activation = Activation { frames: self.frames.len() - 1, pins: self.pins.len() };
        loop {
            match self.run_frame(activation) {
                Ok(Some(result)) => return Ok(result),
                Ok(None) => {}
                Err(abrupt) => self.unwind(abrupt, activation)?,
            }
        }
    }

    /// Runs until another frame is on top. Gives the result if the activation's own frame has returned.
    fn run_frame(&mut self, activation: Activation) -> Result<Option<Value>> {
        let top = self.frames.len() - 1;
        let Frame { method, code: Some(ref code), mut next, base } = self.frames[top] else {
            return Err(confused());
        };
        let code = code.clone();
        self.pins.truncate(activation.pins);
        macro_rules! jump {
            ($taken:expr, $target:expr) => {
                if $taken {
                    let target = usize::from($target);
                    if target < next {
                        self.take_step()?;
                    }
                    next = target;
                }
            };
        }
        macro_rules! call {
            ($method:expr) => {{
                let callee = $method;
                self.pins.truncate(activation.pins);
                if let Some(result) = self.enter(callee)? {
                    self.push(result);
                    self.settle(activation, 0)?;
                } else {
                    return Ok(None);
                }
            }};
        }
        loop {
            let place = &code.ops[next];
            next += 1;
            self.frames[top].next = next;
            match place.get() {
                Op::Push(value) => self.push(value),
                Op::Load(variable) => {
                    let value = *self.local(base, variable)?;
                    self.stack.push(value);
                }
                Op::LoadWide(variable) => {
                    let value = *self.local(base, variable)?;
                    self.stack.extend([value, Value::Void]);
                }
                Op::Store(variable) => *self.local(base, variable)? = self.pop()?,
                Op::StoreWide(variable) => {
                    *self.local(base, variable + 1)? = self.pop()?;
                    *self.local(base, variable)? = self.pop()?;
                }
                Op::Iinc(variable, amount) => {
                    let place = self.local(base, variable)?;
                    *place = Value::Int(place.int()?.wrapping_add(amount.into()));
                }
                Op::IntBinary(operator) => {
                    let right = self.pop()?.int()?;
                    let left = self.top()?;
                    *left = Value::Int(arithmetic::int(operator, left.int()?, right)?);
                }
                Op::Dup => {
                    let value = *self.top()?;
                    self.stack.push(value);
                }
                Op::If(condition, target) => jump!(holds(condition, self.pop()?.int()?, 0), target),
                Op::IfIcmp(condition, target) => {
                    let right = self.pop()?.int()?;
                    jump!(holds(condition, self.pop()?.int()?, right), target);
                }
                Op::IfAcmp(condition, target) => {
                    jump!((self.pop()? == self.pop()?) == (condition == Condition::Eq), target)
                }
                Op::IfNull(condition, target) => {
                    jump!((self.pop()? == Value::Null) == (condition == Condition::Eq), target)
                }
                Op::Goto(target) => jump!(true, target),
                Op::Switch { cases, default } => {
                    jump!(true, code.case(cases, self.pop()?.int()?).unwrap_or(default))
                }
                Op::ArrayLoad(element) => {
                    let (index, array) = (self.pop()?.int()?, self.pop()?);
                    let value = self.array(array)?.get(index)?;
                    self.push(checked(value, element)?);
                }
                Op::ArrayStore(element) => {
                    let (value, index, array) =
                        (self.pop_kind(element.kind())?, self.pop()?.int()?, self.pop()?);
                    self.store_component(array, index, value)?;
                }
                Op::Return => {
                    let result = match self[method].result {
                        Some(element) => self.pop_kind(element.kind())?.narrowed(element)?,
                        None => Value::Void,
                    };
                    self.leave();
                    if top == activation.frames {
                        return Ok(Some(result));
                    }
                    self.push(result);
                    return Ok(None);
                }
                Op::GetField { slot, element } => {
                    let object = self.pop()?.non_null()?;
                    let value = *self.instance_field(object, slot, element)?;
                    self.push(value);
                }
                Op::PutField { slot, element } => {
                    let (value, object) = (self.pop_kind(element.kind())?, self.pop()?.non_null()?);
                    *self.instance_field(object, slot, element)? = value.narrowed(element)?;
                }
                Op::GetStatic { class, slot } => self.push(self[class].statics[slot as usize]),
                Op::PutStatic { class, slot, element } => self.put_static(class, slot, element)?,
                Op::New(class) => self.instantiate(class, activation)?,
                Op::CheckCast(class) => {
                    let value = *self.top()?;
                    self.check_cast(value, class)?;
                }
                Op::InstanceOf(class) => {
                    let value = *self.top()?;
                    *self.top()? = self.is_instance(value, class)?.into();
                }
                Op::CallStatic(callee) => call!(callee),
                Op::CallSpecial(callee) => {
                    self.receiver(self[callee].slots)?;
                    call!(callee);
                }
                Op::Dispatch { resolved, slots, serial, mut selected } => {
                    let class = self.class_of(self.receiver(slots)?);
                    if self[class].serial != serial {
                        selected = self.select(resolved, class)?;
                        place.set(Op::Dispatch { resolved, slots, serial: self[class].serial, selected });
                    }
                    call!(selected);
                }
                Op::CallDynamic(site) => {
                    self.call_dynamic(method.class, site)?;
                    self.settle(activation, 0)?;
                }
                Op::Other(instruction) => {
                    self.pins.truncate(activation.pins);
                    match self.execute(instruction, method, place, activation)? {
                        rare::Then::Next => {}
                        rare::Then::Again => next -= 1,
                        rare::Then::Call(callee) => call!(callee),
                        rare::Then::Jump(offset) => jump!(true, code.index_of(offset)),
                    }
                }
                Op::Invalid => return Err(crate::abrupt::unsupported("unverified code that is malformed")),
            }
        }
    }

    /// A point between instructions at which the collector may run.
    #[inline]
    fn settle(&mut self, activation: Activation, bytes: usize) -> Result<()> {
        self.pins.truncate(activation.pins);
        self.safepoint(bytes)
    }

    fn instantiate(&mut self, class: ClassId, activation: Activation) -> Result<()> {
        self.settle(activation, 0)?;
        let object = self.allocate(class, Data::None);
        self.stack.push(object.into());
        Ok(())
    }

    /// The slot of an object, which under type confusion may be missing or of another kind.
    #[inline]
    fn instance_field(&mut self, object: Obj, slot: u32, element: Element) -> Result<&mut Value> {
        let place = self[object].fields.get_mut(slot as usize);
        place.filter(|value| value.kind() == Some(element.kind())).ok_or_else(confused)
    }

    #[inline]
    fn put_static(&mut self, class: ClassId, slot: u32, element: Element) -> Result<()> {
        self[class].statics[slot as usize] = self.pop_kind(element.kind())?.narrowed(element)?;
        Ok(())
    }

    /// `instanceof`.
    #[inline]
    pub(crate) fn is_instance(&self, value: Value, class: ClassId) -> Result<bool> {
        Ok(value != Value::Null && self.is_subtype(self.class_of(value.non_null()?), class))
    }

    /// `checkcast`.
    #[inline]
    pub(crate) fn check_cast(&self, value: Value, class: ClassId) -> Result<()> {
        if value == Value::Null || self.is_instance(value, class)? {
            return Ok(());
        }
        let actual = self.describe(self.class_of(value.non_null()?));
        throw(CLASS_CAST, format!("class {actual} cannot be cast to class {}", self.describe(class)))
    }
}

#[inline]
fn checked(value: Value, element: Element) -> Result<Value> {
    if value.kind() == Some(element.kind()) { Ok(value) } else { Err(confused()) }
}
