//! `loaderspec audit`.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use loaderspec_classfile::names::{internal_name, is_class_name};
use loaderspec_model::Name;

use crate::audit::{Audit, Declared};
use crate::finding::{self, Format, Severity};
use crate::java::Java;

/// Test your own ClassLoader on a real JVM
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  loaderspec audit --class com.acme.PluginLoader -cp target/classes
  loaderspec audit --class com.acme.LoaderFactory -cp 'classes:lib/*' --order child-first
  loaderspec audit --class java.net.URLClassLoader --format json

The loader's code is run, with your rights.")]
pub struct Args {
    /// A loader with a constructor (URL[], ClassLoader), or a class with `static ClassLoader create(URL[]
    /// path, ClassLoader parent)` and perhaps `static void dispose(ClassLoader)`
    #[arg(long, value_name = "NAME")]
    class: String,

    /// Where that class and its libraries are, as for `java`. Also spelled -cp
    #[arg(long, value_name = "PATH", default_value = ".")]
    class_path: OsString,

    /// The JVM's command line [default: the java of JAVA_HOME, or else of PATH]
    #[arg(long, value_name = "CMD")]
    java: Option<String>,

    /// The order that the loader should have: parent-first, child-first, or a .loaders file whose last loader
    /// has it
    #[arg(long)]
    order: Option<String>,

    /// A package that the loader may treat in its own way, if the audit does not guess it
    #[arg(long, value_name = "PACKAGE", value_delimiter = ',', value_parser = parse_package)]
    probe: Vec<Name>,

    /// How long the JVM may take over one request
    #[arg(long, value_name = "SECONDS", default_value_t = Java::TIMEOUT.as_secs(), value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// Runs the command.
pub fn run(args: Args) -> Result<ExitCode> {
    let audit = Audit {
        class_path: env::split_paths(&args.class_path).map(existing).collect::<Result<_>>()?,
        class: args.class,
        java: Java::require(args.java.as_deref())?.with_timeout(Duration::from_secs(args.timeout)),
        declared: args.order.as_deref().map(Declared::parse).transpose()?,
        packages: args.probe,
    };
    let report = audit.run()?;

    let mut out = io::stdout().lock();
    if args.format == Format::Json {
        writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?;
    } else {
        if args.format == Format::Text {
            writeln!(out, "{}", report.loader)?;
        }
        finding::write(&mut out, &report.findings, args.format, Severity::Note, &audit.class_path[0])?;
    }
    Ok(super::status(finding::has_errors(&report.findings)))
}

/// A JVM passes over an entry that is not there, and then blames a class.
fn existing(entry: PathBuf) -> Result<PathBuf> {
    let entry = if entry.as_os_str().is_empty() { ".".into() } else { entry };
    let place =
        if entry.ends_with("*") { Path::new(".").join(&entry).with_file_name("") } else { entry.clone() };
    ensure!(place.exists(), "the class path names {}, which does not exist", entry.display());
    Ok(entry)
}

fn parse_package(text: &str) -> Result<Name, &'static str> {
    let package = internal_name(text.trim_end_matches('*').trim_end_matches('.'));
    let is_plain = package.chars().all(|c| c.is_alphanumeric() || "/_$".contains(c));
    (is_plain && is_class_name(&package)).then_some(package).ok_or("expected a package, such as com.acme.api")
}
