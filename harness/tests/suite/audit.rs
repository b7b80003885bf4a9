//! `loaderspec audit`, on the loaders in `harness/tests/loaders`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use loaderspec::scenario::Deployment;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Exits, LINTS, assert_contains, folder, is_modern_jdk, jdk_tool, loaderspec, root};

/// Where Debian and Ubuntu keep their jars.
const JARS: &str = "/usr/share/java";

/// A class path, which is valid while this lives.
struct Compiled {
    path: String,
    _out: TempDir,
}

/// Compiles a source of `harness/tests/loaders`, if there is one of that name.
fn compile(source: &str, jars: &[PathBuf]) -> Option<Compiled> {
    let (javac, out) = (jdk_tool("javac")?, folder(&[]));
    let path = env::join_paths(jars.iter().map(PathBuf::as_path).chain([out.path()]))
        .unwrap()
        .into_string()
        .unwrap();
    let source = root().join(format!("harness/tests/loaders/{source}.java"));
    if source.exists() {
        Command::new(javac).args(LINTS).args(["-cp", &path, "-d"]).arg(out.path()).arg(source).exits(0);
    }
    Some(Compiled { path, _out: out })
}

/// Asserts the errors and warnings, and gives the inferred block on one line.
#[track_caller]
fn assert_finds(class: &str, class_path: &str, flags: &[&str], expected: &[&str]) -> String {
    let mut command = loaderspec(["audit", "--format", "json", "--class", class, "-cp", class_path]);
    let output = command.args(flags).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let findings = report["findings"].as_array().unwrap();
    let rules =
        findings.iter().filter(|finding| finding["severity"] != "note").map(|finding| &finding["rule"]);
    let rules: Vec<_> = rules.map(|rule| rule.as_str().unwrap().trim_start_matches("audit.")).collect();
    assert_eq!(rules, expected, "{class}: {report:#}");
    assert_eq!(
        output.status.code(),
        Some(findings.iter().any(|finding| finding["severity"] == "error").into())
    );

    let block = report["loader"].as_str().unwrap();
    Deployment::parse("audit.loaders", block).unwrap();
    block.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn sound_loaders_get_no_finding() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    let block = assert_finds("java.net.URLClassLoader", path, &["--order", "parent-first"], &[]);
    assert_contains(&block, "loader audited { parent app; order parent-first }");
    let block = assert_finds("Careful$Disposing", path, &["--order", "child-first"], &[]);
    assert_contains(
        &block,
        "lookup platform lookup self except com.acme.api.** lookup self only com.acme.api.impl.** lookup app }",
    );
}

#[test]
fn each_fault_is_found_by_itself() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    assert_finds("Careful$Racing", path, &[], &["race"]);
    assert_finds("Careful$Deadlocking", path, &[], &["deadlock", "not-parallel-capable"]);
    assert_finds("Careful$Crossing", path, &[], &["deadlock"]);
    assert_finds("Careful$Silent", path, &[], &["bad-answer", "not-parallel-capable"]);
    assert_finds("Careful$Whimsical", path, &[], &["unmodelled", "not-parallel-capable"]);
    assert_finds("Careful$Leaking", path, &[], &["leak"]);
    assert_finds("Careful$Reluctant", path, &[], &["disposal-fails"]);
}

#[test]
fn every_family_of_the_jdks_packages_must_be_protected() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    assert_finds("Careful$Trespassing", path, &[], &["java-package"]);
    if is_modern_jdk() {
        assert_finds("Careful$Dated", path, &[], &["java-package"]);
        let block = assert_finds("Careful$Selective", path, &[], &["shadows-bootstrap", "shadows-platform"]);
        assert_contains(&block, "lookup platform only javax.sql.DataSource javax.xml.** lookup self");
    }
}

#[test]
fn a_loader_is_entered_again_for_a_superclass() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    assert_finds("Careful$Exclusive", path, &[], &["deadlock"]);
    assert_finds("Careful$Occupied", path, &[], &["bad-answer", "not-parallel-capable"]);
}

#[test]
fn a_race_for_a_package_is_forced() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    assert_finds("Careful$Packaging", path, &[], &["race"]);
    assert_finds("Careful$LockedPackaging", path, &[], &[]);
}

#[test]
fn instances_must_not_share_a_cache() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    for class in ["Careful$Sharing", "Careful$Hoarding", "Careful$Despairing"] {
        assert_finds(class, path, &[], &["bad-answer"]);
    }
    assert_finds("Careful$Single", path, &[], &[]);
}

#[test]
fn a_copy_of_the_parents_class_is_a_warning_and_counts_for_the_order() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    assert_finds("Careful$Copying", path, &["--order", "parent-first"], &["resource-order", "copied-class"]);
}

#[test]
fn a_cache_that_forgets_fails_a_second_request() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    assert_finds("Careful$Forgetful", path, &[], &["second-request"]);
}

#[test]
fn the_loader_behind_a_wrapper_must_be_collectable() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    assert_finds("Careful$Wrapping", path, &[], &["loads-after-close"]);
    assert_finds("Careful$Keeping", path, &[], &["leak", "loads-after-close"]);
}

#[test]
fn the_tutorials_loader_fails_a_second_request() {
    let Some(Compiled { path, .. }) = &compile("written/Sample", &[]) else { return };
    let block =
        assert_finds("Sample", path, &[], &["second-request", "resource-order", "not-parallel-capable"]);
    assert_contains(&block, "parent host; uncached; lookup self only *; lookup app }");
}

#[test]
fn a_declared_order_is_held_region_by_region() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    let careful = "loader host {}\nloader mine { parent host; lookup self except com.acme.api.**\n\
                   lookup self only com.acme.api.impl.**; lookup host }";
    let files = folder(&[
        ("right.loaders", careful),
        ("wrong.loaders", &careful.replace("impl", "spi")),
        ("preset.loaders", "loader mine { parent app; preset flink }"),
    ]);
    let file = |name| files.path().join(name).into_os_string().into_string().unwrap();
    assert_finds("Careful", path, &["--order", &file("right.loaders")], &[]);
    assert_finds("Careful", path, &["--order", &file("wrong.loaders")], &["declared-order"]);
    assert_finds("Careful", path, &["--order", &file("preset.loaders")], &["declared-order"]);
    assert_finds("Careful", path, &["--order", "parent-first"], &["declared-order"]);
}

#[test]
fn a_class_that_cannot_be_audited_is_bad_input() {
    let Some(Compiled { path, .. }) = &compile("written/Careful", &[]) else { return };
    for (class, path, words) in [
        ("Absent", path.as_str(), "there is no class Absent"),
        ("Careful.Racing", path, "a nested class is written Outer$Inner"),
        ("java.lang.String", path, "neither a loader with a constructor"),
        ("Careful", "no/such.jar", "no/such.jar, which does not exist"),
    ] {
        assert_contains(&loaderspec(["audit", "--class", class, "-cp", path]).exits(2).stderr, words);
    }
}

#[test]
fn the_lockless_loader_has_all_the_usual_faults() {
    let Some(Compiled { path, .. }) = &compile("written/Lockless", &[]).filter(|_| is_modern_jdk()) else {
        return;
    };
    let faults = [
        "java-package",
        "shadows-bootstrap",
        "shadows-platform",
        "race",
        "resource-order",
        "not-parallel-capable",
    ];
    assert_contains(&assert_finds("Lockless", path, &[], &faults), "order child-first");
}

/// Audits a library's loader, through our factory for it unless `class` is the library's own.
#[track_caller]
fn assert_real(class: &str, jars: &str, expected: &[&str], lines: &str) {
    let jars: Vec<_> = jars.split(' ').map(|jar| Path::new(JARS).join(format!("{jar}.jar"))).collect();
    if !is_modern_jdk() || !jars.iter().all(|jar| jar.exists()) {
        return eprintln!("skipped: this test needs Java 11 or later, and {jars:?}");
    }
    let Some(Compiled { path, .. }) = &compile(&format!("real/{class}"), &jars) else { return };
    assert_contains(&assert_finds(class, path, &[], expected), lines);
}

#[test]
fn tomcat() {
    let jars = "tomcat10-catalina tomcat10-juli tomcat10-util tomcat10-util-scan tomcat10-api tomcat10-servlet-api \
                tomcat10-coyote tomcat10-annotations-api tomcat10-jaspic-api";
    assert_real(
        "TomcatLoaders",
        jars,
        &["loads-after-close"],
        "lookup platform lookup app only jakarta.annotation.**",
    );
}

#[test]
fn jetty() {
    let jars = "jetty9-webapp jetty9-util jetty9-server jetty9-servlet jetty9-http jetty9-io jetty9-security servlet-api";
    assert_real(
        "JettyLoaders",
        jars,
        &[],
        "lookup self lookup app except org.eclipse.jdt.** org.eclipse.jetty.** org.objectweb.asm.**",
    );
}

#[test]
fn ant() {
    let faults = ["java-package", "shadows-bootstrap", "shadows-platform", "loads-after-close"];
    assert_real("AntLoaders", "ant", &faults, "order child-first");
}

#[test]
fn groovy() {
    let faults =
        ["java-package", "shadows-bootstrap", "shadows-platform", "resource-order", "not-parallel-capable"];
    assert_real(
        "org.codehaus.groovy.tools.RootLoader",
        "groovy",
        &faults,
        "lookup bootstrap only org.w3c.dom.Node",
    );
}

#[test]
fn pf4j() {
    let faults = ["shadows-bootstrap", "shadows-platform", "not-parallel-capable"];
    assert_real("Pf4jLoaders", "pf4j slf4j-api", &faults, "lookup self except org.pf4j.**");
}

#[test]
fn plexus() {
    assert_real(
        "PlexusLoaders",
        "plexus-classworlds",
        &["shadows-platform"],
        "lookup bootstrap; lookup self; lookup app",
    );
}
