//! The harness of loaderspec: scenarios, the engines that run them, verdicts and reports.

pub mod audit;
pub mod batches;
pub mod catalogue;
pub mod check;
pub mod commands;
pub mod conformance;
pub mod corpus;
pub mod engine;
pub mod explain;
pub mod export;
pub mod finding;
pub mod fuzz;
pub mod generator;
pub mod golden;
pub mod java;
pub mod lowering;
mod output;
mod phrases;
pub mod plan;
pub mod report;
pub mod scenario;
mod supervisor;
pub mod trace;
pub mod verdict;
pub mod words;

pub use loaderspec_classfile as classfile;
pub use loaderspec_model as model;
