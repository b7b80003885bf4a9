//! The engine for JVMs that cannot run the driver: each plan becomes an exported test with its own process.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use loaderspec_classfile::Constant;
use loaderspec_model::{Action, Answer, Argument, Ending, Name, Profile};

use super::feature::{FEATURES, Feature};
use super::test::{SUPPORT, Test, copy_support};
use super::translation::Comments;
use crate::engine::Engine;
use crate::engine::jdk::replies;
use crate::engine::jdk::startup::{self, Startup};
use crate::java::{Ended, Identity, Java, MARK, Process};
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::supervisor::Scratch;
use crate::trace::{Stop, Trace};

/// What a JVM throws where it lacks something. No rule of class loading calls for any of these.
const GAPS: [&str; 3] =
    ["java/lang/UnsatisfiedLinkError", "java/lang/UnsupportedOperationException", "java/lang/InternalError"];

/// A `java` command as an engine that asks as little of it as it can.
pub struct Isolated {
    java: Java,
    identity: Identity,
    name: String,
    profile: Profile,
    /// Holds the support classes and the running tests.
    scratch: Scratch,
    /// For each feature that some plan has needed, how its control went wrong, if it did.
    lacks: [OnceLock<Option<String>>; FEATURES.len()],
}

impl Isolated {
    /// Starts the JVM once, to learn what it is.
    pub fn start(java: Java) -> Result<Self> {
        let scratch = Scratch::new()?;
        copy_support(&SUPPORT.classes(Some(&java))?, scratch.path())?;
        let mut command = java.command_in(scratch.path());
        command.args(["-cp", ".", "loaderspec.export.Greeting"]);
        let greeted = java.spawn(command).and_then(|mut process| {
            let identity = Identity::read(&mut process)?;
            process.let_exit();
            Ok(identity)
        });
        let mut identity = greeted.map_err(|error| {
            anyhow!("`{java}` did not run a program that prints some system properties ({error:#})")
        })?;
        // A JVM that does not say otherwise gets the oldest class files.
        identity.release = identity.release.max(8);
        let (name, profile) = (identity.name(&java), identity.profile());
        Ok(Self { java, identity, name, profile, scratch, lacks: Default::default() })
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

    fn run_test(&self, plan: &Plan) -> Result<Trace, Stop> {
        let startup = Startup::of(plan, self.identity.release)?;
        let test = Test::new(plan, &startup, &Comments::default());
        let test = test.map_err(|error| Stop::Unsupported(format!("{error:#}")))?;
        let folder = Scratch::new_in(self.scratch.path()).map_err(startup::stop)?;
        let mut process = self.launch(&test, folder.path()).map_err(startup::stop)?;
        let mut pending = None;
        let trace =
            replies::read_trace(&mut process, plan, true, |process| next(process, &mut pending, plan));
        process.let_exit();
        Ok(trace)
    }

    /// Starts a test, and passes over whatever the JVM prints before it.
    fn launch(&self, test: &Test, folder: &Path) -> Result<Process> {
        test.write(folder, self.scratch.path())?;
        let mut command = self.java.command_in(folder);
        command.args(&test.arguments).arg("log");
        let mut process = self.java.spawn(command)?;
        process.message()?;
        Ok(process)
    }

    /// How the feature's control goes wrong on this JVM, if it does.
    fn try_out(&self, feature: &Feature) -> Option<String> {
        let control = Scenario::parse("control", feature.control()).expect("the controls are well-formed");
        let plan = control.compile().expect("the controls are well-formed");
        let trace = self.run_test(&plan).unwrap_or_else(Trace::from);
        let mut steps = control.steps().iter().zip(&trace.outcomes);
        let wrong = steps.find(|(step, outcome)| step.expectation(self.profile) != Some(outcome));
        let wrong = wrong.map(|(step, outcome)| format!("even `{step}` gives {outcome}"));
        wrong.or(trace.stop.map(|stop| stop.to_string()))
    }
}

impl Engine for Isolated {
    fn name(&self) -> &str {
        &self.name
    }

    fn profile(&self) -> Profile {
        self.profile
    }

    fn run(&self, plan: &Plan) -> Trace {
        if may_print_mark(plan) {
            return Stop::Unsupported("a string with U+001E, which marks a test's own lines".into()).into();
        }
        for (index, feature) in Feature::of(plan) {
            if let Some(failure) = self.lacks[index].get_or_init(|| self.try_out(feature)) {
                return Stop::Unsupported(format!("{} ({failure})", feature.name)).into();
            }
        }
        cut_at_gap(self.run_test(plan).unwrap_or_else(Trace::from), plan)
    }
}

/// The next message. A test does not redirect `System.out`, so a line without a mark is one that the
/// scenario printed, unless it has the bracket of HotSpot's logs and is nowhere in the scenario's classes.
fn next(process: &mut Process, pending: &mut Option<String>, plan: &Plan) -> Result<String, Ended> {
    loop {
        if let Some(message) = pending.take() {
            return Ok(message);
        }
        let (printed, message) = process.line()?;
        *pending = message;
        let is_log = printed.starts_with('[') && !mentions(plan, &printed);
        if !is_log && (pending.is_none() || !printed.is_empty()) {
            return Ok(format!("print {printed}"));
        }
    }
}

/// Ends a trace at the first step that threw one of [`GAPS`], unless the scenario itself may have thrown it.
fn cut_at_gap(mut trace: Trace, plan: &Plan) -> Trace {
    let is_gap = |thrown: &Name| {
        let mut answers = plan.loaders.iter().flat_map(|loader| &loader.answers);
        GAPS.contains(&thrown.as_str())
            && !mentions(plan, thrown)
            && !answers.any(|(_, answer)| *answer == Answer::Throw(thrown.clone()))
    };
    let gap = trace
        .outcomes
        .iter()
        .position(|outcome| matches!(&outcome.ending, Ending::Throws(thrown) if is_gap(thrown)));
    if let Some(step) = gap {
        trace.stop = Some(Stop::Unsupported(format!("step {} {}", step + 1, trace.outcomes[step].ending)));
        trace.outcomes.truncate(step);
        trace.log.iter_mut().for_each(|log| log.truncate(step));
    }
    trace
}

/// Whether the text occurs in one of the plan's class files or among the arguments of its calls.
fn mentions(plan: &Plan, text: &str) -> bool {
    let classes = plan.jars.iter().flat_map(|jar| &jar.classes).map(|(_, class)| class.bytes());
    let mut contents = classes.chain(string_arguments(plan).map(str::as_bytes));
    contents.any(|bytes| bytes.windows(text.len()).any(|window| window == text.as_bytes()))
}

fn may_print_mark(plan: &Plan) -> bool {
    plan.constants()
        .any(|constant| matches!(constant, Constant::String(string) if string.text().contains(MARK)))
        || string_arguments(plan).any(|string| string.contains(MARK))
}

fn string_arguments(plan: &Plan) -> impl Iterator<Item = &str> {
    let arguments = plan.steps.iter().flat_map(|step| match &step.action {
        Action::Call { arguments, .. } => arguments.as_slice(),
        _ => &[],
    });
    arguments.filter_map(|argument| match argument {
        Argument::String(string) => Some(string.as_str()),
        _ => None,
    })
}
