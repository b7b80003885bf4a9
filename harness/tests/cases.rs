//! The corpus as tests: one for each written case, and one for each hundred generated ones.
//!
//! Each runs the model and the vm under every profile, against the expectations and the goldens of all five
//! releases. That needs no Java, so a test costs milliseconds even in a process of its own.

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};
use loaderspec::conformance::{Conformance, Lineup};
use loaderspec::corpus::{Case, Corpus};

fn main() -> anyhow::Result<ExitCode> {
    let cases = Corpus::Checkout(Path::new(env!("CARGO_MANIFEST_DIR")).into()).cases()?;
    let (generated, written): (Vec<_>, Vec<_>) =
        cases.into_iter().partition(|case| case.generated().is_some());
    anyhow::ensure!(!written.is_empty(), "cases/ has no scenarios");

    let trials = written.chunks(1).chain(generated.chunks(100)).map(|cases| {
        let name = match cases {
            [first, .., last] => format!("{}-{:04}", first.name(), last.generated().unwrap_or_default()),
            _ => cases[0].name().into_owned(),
        };
        let cases = cases.to_vec();
        Trial::test(name, move || check(&cases))
    });
    Ok(libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code())
}

fn check(cases: &[Case]) -> Result<(), Failed> {
    let run = Conformance {
        strict: true,
        command: Some(["cargo", "xtask", "conformance", "--engine", "model,vm"].map(String::from).into()),
        ..Conformance::new(Lineup::of_all_profiles())
    };
    let failures: Vec<_> =
        run.judge(cases).iter().filter(|judged| judged.fails).map(|judged| run.show(judged)).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}
