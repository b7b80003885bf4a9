//! The rules, a module a topic. `steps` is where a scenario enters them.
//!
//! A rule asks `applies` where it bears on the case at hand. If the rule has been switched off, the
//! code beside it does what a JVM that lacks the rule would do.

mod access;
pub mod constraints;
mod delegation;
mod deriving;
mod execution;
mod handles;
mod initialization;
mod instructions;
mod linking;
mod loading;
mod lookup;
mod members;
pub mod preparation;
mod resolution;
mod selection;
mod steps;
mod supertypes;
mod tables;
pub mod unloading;
mod verification;
