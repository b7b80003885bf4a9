//! The loading constraints (JVMS §5.3.4) that a JVM has on record.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::catalogue::Rule;
use crate::input::loader::LoaderId;
use crate::state::class::{ClassId, Member};

/// The requirement that the defining loaders of two classes have the same class for a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint<'a> {
    /// The name.
    pub name: &'a str,
    /// The rule that imposed it.
    pub rule: Rule,
    /// The class that refers to the member, or whose method overrides or implements it.
    pub class: ClassId,
    /// The member whose descriptor mentions the name. The class that declares it is the other party.
    pub member: Member<'a>,
}

/// The constraints in force, by name.
pub(crate) type Constraints<'a> = FxHashMap<&'a str, Vec<Group<'a>>>;

/// Loaders that must agree on a name.
#[derive(Clone, Default)]
pub(crate) struct Group<'a> {
    pub loaders: BTreeSet<LoaderId>,
    /// The class that one of them has loaded.
    pub agreed: Option<ClassId>,
    /// The constraints that made the group, at least one.
    pub reasons: Vec<Constraint<'a>>,
}
