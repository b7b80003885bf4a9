//! Recording goldens from real JDKs.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use loaderspec_model::Profile;
use walkdir::WalkDir;

use super::file::{self, GoldenFile, Jvms, Recording};
use super::{Results, file_name, spell};
use crate::batches::{in_batches, progress_bar};
use crate::corpus::{Case, Corpus};
use crate::engine::Engine;
use crate::engine::jdk::Jdk;
use crate::engine::model::Model;
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::trace::Trace;

/// What [`bless`] did.
#[derive(Debug, Default)]
pub struct Blessing {
    /// The files that it wrote.
    pub written: Vec<PathBuf>,
    /// How many files already said the same.
    pub unchanged: usize,
    /// The files that it removed, because their cases are gone.
    pub removed: Vec<PathBuf>,
    /// For each file that it left as it was, the reason.
    pub refused: Vec<String>,
}

/// Runs the cases that `paths` select, or all, on each JDK and records the results in the checkout at
/// `root`. The results of other releases are kept for as long as a scenario runs the same plan.
pub fn bless(root: &Path, paths: &[PathBuf], jdks: &[Jdk]) -> anyhow::Result<Blessing> {
    for jdk in jdks {
        ensure!(
            jdk.profile().is_hotspot(),
            "goldens come from HotSpot {:?}, and {} is none of them",
            Profile::RELEASES,
            jdk.name()
        );
    }
    ensure!(jdks.iter().map(|jdk| jdk.profile().release).all_unique(), "give one JDK for each release");

    let corpus = Corpus::Checkout(root.canonicalize()?.into());
    let mut selected = HashSet::new();
    for case in corpus.select(paths)? {
        let is_ours = case.member.as_ref().is_some_and(|(home, _)| *home == corpus);
        ensure!(is_ours, "{} is no .scenario file under cases/, so it needs no golden", case.path.display());
        selected.insert(file_name(&case));
    }
    // Generated scenarios that share a file are recorded together, since it names one JVM a release.
    let cases = corpus.cases()?;
    let files = cases.chunk_by(|a, b| file_name(a) == file_name(b));
    let files: Vec<_> = files.filter(|cases| selected.contains(&file_name(&cases[0]))).collect();

    let mut blessing = Blessing::default();
    let progress = progress_bar(files.len() as u64);
    let record = |index: u64| (files[index as usize], record(&corpus, files[index as usize], jdks));
    in_batches(
        files.len() as u64,
        |batch| batch.map(record).collect(),
        |(cases, text)| {
            let file = Path::new("golden").join(file_name(&cases[0]));
            match text {
                Ok(text) if fs::read(root.join(&file)).is_ok_and(|old| old == text.as_bytes()) => {
                    blessing.unchanged += 1
                }
                Ok(text) => {
                    replace(&root.join(&file), &text)
                        .with_context(|| format!("cannot write {}", file.display()))?;
                    blessing.written.push(file);
                }
                Err(reason) => blessing.refused.push(format!("{reason:#}")),
            }
            progress.inc(1);
            Ok(())
        },
    )?;

    blessing.removed = orphans(root)?;
    for orphan in &blessing.removed {
        fs::remove_file(root.join(orphan)).with_context(|| format!("cannot remove {}", orphan.display()))?;
    }
    Ok(blessing)
}

/// The goldens in the checkout at `root` that belong to no case.
pub fn orphans(root: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let cases = Corpus::Checkout(root.into()).cases()?;
    let wanted: HashSet<_> = cases.iter().map(|case| Path::new("golden").join(file_name(case))).collect();
    let mut orphans = Vec::new();
    for entry in WalkDir::new(root.join("golden")).sort_by_file_name() {
        let file = entry?.path().strip_prefix(root)?.to_owned();
        if file.extension().is_some_and(|extension| extension == "snap") && !wanted.contains(&file) {
            orphans.push(file);
        }
    }
    Ok(orphans)
}

/// The new text of the file that these cases share.
fn record(corpus: &Corpus, cases: &[Case], jdks: &[Jdk]) -> anyhow::Result<String> {
    let old = corpus.golden_file(&file_name(&cases[0]))?.and_then(|text| GoldenFile::parse(&text).ok());
    let loaded: Vec<_> = cases.iter().map(Case::load).try_collect()?;
    let names: Vec<_> = cases.iter().map(Case::name).collect();
    let recordings = cases.iter().zip(&names).zip(&loaded).map(|((case, name), (scenario, plan))| {
        let entry = old.as_ref().and_then(|old| old.entry(name, plan).ok()).filter(|entry| entry.intact);
        let mut results = entry.map_or_else(Results::new, |entry| entry.results);
        results.retain(|release, _| plan.releases.contains(release));
        let steps =
            case.generated().is_none().then(|| scenario.steps().iter().map(ToString::to_string).collect());
        Recording { name, plan, steps, results }
    });
    let mut recordings: Vec<_> = recordings.collect();
    let mut jvms = old.map_or_else(Jvms::new, |old| old.jvms);

    for jdk in jdks {
        let release = jdk.profile().release;
        let runnable: Vec<_> =
            (0..cases.len()).filter(|&index| loaded[index].1.releases.contains(&release)).collect();
        let plans: Vec<_> = runnable.iter().map(|&index| &loaded[index].1).collect();
        for (index, trace) in runnable.into_iter().zip(jdk.run_batch(&plans)) {
            let (scenario, plan) = &loaded[index];
            let outcomes = accept(&cases[index], scenario, plan, jdk, trace)?;
            // A result that an earlier update of this release gave stays its evidence, and keeps diffs small.
            if recordings[index].results.insert(release, outcomes.clone()) != Some(outcomes) {
                jvms.insert(release, describe(jdk));
            }
        }
    }
    jvms.retain(|release, _| recordings.iter().any(|recording| recording.results.contains_key(release)));

    let source = match cases {
        [case] => format!("cases/{}.scenario", case.name()),
        _ => "harness/src/generator".to_owned(),
    };
    Ok(file::write(&source, &jvms, &recordings))
}

/// The outcomes to record, unless the run was cut short or contradicts a written expectation.
fn accept(
    case: &Case,
    scenario: &Scenario,
    plan: &Plan,
    jdk: &Jdk,
    mut trace: Trace,
) -> anyhow::Result<Vec<String>> {
    // The model only says which results are worth a second run in a JVM of their own.
    if trace.first_difference(&Model::new(jdk.profile()).run(plan)).is_some() {
        trace = jdk.run(plan);
    }
    for (index, step) in scenario.steps().iter().enumerate() {
        let place = || format!("{}:{}", case.path.display(), scenario.line(index));
        let Some(outcome) = trace.outcomes.get(index) else {
            let stop = trace.stop.iter().format("");
            bail!("{}: {} gave no outcome ({stop})\n  {step}", place(), jdk.name());
        };
        if let Some(expected) = step.expectation(jdk.profile()).filter(|expected| *expected != outcome) {
            bail!(
                "{}: {} contradicts the expectation\n  {step}\n  expected: {expected}\n  jdk:      {outcome}",
                place(),
                jdk.name()
            );
        }
    }
    Ok(trace.outcomes.iter().map(spell).collect())
}

fn describe(jdk: &Jdk) -> String {
    let (identity, flags) = (jdk.identity(), jdk.java().flags());
    let flags = if flags.is_empty() { "default".to_owned() } else { format!("{flags:?}") };
    format!("{} {}, flags {flags}", identity.vm, identity.version)
}

/// Replaces a file in one step, so that an interrupted run leaves the old text or the new.
fn replace(path: &Path, text: &str) -> anyhow::Result<()> {
    let folder = path.parent().context("a golden lies in a folder")?;
    fs::create_dir_all(folder)?;
    // Made like any other file, since a temporary file's permissions are private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
