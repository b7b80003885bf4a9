//! A list of known failures that accepts a run as it is.

use std::io::Write;

use anyhow::Result;

use super::Report;
use crate::conformance::{Conformance, Judged, Summary};

/// Writes a line for each scenario that a JVM fails, with the broken rule or the verdict as the reason.
pub struct FailureList<W>(pub W);

impl<W: Write> Report for FailureList<W> {
    fn add(&mut self, _: &Conformance, Judged { case, comparison, .. }: &Judged) -> Result<()> {
        let mut findings = comparison.findings.iter();
        if let Some(failure) = findings.find(|finding| finding.is_excusable && finding.mark.fails(false)) {
            let reason = failure.rule.map_or_else(|| failure.mark.to_string(), |rule| rule.to_string());
            writeln!(self.0, "{}  # {reason}", case.name())?;
        }
        Ok(())
    }

    fn finish(&mut self, _: &Conformance, _: &Summary) -> Result<()> {
        Ok(self.0.flush()?)
    }
}
