//! The integration tests, as one binary because each further one would be linked anew.

mod command_line;
mod jdk;
mod scenario;
mod support;
