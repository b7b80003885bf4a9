//! The lookup steps of well-known containers. They are written down in `presets.loaders`.

use clap::ValueEnum;
use loaderspec_model::{LoaderId, Source};

use crate::scenario::Deployment;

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
