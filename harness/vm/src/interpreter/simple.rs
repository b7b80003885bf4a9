//! The inner loop: the instructions that neither call, allocate nor link.
//!
//! It borrows only what those need, so the frame and the position stay in registers.

use std::cell::Cell;

use loaderspec_classfile::instruction::{Condition, Element, Kind, Operator};

use super::arithmetic::{self, holds};
use super::code::{Code, Op};
use super::stack::Slots;
use crate::abrupt::{confused, out_of_steps, unsupported};
use crate::heap::Heap;
use crate::{Obj, Result, Value, Vm};

/// Runs `$body` with `$value` rebuilt from its kind and contents. Copying a slot whole just after it
/// was written in parts stalls the processor, and in parts it does not.
macro_rules! by_kind {
    ($slot:expr, |$value:ident| $body:expr) => {
        by_kind!($slot, $value, $body, Int Object Long Double)
    };
    ($slot:expr, $value:ident, $body:expr, $($variant:ident)*) => {
        match *$slot {
            $(Value::$variant(contents) => {
                let $value = Value::$variant(contents);
                $body
            })*
            $value => $body,
        }
    };
}

impl Vm<'_> {
    /// Runs the top frame as far as an instruction that needs the whole vm, and gives that instruction.
    #[inline]
    pub(super) fn run_simple<'code>(&mut self, code: &'code Code) -> Result<&'code Cell<Op>> {
        let Self { stack, heap, classes, frames, steps_left, .. } = self;
        let frame = frames.last_mut().ok_or_else(confused)?;
        // Unverified code could pop its own variables, which the collector would then miss.
        stack.below(frame.base + code.max_locals)?;
        let (ops, mut next) = (&*code.ops, frame.next);
        let outcome = stack.with_frame(
            frame.base,
            #[inline(always)]
            |slots| {
                macro_rules! jump {
                    ($taken:expr, $target:expr) => {
                        if $taken {
                            let target = usize::from($target);
                            if target < next {
                                *steps_left = steps_left.checked_sub(1).ok_or_else(out_of_steps)?;
                            }
                            next = target;
                        }
                    };
                }
                loop {
                    let place = &ops[next];
                    next += 1;
                    match place.get() {
                        Op::PushInt(value) => slots.push(Value::Int(value))?,
                        Op::Push(value) => slots.push(value)?,
                        Op::PushWide(value) => slots.push_kind(value, Kind::Long)?,
                        Op::LoadInt(variable) if let &mut Value::Int(value) = slots.at(variable.into())? => {
                            slots.push(Value::Int(value))?
                        }
                        Op::LoadReference(variable)
                            if let &mut Value::Object(object) = slots.at(variable.into())? =>
                        {
                            slots.push(Value::Object(object))?
                        }
                        Op::LoadInt(variable) | Op::LoadReference(variable) | Op::Load(variable) => {
                            by_kind!(slots.at(variable.into())?, |value| slots.push(value)?)
                        }
                        Op::LoadWide(variable) => by_kind!(slots.at(variable.into())?, |value| slots
                            .push_kind(value, Kind::Long)?),
                        Op::Store(variable) => {
                            by_kind!(slots.pop()?, |value| *slots.at(variable.into())? = value)
                        }
                        Op::StoreWide(variable) => {
                            *slots.at(usize::from(variable) + 1)? = Value::Void;
                            by_kind!(slots.pop_kind(Kind::Long)?, |value| *slots.at(variable.into())? =
                                value);
                        }
                        Op::Iinc(variable, amount) => {
                            let Value::Int(value) = slots.at(variable.into())? else {
                                return Err(confused());
                            };
                            *value = value.wrapping_add(amount.into());
                        }
                        Op::Pop(kind) => _ = slots.pop_kind(kind)?,
                        Op::Dup => by_kind!(slots.pop()?, |value| slots
                            .push(value)
                            .and_then(|()| slots.push(value))?),
                        Op::Duplicate { count, depth } => slots.duplicate(count.into(), depth.into())?,
                        Op::Swap => {
                            slots.duplicate(1, 1)?;
                            slots.pop()?;
                        }
                        Op::IntAdd => {
                            let sum = slots.pop_int()?.wrapping_add(slots.pop_int()?);
                            slots.push(Value::Int(sum))?;
                        }
                        Op::IntBinary(operator) => {
                            let (right, left) = (slots.pop_int()?, slots.pop_int()?);
                            slots.push(Value::Int(arithmetic::int(operator, left, right)?))?;
                        }
                        Op::Binary(operator, kind) => binary(slots, operator, kind)?,
                        Op::Compare(kind, unordered) => {
                            let (right, left) = (*slots.pop_kind(kind)?, *slots.pop_kind(kind)?);
                            slots.push(arithmetic::compare(left, right, unordered)?)?;
                        }
                        Op::Neg(kind) => arithmetic::negate(*slots.pop_kind(kind)?)
                            .and_then(|value| slots.push_kind(value, kind))?,
                        Op::Convert(from, to) => by_kind!(slots.pop_kind(from)?, |value| slots
                            .push_kind(value.converted(to)?, to)?),
                        Op::Narrow(to) => {
                            Value::Int(slots.pop_int()?).narrowed(to).and_then(|value| slots.push(value))?
                        }
                        Op::If(condition, target) => jump!(holds(condition, slots.pop_int()?, 0), target),
                        Op::IfIcmp(condition, target) => {
                            let right = slots.pop_int()?;
                            jump!(holds(condition, slots.pop_int()?, right), target);
                        }
                        Op::IfAcmp(condition, target) => {
                            jump!(
                                (slots.pop()?.object() == slots.pop()?.object())
                                    == (condition == Condition::Eq),
                                target
                            );
                        }
                        Op::IfNull(condition, target) => {
                            jump!(matches!(slots.pop()?, Value::Null) == (condition == Condition::Eq), target)
                        }
                        Op::Goto(target) => jump!(true, target),
                        Op::Switch { cases, default } => {
                            jump!(true, code.case(cases, slots.pop_int()?).unwrap_or(default))
                        }
                        Op::Jsr(target) => {
                            slots.push(Value::ReturnAddress(next as u16))?;
                            jump!(true, target);
                        }
                        Op::Ret(variable) => match *slots.at(variable.into())? {
                            Value::ReturnAddress(target) if usize::from(target) < ops.len() => {
                                jump!(true, target)
                            }
                            _ => return Err(confused()),
                        },
                        Op::ArrayLength => {
                            let length = heap.array(slots.pop()?.non_null()?)?.len();
                            slots.push(length.into())?;
                        }
                        Op::ArrayLoad(kind) => {
                            let (index, array) = (slots.pop_int()?, slots.pop()?.non_null()?);
                            by_kind!(&heap.array(array)?.get(index)?, |value| slots
                                .push_kind(value, kind)?);
                        }
                        Op::PrimitiveStore(kind) => by_kind!(slots.pop_kind(kind)?, |value| {
                            let (index, array) = (slots.pop_int()?, slots.pop()?.non_null()?);
                            heap.array(array)?.set(index, value)?;
                        }),
                        Op::GetField { slot, element } => {
                            let field = field(heap, slots.pop()?.non_null()?, slot, element)?;
                            by_kind!(field, |value| slots.push_kind(value, element.kind())?);
                        }
                        Op::PutField { slot, element } => {
                            by_kind!(slots.pop_kind(element.kind())?, |value| {
                                *field(heap, slots.pop()?.non_null()?, slot, element)? =
                                    value.narrowed(element)?;
                            })
                        }
                        Op::GetStatic { class, slot, element } => {
                            let field = &classes[class.0 as usize].statics[slot as usize];
                            by_kind!(field, |value| slots.push_kind(value, element.kind())?);
                        }
                        Op::PutStatic { class, slot, element } => {
                            let field = &mut classes[class.0 as usize].statics[slot as usize];
                            by_kind!(slots.pop_kind(element.kind())?, |value| *field =
                                value.narrowed(element)?);
                        }
                        Op::Nop => {}
                        Op::Invalid => return Err(unsupported("unverified code that is malformed")),
                        _ => return Ok(place),
                    }
                }
            },
        );
        frame.next = next;
        outcome
    }
}

#[inline(always)]
fn binary(slots: &mut Slots, operator: Operator, kind: Kind) -> Result<()> {
    let is_shift = matches!(operator, Operator::Shl | Operator::Shr | Operator::Ushr);
    by_kind!(slots.pop_kind(if is_shift { Kind::Int } else { kind })?, |right| {
        by_kind!(slots.pop_kind(kind)?, |left| slots
            .push_kind(arithmetic::binary(operator, left, right)?, kind))
    })
}

/// The slot of an object, which under type confusion may be missing or of another kind.
#[inline(always)]
fn field(heap: &mut Heap, object: Obj, slot: u32, element: Element) -> Result<&mut Value> {
    let place = heap.object(object).fields.get_mut(slot as usize);
    place.filter(|value| value.kind() == Some(element.kind())).ok_or_else(confused)
}
