//! `cargo xtask bench`: times every command beside its peer, and prints a table for `docs/performance.md`.

mod check;
mod conformance;
mod measure;
mod programs;
mod scale;
mod tools;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::ValueEnum;
use loaderspec::java::Java;
use tempfile::TempDir;

use self::measure::{Goal, Sample};
use crate::shell::{Binary, Run, files, root};

/// Time every command beside its peer
#[derive(clap::Args)]
pub struct Args {
    /// The benchmarks to run [default: all]
    #[arg(value_name = "NAME")]
    only: Vec<Benchmark>,

    /// How often to time each command. The median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,

    /// The `java` of the JDK to compare with [default: the machine's]
    #[arg(long, value_name = "JAVA")]
    java: Option<String>,

    /// The jdeps to compare `check` with [default: that JDK's]
    #[arg(long, value_name = "PATH")]
    jdeps: Option<PathBuf>,

    #[command(flatten)]
    binary: Binary,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Benchmark {
    /// conformance on 10,000 files, against a warm JVM that does nothing else
    Throughput,
    /// conformance on the corpus and on one case, against cold starts of java
    Corpus,
    /// fuzz, and its memory over a million scenarios
    Fuzz,
    /// run on the test programs, against java
    Programs,
    /// run on 100,000 hot swaps, against java
    HotSwap,
    /// check on Debian's jars, against jdeps
    Check,
    /// explain, rules, generate, export and audit, against cold starts of java
    Tools,
    /// Inputs of ten times the size
    Scale,
}

/// What the benchmarks share.
struct Bench {
    binary: PathBuf,
    java_home: PathBuf,
    jdeps: PathBuf,
    runs: usize,
    /// Where commands run. It holds the classes of `xtask/bench`.
    folder: TempDir,
    missed: usize,
}

/// Fails if a goal is missed or a benchmark cannot run.
pub fn run(args: Args) -> Result<ExitCode> {
    let java_home = Java::require(args.java.as_deref())?.home().context("cannot find the JDK's home")?;
    let mut bench = Bench {
        binary: args.binary.path()?,
        jdeps: args.jdeps.unwrap_or_else(|| java_home.join("bin/jdeps")),
        java_home,
        runs: args.runs.into(),
        folder: tempfile::tempdir()?,
        missed: 0,
    };
    let sources = files("xtask/bench/*.java")?;
    bench.jdk("javac", ["-d", "."]).args(sources.iter().map(|file| root().join(file))).run()?;

    println!("{}", measure::HEADER);
    let is_wanted = |benchmark: &&Benchmark| args.only.is_empty() || args.only.contains(benchmark);
    for benchmark in Benchmark::value_variants().iter().filter(is_wanted) {
        let result = match benchmark {
            Benchmark::Throughput => conformance::throughput(&mut bench),
            Benchmark::Corpus => conformance::corpus(&mut bench),
            Benchmark::Fuzz => conformance::fuzz(&mut bench),
            Benchmark::Programs => programs::programs(&mut bench),
            Benchmark::HotSwap => programs::hot_swap(&mut bench),
            Benchmark::Check => check::check(&mut bench),
            Benchmark::Tools => tools::tools(&mut bench),
            Benchmark::Scale => scale::scale(&mut bench),
        };
        if let Err(error) = result {
            eprintln!("{benchmark:?} could not run: {error:#}");
            bench.missed += 1;
        }
    }
    Ok(loaderspec::commands::status(bench.missed > 0))
}

impl Bench {
    /// The binary with these words.
    fn loaderspec(&self, words: &str) -> Command {
        self.command(&self.binary, words.split_whitespace())
    }

    /// A tool of the JDK.
    fn jdk(&self, tool: &str, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        self.command(&self.java_home.join("bin").join(tool), args)
    }

    fn command(&self, program: &Path, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.folder).env("JAVA_HOME", &self.java_home);
        command
    }

    /// Writes an input file, given its path from the folder in which commands run.
    fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let file = self.folder.path().join(file);
        fs::create_dir_all(file.parent().unwrap_or(&file))?;
        Ok(fs::write(file, content)?)
    }

    /// Times a command that must succeed.
    fn time(&self, command: Command) -> Result<Sample> {
        measure::time(command, self.runs, 0, || Ok(()))
    }

    fn cold_start(&self) -> Result<(&'static str, Sample)> {
        let sample = measure::time(self.jdk("java", ["-cp", ".", "Start"]), self.runs * 4, 0, || Ok(()))?;
        Ok(("a cold start of `java`", sample))
    }

    fn report(&mut self, name: &str, ours: Sample, (peer, theirs): (&str, Sample), goals: &[Goal]) {
        self.missed += goals.iter().filter(|goal| !goal.is_met(ours, theirs)).count();
        println!("{}", measure::row(name, ours, peer, theirs, goals));
    }
}
