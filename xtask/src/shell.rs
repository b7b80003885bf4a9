//! Running other programs, and the places that the chores share.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The root of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}

/// Cargo's folder for what it builds.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A command of these words, to be run in the root of the checkout.
pub fn command(words: &str) -> Command {
    let mut words = words.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(root());
    command
}

/// The program that a chore tries.
#[derive(clap::Args)]
pub struct Binary {
    /// The `loaderspec` to run [default: a release build of the checkout]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

impl Binary {
    /// Its absolute path, once it is built.
    pub fn path(&self) -> Result<PathBuf> {
        if let Some(binary) = &self.binary {
            return binary.canonicalize().with_context(|| format!("cannot find {}", binary.display()));
        }
        command("cargo build --release --locked --package loaderspec").run()?;
        Ok(target().join("release").join(format!("loaderspec{}", env::consts::EXE_SUFFIX)))
    }
}

/// The files of the checkout that match a pattern of git's and that it does not ignore.
pub fn files(pattern: &str) -> Result<Vec<PathBuf>> {
    let list = command("git ls-files -z --cached --others --exclude-standard --").arg(pattern).read()?;
    Ok(list.split_terminator('\0').map(PathBuf::from).filter(|file| root().join(file).exists()).collect())
}

/// Copies files, whose paths start at `from`, to the same paths below `to`.
pub fn copy(files: &[PathBuf], from: &Path, to: &Path) -> Result<()> {
    for file in files {
        let copy = to.join(file);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(from.join(file), copy).with_context(|| format!("cannot copy {}", file.display()))?;
    }
    Ok(())
}

/// Removes a folder, if it is there.
pub fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}

pub trait Run {
    /// Runs the command with its output shown. Any status but 0 is an error.
    fn run(&mut self) -> Result<()>;

    /// The same, but gives the standard output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot run {}", self.get_program().display()))?;
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        ensure!(output.status.success(), "{self:?} ended with {}\n{stdout}", output.status);
        Ok(stdout)
    }
}
