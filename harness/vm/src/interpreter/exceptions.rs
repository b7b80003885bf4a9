//! Throwing and catching (JVMS §2.10).

use loaderspec_classfile::Handler;

use super::Activation;
use crate::{Abrupt, MethodId, Obj, Result, Vm};

/// HotSpot keeps this many frames of a stack trace.
const MAX_TRACE: usize = 1024;

/// The running methods, innermost first, each with the offset of its current instruction.
pub(crate) type Backtrace = Vec<(MethodId, u16)>;

impl Vm<'_> {
    /// Pops frames until one has a handler, and goes there. Fails once the activation has no frame left.
    #[cold]
    pub(super) fn unwind(&mut self, mut abrupt: Abrupt, activation: Activation) -> Result<()> {
        self.attach_backtrace(&mut abrupt);
        while let Some(frame) = self.frames[activation.frames..].last() {
            let (method, base) = (frame.method, frame.base);
            if let Some(code) = frame.code.clone().filter(|_| !matches!(abrupt, Abrupt::Halt(_))) {
                match self.find_handler(method, code.offset_of(frame.next.saturating_sub(1)), &abrupt) {
                    Ok(None) => {}
                    Ok(Some((target, thrown))) => {
                        self.stack.truncate(base + code.max_locals);
                        self.stack.push(thrown.into());
                        self.frames
                            .last_mut()
                            .into_iter()
                            .for_each(|frame| frame.next = code.index_of(target).into());
                        // Throwing allocates. A heap that stays full fails the handler's next allocation.
                        self.pins.truncate(activation.pins);
                        self.safepoint(0).ok();
                        return Ok(());
                    }
                    Err(another) => {
                        abrupt = another;
                        self.attach_backtrace(&mut abrupt);
                    }
                }
            }
            self.leave();
        }
        Err(abrupt)
    }

    fn find_handler(&mut self, method: MethodId, offset: u16, abrupt: &Abrupt) -> Result<Option<(u16, Obj)>> {
        let handlers = self.bytecode(method).into_iter().flat_map(|code| &code.handlers);
        let covering: smallvec::SmallVec<[Handler; 4]> =
            handlers.filter(|handler| handler.covers(offset)).copied().collect();
        if covering.is_empty() {
            return Ok(None);
        }
        self.take_step()?;
        let thrown = self.throwable(abrupt)?;
        for handler in covering {
            let caught =
                handler.catch_type.map(|index| self.resolve_class_ref(method.class, index)).transpose()?;
            if caught.is_none_or(|caught| self.is_subtype(self.class_of(thrown), caught)) {
                return Ok(Some((handler.target, thrown)));
            }
        }
        Err(Abrupt::Thrown(thrown))
    }

    /// Gives a throwable that was just raised the stack of this moment.
    pub(super) fn attach_backtrace(&mut self, abrupt: &mut Abrupt) {
        if let Abrupt::Raised(raised) = abrupt {
            raised.backtrace.get_or_insert_with(|| self.backtrace(0));
        }
    }

    /// The stack without its `skipped` innermost frames. As in HotSpot, a lambda's own frame is hidden.
    pub(crate) fn backtrace(&mut self, skipped: usize) -> Backtrace {
        self.steps_left = self.steps_left.saturating_sub(self.frames.len().min(MAX_TRACE) as u64);
        let frames =
            self.frames.iter().rev().skip(skipped).filter(|frame| self[frame.method.class].lambda.is_none());
        let offset = |frame: &super::Frame| {
            frame.code.as_ref().map_or(0, |code| code.offset_of(frame.next.saturating_sub(1)))
        };
        frames.take(MAX_TRACE).map(|frame| (frame.method, offset(frame))).collect()
    }
}
