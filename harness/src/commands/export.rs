//! `loaderspec export`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use loaderspec_model::Profile;

use crate::conformance::options::profile_parser;
use crate::corpus::Corpus;
use crate::export::export;
use crate::phrases::counted;

/// Write scenarios as plain Java tests, for JVM implementers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loaderspec export --out suite                     the whole corpus
  loaderspec export --out suite constraint my.scenario
  loaderspec export --out suite --profile jvms      expect the letter of the specification
  sh suite/run.sh my-jvm                            run what was written")]
pub struct Args {
    /// Scenario files, folders of them, or names in the corpus [default: the whole corpus]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The folder to write: a new one, or an earlier suite, whose tests are replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The profile that expected.txt follows. The others get a file of their own where they differ
    #[arg(long, value_parser = profile_parser(), default_value = Profile::DEFAULT.name)]
    profile: Profile,
}

/// Runs the command.
pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(!args.profile.is_historical(), "tests are for today's JVMs, and none follows {}", args.profile);
    let manifest = export(&Corpus::standard().select(&args.paths)?, &args.out, args.profile)?;

    let mut out = io::stdout().lock();
    for (name, reason) in &manifest.omitted {
        writeln!(out, "omitted {name}: {reason}")?;
    }
    for (number, tier) in (1..).zip(manifest.tiers) {
        writeln!(out, "{tier:<12} {:>5}", manifest.tests.iter().filter(|test| test.tier == number).count())?;
    }
    let (tests, folder) = (counted(manifest.tests.len(), "test"), args.out.display());
    writeln!(out, "{tests} in {folder}; its README.md says how to run the suite")?;
    Ok(super::status(manifest.tests.is_empty()))
}
