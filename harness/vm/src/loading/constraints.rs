//! Loader constraints (JVMS §5.3.4), kept as HotSpot keeps them: for each name, sets of loaders that must
//! agree, each with the class that they have agreed on.

use loaderspec_classfile::{Name, descriptor, names};
use smallvec::SmallVec;

use crate::abrupt::{LINKAGE, throw};
use crate::{ClassId, LoaderId, Result, Vm};

/// Loaders that must mean one class by a name.
pub(crate) struct Constraint {
    pub loaders: SmallVec<[LoaderId; 4]>,
    pub class: Option<ClassId>,
}

impl Vm<'_> {
    /// Makes the loaders of two classes agree on each class in a descriptor, from the left. Those
    /// before a violated one stay in force. `occasion` completes "when …".
    pub(crate) fn constrain(
        &mut self,
        descriptor: &str,
        classes: [ClassId; 2],
        occasion: impl Fn(&Self) -> String,
    ) -> Result<()> {
        let loaders = classes.map(|class| self[class].loader);
        if loaders[0] == loaders[1] || !self.profile.constraints {
            return Ok(());
        }
        // Only a built-in loader can define a class in a java package, so all agree on those.
        for name in descriptor::mentioned_classes(descriptor).filter(|name| !name.starts_with("java/")) {
            if let [Some(one), Some(other)] = loaders.map(|loader| self.recorded(loader, name))
                && one == other
                && self.profile.departures.skips_met_constraints
            {
                continue;
            }
            let pair =
                |vm: &Self| format!("{} and {}", vm.loader_name(loaders[0]), vm.loader_name(loaders[1]));
            if let [Some(one), Some(other)] = loaders.map(|loader| self.bound_class(loader, name))
                && one != other
            {
                let (one, other) = (self.describe(one), self.describe(other));
                let message = format!(
                    "loader constraint violation: when {}, loaders {} must agree on {}, but have {one} and {other}",
                    occasion(self),
                    pair(self),
                    names::binary_name(name),
                );
                return throw(LINKAGE, message);
            }
            if self.unite(name, loaders) {
                self.trace("constrain", || {
                    format!("{} in {}, when {}", names::binary_name(name), pair(self), occasion(self))
                });
            }
        }
        Ok(())
    }

    /// Checks a class that a loader is about to be recorded for, and binds the loaders that must agree.
    pub(super) fn satisfy_constraint(&mut self, loader: LoaderId, class: ClassId) -> Result<()> {
        let Some(&constraint) = self[loader].constraints.get(self.name(class)) else { return Ok(()) };
        let agreed = *self.constraints[constraint].class.get_or_insert(class);
        if agreed == class {
            return Ok(());
        }
        let others = self.constraints[constraint].loaders.iter().filter(|&&other| other != loader);
        let others: Vec<_> = others.map(|&other| self.loader_name(other).as_str()).collect();
        let message = format!(
            "loader constraint violation: loader {} wants to load {}, but must agree with {} on {}",
            self.loader_name(loader),
            self.describe(class),
            others.join(", "),
            self.describe(agreed),
        );
        throw(LINKAGE, message)
    }

    /// The class that a loader has, or is bound to have, for a name.
    fn bound_class(&self, loader: LoaderId, name: &str) -> Option<ClassId> {
        self.recorded(loader, name).or_else(|| self.constraints[*self[loader].constraints.get(name)?].class)
    }

    /// Puts two loaders that do not disagree into one set, and says whether they were apart.
    fn unite(&mut self, name: &str, loaders: [LoaderId; 2]) -> bool {
        let class = loaders.iter().find_map(|&loader| self.bound_class(loader, name));
        let name = Name::new(name);
        let mut sets = loaders.map(|loader| self.constraint_of(loader, &name));
        if sets[0] == sets[1] {
            return false;
        }
        sets.sort_by_key(|&set| self.constraints[set].loaders.len());
        let [smaller, larger] = sets;
        for loader in self.constraints.remove(smaller).loaders {
            self[loader].constraints.insert(name.clone(), larger);
            self.constraints[larger].loaders.push(loader);
        }
        self.constraints[larger].class = class;
        true
    }

    fn constraint_of(&mut self, loader: LoaderId, name: &Name) -> usize {
        let alone = || Constraint { loaders: SmallVec::from_slice(&[loader]), class: None };
        let known = self.loaders[loader.0 as usize].constraints.entry(name.clone());
        *known.or_insert_with(|| self.constraints.insert(alone()))
    }

    /// Drops what has been unloaded from the constraints. A loader that is left alone is free again.
    pub(crate) fn purge_constraints(&mut self) {
        self.constraints.retain(|_, constraint| {
            constraint.loaders.retain(|loader| self.loaders.contains(loader.0 as usize));
            constraint.class.take_if(|class| {
                let Some(name) = self.classes.get(class.0 as usize).map(|class| &class.shape.name) else {
                    return true;
                };
                let has_it = |loader: &LoaderId| self.loaders[loader.0 as usize].classes.contains_key(name);
                !self.profile.departures.stays_bound && !constraint.loaders.iter().any(has_it)
            });
            constraint.loaders.len() > 1
        });
        for (_, loader) in &mut self.loaders {
            loader.constraints.retain(|_, constraint| self.constraints.contains(*constraint));
        }
    }
}
