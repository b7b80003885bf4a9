//! Tells the class literals through which a class's code may come to run from those that are only looked at.

use loaderspec_classfile::{ClassFile, Constant, Instruction, Method};
use rustc_hash::FxHashSet;

use super::values::{self, Origin};
use super::{Analysis, Place, key};
use crate::check::input::is_lookup;

/// Parts of the names of the methods of `Class` that give access to a class's code.
const LEADS_TO_CODE: [&str; 6] =
    ["newInstance", "Constructor", "Method", "Field", "EnumConstants", "asSubclass"];

impl<'a> Analysis<'a> {
    /// Whether the literal at a place is used for more than naming, logging, locking or testing.
    pub(super) fn escapes(&mut self, Place { method, pc }: Place<'a>) -> bool {
        let (class, library) = (&self.jvm[method.class], self.library);
        let read = || {
            let file = library.reread(class.jar?, &class.name)?;
            looked_at(&file, file.methods.get(usize::from(method.index?))?)
        };
        !self.looked_at.entry(key(method)).or_insert_with(|| read().unwrap_or_default()).contains(&pc)
    }
}

/// The offsets of the constants that a method only looks at. With a lookup by name, even a name leads to code.
fn looked_at(class: &ClassFile, method: &Method) -> Option<FxHashSet<u16>> {
    let operands = values::operands(class, method);
    let constants =
        operands.iter().filter(|(_, (instruction, _))| matches!(instruction, Instruction::Ldc(_)));
    let mut looked_at: FxHashSet<_> = constants.map(|(&pc, _)| pc).collect();
    for (instruction, slots) in operands.values() {
        let member = instruction.pool_index().and_then(|index| class.pool.member(index));
        if member.is_some_and(|member| is_lookup(member.name)) {
            return None;
        }
        for origin in slots.iter().flatten().filter(|_| !only_looks(*instruction, class)) {
            if let Origin::Result(pc) = origin {
                looked_at.remove(pc);
            }
        }
    }
    Some(looked_at)
}

fn only_looks(instruction: Instruction, class: &ClassFile) -> bool {
    use Instruction::*;
    match (instruction, instruction.pool_index().and_then(|index| class.pool.get(index))) {
        (Store(..) | Pop | Dup | DupX1 | Swap | IfAcmp(..) | IfNull(..) | MonitorEnter | MonitorExit, _) => {
            true
        }
        (InvokeDynamic(_), Some(Constant::InvokeDynamic(site))) => site.name.starts_with("makeConcat"),
        (Invoke(..), Some(Constant::Member(called))) => match called.class.as_str() {
            "java/lang/Class" => !LEADS_TO_CODE.iter().any(|part| called.name.contains(part)),
            "java/io/PrintStream" | "java/lang/StringBuilder" | "java/lang/String" | "java/lang/Object" => {
                true
            }
            _ => matches!(called.name.as_str(), "getLogger" | "getLog"),
        },
        _ => false,
    }
}
