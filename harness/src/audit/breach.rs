//! The ways in which an answer to a request can be wrong, whatever the loader's order.

use std::mem;

use itertools::Itertools;
use loaderspec_classfile::names::binary_name;
use loaderspec_model::Name;

use super::faults;
use super::subject::{Place, Reply};
use crate::finding::Finding;

/// A wrong answer to a request for a name. No block describes a loader that gives one.
pub(super) enum Breach {
    /// A request gave something other than the class or a `ClassNotFoundException`.
    BadAnswer(Name, Reply),
    /// A request gave this, although the loader already had the class.
    Changed(Name, Reply),
    /// A request gave this for a class whose superclasses are the loader's own.
    Nested(Reply),
    /// The loader defined the class itself, from a file that belongs to this place.
    Copied(Name, Place),
    /// The answer came of another instance's path, as this phrase says.
    Shared(Name, &'static str),
}

/// One finding for each kind of breach by the loaders of `class`.
pub(super) fn findings(breaches: &[Breach], class: &str) -> Vec<Finding> {
    let kind = |breach: &&Breach| {
        let reply = match breach {
            Breach::BadAnswer(_, reply) | Breach::Changed(_, reply) => Some(mem::discriminant(reply)),
            Breach::Nested(_) | Breach::Copied(..) | Breach::Shared(..) => None,
        };
        (mem::discriminant(*breach), reply)
    };
    breaches.iter().unique_by(kind).map(|breach| breach.finding(class)).collect()
}

impl Breach {
    fn finding(&self, class: &str) -> Finding {
        match self {
            Self::BadAnswer(name, reply) => {
                let message = format!(
                    "asked for {}, the loader {reply} instead of giving that class or a ClassNotFoundException",
                    binary_name(name)
                );
                faults::BAD_ANSWER.about(class, message, Some(reply))
            }
            Self::Changed(name, reply) => {
                let what = match reply {
                    Reply::Class { .. } => "returns another class".into(),
                    _ => reply.to_string(),
                };
                let message = format!("on a second request for {}, the loader {what}", binary_name(name));
                faults::SECOND_REQUEST.about(class, message, Some(reply))
            }
            Self::Nested(reply) => {
                let message = format!(
                    "asked for a class whose superclasses are in its own package, the loader {reply}"
                );
                faults::NESTING.about(class, message, Some(reply))
            }
            Self::Copied(name, place) => {
                let message = format!(
                    "the loader defines its own {} from the class file of {place}, so the two cannot share it",
                    binary_name(name)
                );
                let mut finding = faults::COPIED_CLASS.about(class, message, None);
                finding.notes.push("the block shows whose file is read, not who defines the class".into());
                finding
            }
            Self::Shared(name, what) => {
                let message = format!("asked for {}, the loader {what}", binary_name(name));
                faults::SHARED_CACHE.about(class, message, None)
            }
        }
    }
}
