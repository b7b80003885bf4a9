//! `loaderspec generate`, and the choice of scenarios that it shares with `fuzz`.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use loaderspec_model::Profile;

use super::options::ShardOption;
use crate::batches::in_batches;
use crate::conformance::options::profile_parser;
use crate::fuzz::{Drawn, Supply, write_expectations};
use crate::generator::Scope;
use crate::generator::exhaustive::Space;
use crate::output::write_files;
use crate::phrases::counted;

/// Write generated scenarios as files, with the model's outcomes as expectations, and their jars
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loaderspec generate --seed 7 --cases 100 --out generated/
  loaderspec generate --exhaustive --loaders 2 --steps 1 --out small/")]
pub struct Args {
    #[command(flatten)]
    supply: SupplyOptions,

    /// The profile whose outcomes come first. Others get `under` lines where they differ
    #[arg(long, value_parser = profile_parser(), default_value = Profile::DEFAULT.name)]
    profile: Profile,

    /// The folder for NAME.scenario, and for NAME/ with that scenario's jars
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// Which scenarios are generated.
#[derive(clap::Args)]
pub struct SupplyOptions {
    /// The seed. It gives the same scenarios on every machine
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "exhaustive")]
    seed: u64,

    /// How many scenarios [default: 1000, or all with --exhaustive]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// The number of the first
    #[arg(long, value_name = "I", default_value_t = 0)]
    first: u64,

    /// Enumerate every topology, placement of three classes and order of steps
    #[arg(long)]
    exhaustive: bool,

    /// The number of loaders for --exhaustive
    #[arg(long, value_name = "N", default_value_t = 2, requires = "exhaustive")]
    loaders: usize,

    /// The number of steps for --exhaustive
    #[arg(long, value_name = "N", default_value_t = 3, requires = "exhaustive")]
    steps: usize,

    #[command(flatten)]
    pub(super) part: ShardOption,
}

impl SupplyOptions {
    /// The supply for engines with these profiles, and the indices to take from it.
    pub(super) fn open(&self, scope: Scope, profiles: &[Profile]) -> Result<(Supply, Range<u64>)> {
        let up_to = |cases: u64| self.first.saturating_add(self.cases.unwrap_or(cases));
        if !self.exhaustive {
            let only_java_8 = profiles.iter().all(|profile| profile.release == Profile::RELEASES[0]);
            return Ok((Supply::Seeded(self.seed, Scope { only_java_8, ..scope }), self.first..up_to(1000)));
        }
        let space = Space::new(self.loaders, self.steps).with_context(|| {
            format!("--exhaustive takes 1 to {} loaders, and fewer than 2^64 scenarios", Space::MOST_LOADERS)
        })?;
        ensure!(self.first < space.size(), "--first must be below {}, the size of this scope", space.size());
        let indices = self.first..up_to(u64::MAX).min(space.size());
        Ok((Supply::Exhaustive(space), indices))
    }

    /// What a scenario's files are called.
    pub(super) fn name(&self, index: u64) -> String {
        let sequence =
            if self.exhaustive { format!("{}x{}", self.loaders, self.steps) } else { self.seed.to_string() };
        format!("{sequence}-{index:06}")
    }

    /// The options that select just one scenario.
    pub(super) fn flags_for(&self, index: u64) -> Vec<String> {
        let sequence = match self.exhaustive {
            true => format!("--exhaustive --loaders {} --steps {}", self.loaders, self.steps),
            false => format!("--seed {}", self.seed),
        };
        format!("{sequence} --first {index} --cases 1").split(' ').map(str::to_owned).collect()
    }
}

/// Runs the command.
pub fn run(args: Args) -> Result<ExitCode> {
    let (supply, indices) = args.supply.open(Scope::FULL, &[args.profile])?;
    let write = |offset| {
        let index = Some(indices.start + offset).filter(|&index| args.supply.part.shard.contains(index))?;
        Some(args.write(&args.supply.name(index), supply.draw(index, &[args.profile])?))
    };
    let mut count = 0;
    in_batches(
        indices.end - indices.start,
        |batch| batch.filter_map(write).collect(),
        |written| written.map(|()| count += 1),
    )?;
    writeln!(io::stdout(), "wrote {} to {}", counted(count, "scenario"), args.out.display())?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn write(&self, name: &str, Drawn { mut syntax, plan, .. }: Drawn) -> Result<()> {
        write_expectations(&mut syntax, self.profile, None);
        let mut files = vec![(PathBuf::from(format!("{name}.scenario")), syntax.to_string().into_bytes())];
        for jar in &plan.jars {
            files.push((Path::new(name).join(format!("{}.jar", jar.name)), jar.zip()?));
        }
        write_files(&self.out, files)
    }
}
