//! Findings for people.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Call, Finding, Severity};
use crate::phrases::counted;

/// How many names of a list, or warnings that are not told in full, are shown.
const SHOWN: usize = 8;

pub(super) fn write(out: &mut impl Write, findings: &[Finding], in_full: Severity) -> io::Result<()> {
    let groups = by_cause(findings);
    let (full, brief): (Vec<_>, Vec<_>) = groups.iter().partition(|group| group[0].severity <= in_full);
    for group in full {
        for line in in_full_lines(group[0], &group[1..]) {
            writeln!(out, "{}", printable(&line))?;
        }
        writeln!(out)?;
    }
    for group in brief.iter().filter(|group| group[0].severity == Severity::Warning).take(SHOWN) {
        writeln!(out, "{}", printable(&heading(group[0])))?;
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        counted(groups.iter().filter(|group| group[0].severity == severity).count(), severity.name())
    });
    let hint = if brief.is_empty() { "" } else { " (--verbose tells them all in full)" };
    writeln!(out, "{}{hint}", counts.join(", "))
}

/// Gathers the findings that have one cause and one severity, keeping their order.
fn by_cause(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    let (mut groups, mut places) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for finding in findings {
        let key = finding.cause.as_ref().map(|cause| (cause, finding.severity.name()));
        let place = key.map_or(groups.len(), |key| *places.entry(key).or_insert(groups.len()));
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(finding);
    }
    groups
}

fn heading(finding: &Finding) -> String {
    format!("{}[{}]: {}", finding.severity.name(), finding.rule, finding.headline())
}

fn in_full_lines(finding: &Finding, alike: &[&Finding]) -> Vec<String> {
    let mut lines = vec![heading(finding)];
    let mut section = |label: &str, items: &mut dyn Iterator<Item = String>| {
        let labels = [label].into_iter().chain(std::iter::repeat(""));
        lines.extend(labels.zip(items).map(|(label, item)| format!("  {label:<8} {item}")));
    };
    let copies = finding.copies.iter();
    section("found", &mut copies.map(|copy| format!("{}@{} in {}", copy.class, copy.loader, copy.jar)));
    section("reached", &mut finding.chain.iter().map(Call::to_string));
    section("breaks", &mut list(finding.unlinkable.iter()).into_iter());
    let others = finding.members.iter().skip(1).chain(alike.iter().map(|other| &other.subject));
    section("likewise", &mut list(others).into_iter());
    section("note", &mut finding.notes.iter().cloned());
    section("rule", &mut finding.authority.iter().map(|authority| format!("{}, {authority}", finding.rule)));
    section("fix", &mut finding.fix.iter().cloned());
    lines
}

fn list<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<String> {
    let shown = names.by_ref().take(SHOWN).join(", ");
    match names.count() {
        _ if shown.is_empty() => None,
        0 => Some(shown),
        more => Some(format!("{shown} and {more} more")),
    }
}

/// Names come from other people's jars, and must not be able to steer a terminal.
fn printable(line: &str) -> String {
    line.replace(char::is_control, "\u{fffd}")
}
