//! One plan as a standalone test: a folder in which `java TestMain` prints the outcomes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use loaderspec_classfile::Constant;
use walkdir::WalkDir;

use super::main_class;
use super::translation::{self, Comments};
use crate::engine::jdk::startup::Startup;
use crate::java::{Classes, Program, write_files};
use crate::plan::Plan;

/// The classes that every test runs on.
pub(super) const SUPPORT: Program = Program(&["export", "loaders", "pipe/Lines.java"]);

/// Make `System.out` print UTF-8 whatever the locale: the first up to Java 17, and the second after.
const UTF_8: [&str; 2] = ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"];

/// The files of a test, and how to start it.
pub(super) struct Test {
    files: Vec<(PathBuf, Vec<u8>)>,
    /// The arguments of `java`, none of which needs quoting.
    pub arguments: Vec<String>,
}

impl Test {
    pub fn new(plan: &Plan, startup: &Startup, comments: &Comments) -> Result<Self> {
        let (statements, mut files) = translation::translate(plan, comments)?;
        files.extend(startup.jars()?);
        let source = main_class::source(&comments.heading, &statements);
        let encoding = UTF_8.iter().filter(|_| source.contains("\\u") || has_foreign_strings(plan));
        let options = startup.arguments(Path::new("."), Path::new(""))?;
        let options = options.iter().map(|option| option.to_string_lossy().into_owned());
        let arguments = encoding.map(ToString::to_string).chain(options).chain(["TestMain".into()]).collect();

        files.push(("TestMain.class".into(), main_class::class(&statements)?.bytes().to_vec()));
        files.push(("TestMain.java".into(), source.into()));
        Ok(Self { files, arguments })
    }

    /// Writes the test into a new folder, along with the classes of [`SUPPORT`] as hard links where possible.
    pub fn write(&self, folder: &Path, support: &Path) -> Result<()> {
        write_files(folder, self.files.iter().map(|(path, content)| (path, content)))?;
        for entry in WalkDir::new(support.join("loaderspec")) {
            let entry = entry?;
            let (from, to) = (entry.path(), folder.join(entry.path().strip_prefix(support)?));
            let copied = if entry.file_type().is_dir() {
                fs::create_dir(&to)
            } else {
                fs::hard_link(from, &to).or_else(|_| fs::copy(from, &to).map(drop))
            };
            copied.with_context(|| format!("cannot write {}", to.display()))?;
        }
        Ok(())
    }
}

/// A copy of the support classes in `folder`, so that no test shares a file with the cache.
pub(super) fn copy_support(classes: &Classes, folder: &Path) -> Result<()> {
    for entry in WalkDir::new(classes.path().join("loaderspec")) {
        let entry = entry?;
        if entry.file_type().is_file() {
            write_files(folder, [(entry.path().strip_prefix(classes.path())?, fs::read(entry.path())?)])?;
        }
    }
    Ok(())
}

/// Whether a class could print something that is not ASCII.
fn has_foreign_strings(plan: &Plan) -> bool {
    let classes = plan.jars.iter().flat_map(|jar| &jar.classes).filter_map(|(_, class)| class.parse().ok());
    classes.flat_map(|class| class.pool.iter()).any(|(_, constant)| match constant {
        Constant::String(string) => !string.text().is_ascii(),
        Constant::Class(name) => !name.is_ascii(),
        _ => false,
    })
}
