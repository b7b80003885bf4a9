//! A JVM's list of known failures, which lets its CI fail only on what is new.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::compare::Comparison;
use super::finding::{Finding, Mark};
use crate::corpus::Case;
use crate::scenario::Source;

/// The scenarios that are expected to fail: one a line, with an optional reason after ` #`. In a name
/// that sign is written `\#`.
#[derive(Debug, Default)]
pub struct KnownFailures {
    entries: BTreeMap<String, Entry>,
    strays: Vec<String>,
}

#[derive(Debug)]
struct Entry {
    /// The file and the line.
    place: String,
    reason: String,
}

impl KnownFailures {
    /// Reads a list.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let source = Source::read(path)?;
        let entries = source.text().lines().zip(1..).filter_map(|(line, number)| {
            let starts_comment =
                |&(at, _): &(usize, _)| line[..at].chars().next_back().is_none_or(char::is_whitespace);
            let comment = line.match_indices('#').find(starts_comment);
            let (name, reason) = comment.map_or((line, ""), |(at, _)| (&line[..at], &line[at + 1..]));
            let entry =
                Entry { place: format!("{}:{number}", source.name()), reason: reason.trim().to_owned() };
            (!name.trim().is_empty()).then(|| (key(name.trim()).replace(r"\#", "#"), entry))
        });
        Ok(Self { entries: entries.collect(), strays: Vec::new() })
    }

    /// Turns a listed scenario's failures into known ones. If it has none, the entry is stale.
    pub(super) fn apply(&self, case: &Case, columns: &[String], comparison: &mut Comparison) {
        let Some(Entry { place, reason }) = self.entries.get(key(&case.name())) else { return };
        if comparison.mark() == Mark::Skipped {
            return;
        }
        let fails = |finding: &Finding| finding.mark.fails(false);
        if !comparison.findings.iter().any(fails) {
            comparison
                .findings
                .push(Finding::of_file(format!("no longer fails, so its entry at {place} is stale")));
        }
        for finding in comparison.findings.iter_mut().filter(|finding| finding.is_excusable && fails(finding))
        {
            finding.mark = Mark::Known;
            finding
                .explanation
                .push(format!("listed at {place}{}{reason}", if reason.is_empty() { "" } else { ": " }));
        }
        for (column, mark) in columns.iter().zip(&mut comparison.marks) {
            let own = comparison.findings.iter().filter(|finding| finding.engines.contains(column));
            *mark = own.map(|finding| finding.mark).max().unwrap_or(*mark);
        }
    }

    /// Declares that no other cases exist, which makes an entry for any other name stale.
    pub fn restrict_to(&mut self, cases: &[Case]) {
        let names: HashSet<_> = cases.iter().map(|case| key(&case.name()).to_owned()).collect();
        let strays = self.entries.iter().filter(|(name, _)| !names.contains(*name));
        let complaint = |(name, entry): (_, &Entry)| {
            format!("{}: there is no scenario `{name}`, so the entry is stale", entry.place)
        };
        self.strays = strays.map(complaint).collect();
    }

    /// A sentence for each entry that names no scenario. Each counts as a failure.
    pub fn strays(&self) -> &[String] {
        &self.strays
    }
}

/// `cases/init/order.scenario`, its absolute path and `init/order` are one name.
fn key(name: &str) -> &str {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let name = Path::new(name).strip_prefix(&*HERE).ok().and_then(Path::to_str).unwrap_or(name);
    let name = name.strip_prefix("./").unwrap_or(name);
    let name = name.strip_prefix("cases/").unwrap_or(name);
    name.strip_suffix(".scenario").unwrap_or(name)
}
