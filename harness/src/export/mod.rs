//! Scenarios as standalone Java tests, and the engine that runs such tests. See `docs/export.md`.

mod feature;
mod isolated;
mod main_class;
mod paths;
mod stub;
mod test;
mod translation;

use std::collections::BTreeMap;
use std::fs::{self, DirEntry};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use loaderspec_classfile::names::binary_name;
use loaderspec_model::{ClassName, Ending, Outcome, Profile, Rule};
use rayon::prelude::*;
use serde::Serialize;

use self::feature::{Feature, TIERS};
pub use self::isolated::Isolated;
use self::paths::Paths;
use self::test::{SUPPORT, Test};
use self::translation::Comments;
use crate::corpus::Case;
use crate::engine::jdk::startup::Startup;
use crate::engine::model::derive;
use crate::java::Java;
use crate::output::write_files;
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::supervisor::Scratch;

/// What `manifest.json` holds.
#[derive(Serialize)]
pub struct Manifest {
    /// The program that wrote the suite, and its version.
    pub generator: String,
    /// The profile that `expected.txt` follows wherever it can run the test.
    pub profile: &'static str,
    /// The tiers' folders, from the least demanding on.
    pub tiers: &'static [&'static str],
    /// The tests, tier by tier.
    pub tests: Vec<Entry>,
    /// The scenarios that have no test, each with the reason.
    pub omitted: BTreeMap<String, String>,
}

/// One test in the manifest.
#[derive(Serialize)]
pub struct Entry {
    /// The scenario's name.
    pub name: String,
    /// The scenario's title.
    pub title: Option<String>,
    /// Its tier, counting from 1.
    pub tier: usize,
    /// Its folder in the suite, which is where it has to run.
    pub folder: String,
    /// The arguments of `java`.
    pub arguments: Vec<String>,
    /// What it needs of a JVM besides class loading.
    pub needs: Vec<&'static str>,
    /// The rules that the scenario was written for.
    pub covers: Vec<&'static str>,
    /// All the rules that apply in it.
    pub rules: Vec<&'static str>,
    /// For each profile that can run it, the file with what it must print.
    pub expected: BTreeMap<&'static str, String>,
}

/// Writes a suite into `out`, which must be new, empty or an earlier suite. Until all is written, `out`
/// stays as it was.
pub fn export(cases: &[Case], out: &Path, profile: Profile) -> Result<Manifest> {
    let context = || format!("cannot write {}", out.display());
    fs::create_dir_all(out).with_context(context)?;
    // An export that was killed leaves its scratch folder behind.
    let is_leftover =
        |entry: io::Result<DirEntry>| entry.is_ok_and(|entry| Scratch::is_one(&entry.file_name()));
    ensure!(
        is_suite(out) || fs::read_dir(out).with_context(context)?.all(is_leftover),
        "{} is neither empty nor an exported suite: name a new folder",
        out.display()
    );
    let staged = Scratch::new_in(out)?;
    let manifest = write_suite(cases, staged.path(), profile)?;
    for name in TIERS.into_iter().chain(["support", "README.md", "run.sh", "manifest.json"]) {
        let (new, old) = (staged.path().join(name), out.join(name));
        if old.is_dir() {
            fs::rename(&old, staged.path().join(format!("old-{name}"))).with_context(context)?;
        }
        if new.exists() {
            fs::rename(new, old).with_context(context)?;
        }
    }
    Ok(manifest)
}

fn is_suite(folder: &Path) -> bool {
    let manifest = fs::read(folder.join("manifest.json")).ok();
    let manifest = manifest.and_then(|json| serde_json::from_slice::<serde_json::Value>(&json).ok());
    manifest
        .is_some_and(|json| json["generator"].as_str().is_some_and(|name| name.starts_with("loaderspec ")))
}

fn write_suite(cases: &[Case], root: &Path, profile: Profile) -> Result<Manifest> {
    let support = root.join("support");
    test::copy_support(&SUPPORT.classes(Java::find().as_ref())?, &support.join("classes"))?;
    write_files(&support.join("sources"), SUPPORT.sources())?;

    let mut paths = Paths::default();
    let named: Vec<_> = cases.iter().map(|case| (case, paths.like(&short_name(case)))).collect();
    let written: Vec<_> = named
        .into_par_iter()
        .map(|(case, path)| {
            let (scenario, plan) = case.load()?;
            let export = Export { name: &case.name(), path: &path, scenario: &scenario, plan: &plan };
            Ok(export.write(root, profile)?.map_err(|reason| (case.name().into_owned(), reason)))
        })
        .collect::<Result<_>>()?;
    let (mut tests, omitted): (Vec<Entry>, _) = written.into_iter().partition_result();
    tests.sort_by_key(|test| test.tier);

    let generator = format!("loaderspec {}", env!("CARGO_PKG_VERSION"));
    let manifest = Manifest { generator, profile: profile.name, tiers: &TIERS, tests, omitted };
    let fill = |text: &str| text.replace("@PROFILE@", profile.name);
    let texts = [
        ("manifest.json", serde_json::to_string_pretty(&manifest)? + "\n"),
        ("README.md", fill(include_str!("suite/README.md"))),
        ("run.sh", fill(include_str!("suite/run.sh"))),
    ];
    write_files(root, texts)?;
    Ok(manifest)
}

/// Its family and its own name, which keeps all tests at one depth.
fn short_name(case: &Case) -> String {
    let family = Some(case.family()).filter(|family| family != ".").unwrap_or("other".into());
    format!("{family}/{}", case.path.file_stem().unwrap_or_default().to_string_lossy().replace('.', "_"))
}

struct Export<'a> {
    name: &'a str,
    path: &'a str,
    scenario: &'a Scenario,
    plan: &'a Plan,
}

impl Export<'_> {
    /// Writes the test, or says why the scenario cannot be one.
    fn write(&self, root: &Path, preferred: Profile) -> Result<Result<Entry, String>> {
        let Self { scenario, plan, .. } = self;
        let profiles = Profile::ALL.into_iter().rev().filter(|profile| !profile.is_historical());
        let (runners, skippers): (Vec<_>, Vec<_>) = [preferred]
            .into_iter()
            .chain(profiles)
            .unique()
            .partition(|profile| plan.releases.contains(&profile.release));
        let derivations: Vec<_> = runners.iter().map(|&profile| derive(plan, profile)).collect();
        if let Some(stop) = derivations.iter().find_map(|derivation| derivation.trace.stop.as_ref()) {
            return Ok(Err(format!("the model has no outcome for it ({stop})")));
        }
        let Some(main) = derivations.first() else { return Ok(Err("no profile has its release".into())) };

        let outcomes = scenario.steps().iter().zip(&main.trace.outcomes);
        let comments = Comments {
            heading: [self.name].into_iter().chain(scenario.title()).map(str::to_owned).collect(),
            steps: outcomes.map(|(step, outcome)| format!("{step} => {outcome}")).collect(),
        };
        let test = Startup::of(plan, runners[0].release).map_err(|stop| stop.to_string());
        let test = test
            .and_then(|startup| Test::new(plan, &startup, &comments).map_err(|error| format!("{error:#}")));
        let test = match test {
            Ok(test) => test,
            Err(reason) => return Ok(Err(reason)),
        };

        let mut texts = vec![
            ("test.scenario".to_owned(), scenario.source().text().to_owned()),
            ("arguments.txt".to_owned(), test.arguments.join(" ") + "\n"),
        ];
        let mut expected = BTreeMap::new();
        for (profile, derivation) in runners.iter().zip(&derivations) {
            let is_usual = derivation.trace.outcomes == main.trace.outcomes;
            let file = if is_usual { "expected.txt".to_owned() } else { format!("expected.{profile}.txt") };
            if !expected.values().contains(&file) {
                texts.push((file.clone(), output(&derivation.trace.outcomes)));
            }
            expected.insert(profile.name, file);
        }
        texts.extend(skippers.iter().map(|profile| (format!("skipped.{profile}"), String::new())));

        let needs: Vec<_> = Feature::of(plan).map(|(_, feature)| feature).collect();
        let tier = needs.iter().map(|feature| feature.tier).max().unwrap_or(1);
        let folder = format!("{}/{}", TIERS[tier - 1], self.path);
        test.write(&root.join(&folder), &root.join("support/classes"))?;
        write_files(&root.join(&folder), texts)?;
        Ok(Ok(Entry {
            name: self.name.to_owned(),
            title: scenario.title().map(str::to_owned),
            tier,
            folder,
            arguments: test.arguments,
            needs: needs.iter().map(|feature| feature.name).collect(),
            covers: scenario.covers().iter().map(|rule| rule.id()).collect(),
            rules: main.rules().iter().map(Rule::id).collect(),
            expected,
        }))
    }
}

/// What a test with these outcomes prints.
fn output(outcomes: &[Outcome]) -> String {
    let class = |class: &ClassName| format!("{}@{}", binary_name(&class.name), class.loader);
    let mut text = String::new();
    for (number, outcome) in (1..).zip(outcomes) {
        text.extend(outcome.prints.iter().flat_map(|line| [line, "\n"]));
        let ending = match &outcome.ending {
            Ending::Ok | Ending::Null => outcome.ending.to_string(),
            Ending::Int(value) => format!("int {value}"),
            Ending::Boolean(value) => format!("boolean {value}"),
            Ending::String(string) => format!("string {string}"),
            Ending::Class(name) => format!("class {}", class(name)),
            Ending::Instance(name) => format!("instance {}", class(name)),
            Ending::Throws(name) => format!("throws {}", binary_name(name)),
        };
        text += &format!("step {number} => {}\n", ending.replace('\\', r"\\").replace('\n', r"\n"));
    }
    text + "end\n"
}
