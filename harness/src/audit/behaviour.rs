//! The probes that need one instance each: resources, closing, racing threads, and at last collection.

use anyhow::{Context, Result};
use loaderspec_classfile::names::binary_name;

use super::faults;
use super::jars::{Entries, Form};
use super::order::Order;
use super::subject::{Place, Reply, Subject};
use crate::finding::{Finding, Severity};

/// How many classes the threads race for, when the interleaving is forced and when it is left to luck.
const FORCED_ROUNDS: usize = 6;
const CROWD_ROUNDS: usize = 400;

/// Offers a resource on both paths, in a region where the loader finds classes on its own.
pub(super) fn resources(subject: &mut Subject, order: &Order) -> Result<Option<Finding>> {
    let name = order.region.class("resource.txt");
    let [own, parents] =
        [Place::Own, Place::Parent].map(|place| Entries(vec![(name.clone(), place.word().into())]));
    let for_classes = order.first_of_own_and_parent().unwrap_or(Place::Own);
    let (mut differing, mut for_resources) = (Vec::new(), for_classes);
    subject.with_loader(&own, &parents, |subject| {
        for method in ["getResource", "getResourceAsStream", "getResources"] {
            let found = subject.command(&format!("resource {method} {name}"));
            let found = Place::parse(&found.with_context(|| format!("{method} failed"))?);
            if let Some(place) = found.filter(|&place| place != for_classes) {
                differing.push(method);
                for_resources = place;
            }
        }
        Ok(())
    })?;
    let message = format!(
        "classes come first from {for_classes}, but resources from {for_resources} in {}",
        differing.join(", ")
    );
    Ok((!differing.is_empty()).then(|| faults::RESOURCE_ORDER.about(&subject.class, message, None)))
}

/// Closes a loader that has been used, and asks it for another class.
pub(super) fn closing(subject: &mut Subject, order: &Order) -> Result<Option<Finding>> {
    let [before, after] = ["BeforeClose", "AfterClose"].map(|simple| order.region.class(simple));
    let mut own = Entries::default();
    [&before, &after].into_iter().for_each(|name| own.class(name));
    let loads = subject.with_loader(&own, &Entries::default(), |subject| {
        subject.for_name(&before)?;
        let was_closed = subject.let_go("close")? == "true";
        Ok(was_closed
            && subject.ask(&format!("loadClass {}", binary_name(&after)))?.definer_of(&after).is_some())
    })?;
    let message = "the loader still defines new classes after close()".to_owned();
    Ok(loads.then(|| faults::LOADS_AFTER_CLOSE.about(&subject.class, message, None)))
}

/// Whether every loader that has been disposed of can be collected.
pub(super) fn collection(subject: &mut Subject) -> Result<Option<Finding>> {
    let mut control = Entries::default();
    control.class("Control");
    let control = subject.write(Form::Jar, &control)?;
    let message = "a loader that has been disposed of cannot be collected".to_owned();
    let mut finding = faults::LEAK.about(&subject.class, message, None);
    match subject.command(&format!("collect {control} Control"))?.as_str() {
        "0" => return Ok(None),
        "unknown" => {
            finding.severity = Severity::Note;
            finding.message =
                "leaks cannot be told, since this JVM does not collect even a URLClassLoader".into();
            finding.fix = Some("Audit on a JVM that unloads classes.".into());
        }
        _ => {}
    }
    Ok(Some(finding))
}

/// Races threads in one loader. This comes last, since a deadlock may leave the whole JVM of no use.
/// `is_cached` says that a second request on one thread works: if not, a race shows nothing new.
pub(super) fn threads(subject: &mut Subject, order: &Order, is_cached: bool) -> Result<Vec<Finding>> {
    let prefix = |kind: &str| order.region.class(&format!("Raced_{kind}"));
    let (mut own, mut parents) = (Entries::default(), Entries::default());
    for round in 0..FORCED_ROUNDS {
        let name = format!("{}{round}", prefix("superclass"));
        own.subclass(&name, &format!("{name}Base"));
        parents.class(&format!("{name}Base"));
        own.class(&format!("{}{round}", prefix("monitor")));
    }
    let sees_parent = order.places.contains(&Place::Parent);
    for round in 0..CROWD_ROUNDS {
        own.class(&format!("{}{round}", prefix("crowd")));
        let name = format!("{}{round}", prefix("scatter"));
        match round % 3 {
            1 if sees_parent => parents.class(&name),
            2 if sees_parent => own.subclass(&name, &format!("{}{}", prefix("scatter"), round - 1)),
            _ => own.class(&name),
        }
    }
    subject.create(&own, &parents)?;

    let is_parallel = subject.command("parallel")? == "true";
    let message = "the loader is not parallel capable, so the JVM locks all of it for every class".to_owned();
    let mut findings =
        Vec::from_iter((!is_parallel).then(|| faults::NOT_PARALLEL.about(&subject.class, message, None)));
    let races = [
        ("monitor", FORCED_ROUNDS, !is_parallel),
        ("superclass", FORCED_ROUNDS, sees_parent),
        ("crowd", CROWD_ROUNDS, true),
        ("scatter", CROWD_ROUNDS, true),
    ];
    for (kind, rounds, _) in races.into_iter().filter(|&(.., applies)| applies && is_cached) {
        let reply = subject.command(&format!("race {kind} {} {rounds}", binary_name(&prefix(kind))))?;
        if let Some(places) = reply.strip_prefix("deadlock") {
            let message = "threads that ask for classes at the same time deadlock".to_owned();
            let mut finding = faults::DEADLOCK.about(&subject.class, message, None);
            finding.notes =
                places.split_whitespace().map(|place| format!("a thread waits at {place}")).collect();
            findings.push(finding);
            return Ok(findings);
        }
        if reply != "ok" {
            findings.push(race(&subject.class, Reply::parse(&reply).as_ref()));
            break;
        }
    }
    subject.dispose()?;
    Ok(findings)
}

fn race(class: &str, reply: Option<&Reply>) -> Finding {
    let what = match reply {
        Some(reply) if reply.error().as_deref() == Some("LinkageError") => {
            "makes a duplicate definition".to_owned()
        }
        Some(reply) => reply.to_string(),
        None => "returns two classes for one name".to_owned(),
    };
    faults::RACE.about(class, format!("under racing threads the loader {what}"), reply)
}
