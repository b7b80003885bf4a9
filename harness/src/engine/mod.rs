//! The engines: whatever can run a plan.

pub mod jdk;

pub mod model;
pub mod vm;

use loaderspec_model::Profile;

use crate::plan::Plan;
use crate::trace::Trace;

/// An implementation of class loading under test. It is called from several threads at once.
pub trait Engine: Sync {
    /// What reports call it, such as `vm` or `JDK 21`.
    fn name(&self) -> &str;

    /// The profile that it is expected to follow.
    fn profile(&self) -> Profile;

    /// Runs one plan from a fresh start, and logs its events if it can.
    fn run(&self, plan: &Plan) -> Trace;

    /// Runs several plans, which may share a process and go without a log, and gives a trace for each.
    /// A trace that differs from the profile's is confirmed with [`Engine::run`] before it is judged.
    fn run_batch(&self, plans: &[&Plan]) -> Vec<Trace> {
        plans.iter().map(|plan| self.run(plan)).collect()
    }
}
