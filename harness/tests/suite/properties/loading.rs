//! Uniqueness, time invariance, and what a parent-first tree guarantees.

use std::collections::HashMap;
use std::iter::successors;

use itertools::Itertools;
use loaderspec::engine::model::observe;
use loaderspec::model::{JavaName, Life};
use loaderspec::scenario::syntax::{Verb, Word};

use super::*;

#[test]
fn a_name_and_a_defining_loader_identify_one_class() {
    let in_the_state = Invariant(Scope::FULL, |syntax, engine| {
        let mut is_unique = true;
        observe(&compile(&syntax), engine.profile(), false, |jvm| {
            let alive = jvm.class_ids().filter(|&c| jvm[c].life == Life::Alive);
            is_unique &= alive.map(|c| jvm.class_name(c)).all_unique();
        });
        prop_assert!(is_unique);
        Ok(())
    });
    in_the_state.holds_in_the_model(Profile::DEFAULT).fails_without(Rule::UniquenessDefinition);

    // Once a step has shown a class, its loader never defines that name again.
    let in_the_outcomes = Invariant(PLAIN, |mut syntax, engine| {
        let (jar, end) = (syntax.jars.last().unwrap().clone(), syntax.steps.len());
        let pairs = jar.classes.iter().cartesian_product(&syntax.loaders);
        let definitions = pairs.map(|(class, loader)| Action::Define {
            entry: class.entry().clone().into(),
            name: None,
            jar: jar.name.clone(),
            loader: loader.name.clone(),
        });
        let definitions = definitions.collect();
        insert_steps(&mut syntax, end, definitions);
        let mut seen = Vec::new();
        for (action, ending) in run(&syntax, engine) {
            if let Ending::Class(class) = ending {
                prop_assert!(
                    !(matches!(action, Action::Define { .. }) && seen.contains(&class)),
                    "{class} twice"
                );
                seen.push(class);
            }
        }
        Ok(())
    });
    in_the_outcomes.holds(Profile::DEFAULT).fails_without(Rule::UniquenessDefinition);
}

#[test]
fn a_record_never_changes_while_its_class_is_loaded() {
    let in_the_state = Invariant(Scope::FULL, |syntax, engine| {
        let (plan, mut records, mut is_stable) = (compile(&syntax), HashMap::new(), true);
        observe(&plan, engine.profile(), false, |jvm| {
            for loader in (0..plan.loaders.len()).map(loaderspec::model::LoaderId) {
                for (name, class) in jvm.records(loader) {
                    let earlier = records.insert((loader, name.to_owned()), class);
                    is_stable &= earlier.is_none_or(|it| it == class || jvm[it].life == Life::Unloaded);
                }
            }
        });
        prop_assert!(is_stable);
        Ok(())
    });
    in_the_state.holds_in_the_model(named("jdk-1.1")).fails_without(Rule::UniquenessDefinition);

    let in_the_outcomes = Invariant(DECLARED, |syntax, engine| {
        let mut records = HashMap::new();
        for (action, ending) in run(&syntax, engine) {
            let Action::Ask(verb @ (Verb::Load | Verb::Init | Verb::Link | Verb::Loaded), name, loader) =
                action
            else {
                continue;
            };
            let is_class = matches!(ending, Ending::Class(_));
            match records.get(&(name.clone(), loader.text.clone())) {
                Some(earlier) if is_class || matches!(verb, Verb::Load | Verb::Loaded) => {
                    prop_assert_eq!(earlier, &ending);
                }
                _ => records.extend(is_class.then_some(((name, loader.text), ending))),
            }
        }
        Ok(())
    });
    in_the_outcomes.holds(Profile::DEFAULT).fails_without(Rule::LoadingTimeInvariance);
}

#[test]
fn a_class_resolution_that_failed_with_a_linkage_error_stays_failed() {
    // Each loader defines a witness with a reference to every class, and tries them all, first and last.
    let invariant = Invariant(PLAIN, |mut syntax, engine| {
        let names = class_names(&syntax);
        let methods = names.iter().enumerate().map(|(index, name)| {
            format!("static void m{index}() {{ Object c = {}.class; }}", JavaName(name))
        });
        syntax.jars.extend(parse(&format!("jar witness {{ class w.W {{ {} }} }}", methods.format(" "))).jars);
        let loaders = live_loaders(&syntax, 0).map(|loader| loader.name.clone()).collect_vec();
        let steps = |line: &dyn Fn(&Word) -> String| {
            parse(&loaders.iter().map(line).join("\n"))
                .steps
                .into_iter()
                .map(|step| step.action)
                .collect_vec()
        };
        let calls = steps(&|loader| {
            (0..names.len()).map(|index| format!("call w.W.m{index}() in {loader}")).join(";")
        });
        let end = syntax.steps.len();
        insert_steps(&mut syntax, end, calls.clone());
        insert_steps(&mut syntax, 0, calls.clone());
        insert_steps(&mut syntax, 0, steps(&|loader| format!("define w.W from witness in {loader}")));

        let run = run(&syntax, engine);
        let last = run.iter().skip(syntax.steps.len() - calls.len());
        for ((_, first), (_, last)) in run.iter().skip(loaders.len()).zip(last) {
            if matches!(first, Ending::Throws(class) if class.ends_with("Error") && !class.ends_with("AssertionError"))
            {
                prop_assert_eq!(first, last);
            }
        }
        Ok(())
    });
    invariant.holds(Profile::DEFAULT).fails_without(Rule::ResolutionSticky);
}

/// A name, a loader that loads it, and the defining loader.
type Sighting = (Name, Name, Name);

/// Makes a plain parent-first tree of the scenario, runs it, and then loads every name in every loader.
/// Gives what was seen, and each loader's parent.
fn parent_first(mut syntax: Syntax, engine: &dyn Engine) -> (Vec<Sighting>, HashMap<Name, Name>) {
    for loader in &mut syntax.loaders {
        *loader = Loader {
            name: loader.name.clone(),
            parent: loader.parent.take(),
            path: loader.path.clone(),
            ..Loader::default()
        };
    }
    syntax.steps.retain(|step| !matches!(step.action, Action::Define { .. } | Action::Replace(..)));
    let mut syntax = supported(syntax, engine).syntax;
    let (end, pairs) =
        (syntax.steps.len(), class_names(&syntax).into_iter().cartesian_product(&syntax.loaders));
    let loads = pairs.map(|(name, loader)| Action::Ask(Verb::Load, name, loader.name.clone())).collect();
    insert_steps(&mut syntax, end, loads);
    let sightings = run(&syntax, engine).into_iter().skip(end).filter_map(|step| match step {
        (Action::Ask(_, name, loader), Ending::Class(class)) => Some((name, loader.text, class.loader)),
        _ => None,
    });
    let parents =
        syntax.loaders.into_iter().filter_map(|loader| Some((loader.name.text, loader.parent?.text)));
    (sightings.collect(), parents.collect())
}

#[test]
fn in_a_parent_first_tree_a_child_sees_what_its_parent_sees() {
    let invariant = Invariant(PLAIN, |syntax, engine| {
        let (sightings, parents) = parent_first(syntax, engine);
        for ((name, loader, definer), (child, parent)) in sightings.iter().cartesian_product(&parents) {
            prop_assert!(
                loader != parent || sightings.contains(&(name.clone(), child.clone(), definer.clone()))
            );
        }
        Ok(())
    });
    invariant.holds(Profile::DEFAULT).fails_without(Rule::DelegationOrder);
}

#[test]
fn in_a_parent_first_tree_a_parent_sees_nothing_of_its_child() {
    let invariant = Invariant(PLAIN, |syntax, engine| {
        let (sightings, parents) = parent_first(syntax, engine);
        for (name, loader, definer) in &sightings {
            prop_assert!(
                successors(Some(loader), |it| parents.get(*it)).contains(definer),
                "{name} in {loader}"
            );
        }
        Ok(())
    });
    invariant.holds(Profile::DEFAULT).fails_without(Rule::UniquenessIdentity);
}

#[test]
fn in_a_parent_first_tree_no_name_is_defined_twice_along_a_chain() {
    let invariant = Invariant(PLAIN, |syntax, engine| {
        let (sightings, parents) = parent_first(syntax, engine);
        for ((name, _, definer), (other_name, _, other)) in sightings.iter().cartesian_product(&sightings) {
            let mut ancestors = successors(parents.get(definer), |it| parents.get(*it));
            prop_assert!(name != other_name || !ancestors.contains(other), "{name} in {definer} and {other}");
        }
        Ok(())
    });
    invariant.holds(Profile::DEFAULT).fails_without(Rule::DelegationOrder);
}
