//! A Java virtual machine for one thread, with its own loading, linking, heap and collector.
//!
//! It is written from the JVMS and from what HotSpot does, and shares no rule with the model: where the
//! two agree, that is evidence. A [`Profile`] says which JVM to be, and a [`Host`] supplies the outside
//! world: class paths, output, and the behaviour of loaders that are not written in Java.
//!
//! | module | covers |
//! | --- | --- |
//! | `loading` | loaders, derivation and loader constraints (JVMS §5.3) |
//! | `linking` | verification, preparation and the dispatch tables (§5.4.1, §5.4.2) |
//! | `resolution` | symbolic references, access and selection (§5.4.3 to §5.4.6) |
//! | `initialization` | §5.5 |
//! | `interpreter` | the instruction set (chapter 6) |
//! | `heap` | objects, the collector and class unloading |
//! | `library` | the part of the JDK's classes that we implement, in Rust |

pub mod abrupt;
mod class;
mod class_path;
mod heap;
mod host;
mod initialization;
mod interpreter;
mod launch;
mod library;
mod linking;
mod loading;
mod machine;
mod profile;
mod resolution;
mod value;

pub use abrupt::{Abrupt, Halt, Result};
pub use class::{ClassId, MethodId};
pub use class_path::ClassPath;
pub use heap::Chain;
pub use host::{Event, Found, Host, SearchPath, Stream};
pub use loading::LoaderId;
pub use machine::Vm;
pub use profile::{Departures, Options, Profile, Unloading};
pub use value::{Obj, Value};
