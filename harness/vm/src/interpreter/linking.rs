//! The first execution of an instruction that names something: it is resolved, and the instruction rewritten.
//!
//! While a class is being initialised, an instruction that triggers its initialisation is executed here
//! and stays as it is, since that initialisation may yet fail.

use std::cell::Cell;

use loaderspec_classfile::instruction::{Instruction, Invoke, Kind};
use loaderspec_classfile::names;

use super::code::Op;
use crate::abrupt::{ILLEGAL_ACCESS, throw};
use crate::{ClassId, MethodId, Result, Value, Vm};

/// What becomes of the instruction.
enum Linked {
    Rewritten(Op),
    Executed,
    /// It stays as it is, and this time calls that method.
    Calls(MethodId),
}

impl Vm<'_> {
    /// Links the current instruction of `method`, and gives the method to call if there is one.
    #[cold]
    pub(super) fn link_instruction(
        &mut self,
        instruction: Instruction,
        method: MethodId,
        place: &Cell<Op>,
    ) -> Result<Option<MethodId>> {
        match self.resolve_instruction(instruction, method)? {
            Linked::Rewritten(op) => {
                place.set(op);
                self.frames.last_mut().into_iter().for_each(|frame| frame.next -= 1);
                Ok(None)
            }
            Linked::Executed => Ok(None),
            Linked::Calls(callee) => Ok(Some(callee)),
        }
    }

    fn resolve_instruction(&mut self, instruction: Instruction, method: MethodId) -> Result<Linked> {
        let from = method.class;
        Ok(Linked::Rewritten(match instruction {
            Instruction::Ldc(index) => Op::Push(self.resolve_constant(from, index)?),
            Instruction::Ldc2(index) => Op::PushWide(self.resolve_constant(from, index)?),
            Instruction::GetField(index) | Instruction::PutField(index) => {
                let writes = matches!(instruction, Instruction::PutField(_));
                let field = self.link_field(method, index, false, writes)?;
                let (slot, element) = (self.slot(field) as u32, self[field].element);
                if writes { Op::PutField { slot, element } } else { Op::GetField { slot, element } }
            }
            Instruction::GetStatic(index) => return self.link_static_access(method, index, false),
            Instruction::PutStatic(index) => return self.link_static_access(method, index, true),
            Instruction::New(index) => {
                let class = self.resolve_class_ref(from, index)?;
                self.check_instantiable(class)?;
                self.initialize(class)?;
                if !self[class].is_initialized() {
                    return self.instantiate(class).map(|()| Linked::Executed);
                }
                Op::New(class)
            }
            Instruction::NewArray(element) => {
                Op::NewArray { class: self.platform_class(element.array_class())?, dimensions: 1 }
            }
            Instruction::ANewArray(index) => {
                let component = self.resolve_class_ref(from, index)?;
                Op::NewArray { class: self.array_class(component)?, dimensions: 1 }
            }
            Instruction::MultiANewArray(index, dimensions) => {
                Op::NewArray { class: self.resolve_class_ref(from, index)?, dimensions }
            }
            Instruction::CheckCast(_) if self.stack.top()? == Value::Null => return Ok(Linked::Executed),
            Instruction::InstanceOf(_) if self.stack.top()? == Value::Null => {
                self.stack.pop(Kind::Reference)?;
                self.stack.push(false.into());
                return Ok(Linked::Executed);
            }
            Instruction::CheckCast(index) => Op::CheckCast(self.resolve_class_ref(from, index)?),
            Instruction::InstanceOf(index) => Op::InstanceOf(self.resolve_class_ref(from, index)?),
            Instruction::Invoke(invoke, index) => return self.link_invocation(from, index, invoke),
            Instruction::InvokeDynamic(index) => Op::CallDynamic(self.link_call_site(from, index)?),
            _ => Op::Invalid,
        }))
    }

    fn link_static_access(&mut self, method: MethodId, index: u16, writes: bool) -> Result<Linked> {
        let field = self.link_field(method, index, true, writes)?;
        let (class, slot, element) = (field.class, self.slot(field), self[field].element);
        if self[class].is_initialized() {
            let slot = slot as u32;
            let op = if writes {
                Op::PutStatic { class, slot, element }
            } else {
                Op::GetStatic { class, slot, element }
            };
            return Ok(Linked::Rewritten(op));
        }
        if writes {
            self[class].statics[slot] = self.stack.pop(element.kind())?.narrowed(element)?;
        } else {
            self.stack.push(self[class].statics[slot]);
        }
        Ok(Linked::Executed)
    }

    fn link_invocation(&mut self, from: ClassId, index: u16, invoke: Invoke) -> Result<Linked> {
        let resolved = self.link_method(from, index, invoke)?;
        let (method, slots) = (resolved.method, self[resolved.method].slots);
        Ok(Linked::Rewritten(match invoke {
            Invoke::Static => {
                self.initialize(method.class)?;
                if !self[method.class].is_initialized() {
                    return Ok(Linked::Calls(method));
                }
                Op::CallStatic(method)
            }
            Invoke::Special => {
                let selected = self.select_special(from, resolved)?;
                // The verifier lets any object pass for an interface, so the receiver is checked each time.
                if self[from].is_interface() && self[selected].name != names::INIT {
                    let receiver = self.class_of(self.receiver(slots)?);
                    if !self.is_subtype(receiver, from) {
                        let (receiver, from) = (self.describe(receiver), self.describe(from));
                        return throw(
                            ILLEGAL_ACCESS,
                            format!("receiver {receiver} is not a subtype of {from}"),
                        );
                    }
                    return Ok(Linked::Calls(selected));
                }
                Op::CallSpecial(selected)
            }
            Invoke::Virtual | Invoke::Interface => {
                Op::Dispatch { resolved, slots, serial: 0, selected: method }
            }
        }))
    }
}
