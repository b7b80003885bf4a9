//! `loaderspec conformance`: that it passes what is right, and above all that it can fail.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{Exits, assert_contains, folder, jdk_tool, loaderspec};

const RIGHT: &str = "\
jar code { class p.A {} }
loader one { path code }
load p.A in one => p.A@one
load p.B in one => throws ClassNotFoundException
";

const WRONG: &str = "\
jar code { class p.A {} }
loader one { path code }
load p.A in one => p.A@one
load p.B in one => p.B@one
";

/// Only a JVM that verifies refuses the class.
const ILL_TYPED: &str = "\
jar code {
  class p.A {}
  class p.B { static p.A make() { p.B b = new p.B(); return b; } }
}
loader one { path code }
link p.B in one
";

const UNVERIFYING: &str = "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

/// `conformance` with these words, run in `folder`.
fn conformance(folder: &Path, words: &str) -> Command {
    let mut command = loaderspec(["conformance"].into_iter().chain(words.split_whitespace()));
    command.current_dir(folder);
    command
}

/// The arguments that run the machine's JDK alone with these flags.
fn jdk_with(flags: &str) -> Option<[String; 4]> {
    let java = shlex::try_quote(jdk_tool("java")?.to_str().unwrap()).unwrap().into_owned();
    Some(["--engine".into(), "jdk".into(), "--java".into(), format!("{java} {flags}")])
}

fn json(command: &mut Command, status: i32) -> Value {
    serde_json::from_str(&command.args(["--format", "json"]).exits(status).stdout).unwrap()
}

#[test]
fn the_embedded_corpus_passes_strictly_on_all_three_engines() {
    let Some(_) = jdk_tool("java") else { return };
    let report = conformance(folder(&[]).path(), "--engine model,vm,jdk --strict").exits(0).stdout;
    let generated = report.lines().find(|line| line.starts_with("generated ")).unwrap();
    assert_eq!(generated.matches("1000/1000").count(), 4, "{report}");
}

#[test]
fn without_java_the_goldens_stand_in_but_a_requested_jvm_is_an_error() {
    let empty = folder(&[]);
    let without_java = |words| {
        let mut command = conformance(empty.path(), words);
        command.env("PATH", empty.path()).env_remove("JAVA_HOME");
        command
    };
    let report = without_java("delegation").exits(0).stdout;
    assert_contains(&report, "no Java found");
    assert_contains(&report, "model and vm under hotspot-25: held against the goldens");
    assert_contains(&without_java("--engine jdk").exits(2).stderr, "no Java found");
    assert_contains(&without_java("--java java").exits(2).stderr, "there is no program `java`");
}

#[test]
fn a_wrong_expectation_fails_on_each_engine_alone() {
    let files = folder(&[("right.scenario", RIGHT), ("wrong.scenario", WRONG)]);
    for engine in ["model", "vm"].into_iter().chain(jdk_tool("java").map(|_| "jdk")) {
        let report = conformance(files.path(), &format!(". --engine {engine}")).exits(1).stdout;
        assert!(report.starts_with("./wrong.scenario:4: "), "{report}");
        assert_contains(&report, "and the expectation disagree\n  load p.B in one\n  expected: ");
        assert_contains(&report, "throws ClassNotFoundException (last rule: ");
        assert_contains(&report, "- 4: load p.B in one => p.B@one\n");
        assert_contains(&report, &format!(" loaderspec conformance --engine {engine} ./wrong.scenario\n"));
        assert!(report.ends_with("\n1 passed, 1 failed\n"), "{report}");
    }
}

#[test]
fn a_step_without_an_expectation_must_come_out_the_same_everywhere() {
    let files = folder(&[("open.scenario", ILL_TYPED)]);
    conformance(files.path(), ". --engine model,vm").exits(0);
    let report = conformance(files.path(), ". --engine model,vm --without verification.assignable").exits(1);
    assert_contains(&report.stdout, "open.scenario:6: model and vm disagree");
}

#[test]
fn an_empty_selection_is_an_error() {
    let files = folder(&[("notes/readme.txt", "")]);
    assert_contains(&conformance(files.path(), "notes").exits(2).stderr, "no scenarios: notes has no");
    let mistyped = conformance(files.path(), "constraint/methodd").exits(2).stderr;
    assert_contains(&mistyped, "did you mean cases/constraint/method.scenario?");
}

#[test]
fn a_malformed_file_is_shown_and_the_others_still_run() {
    let files = folder(&[("a.scenario", "load p.A in nowhere"), ("b.scenario", RIGHT)]);
    let printed = conformance(files.path(), ". --engine model").exits(2);
    assert_contains(&printed.stderr, "a.scenario:1:");
    assert!(printed.stdout.ends_with("\n1 passed, 1 failed\n"), "{}", printed.stdout);
}

#[test]
fn a_skipped_scenario_is_no_pass_and_gives_its_reason() {
    let files = folder(&[("old.scenario", &format!("releases 8\n{WRONG}")), ("new.scenario", RIGHT)]);
    let report = conformance(files.path(), ". --engine model").exits(0).stdout;
    assert_contains(&report, "1 scenario skipped under hotspot-25: needs release 8 (./old.scenario)");
    assert!(report.ends_with("\n1 skipped\n1 passed, 0 failed\n"), "{report}");
    conformance(files.path(), ". --engine model --profile hotspot-8").exits(1);

    let report = conformance(files.path(), "new.scenario --profile jdk-1.1").exits(0).stdout;
    assert_contains(&report, "skipped under jdk-1.1: has no `under jdk-1.1` line");
}

#[test]
fn shards_are_disjoint_and_together_the_whole() {
    let empty = folder(&[]);
    let names = |shard: &str| -> Vec<String> {
        let report =
            json(&mut conformance(empty.path(), &format!("init generated/0007 --engine model {shard}")), 0);
        report["scenarios"].as_array().unwrap().iter().map(|scenario| scenario["name"].to_string()).collect()
    };
    let (whole, parts) = (names(""), ["1/3", "2/3", "3/3"].map(|part| names(&format!("--shard {part}"))));
    assert!(parts.iter().all(|part| part.len() >= whole.len() / 3 && !part.is_empty()));
    assert_eq!(parts.concat().len(), whole.len());
    assert_eq!(BTreeSet::from_iter(parts.concat()), BTreeSet::from_iter(whole));
    conformance(empty.path(), "--shard 0/3").exits(2);
}

#[test]
fn a_jvm_that_never_unloads_is_permitted_unless_the_run_is_strict() {
    let Some(jdk) = jdk_with("-Xnoclassgc") else { return };
    let empty = folder(&[]);
    let report = conformance(empty.path(), "unloading/instance-pins-loader").args(&jdk).exits(0).stdout;
    assert_contains(&report, ": permitted on JDK");
    assert_contains(&report, "did not unload");
    conformance(empty.path(), "unloading/instance-pins-loader --strict").args(&jdk).exits(1);
}

#[test]
fn a_jvm_that_loads_early_is_permitted_with_the_choice_shown() {
    let Some(jdk) = jdk_with("-Xcomp") else { return };
    let report = json(conformance(folder(&[]).path(), "constraint/loads-nothing").args(&jdk), 0);
    let finding = &report["scenarios"][0]["findings"][0];
    assert_eq!(finding["verdict"], "permitted");
    assert_contains(finding["explanation"][0].as_str().unwrap(), "early");
}

#[test]
fn a_jvm_that_does_not_verify_breaks_a_named_rule_until_that_is_known() {
    let Some(jdk) = jdk_with(UNVERIFYING) else { return };
    let files = folder(&[("bad.scenario", ILL_TYPED), ("good.scenario", RIGHT)]);
    let run = |words: &str, status| conformance(files.path(), words).args(&jdk).exits(status).stdout;

    let report = run(". --save-failures known.txt", 1);
    assert_contains(&report, "broken in 1 scenario: verification.assignable");
    assert_contains(
        &run(". --known-failures known.txt", 0),
        "listed at known.txt:1: verification.assignable",
    );
    run(". --known-failures known.txt --strict", 1);

    std::fs::write(files.path().join("known.txt"), "\u{feff}# Ours.\r\nbad\r\n\tgood.scenario # fixed\r\n")
        .unwrap();
    let report = run(". --known-failures known.txt", 1);
    assert_contains(&report, "good.scenario: no longer fails, so its entry at known.txt:3 is stale");
    assert!(report.ends_with("\n1 passed, 1 failed\n"), "{report}");
}

#[test]
fn a_list_of_known_failures_excuses_neither_the_model_nor_a_name_that_is_gone() {
    let files = folder(&[("wrong.scenario", WRONG), ("known.txt", "wrong\n")]);
    conformance(files.path(), ". --engine model --known-failures known.txt").exits(1);
    let printed =
        conformance(files.path(), "--engine model --known-failures known.txt --shard 1/500 --junit r.xml")
            .exits(1);
    assert_contains(&printed.stdout, "known.txt:1: there is no scenario `wrong`");
    assert_contains(&std::fs::read_to_string(files.path().join("r.xml")).unwrap(), r#"failures="1""#);
}

#[test]
fn a_saved_list_of_failures_reads_back_whatever_the_names() {
    let Some(jdk) = jdk_with(UNVERIFYING) else { return };
    let files = folder(&[("bug #12.scenario", ILL_TYPED)]);
    conformance(files.path(), ". --save-failures known.txt").args(&jdk).exits(1);
    conformance(files.path(), ". --known-failures known.txt").args(&jdk).exits(0);
}

#[test]
fn a_report_is_replaced_only_by_a_whole_one() {
    let files = folder(&[("right.scenario", RIGHT), ("r.xml", "old")]);
    let mut command = conformance(files.path(), ". --engine model --verbose --junit r.xml --html r.html");
    let (_, closed) = std::io::pipe().unwrap();
    command.stdout(closed).exits(141);
    assert_eq!(std::fs::read_to_string(files.path().join("r.xml")).unwrap(), "old");
    assert!(!files.path().join("r.html").exists());
    conformance(files.path(), ". --engine model --junit r.xml --html r.xml").exits(2);
}

#[test]
fn a_stack_that_is_too_small_breaks_no_rule() {
    let Some(jdk) = jdk_with("-Xss256k") else { return };
    let chain: String = (0..3000).map(|n| format!("loader l{} {{ parent l{n} }}\n", n + 1)).collect();
    let text = format!(
        "jar code {{ class p.A {{}} }}\nloader l0 {{ path code }}\n{chain}load p.A in l3000 => p.A@l0"
    );
    let files = folder(&[("chain.scenario", &text)]);
    assert_eq!(json(conformance(files.path(), ".").args(jdk), 1)["scenarios"][0]["verdict"], "inconclusive");
}

#[test]
fn a_java_habit_that_spoils_an_expectation_is_pointed_out() {
    let text = "jar code { class p.A { static void take(Class c) {} static void m() { var a = new p.A(); p.A.take(a); } } }
        loader one { path code }\ncall p.A.m() in one => ok";
    let printed = conformance(folder(&[("a.scenario", text)]).path(), ". --engine model").exits(1).stdout;
    assert_contains(&printed, "`var` names a class of the unnamed package: write the type itself");
    assert_contains(&printed, "`Class` names a class of the unnamed package: write `java.lang.Class`");
}

#[test]
fn reports_keep_a_users_text_as_text() {
    let markup = "# </script><img src=x>\njar code { class p.A { static String f() { return \"]]><i>\"; } } }\n\
                  loader one { path code }\ncall p.A.f() in one => \"</pre><i>\"\n";
    let files = folder(&[("<i>/a&b.scenario", markup), ("ok/\u{ffff}.scenario", RIGHT)]);
    let report =
        json(&mut conformance(files.path(), ". --engine model --junit out/r.xml --html out/r.html"), 1);
    assert_eq!([&report["passed"], &report["failed"]], [1, 1]);
    assert_eq!(report["scenarios"][0]["findings"][0]["sides"][1]["outcome"], "\"]]><i>\"");

    let [xml, html] =
        ["out/r.xml", "out/r.html"].map(|file| std::fs::read_to_string(files.path().join(file)).unwrap());
    assert!(!xml.contains('\u{ffff}'));
    assert_contains(&xml, r#"tests="2" failures="1" errors="0""#);
    assert_contains(&xml, "&lt;i&gt;/a&amp;b.scenario");
    assert_contains(&html, "&lt;/script&gt;&lt;img src=x&gt;");
    assert_contains(&html, "<svg");
    assert!(
        [xml, html]
            .iter()
            .all(|text| !text.contains("<i>") && !text.contains("<img") && !text.contains("<script"))
    );
}
