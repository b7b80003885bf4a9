//! Compiles the Java sources in `harness/driver` on first use, and keeps the classes in the user's cache.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, slice};

use anyhow::{Context, Result};
use include_dir::{Dir, DirEntry, include_dir};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use super::{Java, Process, default_tools, tool_command};
use crate::output::write_files;
use crate::supervisor::Scratch;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/harness/driver");

/// Class files for Java 8 serve every JVM, so the cache need not care who compiled them.
const JAVAC_FLAGS: [&str; 8] =
    ["-source", "8", "-target", "8", "-encoding", "UTF-8", "-proc:none", "-nowarn"];

const JAVAC_TIMEOUT: Duration = Duration::from_secs(300);

/// The file that holds a hash of the classes beside it.
const CHECKSUM: &str = "checksum";

/// The error on a machine that has a JRE at most. It holds what the first compiler said, if there was one.
#[derive(Debug, thiserror::Error)]
#[error(
    "loaderspec has to compile some Java sources, and found no javac that works{0}. \
     Install a JDK, and set JAVA_HOME to it or put its javac on PATH"
)]
pub struct NoCompiler(String);

/// Some packages and files of `harness/driver/loaderspec`. The first gives the program its name.
#[derive(Clone, Copy)]
pub(crate) struct Program(pub &'static [&'static str]);

/// A folder of class files.
#[derive(Debug)]
pub(crate) enum Classes {
    Cached(PathBuf),
    Temporary(Scratch),
}

impl Classes {
    pub fn path(&self) -> &Path {
        match self {
            Self::Cached(path) => path,
            Self::Temporary(scratch) => scratch.path(),
        }
    }
}

impl Program {
    /// The program's classes, compiled for this run alone if there is no safe cache to write to.
    pub fn classes(self, java: Option<&Java>) -> Result<Classes> {
        let cached = cache().map(|cache| cache.join(format!("{}-{:032x}", self.0[0], self.hash())));
        if let Some(cached) = cached.as_ref().filter(|cached| is_whole(cached)) {
            return Ok(Classes::Cached(cached.clone()));
        }
        let in_cache = cached.as_ref().and_then(|cached| Scratch::new_in(cached.parent()?).ok());
        let staged = in_cache.map_or_else(Scratch::new, Ok)?;
        self.compile(java, staged.path())?;
        Ok(match cached {
            Some(cached) if publish(staged.path(), &cached).is_ok() => Classes::Cached(cached),
            _ => Classes::Temporary(staged),
        })
    }

    /// The path below `harness/driver` and the text of each source file.
    pub fn sources(self) -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        let entries = self.0.iter().filter_map(|name| SOURCES.get_entry(format!("loaderspec/{name}")));
        let files = entries.flat_map(|entry| entry.as_dir().map_or(slice::from_ref(entry), Dir::entries));
        files.filter_map(DirEntry::as_file).map(|file| (file.path(), file.contents()))
    }

    fn hash(self) -> u128 {
        let mut hash = Xxh3::new();
        self.sources().for_each(|(_, text)| hash.update(text));
        hash.digest128()
    }

    fn compile(self, java: Option<&Java>, out: &Path) -> Result<()> {
        let folder = Scratch::new()?;
        write_files(folder.path(), self.sources())?;
        javac(java, folder.path(), &self.sources().map(|(path, _)| path).collect::<Vec<_>>(), out)
    }
}

/// Compiles `sources`, which are relative to `folder`, into `out` with the first compiler that works.
fn javac(java: Option<&Java>, folder: &Path, sources: &[&Path], out: &Path) -> Result<()> {
    let mut failure = None;
    for mut command in compilers(java) {
        let compiler = Path::new(command.get_program()).display().to_string();
        command.current_dir(folder).args(JAVAC_FLAGS).args(["-cp", ".", "-d"]).arg(out).args(sources);
        let ended = Process::spawn(command, JAVAC_TIMEOUT).map_err(anyhow::Error::from);
        match ended.and_then(|process| Ok(process.finish()?)) {
            Ok(()) => return Ok(()),
            Err(error) => failure = failure.or(Some(format!(" ({compiler}: {error})"))),
        }
    }
    Err(NoCompiler(failure.unwrap_or_default()).into())
}

/// The JVM's own `javac`, then the machine's, then the compiler module that some JREs have.
fn compilers(java: Option<&Java>) -> impl Iterator<Item = Command> {
    const QUICK: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

    let home = java.and_then(Java::home);
    // On Java 8 the JVM's home is the `jre` folder of the JDK's.
    let own = home.iter().flat_map(|home| [home.join("bin/javac"), home.join("../bin/javac")]);
    let tools: Vec<_> =
        own.filter_map(|tool| which::which(tool).ok()).chain(default_tools("javac")).collect();
    let tools = tools.into_iter().map(|tool| {
        let mut command = tool_command(&tool);
        command.args(QUICK.map(|flag| format!("-J{flag}")));
        command
    });
    let module = home.filter(|home| home.join("lib/modules").exists()).map(|home| {
        let mut command = tool_command(&home.join("bin/java"));
        command.args(QUICK).args(["-m", "jdk.compiler/com.sun.tools.javac.Main"]);
        command
    });
    tools.chain(module)
}

/// Our folder in the user's cache, if a class path can name it and nobody else can write to it.
fn cache() -> Option<PathBuf> {
    let cache = dirs::cache_dir()?.join("loaderspec");
    std::env::join_paths([&cache]).ok()?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&cache).ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let metadata = fs::metadata(&cache).ok()?;
        if metadata.uid() != rustix::process::geteuid().as_raw() || metadata.mode() & 0o022 != 0 {
            return None;
        }
    }
    Some(cache)
}

/// Moves compiled classes into place in one step. Of two runs at once, the first one's stay.
fn publish(staged: &Path, cached: &Path) -> Result<()> {
    fs::write(staged.join(CHECKSUM), checksum(staged)?)?;
    if cached.exists() && !is_whole(cached) {
        fs::remove_dir_all(cached)?;
    }
    let renamed = fs::rename(staged, cached);
    if is_whole(cached) { Ok(()) } else { renamed.context("cannot write the cache") }
}

/// Whether the classes are as they were compiled. Cache cleaners remove files one by one.
fn is_whole(cached: &Path) -> bool {
    fs::read_to_string(cached.join(CHECKSUM)).is_ok_and(|kept| checksum(cached).is_ok_and(|sum| sum == kept))
}

fn checksum(classes: &Path) -> Result<String> {
    let mut hash = Xxh3::new();
    for entry in WalkDir::new(classes).sort_by_file_name() {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "class") {
            hash.update(&fs::read(entry.path())?);
        }
    }
    Ok(format!("{:032x}", hash.digest128()))
}
