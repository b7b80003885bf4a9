//! The report for a terminal: each finding as it comes, a table, and the last line.

use std::io::{self, Write};

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::ProgressBar;
use itertools::Itertools;

use crate::conformance::{Conformance, Judged, Mark, Report, Summary, Tally};
use crate::phrases::counted;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// Writes plain text. Its last line is `N passed, M failed`.
pub struct Text<W> {
    out: W,
    progress: ProgressBar,
    /// Whether it lists every scenario, and not only those with findings.
    pub verbose: bool,
    /// Whether it colours the last line.
    pub colored: bool,
}

impl<W: Write> Text<W> {
    /// A report with no progress bar and no colour.
    pub fn new(out: W) -> Self {
        Self { out, progress: ProgressBar::hidden(), verbose: false, colored: false }
    }

    /// This report, advancing a progress bar and writing around it.
    #[must_use]
    pub fn with_progress(self, progress: ProgressBar) -> Self {
        Self { progress, ..self }
    }
}

impl<W: Write> Report for Text<W> {
    fn add(&mut self, run: &Conformance, judged: &Judged) -> Result<()> {
        let Judged { case, comparison, .. } = judged;
        self.progress.inc(1);
        if self.verbose {
            let remarks: String = comparison.remarks.iter().map(|remark| format!("; {remark}")).collect();
            self.progress
                .suspend(|| writeln!(self.out, "{:12} {}{remarks}", judged.verdict(), case.path.display()))?;
        }
        if judged.is_malformed {
            self.progress.suspend(|| writeln!(io::stderr(), "{}", run.show(judged)))?;
        } else if !comparison.findings.is_empty() {
            self.progress.suspend(|| writeln!(self.out, "{}", run.show(judged)))?;
        }
        Ok(())
    }

    fn finish(&mut self, run: &Conformance, summary: &Summary) -> Result<()> {
        self.progress.finish_and_clear();
        if !summary.families.is_empty() {
            writeln!(self.out, "{}", table(summary, run.strict))?;
        }
        for line in notes(run, summary) {
            writeln!(self.out, "{line}")?;
        }
        if summary.skipped > 0 {
            writeln!(self.out, "{} skipped", summary.skipped)?;
        }
        let style = match summary.failed {
            _ if !self.colored => Style::new(),
            0 => GOOD,
            _ => BAD,
        };
        writeln!(self.out, "{style}{} passed, {} failed{style:#}", summary.passed, summary.failed)?;
        Ok(self.out.flush()?)
    }
}

/// What stands between the table and the last line: the engines, the broken rules and the remarks.
pub(super) fn notes(run: &Conformance, summary: &Summary) -> Vec<String> {
    let mut lines = [run.known.strays(), run.lineup.notes()].concat();
    if !run.lineup.has_jvm() {
        let has_evidence = summary.total(summary.columns.len() - 1)[Mark::Pass] > 0;
        let evidence = if has_evidence {
            "the goldens and the written expectations"
        } else {
            "the written expectations"
        };
        let (engines, profiles) =
            (run.lineup.columns().join(" and "), run.lineup.profiles().iter().join(", "));
        lines.push(format!("{engines} under {profiles}: held against {evidence}"));
    }
    let broken = summary.broken.iter().sorted_by_key(|(_, count)| std::cmp::Reverse(**count));
    lines.extend(broken.map(|(rule, count)| {
        format!("broken in {}: {rule}, {}", counted(*count, "scenario"), rule.authority())
    }));
    lines.extend(summary.remarks.iter().map(|(remark, (count, names))| {
        let more = if *count > names.len() { ", …" } else { "" };
        format!("{} {remark} ({}{more})", counted(*count, "scenario"), names.join(", "))
    }));
    lines
}

/// Families by engines, each cell `passed/ran`, and below them the number of each verdict.
fn table(summary: &Summary, strict: bool) -> String {
    let columns = summary.columns.len() - usize::from(!summary.has_goldens());
    let totals: Vec<_> = (0..columns).map(|column| summary.total(column)).collect();
    let row = |label: &str, cells: Vec<String>| [vec![label.to_owned()], cells].concat();

    let mut rows = vec![row("", summary.columns[..columns].to_vec())];
    let cells = |tallies: &[Tally]| tallies.iter().map(|tally| score(tally, strict)).collect();
    rows.extend(summary.families.iter().map(|(family, tallies)| row(family, cells(&tallies[..columns]))));
    rows.push(Vec::new());
    let marks = Mark::ALL.into_iter().sorted_by_key(|mark| *mark == Mark::Skipped);
    for mark in marks.filter(|&mark| totals.iter().any(|total| total[mark] > 0)) {
        rows.push(row(&mark.to_string(), totals.iter().map(|total| total[mark].to_string()).collect()));
    }

    let width = |column: usize| {
        rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..=columns).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate();
        cells
            .map(
                |(column, (cell, width))| {
                    if column == 0 { format!("{cell:width$}") } else { format!("{cell:>width$}") }
                },
            )
            .join("  ")
            + "\n"
    };
    rows.iter().map(line).collect()
}

/// `passed/ran`, or a dash if nothing ran.
pub(super) fn score(tally: &Tally, strict: bool) -> String {
    if tally.ran() == 0 { "-".to_owned() } else { format!("{}/{}", tally.passed(strict), tally.ran()) }
}
