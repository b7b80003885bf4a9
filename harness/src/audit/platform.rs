//! What a loader does when a jar on its path bundles classes of the JDK.

use anyhow::Result;
use itertools::Itertools;
use loaderspec_classfile::names::binary_name;
use loaderspec_model::Pattern;

use super::block::Line;
use super::jars::Entries;
use super::order::Order;
use super::subject::{Place, Reply, Subject};
use super::{Fault, faults};
use crate::finding::{Finding, Severity};

/// Classes that only the JDK may define. Loaders protect by prefix, so there is one for each family of
/// packages. Since Java 9 the last two are the platform loader's.
const RESERVED: &str = "java/lang/String java/lang/reflect/Type java/util/ArrayList java/util/concurrent/Future \
    java/util/logging/Filter java/awt/Shape java/beans/Customizer java/io/File java/math/BigInteger java/net/URL \
    java/nio/file/Path java/rmi/Remote java/security/Key java/text/Format java/time/Clock java/sql/Date \
    java/net/http/HttpClient";

/// A class for each family in `javax`, where libraries most often bundle an API.
const STANDARD: &str = "javax/xml/namespace/QName javax/sql/DataSource javax/accessibility/Accessible \
    javax/annotation/processing/Processor javax/crypto/SecretKey javax/imageio/IIOException \
    javax/lang/model/AnnotatedConstruct javax/management/DynamicMBean javax/naming/Name javax/net/SocketFactory \
    javax/print/Doc javax/rmi/ssl/SslRMIClientSocketFactory javax/script/Bindings javax/security/auth/Destroyable \
    javax/security/sasl/SaslClient javax/smartcardio/Card javax/sound/midi/Receiver javax/swing/Icon \
    javax/tools/Tool javax/transaction/xa/Xid javax/xml/crypto/Data javax/xml/parsers/SAXParser \
    javax/xml/stream/Location javax/xml/transform/Source";

/// Classes that even careful containers leave unprotected. The last is the extension loader's on Java 8.
const OTHERS: &str = "org/w3c/dom/Node org/xml/sax/InputSource org/ietf/jgss/Oid com/sun/nio/zipfs/ZipInfo";

/// What became of a request for a bundled class.
pub(super) struct Probe {
    name: &'static str,
    /// The JDK's loader for it.
    home: Place,
    reply: Reply,
}

/// Bundles the classes, and asks for those that this JDK has.
pub(super) fn probe(subject: &mut Subject) -> Result<Vec<Probe>> {
    let names: Vec<_> =
        [RESERVED, STANDARD, OTHERS].into_iter().flat_map(str::split_ascii_whitespace).collect();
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
    fn is_reserved(&self) -> bool {
        self.name.starts_with("java/")
    }

    fn is_safe(&self) -> bool {
        self.reply.definer_of(self.name) == Some(self.home)
    }

    fn is_shadowed(&self) -> bool {
        self.reply.definer_of(self.name) == Some(Place::Own)
    }
}

/// One finding for `java.*`, and one for each of the JDK's loaders that is shadowed.
pub(super) fn findings(probes: &[Probe]) -> Vec<Finding> {
    let broken: Vec<_> = probes.iter().filter(|probe| probe.is_reserved() && !probe.is_safe()).collect();
    let mut java = breaking(&broken);
    let bootstrap = shadowing(&faults::SHADOWS_BOOTSTRAP, Place::Bootstrap, probes);
    let mut platform = shadowing(&faults::SHADOWS_PLATFORM, Place::Platform, probes);

    // A loader that puts its path before the platform loader also tries to define that loader's part of
    // `java.*`. That is one fault with one fix.
    let is_symptom = |probe: &&Probe| {
        probe.home == Place::Platform && probe.reply.error().as_deref() == Some("SecurityException")
    };
    let cause = platform.as_mut().filter(|finding| finding.severity == Severity::Error);
    if let Some(cause) = cause.filter(|_| broken.iter().all(is_symptom)) {
        cause.notes.extend(java.take().map(|symptom| symptom.message));
    }
    [java, bootstrap, platform].into_iter().flatten().collect()
}

fn breaking(broken: &[&Probe]) -> Option<Finding> {
    let (first, name) = broken.first().map(|first| (first, binary_name(first.name)))?;
    let message = format!("asked for {name} while a jar bundles one, the loader {}", first.reply);
    let mut finding = faults::JAVA_PACKAGE.about(&name, message, Some(&first.reply));
    finding.members = broken.iter().map(|probe| binary_name(probe.name)).collect();
    Some(finding)
}

fn shadowing(fault: &Fault, home: Place, probes: &[Probe]) -> Option<Finding> {
    let shadowed = probes.iter().filter(|probe| probe.home == home && probe.is_shadowed());
    let members: Vec<_> = shadowed.map(|probe| binary_name(probe.name)).collect();
    let name = members.first()?;
    let mut finding = fault.about(name, format!("a bundled {name} shadows that of {home}"), None);
    if !name.starts_with("javax.") {
        finding.severity = Severity::Note;
    }
    Some(Finding { members, ..finding })
}

/// Puts the lookups in the JDK that the loader makes by itself before its other lines.
pub(super) fn add_lines(lines: &mut Vec<Line>, probes: &[Probe], orders: &[Order]) {
    let probes: Vec<_> = probes.iter().filter(|probe| !probe.is_reserved()).collect();
    let delegates_first = |probe: &Probe| {
        let order = orders.iter().rfind(|order| order.region.0.matches(probe.name));
        order.and_then(|order| order.places.first()).is_some_and(|&first| first != Place::Own)
    };
    let unexplained = probes.iter().filter(|probe| probe.is_safe() && !delegates_first(probe));
    let (wholesale, filtered): (Vec<&Probe>, Vec<_>) =
        unexplained.partition(|probe| protects(&Pattern::Tree("".into()), probe.home, &probes));

    if let Some(place) = filtered.iter().map(|probe| probe.home).min() {
        let only = filtered
            .iter()
            .sorted_by_key(|probe| probe.name)
            .map(|probe| widest_filter(probe, place, &probes));
        lines.insert(0, Line { only: only.dedup().collect(), ..Line::unfiltered(place) });
    }
    if let Some(place) = wholesale.iter().map(|probe| probe.home).min() {
        lines.insert(0, Line::unfiltered(place));
    }
}

/// Whether the probes agree with a lookup in `place` for all of `pattern`. The platform loader asks the
/// bootstrap loader, so a line for it protects the classes of both.
fn protects(pattern: &Pattern, place: Place, probes: &[&Probe]) -> bool {
    probes.iter().all(|probe| probe.is_safe() || probe.home < place || !pattern.matches(probe.name))
}

/// The widest protected tree around a safe class. One class alone is no evidence for a tree.
fn widest_filter(safe: &Probe, place: Place, probes: &[&Probe]) -> Pattern {
    let trees = safe.name.match_indices('/').map(|(slash, _)| Pattern::Tree(safe.name[..slash].into()));
    trees
        .filter(|tree| probes.iter().filter(|probe| probe.is_safe() && tree.matches(probe.name)).count() > 1)
        .find(|tree| protects(tree, place, probes))
        .unwrap_or_else(|| Pattern::Class(safe.name.into()))
}
