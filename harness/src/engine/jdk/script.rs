//! A plan as the Java package `loaderspec.loaders` needs it, in the driver and in exported tests alike.

use itertools::Itertools;
use loaderspec_classfile::{Method, descriptor};
use loaderspec_model::{Action, LoaderId, Name, Pattern};

use crate::plan::{Plan, RESULT_TYPES};

/// One thing to do.
pub(crate) enum Cue<'a> {
    /// A later `requests` step asks for this count.
    CountRequests(&'a Name, LoaderId),
    /// A later `unloaded` step asks after this class.
    WatchUnloading(&'a Name, LoaderId),
    /// Create a declared loader.
    Create(LoaderId),
    /// Run a step.
    Step(usize),
}

/// Everything that is to be done, in order.
pub(crate) fn cues(plan: &Plan) -> impl Iterator<Item = Cue<'_>> {
    let preparations = plan.steps.iter().filter_map(|step| match &step.action {
        Action::Requests(name, loader) => Some(Cue::CountRequests(name, *loader)),
        Action::Unloaded(name, loader) => Some(Cue::WatchUnloading(name, *loader)),
        _ => None,
    });
    let declared = (0..plan.loaders.len()).map(LoaderId).filter(|id| !id.is_built_in());
    let creations = declared.map(|id| (plan.loaders[id.0].created_after, Cue::Create(id)));
    let steps = (0..plan.steps.len()).map(|index| (index, Cue::Step(index)));
    preparations.chain(creations.merge_by(steps, |creation, step| creation.0 <= step.0).map(|(_, cue)| cue))
}

/// The plan's methods that a `call` step might reach, each with its index in [`RESULT_TYPES`].
pub(crate) fn callees<'a>(
    plan: &'a Plan,
    name: &'a str,
    arguments: usize,
) -> impl Iterator<Item = (usize, &'a Method)> {
    plan.classes()
        .flat_map(|class| &class.methods)
        .filter(move |method| method.name == name)
        .filter(move |method| descriptor::parameters(&method.descriptor).count() == arguments)
        .filter_map(|method| {
            let result = descriptor::result(&method.descriptor);
            Some((RESULT_TYPES.iter().position(|&tried| tried == result)?, method))
        })
}

/// A pattern as `loaderspec.loaders.Source` takes it.
pub(crate) fn pattern(pattern: &Pattern) -> String {
    let internal = match pattern {
        Pattern::Class(name) => name.to_string(),
        Pattern::Package(package) => format!("{package}/*"),
        Pattern::Tree(package) => format!("{package}/**"),
    };
    internal.trim_start_matches('/').replace('/', ".")
}
