//! The local variables and operands of all frames. A `long` or a `double` is followed by a
//! [`Value::Void`], so that it fills two slots.

use std::ops::Deref;

use loaderspec_classfile::instruction::Kind;

use crate::abrupt::confused;
use crate::{Result, Value};

/// The slots in use, and spare ones above them that a frame can fill without a check for room.
#[derive(Default)]
pub(crate) struct Stack {
    slots: Vec<Value>,
    used: usize,
}

impl Stack {
    /// Pushes a value in as many slots as it fills: none for the result of a `void` method.
    #[inline]
    pub fn push(&mut self, value: Value) {
        self.make_room(self.used + 2);
        self.slots[self.used] = value;
        self.used += match value {
            Value::Void => 0,
            Value::Long(_) | Value::Double(_) => {
                self.slots[self.used + 1] = Value::Void;
                2
            }
            _ => 1,
        };
    }

    #[inline]
    pub fn pop(&mut self, kind: Kind) -> Result<Value> {
        self.used = self.below(kind.slots())?;
        Ok(self.slots[self.used])
    }

    #[inline]
    pub fn top(&self) -> Result<Value> {
        self.last().copied().ok_or_else(confused)
    }

    /// Where the top `count` slots begin.
    #[inline]
    pub fn below(&self, count: usize) -> Result<usize> {
        self.used.checked_sub(count).ok_or_else(confused)
    }

    #[inline]
    pub fn truncate(&mut self, used: usize) {
        self.used = self.used.min(used);
    }

    /// Adds unset variables up to `variables`, and room for `operands` more slots.
    #[inline]
    pub(super) fn open_frame(&mut self, variables: usize, operands: usize) {
        self.make_room(variables + operands);
        while self.used < variables {
            self.slots[self.used] = Value::Void;
            self.used += 1;
        }
    }

    #[inline]
    fn make_room(&mut self, slots: usize) {
        if self.slots.len() < slots {
            self.slots.resize((2 * slots).max(32), Value::Void);
        }
    }

    /// Lends out the top frame, which begins at `base`.
    #[inline(always)]
    pub(super) fn with_frame<T>(
        &mut self,
        base: usize,
        action: impl FnOnce(&mut Slots) -> Result<T>,
    ) -> Result<T> {
        let mut frame = Slots { top: self.below(base)?, slots: &mut self.slots[base..] };
        let outcome = action(&mut frame);
        self.used = base + frame.top;
        outcome
    }
}

impl Deref for Stack {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.slots[..self.used]
    }
}

/// The variables and operands of one frame, in a form that stays in registers.
pub(super) struct Slots<'a> {
    slots: &'a mut [Value],
    top: usize,
}

impl Slots<'_> {
    #[inline(always)]
    pub fn at(&mut self, slot: usize) -> Result<&mut Value> {
        self.slots.get_mut(slot).ok_or_else(confused)
    }

    /// Pushes one slot.
    #[inline(always)]
    pub fn push(&mut self, value: Value) -> Result<()> {
        *self.at(self.top)? = value;
        self.top += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn push_kind(&mut self, value: Value, kind: Kind) -> Result<()> {
        self.push(value)?;
        if kind.slots() == 2 { self.push(Value::Void) } else { Ok(()) }
    }

    /// Pops one slot.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<&Value> {
        let value = self.slots.get(self.top.wrapping_sub(1)).ok_or_else(confused)?;
        self.top -= 1;
        Ok(value)
    }

    #[inline(always)]
    pub fn pop_int(&mut self) -> Result<i32> {
        if let &Value::Int(value) = self.pop()? { Ok(value) } else { Err(confused()) }
    }

    #[inline(always)]
    pub fn pop_kind(&mut self, kind: Kind) -> Result<&Value> {
        if kind.slots() == 2 {
            self.pop()?;
        }
        self.pop()
    }

    /// Copies the top `count` slots to below the `depth` slots under them.
    #[inline(always)]
    pub fn duplicate(&mut self, count: usize, depth: usize) -> Result<()> {
        let start = self.top.checked_sub(count + depth).ok_or_else(confused)?;
        let moved = self.slots.get_mut(start..self.top + count).ok_or_else(confused)?;
        for slot in (0..count + depth).rev() {
            moved[slot + count] = moved[slot];
        }
        for slot in 0..count {
            moved[slot] = moved[slot + count + depth];
        }
        self.top += count;
        Ok(())
    }
}
