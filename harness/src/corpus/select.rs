//! From the paths on a command line to cases.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::case::{Case, Origin};
use super::{Corpus, embedded};
use crate::generator::CORPUS_SIZE;

impl Corpus {
    /// The cases that `paths` name, each once, or the whole corpus if there are no paths.
    ///
    /// A path is a file, or a folder that is searched for `.scenario` files. If nothing on disk has that
    /// name, it is a case or a family of this corpus: `constraint/method`, `cases/init`, `generated/0042`.
    pub fn select(&self, paths: &[PathBuf]) -> anyhow::Result<Vec<Case>> {
        if paths.is_empty() {
            return self.cases();
        }
        let mut cases = Vec::new();
        for path in paths {
            let found = if path.exists() { self.on_disk(path)? } else { self.named(path)? };
            ensure!(!found.is_empty(), "no scenarios: {} has no .scenario file in it", path.display());
            cases.extend(found);
        }
        if paths.len() > 1 {
            cases = cases.into_iter().unique_by(|case| case.path.clone()).collect();
        }
        Ok(cases)
    }

    /// The written cases in the order of their names, and then the generated ones.
    pub fn cases(&self) -> anyhow::Result<Vec<Case>> {
        let mut cases = self.written()?;
        cases.extend((0..CORPUS_SIZE).map(|index| {
            let name = format!("generated/{index:04}");
            Case {
                path: name.clone().into(),
                member: Some((self.clone(), name)),
                origin: Origin::Generated(index),
            }
        }));
        Ok(cases)
    }

    /// The written cases, in the order of their names.
    pub fn written(&self) -> anyhow::Result<Vec<Case>> {
        let case = |relative: &Path, origin| Case {
            path: Path::new("cases").join(relative),
            member: Some((self.clone(), name(relative))),
            origin,
        };
        let mut cases: Vec<_> = match self {
            Self::Embedded { cases, .. } => embedded::files(cases)
                .into_iter()
                .filter(|file| is_scenario(file.path()))
                .map(|file| case(file.path(), Origin::Embedded(cases, file)))
                .collect(),
            Self::Checkout(root) => {
                let folder = root.join("cases");
                let files = scenario_files(&folder)?.into_iter();
                files
                    .map(|file| Ok(case(file.strip_prefix(&folder)?, Origin::File(file.clone()))))
                    .collect::<anyhow::Result<_>>()?
            }
        };
        cases.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(cases)
    }

    fn named(&self, path: &Path) -> anyhow::Result<Vec<Case>> {
        let plain = path.strip_prefix(".").unwrap_or(path);
        let wanted = name(plain.strip_prefix("cases").unwrap_or(plain));
        let is_wanted = |case: &Case| {
            Path::new(&*case.name()).starts_with(&wanted)
                && (!wanted.is_empty() || case.path.starts_with("cases"))
        };
        let (found, others): (Vec<_>, Vec<_>) = self.cases()?.into_iter().partition(is_wanted);
        if found.is_empty() {
            let likeness = |case: &Case| strsim::sorensen_dice(&wanted, &case.name());
            let nearest = others
                .iter()
                .filter(|case| likeness(case) > 0.6)
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            let hint =
                nearest.map(|case| format!("; did you mean {}?", case.path.display())).unwrap_or_default();
            bail!("no scenarios: {} is no file, no folder and no case of the corpus{hint}", path.display());
        }
        Ok(found)
    }

    fn on_disk(&self, path: &Path) -> anyhow::Result<Vec<Case>> {
        let is_deployment = path.extension().is_some_and(|extension| extension == "loaders");
        ensure!(!is_deployment, "{} has no steps to run: it is for `loaderspec check`", path.display());
        let files = if path.is_dir() { scenario_files(path)? } else { vec![path.to_owned()] };
        let mut places = HashMap::new();
        let cases = files.into_iter().map(|file| {
            let folder = file.parent().unwrap_or(&file);
            if !places.contains_key(folder) {
                places.insert(folder.to_owned(), self.place(folder));
            }
            let place = places[folder].as_ref().filter(|_| is_scenario(&file));
            let member = place
                .zip(file.file_name())
                .map(|((corpus, family), file)| (corpus.clone(), name(&family.join(file))));
            Case { path: file.clone(), member, origin: Origin::File(file) }
        });
        Ok(cases.collect())
    }

    /// The checkout whose `cases/` a folder is in, and the folder's path from there. Any checkout counts,
    /// so that a program built earlier holds its files to the goldens that lie beside them now.
    fn place(&self, folder: &Path) -> Option<(Self, PathBuf)> {
        let folder = Path::new(".").join(folder).canonicalize().ok()?;
        let is_own = |root: &Path| matches!(self, Self::Checkout(own) if own.canonicalize().is_ok_and(|own| own == root));
        let roots = folder.ancestors().filter(|cases| cases.ends_with("cases")).filter_map(Path::parent);
        let root = roots.into_iter().find(|root| root.join("golden/generated").is_dir() || is_own(root))?;
        Some((Self::Checkout(root.into()), folder.strip_prefix(root.join("cases")).ok()?.to_owned()))
    }
}

/// The name in the corpus of a path under `cases/`, which is the same on every system.
fn name(relative: &Path) -> String {
    let name = relative.iter().map(|part| part.to_string_lossy()).join("/");
    name.strip_suffix(".scenario").unwrap_or(&name).to_owned()
}

/// Hidden files are left out: editors and archivers make them beside the real ones.
fn is_scenario(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "scenario")
        && file.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
}

fn scenario_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    let mut files = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_scenario(entry.path()) => {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            // A link that leads nowhere or in a circle hides no scenario, unless it is named like one.
            Err(error) if error.path().is_some_and(|path| path.is_symlink() && !is_scenario(path)) => {}
            Err(error) => return Err(error).with_context(|| format!("cannot search {}", folder.display())),
        }
    }
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}
