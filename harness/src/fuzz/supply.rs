//! The scenarios of a run, cut down to what the model supports so that none is inconclusive from the start.

use std::panic::{self, AssertUnwindSafe};

use loaderspec_model::Profile;

use super::crash::avoid_crash;
use crate::engine::model::{Derivation, derive};
use crate::generator::exhaustive::Space;
use crate::generator::{Scope, generate, numbers};
use crate::plan::Plan;
use crate::scenario::syntax::{Action, Syntax};

/// A numbered sequence of scenarios.
pub enum Supply {
    /// The endless sequence of a seed.
    Seeded(u64, Scope),
    /// All within a small scope.
    Exhaustive(Space),
}

/// A scenario of a [`Supply`].
pub struct Drawn {
    /// Its source.
    pub syntax: Syntax,
    /// What it compiles to.
    pub plan: Plan,
    /// The model's run under each profile.
    pub derivations: Vec<Derivation>,
}

impl Supply {
    /// The scenario at an index, if there is one there.
    pub fn draw(&self, index: u64, profiles: &[Profile]) -> Option<Drawn> {
        let mut syntax = match self {
            Self::Seeded(seed, scope) => generate(numbers(*seed, index), *scope),
            Self::Exhaustive(space) => space.get(index)?,
        };
        avoid_crash(&mut syntax);
        Some(Drawn::of(syntax, profiles))
    }
}

impl Drawn {
    /// Ends a generated scenario before the first step that cannot be compared under one of the profiles.
    pub fn of(mut syntax: Syntax, profiles: &[Profile]) -> Self {
        loop {
            let plan = syntax.compile(&()).unwrap_or_else(|mistake| panic!("{mistake:?} in\n{syntax}"));
            let derivations = derivations(&plan, profiles);
            let Some(steps) = derivations.iter().filter_map(first_incomparable).min() else {
                return Self { syntax, plan, derivations };
            };
            syntax.steps.truncate(steps);
            // A file must have a step.
            syntax.steps.extend((steps == 0).then(|| Action::Gc.into()));
            syntax
                .loaders
                .iter_mut()
                .for_each(|loader| loader.created_after = loader.created_after.min(steps));
        }
    }
}

/// Whether all steps can be compared under each of the profiles.
pub(super) fn is_supported(plan: &Plan, profiles: &[Profile]) -> bool {
    derivations(plan, profiles).iter().all(|derivation| first_incomparable(derivation).is_none())
}

/// A panic of the model is left for the comparison to meet again and report.
fn derivations(plan: &Plan, profiles: &[Profile]) -> Vec<Derivation> {
    let run = |&profile| panic::catch_unwind(AssertUnwindSafe(|| derive(plan, profile))).ok();
    profiles.iter().filter_map(run).collect()
}

/// After endless recursion, what was printed and requested depends on the size of the stack.
fn first_incomparable(Derivation { trace, .. }: &Derivation) -> Option<usize> {
    let overflow = (0..trace.outcomes.len()).find(|&step| trace.overflows_at(step));
    overflow.or(trace.stop.as_ref().map(|_| trace.outcomes.len()))
}
