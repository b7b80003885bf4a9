//! `loaderspec check`.

use std::env;
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use crate::check::{Baseline, Library, Platform, Preset, Topology, check};
use crate::finding::{self, Format, Severity};
use crate::java::Java;

/// Predict the linkage errors that real jars can throw under a topology of loaders, without running them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .loaders file, or else the application: jars, class folders, a war or a Spring Boot jar
    #[arg(value_name = "FILE", required_unless_present = "class_path")]
    files: Vec<PathBuf>,

    /// The application as a class path, also spelled -cp. As with `java`, manifests' Class-Path is followed
    #[arg(long, value_name = "PATH")]
    class_path: Option<String>,

    /// The container that loads the application
    #[arg(long, value_enum)]
    preset: Option<Preset>,

    /// The container's own jars: a folder of them, or one. Repeat it for several
    #[arg(long, value_name = "DIR")]
    lib: Vec<PathBuf>,

    /// A class at which the program starts. With any, only reachable code is checked
    #[arg(long, value_name = "CLASS")]
    entry: Vec<String>,

    /// The JDK whose classes are the platform, as its `java` or its home folder. It is not started
    /// [default: that of JAVA_HOME, or else of PATH]
    #[arg(long, value_name = "CMD")]
    java: Option<String>,

    /// The Java release whose class-file versions and rules apply [default: the JDK's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(8..))]
    release: Option<u8>,

    /// Accept the errors that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Write all errors to this file, and accept them
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Tell warnings and notes in full too
    #[arg(long, short)]
    verbose: bool,
}

const EXAMPLES: &str = "\
Examples:
  loaderspec check app.loaders
  loaderspec check --preset tomcat --lib /usr/share/tomcat10/lib shop.war
  loaderspec check -cp 'classes:lib/*' --entry demo.Main
  loaderspec check app.loaders --write-baseline known.txt    and then, in CI:
  loaderspec check app.loaders --baseline known.txt --format sarif";

/// Runs the command.
pub fn run(args: Args) -> Result<ExitCode> {
    #[cfg(unix)]
    allow_more_open_files();
    let java = Java::require(args.java.as_deref())?;
    let mut platform = Platform::open(&java.home().with_context(|| format!("`{java}` is in no JDK"))?)?;
    platform.release = args.release.unwrap_or(platform.release);
    let mut baseline = args.baseline.as_deref().map(Baseline::read).transpose()?.unwrap_or_default();
    let topology = args.topology(platform.release)?;
    // Freeing every class just before the process ends would take a noticeable part of the run.
    let library = ManuallyDrop::new(Library::new(&topology, platform)?);
    if library.is_empty() {
        writeln!(io::stderr(), "warning: no class file is on any path, so there is nothing to check")?;
    }
    let mut findings = check(&library)?;

    if let Some(file) = &args.write_baseline {
        baseline = Baseline::of(&findings);
        crate::output::write(file, &baseline.to_string())?;
    }
    for line in baseline.accept(&mut findings) {
        writeln!(io::stderr(), "note: the baseline lists `{line}`, which is no longer found")?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let input = args.files.first().cloned().or_else(|| env::split_paths(args.class_path.as_ref()?).next());
    let in_full = if args.verbose { Severity::Note } else { Severity::Error };
    finding::write(&mut out, &findings, args.format, in_full, &input.unwrap_or_default())?;
    out.flush()?;
    Ok(super::status(finding::has_errors(&findings)))
}

impl Args {
    fn topology(&self, release: u8) -> Result<Topology> {
        let Some(file) = self.files.iter().find(|file| is_loaders_file(file)) else {
            let class_path = self.class_path.iter().flat_map(env::split_paths);
            let class_path =
                class_path.map(|item| if item.as_os_str().is_empty() { ".".into() } else { item });
            let class_path: Vec<_> = class_path.collect();
            return Topology::of_application(
                &self.files,
                &class_path,
                &self.lib,
                self.preset,
                &self.entry,
                release,
            );
        };
        let has_more = self.files.len() > 1 || self.class_path.is_some() || self.preset.is_some();
        if has_more || !self.lib.is_empty() || !self.entry.is_empty() {
            bail!(
                "{} describes the whole deployment, so paths, presets and entries belong in it",
                file.display()
            );
        }
        Topology::read(file, release)
    }
}

/// Every jar stays open, and a large deployment has more than the usual soft limit of 1,024 files.
#[cfg(unix)]
fn allow_more_open_files() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let most = getrlimit(Resource::Nofile).maximum;
    _ = setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most });
}

fn is_loaders_file(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("loaders"))
}
