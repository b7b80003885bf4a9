//! The programs of `harness/tests/programs` print what they expect to, on the vm and on the JDK.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use rayon::prelude::*;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::{Exits, folder, jdk_tool, loaderspec, root};

/// The programs are short, so the optimising compiler would only cost time.
const QUICK: &str = "-XX:TieredStopAtLevel=1";

#[test]
fn programs_print_the_same_on_the_vm_and_the_jdk() {
    let Some((java, javac)) = jdk_tool("java").zip(jdk_tool("javac")) else { return };
    let sources = root().join("harness/tests/programs");
    let (programs, classes) = (folders(&sources), compile(&java, &javac, &sources));
    assert!(!programs.is_empty());

    let check = |program: &PathBuf| {
        let mut jdk = Command::new(&java);
        jdk.arg(QUICK);
        let runners = [loaderspec(["run"]), loaderspec(["run", "-Xcollect-always"]), jdk];
        let compiled = classes.path().join(program.file_name().unwrap());
        runners.into_iter().filter_map(|runner| disagreement(runner, program, &compiled)).collect::<Vec<_>>()
    };
    let failures: Vec<_> = programs.par_iter().flat_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn compile(java: &Path, javac: &Path, programs: &Path) -> TempDir {
    let scratch = folder(&[("CompileAll.java", include_str!("programs/CompileAll.java"))]);
    Command::new(javac).arg("CompileAll.java").current_dir(&scratch).exits(0);
    Command::new(java)
        .args([QUICK, "-cp", ".", "CompileAll"])
        .arg(programs)
        .arg(".")
        .current_dir(&scratch)
        .exits(0);
    scratch
}

/// Runs a program in a copy of its classes, since some overwrite them, and says what went wrong.
fn disagreement(mut runner: Command, program: &Path, compiled: &Path) -> Option<String> {
    let copy = TempDir::new().unwrap();
    for file in files(compiled) {
        fs::create_dir_all(copy.path().join(&file).parent().unwrap()).unwrap();
        fs::copy(compiled.join(&file), copy.path().join(&file)).unwrap();
    }
    let output = runner.args(["-cp", "main", "Main"]).current_dir(&copy).output().unwrap();
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let expected = fs::read_to_string(program.join("expected.txt")).unwrap();
    let difference = expected
        .lines()
        .zip_longest(printed.lines())
        .find_position(|pair| pair.both().is_none_or(|(one, other)| one != other));
    let difference = difference
        .map(|(line, pair)| format!("line {}: (expected, printed) = {:?}", line + 1, pair.left_and_right()));
    (difference.is_some() || !output.status.success()).then(|| {
        format!(
            "{}: {}\n{runner:?}\n{}\n{errors}",
            program.display(),
            output.status,
            difference.unwrap_or_default()
        )
    })
}

fn folders(parent: &Path) -> Vec<PathBuf> {
    parent
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .sorted()
        .collect()
}

/// The files below a folder, by their paths from there.
fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries =
        WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    entries.map(move |entry| entry.path().strip_prefix(folder).unwrap().to_owned())
}
