//! Decodes the `StackMapTable` attribute (JVMS §4.7.4). classfile-parser's decoder is not used, because
//! it panics on a damaged table.

use std::ops::Range;

use super::checker::{Checked, Checker, malformed, refuse};
use super::types::Type;
use crate::Instruction;
use crate::reader::Input;

/// The frames that a method declares, by ascending offset.
#[derive(Default)]
pub(super) struct StackMap<'a> {
    pub frames: Vec<Declared>,
    /// The slots of all frames. Those that repeat their predecessor's local variables share them.
    pub slots: Vec<Type<'a>>,
}

pub(super) struct Declared {
    pub pc: u16,
    pub locals: Range<usize>,
    pub stack: Range<usize>,
    pub this_uninitialized: bool,
}

impl StackMap<'_> {
    pub fn at(&self, pc: u16) -> Option<&Declared> {
        self.frames.binary_search_by_key(&pc, |frame| frame.pc).ok().map(|index| &self.frames[index])
    }
}

impl<'a> Checker<'a> {
    /// Decodes the method's table. The current frame must still be the initial one.
    pub fn read_stack_map(&mut self) -> Checked<StackMap<'a>> {
        let Some(bytes @ [_, ..]) = self.code.stack_map.as_deref() else { return Ok(StackMap::default()) };
        let mut slots = Vec::with_capacity(self.frame.locals.len() + bytes.len());
        slots.extend_from_slice(&self.frame.locals);
        let mut reader = Reader { locals: 0..slots.len(), slots, input: Input(bytes), checker: self };

        let count = reader.word()?;
        let mut frames: Vec<Declared> = Vec::with_capacity(bytes.len().min(count.into()));
        for _ in 0..count {
            frames.push(reader.frame(frames.last().map(|previous| previous.pc))?);
        }
        if !reader.input.0.is_empty() {
            return reader.unreadable("is longer than its frames");
        }
        Ok(StackMap { frames, slots: reader.slots })
    }
}

struct Reader<'a, 'c> {
    checker: &'c mut Checker<'a>,
    input: Input<'a>,
    slots: Vec<Type<'a>>,
    /// The local variables of the latest frame.
    locals: Range<usize>,
}

impl<'a> Reader<'a, '_> {
    fn frame(&mut self, previous_pc: Option<u16>) -> Checked<Declared> {
        let kept_before = self.slots.len();
        let kind = self.byte()?;
        let delta = match kind {
            0..128 => (kind % 64).into(),
            128..247 => return self.unreadable("has a frame of a reserved type"),
            247.. => self.word()?,
        };
        match kind {
            248..=250 => self.chop(251 - kind)?,
            252..=254 => {
                let start = self.slots.len();
                self.slots.extend_from_within(self.locals.clone());
                self.locals = start..self.types((kind - 251).into())?.end;
            }
            255 => self.locals = self.word().and_then(|count| self.types(count))?,
            _ => {}
        }
        let stack_count = if kind == 255 { self.word()? } else { matches!(kind, 64..128 | 247).into() };
        let (locals, stack) = (self.locals.clone(), self.types(stack_count)?);

        let code = self.checker.code;
        if locals.len() > code.max_locals.into() || stack.len() > code.max_stack.into() {
            return damaged("has a frame that is too large");
        }
        self.checker.keep(self.slots.len() - kept_before)?;
        self.checker.spend(locals.len())?;
        let pc = previous_pc.map_or(Some(delta), |previous| previous.checked_add(delta)?.checked_add(1));
        let Some(pc) = pc.filter(|&pc| self.checker.is_instruction(pc)) else {
            return refuse("a stack map frame where no instruction starts");
        };
        let this_uninitialized = self.slots[locals.clone()].contains(&Type::UninitializedThis);
        Ok(Declared { pc, this_uninitialized, locals, stack })
    }

    fn chop(&mut self, count: u8) -> Checked {
        for _ in 0..count {
            self.locals.end -= match self.slots[self.locals.clone()].last() {
                None => return damaged("drops more variables than there are"),
                Some(Type::SecondHalf) => 2,
                Some(_) => 1,
            };
        }
        Ok(())
    }

    /// Appends the next `count` types to `slots`.
    fn types(&mut self, count: u16) -> Checked<Range<usize>> {
        let start = self.slots.len();
        for _ in 0..count {
            let value = self.verification_type()?;
            self.slots.push(value);
            self.slots.extend(value.is_wide().then_some(Type::SecondHalf));
        }
        Ok(start..self.slots.len())
    }

    fn verification_type(&mut self) -> Checked<Type<'a>> {
        Ok(match self.byte()? {
            0 => Type::Top,
            1 => Type::Int,
            2 => Type::Float,
            3 => Type::Double,
            4 => Type::Long,
            5 => Type::Null,
            6 => Type::UninitializedThis,
            7 => match self.checker.class.pool.class(self.word()?) {
                Some(name) => Type::class(name),
                None => return self.unreadable("names a constant that is not a class"),
            },
            8 => {
                let pc = self.word()?;
                let is_new = matches!(self.checker.code.decode(pc), Ok((Instruction::New(_), _)));
                if !is_new || !self.checker.is_instruction(pc) {
                    return damaged("has an uninitialised object that no `new` made");
                }
                Type::Uninitialized(pc)
            }
            _ => return self.unreadable("has an unknown type"),
        })
    }

    fn unreadable<T>(&mut self, fault: &str) -> Checked<T> {
        self.checker.has_unreadable_frames = true;
        damaged(fault)
    }

    fn byte(&mut self) -> Checked<u8> {
        self.input.byte().or_else(|_| self.unreadable("is cut short"))
    }

    fn word(&mut self) -> Checked<u16> {
        self.input.word().or_else(|_| self.unreadable("is cut short"))
    }
}

fn damaged<T>(fault: &str) -> Checked<T> {
    malformed(format!("the StackMapTable {fault}"))
}
