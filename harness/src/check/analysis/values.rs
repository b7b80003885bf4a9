//! Where the references in one method come from. One pass in the order of the code is enough for that,
//! apart from values that go round a loop.

use loaderspec_classfile::instruction::{Invoke, Operator};
use loaderspec_classfile::{ClassFile, Constant, ConstantPool, Instruction, Method, descriptor};
use rustc_hash::FxHashMap;

/// Methods with more variables than this are not looked into, and a slot has at most this many origins.
const MOST: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    /// The argument in this slot, where `this` is the first.
    Argument(usize),
    /// The result of the instruction at this offset.
    Result(u16),
}

type Slot = Vec<Origin>;

/// Each instruction by its offset, with the origins of the slots that it takes from the stack.
pub(super) type Operands = std::collections::BTreeMap<u16, (Instruction, Vec<Slot>)>;

#[derive(Clone, Default)]
struct State {
    locals: Vec<Slot>,
    stack: Vec<Slot>,
}

/// The operands of the instructions of a method that has passed verification.
pub(super) fn operands(class: &ClassFile, method: &Method) -> Operands {
    let mut operands = Operands::new();
    let Some(code) =
        method.code.as_ref().filter(|code| usize::from(code.max_locals.max(code.max_stack)) <= MOST)
    else {
        return operands;
    };
    let locals = (0..code.max_locals.into()).map(|slot| vec![Origin::Argument(slot)]).collect();
    let (mut state, mut ahead) = (State { locals, stack: Vec::new() }, FxHashMap::<u16, State>::default());
    let mut falls_through = true;
    for (pc, instruction) in code.instructions().flatten() {
        match ahead.remove(&pc) {
            Some(jumped) if falls_through => state.merge(&jumped),
            Some(jumped) => state = jumped,
            None if code.handlers.iter().any(|handler| handler.target == pc) => {
                state.stack = vec![Slot::new()]
            }
            None => {}
        }
        let (pops, pushes) = effect(instruction, &class.pool);
        let popped = state.stack.split_off(state.stack.len().saturating_sub(pops));
        state.push_results(pc, instruction, &popped, pushes);
        for target in instruction.jump_targets(code).filter(|&target| target > pc) {
            ahead.entry(target).and_modify(|other| other.merge(&state)).or_insert_with(|| state.clone());
        }
        falls_through = instruction.falls_through();
        operands.insert(pc, (instruction, popped));
    }
    operands
}

impl State {
    fn push_results(&mut self, pc: u16, instruction: Instruction, popped: &[Slot], pushes: usize) {
        use Instruction::*;
        match instruction {
            Load(_, local) => self.stack.extend(self.locals.iter().skip(local.into()).take(pushes).cloned()),
            Store(_, local) => self
                .locals
                .iter_mut()
                .skip(local.into())
                .zip(popped)
                .for_each(|(to, from)| to.clone_from(from)),
            Swap => self.stack.extend(popped.iter().rev().cloned()),
            Dup | DupX1 | DupX2 | Dup2 | Dup2X1 | Dup2X2 => {
                let copied = &popped[(2 * popped.len()).saturating_sub(pushes)..];
                self.stack.extend(copied.iter().chain(popped).cloned());
            }
            _ => self.stack.extend(vec![vec![Origin::Result(pc)]; pushes]),
        }
    }

    fn merge(&mut self, other: &Self) {
        let pairs = self.locals.iter_mut().zip(&other.locals).chain(self.stack.iter_mut().zip(&other.stack));
        for (slot, more) in pairs {
            for origin in more {
                if slot.len() < MOST && !slot.contains(origin) {
                    slot.push(*origin);
                }
            }
        }
    }
}

/// How many slots an instruction pops and pushes.
fn effect(instruction: Instruction, pool: &ConstantPool) -> (usize, usize) {
    use Instruction::*;
    let types = |index| match pool.get(index) {
        Some(Constant::Member(member)) => member.descriptor.as_str(),
        Some(Constant::InvokeDynamic(site)) => site.descriptor.as_str(),
        _ => "",
    };
    let field = |index| descriptor::slots(types(index));
    let call = |index, receiver: bool| {
        let method = types(index);
        (
            descriptor::parameter_slots(method) + usize::from(receiver),
            descriptor::slots(descriptor::result(method)),
        )
    };
    match instruction {
        Nop | Goto(_) | Iinc(..) | Ret(_) => (0, 0),
        AconstNull | Iconst(_) | Fconst(_) | Ldc(_) | New(_) | Jsr(_) => (0, 1),
        Lconst(_) | Dconst(_) | Ldc2(_) => (0, 2),
        Load(kind, _) => (0, kind.slots()),
        Store(kind, _) => (kind.slots(), 0),
        Return(kind) => (kind.map_or(0, |kind| kind.slots()), 0),
        ArrayLoad(element) => (2, element.kind().slots()),
        ArrayStore(element) => (2 + element.kind().slots(), 0),
        Pop | If(..) | IfNull(..) | Switch(_) | Athrow | MonitorEnter | MonitorExit => (1, 0),
        Pop2 | IfIcmp(..) | IfAcmp(..) => (2, 0),
        Dup => (1, 2),
        DupX1 => (2, 3),
        DupX2 => (3, 4),
        Dup2 => (2, 4),
        Dup2X1 => (3, 5),
        Dup2X2 => (4, 6),
        Swap => (2, 2),
        Binary(Operator::Shl | Operator::Shr | Operator::Ushr, kind) => (kind.slots() + 1, kind.slots()),
        Binary(_, kind) => (2 * kind.slots(), kind.slots()),
        Neg(kind) => (kind.slots(), kind.slots()),
        Convert(from, to) => (from.slots(), to.slots()),
        Compare(kind, _) => (2 * kind.slots(), 1),
        Narrow(_) | NewArray(_) | ANewArray(_) | ArrayLength | CheckCast(_) | InstanceOf(_) => (1, 1),
        MultiANewArray(_, dimensions) => (dimensions.into(), 1),
        GetStatic(index) => (0, field(index)),
        PutStatic(index) => (field(index), 0),
        GetField(index) => (1, field(index)),
        PutField(index) => (1 + field(index), 0),
        Invoke(how, index) => call(index, how != self::Invoke::Static),
        InvokeDynamic(index) => call(index, false),
    }
}
