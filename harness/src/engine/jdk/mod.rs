//! The engine that runs plans on a real JVM, through the driver in `harness/driver`.
//! `docs/driver.md` describes the two and the protocol between them.

pub(crate) mod replies;
mod requests;
pub(crate) mod script;
mod session;
pub(crate) mod startup;

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use loaderspec_model::{Action, Ending, Loader, LoaderId, Profile, Step};

use self::session::Session;
use self::startup::Startup;
use super::Engine;
use crate::java::{self, Classes, Ended, Identity, Java, Program};
use crate::output::write_files;
use crate::plan::Plan;
use crate::supervisor::Scratch;
use crate::trace::{Stop, Trace};

const DRIVER: Program = Program(&["driver", "loaders", "pipe"]);

/// For a HotSpot that is given without flags. Plans are short and their classes die young, so the
/// optimising compiler and a concurrent collector cost more than they gain. A compilation in the
/// background would hold classes during a `gc` step now and then, so there is none.
const TUNING: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-Xbatch",
    "-Xshare:auto",
    "-Xmn16m",
    "-XX:MetaspaceSize=48m",
];

/// The built-in loaders keep a lock for every name that they were ever asked for, so a JVM is replaced
/// after this many plans.
const PLANS_PER_JVM: usize = 50_000;

/// A `java` command as an engine. Its processes end when it is dropped.
pub struct Jdk {
    /// JVMs that wait for plans. There are never more than there were threads in the engine at once.
    idle: Mutex<Vec<Session>>,
    launcher: Launcher,
    identity: Identity,
    name: String,
    profile: Profile,
}

/// What it takes to start the driver.
struct Launcher {
    java: Java,
    /// Our own flags for HotSpot. Other JVMs get none.
    flags: Vec<OsString>,
    driver: Classes,
    scratch: Scratch,
}

impl Jdk {
    /// Starts a JVM to learn what it is. That JVM goes on to run the first plans.
    pub fn start(java: Java) -> Result<Self> {
        let driver = DRIVER.classes(Some(&java))?;
        let scratch = Scratch::new()?;
        let tuning = TUNING.iter().filter(|_| java.flags().is_empty()).map(OsString::from);
        let flags = java::tidy_flags(&scratch).into_iter().chain(tuning).collect();
        let mut launcher = Launcher { java, flags, driver, scratch };
        let (session, identity) = launcher.launch_first().map_err(|error| {
            anyhow!(
                "`{}` did not run the driver ({error:#}). If it is a JVM that cannot, \
                 `conformance --isolated` asks much less of it",
                launcher.java
            )
        })?;
        let (name, profile) = (identity.name(&launcher.java), identity.profile());
        Ok(Self { idle: Mutex::new(vec![session]), launcher, identity, name, profile })
    }

    /// This engine, expected to follow another profile than its own.
    #[must_use]
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// Its release and version.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// Its command line and flags.
    pub fn java(&self) -> &Java {
        &self.launcher.java
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Session>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run_fresh(&self, plan: &Plan) -> Result<Trace, Stop> {
        if plan.needs_own_jvm() {
            let startup = Startup::of(plan, self.identity.release)?;
            return self.run_with(&startup, plan).map_err(startup::stop);
        }
        let mut session = self.take_unused().map_or_else(|| self.launcher.launch_for_plans(), Ok)?;
        Ok(session.run(&[plan], true).remove(0))
    }

    fn run_with(&self, startup: &Startup, plan: &Plan) -> Result<Trace> {
        let jars = Scratch::new_in(self.launcher.scratch.path())?;
        write_files(jars.path(), startup.jars()?)?;
        let (mut session, _) = self.launcher.launch_with(startup, jars.path())?;
        Ok(session.run(&[plan], true).remove(0))
    }

    fn take_unused(&self) -> Option<Session> {
        let mut idle = self.idle();
        let index = idle.iter().position(|session| session.plans_run() == 0)?;
        Some(idle.swap_remove(index))
    }

    /// Runs plans on a warm JVM. If that dies, the next one takes up the plans after the fatal one.
    /// A plan that comes alone is logged: it is a single case, or one that is being shrunk.
    fn run_warm(&self, plans: &[&Plan]) -> Vec<Trace> {
        let mut traces = Vec::with_capacity(plans.len());
        while traces.len() < plans.len() {
            let idle = self.idle().pop();
            match idle.map_or_else(|| self.launcher.launch_for_plans(), Ok) {
                Ok(mut session) => {
                    traces.extend(session.run(&plans[traces.len()..], plans.len() == 1));
                    if session.is_alive() && session.plans_run() < PLANS_PER_JVM {
                        self.idle().push(session);
                    }
                }
                Err(stop) => traces.push(stop.into()),
            }
        }
        traces
    }
}

impl Engine for Jdk {
    fn name(&self) -> &str {
        &self.name
    }

    fn profile(&self) -> Profile {
        self.profile
    }

    fn run(&self, plan: &Plan) -> Trace {
        self.run_fresh(plan).unwrap_or_else(Trace::from)
    }

    fn run_batch(&self, plans: &[&Plan]) -> Vec<Trace> {
        let sharing: Vec<_> = plans.iter().copied().filter(|plan| !plan.needs_own_jvm()).collect();
        let mut shared = self.run_warm(&sharing).into_iter();
        let trace = |plan: &&Plan| if plan.needs_own_jvm() { Some(self.run(plan)) } else { shared.next() };
        plans.iter().filter_map(trace).collect()
    }
}

impl Launcher {
    /// Takes the JVM for a HotSpot, which saves a process when it is one, and else starts it again.
    fn launch_first(&mut self) -> Result<(Session, Identity)> {
        match self.launch() {
            Ok((session, identity)) if identity.is_hotspot() => return Ok((session, identity)),
            Err(error) if matches!(error.downcast_ref(), Some(Ended::TimedOut(_))) => return Err(error),
            _ => self.flags.clear(),
        }
        let (mut session, identity) = self.launch()?;
        try_method_handles(&mut session)?;
        Ok((session, identity))
    }

    fn launch_for_plans(&self) -> Result<Session, Stop> {
        Ok(self.launch().map_err(startup::stop)?.0)
    }

    fn launch(&self) -> Result<(Session, Identity)> {
        self.launch_with(&Startup::default(), self.scratch.path())
    }

    fn launch_with(&self, startup: &Startup, jars: &Path) -> Result<(Session, Identity)> {
        let mut command = self.java.command();
        command.args(&self.flags).args(startup.arguments(self.driver.path(), jars)?);
        command.arg("loaderspec.driver.Driver");
        Session::open(self.java.spawn(command)?)
    }
}

/// A JVM whose method handles do not work would otherwise seem to break the rules at every call.
fn try_method_handles(session: &mut Session) -> Result<()> {
    let actions = [Action::Link, Action::New].map(|action| action("java/lang/Object".into(), LoaderId::APP));
    let steps = actions.into_iter().map(|action| Step { action, keep: None }).collect();
    let plan =
        Plan { jars: vec![], loaders: Loader::built_in(), variables: vec![], steps, releases: 0..=u8::MAX };
    let trace = session.run(&[&plan], false).remove(0);
    let thrown = trace.outcomes.iter().find(|outcome| matches!(outcome.ending, Ending::Throws(_)));
    match thrown.map(ToString::to_string).or(trace.stop.as_ref().map(Stop::to_string)) {
        Some(failure) => Err(anyhow!("using a method handle: {failure}")),
        None => Ok(()),
    }
}
