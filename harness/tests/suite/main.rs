//! The integration tests, as one binary because each further one would be linked anew.

mod catalogue;
mod command_line;
mod conformance;
mod docs;
mod explain;
mod export;
mod golden;
mod jdk;
mod scenario;
mod support;
