//! The type check of a method (JVMS §4.9, §4.10), up to the questions that only a class loader can answer.
//!
//! Verification needs to know the class hierarchy in just two places, and in both a "no" refuses the
//! method. So the check runs here once, assumes "yes" each time, and lists what it assumed. To verify a
//! class `C`, an engine takes each method's [`TypeCheck`], answers its questions in order and then
//! looks at its refusal. "Load" below means what resolution does: ask `C`'s defining loader, unless
//! that is already recorded as an initiating loader of the name, with no access check. An error from
//! loading ends verification with that error, and a "no" ends it with `VerifyError`.
//!
//! The order is HotSpot's: catch types first, then instruction by instruction, with the arguments of a
//! call from last to first and then its receiver. A question is listed once per method.
//!
//! Class files before version 50 have no stack map frames, so their types are inferred instead
//! (JVMS §4.10.2), as are those of a version 50 method whose frames are refused. That is as safe and
//! yields the same kinds of questions, but can load fewer classes than HotSpot does: see `inference.rs`.

mod assignability;
mod checker;
mod frame;
mod inference;
mod instructions;
mod members;
mod operands;
mod stack_map;
mod type_checking;
mod types;

use crate::{ClassFile, Method, Name};
use checker::Checker;

/// What remains to be decided about one method.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeCheck {
    /// What must hold of the class hierarchy, each with the offset of the instruction that first needs it.
    pub questions: Vec<(u16, Question)>,
    /// Why the method is refused even if every answer is yes.
    pub refusal: Option<Refusal>,
}

/// A fact about the class hierarchy on which a method's type safety depends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// May a value of class `from` be used as a `to`? Catch types and the operand of `athrow` are
    /// asked against `Throwable`, and the current class against the class that `invokespecial` names.
    ///
    /// The names differ, and `to` is neither `Object` nor an array class: array types have already
    /// been reduced to their components. `from` can still be an array class.
    ///
    /// 1. Load `to`.
    /// 2. If `from` is an array class: yes if `to` is `Cloneable` or `Serializable`, otherwise no.
    /// 3. If `to` is an interface: yes.
    /// 4. Load `from`. Yes if it is `to` or has `to` among its superclasses.
    Assignable {
        /// The type that the value has.
        from: Name,
        /// The type that is needed.
        to: Name,
    },
    /// If this `getfield`, `putfield`, `invokevirtual` or constructor call reaches a protected member
    /// of a superclass in another run-time package, is its receiver a `C` (JVMS §4.10.1.8)?
    ///
    /// 1. Yes if no proper superclass of `C` has the name of the reference's class.
    /// 2. Load that name. Yes if the result is not a superclass of `C`.
    /// 3. Look the member up from there: a field as resolution does, a method or constructor through
    ///    the superclasses. Yes if there is none, or it is not protected, or the class that declares it
    ///    is in `C`'s run-time package.
    /// 4. Yes if there is no `receiver`.
    /// 5. Otherwise answer as for `Assignable` from `receiver` to `C`, except that it is no when `C` is
    ///    an interface and `receiver` is `Object`.
    Protected {
        /// The pool index of the field or method reference.
        reference: u16,
        /// The type of the receiver, which is never `C`. There is none when it cannot be wrong: for
        /// `null`, and for an array on which `Object.clone` is called.
        receiver: Option<Name>,
    },
}

/// Why a method is refused under any class loader.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason} at offset {pc}")]
pub struct Refusal {
    /// The offset of the instruction at fault.
    pub pc: u16,
    /// What is wrong, as a phrase without a full stop.
    pub reason: String,
    /// Whether HotSpot throws `ClassFormatError` rather than `VerifyError`, as it does for a damaged
    /// `StackMapTable` or exception table.
    pub malformed: bool,
}

impl ClassFile {
    /// The type check of one of this class's own methods, computed on first use. A method without
    /// code has no questions.
    pub fn type_check<'a>(&self, method: &'a Method) -> &'a TypeCheck {
        method.type_check.get_or_init(|| TypeCheck::of(self, method))
    }
}

impl TypeCheck {
    /// Checks a method of `class` afresh, for a caller that has no use for the memory of
    /// [`ClassFile::type_check`].
    pub fn of(class: &ClassFile, method: &Method) -> Self {
        let Some(code) = &method.code else { return Self::default() };
        if class.version.major >= 50 {
            let mut checker = Checker::new(class, method, code);
            let checked = checker.run(Checker::check_against_frames);
            if class.version.major > 50 || checked.refusal.is_none() || checker.has_unreadable_frames {
                return checked;
            }
        }
        Checker::new(class, method, code).run(Checker::infer)
    }
}
