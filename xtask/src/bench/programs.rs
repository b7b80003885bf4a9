//! The benchmarks of `run`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use super::Bench;
use super::measure::{self, Goal, Sample};
use crate::shell::{Run, copy, files, remove, root};

const PROGRAMS: &str = "harness/tests/programs";

pub fn programs(bench: &mut Bench) -> Result<()> {
    let mut programs: BTreeMap<PathBuf, BTreeMap<PathBuf, Vec<PathBuf>>> = BTreeMap::new();
    for file in files(&format!("{PROGRAMS}/*.java"))? {
        let mut parts = file.strip_prefix(PROGRAMS)?.iter().map(PathBuf::from);
        let (program, folder) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        programs.entry(program).or_default().entry(folder).or_default().push(root().join(&file));
    }
    let mut samples = Vec::new();
    for (program, folders) in &programs {
        let classes = compile(bench, program, folders)?;
        let class_files: Vec<_> = walk(&classes)?;
        let working = bench.folder.path().join("working");
        // Some programs overwrite their own class files.
        let reset = || {
            remove(&working)?;
            copy(&class_files, &classes, &working)
        };
        let [ours, theirs] =
            [bench.loaderspec("run -cp main Main"), bench.jdk("java", ["-cp", "main", "Main"])].map(
                |mut command| {
                    command.current_dir(&working);
                    measure::time(command, bench.runs, 0, reset)
                },
            );
        samples.push((program, ours?, theirs?));
    }

    let (ours, theirs) =
        samples.iter().fold((Sample::default(), Sample::default()), |(ours, theirs), sample| {
            (ours.then(sample.1), theirs.then(sample.2))
        });
    bench.report(
        &format!("`run`, {} programs in turn", samples.len()),
        ours,
        ("`java`", theirs),
        &[Goal::Speed(10.0)],
    );
    let lag = |(_, ours, theirs): &(_, Sample, Sample)| ours.wall.div_duration_f64(theirs.wall);
    if let Some((program, ours, theirs)) = samples.into_iter().max_by(|a, b| lag(a).total_cmp(&lag(b))) {
        bench.report(
            &format!("`run`, the worst of them, {}", program.display()),
            ours,
            ("`java`", theirs),
            &[],
        );
    }
    Ok(())
}

/// Compiles each folder of a program alone, as the README of the programs describes.
fn compile(bench: &Bench, program: &Path, folders: &BTreeMap<PathBuf, Vec<PathBuf>>) -> Result<PathBuf> {
    let (sources, classes) =
        (root().join(PROGRAMS).join(program), bench.folder.path().join("programs").join(program));
    let lookup = [Path::new("main")].into_iter().chain(folders.keys().map(PathBuf::as_path));
    let lookup = env::join_paths(lookup.map(|folder| sources.join(folder)))?;
    for (folder, files) in folders {
        fs::create_dir_all(classes.join(folder))?;
        let mut javac = bench
            .jdk("javac", ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-implicit:none"]);
        javac.arg("-sourcepath").arg(&lookup).arg("-d").arg(classes.join(folder)).args(files).read()?;
    }
    Ok(classes)
}

/// The files below a folder, by their paths from there.
fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

pub fn hot_swap(bench: &mut Bench) -> Result<()> {
    let theirs = bench.time(bench.jdk("java", ["-cp", ".", "HotSwap", "100000"]))?;
    let [ours, tenfold] = [100_000, 1_000_000]
        .map(|rounds| bench.time(bench.loaderspec(&format!("run -cp . HotSwap {rounds}"))));
    let ours = ours?;
    bench.report("`run`, 100,000 hot swaps", ours, ("`java`", theirs), &[Goal::Speed(2.0)]);
    bench.report(
        "`run`, 1,000,000 hot swaps",
        tenfold?,
        ("a tenth of them", ours),
        &[Goal::Time(12.0), Goal::Memory(1.5)],
    );
    Ok(())
}
