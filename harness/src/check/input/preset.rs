//! The lookup steps of well-known containers. They are written down in `presets.loaders`.

use clap::ValueEnum;
use loaderspec_model::{Loader, LoaderId, Source};

use crate::scenario::syntax;
use crate::scenario::{Deployment, Mistake};

/// A container whose way of finding an application's classes is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Preset {
    /// A web application in Tomcat 10.1
    Tomcat,
    /// A web application in Jetty 9.4
    Jetty,
    /// A Flink job
    Flink,
    /// A Kafka Connect plugin
    KafkaConnect,
    /// A Spark application with userClassPathFirst
    Spark,
    /// A pf4j plugin
    Pf4j,
}

impl Preset {
    /// What a `preset` line calls it.
    pub fn name(self) -> String {
        self.to_possible_value().expect("no preset is hidden").get_name().to_owned()
    }

    /// Gives a loader the steps of the preset that it declares, if any. Its own `lookup` lines, such as a
    /// plugin's dependencies, come before the preset's last step.
    pub(crate) fn apply(loader: &mut Loader, declaration: &syntax::Loader) -> Result<(), Mistake> {
        let Some(name) = declaration.preset.as_ref() else { return Ok(()) };
        let known = Self::value_variants().iter().map(|preset| preset.name());
        let preset = Self::from_str(name, false).map_err(|_| {
            let all = known.clone().collect::<Vec<_>>().join(", ");
            Mistake::unknown("preset", name, known).help(format!("the presets are {all}"))
        })?;
        if declaration.order.is_some() {
            return Err(Mistake::new(name.span, "a preset fixes the order, so there can be no `order` line"));
        }
        let mut sources = preset.sources(loader.parent.unwrap_or(LoaderId::PLATFORM));
        if !declaration.lookups.is_empty() {
            let last = sources.len() - 1;
            sources.splice(last..last, std::mem::take(&mut loader.sources));
        }
        loader.sources = sources;
        Ok(())
    }

    /// Its steps, for a loader whose parent is `container`.
    pub(super) fn sources(self, container: LoaderId) -> Vec<Source> {
        let presets = Deployment::parse("presets.loaders", include_str!("presets.loaders"));
        let mut loaders = presets.expect("the presets are well formed").loaders.into_iter();
        let name = self.name();
        let mut sources = loaders.find(|loader| loader.name == name).expect("every preset is listed").sources;
        for from in sources.iter_mut().filter_map(|source| source.from.as_mut()) {
            *from = if from.is_built_in() { *from } else { container };
        }
        sources
    }
}
