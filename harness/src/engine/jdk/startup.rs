//! What a plan fixes when a JVM starts: the paths of the built-in loaders, and the system loader.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use loaderspec_model::{JarId, LoaderId};

use crate::java::{Ended, flag, path_list};
use crate::plan::{Jar, Plan};
use crate::trace::Stop;

/// The real jars and the flags that a plan needs.
#[derive(Default)]
pub(crate) struct Startup<'a> {
    jars: &'a [Jar],
    prepended: &'a [JarId],
    bootstrap: &'a [JarId],
    platform: &'a [JarId],
    app: &'a [JarId],
    system_loader: bool,
}

impl<'a> Startup<'a> {
    /// What a JVM of this release needs.
    pub fn of(plan: &'a Plan, release: u8) -> Result<Self, Stop> {
        let [bootstrap, platform, app] =
            [LoaderId::BOOTSTRAP, LoaderId::PLATFORM, LoaderId::APP].map(|id| &plan.loaders[id.0]);
        if release > 8 && !(bootstrap.prepended.is_empty() && platform.path.is_empty()) {
            return Err(Stop::Unsupported("-Xbootclasspath/p and extension directories after Java 8".into()));
        }
        Ok(Self {
            jars: &plan.jars,
            prepended: &bootstrap.prepended,
            bootstrap: &bootstrap.path,
            platform: &platform.path,
            app: &app.path,
            system_loader: plan.loaders.iter().any(|loader| loader.system),
        })
    }

    /// The jars of the built-in loaders, each a relative path and its content.
    pub fn jars(&self) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let ids = [self.prepended, self.bootstrap, self.platform, self.app].concat();
        ids.iter().map(|id| Ok((file(id), self.jars[id.0].zip()?))).collect()
    }

    /// The arguments before the main class, which is in `classes`. [`Startup::jars`] are in `folder`.
    pub fn arguments(&self, classes: &Path, folder: &Path) -> Result<Vec<OsString>> {
        let mut arguments = Vec::new();
        for (prefix, jars, path) in [
            ("-Xbootclasspath/p:", self.prepended, file as fn(&JarId) -> PathBuf),
            ("-Xbootclasspath/a:", self.bootstrap, file),
            ("-Djava.ext.dirs=", self.platform, directory),
        ] {
            if !jars.is_empty() {
                arguments.push(flag(prefix, path_list(jars.iter().map(|jar| folder.join(path(jar))))?));
            }
        }
        if self.system_loader {
            arguments.push("-Djava.system.class.loader=loaderspec.loaders.SystemLoader".into());
        }
        let class_path = self.app.iter().map(|jar| folder.join(file(jar)));
        arguments.extend(["-cp".into(), path_list([classes.to_owned()].into_iter().chain(class_path))?]);
        Ok(arguments)
    }
}

/// Why a JVM did not get as far as a plan's first step.
pub(crate) fn stop(error: anyhow::Error) -> Stop {
    error.downcast::<Ended>().map_or_else(|error| Stop::Crashed(format!("{error:#}")), Stop::from)
}

/// The JVM reads an extension directory in no particular order, so each jar has a directory to itself.
fn directory(jar: &JarId) -> PathBuf {
    format!("built-in/{}", jar.0).into()
}

fn file(jar: &JarId) -> PathBuf {
    directory(jar).join("classes.jar")
}
