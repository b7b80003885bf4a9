//! The benchmarks of `check`.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use loaderspec::scenario::Scenario;
use zip::{ZipArchive, ZipWriter};

use super::Bench;
use super::measure::{self, Goal};
use super::scale::{GOALS, lines};
use crate::shell::{Run, command};

const PACKAGES: &str = "libtomcat10-java liblucene8-java libnetty-java liblog4j2-java libguava-java \
                        libspring-context-java libjackson2-databind-java";
const GROOVY: &str = "/usr/share/java/groovy-all.jar";

pub fn check(bench: &mut Bench) -> Result<()> {
    let listing = command(&format!("dpkg --listfiles {PACKAGES}")).read();
    let listing = listing.with_context(|| format!("it needs Debian's packages {PACKAGES} groovy"))?;
    let real = listing
        .lines()
        .map(Path::new)
        .filter(|file| file.extension().is_some_and(|end| end == "jar") && !file.is_symlink());
    let jars: Vec<_> =
        real.chain([Path::new(GROOVY)]).map(|jar| without_module_info(bench, jar)).collect::<Result<_>>()?;
    let guava: Vec<_> = jars.iter().filter(|jar| jar.to_string_lossy().contains("guava")).cloned().collect();

    for (name, jars, goals) in [
        (format!("{} jars of Debian's", jars.len()), &jars, &[Goal::Speed(2.5), Goal::Memory(0.5)][..]),
        ("Guava alone".to_owned(), &guava, &[Goal::Speed(2.5)]),
    ] {
        // Both end with status 1 or more when classes are missing, as many optional ones are.
        let mut jdeps = bench.command(&bench.jdeps, ["--multi-release", "base", "--missing-deps"]);
        jdeps.args(jars);
        let theirs = measure::time(jdeps, bench.runs, 1, || Ok(()))?;
        let mut check = bench.loaderspec("check");
        check.args(jars);
        let ours = measure::time(check, bench.runs, 1, || Ok(()))?;
        bench.report(&format!("`check`, {name}"), ours, ("`jdeps --missing-deps`", theirs), goals);
    }

    let [small, large] =
        [100, 1000].map(|count| bench.time(bench.loaderspec(&format!("check {}", chain(bench, count)?))));
    bench.report("`check`, 1,000 jars of 20 classes", large?, ("a tenth of them", small?), &GOALS);
    Ok(())
}

/// Copies a jar into `lib`, less the module descriptors at which jdeps gives up.
fn without_module_info(bench: &Bench, jar: &Path) -> Result<PathBuf> {
    let bytes = fs::read(jar).with_context(|| format!("cannot read {}", jar.display()))?;
    let mut original = ZipArchive::new(Cursor::new(bytes))?;
    let path = Path::new("lib").join(jar.file_name().context("a jar has a name")?);
    bench.write(&path, "")?;
    let mut copy = ZipWriter::new(File::create(bench.folder.path().join(&path))?);
    for index in 0..original.len() {
        let entry = original.by_index_raw(index)?;
        if !entry.name_raw().ends_with(b"module-info.class") {
            copy.raw_copy_file(entry)?;
        }
    }
    copy.finish()?;
    Ok(path)
}

/// Writes jars whose classes each call one in the jar before, and gives the file that describes them.
fn chain(bench: &Bench, count: usize) -> Result<String> {
    let class = |jar: usize, class| {
        let callee = format!("p{}.C{class}", jar.saturating_sub(1));
        format!("class p{jar}.C{class} {{ static void run() {{ {callee}.run(); }} }}")
    };
    let source = lines(count, |jar| format!("jar j{jar} {{\n{}}}", lines(20, |index| class(jar, index))));
    for jar in Scenario::parse("chain", source + "gc")?.compile()?.jars {
        bench.write(format!("chain-{count}/{}.jar", jar.name), jar.zip()?)?;
    }
    let file = format!("chain-{count}.loaders");
    bench.write(&file, format!("loader all {{ path chain-{count}/* }}"))?;
    Ok(file)
}
