//! The instructions that the main loop leaves aside: the rare ones, and those that have to link first.

use std::cell::Cell;

use loaderspec_classfile::instruction::{Instruction, Invoke, Kind, Operator};

use super::code::Op;
use super::{Activation, arithmetic};
use crate::abrupt::{ILLEGAL_ACCESS, ILLEGAL_MONITOR_STATE, INSTANTIATION, confused, throw};
use crate::{Abrupt, ClassId, MethodId, Result, Value, Vm};

/// What the main loop does after such an instruction.
pub(super) enum Then {
    Next,
    /// The instruction has been rewritten, and runs in its new form.
    Again,
    Call(MethodId),
    Jump(u16),
}

impl Vm<'_> {
    pub(super) fn execute(
        &mut self,
        instruction: Instruction,
        method: MethodId,
        place: &Cell<Op>,
        activation: Activation,
    ) -> Result<Then> {
        match instruction {
            Instruction::Nop => {}
            Instruction::Pop => self.stack.truncate(self.below(1)?),
            Instruction::Pop2 => self.stack.truncate(self.below(2)?),
            Instruction::DupX1 => self.duplicate(1, 1)?,
            Instruction::DupX2 => self.duplicate(1, 2)?,
            Instruction::Dup2 => self.duplicate(2, 0)?,
            Instruction::Dup2X1 => self.duplicate(2, 1)?,
            Instruction::Dup2X2 => self.duplicate(2, 2)?,
            Instruction::Swap => {
                let start = self.below(2)?;
                self.stack.swap(start, start + 1);
            }
            Instruction::Binary(operator, kind) => {
                let is_shift = matches!(operator, Operator::Shl | Operator::Shr | Operator::Ushr);
                let right = self.pop_kind(if is_shift { Kind::Int } else { kind })?;
                self.apply(kind, |left| arithmetic::binary(operator, left, right))?;
            }
            Instruction::Compare(kind, unordered) => {
                let right = self.pop_kind(kind)?;
                self.apply(kind, |left| arithmetic::compare(left, right, unordered))?;
            }
            Instruction::Neg(kind) => self.apply(kind, arithmetic::negate)?,
            Instruction::Convert(from, to) => self.apply(from, |value| value.converted(to))?,
            Instruction::Narrow(to) => self.apply(Kind::Int, |value| value.narrowed(to))?,
            Instruction::ArrayLength => {
                let array = self.pop()?;
                self.push(self.array(array)?.len().into());
            }
            Instruction::Athrow => {
                let thrown = self.pop()?.non_null()?;
                return Err(if self.is_throwable(thrown) { Abrupt::Thrown(thrown) } else { confused() });
            }
            Instruction::MonitorEnter => {
                let object = self.pop()?.non_null()?;
                self[object].locks = self[object].locks.saturating_add(1);
            }
            Instruction::MonitorExit => {
                let object = self.pop()?.non_null()?;
                let Some(locks) = self[object].locks.checked_sub(1) else {
                    return throw(ILLEGAL_MONITOR_STATE, "current thread is not owner");
                };
                self[object].locks = locks;
            }
            Instruction::Jsr(target) => {
                let frame = self.frames.last().ok_or_else(confused)?;
                let after = frame.code.as_ref().ok_or_else(confused)?.offset_of(frame.next);
                self.push(Value::ReturnAddress(after));
                return Ok(Then::Jump(target));
            }
            Instruction::Ret(variable) => {
                let base = self.frames.last().ok_or_else(confused)?.base;
                let Value::ReturnAddress(target) = *self.local(base, variable)? else {
                    return Err(confused());
                };
                return Ok(Then::Jump(target));
            }
            Instruction::NewArray(element) => {
                let class = self.platform_class(element.array_class())?;
                self.make_array(class, 1, activation)?;
            }
            Instruction::ANewArray(index) => {
                let component = self.resolve_class_ref(method.class, index)?;
                let class = self.array_class(component)?;
                self.make_array(class, 1, activation)?;
            }
            Instruction::MultiANewArray(index, dimensions) => {
                let class = self.resolve_class_ref(method.class, index)?;
                self.make_array(class, dimensions.into(), activation)?;
            }
            _ => return self.link_instruction(instruction, method, place, activation),
        }
        Ok(Then::Next)
    }

    #[inline]
    fn apply(&mut self, kind: Kind, operation: impl FnOnce(Value) -> Result<Value>) -> Result<()> {
        let result = operation(self.pop_kind(kind)?)?;
        self.push(result);
        Ok(())
    }

    fn make_array(&mut self, class: ClassId, dimensions: usize, activation: Activation) -> Result<()> {
        let lengths = self.stack.drain(self.below(dimensions)?..).map(Value::int);
        let lengths: smallvec::SmallVec<[i32; 2]> = lengths.collect::<Result<_>>()?;
        let (_, bytes) = self.array_layout(class, *lengths.first().ok_or_else(confused)?)?;
        self.pins.truncate(activation.pins);
        self.pin_class(class);
        self.safepoint(bytes)?;
        let array = self.new_nested_array(class, &lengths)?;
        self.push(array.into());
        Ok(())
    }

    /// Resolves what an instruction names, and rewrites it. While a class is being initialised, an
    /// instruction that triggers its initialisation stays as it is, since that may yet fail.
    fn link_instruction(
        &mut self,
        instruction: Instruction,
        method: MethodId,
        place: &Cell<Op>,
        activation: Activation,
    ) -> Result<Then> {
        let from = method.class;
        let linked = match instruction {
            Instruction::Ldc(index) | Instruction::Ldc2(index) => {
                Op::Push(self.resolve_constant(from, index)?)
            }
            Instruction::GetField(index) | Instruction::PutField(index) => {
                let writes = matches!(instruction, Instruction::PutField(_));
                let field = self.link_field(method, index, false, writes)?;
                let (slot, element) = (self.slot(field) as u32, self[field].element);
                if writes { Op::PutField { slot, element } } else { Op::GetField { slot, element } }
            }
            Instruction::GetStatic(index) | Instruction::PutStatic(index) => {
                let writes = matches!(instruction, Instruction::PutStatic(_));
                let field = self.link_field(method, index, true, writes)?;
                let (class, slot, element) = (field.class, self.slot(field) as u32, self[field].element);
                match (self[class].is_initialized(), writes) {
                    (true, true) => Op::PutStatic { class, slot, element },
                    (true, false) => Op::GetStatic { class, slot },
                    (false, true) => return self.put_static(class, slot, element).map(|()| Then::Next),
                    (false, false) => {
                        self.push(self[class].statics[slot as usize]);
                        return Ok(Then::Next);
                    }
                }
            }
            Instruction::New(index) => {
                let class = self.resolve_class_ref(from, index)?;
                self.check_instantiable(class)?;
                self.initialize(class)?;
                if !self[class].is_initialized() {
                    return self.instantiate(class, activation).map(|()| Then::Next);
                }
                Op::New(class)
            }
            Instruction::CheckCast(_) if *self.top()? == Value::Null => return Ok(Then::Next),
            Instruction::InstanceOf(_) if *self.top()? == Value::Null => {
                *self.top()? = false.into();
                return Ok(Then::Next);
            }
            Instruction::CheckCast(index) => Op::CheckCast(self.resolve_class_ref(from, index)?),
            Instruction::InstanceOf(index) => Op::InstanceOf(self.resolve_class_ref(from, index)?),
            Instruction::Invoke(invoke, index) => return self.link_invocation(from, index, invoke, place),
            Instruction::InvokeDynamic(index) => Op::CallDynamic(self.link_call_site(from, index)?),
            _ => Op::Invalid,
        };
        place.set(linked);
        Ok(Then::Again)
    }

    fn link_invocation(
        &mut self,
        from: ClassId,
        index: u16,
        invoke: Invoke,
        place: &Cell<Op>,
    ) -> Result<Then> {
        let resolved = self.link_method(from, index, invoke)?;
        let (method, slots) = (resolved.method, self[resolved.method].slots);
        place.set(match invoke {
            Invoke::Static => {
                self.initialize(method.class)?;
                if !self[method.class].is_initialized() {
                    return Ok(Then::Call(method));
                }
                Op::CallStatic(method)
            }
            Invoke::Special => {
                let selected = self.select_special(from, resolved)?;
                // The verifier lets any object pass for an interface, so the receiver is checked each time.
                if self[from].is_interface() && self[selected].name != loaderspec_classfile::names::INIT {
                    let receiver = self.class_of(self.receiver(slots)?);
                    if !self.is_subtype(receiver, from) {
                        let (receiver, from) = (self.describe(receiver), self.describe(from));
                        return throw(
                            ILLEGAL_ACCESS,
                            format!("receiver {receiver} is not a subtype of {from}"),
                        );
                    }
                    return Ok(Then::Call(selected));
                }
                Op::CallSpecial(selected)
            }
            Invoke::Virtual | Invoke::Interface => {
                Op::Dispatch { resolved, slots, serial: 0, selected: method }
            }
        });
        Ok(Then::Again)
    }

    /// Refuses an interface, an abstract class or an array class as `new` does.
    pub fn check_instantiable(&self, class: ClassId) -> Result<()> {
        if self.flags(class).is_abstract() { throw(INSTANTIATION, self.binary_name(class)) } else { Ok(()) }
    }
}
