//! The rules, a module a topic. `steps` is where a scenario enters them.
//!
//! A rule asks `applies` where it bears on the case at hand. If the rule has been switched off, the
//! code beside it does what a JVM that lacks the rule would do.

mod delegation;
mod loading;
mod deriving;
mod supertypes;
pub mod constraints;
mod linking;
mod verification;
pub mod preparation;
mod tables;
mod resolution;
mod lookup;
mod handles;
mod access;
mod selection;
mod initialization;
mod instructions;
mod execution;
mod members;
pub mod unloading;
mod steps;
