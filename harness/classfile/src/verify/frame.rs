//! The types of the local variables and the operand stack, and the ways in which instructions change them.

use smallvec::SmallVec;

use super::checker::{Checked, Checker, refuse};
use super::types::Type;
use crate::instruction::Kind;

#[derive(Clone, Default)]
pub(super) struct Frame<'a> {
    /// Variables past the end are `Top`.
    pub locals: SmallVec<[Type<'a>; 12]>,
    pub stack: SmallVec<[Type<'a>; 8]>,
    /// Whether this is a constructor that has yet to call another.
    pub this_uninitialized: bool,
}

impl<'a> Frame<'a> {
    pub fn local(&self, index: usize) -> Type<'a> {
        self.locals.get(index).copied().unwrap_or(Type::Top)
    }
}

impl<'a> Checker<'a> {
    #[inline]
    pub fn push(&mut self, value: Type<'a>) -> Checked {
        self.frame.stack.push(value);
        if value.is_wide() {
            self.frame.stack.push(Type::SecondHalf);
        }
        self.check_stack_depth()
    }

    #[inline]
    fn check_stack_depth(&self) -> Checked {
        if self.frame.stack.len() > self.code.max_stack.into() {
            return refuse("operand stack overflow");
        }
        Ok(())
    }

    #[inline]
    pub fn pop_slot(&mut self) -> Checked<Type<'a>> {
        self.frame.stack.pop().map_or_else(|| refuse("operand stack underflow"), Ok)
    }

    /// Pops a value that must be assignable to `expected`, and returns its own type.
    #[inline]
    pub fn pop(&mut self, expected: Type<'a>) -> Checked<Type<'a>> {
        if expected.is_wide() {
            let second = self.pop_slot()?;
            self.assign(second, Type::SecondHalf)?;
        }
        let actual = self.pop_slot()?;
        self.assign(actual, expected).map(|()| actual)
    }

    /// Pops any reference, initialised or not.
    pub fn pop_reference(&mut self) -> Checked<Type<'a>> {
        let actual = self.pop_slot()?;
        if actual.is_reference() { Ok(actual) } else { Self::mismatch(actual, "a reference") }
    }

    /// Checks that the `count` slots under the top `above` hold whole values, and returns where they start.
    fn whole_values(&self, count: usize, above: usize) -> Checked<usize> {
        let stack = &self.frame.stack;
        let Some(start) = stack.len().checked_sub(count + above) else {
            return refuse("operand stack underflow");
        };
        let slots = &stack[start..start + count];
        if slots.first() == Some(&Type::SecondHalf) || slots.contains(&Type::Top) {
            return refuse("a stack instruction splits a value or touches an unusable one");
        }
        Ok(start)
    }

    /// `pop` and `pop2`.
    pub fn discard(&mut self, count: usize) -> Checked {
        self.whole_values(count, 0).map(|start| self.frame.stack.truncate(start))
    }

    /// The `dup` family: copies the top `count` slots to below the `under` slots beneath them.
    pub fn duplicate(&mut self, count: usize, under: usize) -> Checked {
        let (top, destination) = (self.whole_values(count, 0)?, self.whole_values(under, count)?);
        for index in top..top + count {
            self.frame.stack.push(self.frame.stack[index]);
        }
        self.frame.stack[destination..].rotate_right(if under == 0 { 0 } else { count });
        self.check_stack_depth()
    }

    pub fn swap(&mut self) -> Checked {
        let (first, second) = (self.whole_values(1, 0)?, self.whole_values(1, 1)?);
        self.frame.stack.swap(first, second);
        Ok(())
    }

    /// The type of a local variable, which must be of the given kind.
    pub fn local(&mut self, kind: Kind, index: u16) -> Checked<Type<'a>> {
        let actual = self.frame.local(self.local_index(kind, index)?);
        match kind {
            Kind::Reference if actual.is_reference() => Ok(actual),
            Kind::Reference => Self::mismatch(actual, "a reference"),
            _ => self.assign(actual, Type::of_kind(kind)).map(|()| actual),
        }
    }

    pub fn store(&mut self, kind: Kind, index: u16) -> Checked {
        let value = match (kind, self.frame.stack.last()) {
            (Kind::Reference, Some(Type::ReturnAddress(_))) => self.pop_slot()?,
            (Kind::Reference, _) => self.pop_reference()?,
            _ => self.pop(Type::of_kind(kind))?,
        };
        let start = self.local_index(kind, index)?;
        let (end, locals) = (start + kind.slots(), &mut self.frame.locals);
        if locals.len() < end {
            locals.resize(end, Type::Top);
        }
        // Overwriting half of a long or double spoils its other half.
        if locals[start] == Type::SecondHalf {
            locals[start - 1] = Type::Top;
        }
        if let Some(after @ Type::SecondHalf) = locals.get_mut(end) {
            *after = Type::Top;
        }
        locals[end - 1] = Type::SecondHalf;
        locals[start] = value;
        self.locals_version += 1;
        Ok(())
    }

    /// Gives every copy of a value a new type.
    pub fn replace_all(&mut self, old: Type<'a>, new: Type<'a>) -> Checked {
        let Frame { locals, stack, .. } = &mut self.frame;
        locals.iter_mut().chain(stack).filter(|slot| **slot == old).for_each(|slot| *slot = new);
        self.locals_version += 1;
        self.spend(self.frame.locals.len() + self.frame.stack.len())
    }
}
