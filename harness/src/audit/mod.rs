//! Tests a user's own class loader on a real JVM. See `docs/audit.md`.

mod behaviour;
mod block;
mod breach;
mod declared;
mod faults;
mod instances;
mod jars;
mod order;
mod platform;
mod races;
mod regions;
mod subject;
mod trial;

use std::mem;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use loaderspec_model::Name;
use serde::Serialize;

use self::block::Line;
use self::breach::Breach;
pub use self::declared::Declared;
use self::faults::Fault;
use self::jars::Form;
use self::order::Order;
use self::regions::Region;
use self::subject::{Place, Subject};
use crate::finding::Finding;
use crate::java::Java;

/// What to audit.
pub struct Audit {
    /// The binary name of the loader's class, or of a class with a static method `create`.
    pub class: String,
    /// Where that class is.
    pub class_path: Vec<PathBuf>,
    /// The JVM to run it on.
    pub java: Java,
    /// The order that it is supposed to have.
    pub declared: Option<Declared>,
    /// Further packages, in internal form, that it may treat in their own way.
    pub packages: Vec<Name>,
}

/// What an audit found.
#[derive(Serialize)]
pub struct Report {
    /// The findings, most severe first.
    pub findings: Vec<Finding>,
    /// The delegation order, as the text of a `.loaders` file.
    pub loader: String,
}

impl Audit {
    /// Runs the audit. This executes the user's code.
    pub fn run(&self) -> Result<Report> {
        let declared = self.declared.iter().flat_map(Declared::packages);
        let guessed = regions::guess(&self.class, &self.class_path);
        let regions = Region::all(self.packages.iter().cloned().chain(declared).chain(guessed));
        let subject = &mut Subject::start(
            &self.java,
            &self.class,
            &self.class_path,
            &order::entries(&regions, Place::App),
        )?;

        let orders = infer_orders(subject, &regions)?;
        let Some(usual) = orders.iter().find(|order| order.has_own_path()) else {
            let class = &subject.class;
            ensure!(
                !subject.breaches.is_empty(),
                "{class} defines no class from its path, be that a jar or a folder"
            );
            return Ok(Report {
                findings: breach::findings(&subject.breaches, class),
                loader: deployment(&block::lines(&orders), class, true),
            });
        };
        let bundled = platform::probe(subject)?;
        let mut lines = block::lines(&orders);
        platform::add_lines(&mut lines, &bundled, &orders);

        let mut findings = platform::findings(&bundled);
        findings.extend(self.declared.as_ref().and_then(|declared| declared.check(&orders, &subject.class)));
        if let Some(blocked) = races::nest(subject, usual)? {
            findings.insert(0, blocked);
            return Ok(Report { findings, loader: deployment(&lines, &subject.class, true) });
        }
        let unmodelled =
            if subject.breaches.is_empty() { trial::run(subject, &lines, &orders, usual)? } else { None };
        findings.extend(behaviour::resources(subject, usual)?);
        findings.extend(behaviour::closing(subject, usual)?);
        findings.extend(behaviour::collection(subject)?);
        // This follows the collection, since two loaders at once may make a sound factory leak.
        instances::probe(subject, usual)?;
        // The model has no loader that breaks the contract, so a breach explains any difference from it.
        findings.extend(unmodelled.filter(|_| subject.breaches.is_empty()));
        findings.extend(breach::findings(&subject.breaches, &subject.class));
        let is_cached = !subject.breaches.iter().any(|breach| matches!(breach, Breach::Changed(..)));
        let nests = !subject.breaches.iter().any(|breach| matches!(breach, Breach::Nested(_)));
        findings.extend(races::run(subject, usual, is_cached && nests)?);
        findings.extend(subject.disposal_failure.as_ref().map(|thrown| {
            faults::DISPOSAL_FAILS.about(
                &subject.class,
                format!("letting go of the loader throws {thrown}"),
                None,
            )
        }));

        findings.sort_by_key(|finding| finding.severity);
        Ok(Report { findings, loader: deployment(&lines, &subject.class, is_cached) })
    }
}

/// The order of each region. A loader that can do nothing with a jar is given folders from here on.
fn infer_orders(subject: &mut Subject, regions: &[Region]) -> Result<Vec<Order>> {
    let [own, parents] = [Place::Own, Place::Parent].map(|place| order::entries(regions, place));
    let infer =
        |subject: &mut Subject| subject.with_loader(&own, &parents, |subject| order::infer(subject, regions));
    let works = |orders: &Result<Vec<Order>>| {
        orders.as_ref().is_ok_and(|orders| orders.iter().any(Order::has_own_path))
    };

    let with_jar = infer(subject);
    if works(&with_jar) {
        return with_jar;
    }
    let breaches = mem::take(&mut subject.breaches);
    subject.form = Form::Folder;
    let with_folder = infer(subject);
    if works(&with_folder) {
        return with_folder;
    }
    subject.breaches = breaches;
    with_jar
}

/// The block, with `app` standing for the parent unless the loader also turns to the real `app`.
fn deployment(lines: &[Line], class: &str, is_cached: bool) -> String {
    let uses_app = lines.iter().any(|line| line.place == Place::App);
    let parent = if uses_app { "host" } else { "app" };
    let mut loader = block::declaration(lines, parent);
    loader.uncached = !is_cached;
    let host = if uses_app { "loader host {}\n" } else { "" };
    format!(
        "# {}, where `{parent}` stands for the parent that it is given\n{host}{loader}\n",
        class.escape_debug()
    )
}
