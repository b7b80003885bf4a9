//! From runs that differ from what was expected to verdicts and findings.

use std::borrow::Cow;
use std::panic::{self, AssertUnwindSafe};

use itertools::Itertools;
use loaderspec_model::{Event, JavaName, Outcome, Profile, Rule, RuleSet};

use super::compare::Subject;
use super::finding::{Finding, Mark, Side};
use super::options::EngineKind;
use super::slips::slips;
use crate::engine::model::{Derivation, derive_with_log};
use crate::trace::Trace;
use crate::verdict::{self, Verdict};

/// How many differing steps and how many events a finding shows.
const DIFF_STEPS: usize = 3;
const EVENTS: usize = 12;

/// A look into one scenario under one profile.
pub(super) struct Inquiry<'a> {
    subject: &'a Subject,
    profile: Profile,
    written: &'a [Option<&'a Outcome>],
    expected: &'a [Option<Cow<'a, Outcome>>],
    /// Absent only if the model panics, which its own run reports.
    derivation: Option<Derivation>,
}

/// What an engine or a golden says of the scenario.
pub(super) struct Witness<'a> {
    name: &'a str,
    /// An outcome a step, and then why there are no more.
    answers: Vec<String>,
    log: Option<&'a [Vec<Event>]>,
    ruling: Option<Ruling>,
}

/// A verdict other than a plain pass.
#[derive(Clone, PartialEq)]
struct Ruling {
    mark: Mark,
    step: usize,
    /// What the step had to give.
    due: Option<Outcome>,
    rule: Option<Rule>,
    suspects: RuleSet,
    explanation: Vec<String>,
    is_strict: bool,
}

impl<'a> Witness<'a> {
    pub fn golden(recorded: &[String], difference: Option<usize>) -> Self {
        let ruling = difference.map(|step| Ruling::new(Mark::Violation, step));
        Self { name: "golden", answers: recorded.to_vec(), log: None, ruling }
    }

    pub fn mark(&self) -> Mark {
        self.ruling.as_ref().map_or(Mark::Pass, |ruling| ruling.mark)
    }

    fn answer(&self, step: usize) -> &str {
        self.answers.get(step).map_or("no outcome", String::as_str)
    }
}

impl Ruling {
    fn new(mark: Mark, step: usize) -> Self {
        Self {
            mark,
            step,
            due: None,
            rule: None,
            suspects: RuleSet::default(),
            explanation: Vec::new(),
            is_strict: true,
        }
    }

    fn because(self, reason: impl ToString) -> Self {
        Self { explanation: reason.to_string().lines().map(str::to_owned).collect(), ..self }
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(
        subject: &'a Subject,
        profile: Profile,
        written: &'a [Option<&'a Outcome>],
        expected: &'a [Option<Cow<'a, Outcome>>],
    ) -> Self {
        let derivation =
            panic::catch_unwind(AssertUnwindSafe(|| derive_with_log(&subject.plan, profile))).ok();
        Self { subject, profile, written, expected, derivation }
    }

    /// Judges a run whose first difference from the expected outcomes, if any, is at this step.
    pub fn hear(
        &self,
        name: &'a str,
        kind: EngineKind,
        trace: &'a Trace,
        difference: Option<usize>,
    ) -> Witness<'a> {
        let answers =
            trace.outcomes.iter().map(Outcome::to_string).chain(trace.stop.iter().map(ToString::to_string));
        let ruling = difference.and_then(|step| self.rule(kind, trace, step));
        let ruling = ruling.map(|ruling| Ruling { is_strict: kind != EngineKind::Jdk, ..ruling });
        Witness { name, answers: answers.collect(), log: trace.log.as_deref(), ruling }
    }

    fn rule(&self, kind: EngineKind, trace: &Trace, step: usize) -> Option<Ruling> {
        let violation = Ruling::new(Mark::Violation, step);
        if trace.outcomes.len() <= step {
            return Some(Ruling::new(Mark::Inconclusive, step));
        }
        if self.derivation.as_ref().is_some_and(|derivation| verdict::runs_out_of_stack(derivation, trace)) {
            return Some(Ruling::new(Mark::Inconclusive, step).because(verdict::OVERFLOW));
        }
        // No search can excuse an expectation that the profile does not bear out.
        let contradicts = |(step, written): (usize, &Option<&Outcome>)| {
            written.zip(self.derived(step)).is_some_and(|(written, derived)| written != derived)
        };
        if self.derived(step).is_none() || self.written.iter().enumerate().any(contradicts) {
            return Some(violation);
        }
        // The model differs from its profile only under `--without`, where the user knows the rule.
        if let Some(derivation) = self.derivation.as_ref().filter(|_| kind == EngineKind::Model) {
            let suspects = verdict::suspects(&self.subject.plan, self.profile, trace, derivation, step);
            return Some(Ruling { suspects: suspects.into_iter().collect(), ..violation });
        }
        let excused = |mark| Ruling::new(if kind == EngineKind::Vm { Mark::Violation } else { mark }, step);
        match verdict::judge(&self.subject.plan, self.profile, trace) {
            Verdict::Pass => None,
            Verdict::Permitted(explanation) => Some(excused(Mark::Permitted).because(explanation)),
            Verdict::Known(explanation) => Some(excused(Mark::Known).because(explanation)),
            Verdict::Inconclusive(reason) => Some(Ruling::new(Mark::Inconclusive, step).because(reason)),
            Verdict::Violation(found) => Some(Ruling {
                step: found.step,
                due: found.expected,
                rule: found.rule,
                suspects: found.suspects,
                ..violation
            }),
        }
    }

    /// One finding for each verdict and step, whichever witnesses share it.
    pub fn findings(&self, witnesses: &[Witness]) -> Vec<Finding> {
        let key = |witness: &Witness| witness.ruling.as_ref().map(|ruling| (ruling.step, ruling.mark));
        let keys = witnesses.iter().filter_map(key).sorted().dedup();
        let at_fault = |wanted| witnesses.iter().filter(|witness| key(witness) == Some(wanted)).collect();
        keys.map(|(step, mark)| self.finding(step, mark, witnesses, at_fault((step, mark)))).collect()
    }

    fn finding(&self, step: usize, mark: Mark, witnesses: &[Witness], at_fault: Vec<&Witness>) -> Finding {
        let rulings = || at_fault.iter().filter_map(|witness| witness.ruling.as_ref());
        let due = rulings().find_map(|ruling| ruling.due.as_ref()).or(self.expected[step].as_deref());
        let due = due.map(Outcome::to_string);

        let written = self.written[step].map(|written| ("expected", written.to_string()));
        let said = witnesses.iter().map(|witness| (witness.name, witness.answer(step).to_owned()));
        let mut claims: Vec<_> = written.into_iter().chain(said).collect();
        let derived = self.derived(step).map(Outcome::to_string);
        for (name, outcome) in [(self.profile.name, &derived), ("after the earlier choices", &due)] {
            if let Some(outcome) =
                outcome.clone().filter(|outcome| claims.iter().all(|(_, said)| said != outcome))
            {
                claims.push((name, outcome));
            }
        }
        let outcomes = claims.iter().map(|(_, outcome)| outcome).unique();
        let sides = outcomes.sorted_by_key(|outcome| Some(*outcome) != due.as_ref()).map(|outcome| Side {
            names: claims
                .iter()
                .filter(|(_, said)| said == outcome)
                .map(|(name, _)| (*name).to_owned())
                .collect(),
            outcome: outcome.clone(),
            last_rule: self.last_rule(step).filter(|_| derived.as_ref() == Some(outcome)),
        });

        let is_unexpected = self.written[step].is_some_and(|written| Some(written) != self.derived(step));
        let slips = is_unexpected.then(|| slips(&self.subject.plan)).into_iter().flatten();
        Finding {
            mark,
            engines: at_fault.iter().map(|witness| witness.name.to_owned()).collect(),
            profiles: vec![self.profile.name],
            step: Some((step, self.subject.scenario.steps()[step].to_string())),
            line: Some(self.subject.scenario.line(step)),
            sides: sides.collect(),
            rule: rulings().find_map(|ruling| ruling.rule),
            suspects: rulings().flat_map(|ruling| ruling.suspects.iter()).collect(),
            explanation: rulings()
                .flat_map(|ruling| &ruling.explanation)
                .unique()
                .cloned()
                .chain(slips)
                .collect(),
            diff: if mark == Mark::Violation { self.diff(at_fault[0], step) } else { Vec::new() },
            is_excusable: rulings().all(|ruling| !ruling.is_strict),
            ..Finding::default()
        }
    }

    /// The step before, the first few that differ, and the events of the first if they differ too.
    fn diff(&self, witness: &Witness, first: usize) -> Vec<String> {
        let scenario = &self.subject.scenario;
        let line = |sign: char, step: usize, outcome: &str| {
            format!("{sign} {}: {} => {outcome}", scenario.line(step), scenario.steps()[step])
        };
        let mut lines: Vec<_> =
            first.checked_sub(1).map(|step| line(' ', step, witness.answer(step))).into_iter().collect();
        let steps = first..witness.answers.len().min(self.expected.len());
        let expected = steps.filter_map(|step| Some((step, self.expected[step].as_ref()?.to_string())));
        for (step, expected) in
            expected.filter(|(step, expected)| expected != witness.answer(*step)).take(DIFF_STEPS)
        {
            lines.extend([line('-', step, &expected), line('+', step, witness.answer(step))]);
        }
        let derived =
            self.derivation.as_ref().and_then(|derivation| derivation.trace.log.as_ref()?.get(first));
        if let Some((derived, logged)) =
            derived.zip(witness.log.and_then(|log| log.get(first))).filter(|(a, b)| a != b)
        {
            let shared = derived.iter().zip(logged).take_while(|(a, b)| a == b).count().saturating_sub(1);
            lines.extend(
                [('-', derived), ('+', logged)]
                    .map(|(sign, events)| format!("{sign} events: {}", self.events(events, shared))),
            );
        }
        lines
    }

    fn events(&self, events: &[Event], first: usize) -> String {
        let loaders = &self.subject.plan.loaders;
        let shown = events.iter().skip(first).take(EVENTS).map(|event| match event {
            Event::Request(name, loader) => format!("ask {} for {}", loaders[loader.0].name, JavaName(name)),
            Event::Definition(name, loader) => {
                format!("define {}@{}", JavaName(name), loaders[loader.0].name)
            }
        });
        let gap = |is_cut: bool| is_cut.then(|| "…".to_owned()).into_iter();
        let text = gap(first > 0).chain(shown).chain(gap(events.len() > first + EVENTS)).join(", ");
        if text.is_empty() { "none".to_owned() } else { text }
    }

    fn derived(&self, step: usize) -> Option<&Outcome> {
        self.derivation.as_ref()?.trace.outcomes.get(step)
    }

    fn last_rule(&self, step: usize) -> Option<Rule> {
        self.derivation.as_ref()?.steps.get(step)?.last_rule
    }
}
