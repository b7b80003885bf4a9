//! A list of known failures that accepts a run as it is.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::conformance::{Conformance, Judged, Report, Summary};
use crate::output;

/// Writes a line for each scenario that a JVM fails, with the broken rule or the verdict as the reason.
/// An earlier list stays as it is until the run is over.
pub struct FailureList {
    path: PathBuf,
    lines: String,
}

impl FailureList {
    /// A list that will be written to `path`.
    pub fn new(path: &Path) -> Result<Self> {
        output::reserve(path)?;
        Ok(Self { path: path.into(), lines: String::new() })
    }
}

impl Report for FailureList {
    fn add(&mut self, _: &Conformance, Judged { case, comparison, .. }: &Judged) -> Result<()> {
        let mut findings = comparison.findings.iter();
        if let Some(failure) = findings.find(|finding| finding.is_excusable && finding.mark.fails(false)) {
            let reason = failure.rule.map_or_else(|| failure.mark.to_string(), |rule| rule.to_string());
            writeln!(self.lines, "{}  # {reason}", case.name().replace('#', r"\#"))?;
        }
        Ok(())
    }

    fn finish(&mut self, _: &Conformance, _: &Summary) -> Result<()> {
        output::write(&self.path, &self.lines)
    }
}
