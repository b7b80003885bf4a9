//! Differential fuzzing: runs generated scenarios on a lineup of engines, and shrinks what they disagree on.

mod cause;
mod crash;
mod expect;
mod mix;
mod shrink;
mod supply;

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use crate::batches::{Shard, in_batches};
use crate::conformance::{Comparison, Finding, Lineup, Mark, Subject};
use crate::scenario::Scenario;
use crate::scenario::syntax::Syntax;
pub use cause::Symptom;
pub use expect::write_expectations;
pub use mix::Mix;
pub use shrink::shrink;
pub use supply::{Drawn, Supply};

/// The engines and the scenarios of a run.
pub struct Campaign {
    /// The engines.
    pub lineup: Lineup,
    /// The scenarios.
    pub supply: Supply,
    /// Whether permitted and known results fail.
    pub strict: bool,
}

/// What a run came to. Its size does not grow with the number of scenarios.
#[derive(Default)]
pub struct Totals {
    /// How many scenarios got each of [`Mark::ALL`].
    pub marks: [u64; Mark::ALL.len()],
    /// How many do not fail the run.
    pub passed: u64,
    /// How many do.
    pub failed: u64,
    /// What the model made of them.
    pub mix: Mix,
    /// One for each distinct cause.
    pub disagreements: Vec<Disagreement>,
    /// The symptoms so far, each with the disagreement to which it was traced.
    symptoms: Vec<(Symptom, usize)>,
}

/// A failure, made as small as it would go.
pub struct Disagreement {
    /// The index of the first scenario that showed it.
    pub index: u64,
    /// How many scenarios did.
    pub count: u64,
    /// The smallest scenario, with the model's outcomes as its expectations.
    pub scenario: Scenario,
    /// What is wrong with that scenario.
    pub finding: Finding,
}

impl Campaign {
    /// Runs the shard's part of `indices` on all cores. `progress` hears of each scenario, and `found` of each
    /// new cause.
    pub fn run(
        &self,
        indices: Range<u64>,
        shard: Shard,
        mut progress: impl FnMut(),
        mut found: impl FnMut(&Disagreement) -> Result<()>,
    ) -> Result<Totals> {
        let mut totals = Totals::default();
        let work = |batch: Range<u64>| {
            let batch = batch.map(|offset| indices.start + offset).filter(|&index| shard.contains(index));
            vec![self.run_batch(batch)]
        };
        in_batches(indices.end - indices.start, work, |batch| {
            totals.mix.merge(&batch.mix);
            (0..batch.indices).for_each(|_| progress());
            for mark in batch.marks {
                totals.marks[mark as usize] += 1;
                *if mark.fails(self.strict) { &mut totals.failed } else { &mut totals.passed } += 1;
            }
            for (index, syntax, finding) in batch.failures {
                if let Some(new) = self.trace(&mut totals, index, syntax, finding) {
                    found(&totals.disagreements[new])?;
                }
            }
            Ok(())
        })?;
        Ok(totals)
    }

    fn run_batch(&self, indices: impl Iterator<Item = u64>) -> Batch {
        let (mut batch, profiles) = (Batch::default(), self.lineup.profiles());
        let (mut drawn, mut subjects) = (Vec::new(), Vec::new());
        for index in indices {
            batch.indices += 1;
            let Some(Drawn { syntax, plan, derivations }) = self.supply.draw(index, &profiles) else {
                continue;
            };
            batch.mix.add(&derivations);
            drawn.push(index);
            subjects.push(Subject::new(Scenario::generated("generated", syntax), plan));
        }
        for ((index, subject), comparison) in
            drawn.into_iter().zip(&subjects).zip(self.lineup.compare(&subjects))
        {
            batch.marks.push(comparison.mark());
            let failure = self.failures(comparison).next();
            batch.failures.extend(failure.map(|finding| (index, subject.scenario.syntax().clone(), finding)));
        }
        batch
    }

    /// The findings that fail the run, the worst first.
    fn failures(&self, comparison: Comparison) -> impl Iterator<Item = Finding> {
        let failures = comparison.findings.into_iter().filter(|finding| finding.mark.fails(self.strict));
        failures.sorted_by_key(|finding| std::cmp::Reverse(finding.mark))
    }

    /// Counts a failure under its cause, and gives the place of its disagreement if that is new. Only the
    /// first failure with each symptom is shrunk.
    fn trace(&self, totals: &mut Totals, index: u64, syntax: Syntax, finding: Finding) -> Option<usize> {
        let (symptom, rule) = (Symptom::of(&finding), finding.rule);
        let (known, disagreements) = (totals.disagreements.len(), &mut totals.disagreements);
        let seen = totals.symptoms.iter().find(|(other, _)| *other == symptom.with_rule(rule));
        let place = seen.map(|&(_, place)| place).unwrap_or_else(|| {
            let (scenario, finding) = self.minimize(syntax, finding, &symptom);
            let same = disagreements.iter().position(|other| cause::have_one_cause(&other.finding, &finding));
            disagreements.extend(same.is_none().then_some(Disagreement {
                index,
                count: 0,
                scenario,
                finding,
            }));
            totals.symptoms.push((symptom.with_rule(rule), same.unwrap_or(known)));
            same.unwrap_or(known)
        });
        disagreements[place].count += 1;
        (place == known).then_some(place)
    }

    /// What fails in a scenario, by a comparison of either kind.
    fn try_out(&self, syntax: &Syntax, compare: Compare) -> Vec<Finding> {
        let plan =
            syntax.compile(&()).ok().filter(|plan| supply::is_supported(plan, &self.lineup.profiles()));
        let subject = plan.map(|plan| Subject::new(Scenario::generated("generated", syntax.clone()), plan));
        compare(&self.lineup, subject.as_slice()).into_iter().flat_map(|it| self.failures(it)).collect()
    }

    /// Shrinks on warm JVMs. If a fresh one does not bear the result out, it starts again with a fresh one for
    /// each test.
    fn minimize(&self, mut syntax: Syntax, mut finding: Finding, symptom: &Symptom) -> (Scenario, Finding) {
        let showing = |syntax: &Syntax, compare: Compare, is_like: fn(&Symptom, &Symptom) -> bool| {
            self.try_out(syntax, compare).into_iter().find(|finding| is_like(symptom, &Symptom::of(finding)))
        };
        let attempt = |compare: Compare| {
            let small =
                shrink(syntax.clone(), |candidate| showing(candidate, compare, Symptom::eq).is_some());
            let smallest =
                shrink(small, |candidate| showing(candidate, compare, Symptom::resembles).is_some());
            showing(&smallest, Lineup::compare, Symptom::resembles).map(|confirmed| (smallest, confirmed))
        };
        if let Some(shrunk) = attempt(Lineup::screen).or_else(|| attempt(Lineup::compare)) {
            (syntax, finding) = shrunk;
        }
        syntax.title = Some(format!("Found by fuzzing: {}.", finding.headline()));
        // A model that has crashed would crash again.
        if finding.mark != Mark::Inconclusive {
            write_expectations(&mut syntax, self.lineup.profiles()[0], finding.rule);
        }
        let scenario = Scenario::generated("generated", syntax);
        finding.line = finding.step.as_ref().map(|&(step, _)| scenario.line(step));
        // The scenario itself is short enough to show, and the excerpt's line numbers no longer hold.
        finding.diff.retain(|line| line[1..].starts_with(" events"));
        (scenario, finding)
    }
}

type Compare = fn(&Lineup, &[Subject]) -> Vec<Comparison>;

#[derive(Default)]
struct Batch {
    indices: u64,
    marks: Vec<Mark>,
    mix: Mix,
    failures: Vec<(u64, Syntax, Finding)>,
}
