//! Invariants over generated scenarios. Each is checked on the model and, where steps can observe it, on the
//! vm. Each is also shown to fail without the rule behind it, so none holds merely because nothing tests it.

mod constraints;
mod initialization;
mod language;
mod loading;
mod symmetry;
mod unloading;
mod verdicts;

use loaderspec::engine::Engine;
use loaderspec::engine::model::Model;
use loaderspec::engine::vm::Vm;
use loaderspec::fuzz::Drawn;
use loaderspec::generator::{Scope, generate};
use loaderspec::model::{Ending, Name, Profile, Rule};
use loaderspec::plan::Plan;
use loaderspec::scenario::Scenario;
use loaderspec::scenario::syntax::{Action, Class, Loader, Syntax};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestError, TestRunner};

/// How many scenarios a property must hold for.
const CASES: u32 = 128;
/// How many may be tried to make it fail.
const ATTEMPTS: u32 = 20_000;

/// Scenarios with only declared loaders, which steps can reach into, and no `gc`.
const PLAIN: Scope = Scope { collecting: 0, built_in: 0, only_java_8: false };
/// The same with a share of `gc`.
const DECLARED: Scope = Scope { built_in: 0, ..Scope::FULL };
/// The same, all with `gc`.
const COLLECTING: Scope = Scope { collecting: 1000, ..PLAIN };

/// Runs `test` on generated scenarios, and gives the smallest that fails it.
fn search(cases: u32, shrinks: u32, scope: Scope, test: impl Fn(Syntax) -> TestCaseResult) -> Option<String> {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config =
        Config { cases, rng_seed, failure_persistence, max_shrink_iters: shrinks, ..Config::default() };
    let numbers = prop::collection::vec(any::<u32>(), 700);
    match TestRunner::new(config).run(&numbers, |numbers| test(generate(numbers, scope))) {
        Ok(()) => None,
        Err(TestError::Fail(reason, numbers)) => Some(format!("{reason}\n{}", generate(numbers, scope))),
        Err(TestError::Abort(reason)) => panic!("{reason}"),
    }
}

#[track_caller]
fn for_all(scope: Scope, test: impl Fn(Syntax) -> TestCaseResult) {
    if let Some(counterexample) = search(CASES, 4000, scope, test) {
        panic!("{counterexample}");
    }
}

/// A property of an engine's run of a scenario.
struct Invariant(Scope, fn(Syntax, &dyn Engine) -> TestCaseResult);

impl Invariant {
    /// On the model and the vm.
    #[track_caller]
    fn holds(&self, profile: Profile) -> &Self {
        for_all(self.0, |syntax| self.1(syntax, &Vm::new(profile)));
        self.holds_in_the_model(profile)
    }

    #[track_caller]
    fn holds_in_the_model(&self, profile: Profile) -> &Self {
        for_all(self.0, |syntax| self.1(syntax, &Model::new(profile)));
        self
    }

    #[track_caller]
    fn fails(&self, profile: Profile) -> &Self {
        let counterexample = search(ATTEMPTS, 0, self.0, |syntax| self.1(syntax, &Model::new(profile)));
        assert!(!counterexample.expect("the invariant held").contains("panicked"));
        self
    }

    #[track_caller]
    fn fails_without(&self, rule: Rule) -> &Self {
        self.fails(Profile::DEFAULT.without(rule))
    }
}

fn named(profile: &str) -> Profile {
    Profile::named(profile).unwrap()
}

/// The part of a scenario that an engine's profile supports.
fn supported(syntax: Syntax, engine: &dyn Engine) -> Drawn {
    Drawn::of(syntax, &[engine.profile()])
}

fn compile(syntax: &Syntax) -> Plan {
    syntax.compile(&()).unwrap()
}

/// Each step that ended, with how.
fn run(syntax: &Syntax, engine: &dyn Engine) -> Vec<(Action, Ending)> {
    let endings = engine.run(&compile(syntax)).outcomes.into_iter().map(|outcome| outcome.ending);
    syntax.steps.iter().map(|step| step.action.clone()).zip(endings).collect()
}

/// Puts steps before the one at `place`, and after the loaders that are created there.
fn insert_steps(syntax: &mut Syntax, place: usize, actions: Vec<Action>) {
    let later = syntax.loaders.iter_mut().filter(|loader| loader.created_after > place);
    later.for_each(|loader| loader.created_after += actions.len());
    syntax.steps.splice(place..place, actions.into_iter().map(Into::into));
}

/// The loaders that the step at `place` could use.
fn live_loaders(syntax: &Syntax, place: usize) -> impl Iterator<Item = &Loader> + Clone {
    let is_dropped = move |loader: &Loader| {
        syntax.steps[..place].iter().any(|step| step.action == Action::Drop(loader.name.clone()))
    };
    syntax.loaders.iter().filter(move |loader| loader.created_after <= place && !is_dropped(loader))
}

fn classes(syntax: &Syntax) -> impl Iterator<Item = &Class> + Clone {
    syntax.jars.iter().flat_map(|jar| &jar.classes)
}

fn class_names(syntax: &Syntax) -> Vec<Name> {
    let names: std::collections::BTreeSet<_> = classes(syntax).map(|class| class.entry().clone()).collect();
    names.into_iter().collect()
}

fn parse(text: &str) -> Syntax {
    Scenario::parse("test.scenario", text).unwrap_or_else(|error| panic!("{error}")).syntax().clone()
}
