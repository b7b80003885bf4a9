//! Telling a scenario step by step, from the model's derivation.

mod picture;

use std::fmt::Write;

use loaderspec_model::{Cause, Ending, Fact, Inference, Jvm, LoaderId, Profile, Provenance, Rule};
use serde::Serialize;

use self::picture::Picture;
use crate::engine::model::observe;
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::words::Words;

/// What the model did with a scenario.
#[derive(Serialize)]
pub struct Story {
    /// The scenario's title.
    pub title: Option<String>,
    /// The profile that the model followed.
    pub profile: &'static str,
    /// The steps, up to the first that is unsupported.
    pub steps: Vec<Episode>,
    /// Why the model stopped early, if it did.
    pub stop: Option<String>,
    #[serde(skip)]
    picture: Picture,
}

/// What the model did in one step.
#[derive(Serialize)]
pub struct Episode {
    /// The step as a scenario spells it.
    pub step: String,
    /// Its outcome, unless it is unsupported.
    pub outcome: Option<String>,
    /// The outcome that the scenario expects, if that is another.
    pub expected: Option<String>,
    /// The derivation.
    pub lines: Vec<Line>,
    /// The id of every rule and departure that applied.
    pub rules: Vec<&'static str>,
}

/// One fact of a derivation.
#[derive(Serialize)]
pub struct Line {
    /// A line is part of the nearest one before it that is less deep.
    pub depth: usize,
    /// The fact.
    pub text: String,
    /// The id of the rule behind it.
    pub rule: Option<&'static str>,
    /// That rule's section.
    pub section: Option<&'static str>,
    /// Whether the short account has it.
    pub essential: bool,
}

/// How much to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What concerns the scenario's own classes and loaders.
    Short,
    /// Every fact and every rule.
    Complete,
}

/// Deeper lines are indented no further, so that endless recursion stays readable.
const MAX_INDENT: usize = 24;

/// The short account of a step keeps this many lines from either end.
const SHORT_ENDS: usize = 30;

/// The column in which rules start, unless the text reaches past it.
const RULE_COLUMN: usize = 72;

impl Story {
    /// Runs `plan`, which was compiled from `scenario`, on the model.
    pub fn new(scenario: &Scenario, plan: &Plan, profile: Profile) -> Self {
        let (mut steps, mut picture) = (Vec::new(), Picture::new(plan));
        let trace = observe(plan, profile, true, |jvm| {
            picture.add(jvm);
            let rules = jvm.derivation.rules.iter().map(Rule::id).collect();
            let step = scenario.steps()[steps.len()].to_string();
            steps.push(Episode { step, outcome: None, expected: None, lines: lines(jvm, plan), rules });
        });
        for ((episode, outcome), step) in steps.iter_mut().zip(&trace.outcomes).zip(scenario.steps()) {
            episode.outcome = Some(outcome.to_string());
            episode.expected =
                step.expectation(profile).filter(|&expected| expected != outcome).map(ToString::to_string);
            if let (Ending::Throws(_), Some(last)) = (&outcome.ending, episode.lines.last_mut()) {
                last.essential = true;
            }
        }
        let (title, stop) = (scenario.title().map(String::from), trace.stop.map(|stop| stop.to_string()));
        Self { title, profile: profile.name, steps, stop, picture }
    }

    /// The story as plain text.
    pub fn text(&self, detail: Detail) -> String {
        let mut text = self.title.iter().map(|title| format!("{title}\n")).collect::<String>();
        _ = writeln!(text, "Profile: {}", self.profile);
        for episode in &self.steps {
            let outcome = episode.outcome.as_ref().or(self.stop.as_ref()).map_or("", String::as_str);
            _ = writeln!(text, "\n{} => {outcome}", episode.step);
            episode.write(&mut text, detail);
        }
        text
    }

    /// The loaders, their classes and the constraints between them, as an SVG image.
    pub fn svg(&self) -> String {
        self.picture.svg(self.title.as_deref().unwrap_or("Loaders, classes and constraints"))
    }
}

impl Episode {
    fn write(&self, text: &mut String, detail: Detail) {
        let lines: Vec<_> =
            self.lines.iter().filter(|line| line.essential || detail == Detail::Complete).collect();
        let skipped =
            SHORT_ENDS..if detail == Detail::Short { lines.len().saturating_sub(SHORT_ENDS) } else { 0 };
        let mut depths = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            while depths.pop_if(|depth| *depth >= line.depth).is_some() {}
            depths.push(line.depth);
            let fact = format!("{}{}", "  ".repeat(depths.len().min(MAX_INDENT)), line.text);
            _ = match line.rule.zip(line.section) {
                _ if skipped.contains(&index) && index > skipped.start => Ok(()),
                _ if skipped.contains(&index) => writeln!(text, "  ({} more lines)", skipped.len()),
                Some((rule, section)) => writeln!(text, "{fact:RULE_COLUMN$}  [{rule}, {section}]"),
                None => writeln!(text, "{fact}"),
            };
        }
        let departures =
            self.rules.iter().filter_map(|id| Rule::named(id)).filter(|rule| rule.is_departure());
        if detail == Detail::Complete && !self.rules.is_empty() {
            _ = writeln!(text, "  rules: {}", self.rules.join(", "));
            departures.for_each(|rule| {
                _ = writeln!(text, "  {rule} departs from {}: {}", rule.authority(), rule.statement())
            });
        }
        if let Some(expected) = &self.expected {
            _ = writeln!(text, "  The scenario expects: {expected}");
        }
    }
}

/// The latest step's derivation. A violated constraint is followed by the others that led to it.
fn lines(jvm: &Jvm<'_>, plan: &Plan) -> Vec<Line> {
    let words = Words(jvm);
    let line = |depth, text, rule: Option<Rule>, essential| Line {
        depth,
        text,
        rule: rule.map(Rule::id),
        section: rule.map(Rule::authority),
        essential,
    };
    let mut lines = Vec::new();
    for Inference { depth, rule, fact } in &jvm.derivation.inferences {
        lines.push(line(*depth, words.fact(fact, &plan.variables), *rule, is_essential(jvm, fact)));
        if let Fact::Threw(thrown) = fact
            && let Cause::Conflict(conflict, ..) = thrown.cause
        {
            let mut reasons = vec![conflict];
            for reason in
                jvm.parties(conflict).into_iter().flat_map(|party| jvm.constraints_on(conflict.name, party))
            {
                if !reasons.contains(&reason) {
                    reasons.push(reason);
                }
            }
            lines.extend(
                reasons
                    .into_iter()
                    .map(|reason| line(depth + 1, words.constraint(reason), Some(reason.rule), true)),
            );
        }
    }
    // What an essential line is part of must be told too.
    let mut depth = 0;
    for line in lines.iter_mut().rev() {
        line.essential |= line.depth < depth;
        depth = if line.essential { line.depth } else { depth };
    }
    lines
}

fn is_essential(jvm: &Jvm<'_>, fact: &Fact<'_>) -> bool {
    let has_path = |loader: LoaderId| !loader.is_built_in() || !jvm.loaders[loader.0].path.is_empty();
    match *fact {
        Fact::Requested(_, loader, name) => has_path(loader) && !name.starts_with("java/"),
        Fact::Defined(class) | Fact::Initiated(_, class) | Fact::Known(_, class) => {
            jvm[class].file.provenance == Provenance::Jar
        }
        // A loader that finds nothing only makes the one that asked it go on.
        Fact::Threw(thrown) => {
            !matches!(thrown.rule, Some(Rule::DelegationOrder | Rule::DelegationBootstrap))
        }
        Fact::Constrained(_)
        | Fact::Initializing(_)
        | Fact::Confused(..)
        | Fact::Unloaded(_)
        | Fact::Held(_) => true,
        Fact::Verifying(_) | Fact::Linked(_) | Fact::Resolved(..) | Fact::Called(_) => false,
    }
}
