//! `cargo xtask bless`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use loaderspec::engine::jdk::Jdk;
use loaderspec::golden::{Blessing, bless};
use loaderspec::java::Java;

/// Record what real JDKs do with the corpus, in golden/
#[derive(clap::Args)]
pub struct Args {
    /// Files or folders under cases/, or names such as `generated` [default: the whole corpus]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// A JDK's `java`. Repeat it for several releases [default: the java of JAVA_HOME, or else of PATH]
    #[arg(long, value_name = "CMD")]
    java: Vec<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let javas = if args.java.is_empty() { vec![Java::require(None)?] } else { Java::select(&args.java)? };
    let jdks: Vec<_> = javas.into_iter().map(Jdk::start).collect::<Result<_>>()?;
    let Blessing { written, unchanged, removed, refused } = bless(crate::shell::root(), &args.paths, &jdks)?;

    let mut out = io::stdout().lock();
    written.iter().try_for_each(|file| writeln!(out, "wrote {}", file.display()))?;
    removed.iter().try_for_each(|file| writeln!(out, "removed {}", file.display()))?;
    refused.iter().try_for_each(|reason| writeln!(out, "{reason}\n"))?;
    let (written, removed, refused) = (written.len(), removed.len(), refused.len());
    writeln!(out, "{written} written, {unchanged} unchanged, {removed} removed, {refused} refused")?;
    Ok(loaderspec::commands::status(refused > 0))
}
