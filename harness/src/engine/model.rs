//! The model as an engine.

use loaderspec_model::{Abrupt, Asker, Event, Fact, Jvm, Profile, Rule, RuleSet};

use super::Engine;
use crate::lowering::PlanPath;
use crate::plan::Plan;
use crate::trace::{Stop, Trace};

/// The reference model under one profile.
pub struct Model(Profile);

impl Model {
    /// The model that follows `profile`.
    pub fn new(profile: Profile) -> Self {
        Self(profile)
    }
}

impl Engine for Model {
    fn name(&self) -> &str {
        "model"
    }

    fn profile(&self) -> Profile {
        self.0
    }

    fn run(&self, plan: &Plan) -> Trace {
        observe(plan, self.0, false, |_| {})
    }
}

/// A run of the model, with the rules behind each step.
pub struct Derivation {
    /// The outcomes.
    pub trace: Trace,
    /// One for each step that was begun.
    pub steps: Vec<StepDerivation>,
}

/// The rules behind one step.
#[derive(Clone, Copy, Debug)]
pub struct StepDerivation {
    /// The rules and departures that applied.
    pub rules: RuleSet,
    /// The rule that raised what the step threw, or else the last that applied.
    pub last_rule: Option<Rule>,
    /// Whether a value was used at a class type that it does not have.
    pub confuses_types: bool,
    /// The most requests, definitions, links and calls that were under way at once.
    pub depth: usize,
}

impl Derivation {
    /// The rules and departures that applied in any step.
    pub fn rules(&self) -> RuleSet {
        self.steps.iter().flat_map(|step| step.rules.iter()).collect()
    }
}

/// Runs a plan on the model and keeps the rules that applied.
pub fn derive(plan: &Plan, profile: Profile) -> Derivation {
    derivation(plan, profile, false)
}

/// [`derive()`], with the log that a JVM which follows the profile would write.
pub fn derive_with_log(plan: &Plan, profile: Profile) -> Derivation {
    derivation(plan, profile, true)
}

fn derivation(plan: &Plan, profile: Profile, narrating: bool) -> Derivation {
    let mut steps = Vec::new();
    let trace = observe(plan, profile, narrating, |jvm| {
        let loaderspec_model::Derivation { rules, last_rule, confuses_types, depth, .. } = jvm.derivation;
        steps.push(StepDerivation { rules, last_rule, confuses_types, depth });
    });
    Derivation { trace, steps }
}

/// Runs a plan on the model and shows its state to `after_step` after each step, even an unsupported one.
/// With `narrating`, each step's derivation lists its facts, and the trace has a log.
pub fn observe(
    plan: &Plan,
    profile: Profile,
    narrating: bool,
    mut after_step: impl FnMut(&Jvm<'_>),
) -> Trace {
    let path = PlanPath::new(plan, profile.release);
    let mut jvm = Jvm::new(profile, &plan.loaders, &path);
    jvm.narrating = narrating;
    let mut trace = Trace { outcomes: Vec::with_capacity(plan.steps.len()), ..Trace::default() };
    for step in &plan.steps {
        let result = jvm.perform(step);
        after_step(&jvm);
        if narrating {
            trace.log.get_or_insert_default().push(events(&jvm));
        }
        match result {
            Ok(outcome) => trace.outcomes.push(outcome),
            Err(Abrupt::Unsupported(feature)) => {
                return Trace { stop: Some(Stop::Unsupported(feature)), ..trace };
            }
            Err(abrupt) => unreachable!("a step without choices ended in {abrupt:?}"),
        }
    }
    trace
}

/// What the latest step did to user-defined loaders.
fn events(jvm: &Jvm<'_>) -> Vec<Event> {
    let events = jvm.derivation.inferences.iter().filter_map(|inference| match inference.fact {
        Fact::Requested(Asker::Jvm, loader, name) => Some(Event::Request(name.into(), loader)),
        Fact::Defined(class) => Some(Event::Definition(jvm[class].name.clone(), jvm[class].loader)),
        _ => None,
    });
    events
        .filter(|(Event::Request(_, loader) | Event::Definition(_, loader))| !loader.is_built_in())
        .collect()
}
