//! `check` on small jars that are written in the scenario language. It needs a JDK for the platform's classes.

use std::fs;
use std::io::Cursor;
use std::process::Command;

use clap::ValueEnum;
use loaderspec::check::Preset;
use loaderspec::classfile::archive::{Archive, Manifest, write_jar};
use loaderspec::scenario::Scenario;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Exits, assert_contains, folder, is_modern_jdk, jdk_tool, loaderspec};

/// A folder with `NAME.jar` for each jar of a scenario.
struct Jars(TempDir);

impl Jars {
    fn new(jars: &str) -> Option<Self> {
        jdk_tool("java")?;
        let built = Self(folder(&[]));
        for jar in Scenario::parse("jars", format!("{jars}\ngc")).unwrap().compile().unwrap().jars {
            let entries =
                jar.classes.iter().map(|(name, class)| (format!("{name}.class"), class.bytes().to_vec()));
            built.pack(&format!("{}.jar", jar.name), None, entries.collect());
        }
        Some(built)
    }

    fn pack(&self, file: &str, manifest: Option<&Manifest>, entries: Vec<(String, Vec<u8>)>) {
        let mut bytes = Cursor::new(Vec::new());
        write_jar(&mut bytes, manifest, entries).unwrap();
        self.write(file, bytes.into_inner());
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }

    fn check(&self, args: &str) -> Command {
        let mut command = loaderspec(["check"].into_iter().chain(args.split_whitespace()));
        command.current_dir(&self.0);
        command
    }

    /// Checks `it.loaders` with this content.
    fn under(&self, loaders: &str, args: &str) -> Command {
        self.write("it.loaders", loaders);
        self.check(&format!("it.loaders {args}"))
    }

    fn findings(&self, loaders: &str) -> Vec<Value> {
        let output = self.under(loaders, "--format json").output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        report["findings"].as_array().unwrap().clone()
    }

    /// Each finding as its severity, error, subject and rule.
    fn summary(&self, loaders: &str) -> Vec<String> {
        let line = |finding: &Value| {
            ["severity", "error", "subject", "rule"].map(|key| finding[key].as_str().unwrap_or("-")).join(" ")
        };
        self.findings(loaders).iter().map(line).collect()
    }
}

const DUPLICATED: &str = "
    jar token { class p.Token {} }
    jar api { class p.Factory { static p.Token make() { p.Token t = new p.Token(); return t; } } }
    jar main {
      class q.Main {
        static void main(String[] args) { p.Token t = p.Factory.make(); }
      }
      class q.Other { static void use() { Object c = p.Token.class; } }
    }";
const CHILD_FIRST: &str = "
    loader host { path token.jar api.jar }
    loader plugin { parent host; order child-first; path token.jar main.jar }\n";

#[test]
fn a_constraint_is_an_error_once_both_loaders_load_the_class() {
    let Some(jars) = Jars::new(DUPLICATED) else { return };
    let latent = format!("{CHILD_FIRST}entry q.Main@plugin");
    assert_eq!(jars.summary(&latent), ["warning LinkageError p.Token constraint.method"]);
    jars.under(&latent, "").exits(0);

    let findings = jars.findings(&format!("{latent}\nentry q.Other@plugin"));
    let [finding] = &findings[..] else { panic!("{findings:#?}") };
    assert_eq!((&finding["severity"], &finding["depends_on_order"]), (&"error".into(), &true.into()));
    assert_eq!(finding["members"][0], "p.Factory.make()");
    assert_eq!(
        (&finding["copies"][0]["loader"], &finding["copies"][1]["loader"]),
        (&"host".into(), &"plugin".into())
    );
    assert_eq!(finding["chain"][0]["method"], "main");
    assert_eq!(finding["fix"], "take token.jar off plugin's path");
}

#[test]
fn a_fix_that_would_break_something_else_is_passed_over() {
    let Some(jars) = Jars::new(&DUPLICATED.replace("class q.Other", "class p.Token {} class q.Other")) else {
        return;
    };
    let findings = jars.findings(&CHILD_FIRST.replace("token.jar main.jar", "main.jar"));
    assert_eq!(findings[0]["fix"], "have plugin ask its parent first for p.**");
}

#[test]
fn each_kind_of_incompatible_change_is_found() {
    let Some(jars) = Jars::new(
        "jar library {
           class p.Gone {} interface p.Shape { void draw(); } class p.NowClass {} final class p.Final {}
           class p.Shy { private static void m() {} } abstract class p.Abstract {} class p.Instance { void m() {} }
           @version(99) class p.New {}
         }
         jar main {
           interface p.NowClass {}
           class q.Square implements p.Shape {} class q.Sub extends p.Final {} class q.Impl implements p.NowClass {}
           class q.Main {
             static void a() { p.Gone.m(); p.Gone.other(); }
             static void b() { int n = p.Gone.f; }
             static void c() { p.Shape s = new q.Square(); s.draw(); }
             static void d() { Object c = q.Impl.class; }
             static void e() { p.Shy.m(); }
             static void f() { Object o = new p.Abstract(); }
             static void g() { p.Instance.m(); }
             static void h() { Object c = p.New.class; }
             static void i() { Object c = p.Absent.class; }
           }
         }",
    ) else {
        return;
    };
    let loaders = "loader all { path library.jar main.jar }\n";
    let expected = [
        "error AbstractMethodError q.Square selection.abstract",
        "error IllegalAccessError p.Shy access.private",
        "error IncompatibleClassChangeError p.Instance resolution.static",
        "error IncompatibleClassChangeError p.NowClass derivation.superinterface-kind",
        "error InstantiationError p.Abstract resolution.instantiation",
        "error NoClassDefFoundError p.Absent loading.not-found",
        "error NoSuchFieldError p.Gone resolution.field",
        "error NoSuchMethodError p.Gone resolution.method",
        "error UnsupportedClassVersionError p.New derivation.version",
    ];
    let mut reachable = jars.summary(&format!("{loaders}entry q.Main@all"));
    reachable.sort();
    assert_eq!(reachable, expected);
    // Nothing reaches the subclass of the final class.
    let all = jars.summary(loaders);
    assert_eq!(all.iter().filter(|line| !expected.contains(&line.as_str())).count(), 1, "{all:#?}");
    assert_eq!(all.len(), expected.len() + 1);
}

#[test]
fn handlers_and_probes_make_notes() {
    let Some(jars) = Jars::new(
        "jar main {
           class q.Main {
             static void main(String[] args) { q.Main.guarded(); q.Main.misguarded(); q.Main.cleansUp(); }
             static void guarded() { try { q.Main.deep(); } catch (NoClassDefFoundError e) {} }
             static void deep() { a.Guarded.m(); }
             static void misguarded() { try { b.Misguarded.m(); } catch (Exception e) {} }
             static void cleansUp() { try { c.Rethrown.m(); } catch (Throwable e) { throw new Error(); } }
             static void unreached() { d.Unreached.m(); }
           }
           class q.Framed {
             static void probe() { String name = \"org.x.y.Optional\"; }
             static void use() { org.x.y.z.Other.m(); }
           }
         }",
    ) else {
        return;
    };
    assert_eq!(
        jars.summary("loader all { path main.jar }\nentry q.Main@all\nentry q.Framed@all"),
        [
            "error NoClassDefFoundError c.Rethrown loading.not-found",
            "error NoClassDefFoundError b.Misguarded loading.not-found",
            "note NoClassDefFoundError org.x.y.z.Other loading.not-found",
            "note NoClassDefFoundError a.Guarded loading.not-found",
        ]
    );
}

#[test]
fn a_value_of_the_other_copy_is_found_where_no_constraint_stops_it() {
    let Some(jars) = Jars::new(
        "jar shape { interface p.Shape { void draw(); } }
         jar host {
           class p.Square implements p.Shape { void draw() {} }
           class p.Store { static Object last; static { Object o = new p.Square(); p.Store.last = o; } }
         }
         jar main {
           class q.Cast { static void run() { Object o = p.Store.last; p.Shape s = (p.Shape) o; } }
           class q.Call { static void run() { p.Shape s = new p.Square(); s.draw(); } }
         }",
    ) else {
        return;
    };
    let loaders = "loader host { path shape.jar host.jar }
                   loader plugin { parent host; order child-first; path shape.jar main.jar }";
    let from = |entry| jars.summary(&format!("{loaders}\nentry {entry}@plugin"));
    assert_eq!(from("q.Cast"), ["error ClassCastException p.Shape uniqueness.cast"]);
    assert_eq!(from("q.Call"), ["error IncompatibleClassChangeError p.Shape selection.receiver"]);
}

#[test]
fn a_class_that_has_lost_an_interface_or_a_body_fails_where_it_is_called() {
    let Some(jars) = Jars::new(
        "jar library {
           interface p.Shape { void draw(); } class p.Square { void draw() {} } class p.Job { void run() {} }
           class p.Base {} class p.Circle extends p.Base implements p.Shape { void draw() {} }
           class p.Canvas { static p.Base pick() { p.Base b = new p.Circle(); return b; } }
         }
         jar lost { class q.Main { static void run() { p.Shape s = new p.Square(); s.draw(); } } }
         jar handed {
           class q.Main { static java.lang.Runnable task() { java.lang.Runnable r = new p.Job(); return r; } }
         }
         jar bodiless {
           class q.Task extends p.Base implements java.lang.Runnable {}
           class q.Main { static void run() { Object o = new q.Task(); } }
         }
         jar sound { class q.Main { static void run() { p.Base b = p.Canvas.pick(); p.Shape s = b; s.draw(); } } }",
    ) else {
        return;
    };
    let with = |jar: &str, entry: &str| {
        jars.summary(&format!(
            "loader host {{ path library.jar }}\nloader all {{ parent host; path {jar} }}\n{entry}"
        ))
    };
    for entry in ["entry q.Main@all", ""] {
        assert_eq!(
            with("lost.jar", entry),
            ["error IncompatibleClassChangeError p.Shape selection.receiver"]
        );
        assert_eq!(
            with("handed.jar", entry),
            ["warning IncompatibleClassChangeError java.lang.Runnable selection.receiver"]
        );
        assert_eq!(with("bodiless.jar", entry), ["error AbstractMethodError q.Task selection.abstract"]);
        assert_eq!(with("sound.jar", entry), [""; 0]);
    }
}

#[test]
fn a_class_literal_that_is_only_looked_at_runs_no_code() {
    let Some(jars) = Jars::new(
        "jar main {
           class q.Broken { static { p.Absent.m(); } }
           class q.Looks { static void run() { java.lang.Class c = q.Broken.class; String name = c.getName(); } }
           class q.Makes { static void run() { java.lang.Class c = q.Broken.class; Object o = c.newInstance(); } }
         }",
    ) else {
        return;
    };
    jars.check("main.jar --entry q.Looks").exits(0);
    jars.check("main.jar --entry q.Makes").exits(1);
}

#[test]
fn a_class_in_a_package_of_the_jdk_matters_only_if_it_is_asked_for() {
    let Some(jars) = Jars::new(
        "jar api { class javax.xml.parsers.Helper {} } jar main { class p.A extends javax.xml.parsers.Helper {} }",
    ) else {
        return;
    };
    jars.check("api.jar").exits(0);
    jars.check("api.jar main.jar").exits(is_modern_jdk().into());
}

#[test]
fn a_service_needs_providers_that_exist_and_can_be_made() {
    let Some(javac) = jdk_tool("javac") else { return };
    let source = "public class Main {
        public interface Job {}
        public static class Fine implements Job {}
        public static class Needy implements Job { public Needy(int need) {} }
        public static void main(String[] a) { java.util.ServiceLoader.load(Job.class).forEach(Job::hashCode); }
    }";
    for (provider, complaint) in
        [("Main$Fine", "0 errors"), ("Main$Needy", "has no"), ("Gone", "does not find Gone")]
    {
        let files = folder(&[("Main.java", source), ("META-INF/services/Main$Job", provider)]);
        Command::new(&javac).arg("Main.java").current_dir(&files).exits(0);
        let mut check = loaderspec(["check", "-cp", ".", "--entry", "Main"]);
        assert_contains(&check.current_dir(&files).exits((provider != "Main$Fine").into()).stdout, complaint);
    }
}

#[test]
fn a_war_is_unpacked_only_where_a_container_would_do_so() {
    let Some(jars) = Jars::new("jar base { class p.Base {} } jar main { class p.A extends p.Base {} }")
    else {
        return;
    };
    let entry = |jar: &str| (format!("WEB-INF/lib/{jar}"), jars.read(jar));
    jars.pack("sound.war", None, vec![entry("base.jar"), entry("main.jar")]);
    jars.pack("lacking.war", None, vec![entry("main.jar")]);
    jars.write("lib/repackaged.jar", jars.read("sound.war"));
    jars.pack("empty.jar", None, Vec::new());
    jars.check("-cp lib/repackaged.jar").exits(0);
    jars.check("-cp main.jar:lib/repackaged.jar").exits(1);
    jars.check("main.jar lib/*").exits(1);
    assert_contains(&jars.check("sound.war lacking.war").exits(1).stdout, "p.A@lacking.war");
    let wars = ["sound.war", "lacking.war"].map(|war| (war.to_owned(), jars.read(war)));
    jars.pack("all.ear", None, wars.into());
    let printed = jars.check("all.ear!/sound.war all.ear!/lacking.war lacking.war").exits(1).stdout;
    assert_contains(&printed, "it happens in all.ear!/lacking.war and lacking.war");
    jars.check("-cp lacking.war:empty.jar").exits(1);
    jars.check("-cp lib/*").exits(2);
    assert_contains(&jars.check("sound.war lacking.war base.jar").exits(2).stderr, "side by side");
    assert_contains(&jars.check("--lib base.jar empty.jar").exits(2).stderr, "nothing to check");
}

#[test]
fn a_damaged_jar_or_class_is_named_and_the_rest_is_checked() {
    let Some(jars) =
        Jars::new("jar main { @damaged(truncated) class p.Cut {} class p.A extends p.Absent {} }")
    else {
        return;
    };
    jars.write("text.jar", "no zip");
    let printed = jars.check("text.jar main.jar").exits(1).stdout;
    for part in
        ["cannot read text.jar", "ClassFormatError", "p.Cut@app in main.jar", "does not find p.Absent"]
    {
        assert_contains(&printed, part);
    }
}

#[test]
fn with_an_entry_only_what_is_reached_is_read() {
    let Some(jars) = Jars::new("jar main { class p.Main {} }") else { return };
    jars.pack("odd.jar", None, vec![("p/Unread.class".into(), b"no class".to_vec())]);
    jars.check("-cp main.jar:odd.jar --entry p.Main").exits(0);
    jars.check("-cp main.jar:odd.jar").exits(1);
}

#[test]
fn wars_and_boot_jars_are_opened_and_presets_decide_who_wins() {
    let Some(jars) = Jars::new(&DUPLICATED.replace("p.", "javax.servlet.")) else { return };
    for root in ["WEB-INF", "BOOT-INF"] {
        let entry = |jar: &str| (format!("{root}/lib/{jar}"), jars.read(jar));
        jars.pack("shop.war", None, vec![entry("token.jar"), entry("main.jar")]);
        for jar in ["token.jar", "api.jar"] {
            jars.write(&format!("lib/{jar}"), jars.read(jar));
        }
        // Tomcat 10 shields only the jakarta.servlet of its own time.
        let printed = jars.check("--preset tomcat --lib lib shop.war").exits(1).stdout;
        assert_contains(&printed, &format!("take shop.war!/{root}/lib/token.jar off application's path"));
        jars.check("--preset jetty --lib lib shop.war").exits(0);
        jars.check("--lib lib shop.war").exits(0);
        let loaders = format!(
            "loader c {{ path lib/* }}\nloader w {{ parent c; preset spark; path shop.war!/{root}/lib/* }}"
        );
        jars.under(&loaders, "").exits(1);
    }
}

#[test]
fn every_preset_shields_what_its_container_does() {
    let Some(empty) = Jars::new("") else { return };
    for preset in Preset::value_variants() {
        let (shared, own) = match preset {
            Preset::Tomcat => ("jakarta.servlet.http", "jakarta.servlet.jsp.jstl.core"),
            Preset::Jetty => ("org.eclipse.jetty.jndi", "org.eclipse.jetty.servlets"),
            Preset::Flink => ("org.slf4j", "com.google.common"),
            Preset::KafkaConnect => ("org.apache.kafka.common", "org.apache.kafka.connect.json"),
            Preset::Spark => ("", "org.apache.spark"),
            Preset::Pf4j => ("org.pf4j", "org.pf4j.demo"),
        };
        for (package, status) in
            [(shared, 0), (own, 1)].into_iter().filter(|(package, _)| !package.is_empty())
        {
            let jars = Jars::new(&DUPLICATED.replace("p.Token", &format!("{package}.Token"))).unwrap();
            jars.under(&CHILD_FIRST.replace("order child-first", &format!("preset {}", preset.name())), "")
                .exits(status);
        }
    }
    assert_contains(&empty.under("loader a { preset tomat }", "").exits(2).stderr, "did you mean `tomcat`");
}

#[test]
fn a_manifest_class_path_is_followed_when_the_loader_asks_for_it() {
    let Some(jars) = Jars::new("jar base { class p.Base {} } jar main { class p.A extends p.Base {} }")
    else {
        return;
    };
    let mut manifest = Manifest::new();
    manifest.set("Class-Path", "base.jar absent.jar links.jar");
    jars.pack("links.jar", Some(&manifest), Vec::new());
    jars.under("loader all { path main.jar links.jar }", "").exits(1);
    jars.under("loader all { path main.jar links.jar; manifest-class-path }", "").exits(0);
}

#[test]
fn a_manifest_counts_as_it_does_for_java() {
    let Some(jars) = Jars::new("jar base { class p.Base {} } jar main { class p.A extends p.Base {} }")
    else {
        return;
    };
    let base =
        Archive::open(&jars.0.path().join("base.jar")).unwrap().resource("p/Base.class").unwrap().unwrap();
    jars.write("classes/p/Base.class", &base);
    for (manifest, has_base, outcome) in [
        ("Class-Path: classes/\n", false, "0 errors"),
        ("Class-Path: absent/../base.jar\n", false, "0 errors"),
        ("Class-Path: classes\n", false, "NoClassDefFoundError"),
        ("Class-Path: c:/a.jar base.jar\n", false, "MANIFEST.MF: Class-Path has `c:/a.jar`"),
        ("\u{feff}A: b\n", true, "it.jar!/META-INF/MANIFEST.MF: line 1 begins with a byte-order mark"),
        ("A: b\n\nName: p/\nSealed: true\n", true, "SecurityException"),
        ("Sealed: true\n\nName: p/\nSealed: false\n", true, "0 errors"),
    ] {
        let mut entries = vec![("META-INF/MANIFEST.MF".to_owned(), manifest.into())];
        let others = [("p/Base.class".to_owned(), base.clone()), ("WEB-INF/lib/readme".into(), Vec::new())];
        entries.extend(others.into_iter().filter(|_| has_base));
        jars.pack("it.jar", None, entries);
        let printed = jars.check("-cp main.jar:it.jar").exits((outcome != "0 errors").into());
        assert_contains(&printed.stdout, outcome);
    }

    jars.pack(
        "real/bin/it.jar",
        None,
        vec![("META-INF/MANIFEST.MF".into(), "Class-Path: ../../base.jar\n".into())],
    );
    std::os::unix::fs::symlink("real/bin", jars.0.path().join("bin")).unwrap();
    jars.check("-cp main.jar:bin/it.jar").exits(0);
}

#[test]
fn a_baseline_accepts_old_errors_only() {
    let class = |calls| format!("class p.Gone {{}} class p.A {{ static void m() {{ {calls} }} }}");
    let Some(jars) = Jars::new(&format!(
        "jar old {{ {} }} jar newer {{ {} }}",
        class("p.Gone.a();"),
        class("p.Gone.a(); p.Gone.b();")
    )) else {
        return;
    };
    jars.check("old.jar --write-baseline known.txt").exits(0);
    assert_contains(
        &String::from_utf8(jars.read("known.txt")).unwrap(),
        "\nNoSuchMethodError p.Gone p.Gone.a()\n",
    );
    jars.check("old.jar --baseline known.txt").exits(0);
    jars.check("newer.jar --baseline known.txt").exits(1);
    jars.write("known.txt", "\u{feff}NoSuchMethodError\tp.Gone p.Gone.a() # why\r\nLinkageError p.Fixed\r\n");
    assert_contains(&jars.check("old.jar --baseline known.txt").exits(0).stderr, "`LinkageError p.Fixed`");
}

#[test]
fn sarif_has_the_rule_and_the_way_there() {
    let Some(jars) = Jars::new(DUPLICATED) else { return };
    let log: Value =
        serde_json::from_str(&jars.under(CHILD_FIRST, "--format sarif").exits(1).stdout).unwrap();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(
        (&result["level"], &result["ruleId"]),
        (&"error".into(), &run["tool"]["driver"]["rules"][0]["id"])
    );
    let step = &result["codeFlows"][0]["threadFlows"][0]["locations"][0]["location"];
    assert_eq!(step["physicalLocation"]["artifactLocation"]["uri"], "main.jar");

    jars.write("bad.jar", "");
    let log: Value =
        serde_json::from_str(&jars.under("loader a { path bad.jar }", "--format sarif").exits(1).stdout)
            .unwrap();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "it.loaders");
}

#[test]
fn mistakes_in_the_input_are_status_2() {
    let Some(jars) = Jars::new(DUPLICATED) else { return };
    for (loaders, complaint) in [
        ("loader a { path mian.jar }", "it.loaders:1:17"),
        ("loader a { path main.jar }\nentry q.Mian@a", "entry class `q.Mian`"),
        ("loader a { preset jetty; order child-first }", "no `order` line"),
    ] {
        assert_contains(&jars.under(loaders, "").exits(2).stderr, complaint);
    }
    assert_contains(&jars.under("loader a {}", "").exits(0).stderr, "nothing to check");
    assert_contains(&jars.check("it.loaders --entry q.Main").exits(2).stderr, "belong in it");
    assert_contains(&jars.check("main.jar --java /bin/sh").exits(2).stderr, "neither lib/modules nor rt.jar");
}

#[test]
fn a_path_with_nothing_to_check_is_bad_input() {
    let Some(_) = jdk_tool("java") else { return };
    let files = folder(&[("lib/a.jar", ""), ("none/README", ""), ("notes.txt", "loader one {}")]);
    let complaint = |item: &str| loaderspec(["check", item]).current_dir(files.path()).exits(2).stderr;
    assert_contains(&complaint("lib"), "write `lib/*`");
    assert_contains(&complaint("none/*"), "nothing to check");
    assert_contains(&complaint("none"), "nothing to check");
    assert_contains(&complaint("lib/*.jar"), "the only wildcard is `dir/*`");
    assert_contains(&complaint("notes.txt"), "must end in `.loaders`");
}

#[test]
fn a_release_older_than_the_jdk_refuses_only_newer_jars() {
    let Some(jars) = Jars::new("jar old { class p.A {} } jar recent { @version(55) class p.B {} }") else {
        return;
    };
    jars.check("old.jar --release 8").exits(0);
    assert_contains(&jars.check("recent.jar --release 8").exits(1).stdout, "UnsupportedClassVersionError");
}

#[test]
fn neither_a_lambda_nor_a_handler_that_exits_hides_an_error() {
    let Some(javac) = jdk_tool("javac") else { return };
    let main = |name: &str, body: &str| {
        format!("public class {name} {{ public static void main(String[] a) {{ {body} }} }}")
    };
    let files = folder(&[
        (
            "v1/Job.java",
            "public interface Job { void run(); static void start(Job j) { j.run(); j.toString(); } }",
        ),
        ("v1/Gone.java", "public class Gone { public static void call() {} }"),
        ("v1/Lambda.java", &main("Lambda", "Job.start(() -> {});")),
        ("v1/Exits.java", &main("Exits", "try { Gone.call(); } catch (Throwable t) { System.exit(1); }")),
        ("v1/Idle.java", &main("Idle", "Job job = () -> {};")),
        ("v4/Job.java", "public interface Job { int run(); static void start(Job j) { j.run(); } }"),
        ("v3/Job.java", "public interface Job { void renamed(); }"),
        (
            "v2/Job.java",
            "public interface Job { void run(); void stop(); static void start(Job j) { j.stop(); } }",
        ),
    ]);
    for sources in [
        "v1/Job.java v1/Gone.java v1/Lambda.java v1/Exits.java v1/Idle.java",
        "v2/Job.java",
        "v3/Job.java",
        "v4/Job.java",
    ] {
        Command::new(&javac).args(sources.split(' ')).current_dir(&files).exits(0);
    }
    fs::remove_file(files.path().join("v1/Gone.class")).unwrap();
    let check = |path: &str, entry: &str, status| {
        loaderspec(["check", "-cp", path, "--entry", entry]).current_dir(&files).exits(status).stdout
    };
    check("v1", "Lambda", 0);
    check("v3:v1", "Idle", 0);
    assert_contains(&check("v4:v1", "Lambda", 1), "AbstractMethodError");
    assert_contains(&check("v2:v1", "Lambda", 1), "AbstractMethodError");
    assert_contains(&check("v1", "Exits", 1), "NoClassDefFoundError");
}
