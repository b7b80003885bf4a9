//! The search over the model's choices, one step at a time.
//!
//! A step is tried with every script of options, those with the fewest unusual ones first. Only the runs
//! that give the observed outcome go on to the next step, and only one for each state that they reach.

use std::collections::VecDeque;

use loaderspec_model::{Choice, Choices, Event, Jvm, Latitude, Outcome, Profile};
use rustc_hash::FxHashSet;

use super::Explanation;
use crate::lowering::PlanPath;
use crate::plan::Plan;
use crate::trace::Trace;
use crate::words::Words;

/// How many times a search may perform a step, beyond once for each step of the plan.
const BUDGET: usize = 50_000;

/// The budget is gone.
pub struct Spent;

/// A search of one plan at one latitude.
pub struct Search<'a> {
    plan: &'a Plan,
    start: Jvm<'a>,
    latitude: Latitude,
    budget: usize,
    /// How many steps some run has reproduced.
    pub furthest: usize,
}

/// A state before a step, with the scripts that are still to be tried on it.
struct Node<'a> {
    jvm: Jvm<'a>,
    scripts: VecDeque<Vec<usize>>,
}

impl<'a> Node<'a> {
    fn new(jvm: Jvm<'a>) -> Self {
        Self { jvm, scripts: VecDeque::from([Vec::new()]) }
    }
}

impl<'a> Search<'a> {
    pub fn new(plan: &'a Plan, path: &'a PlanPath<'a>, profile: Profile, latitude: Latitude) -> Self {
        let start = Jvm::new(profile, &plan.loaders, path);
        Self { plan, start, latitude, budget: BUDGET + plan.steps.len(), furthest: 0 }
    }

    /// The choices with which the model gives the outcomes of `trace`, if there are any.
    pub fn reproduce(&mut self, trace: &'a Trace) -> Result<Option<Explanation>, Spent> {
        let mut stack = vec![Node::new(self.start.clone())];
        let mut seen = FxHashSet::default();
        while let Some(step) = stack.len().checked_sub(1) {
            self.furthest = self.furthest.max(step);
            if step == trace.outcomes.len().min(self.plan.steps.len()) {
                return Ok(Some(self.explanation(&stack[1..])));
            }
            let log = trace.log.as_ref().and_then(|log| log.get(step)).map_or(&[][..], Vec::as_slice);
            match self.advance(&mut stack[step], step, log)? {
                None => _ = stack.pop(),
                Some((jvm, outcome)) => {
                    if outcome.as_ref() == Some(&trace.outcomes[step])
                        && seen.insert((step, jvm.fingerprint()))
                    {
                        stack.push(Node::new(jvm));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Whether two runs differ in an outcome.
    pub fn branches(&mut self) -> Result<bool, Spent> {
        let mut states = vec![self.start.clone()];
        for step in 0..self.plan.steps.len() {
            let (mut runs, mut outcomes) = (Vec::new(), FxHashSet::default());
            for mut node in states.into_iter().map(Node::new) {
                while let Some((jvm, outcome)) = self.advance(&mut node, step, &[])? {
                    runs.extend(outcome.is_some().then_some(jvm));
                    outcomes.insert(outcome);
                }
            }
            if outcomes.len() > 1 {
                return Ok(true);
            }
            if runs.len() > 1 {
                let mut seen = FxHashSet::default();
                runs.retain(|jvm| seen.insert(jvm.fingerprint()));
            }
            states = runs;
        }
        Ok(false)
    }

    /// Performs the step with the node's next script, and queues the scripts that add one unusual option to it.
    fn advance(
        &mut self,
        node: &mut Node<'a>,
        step: usize,
        log: &'a [Event],
    ) -> Result<Option<(Jvm<'a>, Option<Outcome>)>, Spent> {
        let Some(script) = node.scripts.pop_front() else { return Ok(None) };
        self.budget = self.budget.checked_sub(1).ok_or(Spent)?;
        let mut jvm = node.jvm.clone();
        jvm.choices = Choices::new(self.latitude, script, log);
        let outcome = jvm.perform(&self.plan.steps[step]).ok();
        let Choices { script, met, .. } = &jvm.choices;
        for (point, &options) in met.iter().enumerate().skip(script.len()) {
            // Scripts past the budget would never be tried.
            for option in (1..options).take((self.budget + 1).saturating_sub(node.scripts.len())) {
                let mut longer = script.clone();
                longer.resize(point, 0);
                longer.push(option);
                node.scripts.push_back(longer);
            }
        }
        Ok(Some((jvm, outcome)))
    }

    fn explanation(&self, states: &[Node<'a>]) -> Explanation {
        let taken = states.iter().enumerate().flat_map(|(step, Node { jvm, .. })| {
            jvm.choices.taken.iter().map(move |&choice| (step, choice, jvm))
        });
        // A JVM asks for the JDK's classes all the time, which is worth telling only if nothing else is.
        let is_routine = |choice| matches!(choice, Choice::LoadEarly(name, _) if name.starts_with("java/"));
        let all_routine = taken.clone().all(|(_, choice, _)| is_routine(choice));
        let told = taken.filter(|&(_, choice, _)| all_routine || !is_routine(choice));
        Explanation { choices: told.map(|(step, choice, jvm)| (step, Words(jvm).choice(choice))).collect() }
    }
}
