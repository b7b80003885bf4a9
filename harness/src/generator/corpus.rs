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
const PASSED_OVER: &[u64] = &[];

/// A scenario of the corpus, which messages will call `name`. Every release can run it in a shared JVM.
pub fn corpus(name: &str, index: u64) -> Scenario {
    let draw = PASSED_OVER.iter().fold(index, |draw, &skipped| draw + u64::from(skipped <= draw));
    Scenario::generated(name, generate(numbers(SEED, draw), SCOPE))
}
