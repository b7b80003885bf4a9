//! The integration tests, as one binary because each further one would be linked anew.

mod assembled;
mod audit;
mod catalogue;
mod check;
mod command_line;
mod conformance;
mod dispatch;
mod docs;
mod explain;
mod export;
mod fuzz;
mod golden;
mod jdk;
mod model;
mod programs;
mod properties;
mod real_jars;
mod run;
mod scenario;
mod support;
mod verdicts;
mod vm;
