//! What a test needs of a JVM besides class loading. That decides its tier, and lets `--isolated` tell a
//! broken rule from something that the JVM cannot do at all.

use loaderspec_classfile::{Constant, names};
use loaderspec_model::{Action, Answer, LoaderId};

use crate::plan::Plan;

/// The folders of an exported suite, from the least demanding on.
pub(super) const TIERS: [&str; 5] = ["1-loading", "2-running", "3-launching", "4-unloading", "5-handles"];

/// Something that a JVM may not be able to do yet.
pub(super) struct Feature {
    /// What manifests and reports call it.
    pub name: &'static str,
    /// The first tier that needs it, counting from 1.
    pub tier: usize,
    /// Steps that need it and that no JVM gets wrong for breaking a subtle rule. They follow [`STAGE`].
    control: &'static str,
    is_needed_by: fn(&Plan) -> bool,
}

/// What the controls have in common.
const STAGE: &str = "jar code {
  class p.A {
    static int one() { return 1; }
    static void handles() { Object t = methodtype void(); Object h = methodhandle invokestatic int p.A.one(); }
  }
}
";

pub(super) const FEATURES: [Feature; 12] = [
    Feature {
        name: "user-defined loaders",
        tier: 1,
        control: "loader one { path code }
                  load p.A in one => p.A@one
                  load p.Absent in one => throws ClassNotFoundException",
        is_needed_by: |plan| plan.loaders.len() > LoaderId::APP.0 + 1,
    },
    Feature {
        name: "array classes by name",
        tier: 1,
        control: "load String[] in app => String[]@bootstrap",
        is_needed_by: |plan| {
            any_step(
                plan,
                |action| matches!(action, Action::Load(name, _) | Action::Init(name, _) if names::is_array(name)),
            )
        },
    },
    Feature {
        name: "Constructor.newInstance",
        tier: 2,
        control: "loader one { answer p.A with throw IllegalStateException }
                  loadClass p.A in one => throws IllegalStateException",
        is_needed_by: |plan| {
            let mut answers = plan.loaders.iter().flat_map(|loader| &loader.answers);
            answers.any(|(_, answer)| matches!(answer, Answer::Throw(_)))
        },
    },
    Feature {
        name: "running a loader's classes",
        tier: 2,
        control: "loader one { path code }
                  call p.A.one() in one => 1
                  new p.A in one => instance p.A@one",
        is_needed_by: |plan| {
            any_step(plan, |action| {
                matches!(action, Action::Init(..) | Action::New(..) | Action::Call { .. })
            })
        },
    },
    Feature {
        name: "jars on the class path",
        tier: 3,
        control: "loader app { path code }\nload p.A in app => p.A@app",
        is_needed_by: |plan| !plan.loaders[LoaderId::APP.0].path.is_empty(),
    },
    Feature {
        name: "-Xbootclasspath/a",
        tier: 3,
        control: "loader bootstrap { path code }\nload p.A in app => p.A@bootstrap",
        is_needed_by: |plan| !plan.loaders[LoaderId::BOOTSTRAP.0].path.is_empty(),
    },
    Feature {
        name: "-Xbootclasspath/p",
        tier: 3,
        control: "loader bootstrap { prepend code }\nload p.A in app => p.A@bootstrap",
        is_needed_by: |plan| !plan.loaders[LoaderId::BOOTSTRAP.0].prepended.is_empty(),
    },
    Feature {
        name: "-Djava.ext.dirs",
        tier: 3,
        control: "loader platform { path code }\nload p.A in app => p.A@platform",
        is_needed_by: |plan| !plan.loaders[LoaderId::PLATFORM.0].path.is_empty(),
    },
    Feature {
        name: "-Djava.system.class.loader",
        tier: 3,
        control: "loader one { parent app; system; path code }\nload p.A in system => p.A@one",
        is_needed_by: |plan| plan.loaders.iter().any(|loader| loader.system),
    },
    Feature {
        name: "System.gc and weak references",
        tier: 4,
        control: "loader one { path code }
                  x = load p.A in one => p.A@one
                  drop one => ok
                  gc => ok
                  unloaded p.A@one => false",
        is_needed_by: |plan| {
            any_step(plan, |action| {
                matches!(action, Action::DropLoader(_) | Action::Gc | Action::Unloaded(..))
            })
        },
    },
    Feature {
        name: "method handle lookups",
        tier: 5,
        control: "loader one { path code }\nlink p.A in one => p.A@one",
        is_needed_by: |plan| any_step(plan, |action| matches!(action, Action::Link(..))),
    },
    Feature {
        name: "method handle constants",
        tier: 5,
        control: "loader one { path code }\ncall p.A.handles() in one => ok",
        is_needed_by: |plan| {
            plan.constants()
                .any(|constant| matches!(constant, Constant::MethodHandle(..) | Constant::MethodType(_)))
        },
    },
];

impl Feature {
    /// The features that a plan needs, each with its index in [`FEATURES`].
    pub fn of(plan: &Plan) -> impl Iterator<Item = (usize, &'static Self)> {
        FEATURES.iter().enumerate().filter(|(_, feature)| (feature.is_needed_by)(plan))
    }

    /// A scenario that any JVM with this feature passes.
    pub fn control(&self) -> String {
        format!("{STAGE}{}\n", self.control)
    }
}

fn any_step(plan: &Plan, is_wanted: impl Fn(&Action) -> bool) -> bool {
    plan.steps.iter().any(|step| is_wanted(&step.action))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;

    #[test]
    fn each_control_needs_its_feature() {
        for feature in &FEATURES {
            let plan = Scenario::parse("control", feature.control()).unwrap().compile().unwrap();
            assert!((feature.is_needed_by)(&plan), "{}", feature.name);
        }
    }
}
