//! Predecoded code. An instruction that has linked is rewritten in place to a form that needs no lookup.

use std::cell::Cell;

use loaderspec_classfile::instruction::{Condition, Element, Instruction, Kind, Operator};

use crate::resolution::ResolvedMethod;
use crate::{ClassId, MethodId, Value};

/// The instructions of one method. A jump's target is an index into `ops`.
pub(crate) struct Code {
    pub ops: Box<[Cell<Op>]>,
    /// The offset in the class file of each instruction.
    offsets: Vec<u16>,
    /// The cases of each switch, sorted by key.
    switches: Vec<Vec<(i32, u16)>>,
    pub max_locals: usize,
    pub max_stack: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Op {
    Nop,
    PushInt(i32),
    Push(Value),
    PushWide(Value),
    LoadInt(u16),
    LoadReference(u16),
    Load(u16),
    LoadWide(u16),
    Store(u16),
    StoreWide(u16),
    Iinc(u16, i16),
    /// Pops as many slots as a value of this kind fills.
    Pop(Kind),
    Dup,
    Duplicate {
        count: u8,
        depth: u8,
    },
    Swap,
    IntAdd,
    IntBinary(Operator),
    Binary(Operator, Kind),
    Compare(Kind, i8),
    Neg(Kind),
    Convert(Kind, Kind),
    Narrow(Element),
    If(Condition, u16),
    IfIcmp(Condition, u16),
    IfAcmp(Condition, u16),
    IfNull(Condition, u16),
    Goto(u16),
    Switch {
        cases: u16,
        default: u16,
    },
    Jsr(u16),
    Ret(u16),
    ArrayLength,
    ArrayLoad(Kind),
    PrimitiveStore(Kind),
    ReferenceStore,
    Return,
    Throw,
    MonitorEnter,
    MonitorExit,
    GetField {
        slot: u32,
        element: Element,
    },
    PutField {
        slot: u32,
        element: Element,
    },
    GetStatic {
        class: ClassId,
        slot: u32,
        element: Element,
    },
    PutStatic {
        class: ClassId,
        slot: u32,
        element: Element,
    },
    New(ClassId),
    NewArray {
        class: ClassId,
        dimensions: u8,
    },
    CheckCast(ClassId),
    InstanceOf(ClassId),
    CallStatic(MethodId),
    /// A call on a receiver, with nothing left to select.
    CallSpecial(MethodId),
    /// A virtual or interface call, with the method that it selected for the last class of receiver.
    Dispatch {
        resolved: ResolvedMethod,
        slots: u16,
        serial: u32,
        selected: MethodId,
    },
    /// An index into the class's call sites.
    CallDynamic(u32),
    /// An instruction whose reference has yet to be resolved.
    Unlinked(Instruction),
    /// What only unverified code can reach: the end of the code, or bytes that are no instruction.
    Invalid,
}

impl Code {
    pub fn decode(code: &loaderspec_classfile::Code) -> Self {
        let mut parts = (Vec::with_capacity(code.bytes.len()), Vec::with_capacity(code.bytes.len()));
        parts.extend(code.instructions().map_while(Result::ok));
        let (offsets, instructions) = parts;
        let (max_locals, max_stack) = (code.max_locals.into(), code.max_stack.into());
        let mut decoded = Self { ops: Box::default(), offsets, switches: Vec::new(), max_locals, max_stack };
        let ops = instructions.into_iter().map(|instruction| decoded.translate(instruction, code));
        decoded.ops = ops.chain([Op::Invalid]).map(Cell::new).collect();
        decoded
    }

    fn translate(&mut self, instruction: Instruction, code: &loaderspec_classfile::Code) -> Op {
        let fits = |variable: u16, kind: Kind| usize::from(variable) + kind.slots() <= self.max_locals;
        match instruction {
            Instruction::AconstNull => Op::Push(Value::Null),
            Instruction::Iconst(value) => Op::PushInt(value),
            Instruction::Lconst(value) => Op::PushWide(value.into()),
            Instruction::Fconst(value) => Op::Push(value.into()),
            Instruction::Dconst(value) => Op::PushWide(value.into()),
            Instruction::Load(kind, variable) | Instruction::Store(kind, variable)
                if !fits(variable, kind) =>
            {
                Op::Invalid
            }
            Instruction::Load(Kind::Long | Kind::Double, variable) => Op::LoadWide(variable),
            Instruction::Load(Kind::Int, variable) => Op::LoadInt(variable),
            Instruction::Load(Kind::Reference, variable) => Op::LoadReference(variable),
            Instruction::Load(_, variable) => Op::Load(variable),
            Instruction::Store(Kind::Long | Kind::Double, variable) => Op::StoreWide(variable),
            Instruction::Store(_, variable) => Op::Store(variable),
            Instruction::Iinc(variable, amount) => Op::Iinc(variable, amount),
            Instruction::Binary(Operator::Add, Kind::Int) => Op::IntAdd,
            Instruction::Binary(operator, Kind::Int) => Op::IntBinary(operator),
            Instruction::Binary(operator, kind) => Op::Binary(operator, kind),
            Instruction::Compare(kind, unordered) => Op::Compare(kind, unordered),
            Instruction::Neg(kind) => Op::Neg(kind),
            Instruction::Convert(from, to) => Op::Convert(from, to),
            Instruction::Narrow(to) => Op::Narrow(to),
            Instruction::Nop => Op::Nop,
            Instruction::Pop => Op::Pop(Kind::Int),
            Instruction::Pop2 => Op::Pop(Kind::Long),
            Instruction::Dup => Op::Dup,
            Instruction::DupX1 => Op::Duplicate { count: 1, depth: 1 },
            Instruction::DupX2 => Op::Duplicate { count: 1, depth: 2 },
            Instruction::Dup2 => Op::Duplicate { count: 2, depth: 0 },
            Instruction::Dup2X1 => Op::Duplicate { count: 2, depth: 1 },
            Instruction::Dup2X2 => Op::Duplicate { count: 2, depth: 2 },
            Instruction::Swap => Op::Swap,
            Instruction::If(condition, target) => Op::If(condition, self.index_of(target)),
            Instruction::IfIcmp(condition, target) => Op::IfIcmp(condition, self.index_of(target)),
            Instruction::IfAcmp(condition, target) => Op::IfAcmp(condition, self.index_of(target)),
            Instruction::IfNull(condition, target) => Op::IfNull(condition, self.index_of(target)),
            Instruction::Goto(target) => Op::Goto(self.index_of(target)),
            Instruction::Switch(switch) => {
                let cases = switch.cases(code).map(|(key, target)| (key, self.index_of(target))).collect();
                self.switches.push(cases);
                Op::Switch { cases: self.switches.len() as u16 - 1, default: self.index_of(switch.default) }
            }
            Instruction::Jsr(target) => Op::Jsr(self.index_of(target)),
            Instruction::Ret(variable) => Op::Ret(variable),
            Instruction::ArrayLength => Op::ArrayLength,
            Instruction::ArrayLoad(element) => Op::ArrayLoad(element.kind()),
            Instruction::ArrayStore(Element::Reference) => Op::ReferenceStore,
            Instruction::ArrayStore(element) => Op::PrimitiveStore(element.kind()),
            Instruction::Return(_) => Op::Return,
            Instruction::Athrow => Op::Throw,
            Instruction::MonitorEnter => Op::MonitorEnter,
            Instruction::MonitorExit => Op::MonitorExit,
            other => Op::Unlinked(other),
        }
    }

    /// The index of the instruction at an offset, or of [`Op::Invalid`] if none starts there.
    pub fn index_of(&self, offset: u16) -> u16 {
        self.offsets.binary_search(&offset).unwrap_or(self.offsets.len()) as u16
    }

    pub fn offset_of(&self, index: usize) -> u16 {
        self.offsets.get(index).copied().unwrap_or(u16::MAX)
    }

    pub fn case(&self, cases: u16, key: i32) -> Option<u16> {
        let cases = &self.switches[usize::from(cases)];
        cases.binary_search_by_key(&key, |case| case.0).ok().map(|at| cases[at].1)
    }
}
