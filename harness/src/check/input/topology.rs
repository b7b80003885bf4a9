//! Loaders over opened jars, from a `.loaders` file or from the command line.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use loaderspec_classfile::archive::{Archive, ArchiveError};
use loaderspec_classfile::names;
use loaderspec_model::{JarId, Loader, LoaderId, Name};

use super::Preset;
use super::paths::{Opener, Reading};
use crate::scenario::{Deployment, Mistake};

/// The loaders of a deployment, what is on their paths, and where its program starts.
pub struct Topology {
    /// The three built-in loaders, then the others. Their jars are indices into `archives`.
    pub loaders: Vec<Loader>,
    /// The jars and class folders, each once however many loaders have it.
    pub archives: Vec<Archive>,
    /// The classes at which the program starts, each with the loader that is asked for it.
    pub entries: Vec<(Name, LoaderId)>,
    /// The jars that exist but cannot be opened.
    pub damaged: Vec<ArchiveError>,
}

impl Topology {
    /// Reads a `.loaders` file, and opens its jars as a JVM of that Java release sees them.
    pub fn read(file: &Path, release: u8) -> Result<Self> {
        let Deployment { source, mut loaders, declarations, paths, entries } = Deployment::read(file)?;
        let mut opener = Opener::new(release);
        for (loader, declaration) in loaders.iter_mut().zip(&declarations) {
            for path in [&mut loader.prepended, &mut loader.path] {
                let mut opened = Vec::new();
                for word in path.iter().map(|&JarId(index)| &paths[index]) {
                    let item = file.with_file_name("").join(&**word);
                    let reading =
                        Reading { follows_class_path: declaration.manifest_class_path, unpacks: true };
                    let added = opener.add(&item, reading, &mut opened);
                    added.map_err(|cause| {
                        source.error(Mistake::new(word.span, format!("cannot read {cause}")))
                    })?;
                }
                *path = opened;
            }
            Preset::apply(loader, declaration).map_err(|mistake| source.error(mistake))?;
        }
        let mut topology = Self::new(loaders, opener)?;
        for (class, loader) in entries {
            topology
                .enter(&class, loader)
                .map_err(|cause| source.error(Mistake::new(class.span, cause.to_string())))?;
        }

        Ok(topology)
    }

    /// An application of `files` and a `class_path`, whose manifests' `Class-Path` is followed as `java` does.
    /// With a preset or `lib`, it is not in `app` but in a loader `application` below a loader `container`,
    /// whose path is `lib`. Several wars get a loader each. `entries` are binary names.
    pub fn of_application(
        files: &[PathBuf],
        class_path: &[PathBuf],
        lib: &[PathBuf],
        preset: Option<Preset>,
        entries: &[String],
        release: u8,
    ) -> Result<Self> {
        let (mut loaders, mut opener) = (Loader::built_in(), Opener::new(release));
        let wars = files.iter().filter(|file| opener.is_bundle(file)).count();
        ensure!(
            wars < 2 || wars == files.len() && class_path.is_empty() && entries.is_empty(),
            "several wars are checked side by side, without other jars or entries: describe more in a `.loaders` file"
        );
        let mut first = LoaderId::APP.0;
        if preset.is_some() || !lib.is_empty() || wars > 1 {
            let container = LoaderId(loaders.len());
            loaders.push(open_container(lib, preset, &mut opener)?);
            first = loaders.len();
            let names = files.iter().map(|file| file.to_string_lossy());
            for name in if wars > 1 { names.collect() } else { vec!["application".into()] } {
                let child = Loader::new(&*name, Some(container));
                loaders.push(Loader {
                    sources: preset.map_or(child.sources, |preset| preset.sources(container)),
                    ..child
                });
            }
        }
        let last = LoaderId(loaders.len() - 1);
        for (index, file) in files.iter().enumerate() {
            let path = &mut loaders[last.0.min(first + index)].path;
            opener.add(file, Reading { follows_class_path: false, unpacks: true }, path)?;
        }
        // `java` does not look inside a Spring Boot jar on its class path, but does run one that stands alone.
        let reading = Reading { follows_class_path: true, unpacks: class_path.len() == 1 };
        class_path.iter().try_for_each(|item| opener.add(item, reading, &mut loaders[last.0].path))?;
        let has_classes = loaders[first..].iter().any(|loader| opener.has_classes(&loader.path));
        let mut topology = Self::new(loaders, opener)?;
        match &topology.damaged[..] {
            _ if has_classes => {}
            [] if files.iter().any(|file| file.extension().is_some_and(|it| it == "ear")) => {
                bail!("an ear has no classes of its own: name its parts, as in `app.ear!/shop.war`")
            }
            [] => bail!("the path has no class file, so there is nothing to check"),
            [cause, ..] if cause.location.contains(".jar") || cause.location.contains(".war") => {
                bail!("cannot read {cause}")
            }
            [cause, ..] => bail!("cannot read {cause}; a file of loaders must end in `.loaders`"),
        }
        entries.iter().try_for_each(|class| topology.enter(&names::internal_name(class), last))?;
        Ok(topology)
    }

    fn new(loaders: Vec<Loader>, opener: Opener) -> Result<Self> {
        if let Some(folder) = opener.folder_of_jars() {
            bail!(
                "{} holds jars but no class: write `{}` for the jars",
                folder.display(),
                folder.join("*").display()
            );
        }
        Ok(Self { loaders, archives: opener.archives, entries: Vec::new(), damaged: opener.damaged })
    }

    /// An entry that is nowhere at all is a slip of the user's, not a finding.
    fn enter(&mut self, class: &str, loader: LoaderId) -> Result<()> {
        if self.damaged.is_empty()
            && self.archives.iter().all(|archive| matches!(archive.class(class), Ok(None)))
        {
            bail!("no jar or folder has the entry class `{}`", names::binary_name(class));
        }
        self.entries.push((class.into(), loader));
        Ok(())
    }
}

fn open_container(lib: &[PathBuf], preset: Option<Preset>, opener: &mut Opener) -> Result<Loader> {
    let mut container = Loader::new("container", Some(LoaderId::APP));
    for item in lib.iter().flat_map(|item| container_path(item, preset)) {
        opener.add(&item, Reading { follows_class_path: true, unpacks: true }, &mut container.path)?;
    }
    Ok(container)
}

/// A folder of a container holds jars and may hold classes. Tomcat keeps its logging jar beside its launcher.
fn container_path(item: &Path, preset: Option<Preset>) -> Vec<PathBuf> {
    if !item.is_dir() {
        return vec![item.to_owned()];
    }
    let juli = item.join("../bin/tomcat-juli.jar");
    let juli = (preset == Some(Preset::Tomcat) && juli.exists()).then_some(juli);
    juli.into_iter().chain([item.to_owned(), item.join("*")]).collect()
}
