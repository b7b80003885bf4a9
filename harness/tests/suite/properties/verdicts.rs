//! The search for an explanation cannot excuse everything: outcomes that no legal run gives are violations.

use std::cell::Cell;

use loaderspec::engine::model::derive;
use loaderspec::model::Action::Define;
use loaderspec::model::LoaderId;
use loaderspec::trace::Trace;
use loaderspec::verdict::{Verdict, judge};

use super::unloading::{after_gc, held_by_variables};
use super::*;

const PROFILE: Profile = Profile::DEFAULT;

/// `corrupt` gives a plan and an impossible run of it, if the scenario lends itself to that.
#[track_caller]
fn is_always_a_violation(scope: Scope, cases: u32, corrupt: impl Fn(Drawn) -> Option<(Plan, Trace)>) {
    let corrupted = Cell::new(0);
    let counterexample = search(cases, 1000, scope, |syntax| {
        if let Some((plan, trace)) = corrupt(Drawn::of(syntax, &[PROFILE])) {
            corrupted.set(corrupted.get() + 1);
            // With the log the search replays early loads, and without it has to do without them.
            for trace in [Trace { log: None, ..trace.clone() }, trace] {
                let verdict = judge(&plan, PROFILE, &trace);
                prop_assert!(matches!(verdict, Verdict::Violation(_)), "{verdict:?}");
            }
        }
        Ok(())
    });
    assert_eq!(counterexample, None);
    assert!(corrupted.get() >= 20, "only {} scenarios could be corrupted", corrupted.get());
}

#[test]
fn a_definer_that_lacks_the_bytes_is_a_violation() {
    is_always_a_violation(DECLARED, 40, |Drawn { plan, mut derivations, .. }| {
        let mut trace = derivations.remove(0).trace;
        let class = trace.outcomes.iter_mut().rev().find_map(|outcome| match &mut outcome.ending {
            Ending::Class(class) if !class.name.starts_with('[') && class.loader != "bootstrap" => {
                Some(class)
            }
            _ => None,
        })?;
        let is_replaced =
            plan.steps.iter().any(|step| matches!(step.action, loaderspec::model::Action::Replace(..)));
        let lacks = |&id: &usize| {
            let defines = plan
                .steps
                .iter()
                .any(|step| matches!(step.action, Define { loader, .. } if loader == LoaderId(id)));
            !defines
                && plan.loaders[id]
                    .path
                    .iter()
                    .all(|jar| !is_replaced && plan.jars[jar.0].find(&class.name).is_none())
        };
        class.loader = plan.loaders[(0..plan.loaders.len()).rfind(lacks)?].name.clone();
        Some((plan, trace))
    });
}

#[test]
fn an_initializer_that_runs_twice_is_a_violation() {
    is_always_a_violation(DECLARED, 200, |Drawn { plan, mut derivations, .. }| {
        let mut trace = derivations.remove(0).trace;
        let (prints, place) = trace.outcomes.iter_mut().rev().find_map(|outcome| {
            let place = outcome.prints.iter().position(|line| line.contains(" static"))?;
            Some((&mut outcome.prints, place))
        })?;
        prints.insert(place, prints[place].clone());
        Some((plan, trace))
    });
}

#[test]
fn unloading_a_reachable_class_is_a_violation() {
    is_always_a_violation(COLLECTING, 150, |drawn| {
        let (syntax, end) = after_gc(drawn.syntax, &Model::new(PROFILE), held_by_variables);
        let plan = compile(&syntax);
        let mut trace = derive(&plan, PROFILE).trace;
        trace.outcomes.get_mut(end)?.ending = Ending::Boolean(true);
        Some((plan, trace))
    });
}

#[test]
fn two_classes_for_one_constrained_name_are_a_violation() {
    // The run is that of a JVM that records the constraints of methods and fields but enforces none.
    is_always_a_violation(PLAIN, 600, |Drawn { plan, derivations, .. }| {
        let careless =
            derive(&plan, PROFILE.without(Rule::ConstraintDeferred).without(Rule::ConstraintImmediate)).trace;
        let step = derivations[0].trace.first_difference(&careless)?;
        let from_overriding = [Rule::ConstraintOverride, Rule::ConstraintImplementation];
        // HotSpot and the specification differ on what preparation constrains, so that leaves room for excuses.
        let is_certain = !from_overriding.iter().any(|&rule| derivations[0].rules().contains(rule));
        let succeeds = !matches!(careless.outcomes.get(step)?.ending, Ending::Throws(_));
        (is_certain && succeeds).then_some((plan, careless))
    });
}
