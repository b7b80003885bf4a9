//! The reference model of Java class loading.

mod catalogue;
mod loader;
mod name;
mod outcome;
mod profile;
mod step;

pub use catalogue::{Rule, RuleSet};
pub use loader::{Answer, JarId, Loader, LoaderId, Pattern, Source};
pub use name::{JavaName, Name};
pub use outcome::{ClassName, Ending, Event, Outcome, Quoted};
pub use profile::{Profile, Unloading};
pub use step::{Action, Argument, Step, VariableId};
