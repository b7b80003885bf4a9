//! `loaderspec export` and `conformance --isolated`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{Exits, assert_contains, folder, jdk_tool, loaderspec};

/// Names and strings that would be code if they were pasted into Java source, and calls that need several stubs.
const AWKWARD: &str = r#"# A title with \u000a and */ in it.
jar one { class p.É { static String m(Object x) { return "\"); é\n"; } } class p.é {} }
jar two { interface p.É { static int m(Object x) { return 2; } } }
jar three { class p.É { int m(Object x) { return 3; } } }
loader a { path one }
loader b { path two }
loader c { path three }
load p.é in a               => p.é@a
call p.É.m(null) in b       => 2
call p.É.m("\\u0022") in c  => throws NoSuchMethodError
new p.É[] in c              => throws InstantiationError
"#;

const PRINTING: &str = r#"
jar code { class Main { static String m() { print "[step 1] => é"; return "\"); \\u0022\n"; } } }
loader app { path code }
call Main.m() in app  => "\"); \\u0022\n" prints "[step 1] => é"
"#;

const DUPLICATE: &str = "
jar code { class p.A {} }
loader one {}
define p.A from code in one  => p.A@one
define p.A from code in one  => throws LinkageError
";

fn scenarios() -> tempfile::TempDir {
    folder(&[
        ("in/awkward.scenario", AWKWARD),
        ("in/printing.scenario", PRINTING),
        ("in/a b.scenario", DUPLICATE),
    ])
}

fn export(root: &Path) -> Command {
    let mut command = loaderspec(["export", "--out", "suite", "in"]);
    command.current_dir(root);
    command
}

#[test]
fn tests_pass_as_written_and_as_compiled_from_their_source() {
    let (Some(java), Some(javac)) = (jdk_tool("java"), jdk_tool("javac")) else { return };
    let root = scenarios();
    export(root.path()).exits(0);
    let run = |status| {
        let mut command = Command::new("sh");
        command.arg(root.path().join("suite/run.sh")).arg(&java).env("LC_ALL", "C").exits(status).stdout
    };
    assert_contains(
        &run(0),
        "1-loading: 1 of 1 passed\n2-running: 1 of 1 passed\n3-launching: 1 of 1 passed",
    );

    let manifest: Value =
        serde_json::from_slice(&fs::read(root.path().join("suite/manifest.json")).unwrap()).unwrap();
    let tests = manifest["tests"].as_array().unwrap();
    assert!(tests[0]["rules"].as_array().unwrap().contains(&"uniqueness.definition".into()));
    let folders: Vec<_> =
        tests.iter().map(|test| root.path().join("suite").join(test["folder"].as_str().unwrap())).collect();
    for folder in &folders {
        fs::remove_file(folder.join("TestMain.class")).unwrap();
        Command::new(&javac)
            .args(["-Xlint:all", "-Werror", "-cp", ".", "TestMain.java"])
            .current_dir(folder)
            .exits(0);
    }
    fs::write(folders[0].join("expected.txt"), "end\n").unwrap();
    assert_contains(
        &run(1),
        "FAILED 1-loading/in/a_b\n1-loading: 0 of 1 passed\n2-running: 1 of 1 passed\n3-launching: 1 of 1",
    );
}

#[test]
fn only_an_earlier_suite_is_replaced() {
    if jdk_tool("javac").is_none() {
        return;
    }
    let root = scenarios();
    export(root.path()).exits(0);
    fs::remove_file(root.path().join("in/printing.scenario")).unwrap();
    export(root.path()).exits(0);
    assert!(!root.path().join("suite/3-launching").exists());

    fs::remove_file(root.path().join("suite/manifest.json")).unwrap();
    assert_contains(&export(root.path()).exits(2).stderr, "neither empty nor an exported suite");
}

#[test]
fn isolated_runs_pass_amid_noise() {
    let Some(java) = jdk_tool("java") else { return };
    let root = scenarios();
    let java = format!("'{}' -verbose:gc -showversion", java.display());
    let mut command =
        loaderspec(["conformance", "in", "--isolated", "--engine", "jdk", "--strict", "--java", &java]);
    assert_contains(&command.current_dir(root.path()).exits(0).stdout, "3 passed, 0 failed");
}

#[test]
fn what_would_clash_with_a_test_is_unsupported() {
    let Some(java) = jdk_tool("java") else { return };
    let root = folder(&[
        ("mark.scenario", &PRINTING.replace("[step 1] => é", "\\u001enull")),
        ("name.scenario", "loader one { parent app }\nload TestMain in one"),
    ]);
    let mut command = loaderspec(["conformance", ".", "--isolated", "--engine", "jdk", "--java"]);
    let report = command.arg(java).current_dir(root.path()).exits(1).stdout;
    assert_contains(&report, "unsupported: a string with U+001E");
    assert_contains(&report, "unsupported: a scenario that can ask `app` for TestMain");
}

#[test]
fn a_broken_rule_is_told_from_a_missing_feature() {
    let Some(java) = jdk_tool("java") else { return };
    let root = scenarios();
    // This JVM ignores the class path's jars, and says that it accepted a duplicate definition.
    let script = format!(
        "case $* in *built-in*) set -- -cp . TestMain log ;; esac\n\
         '{}' \"$@\" | sed 's/throws java.lang.LinkageError/class p.A@one/'",
        java.display()
    );
    fs::write(root.path().join("young.sh"), script).unwrap();
    let mut command =
        loaderspec(["conformance", "in", "--isolated", "--engine", "jdk", "--java", "sh young.sh"]);
    let report = command.current_dir(root.path()).exits(1).stdout;
    assert_contains(&report, "unsupported: jars on the class path");
    assert_contains(&report, "uniqueness.definition");
    assert_contains(&report, "1 passed, 2 failed");
}
