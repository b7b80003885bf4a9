//! Whether what one instance of the loader has found, or has missed, changes the answers of another.

use anyhow::Result;
use loaderspec_classfile::names::binary_name;

use super::breach::Breach;
use super::jars::Entries;
use super::order::Order;
use super::subject::Subject;

/// Uses a second loader while a first is open, since `close` may empty a cache that they share.
///
/// A factory need not cope with two loaders, so only an answer that points to the other loader counts:
/// not a failure to create or dispose of one, nor an exception, nor a leak.
pub(super) fn probe(subject: &mut Subject, order: &Order) -> Result<()> {
    let [own, parents, late, foreign] = ["OwnOfEach", "ParentsOfEach", "MissedByFirst", "OnlyInSecond"]
        .map(|simple| order.region.class(simple));
    let jar = |origin, names: &[&String]| {
        let mut entries = Entries::default();
        names.iter().for_each(|name| entries.marked_class(name, origin));
        entries
    };
    let load = |subject: &mut Subject, name: &str| subject.ask(&format!("loadClass {}", binary_name(name)));
    let mut shared = None;

    subject.create(&jar("first", &[&own]), &jar("first", &[&parents]))?;
    for name in [&own, &parents, &late] {
        load(subject, name)?;
    }
    if subject.create(&jar("second", &[&own, &late, &foreign]), &jar("second", &[&parents])).is_ok() {
        if subject.origin(&foreign)?.is_some() && load(subject, &late)?.is_not_found() {
            shared = Some((&late, "does not find it, since another instance did not"));
        }
        for name in [&parents, &own] {
            if subject.origin(name)?.as_deref() == Some("first") {
                shared = Some((name, "gives another instance's class in place of its own"));
            }
        }
        // Instances may serve each other by design, but not once they have been disposed of.
        subject.command("dispose")?;
        if subject.origin(&foreign)?.as_deref() == Some("second") {
            shared = Some((&foreign, "gives another instance's class instead of a ClassNotFoundException"));
        }
    }
    subject.command("dispose")?;
    subject.breaches.extend(shared.map(|(name, what)| Breach::Shared(name.into(), what)));
    Ok(())
}
