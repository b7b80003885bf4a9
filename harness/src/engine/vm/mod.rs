//! The vm as an engine. This is to the vm what the driver is to a real JVM: it plays a plan's loaders
//! and steps through the vm's public interface.

mod loaders;
mod profile;
mod steps;

use loaderspec_model::{Outcome, Profile};
use loaderspec_vm::{Halt, Options};

pub use profile::vm_profile;

use self::loaders::World;
use super::Engine;
use crate::plan::Plan;
use crate::trace::{Stop, Trace};

/// Only a `gc` step unloads, and a scenario that does not end is stopped within a second or so.
const OPTIONS: Options = Options {
    max_heap: 128 << 20,
    max_steps: 10_000_000,
    unloads_unasked: false,
    trace: false,
    collects_always: false,
    assertions: false,
};

/// The bytecode interpreter under one profile.
pub struct Vm {
    profile: Profile,
    behaviour: loaderspec_vm::Profile,
}

impl Vm {
    /// An engine that follows `profile`.
    pub fn new(profile: Profile) -> Self {
        Self { profile, behaviour: vm_profile(profile) }
    }

    fn play(&self, plan: &Plan, logs: bool) -> Trace {
        let world = World::new(plan, logs);
        let mut vm = loaderspec_vm::Vm::new(&world, self.behaviour, OPTIONS);
        vm.variables.resize(plan.variables.len(), loaderspec_vm::Value::Null);
        let mut trace = Trace {
            outcomes: Vec::with_capacity(plan.steps.len()),
            log: logs.then(Vec::new),
            ..Trace::default()
        };
        for (index, step) in plan.steps.iter().enumerate() {
            world.create_loaders(&mut vm, index);
            match steps::take(&world, &mut vm, step) {
                Ok(ending) => trace.outcomes.push(Outcome { ending, prints: world.take_prints() }),
                Err(halt) => {
                    trace.stop = Some(stop(halt));
                    break;
                }
            }
            trace.log.iter_mut().for_each(|log| log.push(world.take_events()));
        }
        trace
    }
}

impl Engine for Vm {
    fn name(&self) -> &str {
        "vm"
    }

    fn profile(&self) -> Profile {
        self.profile
    }

    fn run(&self, plan: &Plan) -> Trace {
        self.play(plan, true)
    }

    fn run_batch(&self, plans: &[&Plan]) -> Vec<Trace> {
        plans.iter().map(|plan| self.play(plan, false)).collect()
    }
}

fn stop(halt: Halt) -> Stop {
    match halt {
        Halt::Unsupported(feature) => Stop::Unsupported(feature),
        Halt::OutOfSteps => {
            Stop::Unsupported(format!("more than {} calls, jumps and requests", OPTIONS.max_steps))
        }
        Halt::Io(_, cause) => Stop::Unsupported(cause),
        Halt::Exit(_) => Stop::Crashed(halt.to_string()),
    }
}
