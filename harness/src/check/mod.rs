//! `loaderspec check`: which linkage errors real jars can throw under a topology of loaders.
//!
//! It runs no code and decides no rule. It follows the calls from the entry points and has the model
//! load, link and resolve whatever a JVM would on the way. What is its own is the judgement of how sure
//! it is that a program gets there, which makes a failure an error, a warning or a note.
//!
//! | module | job |
//! | --- | --- |
//! | `input/` | loaders, jars and the JDK, and a compact outline of each class that is read |
//! | `analysis/` | the walk through the program, which yields faults |
//! | `grading` | which faults are one finding, and how severe it is |
//! | `describe` | findings in words |
//! | `fixes` | changes to the topology, tried on the model |
//! | `baseline` | findings that the user has accepted |

mod analysis;
mod baseline;
mod describe;
mod fixes;
mod grading;
mod input;

use anyhow::Result;

pub use baseline::Baseline;
pub use input::{Library, Platform, Preset, Topology};

use crate::finding::Finding;
use analysis::Analysis;
use describe::Describer;
use fixes::Fixer;

/// The findings for the topology that a library was made from, most severe first.
pub fn check(library: &Library<'_>) -> Result<Vec<Finding>> {
    let topology = library.topology;
    let analysis = Analysis::run(library, &topology.loaders, &topology.entries)?;
    let graded = grading::grade(&analysis);
    let (mut describer, mut fixer) = (Describer::new(&analysis), Fixer::new(&analysis, &graded));
    let mut findings = describe::unreadable(topology.damaged.iter().cloned().chain(library.damaged()));
    findings.extend(graded.iter().map(|one| Finding { fix: fixer.fix(one), ..describer.finding(one) }));
    Ok(findings)
}
