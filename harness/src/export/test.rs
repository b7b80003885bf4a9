//! One plan as a standalone test: a folder in which `java TestMain` prints the outcomes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use loaderspec_classfile::Constant;
use loaderspec_model::{Action, LoaderId};
use walkdir::WalkDir;

use super::main_class;
use super::translation::{self, Comments};
use crate::engine::jdk::startup::Startup;
use crate::java::{Classes, Program};
use crate::output::write_files;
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
        ensure!(
            !meets_test_main(plan),
            "a scenario that can ask `app` for TestMain, which is the test itself"
        );
        let (statements, mut files) = translation::translate(plan, comments).context("a test this large")?;
        files.extend(startup.jars()?);
        let source = main_class::source(&comments.heading, &statements);
        let encoding = UTF_8.iter().filter(|_| source.contains("\\u") || has_foreign_strings(plan));
        let options = startup.arguments(Path::new("."), Path::new(""))?;
        let options = options.iter().map(|option| option.to_string_lossy().into_owned());
        let arguments = encoding.map(ToString::to_string).chain(options).chain(["TestMain".into()]).collect();

        files.push((
            "TestMain.class".into(),
            main_class::class(&statements).context("a test this large")?.bytes().to_vec(),
        ));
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

/// Whether the plan has a use of its own for the name `TestMain`, and a way to the class path.
fn meets_test_main(plan: &Plan) -> bool {
    let asked = plan.steps.iter().filter_map(|step| match &step.action {
        Action::Load(name, loader) | Action::LoadClass(name, loader) | Action::Loaded(name, loader) => {
            (name == "TestMain").then_some(*loader)
        }
        _ => None,
    });
    let mut sources = plan.loaders.iter().flat_map(|loader| &loader.sources).filter_map(|source| source.from);
    let uses_app = !plan.loaders[LoaderId::APP.0].path.is_empty()
        || asked.clone().chain(&mut sources).any(|loader| loader == LoaderId::APP);
    uses_app && (asked.count() > 0 || plan.jars.iter().any(|jar| jar.find("TestMain").is_some()))
}

/// Whether a class could print something that is not ASCII.
fn has_foreign_strings(plan: &Plan) -> bool {
    plan.constants().any(|constant| match constant {
        Constant::String(string) => !string.text().is_ascii(),
        Constant::Class(name) => !name.is_ascii(),
        _ => false,
    })
}
