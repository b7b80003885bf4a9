//! The operand stack. A `long` or a `double` is followed by a [`Value::Void`], so that it fills two slots.

use loaderspec_classfile::instruction::Kind;

use crate::abrupt::confused;
use crate::{Obj, Result, Value, Vm};

impl Vm<'_> {
    /// Pushes a value in as many slots as it fills: none for the result of a `void` method.
    #[inline]
    pub(crate) fn push(&mut self, value: Value) {
        match value {
            Value::Void => {}
            Value::Long(_) | Value::Double(_) => self.stack.extend([value, Value::Void]),
            _ => self.stack.push(value),
        }
    }

    /// Pops one slot.
    #[inline]
    pub(super) fn pop(&mut self) -> Result<Value> {
        self.stack.pop().ok_or_else(confused)
    }

    #[inline]
    pub(super) fn pop_kind(&mut self, kind: Kind) -> Result<Value> {
        if kind.slots() == 2 {
            self.stack.pop();
        }
        self.pop()
    }

    #[inline]
    pub(super) fn top(&mut self) -> Result<&mut Value> {
        self.stack.last_mut().ok_or_else(confused)
    }

    #[inline]
    pub(super) fn local(&mut self, base: usize, variable: u16) -> Result<&mut Value> {
        self.stack.get_mut(base + usize::from(variable)).ok_or_else(confused)
    }

    /// Where the top `slots` begin.
    #[inline]
    pub(crate) fn below(&self, slots: usize) -> Result<usize> {
        self.stack.len().checked_sub(slots).ok_or_else(confused)
    }

    /// The receiver of a call whose arguments fill `slots`, or a `NullPointerException`.
    #[inline]
    pub(super) fn receiver(&self, slots: u16) -> Result<Obj> {
        self.stack.get(self.below(slots.into())?).ok_or_else(confused)?.non_null()
    }

    /// Copies the top `count` slots to below the `depth` slots under them.
    pub(super) fn duplicate(&mut self, count: usize, depth: usize) -> Result<()> {
        let (start, copied) = (self.below(count + depth)?, self.below(count)?);
        self.stack.extend_from_within(copied..);
        self.stack[start..].rotate_right(count);
        Ok(())
    }
}
