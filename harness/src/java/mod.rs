//! Real JVMs: finding one, compiling our Java sources for it, and running it as a child process.

mod compile;
mod identity;
mod noise;
mod process;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fmt};

use anyhow::{Context, Result, anyhow};

pub use compile::NoCompiler;
pub(crate) use compile::{Classes, Program};
pub use identity::Identity;
pub(crate) use process::{Ended, MARK, Process};

use crate::supervisor::Scratch;

/// These would add flags that the command line does not show, and so change what is tested.
const HIDDEN_FLAGS: [&str; 4] =
    ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"];

/// The command line of a JVM. Nothing is known of that JVM until it is started.
#[derive(Clone, Debug)]
pub struct Java {
    spelled: String,
    program: PathBuf,
    flags: Vec<String>,
    timeout: Duration,
}

impl Java {
    /// How long a JVM may take to start or to end a step, unless [`Java::with_timeout`] says otherwise.
    pub const TIMEOUT: Duration = Duration::from_secs(30);

    /// The JVMs that `--java` options name. Without any, the one that [`Java::find`] finds, if it does.
    pub fn select(commands: &[String]) -> Result<Vec<Self>> {
        if commands.is_empty() {
            return Ok(Self::find().into_iter().collect());
        }
        commands.iter().map(|command| Self::parse(command)).collect()
    }

    /// The JVM that a `--java` option names or that [`Java::find`] finds, for a command that needs one.
    pub fn require(command: Option<&str>) -> Result<Self> {
        match command {
            Some(command) => Self::parse(command),
            None => Self::find().context("no Java found: pass --java, set JAVA_HOME or put `java` on PATH"),
        }
    }

    /// The `java` of `JAVA_HOME`, or else of `PATH`. A `JAVA_HOME` without one gets a warning.
    pub fn find() -> Option<Self> {
        let program = default_tools("java").next()?;
        if let Some(home) = java_home().filter(|home| !program.starts_with(home)) {
            let (home, program) = (home.display(), program.display());
            _ = writeln!(
                io::stderr(),
                "warning: JAVA_HOME is {home}, which has no bin/java; using {program}"
            );
        }
        Some(Self::new(program.display().to_string(), program, Vec::new()))
    }

    /// A command line such as `java -zero`, split as a shell would split it. A path needs no quotes if
    /// it stands alone, and may be that of a JDK's home folder.
    pub fn parse(command: &str) -> Result<Self> {
        let words =
            if Path::new(command).exists() { Some(vec![command.into()]) } else { shlex::split(command) };
        let mut words =
            words.with_context(|| format!("--java `{command}` has an unclosed quote"))?.into_iter();
        let first = words.next().context("--java is empty")?;
        let program = which::which(&first).or_else(|_| which::which(Path::new(&first).join("bin/java")));
        let program = program.map_err(|_| match Path::new(&first).is_file() {
            true => anyhow!("--java `{command}`: `{first}` is not executable"),
            false => anyhow!("--java `{command}`: there is no program `{first}`"),
        })?;
        Ok(Self::new(command.to_owned(), program, words.collect()))
    }

    fn new(spelled: String, program: PathBuf, flags: Vec<String>) -> Self {
        Self { spelled, program, flags, timeout: Self::TIMEOUT }
    }

    /// This JVM with another limit on the time that it may take to start or to end a step.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The words of the command line after the program.
    pub fn flags(&self) -> &[String] {
        &self.flags
    }

    /// The folder that holds the program's `bin`, found through any symbolic links without starting it.
    pub fn home(&self) -> Option<PathBuf> {
        Some(self.program.canonicalize().ok()?.parent()?.parent()?.to_owned())
    }

    /// The command line, ready for further arguments.
    pub(crate) fn command(&self) -> Command {
        let mut command = tool_command(&self.program);
        command.args(&self.flags);
        command
    }

    /// The command line, to be run in `folder`. A word that names a file still names that file.
    pub(crate) fn command_in(&self, folder: &Path) -> Command {
        let absolute = |word: &String| {
            let file = std::path::absolute(word).ok().filter(|path| path.is_file());
            file.map_or_else(|| word.into(), OsString::from)
        };
        let mut command = tool_command(&self.program);
        command.args(self.flags.iter().map(absolute)).current_dir(folder);
        command
    }

    /// Starts `command`, which is this JVM's, with this JVM's time limit.
    pub(crate) fn spawn(&self, command: Command) -> Result<Process> {
        Process::spawn(command, self.timeout).with_context(|| format!("cannot start `{self}`"))
    }
}

/// The command line as the user spelled it.
impl fmt::Display for Java {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled)
    }
}

/// The flags that keep HotSpot from leaving files anywhere but in `scratch`, even if it crashes or is
/// killed. They change nothing that a program can see.
pub(crate) fn tidy_flags(scratch: &Scratch) -> [OsString; 2] {
    // If the file were there from an earlier crash, HotSpot would write to the working directory instead.
    ["-XX:-UsePerfData".into(), flag("-XX:ErrorFile=", scratch.path().join("hs_err_%p.log"))]
}

/// A flag that ends in a path or a list of paths.
pub(crate) fn flag(prefix: &str, value: impl Into<OsString>) -> OsString {
    [prefix.into(), value.into()].into_iter().collect::<OsString>()
}

/// A list of paths as a JVM takes it.
pub(crate) fn path_list(paths: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
    env::join_paths(paths).context("a JVM cannot be given this path")
}

/// The JDK tools of this name in `JAVA_HOME` and on `PATH`.
fn default_tools(name: &str) -> impl Iterator<Item = PathBuf> {
    let in_home = java_home().map(|home| home.join("bin").join(name));
    in_home.into_iter().chain([name.into()]).filter_map(|tool| which::which(tool).ok())
}

fn java_home() -> Option<PathBuf> {
    std::path::absolute(env::var_os("JAVA_HOME")?).ok()
}

fn tool_command(program: &Path) -> Command {
    let mut command = Command::new(program);
    for variable in HIDDEN_FLAGS {
        command.env_remove(variable);
    }
    command
}
