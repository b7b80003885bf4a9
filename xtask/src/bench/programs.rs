//! The benchmarks of `run`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Bench;
use super::measure::{self, Goal, Sample};
use crate::shell::{Run, copy, remove, root};

const PROGRAMS: &str = "harness/tests/programs";
const COMPILER: &str = "harness/tests/suite/programs/CompileAll.java";

pub fn programs(bench: &mut Bench) -> Result<()> {
    bench.jdk("javac", ["-d", "."]).arg(root().join(COMPILER)).run()?;
    bench.jdk("java", ["-cp", ".", "CompileAll"]).arg(root().join(PROGRAMS)).arg("programs").run()?;
    let mut samples = Vec::new();
    for entry in bench.folder.path().join("programs").read_dir()? {
        let (program, classes) = entry.map(|entry| (entry.file_name(), entry.path()))?;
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
    samples.sort_by(|a, b| lag(a).total_cmp(&lag(b)));
    for (rank, place) in [("median", samples.len() / 2), ("worst", samples.len() - 1)] {
        let (program, ours, theirs) = &samples[place];
        bench.report(
            &format!("`run`, the {rank} of them, {}", program.display()),
            *ours,
            ("`java`", *theirs),
            &[],
        );
    }
    Ok(())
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
