//! `cargo xtask ci`: the checks that a change must pass. `.ci/run` installs their tools first.

mod docs;
mod package;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use loaderspec::java::Java;

use crate::shell::{Binary, Run, command, files, target};

/// Run the checks that a change must pass
#[derive(clap::Args)]
pub struct Args {
    /// The checks to run [default: all]
    #[arg(value_name = "CHECK")]
    only: Vec<Check>,

    /// A check to leave out
    #[arg(long, value_name = "CHECK", value_delimiter = ',')]
    skip: Vec<Check>,

    /// A JDK for the corpus to pass on. Repeat it for several [default: the machine's]
    #[arg(long, value_name = "CMD")]
    java: Vec<String>,

    #[command(flatten)]
    binary: Binary,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Check {
    /// rustfmt
    Format,
    /// clippy and rustdoc, with warnings denied
    Lints,
    /// javac -Xlint:all -Werror
    Java,
    /// actionlint, shellcheck and the tests of these chores
    Scripts,
    /// cargo test, with a JDK required
    Tests,
    /// The corpus on every JDK, with --strict
    Corpus,
    /// The corpus on JVMs that never unload, load early or do not verify
    Verdicts,
    /// The commands that the README and docs/ show
    Docs,
    /// Installing from `cargo package` and with `cargo install --git`
    Package,
}

/// Runs every check even after one has failed, so that one run shows all that is wrong.
pub fn run(args: Args) -> Result<ExitCode> {
    let is_wanted =
        |check: &&Check| (args.only.is_empty() || args.only.contains(check)) && !args.skip.contains(check);
    let mut failed = Vec::new();
    for &check in Check::value_variants().iter().filter(is_wanted) {
        println!("==> {check:?}");
        let start = Instant::now();
        match check.run(&args) {
            Ok(()) => println!("==> {check:?} passed in {} s\n", start.elapsed().as_secs()),
            Err(error) => {
                println!("==> {check:?} FAILED: {error:#}\n");
                failed.push(check);
            }
        }
    }
    println!(
        "{}",
        if failed.is_empty() { "every check passed".to_owned() } else { format!("failed: {failed:?}") }
    );
    Ok(loaderspec::commands::status(!failed.is_empty()))
}

impl Check {
    fn run(self, args: &Args) -> Result<()> {
        match self {
            Self::Format => command("cargo fmt --all --check").run(),
            Self::Lints => {
                command("cargo clippy --workspace --all-targets --locked -- --deny warnings").run()?;
                command("cargo doc --no-deps --lib --locked").env("RUSTDOCFLAGS", "--deny warnings").run()
            }
            Self::Java => java(),
            Self::Scripts => {
                ["actionlint", "shellcheck .ci/run .ci/install", "cargo test --locked --package xtask"]
                    .into_iter()
                    .try_for_each(|words| command(words).run())
            }
            Self::Tests => command("cargo test --locked").env("LOADERSPEC_REQUIRE_JDK", "1").run(),
            Self::Corpus => corpus(&args.binary.path()?, &args.java),
            Self::Verdicts => verdicts(&args.binary.path()?),
            Self::Docs => docs::check(&args.binary.path()?),
            Self::Package => package::check(),
        }
    }
}

/// Our own Java. The tests lint the programs, deployments and loaders that they compile.
fn java() -> Result<()> {
    let mut programs: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for file in files("*.java")?.into_iter().filter(|file| !file.starts_with("harness/tests")) {
        let folder = if file.starts_with("harness/driver") {
            Path::new("harness/driver")
        } else {
            file.parent().unwrap_or(&file)
        };
        programs.entry(folder.to_owned()).or_default().push(file.clone());
    }
    for sources in programs.values() {
        let classes = tempfile::tempdir()?;
        // The lint that is off only says that newer JDKs will one day drop Java 8.
        let mut javac = command("javac --release 8 -encoding UTF-8 -Xlint:all,-options -Werror -d");
        javac.arg(classes.path()).args(sources).run()?;
    }
    Ok(())
}

fn corpus(binary: &Path, javas: &[String]) -> Result<()> {
    let reports = target().join("ci/reports");
    let mut conformance = Command::new(binary);
    conformance
        .args(["conformance", "--engine", "model,vm,jdk", "--strict"])
        .args(javas.iter().flat_map(|java| ["--java", java]));
    conformance
        .arg("--junit")
        .arg(reports.join("junit.xml"))
        .arg("--html")
        .arg(reports.join("index.html"))
        .run()
}

fn verdicts(binary: &Path) -> Result<()> {
    let java = loaderspec::conformance::command_line([Java::require(None)?.to_string()]);
    for (flags, status, verdict) in [
        ("-Xnoclassgc", 0, "\npermitted "),
        ("-Xcomp", 0, "\npermitted "),
        ("-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote", 1, "\nviolation "),
    ] {
        let output = Command::new(binary)
            .args(["conformance", "--engine", "jdk", "--java", &format!("{java} {flags}")])
            .output()?;
        let report = String::from_utf8_lossy(&output.stdout);
        let is_right = output.status.code() == Some(status) && report.contains(verdict);
        anyhow::ensure!(
            is_right,
            "{flags} should end with status {status}\n{report}{}",
            String::from_utf8_lossy(&output.stderr)
        );
        println!("{flags}: {}", report.lines().next_back().unwrap_or_default());
    }
    Ok(())
}
