//! A result other than a plain pass, and how it is shown.

use std::fmt;

use itertools::Itertools;
use loaderspec_model::{Rule, RuleSet};

use crate::phrases::list;

/// An engine's verdict on a scenario, from the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// It did not run.
    #[default]
    Skipped,
    /// The expected outcomes.
    Pass,
    /// Other outcomes, which the specification allows.
    Permitted,
    /// A catalogued departure, or an entry in the list of known failures.
    Known,
    /// A time-out, a crash, an unsupported feature, or a search that ran out of budget.
    Inconclusive,
    /// Outcomes that nothing explains.
    Violation,
}

impl Mark {
    /// Every mark, in order.
    pub const ALL: [Self; 6] =
        [Self::Skipped, Self::Pass, Self::Permitted, Self::Known, Self::Inconclusive, Self::Violation];

    /// Whether it fails the run.
    pub fn fails(self, strict: bool) -> bool {
        self > if strict { Self::Pass } else { Self::Known }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Skipped => "skipped",
            Self::Pass => "pass",
            Self::Permitted => "permitted",
            Self::Known => "known",
            Self::Inconclusive => "inconclusive",
            Self::Violation => "violation",
        })
    }
}

/// One verdict on one scenario, for all the engines that share it.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// The verdict.
    pub mark: Mark,
    /// The engines that it is about.
    pub engines: Vec<String>,
    /// The profiles that they were held to.
    pub profiles: Vec<&'static str>,
    /// The index and the text of the first step that differs, unless the finding is about the whole file.
    pub step: Option<(usize, String)>,
    /// That step's line.
    pub line: Option<usize>,
    /// What is wrong with the whole file.
    pub problem: Option<String>,
    /// Who gave which outcome at that step. The outcome that was due stands first.
    pub sides: Vec<Side>,
    /// The rule that was broken.
    pub rule: Option<Rule>,
    /// The rules of which any one, broken, would give these outcomes.
    pub suspects: RuleSet,
    /// The choices and departures that explain the difference, or why there is no verdict.
    pub explanation: Vec<String>,
    /// A few lines of the expected trace (`-`) against the first engine's (`+`).
    pub diff: Vec<String>,
    /// Whether a list of known failures can excuse it. The model, the vm and goldens have no excuse.
    pub is_excusable: bool,
    /// Whether recording the golden again is the remedy.
    pub wants_bless: bool,
}

/// One outcome of a step, and who gave it.
#[derive(Clone, Debug)]
pub struct Side {
    /// Engines, `golden`, `expected` for the written expectation, or a profile for what its rules give.
    pub names: Vec<String>,
    /// The outcome as a scenario spells it, or why there is none.
    pub outcome: String,
    /// If this is the model's outcome, the last rule of its derivation.
    pub last_rule: Option<Rule>,
}

impl Finding {
    /// A violation that concerns a whole file.
    pub(super) fn of_file(problem: String) -> Self {
        Self { mark: Mark::Violation, problem: Some(problem), ..Self::default() }
    }

    pub(super) fn of_golden(problem: String) -> Self {
        Self { engines: vec!["golden".to_owned()], wants_bless: true, ..Self::of_file(problem) }
    }

    /// Adds it to a scenario's findings. The same finding under another profile is told only once.
    pub(super) fn merge_into(self, findings: &mut Vec<Self>) {
        let is_same = |other: &&mut Self| {
            (other.mark, &other.step, other.rule, &other.explanation)
                == (self.mark, &self.step, self.rule, &self.explanation)
                && other.is_excusable == self.is_excusable
                && other
                    .sides
                    .iter()
                    .map(|side| &side.outcome)
                    .eq(self.sides.iter().map(|side| &side.outcome))
                && other.sides.iter().zip(&self.sides).all(|(a, b)| a.has_same_own_engines(b))
        };
        let Some(same) = findings.iter_mut().find(is_same) else { return findings.push(self) };
        let union = |names: &mut Vec<String>, more: Vec<String>| {
            *names = names.drain(..).chain(more).unique().collect()
        };
        union(&mut same.engines, self.engines);
        same.profiles.extend(self.profiles);
        same.sides.iter_mut().zip(self.sides).for_each(|(side, other)| union(&mut side.names, other.names));
    }

    /// What is the matter, in a few words.
    pub fn headline(&self) -> String {
        if let Some(problem) = &self.problem {
            return problem.clone();
        }
        let (engines, profiles) = (list(&self.engines, "and"), list(&self.profiles, "and"));
        let due = self.sides.first().map_or(&[][..], |side| &side.names);
        let mut allies = due.iter().filter(|name| !["expected", "golden"].contains(&name.as_str()));
        // A JVM is set against the model, and our own engines against a JVM.
        let ally = if self.is_excusable { allies.next() } else { allies.next_back() };
        match (self.mark, ally) {
            (Mark::Violation, Some(ally)) if self.engines.len() == 1 => {
                format!("{engines} and {ally} disagree")
            }
            (Mark::Violation, Some(ally)) => format!("{engines} disagree with {ally}"),
            (Mark::Violation, None) if self.engines.len() == 1 => {
                format!("{engines} and the expectation disagree")
            }
            (Mark::Violation, None) => format!("{engines} disagree with the expectation"),
            (mark, _) => format!("{mark} on {engines} under {profiles}"),
        }
    }

    /// The whole finding, for the scenario in `file`, ending in labelled commands such as `rerun`.
    pub fn show(&self, file: &str, commands: &[(&str, String)]) -> String {
        let mut rows = Vec::new();
        for Side { names, outcome, last_rule } in &self.sides {
            let rule = last_rule.map(|rule| format!(" (last rule: {rule}, {})", rule.authority()));
            rows.push((names.join(", "), vec![format!("{outcome}{}", rule.unwrap_or_default())]));
        }
        if self.mark == Mark::Violation && !self.profiles.is_empty() {
            rows.push(("violation under".to_owned(), vec![self.profiles.join(", ")]));
        }
        if let Some(rule) = self.rule {
            rows.push((
                "broken rule".to_owned(),
                vec![format!("{rule}, {}", rule.authority()), rule.statement().to_owned()],
            ));
        }
        rows.push(("explanation".to_owned(), self.explanation.clone()));
        rows.push(("trace".to_owned(), self.diff.clone()));
        rows.extend(commands.iter().map(|(label, command)| ((*label).to_owned(), vec![command.clone()])));
        rows.retain(|(_, lines)| !lines.is_empty());

        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let mut text = format!("{file}{line}: {}\n", self.headline());
        text.extend(self.step.iter().map(|(_, step)| format!("  {step}\n")));
        let width = rows
            .iter()
            .map(|(label, _)| label.chars().count() + 1)
            .filter(|width| *width <= 32)
            .max()
            .unwrap_or(0);
        for (label, lines) in rows {
            let labels = [format!("{label}:")].into_iter().chain(std::iter::repeat(String::new()));
            text.extend(labels.zip(lines).map(|(label, line)| format!("  {label:width$} {line}\n")));
        }
        text
    }
}

impl Side {
    /// Whether the names that stand for a different thing under each profile are the same in both.
    fn has_same_own_engines(&self, other: &Self) -> bool {
        let has = |side: &Self, name: &str| side.names.iter().any(|own| own == name);
        ["expected", "model", "vm"].into_iter().all(|name| has(self, name) == has(other, name))
    }
}
