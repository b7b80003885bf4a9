//! The generated part of the corpus.

use super::{Scope, generate, numbers};
use crate::scenario::Scenario;

/// How many generated scenarios the corpus has.
pub const CORPUS_SIZE: u64 = 1000;

const SEED: u64 = 1;
const SCOPE: Scope = Scope { built_in: 0, ..Scope::REAL_JVM };

/// The draws that the corpus passes over, in order, because no golden could record them: an outcome depends
/// on a choice that HotSpot leaves open, or the model does not support a step. Finding that out takes a
/// search under each profile, so a test keeps this list rather than each run repeating it.
const PASSED_OVER: &[u64] = &[248, 269];

/// A scenario of the corpus, which messages will call `name`. Every release can run it in a shared JVM.
pub fn corpus(name: &str, index: u64) -> Scenario {
    let draw = PASSED_OVER.iter().fold(index, |draw, &skipped| draw + u64::from(skipped <= draw));
    Scenario::generated(name, generate(numbers(SEED, draw), SCOPE))
}

#[cfg(test)]
mod tests {
    use loaderspec_model::Profile;

    use super::*;
    use crate::fuzz::Drawn;
    use crate::verdict::depends_on_choice;

    #[test]
    fn the_corpus_passes_over_just_the_draws_that_no_golden_could_record() {
        let profiles: Vec<_> = Profile::ALL.into_iter().filter(|profile| !profile.is_historical()).collect();
        let is_unfit = |&draw: &u64| {
            let syntax = generate(numbers(SEED, draw), SCOPE);
            let Drawn { plan, .. } = Drawn::of(syntax.clone(), &profiles);
            plan.steps.len() < syntax.steps.len() || profiles.iter().any(|&it| depends_on_choice(&plan, it))
        };
        let (mut unfit, mut draw) = (Vec::new(), 0);
        while draw - (unfit.len() as u64) < CORPUS_SIZE {
            unfit.extend(Some(draw).filter(is_unfit));
            draw += 1;
        }
        assert_eq!(
            unfit, PASSED_OVER,
            "put the first list in PASSED_OVER, and bless the generated scenarios"
        );
    }
}
