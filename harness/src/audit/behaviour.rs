//! The probes that need one instance each: resources, closing, and at last collection.

use anyhow::{Context, Result};
use loaderspec_classfile::names::binary_name;

use super::faults;
use super::jars::{Entries, Form};
use super::order::Order;
use super::subject::{Place, Subject};
use crate::finding::{Finding, Severity};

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

/// Whether every loader that has been disposed of can be collected, with those that defined classes for it.
pub(super) fn collection(subject: &mut Subject) -> Result<Option<Finding>> {
    let mut control = Entries::default();
    control.class("Control");
    let control = subject.write(Form::Jar, &control)?;
    let message = "a loader that has been disposed of cannot be collected".to_owned();
    let mut finding = faults::LEAK.about(&subject.class, message, None);
    match subject.command(&format!("collect {control} Control"))?.as_str() {
        "none" => return Ok(None),
        "helper" => {
            finding.message =
                "the loader that defined the classes of a disposed loader cannot be collected".into();
        }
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
