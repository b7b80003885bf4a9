//! `loaderspec fuzz`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use itertools::Itertools;
use loaderspec_model::Profile;
use serde_json::{Map, Value, json};

use super::generate::SupplyOptions;
use super::options::Format;
use crate::batches::progress_bar;
use crate::conformance::options::{self, EngineOptions, ProfileOptions};
use crate::conformance::{Lineup, Mark, command_line};
use crate::fuzz::{Campaign, Disagreement, Totals};
use crate::generator::Scope;
use crate::output::write_files;
use crate::report;

/// Run generated scenarios on the engines, and shrink each disagreement to a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loaderspec fuzz --seed 7 --cases 10000                     the model, the vm and your JDK
  loaderspec fuzz --seed 7 --cases 1000000 --engine model,vm --shard 1/4
  loaderspec fuzz --seed 7 --java 'java -zero' --out found/  another JVM
  loaderspec fuzz --exhaustive --loaders 2 --steps 3         every small scenario")]
pub struct Args {
    #[command(flatten)]
    supply: SupplyOptions,

    #[command(flatten)]
    engines: EngineOptions,

    #[command(flatten)]
    rules: ProfileOptions,

    /// Fail on permitted and known results too
    #[arg(long)]
    strict: bool,

    /// Where to write the shrunk scenarios, if there are any
    #[arg(long, value_name = "DIR", default_value = "fuzz-failures")]
    out: PathBuf,

    /// What to write to standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// Runs the command.
pub fn run(args: Args) -> Result<ExitCode> {
    let lineup = Lineup::new(&args.engines, &args.rules)?;
    let profiles = lineup.profiles();
    let scope = if lineup.has_jvm() { Scope::REAL_JVM } else { Scope::FULL };
    let (supply, indices) = args.supply.open(scope, &profiles)?;
    let campaign = Campaign { lineup, supply, strict: args.strict };

    let shard = args.supply.part.shard;
    let bar = progress_bar(shard.share(indices.end) - shard.share(indices.start));
    let found = |disagreement: &Disagreement| {
        let name = args.file_name(disagreement);
        write_files(&args.out, [(&name, disagreement.scenario.to_string())])?;
        if args.format == Format::Text {
            let text = disagreement.finding.show(&args.file(disagreement), &args.commands(disagreement));
            bar.suspend(|| writeln!(io::stdout(), "{text}"))?;
        }
        Ok(())
    };
    let totals = campaign.run(indices, shard, || bar.inc(1), found)?;
    drop(bar);
    let text = match args.format {
        Format::Text => args.text(&campaign.lineup, &totals, &profiles),
        Format::Json => args.json(&campaign.lineup, &totals, &profiles).to_string(),
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(super::status(totals.failed > 0))
}

impl Args {
    fn file_name(&self, Disagreement { index, finding, .. }: &Disagreement) -> String {
        let cause = finding.rule.map_or(finding.mark.to_string(), |rule| rule.id().replace('.', "-"));
        format!("{cause}-{}.scenario", self.supply.name(*index))
    }

    fn file(&self, disagreement: &Disagreement) -> String {
        self.out.join(self.file_name(disagreement)).display().to_string()
    }

    /// The commands that draw the scenario again, and that run the shrunk file.
    fn commands(&self, disagreement: &Disagreement) -> [(&'static str, String); 2] {
        let flags = options::flags(&self.engines, &self.rules, self.strict);
        let line = |command: &str, words: Vec<String>| {
            command_line(["loaderspec".to_owned(), command.to_owned()].iter().chain(&flags).chain(&words))
        };
        [
            ("found by", line("fuzz", self.supply.flags_for(disagreement.index))),
            ("rerun", line("conformance", vec![self.file(disagreement)])),
        ]
    }

    fn text(&self, lineup: &Lineup, totals: &Totals, profiles: &[Profile]) -> String {
        let outcomes = totals.mix.outcomes();
        let steps: u64 = outcomes.iter().map(|(_, count)| count).sum();
        let mut lines = vec![format!("outcomes of {steps} steps")];
        for (outcome, count) in outcomes {
            lines.push(format!("{:9.2}% {outcome}", 100.0 * count as f64 / steps as f64));
        }
        lines.extend([String::new(), "scenarios in which each rule applied".to_owned()]);
        let hits = totals.mix.hits(profiles);
        for pair in
            (0..hits.len().div_ceil(2)).map(|row| hits.iter().skip(row).step_by(hits.len().div_ceil(2)))
        {
            lines.push(
                pair.map(|(rule, count)| format!("{count:10} {rule:36}")).join("").trim_end().to_owned(),
            );
        }
        lines.push(String::new());
        lines.extend_from_slice(lineup.notes());
        lines.push(format!("{} under {}", lineup.columns().join(", "), profiles.iter().format(", ")));
        let marks = Mark::ALL.into_iter().zip(totals.marks).filter(|&(_, count)| count > 0);
        lines
            .push(format!("verdicts: {}", marks.map(|(mark, count)| format!("{count} {mark}")).format(", ")));
        lines.extend(
            totals.disagreements.iter().map(|found| format!("{} like {}", found.count, self.file(found))),
        );
        lines.push(format!("{} passed, {} failed", totals.passed, totals.failed));
        lines.join("\n")
    }

    fn json(&self, lineup: &Lineup, totals: &Totals, profiles: &[Profile]) -> Value {
        let disagreements = totals.disagreements.iter().map(|found| {
            let [(_, found_by), (_, rerun)] = self.commands(found);
            let finding = report::finding_as_json(&found.finding);
            json!({ "file": self.file(found), "index": found.index, "count": found.count, "finding": finding,
                "found_by": found_by, "rerun": rerun })
        });
        fn counts<K: ToString>(counts: impl IntoIterator<Item = (K, u64)>) -> Map<String, Value> {
            counts.into_iter().map(|(key, count)| (key.to_string(), count.into())).collect()
        }
        json!({
            "engines": lineup.columns(),
            "profiles": profiles.iter().map(|profile| profile.name).collect::<Value>(),
            "notes": lineup.notes(),
            "outcomes": counts(totals.mix.outcomes()),
            "rules": counts(totals.mix.hits(profiles)),
            "verdicts": counts(Mark::ALL.into_iter().zip(totals.marks)),
            "disagreements": disagreements.collect::<Value>(),
            "passed": totals.passed,
            "failed": totals.failed,
        })
    }
}
