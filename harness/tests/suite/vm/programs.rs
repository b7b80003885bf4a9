//! Java programs that need a recent javac, or that test what the vm itself reports.

use std::process::Command;

use tempfile::TempDir;

use crate::support::{Exits, assert_contains, folder, jdk_tool, loaderspec};

/// Compiles `Main.java`. Gives nothing without a javac that knows the release.
fn compile(release: u8, source: &str) -> Option<TempDir> {
    let javac = jdk_tool("javac")?;
    let knows = Command::new(&javac).args(["--release", &release.to_string(), "-version"]).output().unwrap();
    let classes = (release == 8 || knows.status.success()).then(|| folder(&[("Main.java", source)]))?;
    Command::new(javac).arg("Main.java").current_dir(&classes).exits(0);
    Some(classes)
}

fn run(classes: &TempDir, options: &[&str]) -> Command {
    let mut command = loaderspec(["run"].iter().chain(options).chain(&["-cp", ".", "Main"]));
    command.current_dir(classes);
    command
}

fn prints_what_java_prints(release: u8, source: &str) {
    let (Some(classes), Some(java)) = (compile(release, source), jdk_tool("java")) else { return };
    let expected = Command::new(java).args(["-cp", ".", "Main"]).current_dir(&classes).exits(0).stdout;
    assert_eq!(run(&classes, &[]).exits(0).stdout, expected);
}

#[test]
fn records_and_sealed_types() {
    prints_what_java_prints(17, include_str!("sources/Records.java"));
}

#[test]
fn packages_assertions_and_nested_classes() {
    prints_what_java_prints(17, include_str!("sources/Packages.java"));
}

#[test]
fn pattern_switches() {
    prints_what_java_prints(21, include_str!("sources/Switches.java"));
}

#[test]
fn every_endless_recursion_or_allocation_is_an_error() {
    let Some(classes) = compile(8, include_str!("sources/Endless.java")) else { return };
    assert_eq!(run(&classes, &[]).arg("recurse").exits(0).stdout, "java.lang.StackOverflowError\n".repeat(5));
    assert_eq!(
        run(&classes, &["-Xmx2m"]).arg("allocate").exits(0).stdout,
        "java.lang.OutOfMemoryError\n".repeat(5)
    );
}

#[test]
fn a_leak_and_a_violation_are_explained_with_their_loaders() {
    let Some(classes) = compile(8, include_str!("sources/Leak.java")) else { return };
    let printed = run(&classes, &["--trace", "--why-alive"]).exits(1).stderr;
    for line in [
        "request Token in Isolating#1",
        "delegate Main from Isolating#2 to app",
        "define Token@Isolating#1",
        "unload Token@Isolating#1",
        "initialise Client@Isolating#2",
        "loaders Isolating#2 and app must agree on Token, but have Token@Isolating#2 and Token@app",
        "at Client.run(Main.java:",
        "static field kept: instance of Client@Isolating#2",
    ] {
        assert_contains(&printed, line);
    }
}
