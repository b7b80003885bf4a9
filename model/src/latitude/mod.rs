//! What the specification leaves to a JVM, and the one interface through which the model decides it.

pub mod choice;
mod early;
mod fingerprint;
mod order;
