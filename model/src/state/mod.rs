//! The state of a JVM, and the plain queries on it. The rules that change it are in `rules/`.

pub mod abrupt;
pub mod class;
pub mod constraint;
pub mod derivation;
pub mod heap;
pub mod jvm;
