//! The counts of a run. They grow with the number of families and rules, not of scenarios.

use std::collections::BTreeMap;
use std::ops::Index;

use itertools::Itertools;
use loaderspec_model::Rule;

use super::{Conformance, Judged, Mark};

/// How many scenarios a summary names for each remark.
const EXAMPLES: usize = 3;

/// What a run came to.
#[derive(Debug, Default)]
pub struct Summary {
    /// The engines' names, and then `golden`.
    pub columns: Vec<String>,
    /// For each family, a tally a column.
    pub families: BTreeMap<String, Vec<Tally>>,
    /// How many scenarios broke each rule.
    pub broken: BTreeMap<Rule, usize>,
    /// For each remark, how many scenarios have it and the names of the first few.
    pub remarks: BTreeMap<String, (usize, Vec<String>)>,
    /// The scenarios that ran and do not fail the run.
    pub passed: usize,
    /// The scenarios that fail it, with the malformed files and the known failures that name no scenario.
    pub failed: usize,
    /// The scenarios that no engine ran.
    pub skipped: usize,
    /// The files that could not be read.
    pub malformed: usize,
}

/// A number of scenarios for each mark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally([usize; Mark::ALL.len()]);

impl Summary {
    pub(super) fn new(run: &Conformance) -> Self {
        let columns = [run.lineup.columns(), &["golden".to_owned()]].concat();
        Self { columns, failed: run.known.strays().len(), ..Self::default() }
    }

    pub(super) fn add(&mut self, Judged { case, comparison, is_malformed, fails }: &Judged) {
        *match comparison.mark() {
            _ if *fails => &mut self.failed,
            Mark::Skipped => &mut self.skipped,
            _ => &mut self.passed,
        } += 1;
        if *is_malformed {
            self.malformed += 1;
            return;
        }
        let tallies = self.families.entry(case.family().into_owned());
        let tallies = tallies.or_insert_with(|| vec![Tally::default(); self.columns.len()]);
        tallies
            .iter_mut()
            .zip(comparison.marks.iter().chain(&comparison.golden))
            .for_each(|(tally, mark)| tally.add(*mark));
        for rule in comparison.findings.iter().filter_map(|finding| finding.rule).unique() {
            *self.broken.entry(rule).or_default() += 1;
        }
        for remark in &comparison.remarks {
            let (count, names) = self.remarks.entry(remark.clone()).or_default();
            *count += 1;
            names.extend((*count <= EXAMPLES).then(|| case.name().into_owned()));
        }
    }

    /// A column's tally over all families.
    pub fn total(&self, column: usize) -> Tally {
        Tally(Mark::ALL.map(|mark| self.families.values().map(|tallies| tallies[column][mark]).sum()))
    }

    /// Whether any scenario of the run belongs to the corpus. If none does, `golden` is an empty column.
    pub fn has_goldens(&self) -> bool {
        self.total(self.columns.len() - 1).worst().is_some()
    }
}

impl Tally {
    /// Counts a scenario.
    pub fn add(&mut self, mark: Mark) {
        self.0[mark as usize] += 1;
    }

    /// How many scenarios ran.
    pub fn ran(&self) -> usize {
        self.0.iter().sum::<usize>() - self[Mark::Skipped]
    }

    /// How many ran and do not fail the run.
    pub fn passed(&self, strict: bool) -> usize {
        self.ran()
            - Mark::ALL.into_iter().filter(|mark| mark.fails(strict)).map(|mark| self[mark]).sum::<usize>()
    }

    /// The worst mark that any scenario has.
    pub fn worst(&self) -> Option<Mark> {
        Mark::ALL.into_iter().rfind(|&mark| self[mark] > 0)
    }
}

impl Index<Mark> for Tally {
    type Output = usize;

    fn index(&self, mark: Mark) -> &usize {
        &self.0[mark as usize]
    }
}
