//! Java habits that are legal in a scenario but mean something else there, and so spoil an expectation.

use itertools::Itertools;
use loaderspec_classfile::{Constant, descriptor, jdk};
use loaderspec_model::Profile;

use crate::plan::Plan;

/// A sentence for each name such as `var` or `Class` that has become a class which no jar has.
pub(super) fn slips(plan: &Plan) -> Vec<String> {
    let mut names = Vec::new();
    for class in plan.classes() {
        let declared =
            class.fields.iter().map(|it| &it.descriptor).chain(class.methods.iter().map(|it| &it.descriptor));
        names.extend(declared.flat_map(|text| descriptor::mentioned_classes(text)));
        for (_, constant) in class.pool.iter() {
            match constant {
                Constant::Class(name) => names.push(name),
                Constant::Member(member) => names.extend(descriptor::mentioned_classes(member.descriptor)),
                _ => {}
            }
        }
    }
    let is_absent = |name: &&str| plan.jars.iter().all(|jar| jar.find(name).is_none());
    let advice = |name: &str| {
        let is_in_java_lang =
            jdk::class(&format!("java/lang/{name}"), Profile::DEFAULT.release.into()).is_some();
        let advice =
            if name == "var" { "write the type itself".into() } else { format!("write `java.lang.{name}`") };
        (name == "var" || is_in_java_lang)
            .then(|| format!("`{name}` names a class of the unnamed package: {advice}"))
    };
    names
        .into_iter()
        .filter(|name| !name.contains('/'))
        .unique()
        .filter(is_absent)
        .filter_map(advice)
        .collect()
}
