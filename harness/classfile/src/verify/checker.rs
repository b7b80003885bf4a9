//! The state that type checking and type inference share while they go through one method.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::assignability::Asked;
use super::frame::Frame;
use super::types::{Reference, Type};
use super::{Question, Refusal, TypeCheck};
use crate::{ClassFile, Code, Handler, Instruction, Method, descriptor, names};

/// How many slots one method may have compared or copied. Real methods need a few million at the very
/// most; without a limit, a crafted one could take hours.
const WORK_LIMIT: usize = 200_000_000;
/// How many slots the frames of one method may hold between them.
const SLOT_LIMIT: usize = 8_000_000;

/// The error is boxed to keep the common path small. [`Checker::run`] fills in its offset.
pub(super) type Checked<T = ()> = Result<T, Box<Refusal>>;

#[cold]
pub(super) fn refuse<T>(reason: impl Into<String>) -> Checked<T> {
    Err(Box::new(Refusal { pc: 0, reason: reason.into(), malformed: false }))
}

#[cold]
pub(super) fn malformed<T>(reason: impl Into<String>) -> Checked<T> {
    Err(Box::new(Refusal { pc: 0, reason: reason.into(), malformed: true }))
}

pub(super) struct Checker<'a> {
    pub class: &'a ClassFile,
    pub method: &'a Method,
    pub code: &'a Code,
    /// The type of an initialised `this`.
    pub this: Reference<'a>,
    /// The offset of the instruction being checked.
    pub pc: u16,
    /// The types before that instruction, and then after it.
    pub frame: Frame<'a>,
    /// Changes whenever the frame's local variables may have.
    pub locals_version: u32,
    /// Whether types are being inferred rather than checked against frames.
    pub is_inferring: bool,
    /// Whether the `StackMapTable` cannot even be decoded. HotSpot then does not fall back on inference.
    pub has_unreadable_frames: bool,
    /// The members of each [`Type::Union`].
    pub unions: Vec<Vec<Reference<'a>>>,
    pub questions: Vec<(u16, Question)>,
    pub asked: FxHashSet<Asked<'a>>,
    /// One bit for each offset, set where an instruction starts.
    starts: SmallVec<[u64; 4]>,
    work: usize,
    slots: usize,
}

impl<'a> Checker<'a> {
    pub fn new(class: &'a ClassFile, method: &'a Method, code: &'a Code) -> Self {
        let this = Reference::of_class(&class.name);
        let mut frame = Frame::default();
        if !method.flags.is_static() {
            frame.this_uninitialized = method.name == names::INIT && class.super_class.is_some();
            frame.locals.push(if frame.this_uninitialized {
                Type::UninitializedThis
            } else {
                Type::Reference(this)
            });
        }
        for parameter in descriptor::parameters(&method.descriptor).map(Type::of_descriptor) {
            frame.locals.push(parameter);
            frame.locals.extend(parameter.is_wide().then_some(Type::SecondHalf));
        }
        Self {
            class,
            method,
            code,
            this,
            pc: 0,
            frame,
            locals_version: 1,
            is_inferring: false,
            has_unreadable_frames: false,
            unions: Vec::new(),
            questions: Vec::new(),
            asked: FxHashSet::default(),
            starts: smallvec![0; code.bytes.len() / 64 + 1],
            work: 0,
            slots: 0,
        }
    }

    /// Finds the instructions, and then goes through them with `check`.
    pub fn run(&mut self, check: fn(&mut Self) -> Checked) -> TypeCheck {
        let outcome = self.find_instructions().and_then(|()| check(self));
        let refusal = outcome.err().map(|refusal| Refusal { pc: self.pc, ..*refusal });
        TypeCheck { questions: std::mem::take(&mut self.questions), refusal }
    }

    fn find_instructions(&mut self) -> Checked {
        while usize::from(self.pc) < self.code.bytes.len() {
            self.starts[usize::from(self.pc / 64)] |= 1 << (self.pc % 64);
            self.pc = self.code.skip(self.pc).map_or_else(|| refuse("illegal instruction"), Ok)?;
        }
        self.pc = 0;
        Ok(())
    }

    pub fn check_handler_offsets(&mut self, handler: &Handler) -> Checked {
        self.pc = handler.target;
        if ![handler.start, handler.end, handler.target].into_iter().all(|pc| self.is_boundary(pc)) {
            return malformed("an exception handler's offset is inside an instruction");
        }
        Ok(())
    }

    pub fn check_handlers(&mut self) -> Checked {
        for handler in &self.code.handlers {
            self.check_handler_offsets(handler)?;
            self.assign(self.caught_by(handler), Type::class(names::THROWABLE))?;
        }
        self.pc = 0;
        Ok(())
    }

    /// The instruction being checked, and the offset of the next.
    #[inline(always)]
    pub fn decode(&self) -> Checked<(Instruction, u16)> {
        self.code.decode(self.pc).or_else(|_| refuse("illegal instruction"))
    }

    pub fn is_instruction(&self, pc: u16) -> bool {
        self.starts.get(usize::from(pc / 64)).is_some_and(|bits| bits >> (pc % 64) & 1 == 1)
    }

    /// Whether an instruction starts at `pc`, or the code ends there.
    pub fn is_boundary(&self, pc: u16) -> bool {
        self.is_instruction(pc) || usize::from(pc) == self.code.bytes.len()
    }

    pub fn caught_by(&self, handler: &Handler) -> Type<'a> {
        let class = handler.catch_type.and_then(|index| self.class.pool.class(index));
        Type::class(class.map_or(names::THROWABLE, |name| name))
    }

    /// Accounts for looking at so many slots.
    pub fn spend(&mut self, slots: usize) -> Checked {
        self.work += slots;
        if self.work > WORK_LIMIT || self.slots > SLOT_LIMIT {
            return refuse("the method is beyond the limit on the size of its frames");
        }
        Ok(())
    }

    /// Accounts for keeping so many slots.
    pub fn keep(&mut self, slots: usize) -> Checked {
        self.slots += slots;
        self.spend(slots)
    }
}
