//! What `check` is given, and how it is read.

mod control;
mod library;
mod outline;
mod paths;
mod platform;
mod preset;
mod topology;

pub use control::Catches;
pub use library::Library;
pub use outline::{Outline, Site, Target, is_lookup};
pub use platform::Platform;
pub use preset::Preset;
pub use topology::Topology;
