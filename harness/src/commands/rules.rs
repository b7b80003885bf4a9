//! `loaderspec rules`.

use std::io::{self, Write};
use std::process::ExitCode;

use loaderspec_model::Rule;

use crate::catalogue::Catalogue;
use crate::conformance::options::parse_rule;
use crate::corpus::Corpus;

/// List the rules and HotSpot's departures, with the cases that cover each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loaderspec rules
  loaderspec rules constraint.method hotspot.interfaces-first
  loaderspec rules --format json")]
pub struct Args {
    /// The rules to list [default: all]
    #[arg(value_name = "RULE", value_parser = parse_rule)]
    rules: Vec<Rule>,

    /// The form of the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

/// Prints the catalogue.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let rules = if args.rules.is_empty() { Rule::ALL } else { &args.rules };
    let catalogue = Catalogue::new(rules, &Corpus::standard())?;
    let list = match args.format {
        Format::Text => catalogue.text(),
        Format::Json => serde_json::to_string_pretty(&catalogue)? + "\n",
        Format::Markdown => catalogue.markdown(),
    };
    io::stdout().write_all(list.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
