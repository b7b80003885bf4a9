//! Changes to a topology that may cure a finding. One is offered only if the whole analysis, run again
//! with it, no longer has that error and has no new one.

use itertools::Itertools;
use loaderspec_classfile::names;
use loaderspec_model::{Cause, JarId, Loader, LoaderId, Name, Pattern, Source};
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Analysis;
use super::describe::copies;
use super::grading::{self, Graded, library_of, missing};

/// Trials stop once they have loaded this many classes between them, so that fixes cannot take over.
const MOST_CLASSES_LOADED: usize = 60_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change<'a> {
    Remove(JarId, LoaderId),
    /// The loader asks its parent first for a package and those below it.
    Share(&'a str, LoaderId),
    /// The loader looks on its own path first for a package and those below it.
    Isolate(&'a str, LoaderId),
    /// The jar goes to the front of the path, where it may not have been at all.
    Lead(JarId, LoaderId),
    /// The jar goes from the first loader's path to the end of the second's.
    Move(JarId, LoaderId, LoaderId),
    Add(JarId, LoaderId),
}

/// An error and its subject.
type Key = (String, String);

pub struct Fixer<'f, 'a> {
    analysis: &'f Analysis<'a>,
    errors: FxHashSet<Key>,
    /// The errors that remain after each change that brings no new one.
    trials: FxHashMap<Change<'a>, Option<FxHashSet<Key>>>,
    classes_loaded: usize,
}

impl<'f, 'a> Fixer<'f, 'a> {
    pub fn new(analysis: &'f Analysis<'a>, graded: &[Graded<'a>]) -> Self {
        Self { analysis, errors: errors(graded), trials: FxHashMap::default(), classes_loaded: 0 }
    }

    pub fn fix(&mut self, graded: &Graded<'a>) -> Option<String> {
        let key = owned_key(graded);
        let mut changes = graded.excuse.is_none().then(|| self.candidates(graded))?.into_iter();
        let cure =
            changes.find(|&change| self.remaining(change).is_some_and(|errors| !errors.contains(&key)))?;
        Some(self.in_words(cure))
    }

    /// What is worth trying, the least drastic first.
    fn candidates(&self, graded: &Graded<'a>) -> Vec<Change<'a>> {
        let (jvm, fault) = (&self.analysis.jvm, &graded.faults[0]);
        let copies = copies(self.analysis, graded);
        let in_jars = copies.iter().rev().filter_map(|&(name, loader, jar)| Some((name, loader, jar?)));
        if let Some((_, asked)) = missing(fault) {
            return in_jars
                .flat_map(|(_, loader, jar)| [Change::Move(jar, loader, asked), Change::Add(jar, asked)])
                .collect();
        }
        let is_duplicated = |name| copies.iter().filter(|copy| copy.0 == name).count() > 1;
        let duplicates = in_jars.clone().filter(|&(name, ..)| is_duplicated(name));
        let removable = duplicates.clone().filter(|&(.., jar)| self.is_dispensable(jar));
        let removals = removable.map(|(_, loader, jar)| Change::Remove(jar, loader));
        let reorderings = duplicates.flat_map(|(name, loader, jar)| {
            [
                Change::Share(library_of(name), loader),
                Change::Isolate(library_of(name), loader),
                Change::Lead(jar, loader),
            ]
        });
        // Two classes that need to be in one loader: the one at fault and the one that uses or extends it.
        let user = match fault.cause {
            Cause::Member(_, user) => Some(user),
            Cause::Conflict(constraint, ..) => Some(constraint.member.class),
            _ => fault.occasion.place.map(|place| place.method.class),
        };
        let user = user.and_then(|user| Some((jvm[user].jar?, jvm[user].loader)));
        let unions = in_jars
            .cartesian_product(user)
            .filter(|((_, loader, _), user)| *loader != user.1)
            .flat_map(|((_, loader, jar), (user_jar, user_loader))| {
                [
                    Change::Move(user_jar, user_loader, loader),
                    Change::Add(user_jar, loader),
                    Change::Add(jar, user_loader),
                ]
            });
        // A copy that loses to the wrong one is wanted, so it is rather preferred than removed.
        if matches!(fault.cause, Cause::Conflict(..) | Cause::Cast(..)) {
            removals.chain(reorderings).chain(unions).collect()
        } else {
            reorderings.chain(removals).chain(unions).collect()
        }
    }

    /// Without entries a trial would not miss the classes that go with the jar, so most must exist elsewhere.
    fn is_dispensable(&self, jar: JarId) -> bool {
        let Analysis { jvm, library, entries, .. } = self.analysis;
        let paths = || jvm.loaders.iter().flat_map(|loader| &loader.path);
        let has_copy =
            |name: &Name| paths().filter(|&&other| library.name_in(other, name).is_some()).count() > 1;
        let is_copied = |name: &Name| has_copy(name) || library.platform.has_class(name);
        let names = library.class_names(jar);
        !library.archive(jar).is_folder()
            && (!entries.is_empty() || names.iter().filter(|name| is_copied(name)).count() * 2 > names.len())
    }

    fn remaining(&mut self, change: Change<'a>) -> Option<&FxHashSet<Key>> {
        let cost = self.analysis.jvm.class_ids().count();
        if !self.trials.contains_key(&change)
            && (self.trials.is_empty() || self.classes_loaded + cost <= MOST_CLASSES_LOADED)
        {
            let remaining = self.changed(change).and_then(|loaders| {
                self.classes_loaded += cost;
                let trial = Analysis::run(self.analysis.library, &loaders, self.analysis.entries).ok()?;
                Some(errors(&grading::grade(&trial)))
            });
            self.trials.insert(change, remaining.filter(|remaining| remaining.is_subset(&self.errors)));
        }
        self.trials.get(&change)?.as_ref()
    }

    /// The loaders after a change, unless it is one that they cannot undergo or that changes nothing.
    fn changed(&self, change: Change<'a>) -> Option<Vec<Loader>> {
        let mut loaders = self.analysis.jvm.loaders.to_vec();
        let tree = |from, package: &str| Source {
            only: vec![Pattern::Tree(package.into())],
            ..Source::unfiltered(from)
        };
        match change {
            Change::Remove(jar, loader) => loaders[loader.0].path.retain(|&other| other != jar),
            Change::Share(package, loader) | Change::Isolate(package, loader) => {
                let declared =
                    (!loader.is_built_in() && !package.is_empty()).then(|| &mut loaders[loader.0])?;
                let from = declared.parent.filter(|_| matches!(change, Change::Share(..)));
                (declared.sources.first()? != &Source::unfiltered(from))
                    .then(|| declared.sources.insert(0, tree(from, package)))?;
            }
            Change::Lead(jar, loader) => loaders[loader.0].path.sort_by_key(|&other| other != jar),
            Change::Move(jar, _, to) | Change::Add(jar, to) => {
                (to >= LoaderId::APP && !loaders[to.0].path.contains(&jar))
                    .then(|| loaders[to.0].path.push(jar))?;
                if let Change::Move(_, from, _) = change {
                    loaders[from.0].path.retain(|&other| other != jar);
                }
            }
        }
        (loaders != self.analysis.jvm.loaders).then_some(loaders)
    }

    fn in_words(&self, change: Change<'a>) -> String {
        let name = |loader: LoaderId| &self.analysis.jvm.loaders[loader.0].name;
        let file = |jar| self.analysis.library.archive(jar).location();
        let tree = |package| format!("{}.**", names::binary_name(package));
        match change {
            Change::Remove(jar, loader) => format!("take {} off {}'s path", file(jar), name(loader)),
            Change::Share(package, loader) => {
                format!("have {} ask its parent first for {}", name(loader), tree(package))
            }
            Change::Isolate(package, loader) => {
                format!("have {} look on its own path first for {}", name(loader), tree(package))
            }
            Change::Lead(jar, loader) => format!("put {} first on {}'s path", file(jar), name(loader)),
            Change::Move(jar, from, to) => {
                format!("move {} from {}'s path to {}'s", file(jar), name(from), name(to))
            }
            Change::Add(jar, loader) => format!("add {} to {}'s path", file(jar), name(loader)),
        }
    }
}

fn errors(graded: &[Graded<'_>]) -> FxHashSet<Key> {
    graded.iter().filter(|graded| graded.excuse.is_none()).map(owned_key).collect()
}

fn owned_key(graded: &Graded<'_>) -> Key {
    let (error, subject) = graded.key();
    (error.to_owned(), subject.to_owned())
}
