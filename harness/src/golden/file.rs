//! The text of a golden file: insta's header, a paragraph on the JVMs, and a paragraph a scenario.

use std::collections::BTreeMap;

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::hash::hash;
use super::{Flaw, Results};
use crate::plan::Plan;

const FORMAT: &str = "loaderspec golden, format 1";
const SEPARATOR: &str = " | ";

/// For each recorded release, the JVM's name, version and flags.
pub(super) type Jvms = BTreeMap<u8, String>;

/// A file whose entries are parsed when they are asked for.
pub(super) struct GoldenFile {
    pub jvms: Jvms,
    head: String,
    entries: String,
}

/// One scenario's paragraph.
pub(super) struct Entry {
    pub results: Results,
    /// Whether the checksum holds.
    pub intact: bool,
}

/// What [`write`] needs to know of a scenario.
pub(super) struct Recording<'a> {
    pub name: &'a str,
    pub plan: &'a Plan,
    /// The text of each step. Without them, all outcomes stand on one line.
    pub steps: Option<Vec<String>>,
    pub results: Results,
}

impl GoldenFile {
    pub fn parse(text: &str) -> Result<Self, Flaw> {
        let text = text.replace("\r\n", "\n");
        let body = text.split_once("\n---\n").map_or("", |(_, body)| body);
        let (head, entries) = body.split_once("\n\n").unwrap_or((body, ""));
        if head.lines().next() != Some(FORMAT) {
            return Err(Flaw::Unreadable(format!("insta's header is not followed by `{FORMAT}`")));
        }
        let jvm = |line: &str| {
            let (release, description) = line.strip_prefix("jdk ")?.split_once(": ")?;
            Some((release.parse().ok()?, description.to_owned()))
        };
        Ok(Self {
            jvms: head.lines().filter_map(jvm).collect(),
            head: head.to_owned(),
            entries: entries.to_owned(),
        })
    }

    /// The entry of the case `name`, provided that it was recorded from this plan.
    pub fn entry(&self, name: &str, plan: &Plan) -> Result<Entry, Flaw> {
        let start = format!("{name}: plan ");
        let paragraph =
            self.entries.split("\n\n").find(|text| text.starts_with(&start)).ok_or(Flaw::Missing)?;
        let (heading, body) = paragraph.trim_end().split_once('\n').unwrap_or((paragraph.trim_end(), ""));
        let (title, check) = heading.rsplit_once(", check ").ok_or(Flaw::Edited)?;
        if title != self::title(name, plan) {
            return Err(Flaw::Stale);
        }
        let mut results = Results::new();
        for (releases, outcomes) in body.lines().filter_map(|line| line.strip_prefix("  ")?.split_once("=> "))
        {
            let mut releases: Vec<u8> =
                releases.split_whitespace().map(str::parse).try_collect().or(Err(Flaw::Edited))?;
            if releases.is_empty() {
                releases.extend(self.jvms.keys());
            }
            for release in releases {
                results.entry(release).or_default().extend(outcomes.split(SEPARATOR).map(str::to_owned));
            }
        }
        Ok(Entry { results, intact: check == checksum(&self.head, title, body) })
    }
}

/// The whole text of a file. `source` is what insta shows as the snapshot's origin.
pub(super) fn write(source: &str, jvms: &Jvms, recordings: &[Recording]) -> String {
    let jvm_lines = jvms.iter().map(|(release, description)| format!("jdk {release}: {description}"));
    let head = [FORMAT.to_owned()].into_iter().chain(jvm_lines).join("\n");
    let entries = recordings.iter().map(|recording| {
        let (title, body) = (title(recording.name, recording.plan), body(recording, jvms));
        format!("{title}, check {}\n{body}", checksum(&head, &title, &body)).trim_end().to_owned()
    });
    // A JSON string is also a YAML string, whatever is in it.
    format!("---\nsource: {}\n---\n{head}\n\n{}\n", serde_json::json!(source), entries.format("\n\n"))
}

fn title(name: &str, plan: &Plan) -> String {
    format!("{name}: plan {:016x}", hash(plan))
}

fn body(Recording { steps, results, .. }: &Recording, jvms: &Jvms) -> String {
    let Some(steps) = steps else {
        return result_lines(results, jvms, |outcomes| outcomes.join(SEPARATOR)).join("\n");
    };
    let lines = steps.iter().enumerate().flat_map(|(index, step)| {
        [step.clone()].into_iter().chain(result_lines(results, jvms, |outcomes| outcomes[index].clone()))
    });
    lines.format("\n").to_string()
}

/// One line for each distinct result, with its releases unless it is that of all the file's JVMs.
fn result_lines(results: &Results, jvms: &Jvms, result: impl Fn(&[String]) -> String) -> Vec<String> {
    let releases = results.iter().map(|(release, outcomes)| (result(outcomes), release)).into_group_map();
    let lines = releases.into_iter().sorted_by_key(|(_, releases)| releases[0]).map(|(result, releases)| {
        if releases.len() == jvms.len() {
            format!("  => {result}")
        } else {
            format!("  {} => {result}", releases.iter().format(" "))
        }
    });
    lines.filter(|line| !line.ends_with("=> ")).collect()
}

fn checksum(head: &str, title: &str, body: &str) -> String {
    format!("{:08x}", xxh3_64(format!("{head}\n{title}\n{body}").as_bytes()) as u32)
}
