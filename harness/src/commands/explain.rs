//! `loaderspec explain`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use loaderspec_model::Profile;

use super::options::Format;
use super::status;
use crate::conformance::options::ProfileOptions;
use crate::corpus::Corpus;
use crate::explain::{Detail, Story};
use crate::output;

/// Tell a scenario step by step, each fact with its rule
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loaderspec explain cases/constraint/method.scenario
  loaderspec explain generated/0042
  loaderspec explain my.scenario --full --profile jvms
  loaderspec explain my.scenario --svg my.svg")]
pub struct Args {
    /// The scenario: a file, or a name in the corpus
    #[arg(required_unless_present = "svg")]
    file: Option<PathBuf>,

    /// Tell every fact, the JDK's own classes included, and list every rule that applied
    #[arg(long)]
    full: bool,

    /// Draw the loaders, their classes and the constraints, into a file or else on standard output
    #[arg(long, value_name = "OUT.svg", num_args = 0..=1)]
    svg: Option<Option<PathBuf>>,

    #[command(flatten)]
    profile: ProfileOptions,

    /// The form of the account
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// Fails if the model cannot run the scenario to its end.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    // In `explain --svg my.scenario` the only path is the scenario, not the picture.
    let (file, svg) = match (args.file, args.svg) {
        (Some(file), svg) => (file, svg),
        (None, svg) => (svg.flatten().context("name the scenario to explain")?, Some(None)),
    };
    let cases = Corpus::standard().select(std::slice::from_ref(&file))?;
    let [case] = &cases[..] else {
        bail!("{} is {} scenarios: name one of them", file.display(), cases.len())
    };
    let (scenario, plan) = case.load()?;
    let mut runnable = Profile::RELEASES.into_iter().rev().filter(|release| plan.releases.contains(release));
    let profile = args.profile.or(runnable.find_map(Profile::hotspot).unwrap_or(Profile::DEFAULT));
    if let Some(need) = plan.needs_other_release(profile.release) {
        bail!("{} {need}, but {profile} is of release {}", file.display(), profile.release);
    }
    let story = Story::new(&scenario, &plan, profile);
    if let Some(Some(path)) = &svg {
        output::write(path, &story.svg())?;
    }
    let account = match (svg, args.format) {
        (Some(None), _) => story.svg(),
        (_, Format::Json) => serde_json::to_string_pretty(&story)? + "\n",
        (_, Format::Text) => {
            // A generated scenario has no file in which to read it.
            let source = case.generated().map(|_| format!("{scenario}\n")).unwrap_or_default();
            source + &story.text(if args.full { Detail::Complete } else { Detail::Short })
        }
    };
    io::stdout().write_all(account.as_bytes())?;
    Ok(status(story.stop.is_some()))
}
