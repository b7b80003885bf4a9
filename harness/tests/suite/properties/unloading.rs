//! What a collection must leave alone.

use std::collections::BTreeMap;
use std::iter::successors;

use itertools::Itertools;
use loaderspec::scenario::syntax::Member;

use super::*;

/// The scenario up to its last `gc`, after which `probes` ask whether classes have been unloaded.
pub(super) fn after_gc(syntax: Syntax, engine: &dyn Engine, probes: Probes) -> (Syntax, usize) {
    let mut syntax = supported(syntax, engine).syntax;
    let end = syntax
        .steps
        .iter()
        .rposition(|step| step.action == Action::Gc)
        .map_or(syntax.steps.len(), |gc| gc + 1);
    syntax.steps.truncate(end);
    let probes =
        probes(&syntax, engine).into_iter().map(|(class, loader)| Action::Unloaded(class, loader.into()));
    insert_steps(&mut syntax, end, probes.collect());
    (syntax, end)
}

/// Gives classes, each with its defining loader, that the end of a scenario still holds.
type Probes = fn(&Syntax, &dyn Engine) -> Vec<(Name, Name)>;

fn none_is_unloaded(syntax: Syntax, engine: &dyn Engine, probes: Probes) -> TestCaseResult {
    let (syntax, end) = after_gc(syntax, engine, probes);
    for (action, ending) in run(&syntax, engine).into_iter().skip(end) {
        prop_assert_eq!(ending, Ending::Boolean(false), "{:?}", action);
    }
    Ok(())
}

pub(super) fn held_by_variables(syntax: &Syntax, engine: &dyn Engine) -> Vec<(Name, Name)> {
    let mut variables = BTreeMap::new();
    for (step, (action, ending)) in syntax.steps.iter().zip(run(syntax, engine)) {
        match (&step.keep, action, ending) {
            (Some(name), _, Ending::Class(class) | Ending::Instance(class)) => {
                _ = variables.insert(name.text.clone(), class)
            }
            (Some(name), ..) => _ = variables.remove(&name.text),
            (_, Action::Drop(name), _) => _ = variables.remove(&name.text),
            _ => {}
        }
    }
    variables.into_values().map(|class| (class.name, class.loader)).collect()
}

/// Every class of every live loader and of its ancestors.
fn held_by_loaders(syntax: &Syntax, _: &dyn Engine) -> Vec<(Name, Name)> {
    let parent =
        |loader: &&Loader| syntax.loaders.iter().find(|other| Some(&other.name) == loader.parent.as_ref());
    let loaders =
        live_loaders(syntax, syntax.steps.len()).flat_map(|loader| successors(Some(loader), parent));
    class_names(syntax)
        .into_iter()
        .cartesian_product(loaders.map(|loader| loader.name.text.clone()).unique())
        .collect()
}

#[test]
fn nothing_reachable_is_unloaded() {
    let from_variables =
        Invariant(COLLECTING, |syntax, engine| none_is_unloaded(syntax, engine, held_by_variables));
    from_variables.holds(Profile::DEFAULT).holds(named("jdk-1.1")).fails_without(Rule::UnloadingInstance);

    let from_loaders =
        Invariant(COLLECTING, |syntax, engine| none_is_unloaded(syntax, engine, held_by_loaders));
    from_loaders
        .holds(Profile::DEFAULT)
        .fails_without(Rule::UnloadingLoader)
        .fails_without(Rule::UnloadingParent);
}

#[test]
fn no_class_with_static_fields_is_unloaded_while_its_loader_is_reachable() {
    let invariant = Invariant(COLLECTING, |syntax, engine| {
        none_is_unloaded(syntax, engine, |syntax, engine| {
            let is_static =
                |member: &Member| matches!(member, Member::Field(field) if field.modifiers.is_static);
            let mut held = held_by_loaders(syntax, engine);
            held.retain(|(name, _)| {
                classes(syntax)
                    .filter(|class| class.name.text == *name)
                    .all(|class| class.members.iter().any(is_static))
            });
            held
        })
    });
    invariant.holds(Profile::DEFAULT).holds(named("mcdowell")).fails(named("jdk-1.1"));
}
