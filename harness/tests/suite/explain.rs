//! `loaderspec explain`.

use crate::support::{Exits, assert_contains, folder, loaderspec, root};

const CONFLICT: &str = "cases/constraint/method.scenario";

#[test]
fn a_violation_is_told_with_the_member_that_caused_it() {
    let told = loaderspec(["explain", CONFLICT]).exits(0).stdout;
    assert_contains(&told, "plugin asks host for p.Factory");
    assert_contains(&told, "host defines p.Factory");
    assert_contains(&told, "LinkageError: p.Token@plugin and p.Token@host would have to be one class");
    assert_contains(&told, "since q.Main@plugin refers to p.Token p.Factory@host.make()");
    assert_contains(&told, "[constraint.method, JVMS §5.4.3.3]");
}

#[test]
fn only_the_full_account_has_the_classes_of_the_jdk() {
    assert!(!loaderspec(["explain", CONFLICT]).exits(0).stdout.contains("Object"));
    assert_contains(
        &loaderspec(["explain", CONFLICT, "--full"]).exits(0).stdout,
        "asks bootstrap for Object",
    );
}

#[test]
fn a_leak_is_told_as_the_chain_that_holds_the_loader() {
    let told = loaderspec(["explain", "cases/unloading/static-field-in-parent.scenario"]).exits(0).stdout;
    let chain =
        "loader host -> class p.Registry@host -> instance q.Listener@plugin -> class q.Listener@plugin";
    assert_contains(&told, &format!("loader plugin stays alive: {chain} -> loader plugin"));
}

#[test]
fn another_profile_gives_another_story() {
    let told = loaderspec(["explain", CONFLICT, "--profile", "jdk-1.1"]).exits(0).stdout;
    assert_contains(&told, "call q.Main.run() in plugin => ok");
    assert_contains(&told, "The scenario expects: throws LinkageError");
}

#[test]
fn json_has_each_step_with_its_rules() {
    let json = loaderspec(["explain", CONFLICT, "--format", "json"]).exits(0).stdout;
    let step = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["steps"][2];
    assert_eq!(step["outcome"], "throws LinkageError");
    assert!(step["rules"].as_array().unwrap().contains(&"constraint.immediate".into()));
}

#[test]
fn the_picture_marks_the_conflict_wherever_it_is_written() {
    let out = folder(&[]);
    let file = out.path().join("method.svg");
    loaderspec(["explain", CONFLICT, "--svg"]).arg(&file).exits(0);
    let picture = std::fs::read_to_string(file).unwrap();
    assert_contains(&picture, "violated: p.Token p.Factory@host.make()");
    assert_eq!(picture.matches(r#"<rect class="conflict""#).count(), 3, "two classes and the legend");
    assert_eq!(loaderspec(["explain", CONFLICT, "--svg"]).exits(0).stdout, picture);
    assert_eq!(loaderspec(["explain", "--svg", CONFLICT]).exits(0).stdout, picture);
}

#[test]
fn a_title_stays_text_in_the_picture() {
    let files = folder(&[("a.scenario", "# </title><script>&\nloader one {}\nload String in one")]);
    let picture = loaderspec(["explain", "--svg"]).arg(files.path().join("a.scenario")).exits(0).stdout;
    assert_contains(&picture, "<title>&lt;/title&gt;&lt;script&gt;&amp;</title>");
}

#[test]
fn the_picture_in_the_readme_is_current() {
    let shown = std::fs::read_to_string(root().join("docs/constraint.svg")).unwrap();
    let stale = format!("run `cargo run -- explain {CONFLICT} --svg docs/constraint.svg`");
    assert!(loaderspec(["explain", CONFLICT, "--svg"]).exits(0).stdout == shown, "{stale}");
}

#[test]
fn a_profile_of_another_release_is_refused() {
    let files = folder(&[("a.scenario", "releases 8\nloader one {}\nload String in one")]);
    let mut command = loaderspec(["explain", "a.scenario", "--profile", "hotspot-25"]);
    assert_contains(&command.current_dir(&files).exits(2).stderr, "needs release 8");
}
