//! The platform library: bodies, in Rust, for the members of the JDK's classes that programs use.
//!
//! A [`Blueprint`] gives only bodies. Supertypes, flags and the list of members come from the tables in
//! `loaderspec_classfile::jdk`, so a member without a body is known to exist, and halts the run as
//! unsupported instead of throwing.

mod contracts;
mod invoke;
mod io;
mod lang;
mod native;
mod net;
mod nio;
mod reflect;
mod util;

pub(crate) use invoke::{CallSite, Lambda};
pub(crate) use lang::throwable::{PLAIN_THROWABLE, USUAL_CONSTRUCTORS};
pub(crate) use native::{Args, Blueprint, Initializer, Native};
pub(crate) use net::file_url;

/// What every file of the library needs.
mod prelude {
    pub(super) use loaderspec_classfile::instruction::Element;

    pub(super) use super::contracts::*;
    pub(super) use super::native::{Args, Blueprint, Methods, VOID, class, nothing, this};
    pub(super) use crate::abrupt::*;
    pub(super) use crate::heap::{Data, Node, Payload};
    pub(super) use crate::{Obj, Value, Vm};
}

const PACKAGES: &[&[&[Blueprint]]] =
    &[io::FILES, lang::FILES, net::FILES, nio::FILES, reflect::FILES, util::FILES];

/// The blueprint of the JDK's class of that name, if the library has one.
pub(crate) fn blueprint(name: &str) -> Option<&'static Blueprint> {
    blueprints().find(|blueprint| blueprint.name == name)
}

fn blueprints() -> impl Iterator<Item = &'static Blueprint> {
    PACKAGES.iter().copied().flatten().copied().flatten()
}

#[cfg(test)]
mod tests {
    use loaderspec_classfile::{descriptor, jdk};

    use super::*;

    /// A misspelt key would otherwise leave its method unsupported without a word.
    #[test]
    fn every_key_selects_a_method_of_the_jdk_or_adds_one() {
        let selects = |class: &'static str, key: &str| {
            let (name, prefix) = key.split_at(key.find('(').unwrap_or(key.len()));
            let releases = jdk::RELEASES.into_iter().map(|release| match jdk::class(class, release) {
                Some(listed) => listed.members().into_iter().flatten().collect(),
                None => crate::class::inherited_methods(class, release),
            });
            descriptor::is_method_descriptor(prefix)
                || releases
                    .flatten()
                    .any(|member| member.name == name && member.descriptor.starts_with(prefix))
        };
        let mut selecting = std::collections::BTreeMap::new();
        for blueprint in blueprints() {
            for (key, _) in blueprint.methods.iter().copied().flatten() {
                // Classes share tables, so a key needs only one class that has its method.
                *selecting.entry(*key).or_insert(false) |=
                    selects(blueprint.name, key.trim_start_matches("static "));
            }
        }
        selecting.retain(|_, selects| !*selects);
        assert!(selecting.is_empty(), "{selecting:?}");
    }

    #[test]
    fn no_class_has_two_blueprints() {
        let mut seen = std::collections::BTreeSet::new();
        let repeated: Vec<_> =
            blueprints().map(|blueprint| blueprint.name).filter(|name| !seen.insert(*name)).collect();
        assert!(repeated.is_empty(), "{repeated:?}");
    }
}
