//! The reference model of Java class loading: chapter 5 of the JVMS, executable.
//!
//! A [`Jvm`] is given [`Loader`]s, a [`ClassPath`] and a [`Profile`], and performs [`Step`]s. Each step
//! yields an [`Outcome`] and the rules that led to it. The model is pure and deterministic: it does no
//! I/O and never sees the bytes of a class file. It links any class, and runs straight-line code only.
//! Sections are those of [`Rule::EDITION`]. Threads and module layers are not modelled.
//!
//! | folder | holds |
//! | --- | --- |
//! | `input/` | class files, code, loaders and steps, as plain data |
//! | `state/` | classes, records, the heap, and the derivation of a step |
//! | `rules/` | the specification, a module a topic |
//! | `latitude/` | what the specification leaves to a JVM |
//! | `catalogue/` | the rules and departures by name |

mod catalogue;
mod input;
mod latitude;
mod name;
mod outcome;
mod profile;
mod rules;
mod state;

pub use catalogue::{Rule, RuleSet};
pub use input::class_file::{ClassFile, ClassPath, Declaration, Defect, Flags, Provenance, Version};
pub use input::code::{
    Code, Constant, FieldAccess, Form, Handler, Invoke, MemberRef, Op, Question, Reference, Use,
};
pub use input::index::Index;
pub use input::loader::{Answer, JarId, Loader, LoaderId, Pattern, Source};
pub use input::step::{Action, Argument, Step, VariableId};
pub use latitude::choice::{Choice, Choices, Latitude};
pub use name::{JavaName, Name, descriptor_types};
pub use outcome::{ClassName, Ending, Event, Outcome, Quoted};
pub use profile::{Profile, Unloading};
pub use state::abrupt::{Abrupt, Cause, Thrown};
pub use state::class::{Class, ClassId, Life, Member, Status};
pub use state::constraint::Constraint;
pub use state::derivation::{Asker, Derivation, Fact, Inference};
pub use state::heap::{Holder, ObjectId};
pub use state::jvm::Jvm;
