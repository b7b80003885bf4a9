//! What `check` and `audit` report, as text, JSON or SARIF.

mod sarif;
mod text;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

/// One thing that is wrong, or may be. Fields that say nothing are left out of the JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// The simple name of what a JVM throws, if it throws anything.
    pub error: Option<String>,
    /// The binary name of the class at fault.
    pub subject: String,
    /// The id of the rule, such as `constraint.method`.
    pub rule: String,
    /// Where the rule is laid down, such as `JVMS §5.3.4`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub authority: Option<String>,
    /// What is wrong, as a phrase.
    pub message: String,
    /// The class files involved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub copies: Vec<ClassCopy>,
    /// The members concerned. The message is about the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
    /// The calls that lead there, from the entry point on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chain: Vec<Call>,
    /// The classes that cannot be loaded or linked because of it, each as `name@loader`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unlinkable: Vec<String>,
    /// Whether the order of loading decides if, or where, it is thrown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depends_on_order: Option<bool>,
    /// Further remarks, such as why it is not an error.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What to change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// What it has in common with other findings, such as one absent library. The text shows them as one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

/// How much a finding matters, from most to least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It fails the run.
    #[default]
    Error,
    /// It deserves a look.
    Warning,
    /// It appears to be intended.
    Note,
}

/// A class file on some loader's path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ClassCopy {
    /// The binary name of the class.
    pub class: String,
    /// The loader.
    pub loader: String,
    /// The jar or folder.
    pub jar: String,
}

/// A place in a method.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Call {
    /// The binary name of the method's class.
    pub class: String,
    /// The method's name.
    pub method: String,
    /// The class's defining loader.
    pub loader: String,
    /// The jar or folder that the class comes from.
    pub jar: String,
    /// The source file, relative to the root of its source tree, if the class file names it.
    pub source: Option<String>,
    /// The line in that file.
    pub line: Option<u16>,
}

/// The form of a report of findings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// For scripts
    Json,
    /// For code scanning services (SARIF 2.1.0)
    Sarif,
}

/// Writes findings, which come most severe first. JSON and SARIF hold them all. The text tells those down
/// to `in_full` in full, gives any other warning a line, and ends with how many there are of each severity.
/// `input` is the file that a finding is put down to if it has no place of its own.
pub fn write(
    out: &mut impl Write,
    findings: &[Finding],
    format: Format,
    in_full: Severity,
    input: &Path,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        findings: &'a [Finding],
    }

    match format {
        Format::Text => return text::write(out, findings, in_full),
        Format::Json => serde_json::to_writer_pretty(&mut *out, &Report { findings })?,
        Format::Sarif => {
            serde_json::to_writer_pretty(&mut *out, &sarif::log(findings, &input.to_string_lossy()))?
        }
    }
    writeln!(out)
}

/// Whether the findings fail the run.
pub fn has_errors(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.severity == Severity::Error)
}

impl Severity {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

impl Finding {
    /// The error, if there is one, and the message.
    fn headline(&self) -> String {
        self.error.as_ref().map_or_else(|| self.message.clone(), |error| format!("{error}: {}", self.message))
    }
}

/// As a stack trace shows it, with the loader added.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}.{}", self.class, self.loader, self.method)?;
        let file = self.source.as_deref().and_then(|source| source.rsplit('/').next());
        file.zip(self.line).map_or(Ok(()), |(file, line)| write!(f, " ({file}:{line})"))
    }
}
