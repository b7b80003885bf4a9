//! The interpreter (JVMS chapter 6). Java calls Java without using the native stack.

mod arithmetic;
mod calls;
mod code;
mod exceptions;
mod linking;
mod objects;
mod simple;
mod stack;

use std::rc::Rc;

pub(crate) use code::Code;
pub(crate) use exceptions::Backtrace;
pub(crate) use stack::Stack;

use self::code::Op;
use crate::abrupt::confused;
use crate::{MethodId, Obj, Result, Value, Vm};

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
            match self.run(activation) {
                Ok(result) => return Ok(result),
                Err(abrupt) => self.unwind(abrupt, activation)?,
            }
        }
    }

    /// Runs until the activation's own frame returns, or something is thrown.
    fn run(&mut self, activation: Activation) -> Result<Value> {
        'frames: loop {
            let Some(&Frame { method, code: Some(ref code), .. }) = self.frames.last() else {
                return Err(confused());
            };
            let code = code.clone();
            loop {
                let place = self.run_simple(&code)?;
                self.pins.truncate(activation.pins);
                let callee = match place.get() {
                    Op::Return => {
                        let result = match self[method].result {
                            Some(element) => self.stack.pop(element.kind())?.narrowed(element)?,
                            None => Value::Void,
                        };
                        self.leave();
                        if self.frames.len() == activation.frames {
                            return Ok(result);
                        }
                        self.stack.push(result);
                        continue 'frames;
                    }
                    Op::CallStatic(callee) => callee,
                    Op::CallSpecial(callee) => self.receiver(self[callee].slots).map(|_| callee)?,
                    Op::Dispatch { resolved, slots, serial, mut selected } => {
                        let class = self.class_of(self.receiver(slots)?);
                        if self[class].serial != serial {
                            selected = self.select(resolved, class)?;
                            place.set(Op::Dispatch { resolved, slots, serial: self[class].serial, selected });
                        }
                        selected
                    }
                    Op::Unlinked(instruction) => match self.link_instruction(instruction, method, place)? {
                        Some(callee) => callee,
                        None => continue,
                    },
                    other => {
                        self.execute(other, method.class)?;
                        continue;
                    }
                };
                self.pins.truncate(activation.pins);
                let Some(result) = self.enter(callee)? else { continue 'frames };
                self.stack.push(result);
                self.safepoint(0)?;
            }
        }
    }

    /// The receiver of a call whose arguments fill `slots`, or a `NullPointerException`.
    #[inline]
    fn receiver(&self, slots: u16) -> Result<Obj> {
        self.stack.get(self.stack.below(slots.into())?).ok_or_else(confused)?.non_null()
    }
}
