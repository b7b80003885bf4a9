//! Holds the constraints that the model has recorded against the classes that its loaders have.

use itertools::Itertools;
use loaderspec_model::{Cause, ClassId, Constraint, Fact, LoaderId, Rule};
use rustc_hash::FxHashMap;

use super::{Analysis, Fault, Occasion};

/// When things first happened.
#[derive(Default)]
pub(super) struct History<'a> {
    /// When each loader was recorded for each class of a jar.
    loads: FxHashMap<(LoaderId, ClassId), Occasion<'a>>,
    constraints: FxHashMap<(&'a str, [LoaderId; 2]), Occasion<'a>>,
}

impl<'a> Analysis<'a> {
    /// Dates what the model has done since the last call.
    pub(super) fn note_history(&mut self, occasion: Occasion<'a>) {
        while let Some(inference) = self.jvm.derivation.inferences.pop() {
            match inference.fact {
                Fact::Defined(class) => {
                    _ = self.history.loads.insert((self.jvm[class].loader, class), occasion)
                }
                Fact::Initiated(loader, class) => _ = self.history.loads.insert((loader, class), occasion),
                Fact::Constrained(constraint) => {
                    self.history
                        .constraints
                        .insert((constraint.name, self.jvm.parties(constraint)), occasion);
                }
                _ => {}
            }
        }
    }

    /// The occasion on which a loader first had a class.
    pub fn loading_of(&self, class: ClassId) -> Option<Occasion<'a>> {
        self.history.loads.get(&(self.jvm[class].loader, class)).copied()
    }

    pub(super) fn check_constraints(&mut self) {
        let groups = self
            .jvm
            .constraint_groups()
            .map(|(name, loaders)| (name, loaders.iter().copied().collect::<Vec<_>>()));
        let groups: Vec<_> = groups.sorted().collect();
        for (name, loaders) in groups {
            // Asking a loader that has not loaded the name shows what it would get. The history stays as it is.
            let mut sides: Vec<_> = loaders.iter().filter_map(|&loader| self.side(name, loader)).collect();
            sides.sort_by_key(|side| (side.loaded.is_none(), side.loaded.map(|occasion| occasion.doubt)));
            if let Some(other) = sides.iter().find(|side| side.class != sides[0].class) {
                self.faults.push(self.violation(name, &sides[0], other));
            }
        }
    }

    fn side(&mut self, name: &'a str, loader: LoaderId) -> Option<Side<'a>> {
        let class = self.jvm.load(name, loader).ok();
        self.jvm.derivation.inferences.clear();
        let class = class?;
        // The JDK's code is not followed, so it is taken to load whatever it declares.
        let is_jdk = loader < LoaderId::APP;
        let loaded = if is_jdk {
            Some(Occasion::default())
        } else {
            self.history.loads.get(&(loader, class)).copied()
        };
        Some(Side { loader, class, loaded })
    }

    /// It takes both loads and every constraint between them, and the last of these throws.
    fn violation(&self, name: &'a str, one: &Side<'a>, other: &Side<'a>) -> Fault<'a> {
        let ties = self.ties(name, one.loader, other.loader);
        let imposed = |&tie: &Constraint<'a>| {
            self.history.constraints.get(&(name, self.jvm.parties(tie))).copied().unwrap_or_default()
        };
        let meeting = *ties.iter().max_by_key(|tie| imposed(tie).doubt).expect("a group is tied together");
        let events = ties.iter().map(imposed).chain(one.loaded).chain(other.loaded);
        let doubt = events.map(|event| event.doubt).max().unwrap_or_default();
        let rule = if ties.len() > 1 { Rule::ConstraintTransitive } else { meeting.rule };
        let cause = Cause::Conflict(meeting, one.class, other.class);
        let fault =
            Fault::new("java/lang/LinkageError", rule, cause, Occasion { doubt, ..imposed(&meeting) });
        Fault { is_latent: other.loaded.is_none(), ..fault }
    }

    /// The constraints on `name` that lead from one loader to another.
    fn ties(&self, name: &str, from: LoaderId, to: LoaderId) -> Vec<Constraint<'a>> {
        let all: Vec<_> = self.jvm.constraints_on(name, from).collect();
        let (mut routes, mut pending) = (FxHashMap::from_iter([(from, Vec::new())]), vec![from]);
        while let Some(loader) = pending.pop() {
            for &tie in &all {
                let [a, b] = self.jvm.parties(tie);
                let next = if a == loader { b } else { a };
                if (a == loader || b == loader) && !routes.contains_key(&next) {
                    routes.insert(next, [&routes[&loader][..], &[tie]].concat());
                    pending.push(next);
                }
            }
        }
        routes.remove(&to).unwrap_or_default()
    }
}

/// A loader's part in a constraint.
struct Side<'a> {
    loader: LoaderId,
    /// The class that it has for the name, or would get.
    class: ClassId,
    loaded: Option<Occasion<'a>>,
}
