//! What a loader does when a jar on its path bundles classes of the JDK.

use anyhow::Result;
use loaderspec_classfile::names::binary_name;
use loaderspec_model::Pattern;

use super::block::Line;
use super::jars::Entries;
use super::order::Order;
use super::subject::{Place, Reply, Subject};
use super::{Fault, faults};
use crate::finding::{Finding, Severity};

const RESERVED: &str = "java/lang/String";

/// Classes in `javax`, where libraries most often bundle an API. Since Java 9 the second is the platform loader's.
const STANDARD: [&str; 2] = ["javax/xml/namespace/QName", "javax/sql/DataSource"];

/// Classes that even careful containers leave unprotected. The last is the extension loader's on Java 8.
const OTHERS: [&str; 4] =
    ["org/w3c/dom/Node", "org/xml/sax/InputSource", "org/ietf/jgss/Oid", "com/sun/nio/zipfs/ZipInfo"];

/// What became of a request for a bundled class.
pub(super) struct Probe {
    name: &'static str,
    /// The JDK's loader for it.
    home: Place,
    reply: Reply,
}

/// Bundles the classes, and asks for those that this JDK has.
pub(super) fn probe(subject: &mut Subject) -> Result<Vec<Probe>> {
    let names = [&[RESERVED][..], &STANDARD, &OTHERS].concat();
    let mut bundled = Entries::default();
    names.iter().for_each(|name| bundled.class(name));
    subject.with_loader(&bundled, &Entries::default(), |subject| {
        let mut probes = Vec::new();
        for name in names {
            if let Some(home) = Place::parse(&subject.command(&format!("jdk {}", binary_name(name)))?) {
                probes.push(Probe {
                    name,
                    home,
                    reply: subject.ask(&format!("loadClass {}", binary_name(name)))?,
                });
            }
        }
        Ok(probes)
    })
}

impl Probe {
    fn is_safe(&self) -> bool {
        self.reply.definer_of(self.name) == Some(self.home)
    }

    fn is_shadowed(&self) -> bool {
        self.reply.definer_of(self.name) == Some(Place::Own)
    }
}

/// One finding for `java.*`, and one for each of the JDK's loaders that is shadowed.
pub(super) fn findings(probes: &[Probe]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for probe in probes.iter().filter(|probe| probe.name == RESERVED && !probe.is_safe()) {
        let message =
            format!("asked for java.lang.String while a jar bundles one, the loader {}", probe.reply);
        findings.push(faults::JAVA_PACKAGE.about(&binary_name(probe.name), message, Some(&probe.reply)));
    }
    for (home, fault) in
        [(Place::Bootstrap, faults::SHADOWS_BOOTSTRAP), (Place::Platform, faults::SHADOWS_PLATFORM)]
    {
        let shadowed: Vec<_> =
            probes.iter().filter(|probe| probe.home == home && probe.is_shadowed()).collect();
        findings.extend(shadowing(&fault, &shadowed));
    }
    findings
}

fn shadowing(fault: &Fault, shadowed: &[&Probe]) -> Option<Finding> {
    let (first, name) = shadowed.first().map(|first| (first, binary_name(first.name)))?;
    let mut finding = fault.about(&name, format!("a bundled {name} shadows that of {}", first.home), None);
    finding.members = shadowed.iter().map(|probe| binary_name(probe.name)).collect();
    if !STANDARD.contains(&first.name) {
        finding.severity = Severity::Note;
    }
    Some(finding)
}

/// Puts the lookups in the JDK that the loader makes by itself before its other lines.
pub(super) fn add_lines(lines: &mut Vec<Line>, probes: &[Probe], orders: &[Order]) {
    let delegates_first = |probe: &Probe| {
        let order = orders.iter().rfind(|order| order.region.0.matches(probe.name));
        order.and_then(|order| order.places.first()).is_some_and(|&first| first != Place::Own)
    };
    let unexplained =
        probes.iter().filter(|probe| probe.name != RESERVED && probe.is_safe() && !delegates_first(probe));
    // The platform loader asks the bootstrap loader, so a line for it protects the classes of both.
    let is_protected =
        |home| probes.iter().all(|probe| probe.home < home || probe.name == RESERVED || probe.is_safe());
    let (wholesale, singly): (Vec<_>, Vec<_>) = unexplained.partition(|probe| is_protected(probe.home));

    if let Some(place) = singly.iter().map(|probe| probe.home).min() {
        let only = singly.iter().map(|probe| Pattern::Class(probe.name.into())).collect();
        lines.insert(0, Line { only, ..Line::unfiltered(place) });
    }
    if let Some(place) = wholesale.iter().map(|probe| probe.home).min() {
        lines.insert(0, Line::unfiltered(place));
    }
}
