//! The command line. Each command is a module with its `Args` and a `run` function.
//!
//! A command returns status 0 if all is well and 1 for a failure or a finding. An error is bad usage
//! or bad input, and becomes status 2. Commands write with `writeln!(…)?`, which lets a closed pipe
//! end the run quietly.

pub mod audit;
pub mod check;
pub mod completions;
pub mod conformance;
pub mod explain;
pub mod export;
pub mod fuzz;
pub mod generate;
pub mod options;
pub mod rules;
pub mod run;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The executable specification of Java class loading.
#[derive(Parser)]
#[command(name = "loaderspec", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's options are built, since a short program on the vm would notice the rest.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Run scenarios on the model, the vm and real JVMs, and judge what each does
    Conformance(conformance::Args),
    /// Tell a scenario step by step, each fact with its rule
    Explain(explain::Args),
    /// Test your own ClassLoader on a real JVM
    Audit(audit::Args),
    /// Write scenarios as plain Java tests, for JVM implementers
    Export(export::Args),
    /// List the rules and HotSpot's departures, with the cases that cover each
    Rules(rules::Args),
    /// Run generated scenarios on the engines, and shrink each disagreement to a file
    Fuzz(fuzz::Args),
    /// Write generated scenarios as files, with the model's outcomes as expectations, and their jars
    Generate(generate::Args),
    /// Run a compiled Java program on the vm, with no JDK
    Run(run::Args),
    /// Predict the linkage errors that real jars can throw under a topology of loaders, without running them
    Check(check::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

const EXAMPLES: &str = "\
Examples:
  loaderspec conformance                      the whole corpus on the model, the vm and your JDK
  loaderspec conformance --java 'java -zero'  the same on another JVM
  loaderspec explain my.scenario              why each step of a scenario ends as it does
  loaderspec check app.loaders                the linkage errors that real jars can throw
  loaderspec run -cp classes demo.Main        a compiled program on the vm
  loaderspec help COMMAND                     a command's options and examples

Exit status: 0 all is well, 1 a failure or a finding, 2 bad usage or input.";

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    exit_status(match Cli::parse_from(arguments()).command {
        Command::Conformance(args) => conformance::run(args),
        Command::Rules(args) => rules::run(args),
        Command::Fuzz(args) => fuzz::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Export(args) => export::run(args),
        Command::Run(args) => run::run(args),
        Command::Check(args) => check::run(args),
        Command::Completions(args) => completions::run(args),
    })
}

/// The process's arguments. Java's `-cp` is no option that clap can express, so it is spelled out for it.
fn arguments() -> Vec<OsString> {
    let mut words = env::args_os();
    let mut spelled: Vec<_> = words.by_ref().take(2).collect();
    match spelled.get(1).and_then(|command| command.to_str()) {
        Some("run") => spelled.extend(run::spell_out(words)),
        Some("check" | "audit") => spelled.extend(
            words.map(
                |word| {
                    if word == "-cp" || word == "-classpath" { "--class-path".into() } else { word }
                },
            ),
        ),
        _ => spelled.extend(words),
    }
    spelled
}

/// Prints a command's error, if it has one, and gives the status for the process.
pub fn exit_status(result: anyhow::Result<ExitCode>) -> ExitCode {
    /// What a shell reports for a process that `SIGPIPE` ended.
    const CLOSED_PIPE: u8 = 141;

    result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::from(CLOSED_PIPE);
        }
        // A diagnostic that quotes its source brings its own heading.
        let message = format!("{error:#}");
        let has_heading = anstream::adapter::strip_str(&message).to_string().starts_with("error");
        // With standard error closed too, the status is all that is left to say.
        let _ = writeln!(anstream::stderr(), "{}{message}", if has_heading { "" } else { "error: " });
        ExitCode::from(2)
    })
}

/// Status 1 if something failed or was found, and otherwise 0.
pub fn status(failed: bool) -> ExitCode {
    ExitCode::from(u8::from(failed))
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let json = error.downcast_ref().and_then(serde_json::Error::io_error_kind);
    json.or(error.downcast_ref().map(io::Error::kind)) == Some(io::ErrorKind::BrokenPipe)
}
