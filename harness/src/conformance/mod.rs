//! The main job: runs scenarios on a lineup of engines and gives each a verdict.
//!
//! A JVM that is written in Rust implements [`Engine`](crate::engine::Engine) and runs the corpus from
//! its own tests, as `harness/examples/own_engine.rs` does.

mod compare;
mod finding;
mod inquiry;
mod known;
mod lineup;
pub mod options;
mod slips;
mod summary;

use std::borrow::Cow;

use anyhow::Result;
use itertools::Itertools;

pub use compare::{Comparison, Subject};
pub use finding::{Finding, Mark, Side};
pub use known::KnownFailures;
pub use lineup::Lineup;
pub use summary::{Summary, Tally};

use self::options::EngineKind;
use crate::batches::in_batches;
use crate::corpus::Case;
use crate::golden::Golden;

/// The engines of a run, and what counts as failing it.
pub struct Conformance {
    /// The engines.
    pub lineup: Lineup,
    /// Whether permitted and known results fail.
    pub strict: bool,
    /// The scenarios that a JVM is known to fail.
    pub known: KnownFailures,
    /// The command that repeats the run, for a failure to show with a case's path after it.
    pub command: Option<Vec<String>>,
}

/// Something that is told of each case of a run in order, and then of the whole.
pub trait Report {
    /// Takes note of one case.
    fn add(&mut self, run: &Conformance, judged: &Judged) -> Result<()>;

    /// Writes whatever is left.
    fn finish(&mut self, run: &Conformance, summary: &Summary) -> Result<()>;
}

/// A case and how it went.
pub struct Judged<'a> {
    /// The case.
    pub case: &'a Case,
    /// Its marks and findings.
    pub comparison: Comparison,
    /// Whether it could not be read. Its one finding then says why.
    pub is_malformed: bool,
    /// Whether it fails the run.
    pub fails: bool,
}

impl Judged<'_> {
    /// The word for its verdict in reports.
    pub fn verdict(&self) -> String {
        if self.is_malformed { "malformed".to_owned() } else { self.comparison.mark().to_string() }
    }
}

impl Conformance {
    /// A run that is not strict and knows of no failures.
    pub fn new(lineup: Lineup) -> Self {
        Self { lineup, strict: false, known: KnownFailures::default(), command: None }
    }

    /// Runs the cases on all cores and tells the reports of each, in order.
    pub fn run(&self, cases: &[Case], reports: &mut [Box<dyn Report + '_>]) -> Result<Summary> {
        let mut summary = Summary::new(self);
        let judge =
            |batch: std::ops::Range<u64>| self.judge(&cases[batch.start as usize..batch.end as usize]);
        in_batches(cases.len() as u64, judge, |judged| {
            summary.add(&judged);
            reports.iter_mut().try_for_each(|report| report.add(self, &judged))
        })?;
        reports.iter_mut().try_for_each(|report| report.finish(self, &summary))?;
        Ok(summary)
    }

    /// Runs a few cases on this thread.
    pub fn judge<'a>(&self, cases: &'a [Case]) -> Vec<Judged<'a>> {
        let mut subjects = Vec::with_capacity(cases.len());
        let load = |case: &Case| {
            let (scenario, plan) = case.load()?;
            let golden = Golden::of(case, &plan);
            subjects.push(Subject { scenario, plan, golden, suits_any_profile: false });
            Ok(())
        };
        let loads: Vec<Result<()>> = cases.iter().map(load).collect();
        let mut comparisons = self.lineup.compare(&subjects).into_iter();
        let judge = |(case, load): (&'a Case, Result<()>)| {
            let is_malformed = load.is_err();
            let comparison = match load {
                Ok(()) => {
                    let mut comparison = comparisons.next().expect("each subject has a comparison");
                    // The list is about a JVM, so without one it can neither excuse nor be stale.
                    if self.lineup.entrants.iter().any(|entrant| entrant.kind == EngineKind::Jdk) {
                        self.known.apply(case, self.lineup.columns(), &mut comparison);
                    }
                    comparison
                }
                Err(error) => Comparison {
                    findings: vec![Finding::of_file(format!("{error:#}"))],
                    ..Comparison::default()
                },
            };
            Judged { case, is_malformed, fails: comparison.mark().fails(self.strict), comparison }
        };
        cases.iter().zip(loads).map(judge).collect()
    }

    /// A case's findings as a person should read them, each with a command to paste.
    pub fn show(&self, judged: &Judged) -> String {
        let Judged { case, comparison, .. } = judged;
        if judged.is_malformed {
            return comparison.findings.iter().map(|finding| finding.headline() + "\n").collect();
        }
        let path = case.path.to_string_lossy();
        let show = |finding: &Finding| {
            let mut commands = Vec::new();
            if finding.wants_bless {
                commands.push(("record it", command_line(["cargo", "xtask", "bless", &path])));
            } else if finding.mark.fails(self.strict) {
                commands.extend(self.rerun(&path, finding).map(|command| ("rerun", command)));
            }
            finding.show(&path, &commands)
        };
        comparison.findings.iter().map(show).join("\n")
    }

    fn rerun(&self, path: &str, finding: &Finding) -> Option<String> {
        let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
        let mut words: Vec<_> = self.command.as_ref()?.iter().map(String::as_str).collect();
        // No options give several profiles without JVMs, so the command has to pick one.
        if !self.lineup.has_jvm() && self.lineup.profiles().len() > 1 {
            words.extend(finding.profiles.first().into_iter().flat_map(|profile| ["--profile", profile]));
        }
        Some(command_line(words.into_iter().chain([path.as_str()])))
    }
}

/// Words as a shell takes them.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    // A comma alone needs no quotes, and lists such as `model,vm` are common.
    let quote = |word: &str| match quoter.quote(&word.replace(',', "_")) {
        Ok(Cow::Borrowed(_)) => word.to_owned(),
        _ => quoter.quote(word).unwrap_or_default().into_owned(),
    };
    words.into_iter().map(|word| quote(word.as_ref())).join(" ")
}
