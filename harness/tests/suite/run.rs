//! `loaderspec run`: its options, its exit statuses, and the corners of its library.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use loaderspec::scenario::Scenario;
use loaderspec_classfile::archive::{Manifest, write_jar};
use tempfile::TempDir;

use crate::support::{Exits, assert_contains, folder, jdk_tool, loaderspec};

/// A folder with one source file, and its classes in `classes`.
fn compiled(name: &str, source: &str) -> Option<TempDir> {
    let folder = folder(&[(name, source), ("classes/.keep", "")]);
    Command::new(jdk_tool("javac")?).args(["-d", "classes", name]).current_dir(&folder).exits(0);
    Some(folder)
}

fn tool() -> Option<TempDir> {
    compiled("Tool.java", include_str!("run/Tool.java"))
}

fn run(folder: impl AsRef<Path>, words: &str) -> Command {
    let mut command = loaderspec(["run"].into_iter().chain(words.split(' ')));
    command.current_dir(folder).env_remove("CLASSPATH");
    command
}

/// Moves a class out of `classes` and into a new jar.
fn move_to_jar(folder: &TempDir, class: &str, jar: &str, attributes: &[(&str, &str)]) {
    let (entry, jar) = (format!("{class}.class"), folder.path().join(jar));
    let file = folder.path().join("classes").join(&entry);
    let mut manifest = Manifest::new();
    attributes.iter().for_each(|(name, value)| manifest.set(name, value));
    fs::create_dir_all(jar.parent().unwrap()).unwrap();
    write_jar(File::create(jar).unwrap(), Some(&manifest), [(entry, fs::read(&file).unwrap())]).unwrap();
    fs::remove_file(file).unwrap();
}

#[test]
fn options_end_at_the_main_class() {
    let Some(folder) = tool() else { return };
    for options in [
        "-cp classes -Dkey=a=b",
        "-ea -Xss2m -Xms8m -Dkey=old -classpath absent --class-path classes -Dkey=a=b",
    ] {
        let printed = run(&folder, &format!("{options} Tool echo -cp --trace -- --help")).exits(0);
        assert_eq!(printed.stdout, "[echo, -cp, --trace, --, --help] a=b\n");
    }
}

#[test]
fn the_class_path_is_the_option_or_the_variable_or_the_working_folder() {
    let Some(folder) = tool() else { return };
    run(&folder, "-cp classes Tool echo").env("CLASSPATH", "absent").exits(0);
    run(&folder, "Tool echo").env("CLASSPATH", "classes").exits(0);
    run(folder.path().join("classes"), "Tool echo").exits(0);
    assert_contains(&run(&folder, "Tool echo").exits(1).stderr, "Could not find or load main class Tool");
}

#[test]
fn jars_are_found_by_wildcard_manifest_boot_path_and_url() {
    let Some(folder) = tool() else { return };
    move_to_jar(&folder, "Tool$Plugin", "plugins/plugin.jar", &[]);
    let loader = |options| run(&folder, &format!("{options} loader Tool$Plugin"));
    assert_contains(&loader("-cp classes Tool").exits(1).stderr, "ClassNotFoundException: Tool$Plugin");
    assert_eq!(loader("-cp classes:plugins/* Tool").exits(0).stdout, "AppClassLoader\n");
    assert_eq!(
        loader("-Xbootclasspath/a:plugins/plugin.jar -cp classes Tool").exits(0).stdout,
        "bootstrap\n"
    );
    assert_eq!(run(&folder, "-cp classes Tool keep plugins/plugin.jar").exits(0).stdout, "ca\n");

    move_to_jar(
        &folder,
        "Tool",
        "app.jar",
        &[("Main-Class", "Tool"), ("Class-Path", "app.jar plugins/plugin.jar")],
    );
    assert_eq!(loader("-jar app.jar").exits(0).stdout, "AppClassLoader\n");
    assert_contains(
        &loader("-jar plugins/plugin.jar").exits(2).stderr,
        "plugin.jar: the manifest has no Main-Class",
    );
    assert_contains(&loader("-jar Tool.java").exits(2).stderr, "Tool.java: not a jar");
}

#[test]
fn a_manifest_describes_its_packages_unless_it_is_malformed() {
    let Some(folder) = tool() else { return };
    let jar = Scenario::parse("", "jar code { class p.A {} }").unwrap().compile().unwrap().jars.remove(0);
    let version = |manifest: &str| {
        let entries =
            [("META-INF/MANIFEST.MF", manifest.as_bytes()), ("p/A.class", jar.find("p/A").unwrap().bytes())];
        write_jar(File::create(folder.path().join("classes/a.jar")).unwrap(), None, entries).unwrap();
        run(&folder, "-cp classes/a.jar Tool version p.A")
    };
    let sections = "Class-Path: .\nImplementation-Version: 1\n\nName: p/\nImplementation-Version: 2\n";
    assert_eq!(version(sections).exits(0).stdout, "2\n");
    assert_contains(&version("Class-Path: .\nA b\n").exits(1).stderr, "Could not find or load main class");
    version("A b\n");
    assert_contains(
        &run(&folder, "-cp classes/a.jar:classes Tool version p.A").exits(1).stderr,
        "line 1 is not",
    );
}

#[test]
fn only_release_8_has_a_url_class_loader_for_the_class_path() {
    let Some((folder, javac)) = tool().zip(jdk_tool("javac")) else { return };
    assert_contains(&run(&folder, "-cp classes Tool path").exits(1).stderr, "ClassCastException");
    Command::new(javac)
        .args("-source 8 -target 8 -d classes Tool.java".split(' '))
        .current_dir(&folder)
        .exits(0);
    assert!(
        run(&folder, "--profile hotspot-8 -cp classes Tool path").exits(0).stdout.ends_with("/classes/]\n")
    );
}

#[test]
fn a_custom_system_loader_is_the_context_loader() {
    let Some(folder) = tool() else { return };
    let printed =
        run(&folder, "-Djava.system.class.loader=Tool$SystemLoader -cp classes Tool context").exits(0);
    assert_eq!(printed.stdout, "Tool$SystemLoader\n");
}

#[test]
fn each_way_of_ending_has_its_status() {
    let Some(folder) = tool() else { return };
    let endings = [
        ("exit", 7, ""),
        ("oops", 1, "java.lang.IllegalStateException: oops\n\tat Tool.main(Tool.java:"),
        ("assert", 1, "java.lang.AssertionError"),
        ("recurse", 1, "java.lang.StackOverflowError"),
        ("allocate", 1, "java.lang.OutOfMemoryError"),
        ("thread", 2, "java.lang.Thread"),
    ];
    for (word, status, message) in endings {
        let printed = run(&folder, &format!("-Xmx4m -ea -cp classes Tool {word}")).exits(status);
        assert_contains(&printed.stderr, message);
        assert_eq!(printed.stdout, "");
    }
}

#[test]
fn the_trace_and_the_chains_leave_standard_output_to_the_program() {
    let Some(folder) = tool() else { return };
    let printed = run(&folder, "--trace -cp classes --why-alive Tool keep classes").exits(0);
    assert_eq!(printed.stdout, "ca\n");
    assert_contains(&printed.stderr, "define Tool$Plugin@URLClassLoader#1\n");
    assert_contains(&printed.stderr, "static field kept: instance of Tool$Plugin@URLClassLoader#1\n");
}

#[test]
fn the_corners_of_the_library_are_the_jdks() {
    let compiled = compiled("Corners.java", include_str!("run/Corners.java"));
    let Some((folder, java)) = compiled.zip(jdk_tool("java")) else { return };
    let expected =
        Command::new(java).args(["-cp", "classes", "Corners"]).current_dir(&folder).exits(0).stdout;
    let printed = run(&folder, "-Xcollect-always -cp classes Corners").exits(0).stdout;
    for (line, (printed, expected)) in (1..).zip(printed.lines().zip(expected.lines())) {
        assert_eq!(printed, expected, "line {line}");
    }
    assert_eq!(printed.len(), expected.len());
}

#[test]
fn a_pattern_that_the_other_dialect_reads_differently_is_unsupported() {
    let source = "public class Replace {
        public static void main(String[] args) { System.out.print(args[0].replaceAll(args[1], args[2])); }
    }";
    let Some(folder) = compiled("Replace.java", source) else { return };
    for words in [r"É (?i)é x", r"b (a)?\1b x", r"ab (?:(a)|b)+ $1", r"a (?=a)*a x"] {
        run(&folder, &format!("-cp classes Replace {words}")).exits(2);
    }
    assert_eq!(run(&folder, r"-cp classes Replace aAb (?i)(.)\1 $1").exits(0).stdout, "ab");
}
