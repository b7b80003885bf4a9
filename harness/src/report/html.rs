//! The report for a browser: one page with no script and no outside resource. Its matrices of families and
//! of rules by engines open into lists of scenarios, and those into each scenario.

use std::io::Write;

use anyhow::Result;
use html_escape::encode_double_quoted_attribute as escape;
use itertools::Itertools;
use loaderspec_model::{Profile, Rule, RuleSet};

use super::text::{notes, score};
use crate::conformance::{Conformance, Judged, Mark, Report, Summary, Tally};
use crate::engine::model::derive;
use crate::explain::{Detail, Story};
use crate::plan::Plan;
use crate::scenario::Scenario;

/// Writes the page. Each scenario's view is written as it arrives, and the overview last.
pub struct Html<W> {
    out: W,
    is_open: bool,
    rows: Vec<Row>,
}

/// A scenario in the lists. Its view has the id `s` and its index.
struct Row {
    name: String,
    family: String,
    title: String,
    rules: RuleSet,
    marks: Vec<Mark>,
    fails: bool,
}

impl<W: Write> Html<W> {
    /// A report that writes to `out`.
    pub fn new(out: W) -> Self {
        Self { out, is_open: false, rows: Vec::new() }
    }

    fn open(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.is_open, true) {
            write!(
                self.out,
                "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n\
                 <meta name=\"viewport\" content=\"width=device-width\">\n\
                 <title>loaderspec conformance</title>\n<style>\n{}</style>\n",
                include_str!("html.css")
            )?;
        }
        Ok(())
    }

    fn rows(&self, keep: impl Fn(&Row) -> bool) -> Vec<(usize, &Row)> {
        self.rows.iter().enumerate().filter(|(_, row)| keep(row)).collect()
    }
}

impl<W: Write> Report for Html<W> {
    fn add(&mut self, run: &Conformance, judged: &Judged) -> Result<()> {
        let Judged { case, comparison, fails, .. } = judged;
        // A thousand generated scenarios that passed would only make the page heavy.
        if case.generated().is_some() && comparison.findings.is_empty() {
            return Ok(());
        }
        self.open()?;
        let mut row = Row {
            name: case.name().into_owned(),
            family: case.family().into_owned(),
            title: String::new(),
            rules: comparison
                .findings
                .iter()
                .filter_map(|finding| finding.rule.or(finding.sides.first()?.last_rule))
                .collect(),
            marks: comparison.marks.clone(),
            fails: *fails,
        };
        let mut details = String::new();
        if let Ok((scenario, plan)) = case.load() {
            let profile = profile_to_show(run, judged, &plan);
            // A scenario that goes wrong says nothing against the other rules that it happens to use.
            let rules = match scenario.covers() {
                [] if comparison.findings.is_empty() => derive(&plan, profile).rules().iter().collect(),
                covers => covers.to_vec(),
            };
            row.rules = rules.into_iter().fold(row.rules, RuleSet::with);
            row.title = scenario.title().unwrap_or_default().to_owned();
            details = self::details(&scenario, &plan, profile);
        }
        let id = self.rows.len();
        let rules = row.rules.iter().map(|rule| format!("<a href=\"#{rule}\">{rule}</a>")).join(" · ");
        let body = format!(
            "<p>{}</p><p>{rules}</p>{}{}{}{details}",
            escape(&row.title),
            scenario_table(run.lineup.columns(), [(id, &row)]),
            bullets(&comparison.remarks),
            block("Findings", &run.show(judged)),
        );
        write!(self.out, "{}", view(&format!("s{id}"), &row.name, &body))?;
        self.rows.push(row);
        Ok(())
    }

    fn finish(&mut self, run: &Conformance, summary: &Summary) -> Result<()> {
        self.open()?;
        let columns = run.lineup.columns();
        let mut views = String::new();

        let mut families = String::new();
        for (index, (family, tallies)) in summary.families.iter().enumerate() {
            let (id, listed) = (format!("f{index}"), self.rows(|row| row.family == *family));
            let note = if family == "generated" {
                "<p class=\"faint\">Only those with findings are listed.</p>"
            } else {
                ""
            };
            views += &view(&id, family, &format!("{note}{}", scenario_table(columns, listed)));
            families += &matrix_row(&id, family, "", &tallies[..columns.len()], run.strict);
        }

        let by_rule = Rule::ALL.iter().map(|&rule| (rule, self.rows(|row| row.rules.contains(rule))));
        let mut rules = String::new();
        for (rule, listed) in by_rule.filter(|(_, listed)| !listed.is_empty()) {
            let mut tallies = vec![Tally::default(); columns.len()];
            for (_, row) in &listed {
                tallies.iter_mut().zip(&row.marks).for_each(|(tally, mark)| tally.add(*mark));
            }
            let statement = format!("<p>{} ({})</p>", escape(rule.statement()), escape(rule.authority()));
            views += &view(rule.id(), rule.id(), &(statement + &scenario_table(columns, listed)));
            rules += &matrix_row(rule.id(), rule.id(), rule.statement(), &tallies, run.strict);
        }

        let failures = self.rows(|row| row.fails);
        let failures = if failures.is_empty() {
            String::new()
        } else {
            format!("<h2>Failures</h2>{}", scenario_table(columns, failures))
        };
        let legend = Mark::ALL[1..]
            .iter()
            .map(|mark| format!("<span class=\"{mark}\">&nbsp;{mark}&nbsp;</span>"))
            .join(" ");
        writeln!(
            self.out,
            "{views}<main><h1>loaderspec conformance: {} passed, {} failed</h1>{}\n\
             <p class=\"faint\">A cell shows how many scenarios passed of those that ran, coloured by the worst \
             verdict: {legend}</p>\n<h2>Families</h2>{}\n<h2>Rules</h2>{}\n{failures}</main></html>",
            summary.passed,
            summary.failed,
            bullets(&notes(run, summary)),
            table("family", columns, &families),
            table("rule", columns, &rules),
        )?;
        Ok(self.out.flush()?)
    }
}

/// The profile of the first finding, or else one of the run that can run the plan.
fn profile_to_show(run: &Conformance, judged: &Judged, plan: &Plan) -> Profile {
    let named = judged.comparison.findings.iter().find_map(|finding| finding.profiles.first());
    let profiles = run.lineup.profiles().into_iter().rev().chain(Profile::ALL);
    let mut profiles = profiles.filter(|profile| plan.releases.contains(&profile.release));
    profiles.find(|profile| named.is_none_or(|name| *name == profile.name)).unwrap_or(Profile::DEFAULT)
}

fn details(scenario: &Scenario, plan: &Plan, profile: Profile) -> String {
    let story = Story::new(scenario, plan, profile);
    format!(
        "{}{}<h3>Loaders, classes and constraints</h3><div class=\"scroll\">{}</div>",
        block("Source", scenario.source().text()),
        block("Derivation", &story.text(Detail::Short)),
        story.svg(),
    )
}

fn view(id: &str, heading: &str, body: &str) -> String {
    format!("<section id=\"{id}\"><a href=\"#\">← Overview</a><h2>{}</h2>{body}</section>\n", escape(heading))
}

fn block(heading: &str, text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("<h3>{heading}</h3><pre>{}</pre>", html_escape::encode_text(text))
    }
}

fn bullets(lines: &[String]) -> String {
    format!("<ul>{}</ul>", lines.iter().map(|line| format!("<li>{}</li>", escape(line))).join(""))
}

fn table(corner: &str, columns: &[String], rows: &str) -> String {
    let heads = columns.iter().map(|column| format!("<th>{}</th>", escape(column))).join("");
    format!(
        "<div class=\"scroll\"><table><thead><tr><th>{corner}</th>{heads}</tr></thead><tbody>{rows}</tbody></table></div>"
    )
}

fn matrix_row(id: &str, label: &str, tip: &str, tallies: &[Tally], strict: bool) -> String {
    let cells = tallies.iter().map(|tally| {
        format!(
            "<td class=\"{}\"><a href=\"#{id}\">{}</a></td>",
            tally.worst().unwrap_or_default(),
            score(tally, strict)
        )
    });
    format!(
        "<tr><th><a href=\"#{id}\" title=\"{}\">{}</a></th>{}</tr>\n",
        escape(tip),
        escape(label),
        cells.format("")
    )
}

fn scenario_table<'a>(columns: &[String], rows: impl IntoIterator<Item = (usize, &'a Row)>) -> String {
    let rows = rows.into_iter().map(|(id, row)| {
        let cells = row.marks.iter().map(|mark| format!("<td class=\"{mark}\">{mark}</td>")).join("");
        format!(
            "<tr><th><a href=\"#s{id}\" title=\"{}\">{}</a></th>{cells}</tr>\n",
            escape(&row.title),
            escape(&row.name)
        )
    });
    table("scenario", columns, &rows.collect::<String>())
}
