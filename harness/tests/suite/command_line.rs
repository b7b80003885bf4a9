//! What all commands have in common.

use std::io;

use crate::support::{Exits, assert_contains, folder, jdk_tool, loaderspec, root};

#[test]
fn every_command_has_examples_in_its_help() {
    let help = loaderspec(["--help"]).exits(0).stdout;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = commands.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|name| *name != "help").collect();
    assert!(!commands.is_empty());
    for command in commands {
        assert_contains(&loaderspec(["help", command]).exits(0).stdout, "Examples:");
    }
}

#[test]
fn bad_usage_is_status_2() {
    assert_contains(&loaderspec(["completion"]).exits(2).stderr, "completions");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    assert_eq!(loaderspec(["completions", "bash"]).stdout(writer).exits(141).stderr, "");
}

#[test]
fn a_report_never_overwrites_an_input() {
    let text = "loader one {}\nload String in one";
    let files = folder(&[("a.scenario", text), ("b.scenario", text)]);
    let (a, b) = (files.path().join("a.scenario"), files.path().join("b.scenario"));
    for command in [
        ["conformance", "--html"],
        ["conformance", "--junit"],
        ["conformance", "--save-failures"],
        ["explain", "--svg"],
    ] {
        assert_contains(&loaderspec(command).args([&a, &b]).exits(2).stderr, "is the name of an input");
        assert_eq!(std::fs::read_to_string(&a).unwrap(), text);
    }
}

#[test]
fn a_java_home_without_java_is_not_passed_over_in_silence() {
    let Some(java) = jdk_tool("java") else { return };
    let mut command = loaderspec(["conformance", "constraint/method"]);
    command.env("JAVA_HOME", root().join("docs")).env("PATH", java.parent().unwrap());
    assert_contains(&command.exits(0).stderr, "which has no bin/java");
}
