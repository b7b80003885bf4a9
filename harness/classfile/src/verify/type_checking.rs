//! Verification by type checking (JVMS §4.10.1): one pass, in which every way into an instruction that
//! has a declared frame must fit that frame.

use std::mem::replace;

use smallvec::{SmallVec, smallvec};

use super::checker::{Checked, Checker, malformed, refuse};
use super::stack_map::{Declared, StackMap};
use super::types::Type;
use crate::Instruction;

impl<'a> Checker<'a> {
    pub fn check_against_frames(&mut self) -> Checked {
        self.check_handlers()?;
        if !self.code.scope_bounds.iter().all(|&pc| self.is_boundary(pc)) {
            return malformed("a local variable's scope starts or ends inside an instruction");
        }
        let map = self.read_stack_map()?;
        let mut upcoming = map.frames.iter().peekable();
        // For each handler, the version of the local variables that it was last checked against.
        let mut handled: SmallVec<[u32; 8]> = smallvec![0; self.code.handlers.len()];
        let ranges = self.code.handlers.iter().map(|handler| handler.start..handler.end);
        let covered = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
        let mut falls_through = true;

        while usize::from(self.pc) < self.code.bytes.len() {
            match upcoming.next_if(|declared| declared.pc == self.pc) {
                Some(declared) => self.enter(&map, declared, falls_through)?,
                None if falls_through => {}
                None => return refuse("no stack map frame after an unconditional jump"),
            }
            let (instruction, next) = self.decode()?;
            if covered.contains(&self.pc) {
                self.execute_under_handlers(&map, instruction, &mut handled)?;
            } else {
                self.execute_and_jump(&map, instruction)?;
            }
            falls_through = instruction.falls_through();
            self.pc = next;
        }
        if falls_through { refuse("control runs off the end of the code") } else { Ok(()) }
    }

    #[inline]
    fn execute_and_jump(&mut self, map: &StackMap<'a>, instruction: Instruction) -> Checked {
        self.execute(instruction)?;
        if !instruction.jumps() {
            return Ok(());
        }
        for target in instruction.jump_targets(self.code) {
            self.fit(map, frame_at(map, target)?, None)?;
        }
        Ok(())
    }

    /// A handler must accept the variables as they are before an instruction. A constructor can also
    /// throw when its receiver is already initialised, so HotSpot checks those after the call as well.
    /// Except for a store, it looks at the instruction's operands first.
    fn execute_under_handlers(
        &mut self,
        map: &StackMap<'a>,
        instruction: Instruction,
        handled: &mut [u32],
    ) -> Checked {
        if let Instruction::Store(..) = instruction {
            self.check_handler_frames(map, handled)?;
            return self.execute(instruction);
        }
        let calls_constructor = matches!(instruction, Instruction::Invoke(_, index)
            if self.class.pool.member(index).is_some_and(|method| method.name == crate::names::INIT));
        let before = calls_constructor.then(|| self.frame.locals.clone());
        let was_uninitialized = self.frame.this_uninitialized;
        self.execute_and_jump(map, instruction)?;
        let is_uninitialized = replace(&mut self.frame.this_uninitialized, was_uninitialized);
        if let Some(before) = before {
            let after = replace(&mut self.frame.locals, before);
            self.check_handler_frames(map, handled)?;
            (self.frame.locals, self.locals_version) = (after, self.locals_version + 1);
        }
        self.check_handler_frames(map, handled)?;
        self.frame.this_uninitialized = is_uninitialized;
        Ok(())
    }

    fn check_handler_frames(&mut self, map: &StackMap<'a>, handled: &mut [u32]) -> Checked {
        for (handler, version) in self.code.handlers.iter().zip(handled) {
            if handler.covers(self.pc) && *version != self.locals_version {
                *version = self.locals_version;
                self.fit(map, frame_at(map, handler.target)?, Some(self.caught_by(handler)))?;
            }
        }
        self.spend(self.code.handlers.len())
    }

    /// Makes a declared frame the current one.
    fn enter(&mut self, map: &StackMap<'a>, declared: &Declared, from_previous: bool) -> Checked {
        if from_previous {
            self.fit(map, declared, None)?;
        }
        self.frame.locals.clear();
        self.frame.locals.extend_from_slice(&map.slots[declared.locals.clone()]);
        self.frame.stack.clear();
        self.frame.stack.extend_from_slice(&map.slots[declared.stack.clone()]);
        self.frame.this_uninitialized = declared.this_uninitialized;
        self.locals_version += 1;
        Ok(())
    }

    /// Requires that the current frame is assignable to a declared one. On the way into a handler, the
    /// stack holds only what was `thrown`.
    fn fit(&mut self, map: &StackMap<'a>, declared: &Declared, thrown: Option<Type<'a>>) -> Checked {
        let (locals, stack) = (&map.slots[declared.locals.clone()], &map.slots[declared.stack.clone()]);
        if stack.len() != thrown.map_or(self.frame.stack.len(), |_| 1) {
            return refuse(format!("the stack is not as deep as the frame at offset {} says", declared.pc));
        }
        for (index, &expected) in locals.iter().enumerate() {
            self.assign(self.frame.local(index), expected)?;
        }
        for (index, &expected) in stack.iter().enumerate() {
            self.assign(thrown.unwrap_or_else(|| self.frame.stack[index]), expected)?;
        }
        if self.frame.this_uninitialized && !declared.this_uninitialized {
            return refuse(format!(
                "the frame at offset {} forgets that `this` is uninitialised",
                declared.pc
            ));
        }
        self.spend(locals.len() + stack.len())
    }
}

fn frame_at<'m>(map: &'m StackMap<'_>, target: u16) -> Checked<&'m Declared> {
    map.at(target).map_or_else(|| refuse(format!("no stack map frame at jump target {target}")), Ok)
}
