//! Runs scenarios on every engine and holds each run to what is expected of it.

use std::borrow::Cow;
use std::panic::{self, AssertUnwindSafe};

use itertools::Itertools;
use loaderspec_model::{Outcome, Profile};

use super::finding::{Finding, Mark};
use super::inquiry::{Inquiry, Witness};
use super::lineup::{Entrant, Lineup};
use super::options::EngineKind;
use crate::engine::Engine;
use crate::engine::model::Model;
use crate::golden::{self, Golden};
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::trace::{Stop, Trace};
use crate::verdict::{self, Verdict};

/// A scenario that is ready to run.
pub struct Subject {
    /// Its source, with the written expectations.
    pub scenario: Scenario,
    /// What the engines run.
    pub plan: Plan,
    /// Its golden, if it is in the corpus.
    pub golden: Option<Golden>,
    /// Whether `jdk-1.1` and `mcdowell` run it although it has no `under` line for them.
    pub suits_any_profile: bool,
}

/// How the engines fared on one scenario.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// The worst mark in each of [`Lineup::columns`].
    pub marks: Vec<Mark>,
    /// How its golden fared, if it has one.
    pub golden: Option<Mark>,
    /// Everything but a plain pass.
    pub findings: Vec<Finding>,
    /// What was not compared and why, and anything else that is worth a line but no verdict.
    pub remarks: Vec<String>,
}

impl Comparison {
    /// The scenario's verdict: the worst of its marks and findings.
    pub fn mark(&self) -> Mark {
        let findings = self.findings.iter().map(|finding| finding.mark);
        self.marks.iter().copied().chain(findings).max().unwrap_or_default()
    }
}

impl Lineup {
    /// Runs a batch on every engine, and judges each scenario.
    pub fn compare(&self, subjects: &[Subject]) -> Vec<Comparison> {
        self.compare_batch(subjects, true)
    }

    /// [`Lineup::compare`] without the fresh JVM that confirms each difference and logs its events. That is
    /// far quicker, but its failures are only suspicions.
    pub fn screen(&self, subjects: &[Subject]) -> Vec<Comparison> {
        self.compare_batch(subjects, false)
    }

    fn compare_batch(&self, subjects: &[Subject], confirms: bool) -> Vec<Comparison> {
        let mut runs: Vec<_> =
            self.entrants.iter().map(|entrant| run_batch(entrant, subjects).into_iter()).collect();
        let profiles = self.profiles();
        let compare = |subject: &Subject| {
            let mut comparison =
                Comparison { marks: vec![Mark::Skipped; self.columns().len()], ..Comparison::default() };
            for &profile in &profiles {
                if let Some(reason) = subject.reason_to_skip(profile) {
                    comparison.remarks.push(format!("skipped under {profile}: {reason}"));
                    continue;
                }
                let entered =
                    self.entrants.iter().zip(&mut runs).filter(|(entrant, _)| entrant.profile == profile);
                let runs = entered.map(|(entrant, traces)| (entrant, traces.next().unwrap_or_default()));
                self.compare_under(profile, subject, runs.collect(), confirms, &mut comparison);
            }
            subject.check_golden(&mut comparison);
            comparison
        };
        subjects.iter().map(compare).collect()
    }

    fn compare_under(
        &self,
        profile: Profile,
        subject: &Subject,
        mut runs: Vec<(&Entrant, Trace)>,
        confirms: bool,
        comparison: &mut Comparison,
    ) {
        let Subject { plan, golden, .. } = subject;
        let written = subject.written(profile);
        let expected = expected(plan, profile, &written, &runs);
        let difference = |trace: &Trace| {
            (0..expected.len()).find(|&step| {
                expected[step].is_none() || trace.outcomes.get(step) != expected[step].as_deref()
            })
        };

        // A JVM that has run other plans may be to blame for their sake, so it gets a fresh start.
        // That also gives the log by which a difference is explained.
        for (entrant, trace) in &mut runs {
            let is_suspect = entrant.kind == EngineKind::Jdk
                && (trace.warm || trace.log.is_none())
                && difference(trace).is_some();
            if confirms && is_suspect && verdict::judge(plan, profile, trace) != Verdict::Pass {
                let first = std::mem::replace(trace, run(&*entrant.engine, plan));
                if difference(trace).is_none() {
                    let what = first.stop.map_or("differed".to_owned(), |stop| stop.to_string());
                    let name = &self.columns()[entrant.column];
                    comparison.remarks.push(format!("passed only on a second try: {name} {what}"));
                }
            }
        }

        let recorded = golden.as_ref().filter(|_| profile.is_hotspot());
        let recorded = recorded.and_then(|golden| golden.results.get(&profile.release));
        let golden_difference = recorded.and_then(|recorded| {
            let differs =
                |step: usize, expected: &Outcome| recorded.get(step) != Some(&golden::spell(expected));
            expected.iter().enumerate().position(|(step, expected)| {
                expected.as_deref().is_some_and(|expected| differs(step, expected))
            })
        });
        let mut marks = vec![Mark::Pass; runs.len() + 1];
        if golden_difference.is_some() || runs.iter().any(|(_, trace)| difference(trace).is_some()) {
            let inquiry = Inquiry::new(subject, profile, &written, &expected);
            let engines = runs.iter().map(|(entrant, trace)| {
                inquiry.hear(&self.columns()[entrant.column], entrant.kind, trace, difference(trace))
            });
            let mut witnesses: Vec<_> = engines.collect();
            witnesses.extend(recorded.map(|recorded| Witness::golden(recorded, golden_difference)));
            marks.iter_mut().zip(&witnesses).for_each(|(mark, witness)| *mark = witness.mark());
            for finding in inquiry.findings(&witnesses) {
                finding.merge_into(&mut comparison.findings);
            }
        }
        for ((entrant, _), mark) in runs.iter().zip(&marks) {
            comparison.marks[entrant.column] = comparison.marks[entrant.column].max(*mark);
        }
        comparison.golden = comparison.golden.max(recorded.map(|_| marks[runs.len()]));
    }
}

impl Subject {
    /// A scenario from outside the corpus, which every profile runs.
    pub fn new(scenario: Scenario, plan: Plan) -> Self {
        Self { scenario, plan, golden: None, suits_any_profile: true }
    }

    fn reason_to_skip(&self, profile: Profile) -> Option<String> {
        let is_held = self.suits_any_profile || !profile.is_historical() || self.scenario.names(profile);
        let other_release = self.plan.needs_other_release(profile.release);
        other_release.or_else(|| (!is_held).then(|| format!("has no `under {profile}` line")))
    }

    /// Each step's written expectation.
    fn written(&self, profile: Profile) -> Vec<Option<&Outcome>> {
        // Expectations for `jvms` speak of its newest release. Where an older one must differ, as over
        // class-file versions, the model is all there is to go by.
        let nominal = Profile::named(profile.name).filter(|nominal| nominal.release != profile.release);
        let outcomes = |profile| run(&Model::new(profile), &self.plan).outcomes;
        let apply = nominal.is_none_or(|nominal| outcomes(nominal) == outcomes(profile));
        self.scenario.steps().iter().map(|step| step.expectation(profile).filter(|_| apply)).collect()
    }

    /// Adds what is wrong with the golden whatever the engines did, and the releases that it lacks.
    fn check_golden(&self, comparison: &mut Comparison) {
        let Some(golden) = &self.golden else { return };
        if let Some(flaw) = &golden.flaw {
            comparison.golden = Some(Mark::Violation);
            comparison.findings.push(Finding::of_golden(format!("{} {flaw}", golden.file)));
            return;
        }
        let lacks =
            |release: &u8| self.plan.releases.contains(release) && !golden.results.contains_key(release);
        let unrecorded: Vec<_> = Profile::RELEASES.into_iter().filter(lacks).collect();
        if !unrecorded.is_empty() {
            comparison.remarks.push(format!("unrecorded on JDK {}", unrecorded.iter().format(", ")));
        }
        comparison.golden.get_or_insert(Mark::Skipped);
    }
}

/// What each step must give: its written expectation, or else the model's outcome. Beyond what the model
/// supports, the engines must agree with each other.
fn expected<'a>(
    plan: &Plan,
    profile: Profile,
    written: &[Option<&'a Outcome>],
    runs: &[(&Entrant, Trace)],
) -> Vec<Option<Cow<'a, Outcome>>> {
    let is_reference =
        |entrant: &Entrant| entrant.kind == EngineKind::Model && entrant.engine.profile() == profile;
    let needs_reference = written.contains(&None) && !runs.iter().any(|(entrant, _)| is_reference(entrant));
    let reference = needs_reference.then(|| run(&Model::new(profile), plan));
    let traces = reference.iter().chain(runs.iter().map(|(_, trace)| trace));
    let first =
        |step: usize| traces.clone().find_map(|trace| trace.outcomes.get(step)).cloned().map(Cow::Owned);
    written
        .iter()
        .enumerate()
        .map(|(step, written)| written.map(Cow::Borrowed).or_else(|| first(step)))
        .collect()
}

/// A trace for each subject that the entrant does not skip.
fn run_batch(entrant: &Entrant, subjects: &[Subject]) -> Vec<Trace> {
    let runnable = subjects.iter().filter(|subject| subject.reason_to_skip(entrant.profile).is_none());
    let plans: Vec<_> = runnable.map(|subject| &subject.plan).collect();
    let engine = &*entrant.engine;
    panic::catch_unwind(AssertUnwindSafe(|| engine.run_batch(&plans)))
        .unwrap_or_else(|_| plans.iter().map(|plan| run(engine, plan)).collect())
}

/// An engine's panic costs one scenario, like the crash of a JVM.
fn run(engine: &dyn Engine, plan: &Plan) -> Trace {
    panic::catch_unwind(AssertUnwindSafe(|| engine.run(plan))).unwrap_or_else(|payload| {
        let words = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Trace { stop: Some(Stop::Crashed(words.unwrap_or("a panic").to_owned())), ..Trace::default() }
    })
}
