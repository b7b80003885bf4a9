//! Requests that overlap in one loader, on several threads or on one. `Race.java` has the kinds of round.

use anyhow::Result;
use loaderspec_classfile::names::binary_name;
use loaderspec_model::Pattern;

use super::breach::Breach;
use super::faults::{self, Fault};
use super::jars::Entries;
use super::order::Order;
use super::subject::{Place, Reply, Subject};
use crate::finding::Finding;

/// How many classes the threads race for, when the interleaving is forced and when it is left to luck.
const FORCED_ROUNDS: usize = 6;
const PACKAGE_ROUNDS: usize = 2;
const CROWD_ROUNDS: usize = 400;

/// Enough superclasses that two of them share a bucket of any hash table that the loader keeps.
const DEPTH: usize = 40;

/// Races threads in one loader. This comes last, since a deadlock may leave the whole JVM of no use.
/// `is_sound` says that requests on one thread work: if not, a race shows nothing new.
pub(super) fn run(subject: &mut Subject, order: &Order, is_sound: bool) -> Result<Vec<Finding>> {
    let prefix = |kind: &str| order.region.class(&format!("raced_{kind}"));
    let (mut own, mut parents) = (Entries::default(), Entries::default());
    for round in 0..FORCED_ROUNDS {
        let name = format!("{}{round}", prefix("superclass"));
        own.subclass(&name, &format!("{name}Base"));
        parents.class(&format!("{name}Base"));
        own.class(&format!("{}{round}", prefix("monitor")));
    }
    // Each of these rounds needs a new package, which a region of one package does not have.
    let has_packages = matches!(order.region.0, Pattern::Tree(_));
    for round in 0..PACKAGE_ROUNDS {
        for class in ["_definer/Any", "/First", "/Second"] {
            own.class(&format!("{}{round}{class}", prefix("package")));
        }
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
        ("package", PACKAGE_ROUNDS, has_packages),
        ("crowd", CROWD_ROUNDS, true),
        ("scatter", CROWD_ROUNDS, true),
    ];
    for (kind, rounds, _) in races.into_iter().filter(|&(.., applies)| applies && is_sound) {
        let reply = subject.command(&format!("race {kind} {} {rounds}", binary_name(&prefix(kind))))?;
        if let Some(places) = reply.strip_prefix("deadlock") {
            let message = "threads that ask for classes at the same time deadlock";
            findings.push(deadlock(&faults::DEADLOCK, &subject.class, message, places));
            return Ok(findings);
        }
        if reply != "ok" {
            findings.push(race(&subject.class, kind, Reply::parse(&reply).as_ref()));
            break;
        }
    }
    subject.dispose()?;
    Ok(findings)
}

/// Asks for a class whose superclasses are all the loader's own, so that the JVM enters the loader again while
/// it is defining. Gives a finding if that blocks, after which the JVM is of no more use.
pub(super) fn nest(subject: &mut Subject, order: &Order) -> Result<Option<Finding>> {
    let (prefix, mut own) = (order.region.class("Nested"), Entries::default());
    (0..DEPTH).for_each(|level| own.subclass(&format!("{prefix}{level}"), &format!("{prefix}{}", level + 1)));
    own.class(&format!("{prefix}{DEPTH}"));
    subject.create(&own, &Entries::default())?;
    let reply = subject.command(&format!("race alone {} 1", binary_name(&prefix)))?;
    if let Some(places) = reply.strip_prefix("deadlock") {
        let message =
            "the loader blocks when the JVM asks it for the superclass of a class that it is defining";
        return Ok(Some(deadlock(&faults::SELF_DEADLOCK, &subject.class, message, places)));
    }
    subject.breaches.extend(Reply::parse(&reply).map(Breach::Nested));
    subject.dispose().map(|()| None)
}

fn deadlock(fault: &Fault, class: &str, message: &str, places: &str) -> Finding {
    let notes = places.split_whitespace().map(|place| format!("a thread waits at {place}")).collect();
    Finding { notes, ..fault.about(class, message.to_owned(), None) }
}

fn race(class: &str, kind: &str, reply: Option<&Reply>) -> Finding {
    let (fault, what) = match (kind, reply.and_then(Reply::error).as_deref()) {
        (_, Some("LinkageError")) => (faults::RACE, "makes a duplicate definition".into()),
        ("package", Some("IllegalArgumentException")) => {
            (faults::PACKAGE_RACE, "defines a package twice".into())
        }
        _ => {
            (faults::RACE, reply.map_or_else(|| "returns two classes for one name".into(), Reply::to_string))
        }
    };
    fault.about(class, format!("under racing threads the loader {what}"), reply)
}
