//! `check` against a real JVM, on Debian's jars. A test whose jars are not installed is skipped.
//!
//! The two long comparisons are ignored by default: `cargo test --release real_jars -- --ignored --nocapture`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use loaderspec::classfile::archive::{Archive, write_jar};
use loaderspec::classfile::{ClassBytes, names};
use loaderspec::model::LoaderId;
use loaderspec::scenario::Deployment;
use rayon::prelude::*;
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::{Exits, LINTS, assert_contains, folder, jdk_tool, loaderspec, root};

const JARS: &str = "/usr/share/java";

#[test]
fn each_deployment_ends_as_check_predicts() {
    let Some(jvm) = Jvm::find() else { return };
    let sources = root().join("harness/tests/deployments").read_dir().unwrap();
    let sources = sources.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect_vec();
    assert!(sources.len() >= 19);
    sources.par_iter().for_each(|source| {
        let Some((built, loaders)) = jvm.build(source) else { return };
        let expected: Value =
            serde_json::from_slice(&fs::read(source.join("expected.json")).unwrap()).unwrap();
        let printed = jvm.launcher("demo.Main").args(loaders).current_dir(&built).exits(0).stdout;
        let errors = errors(&built.path().join("deployment.loaders"));
        let context = format!("{}\n{printed}\n{errors:#?}", source.display());
        match (expected["error"].as_str(), expected["subject"].as_str()) {
            (Some(error), Some(subject)) => {
                let failure = printed.split_once(&format!("FAILED demo.Main {error} ")).expect(&context).1;
                assert!(failure.replace('/', ".").contains(subject), "{context}");
                assert!(
                    errors.iter().any(|found| found["error"] == error && found["subject"] == subject),
                    "{context}"
                );
            }
            _ => assert!(!printed.contains("FAILED") && errors.is_empty(), "{context}"),
        }
    });
}

/// Tomcat starts without any connector, deploys the application and stops again.
#[test]
fn tomcat_fails_on_the_class_that_check_names() {
    const HOME: &str = "/usr/share/tomcat10";
    let Some(jvm) = Jvm::find() else { return };
    let jars = [&format!("{HOME}/bin/bootstrap.jar"), "slf4j-api.jar", "slf4j-simple.jar"].map(installed);
    let [Some(bootstrap), Some(api), Some(binding)] = jars else { return };
    let server = "<Server port='-2'><Service name='s'><Engine name='e' defaultHost='h'><Host name='h'/></Engine></Service></Server>";
    let listener = "public class Start implements jakarta.servlet.ServletContextListener {
        public void contextInitialized(jakarta.servlet.ServletContextEvent event) {
            org.slf4j.LoggerFactory.getLogger(Start.class).info(\"shop is open\");
        }
    }";
    let base = folder(&[
        ("conf/server.xml", server),
        ("conf/catalina.properties", "common.loader=${catalina.base}/lib/*.jar,${catalina.home}/lib/*.jar"),
        (
            "webapps/shop/WEB-INF/web.xml",
            "<web-app><listener><listener-class>Start</listener-class></listener></web-app>",
        ),
        ("webapps/shop/WEB-INF/lib/.keep", ""),
        ("lib/.keep", ""),
        ("Start.java", listener),
    ]);
    let copy =
        |jar: &Path, to: &str| fs::copy(jar, base.path().join(to).join(jar.file_name().unwrap())).unwrap();
    copy(&api, "lib");
    copy(&binding, "lib");
    let mut javac = jvm.javac("webapps/shop/WEB-INF/classes".as_ref());
    javac.args([
        "--release",
        "11",
        "-cp",
        &format!("{HOME}/lib/servlet-api.jar:lib/slf4j-api.jar"),
        "Start.java",
    ]);
    javac.current_dir(&base).exits(0);

    let start = || {
        let mut java = Command::new(&jvm.java);
        java.args([format!("-Dcatalina.home={HOME}"), format!("-Dcatalina.base={}", base.path().display())]);
        java.args(["-cp", &format!("{}:{HOME}/bin/tomcat-juli.jar", bootstrap.display())]);
        java.arg("org.apache.catalina.startup.Bootstrap").exits(0).stderr
    };
    let mut check = loaderspec([
        "check",
        "--preset",
        "tomcat",
        "--lib",
        "lib",
        "--lib",
        &format!("{HOME}/lib"),
        "webapps/shop",
    ]);
    check.current_dir(&base);
    assert_contains(&start(), "shop is open");
    check.exits(0);

    copy(&api, "webapps/shop/WEB-INF/lib");
    assert_contains(
        &start().replace('/', "."),
        "different Class objects for the type org.slf4j.ILoggerFactory",
    );
    assert_contains(&check.exits(1).stdout, "LinkageError: org.slf4j.ILoggerFactory@");
}

/// The host and the plugin each have a class `T`, and every program lets the two meet in a way of its own.
#[test]
fn two_copies_meet_by_unusual_ways() {
    let Some(jvm) = Jvm::find() else { return };
    let host = "public class Host {
        public interface Listener { void on(T t); }
        public static void fire(Listener listener) { listener.on(new T()); }
        public static void publish() { System.getProperties().put(1, new T()); }
        public static java.util.function.Supplier<Object> supplier() { return () -> new T(); }
        public static Object make(String name) throws Exception { return Class.forName(name).getConstructor().newInstance(); }
        public static java.util.function.Supplier<Object> maker() { return T::new; }
        public static Object lambda() { return (T.Task) () -> {}; }
        public static T none() { return null; }
    }";
    let programs = [
        ("LinkageError", "Host.fire(t -> t.hashCode());"),
        ("LinkageError", "new T(); Host.none(); Host.class.getMethods();"),
        ("ClassCastException", "Host.publish(); T t = (T) System.getProperties().get(1);"),
        ("ClassCastException", "T t = (T) Host.supplier().get();"),
        ("ClassCastException", "T t = (T) Host.maker().get();"),
        ("ClassCastException", "T.Task task = (T.Task) Host.lambda();"),
        ("ClassCastException", "T t = (T) Host.make(\"p.T\");"),
        (
            "ClassCastException",
            "T t = (T) Host.class.getClassLoader().loadClass(\"p.T\").getConstructor().newInstance();",
        ),
        ("", "new T(); Object o = Host.supplier().get(); if (o instanceof T) { T t = (T) o; }"),
    ];
    let mains = programs.iter().enumerate().map(|(n, (_, body))| {
        format!("public static class M{n} {{ public static void main(String[] args) throws Exception {{ {body} }} }}")
    });
    let source = folder(&[
        (
            "deployment.loaders",
            "loader host { path classes/t classes/host }\nloader plugin { parent host; order child-first; path classes/t classes/plugin }\n",
        ),
        ("src/t/T.java", "package p; public class T { public interface Task { void run(); } }"),
        ("src/host/Host.java", &format!("package p; {host}")),
        ("src/plugin/Main.java", &format!("package p; public class Main {{ {} }}", { mains }.join("\n"))),
    ]);
    let (built, loaders) = jvm.build(source.path()).unwrap();
    let file = built.path().join("deployment.loaders");
    let declarations = fs::read_to_string(&file).unwrap();
    for (n, (error, body)) in programs.into_iter().enumerate() {
        let printed =
            jvm.launcher(&format!("p.Main$M{n}")).args(&loaders).current_dir(&built).exits(0).stdout;
        assert_eq!(printed.split(' ').nth(2).unwrap_or_default(), error, "{body}");
        fs::write(&file, format!("{declarations}entry p.Main$M{n}@plugin")).unwrap();
        assert_eq!(
            errors(&file).iter().filter_map(|found| found["error"].as_str()).join(" "),
            error,
            "{body}"
        );
    }
}

#[test]
fn damaged_classes_fail_as_on_hotspot() {
    compare_damaged(&["gson.jar"], 2);
}

#[test]
#[ignore = "takes minutes"]
fn damaged_classes_fail_as_on_hotspot_at_length() {
    compare_damaged(&["gson.jar", "guava.jar", "commons-lang3.jar", "lucene-core-8.7.0.jar"], 10);
}

#[test]
#[ignore = "needs a hundred jars"]
fn a_hundred_jars_link_as_on_hotspot() {
    let packages = "libtomcat10-java liblucene8-java libnetty-java liblog4j2-java libguava-java \
                    libspring-context-java libjackson2-databind-java";
    let listing = Command::new("dpkg").arg("--listfiles").args(packages.split(' ')).exits(0).stdout;
    let jars = listing
        .lines()
        .filter(|file| file.ends_with(".jar"))
        .map(PathBuf::from)
        .filter(|jar| !jar.is_symlink());
    let jars = jars.chain([Path::new(JARS).join("groovy-all.jar")]).collect_vec();
    let (classes, failing) = Jvm::find().unwrap().compare_linking(&jars);
    println!("{} jars, {classes} classes, of which {failing} fail on both", jars.len());
}

/// Changes one byte in a fifth of a jar's classes, mostly in and just after a method's code.
fn compare_damaged(jars: &[&str], rounds: u64) {
    let Some(jvm) = Jvm::find() else { return };
    let (mut damaged, mut failing) = (0, 0);
    for (jar, seed) in jars.iter().filter_map(|jar| installed(jar)).cartesian_product(0..rounds) {
        let (jar, mut random) = (Archive::open(&jar).unwrap(), fastrand::Rng::with_seed(seed));
        let entries = jar.class_names().unwrap().into_iter().map(|name| {
            let class = jar.class(&name).unwrap().unwrap();
            let is_chosen = random.u8(..5) == 0;
            damaged += usize::from(is_chosen);
            (
                format!("{name}.class"),
                if is_chosen { damage(&class, &mut random) } else { class.bytes().to_vec() },
            )
        });
        let copy = jvm.classes.path().join(format!("seed-{seed}.jar"));
        write_jar(File::create(&copy).unwrap(), None, entries).unwrap();
        failing += jvm.compare_linking(&[copy]).1;
    }
    println!("{damaged} classes damaged; {failing} fail on both");
    assert!(damaged == 0 || failing > 0);
}

fn damage(class: &ClassBytes, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = class.bytes().to_vec();
    let bodies =
        class.parse().unwrap().methods.iter().filter_map(|method| method.code.as_ref()).collect_vec();
    let code = random.choice(bodies).filter(|_| random.u8(..4) > 0).and_then(|code| {
        let start = bytes.windows(code.bytes.len()).position(|window| window == code.bytes)?;
        Some(start.saturating_sub(8)..(start + code.bytes.len() * 3 / 2).min(bytes.len()))
    });
    let at = random.usize(code.unwrap_or(0..bytes.len()));
    bytes[at] = if random.bool() { random.u8(..) } else { bytes[at].wrapping_add_signed(random.i8(-3..=3)) };
    bytes
}

fn installed(jar: &str) -> Option<PathBuf> {
    let path = Path::new(JARS).join(jar);
    if !path.exists() {
        eprintln!("skipped: this test needs {}", path.display());
    }
    path.exists().then_some(path)
}

fn findings(file: &Path) -> Vec<Value> {
    let output = loaderspec(["check", "--format", "json"]).arg(file).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let findings = report["findings"].as_array().unwrap().clone();
    assert_eq!(output.status.success(), findings.iter().all(|finding| finding["severity"] != "error"));
    findings
}

fn errors(file: &Path) -> Vec<Value> {
    findings(file).into_iter().filter(|finding| finding["severity"] == "error").collect()
}

/// A JDK with the launcher compiled.
struct Jvm {
    java: PathBuf,
    javac: PathBuf,
    classes: TempDir,
}

impl Jvm {
    fn find() -> Option<Self> {
        let jvm = Self { java: jdk_tool("java")?, javac: jdk_tool("javac")?, classes: folder(&[]) };
        if Command::new(&jvm.javac).arg("--version").output().is_ok_and(|output| !output.status.success()) {
            eprintln!("skipped: this test needs JDK 11 or later");
            return None;
        }
        jvm.javac(jvm.classes.path()).arg(root().join("harness/tests/deployments/Launcher.java")).exits(0);
        Some(jvm)
    }

    fn javac(&self, out: &Path) -> Command {
        let mut javac = Command::new(&self.javac);
        javac.args(LINTS).args(["-J-XX:TieredStopAtLevel=1", "--release", "8", "-proc:none", "-d"]).arg(out);
        javac
    }

    fn launcher(&self, task: &str) -> Command {
        let mut java = Command::new(&self.java);
        java.args(["-XX:TieredStopAtLevel=1", "-cp"]).arg(self.classes.path()).args(["Launcher", task]);
        java
    }

    /// Builds a deployment, and gives the launcher's arguments for its loaders.
    fn build(&self, source: &Path) -> Option<(TempDir, Vec<String>)> {
        let file = source.join("deployment.loaders");
        let built = folder(&[("deployment.loaders", &fs::read_to_string(&file).unwrap()), ("lib/.keep", "")]);
        let Deployment { loaders, paths, .. } = Deployment::read(&file).unwrap();
        let path = |loader: LoaderId| loaders[loader.0].path.iter().map(|jar| &*paths[jar.0]);
        for jar in paths.iter().filter_map(|item| item.strip_prefix("lib/")) {
            fs::copy(installed(jar)?, built.path().join("lib").join(jar)).unwrap();
        }
        let mut arguments = Vec::new();
        for (id, loader) in (0..).map(LoaderId).zip(&loaders).filter(|(_, loader)| !loader.path.is_empty()) {
            let ancestry = std::iter::successors(Some(id), |loader| loaders[loader.0].parent);
            let class_path = ancestry.flat_map(path).join(":");
            for name in path(id).filter_map(|item| item.strip_prefix("classes/")) {
                let files = WalkDir::new(source.join("src").join(name))
                    .into_iter()
                    .map(|entry| entry.unwrap().into_path());
                let mut javac = self.javac(&Path::new("classes").join(name));
                javac
                    .args(["-cp", &class_path])
                    .args(files.filter(|file| file.is_file()))
                    .current_dir(&built)
                    .exits(0);
            }
            let order = if loader.sources[0].from.is_none() { "child-first" } else { "parent-first" };
            let parent = &loaders[loader.parent.unwrap().0].name;
            arguments.extend([
                loader.name.to_string(),
                parent.to_string(),
                order.to_owned(),
                path(id).join(":"),
            ]);
        }
        Some((built, arguments))
    }

    /// Requires that the same classes fail to load or link on both sides, the JVM's error being one that
    /// `check` gives. Returns how many classes there are and how many fail.
    fn compare_linking(&self, jars: &[PathBuf]) -> (usize, usize) {
        let classes = jars.iter().flat_map(|jar| Archive::open(jar).unwrap().class_names().unwrap());
        let classes: BTreeSet<_> = classes.map(|name| names::binary_name(&name)).collect();
        let path = jars.iter().map(|jar| jar.display()).collect_vec();
        let declaration = format!("loader all {{ path {} }}", path.iter().join(" "));
        let input = folder(&[("names", &classes.iter().join("\n")), ("all.loaders", &declaration)]);

        let mut predicted = BTreeMap::<String, Vec<Value>>::new();
        for finding in findings(&input.path().join("all.loaders")) {
            for class in finding["unlinkable"].as_array().into_iter().flatten() {
                let class = class.as_str().unwrap().trim_end_matches("@all");
                predicted.entry(class.to_owned()).or_default().push(finding.clone());
            }
        }
        let mut launcher = self.launcher("link");
        launcher.args(["all", "platform", "parent-first", &path.iter().join(":")]);
        let output = launcher.stdin(File::open(input.path().join("names")).unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8_lossy(&output.stdout);
        let failures =
            printed.lines().filter_map(|line| line.strip_prefix("FAILED ")?.splitn(3, ' ').collect_tuple());
        let failures: BTreeMap<_, _> =
            failures.map(|(class, error, message)| (class, (error, message))).collect();

        let differences = classes.iter().filter_map(|class| {
            let (theirs, ours) = (failures.get(class.as_str()), predicted.remove(class).unwrap_or_default());
            let agree =
                theirs.map_or(ours.is_empty(), |(error, _)| ours.iter().any(|one| one["error"] == *error));
            let ours = ours.iter().map(|one| format!("{} {}", one["error"], one["message"])).join(", ");
            (!agree).then(|| format!("{class}\n  JVM: {theirs:?}\n  check: {ours}"))
        });
        let differences = { differences }.join("\n");
        assert!(differences.is_empty(), "in {}:\n{differences}", jars[0].display());
        (classes.len(), failures.len())
    }
}
