//! Takes the model through a program, and collects what fails.
//!
//! The model is asked to record loading constraints but not to enforce them. A JVM stops at the first
//! violation, and which one that is depends on the order of loading; this way all of them come to light.

mod casts;
mod constraints;
mod dispatch;
mod doubt;
mod interfaces;
mod literals;
mod reach;
mod reflection;
mod sites;
mod sweep;
mod tracer;
mod values;

use anyhow::{Result, bail};
use loaderspec_classfile::names;
use loaderspec_model::{
    Abrupt, Cause, ClassId, JarId, Jvm, Loader, LoaderId, Member, Name, Profile, Rule, Status,
};
use rustc_hash::{FxHashMap, FxHashSet};

pub use doubt::{Doubt, Occasion, Place};

use super::input::{Library, Outline};

/// Something that the model threw, or would.
#[derive(Clone, Copy)]
pub struct Fault<'a> {
    /// The name of the throwable's class.
    pub error: &'a str,
    pub rule: Rule,
    pub cause: Cause<'a>,
    pub occasion: Occasion<'a>,
    /// The class that it keeps from being loaded or linked, with the loader that was asked.
    pub unlinkable: Option<(&'a str, LoaderId)>,
    /// Whether it takes a load or a value for which there is no evidence.
    pub is_latent: bool,
}

/// A method, in a form that can be hashed.
type MethodKey = (ClassId, Option<u16>);

fn key(method: Member<'_>) -> MethodKey {
    (method.class, method.index)
}

pub struct Analysis<'a> {
    pub jvm: Jvm<'a>,
    pub library: &'a Library<'a>,
    pub entries: &'a [(Name, LoaderId)],
    pub faults: Vec<Fault<'a>>,
    /// The strings in the code that name a class, by the jar that has the string, with their least doubt.
    pub mentions: FxHashMap<(&'a str, Option<JarId>), Doubt>,
    /// The likeliest occasion on which each method runs.
    reached: FxHashMap<MethodKey, Occasion<'a>>,
    /// What keeps each class from being linked.
    link_faults: FxHashMap<ClassId, Vec<Fault<'a>>>,
    /// The jars and folders that hold nothing but the application's own code.
    pub own_jars: FxHashSet<JarId>,
    agenda: reach::Agenda<'a>,
    dispatch: dispatch::Dispatch<'a>,
    history: constraints::History<'a>,
    flows: casts::Flows<'a>,
    /// The offsets of the class literals that each method only looks at.
    looked_at: FxHashMap<MethodKey, FxHashSet<u16>>,
    /// What the model could not do, which voids the analysis.
    unsupported: Option<String>,
}

impl<'a> Analysis<'a> {
    pub fn run(
        library: &'a Library<'a>,
        loaders: &'a [Loader],
        entries: &'a [(Name, LoaderId)],
    ) -> Result<Self> {
        // A failure that is not remembered is told each time by the rule that causes it.
        let waived = [Rule::ConstraintImmediate, Rule::ConstraintDeferred, Rule::ResolutionSticky];
        let profile = waived.into_iter().fold(library.platform.profile(), Profile::without);
        let mut analysis = Self {
            jvm: Jvm::new(profile, loaders, library),
            library,
            entries,
            faults: Vec::new(),
            mentions: FxHashMap::default(),
            reached: FxHashMap::default(),
            link_faults: FxHashMap::default(),
            own_jars: own_jars(library, loaders, entries),
            agenda: Default::default(),
            dispatch: Default::default(),
            history: Default::default(),
            flows: Default::default(),
            looked_at: FxHashMap::default(),
            unsupported: None,
        };
        analysis.jvm.narrating = true;
        analysis.flows.is_needed =
            loaders.iter().skip(LoaderId::APP.0 + 1).any(|loader| !loader.path.is_empty());
        if entries.is_empty() {
            analysis.check_every_class();
        } else {
            analysis.check_reachable_code();
            analysis.check_reached_interface_values();
        }
        analysis.check_casts();
        analysis.check_constraints();
        match analysis.unsupported {
            Some(what) => bail!("the model does not support {what}"),
            None => Ok(analysis),
        }
    }

    /// The method that was running on an occasion, and those that called it, from the entry point on.
    pub fn chain(&self, occasion: Occasion<'a>) -> Vec<Place<'a>> {
        let caller = |place: &Place<'a>| self.reached.get(&key(place.method))?.place;
        let mut chain: Vec<_> = std::iter::successors(occasion.place, caller).collect();
        chain.reverse();
        chain
    }

    /// The doubt that a method runs, if it was reached.
    pub fn doubt_of(&self, method: Member<'a>) -> Option<Doubt> {
        self.reached.get(&key(method)).map(|occasion| occasion.doubt)
    }

    /// Whether a class is the application's own rather than a library's. In the jar of an entry class,
    /// which may have libraries merged into it, that goes by the first two parts of the package.
    pub fn is_own(&self, class: ClassId) -> bool {
        let organisation = |name| names::package(name).split('/').take(2);
        let (name, Some(jar)) = (&self.jvm[class].name, self.jvm[class].jar) else { return false };
        self.own_jars.contains(&jar)
            || self.entries.iter().any(|(entry, _)| {
                self.library.name_in(jar, entry).is_some()
                    && organisation(entry).zip(organisation(name)).all(|(a, b)| a == b)
            })
    }

    /// The outline of a class that comes from a jar.
    fn outline(&self, class: ClassId) -> Option<&'a Outline> {
        self.library.outline(self.jvm[class].jar?, &self.jvm[class].name)
    }

    /// Has the model do something on an occasion, and keeps what it throws as a fault.
    fn attempt<T>(
        &mut self,
        occasion: Occasion<'a>,
        operation: impl FnOnce(&mut Jvm<'a>) -> Result<T, Abrupt<'a>>,
    ) -> Option<T> {
        let result = operation(&mut self.jvm);
        self.note_history(occasion);
        match result {
            Ok(value) => return Some(value),
            Err(Abrupt::Thrown(thrown)) => {
                // Only `Class.forName` leaves a missing class at the exception, and only the application calls that.
                let is_missing = thrown.class == "java/lang/ClassNotFoundException";
                let error = if is_missing { "java/lang/NoClassDefFoundError" } else { thrown.class };
                let rule = thrown.rule.filter(|_| !is_missing).unwrap_or(Rule::LoadingNotFound);
                self.faults.push(Fault::new(error, rule, thrown.cause, occasion));
            }
            Err(Abrupt::Unsupported(what)) => self.unsupported = Some(what),
            Err(Abrupt::Redundant) => unreachable!("no choice is left open"),
        }
        None
    }

    /// Loads a class that has to be there.
    fn load(&mut self, name: &'a str, loader: LoaderId, occasion: Occasion<'a>) -> Option<ClassId> {
        let class = self.attempt(occasion, |jvm| jvm.load(name, loader));
        if let (None, Some(fault)) = (class, self.faults.last_mut()) {
            fault.unlinkable = Some((name, loader));
        }
        class
    }

    /// Links a class, and says whether that succeeded.
    fn link(&mut self, class: ClassId, occasion: Occasion<'a>) -> bool {
        if let Some(known) = self.link_faults.get(&class) {
            self.faults.extend(known.iter().map(|&fault| Fault { occasion, ..fault }));
            return false;
        }
        let first = self.faults.len();
        if self.attempt(occasion, |jvm| jvm.link(class)).is_some() {
            return true;
        }
        // A JVM verifies methods in no fixed order, so it may meet any of their faults first.
        let unverified = self.jvm.supertypes(class).filter(|&c| self.jvm[c].status < Status::Verified);
        for method in unverified.flat_map(|c| self.jvm.methods(c)).collect::<Vec<_>>() {
            self.attempt(occasion, |jvm| jvm.verify_method(method));
        }
        let unlinkable = Some((self.jvm[class].file.name.as_str(), self.jvm[class].loader));
        self.faults[first..].iter_mut().for_each(|fault| fault.unlinkable = unlinkable);
        self.link_faults.insert(class, self.faults[first..].to_vec());
        false
    }
}

impl<'a> Fault<'a> {
    fn new(error: &'a str, rule: Rule, cause: Cause<'a>, occasion: Occasion<'a>) -> Self {
        Self { error, rule, cause, occasion, unlinkable: None, is_latent: false }
    }
}

/// The application's own code is what lies in class folders. Without entries, it is that of the loaders
/// that are no other's parent, or all their jars if they have no folder with classes.
fn own_jars(library: &Library<'_>, loaders: &[Loader], entries: &[(Name, LoaderId)]) -> FxHashSet<JarId> {
    let is_folder = |jar: &JarId| library.archive(*jar).is_folder() && !library.class_names(*jar).is_empty();
    if !entries.is_empty() {
        return loaders.iter().flat_map(|loader| loader.path.iter().copied().filter(is_folder)).collect();
    }
    let parents: FxHashSet<_> =
        loaders.iter().filter(|loader| !loader.path.is_empty()).filter_map(|loader| loader.parent).collect();
    let leaves = loaders.iter().enumerate().filter(|&(index, _)| !parents.contains(&LoaderId(index)));
    let own = leaves.flat_map(|(_, loader)| {
        let has_folder = loader.path.iter().any(is_folder);
        loader.path.iter().copied().filter(move |jar| !has_folder || is_folder(jar))
    });
    own.collect()
}
