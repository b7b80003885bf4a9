//! Every way in which an operation can end without a result. A panic is a fault in the model.

use crate::catalogue::Rule;
use crate::input::code::MemberRef;
use crate::input::loader::LoaderId;
use crate::state::class::{ClassId, Member};
use crate::state::constraint::Constraint;
use crate::state::heap::ObjectId;

/// The result of an operation that may end abruptly.
pub(crate) type Completion<'a, T = ()> = Result<T, Abrupt<'a>>;

/// Why an operation has no result.
#[derive(Clone, Debug)]
pub enum Abrupt<'a> {
    /// Java code would see this throwable.
    Thrown(Thrown<'a>),
    /// The model does not cover what this names. That is no Java error.
    Unsupported(String),
    /// The choices made add nothing to a run with fewer, so a search can drop this one.
    Redundant,
}

/// A throwable, with the rule that raised it.
#[derive(Clone, Copy, Debug)]
pub struct Thrown<'a> {
    /// The name of its class.
    pub class: &'a str,
    /// The rule that raised it. There is none for what the program itself does wrong or throws.
    pub rule: Option<Rule>,
    /// What it is about.
    pub cause: Cause<'a>,
    /// The object, once the program has had it.
    pub(crate) object: Option<ObjectId>,
}

/// What a throwable is about.
#[derive(Clone, Copy, Debug)]
pub enum Cause<'a> {
    /// This name, as this loader was asked for it or tried to define it.
    Name(&'a str, LoaderId),
    /// The bytes for this name, as this loader tried to define them, with the reason.
    Format(&'a str, LoaderId, &'a str),
    /// The class of this name that this loader tried to define, and its supertype.
    Supertype(&'a str, LoaderId, ClassId),
    /// The class of this name that this loader tried to define, and the final method that it overrides.
    FinalMethod(&'a str, LoaderId, Member<'a>),
    /// A class.
    Class(ClassId),
    /// A method that verification refuses, with the reason.
    Code(Member<'a>, &'a str),
    /// A method in which a value of the first class stands for the second.
    Unassignable(Member<'a>, &'a str, &'a str),
    /// A member that is not in this class, or not in a class of this kind.
    Reference(ClassId, MemberRef<'a>),
    /// A member, and the class that uses it or on which it is called.
    Member(Member<'a>, ClassId),
    /// A value of the first class where the second is needed.
    Cast(ClassId, ClassId),
    /// Two classes of one name, and the constraint that was refused or that needs them to be one.
    Conflict(Constraint<'a>, ClassId, ClassId),
    /// Nothing that has to do with loading.
    Program,
}

impl<'a> Thrown<'a> {
    /// A throwable that no program has had.
    pub fn new(class: &'a str, rule: Option<Rule>, cause: Cause<'a>) -> Self {
        Self { class, rule, cause, object: None }
    }
}

impl Abrupt<'_> {
    /// Whether this is a throwable of exactly that class.
    pub fn is(&self, class: &str) -> bool {
        matches!(self, Self::Thrown(thrown) if thrown.class == class)
    }
}
