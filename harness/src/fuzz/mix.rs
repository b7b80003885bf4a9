//! How deep the generated scenarios get: the mix of outcomes, and the hits of each rule.

use std::collections::BTreeMap;

use itertools::Itertools;
use loaderspec_model::{Ending, JavaName, Name, Profile, Rule, RuleSet};

use crate::engine::model::Derivation;

/// Counts over many scenarios.
#[derive(Clone, Debug)]
pub struct Mix {
    /// Steps by their kind of result.
    results: BTreeMap<&'static str, u64>,
    /// Steps by the class that they throw.
    thrown: BTreeMap<Name, u64>,
    hits: [u64; Rule::ALL.len()],
}

impl Default for Mix {
    fn default() -> Self {
        Self { results: BTreeMap::new(), thrown: BTreeMap::new(), hits: [0; Rule::ALL.len()] }
    }
}

impl Mix {
    /// Counts one scenario: its steps under the first profile, and its rules under any.
    pub fn add(&mut self, derivations: &[Derivation]) {
        for outcome in derivations.iter().take(1).flat_map(|derivation| &derivation.trace.outcomes) {
            let result = match &outcome.ending {
                Ending::Throws(class) => {
                    *self.thrown.entry(class.clone()).or_default() += 1;
                    continue;
                }
                Ending::Ok => "ok",
                Ending::Null => "null",
                Ending::Int(_) => "number",
                Ending::Boolean(_) => "boolean",
                Ending::String(_) => "string",
                Ending::Class(_) => "class",
                Ending::Instance(_) => "instance",
            };
            *self.results.entry(result).or_default() += 1;
        }
        let rules: RuleSet = derivations.iter().flat_map(|derivation| derivation.rules().iter()).collect();
        rules.iter().for_each(|rule| self.hits[rule as usize] += 1);
    }

    /// Adds another's counts.
    pub fn merge(&mut self, other: &Self) {
        other.results.iter().for_each(|(result, count)| *self.results.entry(result).or_default() += count);
        other
            .thrown
            .iter()
            .for_each(|(class, count)| *self.thrown.entry(class.clone()).or_default() += count);
        self.hits.iter_mut().zip(other.hits).for_each(|(hits, more)| *hits += more);
    }

    /// How many steps ended in each way, the most frequent first.
    pub fn outcomes(&self) -> Vec<(String, u64)> {
        let results = self.results.iter().map(|(&result, &count)| (result.to_owned(), count));
        let thrown = self.thrown.iter().map(|(class, &count)| (format!("throws {}", JavaName(class)), count));
        results.chain(thrown).sorted_by_key(|&(_, count)| std::cmp::Reverse(count)).collect()
    }

    /// In how many scenarios each rule applied that one of the profiles has, in the catalogue's order.
    pub fn hits(&self, profiles: &[Profile]) -> Vec<(Rule, u64)> {
        let in_force = Rule::ALL.iter().filter(|&&rule| profiles.iter().any(|profile| profile.has(rule)));
        in_force.map(|&rule| (rule, self.hits[rule as usize])).collect()
    }
}
