//! The engines of a run, each with the profile that it is held to.

use std::thread;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use loaderspec_model::Profile;

use super::options::{EngineKind, EngineOptions, ProfileOptions};
use crate::engine::Engine;
use crate::engine::jdk::Jdk;
use crate::engine::model::Model;
use crate::engine::vm::Vm;
use crate::export::Isolated;
use crate::java::{Identity, Java, NoCompiler};

/// The engines that run each scenario. The model and the vm enter once for each profile in the run.
#[derive(Default)]
pub struct Lineup {
    pub(super) entrants: Vec<Entrant>,
    columns: Vec<String>,
    notes: Vec<String>,
}

/// One engine under one profile.
pub(super) struct Entrant {
    pub engine: Box<dyn Engine>,
    /// Every engine but the model and the vm counts as a JVM, and has a JVM's latitude.
    pub kind: EngineKind,
    /// What it is held to. Under `--without`, the model itself follows a profile with fewer rules.
    pub profile: Profile,
    pub column: usize,
}

impl Lineup {
    /// Starts the engines that the options ask for. By default those are the model, the vm and the
    /// machine's Java, if it has one.
    pub fn new(engines: &EngineOptions, rules: &ProfileOptions) -> Result<Self> {
        let wants = |kind| engines.engine.is_empty() || engines.engine.contains(&kind);
        ensure!(
            rules.without.is_empty() || wants(EngineKind::Model),
            "--without needs the model: add it to --engine"
        );
        ensure!(!engines.isolated || wants(EngineKind::Jdk), "--isolated needs a JVM: add jdk to --engine");

        let mut lineup = Self::default();
        let mut jvms = Vec::new();
        if wants(EngineKind::Jdk) {
            jvms = lineup.start_jvms(engines, rules.profile)?;
        } else if !engines.java.is_empty() {
            bail!("--java needs the engine jdk: add it to --engine");
        }
        let mut profiles: Vec<_> = jvms.iter().map(|jvm| jvm.profile()).unique().collect();
        if profiles.is_empty() {
            profiles.push(rules.profile.unwrap_or(Profile::DEFAULT));
        }
        for &profile in profiles.iter().filter(|_| wants(EngineKind::Model)) {
            lineup.enter(Box::new(Model::new(rules.reduce(profile))), EngineKind::Model, profile);
        }
        for &profile in profiles.iter().filter(|_| wants(EngineKind::Vm)) {
            lineup.enter(Box::new(Vm::new(profile)), EngineKind::Vm, profile);
        }
        for jvm in jvms {
            let profile = jvm.profile();
            lineup.enter(jvm, EngineKind::Jdk, profile);
        }
        Ok(lineup)
    }

    /// One JVM alone, held to its own profile.
    pub fn of(engine: impl Engine + 'static) -> Self {
        let (mut lineup, profile) = (Self::default(), engine.profile());
        lineup.enter(Box::new(engine), EngineKind::Jdk, profile);
        lineup
    }

    /// The model and the vm under every profile, and no JVM.
    pub fn of_all_profiles() -> Self {
        let mut lineup = Self::default();
        for profile in Profile::ALL {
            lineup.enter(Box::new(Model::new(profile)), EngineKind::Model, profile);
            lineup.enter(Box::new(Vm::new(profile)), EngineKind::Vm, profile);
        }
        lineup
    }

    /// The engines' names. The model has one column whatever the number of profiles, and so has the vm.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The profiles in the run.
    pub fn profiles(&self) -> Vec<Profile> {
        self.entrants.iter().map(|entrant| entrant.profile).unique().collect()
    }

    /// Whether some engine other than the model and the vm takes part.
    pub fn has_jvm(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.kind == EngineKind::Jdk)
    }

    /// What a report should say about the choice of engines: which JVMs run, or why none does.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn enter(&mut self, engine: Box<dyn Engine>, kind: EngineKind, profile: Profile) {
        let shared = self.entrants.iter().find(|entrant| entrant.kind == kind && kind != EngineKind::Jdk);
        let column = shared.map_or(self.columns.len(), |entrant| entrant.column);
        if column == self.columns.len() {
            let name = shorten(engine.name());
            let twins = self.entrants.iter().filter(|entrant| shorten(entrant.engine.name()) == name).count();
            let suffix = if twins == 0 { String::new() } else { format!(" ({})", twins + 1) };
            self.columns.push(format!("{name}{suffix}"));
        }
        self.entrants.push(Entrant { engine, kind, profile, column });
    }

    fn start_jvms(
        &mut self,
        options: &EngineOptions,
        profile: Option<Profile>,
    ) -> Result<Vec<Box<dyn Engine>>> {
        let is_asked_for = !options.engine.is_empty() || !options.java.is_empty() || options.isolated;
        let mut javas = Java::select(&options.java)?;
        if javas.is_empty() && is_asked_for {
            javas.push(Java::require(None)?);
        } else if javas.is_empty() {
            self.notes.push("no JVM runs: no Java found in JAVA_HOME or on PATH".to_owned());
        }
        let timeout = options.timeout.map_or(Java::TIMEOUT, Duration::from_secs);
        let started: Vec<_> = thread::scope(|scope| {
            let start = |java: Java| {
                scope.spawn(move || start(java.with_timeout(timeout), options.isolated, profile))
            };
            let starting: Vec<_> = javas.into_iter().map(start).collect();
            starting.into_iter().map(|thread| thread.join().expect("starting a JVM does not panic")).collect()
        });

        let mut jvms: Vec<Box<dyn Engine>> = Vec::new();
        for started in started {
            let Started { engine, own, description } = match started {
                Err(error) if !is_asked_for && error.is::<NoCompiler>() => {
                    self.notes.push(format!("no JVM runs: {error}"));
                    continue;
                }
                started => started?,
            };
            let (name, held) = (engine.name(), engine.profile());
            // Every JVM claims to follow the specification, but none claims to be another JVM.
            if is_asked_for || [own.name, Profile::JVMS.name].contains(&held.name) {
                self.notes.push(format!("{name} is {description}, held to {held}"));
                jvms.push(engine);
            } else {
                self.notes.push(format!(
                    "{name} is left out, since it does not claim to follow {held}; --engine can name it"
                ));
            }
        }
        Ok(jvms)
    }
}

/// Cuts the middle out of a name that a long list of flags would make too wide for a column.
fn shorten(name: &str) -> String {
    let Some((cut, _)) = name.char_indices().nth_back(25).filter(|&(cut, _)| cut > 12) else {
        return name.to_owned();
    };
    format!("{} …{}", name[..cut].split(" -").next().unwrap_or_default(), &name[cut..])
}

/// A JVM that is ready for plans.
struct Started {
    engine: Box<dyn Engine + Send>,
    own: Profile,
    description: String,
}

fn start(java: Java, isolated: bool, profile: Option<Profile>) -> Result<Started> {
    if isolated {
        let engine = Isolated::start(java)?;
        Ok(held_to(profile, &engine.identity().clone(), |held| Box::new(engine.with_profile(held))))
    } else {
        let engine = Jdk::start(java)?;
        Ok(held_to(profile, &engine.identity().clone(), |held| Box::new(engine.with_profile(held))))
    }
}

fn held_to(
    profile: Option<Profile>,
    identity: &Identity,
    engine: impl FnOnce(Profile) -> Box<dyn Engine + Send>,
) -> Started {
    let own = identity.profile();
    // The specification is that of the JVM's own release, with that release's class-file versions.
    let held = match profile {
        Some(Profile::JVMS) => Profile { release: own.release, ..Profile::JVMS },
        profile => profile.unwrap_or(own),
    };
    let description = format!("{} {}", identity.vm, identity.version).trim().to_owned();
    Started { engine: engine(held), own, description }
}
