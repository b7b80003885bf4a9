//! The catalogue of rules and departures, with the written cases that cover each.

use std::fmt::Write;

use itertools::Itertools;
use loaderspec_model::Rule;
use serde::Serialize;

use crate::corpus::Corpus;

/// Every rule and departure.
#[derive(Serialize)]
pub struct Catalogue {
    /// The edition that the sections refer to.
    pub edition: &'static str,
    /// The rules in the order of the specification, and then the departures.
    pub rules: Vec<Entry>,
}

/// One rule or departure.
#[derive(Serialize)]
pub struct Entry {
    /// Its stable id.
    pub id: &'static str,
    /// What it says.
    pub statement: &'static str,
    /// The section that requires it, or that it departs from.
    pub section: &'static str,
    /// Whether it is a departure.
    pub departure: bool,
    /// The HotSpot releases that show a departure.
    pub releases: &'static [u8],
    /// The cases whose `covers` line names it.
    pub cases: Vec<String>,
    #[serde(skip)]
    rule: Rule,
}

impl Catalogue {
    /// The entries for `rules`, with their cases in `corpus`.
    pub fn new(rules: &[Rule], corpus: &Corpus) -> anyhow::Result<Self> {
        let mut covered = Vec::new();
        for case in corpus.written()? {
            covered.extend(case.load()?.0.covers().iter().map(|&rule| (rule, case.name().into_owned())));
        }
        let covered = covered.into_iter().into_group_map();
        let entry = |&rule: &Rule| Entry {
            id: rule.id(),
            statement: rule.statement(),
            section: rule.authority(),
            departure: rule.is_departure(),
            releases: rule.releases(),
            cases: covered.get(&rule).cloned().unwrap_or_default(),
            rule,
        };
        Ok(Self { edition: Rule::EDITION, rules: rules.iter().map(entry).collect() })
    }

    /// The catalogue for a terminal.
    pub fn text(&self) -> String {
        let paragraph = |entry: &Entry| {
            let Entry { id, statement, cases, .. } = entry;
            format!("{id} ({})\n  {statement}\n  cases: {}\n", entry.source(), cases.join(" "))
        };
        self.rules.iter().map(paragraph).join("\n")
    }

    /// The catalogue as the page `docs/rules.md`.
    pub fn markdown(&self) -> String {
        let mut page = format!(
            "# Rules and departures\n\n\
             Each rule has a stable id, which a scenario's `covers` line and `--without` take. Sections are those of {}.\n\
             A departure is something that HotSpot does although that section says otherwise.\n\
             `cargo run -- rules --format markdown > docs/rules.md` writes this page.\n",
            self.edition
        );
        for (family, entries) in &self.rules.iter().chunk_by(|entry| entry.rule.family()) {
            _ = writeln!(
                page,
                "\n## {family}\n\n| Id | Statement | Section | Cases |\n| --- | --- | --- | --- |"
            );
            for entry in entries {
                let link = |case: &String| {
                    format!(
                        "[{}](../cases/{case}.scenario)",
                        case.strip_prefix(&format!("{family}/")).unwrap_or(case)
                    )
                };
                let cases = entry.cases.iter().map(link).join(", ");
                _ = writeln!(page, "| `{}` | {} | {} | {cases} |", entry.id, entry.statement, entry.source());
            }
        }
        page
    }
}

impl Entry {
    fn source(&self) -> String {
        if self.departure && self.releases.is_empty() {
            format!("{}, departed from only with flags", self.section)
        } else if self.departure {
            format!("{}, departed from on {}", self.section, self.releases.iter().join(", "))
        } else {
            self.section.into()
        }
    }
}
