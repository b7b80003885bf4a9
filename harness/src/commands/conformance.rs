//! `loaderspec conformance`.

use std::io::{self, BufWriter};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use itertools::Itertools;
use path_clean::PathClean;

use super::options::{Format, ShardOption};
use crate::batches::progress_bar;
use crate::conformance::options::{self, EngineOptions, ProfileOptions};
use crate::conformance::{Conformance, KnownFailures, Lineup, Report};
use crate::corpus::Corpus;
use crate::output::Spool;
use crate::report::{FailureList, Html, Json, Junit, Text};

/// Run scenarios on the model, the vm and real JVMs, and judge what each does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loaderspec conformance                                 the whole corpus
  loaderspec conformance my.scenario more-cases/         your own files
  loaderspec conformance constraint generated/0042       a family and a case of the corpus
  loaderspec conformance --engine model,vm --profile jdk-1.1
  loaderspec conformance --java /opt/jdk8/bin/java --java 'java -Xcomp' --html report.html
  loaderspec conformance --engine jdk --isolated --java my-jvm --known-failures failures.txt

Real jars on a scenario's path are run, with your rights.")]
pub struct Args {
    /// Scenario files, folders of them, or names in the corpus [default: the whole corpus]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    engines: EngineOptions,

    #[command(flatten)]
    rules: ProfileOptions,

    /// Fail on permitted and known results too
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    part: ShardOption,

    /// Accept a JVM's failures on the scenarios in this list. An entry that passes fails the run
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,

    /// Write the JVM's failures as a list for --known-failures
    #[arg(long, value_name = "FILE", conflicts_with = "known_failures")]
    save_failures: Option<PathBuf>,

    /// What to write to standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Also write a self-contained HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// List every scenario with its verdict
    #[arg(long, short)]
    verbose: bool,
}

/// Runs the command.
pub fn run(args: Args) -> Result<ExitCode> {
    run_as(&["loaderspec", "conformance"], args)
}

/// Runs the command, for a user who started it with the words `command`.
pub fn run_as(command: &[&str], args: Args) -> Result<ExitCode> {
    let cases = Corpus::standard().select(&args.paths)?;
    let mut known = args.known_failures.as_deref().map(KnownFailures::read).transpose()?.unwrap_or_default();
    // A list may well name more than a selection has, but not more than the corpus has.
    if args.paths.is_empty() {
        known.restrict_to(&cases);
    }
    let cases: Vec<_> = (0..)
        .zip(cases)
        .filter(|(index, _)| args.part.shard.contains(*index))
        .map(|(_, case)| case)
        .collect();

    let run = Conformance {
        lineup: Lineup::new(&args.engines, &args.rules)?,
        strict: args.strict,
        known,
        command: Some(command.iter().map(ToString::to_string).chain(args.flags()).collect()),
    };
    let mut reports = args.reports(cases.len())?;

    let summary = run.run(&cases, &mut reports)?;
    Ok(if summary.malformed > 0 { ExitCode::from(2) } else { super::status(summary.failed > 0) })
}

impl Args {
    /// The files come first, so that they are whole even if standard output is closed at the end.
    fn reports(&self, count: usize) -> Result<Vec<Box<dyn Report>>> {
        let files = [&self.junit, &self.html, &self.save_failures].into_iter().flatten();
        if let Some(path) =
            files.filter(|path| path.is_file() || !path.exists()).map(|path| path.clean()).duplicates().next()
        {
            bail!("two reports cannot both be written to {}", path.display());
        }
        let mut reports: Vec<Box<dyn Report>> = Vec::new();
        if let Some(path) = &self.junit {
            reports.push(Box::new(Junit::new(BufWriter::new(Spool::new(path)?))));
        }
        if let Some(path) = &self.html {
            reports.push(Box::new(Html::new(BufWriter::new(Spool::new(path)?))));
        }
        if let Some(path) = &self.save_failures {
            reports.push(Box::new(FailureList::new(path)?));
        }
        reports.push(match self.format {
            Format::Json => Box::new(Json::new(BufWriter::new(io::stdout()))),
            Format::Text => {
                let mut text = Text::new(anstream::stdout()).with_progress(progress_bar(count as u64));
                (text.verbose, text.colored) = (self.verbose, true);
                Box::new(text)
            }
        });
        Ok(reports)
    }

    /// The options that bear on a verdict, for the command that repeats a failure.
    fn flags(&self) -> Vec<String> {
        let mut flags = options::flags(&self.engines, &self.rules, self.strict);
        if let Some(path) = &self.known_failures {
            flags.extend(["--known-failures".to_owned(), path.display().to_string()]);
        }
        flags
    }
}
