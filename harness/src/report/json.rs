//! The report for scripts: one JSON object, with a line for each scenario.

use std::io::Write;

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::conformance::{Conformance, Finding, Judged, Mark, Report, Summary};

/// Writes the JSON that `docs/conformance.md` describes.
pub struct Json<W> {
    out: W,
    is_open: bool,
}

const OPENING: &str = "{\"scenarios\":[\n";

impl<W: Write> Json<W> {
    /// A report that writes to `out`.
    pub fn new(out: W) -> Self {
        Self { out, is_open: false }
    }
}

impl<W: Write> Report for Json<W> {
    fn add(&mut self, run: &Conformance, judged: &Judged) -> Result<()> {
        let Judged { case, comparison, fails, .. } = judged;
        let marks = run.lineup.columns().iter().map(String::as_str).zip(&comparison.marks);
        let marks = marks.chain(comparison.golden.iter().map(|mark| ("golden", mark)));
        let scenario = json!({
            "name": case.name(),
            "path": case.path.to_string_lossy(),
            "family": case.family(),
            "verdict": judged.verdict(),
            "fails": fails,
            "engines": marks.map(|(name, mark)| (name.to_owned(), json!(mark.to_string()))).collect::<Map<_, _>>(),
            "findings": comparison.findings.iter().map(finding).collect::<Value>(),
            "remarks": comparison.remarks,
        });
        let before = if std::mem::replace(&mut self.is_open, true) { ",\n" } else { OPENING };
        Ok(write!(self.out, "{before}{scenario}")?)
    }

    fn finish(&mut self, run: &Conformance, summary: &Summary) -> Result<()> {
        let engines = summary.columns.iter().enumerate().map(|(column, name)| {
            let counts = Mark::ALL.map(|mark| (mark.to_string(), json!(summary.total(column)[mark])));
            json!({ "name": name, "verdicts": Map::from_iter(counts) })
        });
        let rest = json!({
            "engines": engines.collect::<Value>(),
            "profiles": run.lineup.profiles().iter().map(|profile| profile.name).collect::<Value>(),
            "notes": ([run.known.strays(), run.lineup.notes()].concat()),
            "passed": summary.passed,
            "failed": summary.failed,
            "skipped": summary.skipped,
        });
        // The object is open already, so the rest goes in without its own opening brace.
        writeln!(self.out, "{}],\n{}", if self.is_open { "\n" } else { OPENING }, &rest.to_string()[1..])?;
        Ok(self.out.flush()?)
    }
}

pub(crate) fn finding(finding: &Finding) -> Value {
    let sides = finding.sides.iter().map(|side| {
        json!({ "names": side.names, "outcome": side.outcome, "last_rule": side.last_rule.map(|rule| rule.id()) })
    });
    json!({
        "verdict": finding.mark.to_string(),
        "message": finding.headline(),
        "engines": finding.engines,
        "profiles": finding.profiles,
        "line": finding.line,
        "step": finding.step.as_ref().map(|(_, text)| text),
        "sides": sides.collect::<Value>(),
        "rule": finding.rule.map(|rule| rule.id()),
        "explanation": finding.explanation,
    })
}
