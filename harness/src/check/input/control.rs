//! How sure it is that an instruction runs once its method does, and which errors are caught there.

use itertools::Itertools;
use loaderspec_classfile::{Code, ConstantPool, Instruction, names};

/// The conditions around one instruction count up to this many.
const MOST_CONDITIONS: usize = 3;

bitflags::bitflags! {
    /// The kinds of error that some handler swallows. A superset is also the greater number.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Catches: u16 {
        const CAST = 1;
        const NO_CLASS = 1 << 1;
        const NO_METHOD = 1 << 2;
        const NO_FIELD = 1 << 3;
        const ABSTRACT = 1 << 4;
        const ACCESS = 1 << 5;
        const INCOMPATIBLE = 1 << 6;
        const VERSION = 1 << 7;
        const VERIFY = 1 << 8;
        const OTHER_LINKAGE = 1 << 9;
        const SERVICE = 1 << 10;
        /// No kind, but a mark that a handler throws some errors again.
        const PARTLY = 1 << 11;
    }
}

impl Catches {
    /// The kind of an error that the model throws.
    pub fn kind_of(error: &str) -> Self {
        match error.strip_prefix("java/lang/").unwrap_or(error) {
            "ClassCastException" | "ArrayStoreException" | "SecurityException" => Self::CAST,
            "NoClassDefFoundError" => Self::NO_CLASS,
            "NoSuchMethodError" => Self::NO_METHOD,
            "NoSuchFieldError" => Self::NO_FIELD,
            "AbstractMethodError" => Self::ABSTRACT,
            "IllegalAccessError" => Self::ACCESS,
            "IncompatibleClassChangeError" | "InstantiationError" => Self::INCOMPATIBLE,
            "UnsupportedClassVersionError" => Self::VERSION,
            "VerifyError" => Self::VERIFY,
            "java/util/ServiceConfigurationError" => Self::SERVICE,
            _ => Self::OTHER_LINKAGE,
        }
    }

    /// What a handler of `class` is for. One for everything that always throws again, as that of a
    /// `try` with resources does, only cleans up.
    fn of_handler(class: &str, completes: bool) -> Self {
        let all = Self::all() - Self::PARTLY;
        let changes = Self::NO_METHOD | Self::NO_FIELD | Self::ABSTRACT | Self::ACCESS | Self::INCOMPATIBLE;
        match class.strip_prefix("java/lang/").unwrap_or(class) {
            "Throwable" if completes => all,
            "Error" if completes => all - Self::CAST,
            "Exception" | "RuntimeException" if completes => Self::CAST,
            "LinkageError" => all - Self::CAST - Self::SERVICE,
            "IncompatibleClassChangeError" => changes,
            "ClassFormatError" => Self::VERSION,
            "ArrayStoreException" | "SecurityException" | "InstantiationError" => Self::empty(),
            _ => Self::kind_of(class) - Self::OTHER_LINKAGE,
        }
    }
}

/// An instruction, with what stands between the start of its method and a failure of it going uncaught.
#[derive(Clone, Copy)]
pub struct Step {
    pub pc: u16,
    pub instruction: Instruction,
    /// How many branches can go around it.
    pub conditions: u8,
    pub catches: Catches,
    /// Whether the method can still return, rather than throw.
    completes: bool,
}

/// Replaces `steps` with those of a method that use the constant pool or change the flow of control.
/// A branch that only leads to a `throw` is taken to be a
/// check that passes, so it is no condition for the other branch.
pub fn analyse(code: &Code, pool: &ConstantPool, steps: &mut Vec<Step>) {
    steps.clear();
    let (mut pc, mut has_jumps) = (0, false);
    while let Ok((instruction, next)) = code.decode(pc) {
        let jumps = instruction.jumps();
        has_jumps |= jumps;
        if jumps || !instruction.falls_through() || instruction.pool_index().is_some() {
            steps.push(Step { pc, instruction, conditions: 0, catches: Catches::empty(), completes: true });
        }
        pc = next;
    }
    if !has_jumps && code.handlers.is_empty() {
        return;
    }
    find_dead_ends(code, steps);
    count_conditions(code, steps);
    for handler in &code.handlers {
        let class = handler.catch_type.and_then(|index| pool.class(index));
        let completes = completes_at(steps, handler.target) && !exits(code, pool, handler.target);
        let catches = Catches::of_handler(class.map_or(names::THROWABLE, |class| class), completes);
        if !catches.is_empty() {
            let rethrows = catches != Catches::CAST && rethrows(code, handler.target);
            let catches = if rethrows { catches | Catches::PARTLY } else { catches };
            let covered = position(steps, handler.start)..position(steps, handler.end);
            steps[covered].iter_mut().for_each(|step| step.catches |= catches);
        }
    }
}

/// Whether the handler at `start` ends the process before it branches.
fn exits(code: &Code, pool: &ConstantPool, start: u16) -> bool {
    let is_straight = |next: &Instruction| next.falls_through() && !next.jumps();
    let members =
        following(code, start).take_while(is_straight).filter_map(|next| pool.member(next.pool_index()?));
    members
        .map(|member| (&**member.class, &**member.name))
        .any(|called| matches!(called, ("java/lang/System", "exit") | ("java/lang/Runtime", "exit" | "halt")))
}

/// The first instructions from `start` on.
fn following(code: &Code, start: u16) -> impl Iterator<Item = Instruction> {
    let decoded = std::iter::successors(code.decode(start).ok(), |&(_, next)| code.decode(next).ok());
    decoded.take(64).map(|(instruction, _)| instruction)
}

/// Whether the handler at `start` throws what it caught, on some path near its start.
fn rethrows(code: &Code, start: u16) -> bool {
    let mut instructions = following(code, start);
    let Some(store @ Instruction::Store(kind, caught)) = instructions.next() else { return false };
    let throw = (Instruction::Load(kind, caught), Instruction::Athrow);
    instructions.take_while(|&next| next != store).tuple_windows().any(|pair: (_, _)| pair == throw)
}

/// One pass from the end, in which a jump backwards is assumed to lead to a return.
fn find_dead_ends(code: &Code, steps: &mut [Step]) {
    let mut next_completes = false;
    for index in (0..steps.len()).rev() {
        next_completes = match steps[index].instruction {
            Instruction::Return(_) | Instruction::Ret(_) | Instruction::Jsr(_) => true,
            other => {
                next_completes && other.falls_through()
                    || other.jumps() && other.jump_targets(code).any(|target| completes_at(steps, target))
            }
        };
        steps[index].completes = next_completes;
    }
}

fn count_conditions(code: &Code, steps: &mut [Step]) {
    // The targets of the forward jumps that pass over the current instruction.
    let mut ahead: Vec<u16> = Vec::new();
    let (mut may_have_returned, mut is_reached) = (false, true);
    let can_return = steps.first().is_some_and(|step| step.completes);
    for index in 0..steps.len() {
        let Step { pc, instruction, completes, .. } = steps[index];
        let before = ahead.len();
        ahead.retain(|&target| target > pc);
        is_reached |= ahead.len() < before;
        // What nothing before it leads to is a handler, or the body of a loop that tests at its end.
        let is_unusual = !is_reached || can_return && !completes;
        let conditions = ahead.len() + usize::from(may_have_returned);
        steps[index].conditions =
            if is_unusual { MOST_CONDITIONS } else { conditions.min(MOST_CONDITIONS) } as u8;

        for target in instruction.jump_targets(code) {
            let is_choice = target > pc && is_reached && completes_at(steps, target);
            // A switch's further cases add nothing once the count is at its greatest.
            if is_choice && !ahead.contains(&target) && ahead.len() < 64 {
                ahead.push(target);
            }
        }
        may_have_returned |= is_reached && matches!(instruction, Instruction::Return(_));
        is_reached &= instruction.falls_through();
    }
}

fn position(steps: &[Step], pc: u16) -> usize {
    steps.partition_point(|step| step.pc < pc)
}

fn completes_at(steps: &[Step], pc: u16) -> bool {
    steps.get(position(steps, pc)).is_some_and(|step| step.completes)
}
