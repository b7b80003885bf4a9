//! Gathers faults into findings, one for each error and class at fault, and decides how severe each is.

use std::collections::BTreeMap;

use loaderspec_classfile::names;
use loaderspec_model::{Cause, ClassPath, JarId, LoaderId, Rule};
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{Analysis, Fault};
use super::input::Catches;
use crate::finding::Severity;

/// How many conditions in libraries may lie on the way to an error. Libraries often refer to optional
/// dependencies, so fewer are allowed where a whole package is absent. `docs/check.md` has the evidence.
const MOST_CONDITIONS: u16 = 8;
const MOST_CONDITIONS_FOR_ABSENT_PACKAGE: u16 = 2;

/// A probe comes before the use that it guards, so the way to it can have only so many more conditions.
const PROBE_SLACK: u16 = 3;

/// The faults that make one finding.
pub struct Graded<'a> {
    /// The name of the class at fault.
    pub subject: &'a str,
    /// The faults, of which the first is the one to tell.
    pub faults: Vec<Fault<'a>>,
    /// Why it is not an error.
    pub excuse: Option<Excuse>,
    /// The package of a missing class, if there is nothing of that package.
    pub absent_package: Option<&'a str>,
}

/// Why a fault is not an error, from the weakest reason to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    Remote,
    Unreached,
    Latent,
    Optional,
    Probed,
    Caught,
}

impl<'a> Graded<'a> {
    pub fn key(&self) -> (&'a str, &'a str) {
        (self.faults[0].error, self.subject)
    }

    pub fn severity(&self) -> Severity {
        match self.excuse {
            None => Severity::Error,
            Some(Excuse::Remote | Excuse::Unreached | Excuse::Latent) => Severity::Warning,
            Some(Excuse::Optional | Excuse::Probed | Excuse::Caught) => Severity::Note,
        }
    }
}

/// The findings of an analysis, the most severe and the likeliest first.
pub fn grade<'a>(analysis: &Analysis<'a>) -> Vec<Graded<'a>> {
    let mut judge = Judge::new(analysis);
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (order, &fault) in analysis.faults.iter().enumerate() {
        let rank = (judge.excuse(&fault), fault.occasion.doubt, order);
        groups.entry((fault.error, subject(analysis, &fault))).or_default().push((rank, fault));
    }
    let mut graded = Vec::new();
    for ((_, subject), mut ranked) in groups {
        ranked.sort_by_key(|&(rank, _)| rank);
        let (rank, first) = ranked[0];
        let faults = ranked.into_iter().map(|(_, fault)| fault).collect();
        graded.push((
            rank,
            Graded { subject, faults, excuse: rank.0, absent_package: judge.absent_package(&first) },
        ));
    }
    graded.sort_by_key(|&(rank, _)| rank);
    graded.into_iter().map(|(_, graded)| graded).collect()
}

/// The duplicated or missing class, the one whose member is missing or out of reach, or the one that is refused.
fn subject<'a>(analysis: &Analysis<'a>, fault: &Fault<'a>) -> &'a str {
    let class = match fault.cause {
        Cause::Name(name, _) | Cause::Format(name, ..) => return name,
        Cause::Conflict(constraint, ..) => return constraint.name,
        Cause::Reference(_, reference) => return reference.class,
        Cause::Program => return "",
        Cause::Member(_, receiver) if fault.rule.family() == "selection" => receiver,
        Cause::Supertype(.., class) | Cause::Class(class) | Cause::Cast(_, class) => class,
        Cause::FinalMethod(.., member) | Cause::Code(member, _) => member.class,
        Cause::Unassignable(member, ..) | Cause::Member(member, _) => member.class,
    };
    &analysis.jvm[class].file.name
}

struct Judge<'j, 'a> {
    analysis: &'j Analysis<'a>,
    /// The classes that code names in a string or refers to under a handler, with the jar of that code
    /// and the conditions on the way to it.
    probes: FxHashMap<(String, Option<JarId>), u16>,
    visible_jars: FxHashMap<LoaderId, Vec<JarId>>,
    optional_imports: FxHashMap<JarId, FxHashSet<String>>,
}

impl<'j, 'a> Judge<'j, 'a> {
    fn new(analysis: &'j Analysis<'a>) -> Self {
        let mut judge = Self {
            analysis,
            probes: FxHashMap::default(),
            visible_jars: FxHashMap::default(),
            optional_imports: FxHashMap::default(),
        };
        let named =
            analysis.mentions.iter().map(|(&(name, jar), doubt)| (names::internal_name(name), jar, *doubt));
        let named = named.filter(|(name, ..)| !analysis.library.has_class(name));
        let caught = analysis.faults.iter().filter(|fault| is_probe(analysis, fault));
        let caught = caught
            .filter_map(|fault| Some((missing(fault)?.0.into(), judge.culprit(fault), fault.occasion.doubt)));
        for (name, jar, doubt) in named.chain(caught).collect::<Vec<_>>() {
            for probed in [library_of(&name), &name] {
                let conditions = judge.probes.entry((probed.to_owned(), jar)).or_insert(u16::MAX);
                *conditions = doubt.conditions.min(*conditions);
            }
        }
        judge
    }

    fn excuse(&mut self, fault: &Fault<'a>) -> Option<Excuse> {
        let (doubt, has_entries) = (fault.occasion.doubt, !self.analysis.entries.is_empty());
        let absent_package = self.absent_package(fault);
        let is_in_library = doubt.conditions > 0 || !has_entries && self.is_from_jar(fault);
        let most = match absent_package {
            Some(_) => MOST_CONDITIONS_FOR_ABSENT_PACKAGE,
            // One condition is all it takes to ask which release is running.
            None if self.is_missing_from_jdk(fault) => 0,
            None => MOST_CONDITIONS,
        };
        if is_caught(fault) {
            Some(Excuse::Caught)
        } else if doubt.is_conditional && self.is_probed(fault, absent_package.is_some()) {
            Some(Excuse::Probed)
        } else if is_in_library && absent_package.is_some_and(|package| self.is_optional(package, fault)) {
            Some(Excuse::Optional)
        } else if fault.is_latent {
            Some(Excuse::Latent)
        } else if doubt.conditions > most && (has_entries || absent_package.is_some()) {
            Some(if doubt.conditions == u16::MAX { Excuse::Unreached } else { Excuse::Remote })
        } else {
            None
        }
    }

    fn absent_package(&mut self, fault: &Fault<'a>) -> Option<&'a str> {
        let (name, loader) = missing(fault)?;
        let (package, library) = (names::package(name), self.analysis.library);
        let jars = self.visible_jars.entry(loader).or_insert_with(|| self.analysis.visible_jars(loader));
        let is_present =
            library.is_jdk_package(package) || jars.iter().any(|&jar| library.has_package(jar, package));
        (!is_present).then_some(package)
    }

    /// Whether the application, or a jar on the way, probes for the class or, if its package is absent, for
    /// any class of its library.
    fn is_probed(&self, fault: &Fault<'a>, is_absent: bool) -> bool {
        let Some((name, _)) = missing(fault) else { return false };
        let probed = if is_absent { library_of(name) } else { name };
        let chain = self.analysis.chain(fault.occasion);
        let callers = chain.iter().map(|place| self.analysis.jvm[place.method.class].jar);
        let own = self
            .analysis
            .own_jars
            .iter()
            .copied()
            .filter(|&jar| self.analysis.library.archive(jar).is_folder());
        let mut probes = callers
            .chain([self.culprit(fault)])
            .chain(own.map(Some))
            .filter_map(|jar| self.probes.get(&(probed.to_owned(), jar)));
        probes.any(|conditions| conditions.saturating_sub(PROBE_SLACK) <= fault.occasion.doubt.conditions)
    }

    /// Whether the OSGi header of the jar at fault calls the package optional.
    fn is_optional(&mut self, package: &str, fault: &Fault<'a>) -> bool {
        let Some(jar) = self.culprit(fault) else { return false };
        let header = self.analysis.library.archive(jar).manifest().attribute("Import-Package");
        self.optional_imports
            .entry(jar)
            .or_insert_with(|| optional_imports(header.unwrap_or_default()))
            .contains(package)
    }

    fn is_missing_from_jdk(&self, fault: &Fault<'a>) -> bool {
        match (fault.cause, missing(fault)) {
            (Cause::Reference(class, _), _) => self.analysis.jvm[class].jar.is_none(),
            (_, missing) => {
                missing.is_some_and(|(name, _)| self.analysis.library.is_jdk_package(names::package(name)))
            }
        }
    }

    fn is_from_jar(&self, fault: &Fault<'a>) -> bool {
        self.culprit(fault).is_some_and(|jar| !self.analysis.library.archive(jar).is_folder())
    }

    /// The jar of the class that cannot be linked, or else of the code that fails.
    fn culprit(&self, fault: &Fault<'a>) -> Option<JarId> {
        let Analysis { jvm, library, .. } = self.analysis;
        let unlinkable = fault.unlinkable.and_then(|(name, loader)| {
            jvm.loaders[loader.0].path.iter().copied().find(|&jar| library.find(jar, name).is_some())
        });
        unlinkable.or_else(|| jvm[fault.occasion.place?.method.class].jar)
    }
}

fn is_caught(fault: &Fault<'_>) -> bool {
    fault.occasion.doubt.catches.contains(Catches::kind_of(fault.error))
}

/// Whether a handler seems to be there for this very failure. One for everything is so only right around
/// it, in an initialiser or a test. One that sorts errors out is not, if the class that it guards is there.
fn is_probe<'a>(analysis: &Analysis<'a>, fault: &Fault<'a>) -> bool {
    let (catches, method) = (fault.occasion.doubt.catches, fault.occasion.place.map(|place| place.method));
    let is_test = method.is_some_and(|method| {
        let is_near =
            analysis.doubt_of(method).is_none_or(|doubt| !doubt.catches.contains(Catches::NO_CLASS));
        is_near && (method.name == names::CLINIT || method.descriptor.ends_with(")Z"))
    });
    let is_for_linkage = !catches.contains(Catches::SERVICE);
    let sorts_out = catches.contains(Catches::PARTLY) && fault.unlinkable.is_some();
    is_caught(fault) && (is_test || is_for_linkage) && !sorts_out
}

/// The class that was not found, and the loader that was asked.
pub fn missing<'a>(fault: &Fault<'a>) -> Option<(&'a str, LoaderId)> {
    match (fault.cause, fault.rule) {
        (Cause::Name(name, loader), Rule::LoadingNotFound) => Some((name, loader)),
        _ => None,
    }
}

/// The start of a class's package that is likely to stand for one library, such as `org/apache/log4j`.
pub fn library_of(class: &str) -> &str {
    let package = names::package(class);
    let parts = match package.split('/').take(3).collect::<Vec<_>>()[..] {
        ["org", "apache", "commons"] | ["com", "fasterxml", "jackson"] => 4,
        ["org" | "com" | "net" | "io", ..] => 3,
        _ => 2,
    };
    package.match_indices('/').nth(parts - 1).map_or(package, |(end, _)| &package[..end])
}

/// The packages of an `Import-Package` header that have the directive `resolution:=optional`.
fn optional_imports(header: &str) -> FxHashSet<String> {
    let mut is_quoted = false;
    let clauses = header.split(|c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    });
    let optional = clauses.filter(|clause| clause.replace(['"', ' '], "").contains("resolution:=optional"));
    let packages = optional.flat_map(|clause| clause.split(';')).filter(|part| !part.contains('='));
    packages.map(|package| package.trim().replace('.', "/")).collect()
}
