//! What a plan fixes when a JVM starts: the paths of the built-in loaders, and the system loader.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use loaderspec_classfile::archive::{Manifest, write_jar};
use loaderspec_model::{JarId, LoaderId};

use crate::java::{Ended, Identity, Scratch, flag, path_list};
use crate::plan::{Jar, Plan};
use crate::trace::Stop;

/// Real jars, which last as long as this does, and the flags that name them.
#[derive(Default)]
pub(crate) struct Startup {
    flags: Vec<OsString>,
    class_path: Vec<PathBuf>,
    _jars: Option<Scratch>,
}

impl Startup {
    /// Writes the jars that the built-in loaders of `plan` need into a folder in `parent`.
    pub fn of(plan: &Plan, identity: &Identity, parent: &Path) -> Result<Self, Stop> {
        if !plan.needs_own_jvm() {
            return Ok(Self::default());
        }
        let bootstrap = &plan.loaders[LoaderId::BOOTSTRAP.0];
        let platform = &plan.loaders[LoaderId::PLATFORM.0];
        if identity.release > 8 && !(bootstrap.prepended.is_empty() && platform.path.is_empty()) {
            return Err(Stop::Unsupported("-Xbootclasspath/p and extension directories after Java 8".into()));
        }
        Self::write(plan, identity, parent).map_err(stop)
    }

    fn write(plan: &Plan, identity: &Identity, parent: &Path) -> Result<Self> {
        let scratch = Scratch::new_in(parent)?;
        // The JVM reads an extension directory in no particular order, so each jar has its own.
        let folder = |jar: &JarId| scratch.path().join(jar.0.to_string());
        let write = |jars: &[JarId]| -> Result<Vec<_>> {
            jars.iter().map(|jar| write_into(&folder(jar), &plan.jars[jar.0])).collect()
        };
        let [bootstrap, platform, app] = [0, 1, 2].map(|id| &plan.loaders[id]);

        let mut flags = Vec::new();
        for (option, jars) in
            [("-Xbootclasspath/p:", &bootstrap.prepended), ("-Xbootclasspath/a:", &bootstrap.path)]
        {
            if !jars.is_empty() {
                flags.push(flag(option, path_list(write(jars)?)?));
            }
        }
        if !write(&platform.path)?.is_empty() {
            let folders = [identity.home.join("lib/ext")].into_iter().chain(platform.path.iter().map(folder));
            flags.push(flag("-Djava.ext.dirs=", path_list(folders)?));
        }
        if plan.loaders.iter().any(|loader| loader.system) {
            flags.push("-Djava.system.class.loader=loaderspec.loaders.SystemLoader".into());
        }
        Ok(Self { flags, class_path: write(&app.path)?, _jars: Some(scratch) })
    }

    /// The arguments before the main class, whose classes are in the folders `first`.
    pub fn arguments(&self, first: &[&Path]) -> Result<Vec<OsString>> {
        let class_path = first.iter().map(PathBuf::from).chain(self.class_path.iter().cloned());
        Ok(self.flags.iter().cloned().chain(["-cp".into(), path_list(class_path)?]).collect())
    }
}

/// Why a JVM did not get as far as a plan's first step.
pub(crate) fn stop(error: anyhow::Error) -> Stop {
    error.downcast::<Ended>().map_or_else(|error| Stop::Crashed(format!("{error:#}")), Stop::from)
}

fn write_into(folder: &Path, jar: &Jar) -> Result<PathBuf> {
    let path = folder.join("classes.jar");
    let mut manifest = Manifest::default();
    if jar.sealed {
        manifest.set("Sealed", "true");
    }
    let entries = jar.classes.iter().map(|(name, class)| (format!("{name}.class"), class.bytes()));
    fs::create_dir_all(folder)
        .and_then(|()| write_jar(BufWriter::new(File::create(&path)?), Some(&manifest), entries))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
