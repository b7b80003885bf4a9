//! A list of accepted errors, so that a build fails only on new ones.
//!
//! Each line is an error, its subject and perhaps a member. It names no jar, loader or line number,
//! since those change without making an error new.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use crate::finding::{Finding, Severity};
use crate::scenario::Source;

/// The errors that a user has accepted. It prints as its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeSet<String>);

impl Baseline {
    /// Reads a file, in which `#` starts a comment.
    pub fn read(path: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        let lines = source.text().lines().map(|line| normalise(line.split('#').next().unwrap_or_default()));
        Ok(Self(lines.filter(|line| !line.is_empty()).collect()))
    }

    /// The baseline that accepts all the errors among these findings.
    pub fn of(findings: &[Finding]) -> Self {
        Self(findings.iter().filter(|finding| finding.severity == Severity::Error).flat_map(lines).collect())
    }

    /// Turns the errors that it lists into notes, and returns its lines that match no finding.
    pub fn accept(&self, findings: &mut [Finding]) -> Vec<&str> {
        let mut unused: BTreeSet<_> = self.0.iter().map(String::as_str).collect();
        for finding in findings.iter_mut() {
            let lines = lines(finding);
            lines.iter().for_each(|line| _ = unused.remove(line.as_str()));
            if finding.severity == Severity::Error && lines.iter().all(|line| self.0.contains(line)) {
                finding.severity = Severity::Note;
                finding.notes.push("the baseline accepts it".into());
            }
        }
        findings.sort_by_key(|finding| finding.severity);
        unused.into_iter().collect()
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Errors that `loaderspec check --baseline` accepts: error, subject, member.")?;
        self.0.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// The member at which two loaders first meet is incidental, so a constraint goes by its subject alone.
fn lines(finding: &Finding) -> Vec<String> {
    let start = format!("{} {}", finding.error.as_ref().unwrap_or(&finding.rule), finding.subject);
    if finding.members.is_empty() || finding.rule.starts_with("constraint.") {
        return vec![normalise(&start)];
    }
    finding.members.iter().map(|member| normalise(&format!("{start} {member}"))).collect()
}

fn normalise(line: &str) -> String {
    line.replace('#', "%23").split_whitespace().join(" ")
}
