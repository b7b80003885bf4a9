//! Verification by type inference (JVMS §4.10.2), for methods without stack map frames.
//!
//! Where paths with different reference types meet, the JVMS takes their nearest common superclass,
//! which means loading both. Here the slot gets the *set* of those types, and each use asks about every
//! member. That is as safe and needs no loader. The one visible difference is that a class which HotSpot
//! loads only for such a merge is not loaded.
//!
//! A subroutine is checked once for each of its callers: frames that hold different return addresses are
//! kept apart rather than merged.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::smallvec;

use super::checker::{Checked, Checker, refuse};
use super::frame::Frame;
use super::types::Type;
use crate::Instruction;

/// The frames found so far at the offsets where paths can meet.
#[derive(Default)]
struct Flow<'a> {
    frames: BTreeMap<u16, Vec<Frame<'a>>>,
    /// The offsets and positions of the frames that have changed since they were last followed.
    pending: BTreeSet<(u16, usize)>,
}

impl<'a> Checker<'a> {
    pub fn infer(&mut self) -> Checked {
        self.is_inferring = true;
        self.code.handlers.iter().try_for_each(|handler| self.check_handler_offsets(handler))?;
        self.check_handlers()?;
        let mut flow = self.find_meeting_points()?;
        self.flow_to(&mut flow, 0)?;
        while let Some((pc, position)) = flow.pending.pop_first() {
            self.pc = pc;
            self.frame = flow.frames[&pc][position].clone();
            self.follow(&mut flow)?;
        }
        Ok(())
    }

    fn find_meeting_points(&mut self) -> Checked<Flow<'a>> {
        let mut flow = Flow::default();
        flow.frames.extend(self.code.handlers.iter().map(|handler| (handler.target, Vec::new())));
        while usize::from(self.pc) < self.code.bytes.len() {
            let (instruction, next) = self.decode()?;
            self.check_operands(instruction)?;
            for target in instruction.jump_targets(self.code) {
                if !self.is_instruction(target) {
                    return refuse("a jump into the middle of an instruction");
                }
                flow.frames.insert(target, Vec::new());
            }
            self.pc = next;
        }
        Ok(flow)
    }

    /// Follows the current frame up to the next jump or meeting point.
    fn follow(&mut self, flow: &mut Flow<'a>) -> Checked {
        loop {
            let (instruction, next) = self.decode()?;
            self.flow_to_handlers(flow)?;
            match instruction {
                Instruction::Jsr(_) => self.push(Type::ReturnAddress(next))?,
                Instruction::Ret(index) => return self.return_from_subroutine(flow, index),
                _ => self.execute(instruction)?,
            }
            for target in instruction.jump_targets(self.code) {
                self.flow_to(flow, target)?;
            }
            if !instruction.falls_through() {
                return Ok(());
            }
            if flow.frames.contains_key(&next) || !self.is_instruction(next) {
                return self.flow_to(flow, next);
            }
            self.pc = next;
        }
    }

    fn return_from_subroutine(&mut self, flow: &mut Flow<'a>, index: u16) -> Checked {
        let address = self.frame.local(index.into());
        let Type::ReturnAddress(target) = address else { return Self::mismatch(address, "a return address") };
        self.replace_all(address, Type::Top)?;
        self.flow_to(flow, target)
    }

    fn flow_to_handlers(&mut self, flow: &mut Flow<'a>) -> Checked {
        let pc = self.pc;
        for handler in self.code.handlers.iter().filter(|handler| handler.covers(pc)) {
            let stack = std::mem::replace(&mut self.frame.stack, smallvec![]);
            self.push(self.caught_by(handler))?;
            self.flow_to(flow, handler.target)?;
            self.frame.stack = stack;
        }
        self.spend(self.code.handlers.len() + 1)
    }

    /// Merges the current frame into what is known at `target`.
    fn flow_to(&mut self, flow: &mut Flow<'a>, target: u16) -> Checked {
        if !self.is_instruction(target) {
            return refuse("control runs off the end of the code");
        }
        let known = flow.frames.entry(target).or_default();
        let size = self.frame.locals.len() + self.frame.stack.len() + 1;
        self.spend(size * (known.len() + 1))?;
        match known.iter().position(|frame| return_addresses(frame).eq(return_addresses(&self.frame))) {
            Some(position) => {
                if self.merge_into(&mut known[position])? {
                    flow.pending.insert((target, position));
                }
            }
            None => {
                self.keep(size + size_of::<Frame<'_>>() / size_of::<Type<'_>>())?;
                flow.pending.insert((target, known.len()));
                known.push(self.frame.clone());
            }
        }
        Ok(())
    }

    /// Widens `known` to cover the current frame, and says whether that changed it.
    fn merge_into(&mut self, known: &mut Frame<'a>) -> Checked<bool> {
        if known.stack.len() != self.frame.stack.len() {
            return refuse("paths meet with stacks of different depths");
        }
        let mut changed = self.frame.this_uninitialized && !known.this_uninitialized;
        known.this_uninitialized |= changed;
        for (index, slot) in known.locals.iter_mut().enumerate() {
            let merged = self.merge(*slot, self.frame.local(index))?;
            changed |= std::mem::replace(slot, merged) != merged;
        }
        for (index, slot) in known.stack.iter_mut().enumerate() {
            let merged = self.merge(*slot, self.frame.stack[index])?;
            if merged == Type::Top && *slot != Type::Top {
                return refuse("paths meet with different types on the stack");
            }
            changed |= std::mem::replace(slot, merged) != merged;
        }
        Ok(changed)
    }

    /// The narrowest type that covers both. It is `known` itself if that covers `other` already.
    pub fn merge(&mut self, known: Type<'a>, other: Type<'a>) -> Checked<Type<'a>> {
        Ok(match (known, other) {
            _ if known == other => known,
            _ if !known.is_initialized_reference() || !other.is_initialized_reference() => Type::Top,
            (Type::Null, either) | (either, Type::Null) => either,
            _ => {
                let (mut members, others) = (self.alternatives(known), self.alternatives(other));
                self.spend(members.len() * others.len())?;
                let new: Vec<_> = others.into_iter().filter(|other| !members.contains(other)).collect();
                if new.is_empty() {
                    return Ok(known);
                }
                members.extend(new);
                self.keep(members.len())?;
                self.unions.push(members.into_vec());
                Type::Union(self.unions.len() - 1)
            }
        })
    }
}

/// The return addresses in a frame, each with its place.
fn return_addresses<'f>(frame: &'f Frame<'_>) -> impl Iterator<Item = (usize, u16)> + 'f {
    let slots = frame.stack.iter().chain(&frame.locals).enumerate();
    slots.filter_map(
        |(place, slot)| if let &Type::ReturnAddress(to) = slot { Some((place, to)) } else { None },
    )
}
