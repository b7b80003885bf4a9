//! `loaderspec fuzz` and `loaderspec generate`.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use loaderspec::classfile::archive::Archive;
use loaderspec::model::{Profile, Rule};
use loaderspec::scenario::Scenario;
use serde_json::Value;

use crate::support::{Exits, assert_contains, folder, jdk_tool, loaderspec};

fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

fn fuzz(options: &str, out: &Path, status: i32) -> Value {
    let mut command = loaderspec(words(&format!("fuzz --format json {options}")));
    serde_json::from_str(&command.arg("--out").arg(out).exits(status).stdout).unwrap()
}

/// Checks that a disagreement's file is short and that both its commands fail, and gives the file's text.
fn reproduce(disagreement: &Value, out: &Path) -> String {
    let arguments = |key: &str| words(disagreement[key].as_str().unwrap()).split_off(1);
    assert_contains(&loaderspec(arguments("rerun")).exits(1).stdout, "0 passed, 1 failed");
    assert_contains(
        &loaderspec(arguments("found_by")).arg("--out").arg(out).exits(1).stdout,
        "0 passed, 1 failed",
    );
    let text = fs::read_to_string(disagreement["file"].as_str().unwrap()).unwrap();
    assert!(text.lines().count() <= 25, "{text}");
    text
}

#[test]
fn the_model_and_the_vm_agree_and_nothing_is_written() {
    let out = folder(&[]);
    for profile in Profile::ALL {
        let options = format!("fuzz --engine model,vm --seed 2 --cases 100 --profile {profile} --out");
        let printed = loaderspec(words(&options)).arg(out.path().join("found")).exits(0).stdout;
        assert!(printed.ends_with("\n100 passed, 0 failed\n"), "{printed}");
    }
    assert!(!out.path().join("found").exists());
}

#[test]
fn every_rule_is_reached_and_most_steps_get_somewhere() {
    let out = folder(&[]);
    let report = fuzz("--engine model --profile jvms --cases 2000", out.path(), 0);
    for rule in Rule::ALL.iter().filter(|rule| !rule.is_departure()) {
        assert!(report["rules"][rule.id()].as_u64() > Some(0), "{rule} never applied");
    }
    let count = |outcome: &str| report["outcomes"][outcome].as_u64().unwrap();
    let steps: u64 = report["outcomes"].as_object().unwrap().keys().map(|outcome| count(outcome)).sum();
    assert!(count("throws ClassNotFoundException") + count("throws NoClassDefFoundError") < steps / 10);
}

#[test]
fn a_missing_rule_is_shrunk_to_a_case() {
    let out = folder(&[]);
    let report = fuzz("--engine model --without constraint.field --cases 1200", out.path(), 1);
    let disagreements = report["disagreements"].as_array().unwrap();
    let counts: u64 = disagreements.iter().map(|found| found["count"].as_u64().unwrap()).sum();
    assert_eq!(report["failed"], counts);
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), disagreements.len());
    assert!(disagreements.len() == 1 && counts > 10);
    assert_contains(&reproduce(&disagreements[0], out.path()), "=> throws LinkageError");
    loaderspec(["conformance", "--engine", "model,vm"]).arg(out.path()).exits(0);
}

#[test]
fn a_jvm_that_does_not_verify_is_found_out() {
    let (Some(java), out) = (jdk_tool("java"), folder(&[])) else { return };
    let flags = ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"];
    let java = shlex::try_join([java.to_str().unwrap()].into_iter().chain(flags)).unwrap();
    let options = format!("--engine jdk --cases 30 --java {}", shlex::try_quote(&java).unwrap());
    let report = fuzz(&options, out.path(), 1);
    assert_contains(&reproduce(&report["disagreements"][0], out.path()), "=> ");
}

#[test]
fn shards_add_up_to_the_whole() {
    let out = folder(&[]);
    for supply in ["--seed 9 --first 5 --cases 61", "--exhaustive --loaders 1 --steps 2"] {
        let counts = |shard: &str| {
            let report = fuzz(&format!("--engine model {supply} --shard {shard}"), out.path(), 0);
            [&report["passed"], &report["outcomes"]["class"], &report["rules"]["delegation.order"]]
                .map(|it| it.as_u64().unwrap())
        };
        let parts = ["1/3", "2/3", "3/3"].map(counts);
        assert_eq!([0, 1, 2].map(|index| parts.iter().map(|part| part[index]).sum::<u64>()), counts("1/1"));
    }
}

#[test]
fn generated_files_pass_under_every_current_profile_and_come_with_their_jars() {
    let (out, again) = (folder(&[]), folder(&[]));
    for out in [&out, &again] {
        loaderspec(words("generate --seed 4 --cases 40 --out")).arg(out.path()).exits(0);
    }
    for profile in Profile::ALL.iter().filter(|profile| !profile.is_historical()) {
        let mut command = loaderspec(["conformance", "--engine", "model", "--profile", profile.name]);
        assert_contains(&command.arg(out.path()).exits(0).stdout, "40 passed, 0 failed");
    }
    let [first, second] =
        [&out, &again].map(|out| Scenario::read(&out.path().join("4-000039.scenario")).unwrap());
    assert_eq!(first.source().text(), second.source().text());
    assert!(first.steps().iter().all(|step| step.expectation(Profile::DEFAULT).is_some()));
    for jar in first.compile().unwrap().jars {
        let archive = Archive::open(&out.path().join(format!("4-000039/{}.jar", jar.name))).unwrap();
        assert_eq!(
            archive.class_names().unwrap(),
            jar.classes.into_iter().map(|(name, _)| name).collect_vec()
        );
    }
}

#[test]
fn a_start_beyond_the_scope_is_bad_usage() {
    let mut command = loaderspec(words("fuzz --engine model --exhaustive --first 99999999"));
    assert_contains(&command.exits(2).stderr, "--first must be below");
}
