//! What the tests share: running the binary, writing input files and finding a JDK.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

/// For javac: every lint but those about other people's jars and about Java 8 itself.
pub const LINTS: [&str; 2] = ["-Xlint:all,-path,-classfile,-options", "-Werror"];

/// The binary with these arguments, set to run in the root of the checkout.
pub fn loaderspec(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loaderspec"));
    command.args(args).current_dir(root()).env("NO_COLOR", "1");
    command
}

/// The root of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A temporary folder with these files, each a relative path and its content.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, content) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

/// A JDK's `java` or `javac`. Without one the test should return, which is a failure if
/// `LOADERSPEC_REQUIRE_JDK` is set.
pub fn jdk_tool(name: &str) -> Option<PathBuf> {
    let in_home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin").join(name));
    let tool = in_home.filter(|tool| tool.exists()).or_else(|| which::which(name).ok());
    if tool.is_none() {
        assert!(env::var_os("LOADERSPEC_REQUIRE_JDK").is_none(), "no `{name}` in JAVA_HOME or on PATH");
        eprintln!("skipped: this test needs `{name}`, in JAVA_HOME or on PATH");
    }
    tool
}

/// Whether the JDK is of release 9 or later, with modules and a platform loader.
pub fn is_modern_jdk() -> bool {
    jdk_tool("java")
        .is_some_and(|java| Command::new(java).arg("--version").output().unwrap().status.success())
}

/// What a command printed.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

pub trait Exits {
    /// Runs the command to its end and asserts its exit status.
    fn exits(&mut self, status: i32) -> Printed;
}

impl Exits for Command {
    #[track_caller]
    fn exits(&mut self, status: i32) -> Printed {
        let output = self.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{self:?}\n{stdout}\n{stderr}");
        Printed { stdout, stderr }
    }
}

/// Asserts that `text` has `part` in it, and shows the text if not.
#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected to find\n{part}\nin\n{text}");
}
