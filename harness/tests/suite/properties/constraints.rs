//! Loading constraints, and the type safety that they exist for.

use itertools::Itertools;
use loaderspec::engine::model::observe;
use loaderspec::model::Fact;
use loaderspec::scenario::syntax::Verb;

use super::*;

#[test]
fn recorded_constraints_always_hold() {
    // The model says which constraints there are, and the engine is asked for both parties' records.
    let invariant = Invariant(DECLARED, |syntax, engine| {
        let Drawn { mut syntax, plan, .. } = supported(syntax, engine);
        let mut constraints = Vec::new();
        observe(&plan, engine.profile(), true, |jvm| {
            for inference in &jvm.derivation.inferences {
                if let Fact::Constrained(constraint) = inference.fact {
                    let parties = jvm.parties(constraint).map(|loader| plan.loaders[loader.0].name.clone());
                    constraints.push((Name::from(constraint.name), parties));
                }
            }
        });
        let end = syntax.steps.len();
        let is_live = |name: &Name| live_loaders(&syntax, end).any(|loader| loader.name.text == *name);
        constraints.retain(|(_, parties)| parties.iter().all(is_live));
        let inspections = constraints.into_iter().flat_map(|(name, parties)| {
            parties.map(|loader| Action::Ask(Verb::Loaded, name.clone(), loader.into()))
        });
        insert_steps(&mut syntax, end, inspections.collect());
        for ((_, one), (_, other)) in run(&syntax, engine).into_iter().skip(end).tuples() {
            prop_assert!(one == other || one == Ending::Null || other == Ending::Null, "{one} and {other}");
        }
        Ok(())
    });
    invariant.holds(Profile::DEFAULT).holds(Profile::JVMS);
    invariant.fails_without(Rule::ConstraintDeferred).fails_without(Rule::ConstraintImmediate);
}

#[test]
fn no_value_is_used_at_a_class_type_that_it_does_not_have() {
    // The scope has no path for the bootstrap loader, so every class is verified.
    let invariant = Invariant(DECLARED, |syntax, engine| {
        let mut is_confused = false;
        observe(&compile(&syntax), engine.profile(), false, |jvm| {
            is_confused |= jvm.derivation.confuses_types
        });
        prop_assert!(!is_confused);
        Ok(())
    });
    invariant.holds_in_the_model(Profile::DEFAULT).holds_in_the_model(Profile::JVMS);
    invariant.fails(named("jdk-1.1")).fails_without(Rule::VerificationAssignable);
}
