//! Goldens: that only what a JDK recorded passes, and how they are recorded.

use std::fs;
use std::path::{Path, PathBuf};

use loaderspec::engine::jdk::Jdk;
use loaderspec::golden::{Blessing, bless, orphans};
use loaderspec::java::Java;
use tempfile::TempDir;

use crate::support::{Exits, assert_contains, folder, jdk_tool, loaderspec, root};

const CASE: &str = "cases/constraint/method.scenario";
const GOLDEN: &str = "golden/constraint/method.snap";

/// A checkout with one case of the corpus and its golden.
fn checkout() -> TempDir {
    let [case, golden] = [CASE, GOLDEN].map(|file| read(root(), file));
    folder(&[(CASE, &case), (GOLDEN, &golden), ("golden/generated/.keep", "")])
}

fn read(root: &Path, file: &str) -> String {
    fs::read_to_string(root.join(file)).unwrap()
}

fn edit(checkout: &TempDir, file: &str, old: &str, new: &str) {
    let text = read(checkout.path(), file);
    assert_contains(&text, old);
    fs::write(checkout.path().join(file), text.replace(old, new)).unwrap();
}

#[track_caller]
fn conformance(checkout: &TempDir, status: i32) -> String {
    loaderspec(["conformance", "cases", "--engine", "model"])
        .current_dir(checkout.path())
        .exits(status)
        .stdout
}

fn record(checkout: &TempDir, jdk: &Jdk) -> Blessing {
    bless(checkout.path(), &[checkout.path().join("cases")], std::slice::from_ref(jdk)).unwrap()
}

fn jdk() -> Option<Jdk> {
    Some(Jdk::start(Java::parse(jdk_tool("java")?.to_str().unwrap()).unwrap()).unwrap())
}

#[test]
fn an_edited_outcome_fails_at_its_step() {
    let checkout = checkout();
    edit(&checkout, GOLDEN, "=> throws LinkageError", "=> ok");
    let report = conformance(&checkout, 1);
    assert_contains(&report, ": golden and model disagree\n  call q.Main.run() in plugin\n");
    assert_contains(&report, "golden/constraint/method.snap was edited");
}

#[test]
fn any_other_edit_fails_too() {
    for (old, new, problem) in [
        ("jdk 8: ", "jdk 8: not ", "was edited"),
        ("  => ok", "  8 => null\n  11 17 21 25 => ok", "was edited"),
        ("format 1", "format 2", "cannot be read"),
    ] {
        let checkout = checkout();
        edit(&checkout, GOLDEN, old, new);
        assert_contains(&conformance(&checkout, 1), problem);
    }
}

#[test]
fn a_golden_goes_stale_with_its_plan_but_not_with_comments_or_line_ends() {
    let checkout = checkout();
    edit(&checkout, CASE, "loader host", "# A remark.\nloader   host");
    edit(&checkout, GOLDEN, "\n", "\r\n");
    conformance(&checkout, 0);

    edit(&checkout, CASE, "class p.Token {}", "class p.Token { int unused; }");
    let report = conformance(&checkout, 1);
    assert_contains(&report, "golden/constraint/method.snap is stale");
    assert_contains(&report, "cargo xtask bless cases/constraint/method.scenario");
}

#[test]
fn a_missing_golden_fails_only_in_a_corpus() {
    let checkout = checkout();
    fs::remove_file(checkout.path().join(GOLDEN)).unwrap();
    assert_contains(&conformance(&checkout, 1), "golden/constraint/method.snap is missing");
    fs::remove_dir_all(checkout.path().join("golden")).unwrap();
    conformance(&checkout, 0);
}

#[test]
fn every_golden_has_its_case() {
    assert_eq!(orphans(root()).unwrap(), [] as [PathBuf; 0]);
}

#[test]
fn insta_reads_every_golden_as_a_snapshot() {
    let files =
        walkdir::WalkDir::new(root().join("golden")).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|extension| extension == "snap")).collect();
    assert!(files.len() > 10);
    for file in files {
        let snapshot = insta::Snapshot::from_file(&file).unwrap();
        assert!(snapshot.metadata().source().is_some(), "{}", file.display());
        assert!(snapshot.as_text().unwrap().to_string().starts_with("loaderspec golden, format 1"));
    }
}

#[test]
fn one_jdk_keeps_the_other_releases_until_the_plan_changes() {
    let Some(jdk) = jdk() else { return };
    let checkout = checkout();
    fs::write(checkout.path().join("golden/gone.snap"), "").unwrap();
    let blessing = record(&checkout, &jdk);
    assert_eq!((blessing.unchanged, blessing.removed), (1, vec!["golden/gone.snap".into()]));

    edit(&checkout, CASE, "class p.Token {}", "class p.Token { int unused; }");
    assert_eq!(record(&checkout, &jdk).written, [Path::new(GOLDEN)]);
    assert_eq!(read(checkout.path(), GOLDEN).matches("\njdk ").count(), 1);
    assert_contains(&conformance(&checkout, 0), "1 scenario unrecorded on JDK ");
}

#[test]
fn a_result_that_contradicts_an_expectation_is_refused() {
    let Some(jdk) = jdk() else { return };
    let checkout = checkout();
    edit(&checkout, CASE, "=> throws LinkageError", "=> ok\ngc");
    let before = [CASE, GOLDEN].map(|file| read(checkout.path(), file));
    assert_contains(&record(&checkout, &jdk).refused[0], "contradicts the expectation");
    assert_eq!([CASE, GOLDEN].map(|file| read(checkout.path(), file)), before);
}
