//! Unloading (JLS §12.7): what holds what, and the collection that takes everything else.

use std::collections::VecDeque;
use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::catalogue::Rule;
use crate::input::class_file::{Flags, Provenance};
use crate::input::code::Reference;
use crate::input::loader::LoaderId;
use crate::latitude::choice::{Choice, Latitude};
use crate::name::element_of;
use crate::profile::Unloading;
use crate::state::class::{ClassId, Life};
use crate::state::derivation::Fact;
use crate::state::heap::{Holder, Value};
use crate::state::jvm::Jvm;

/// Everything that is reachable, each with the holder and the rule by which it was first reached.
type Reachable = FxHashMap<Holder, Option<(Holder, Rule)>>;

impl<'a> Jvm<'a> {
    /// Unloads every class that is not reachable.
    pub(super) fn collect(&mut self) {
        let mut reachable = Reachable::default();
        self.mark(self.roots(), &mut reachable);
        for loader in self.loader_ids() {
            let namespace = &self.namespaces[loader.0];
            if !namespace.dropped || namespace.collected {
                continue;
            }
            if reachable.contains_key(&Holder::Loader(loader)) {
                self.explain_survival(loader, &reachable);
            } else if self.choose(Latitude::Specification, 2, |_| Choice::Keep(loader)) == 1 {
                self.mark(vec![Holder::Loader(loader)], &mut reachable);
            }
        }
        let is_garbage = |&c: &ClassId| {
            self[c].life == Life::Alive
                && self[c].file.provenance == Provenance::Jar
                && !reachable.contains_key(&Holder::Class(c))
        };
        let garbage: Vec<_> = self.class_ids().filter(is_garbage).collect();
        if garbage.is_empty() || self.applies(Rule::UnloadingUnreachable) {
            self.unload(&garbage, &reachable);
        }
    }

    fn roots(&self) -> Vec<Holder> {
        let loaders =
            self.loader_ids().filter(|loader| !self.namespaces[loader.0].dropped).map(Holder::Loader);
        let mut roots: Vec<_> = self.variables.keys().copied().map(Holder::Variable).chain(loaders).collect();
        roots.sort_unstable();
        roots
    }

    /// Breadth first, so that the chain to each thing is a shortest one.
    fn mark(&mut self, roots: Vec<Holder>, reachable: &mut Reachable) {
        reachable.extend(roots.iter().map(|&root| (root, None)));
        let mut pending = VecDeque::from(roots);
        while let Some(holder) = pending.pop_front() {
            let mut held = self.held_by(holder);
            held.sort_unstable();
            for (rule, held) in held {
                if !reachable.contains_key(&held) && (rule.is_none_or(|rule| self.applies(rule))) {
                    reachable.insert(held, Some((holder, rule.unwrap_or(Rule::UnloadingUnreachable))));
                    pending.push_back(held);
                }
            }
        }
    }

    /// What a holder holds directly, each with the rule that says so unless the policy alone does.
    fn held_by(&self, holder: Holder) -> Vec<(Option<Rule>, Holder)> {
        let values = |rule, values: &mut dyn Iterator<Item = &Value<'a>>| {
            values.filter_map(|&value| Some((rule, self.holder_for(value)?))).collect::<Vec<_>>()
        };
        match holder {
            Holder::Variable(variable) => values(None, &mut self.variables.get(&variable).into_iter()),
            Holder::Object(object, class) => {
                let (object, rule) = (&self.heap[object.0 as usize], Some(Rule::UnloadingInstance));
                let classes = object.mentions.iter().chain([&class]).map(|&c| (rule, Holder::Class(c)));
                classes.chain(values(rule, &mut object.fields.iter())).collect()
            }
            Holder::Class(c) => {
                let class = &self[c];
                let own =
                    class.component.map(Holder::Class).into_iter().chain([Holder::Loader(class.loader)]);
                let statics = values(Some(Rule::UnloadingStatics), &mut class.statics.values());
                let others = self.classes_held_by_class(c).into_iter().map(|c| (None, Holder::Class(c)));
                own.map(|held| (Some(Rule::UnloadingClass), held)).chain(statics).chain(others).collect()
            }
            Holder::Loader(loader) => {
                let parent =
                    self.loaders[loader.0].parent.map(|p| (Some(Rule::UnloadingParent), Holder::Loader(p)));
                let classes = self
                    .records(loader)
                    .filter_map(|(_, c)| Some((self.hold_of_loader(loader, c)?, Holder::Class(c))));
                classes.chain(parent).collect()
            }
        }
    }

    /// Whether a loader holds a class for which it is recorded, and by which rule.
    fn hold_of_loader(&self, loader: LoaderId, c: ClassId) -> Option<Option<Rule>> {
        let is_own = self[c].loader == loader;
        match self.profile.unloading {
            _ if self[c].file.provenance != Provenance::Jar => None,
            Unloading::WithLoader => {
                Some(Some(if is_own { Rule::UnloadingLoader } else { Rule::UnloadingInitiated }))
            }
            Unloading::McDowell => {
                (is_own && self.fields(c).any(|field| field.is(Flags::STATIC))).then_some(None)
            }
            Unloading::ClassByClass => None,
        }
    }

    /// Where loaders do not hold classes, classes must hold each other.
    fn classes_held_by_class(&self, c: ClassId) -> Vec<ClassId> {
        let class = &self[c];
        let always = class.superclass.iter().chain(&class.interfaces).chain(&class.in_constants).copied();
        match self.profile.unloading {
            Unloading::WithLoader => Vec::new(),
            Unloading::ClassByClass => always.chain(class.resolved.values().copied()).collect(),
            Unloading::McDowell => {
                let named = self.references(c).into_iter().filter_map(|reference| match reference {
                    Reference::Class(name) => self.recorded(class.loader, element_of(name)?),
                    _ => None,
                });
                always.chain(named).collect()
            }
        }
    }

    fn holder_for(&self, value: Value<'a>) -> Option<Holder> {
        match value {
            Value::Class(class) => Some(Holder::Class(class)),
            Value::Object(object) => Some(Holder::Object(object, self.heap[object.0 as usize].class)),
            Value::Null | Value::Int(_) | Value::Other | Value::String(_) => None,
        }
    }

    fn unload(&mut self, garbage: &[ClassId], reachable: &Reachable) {
        for &class in garbage {
            self[class].life = Life::Unloaded;
            self.note(Rule::UnloadingUnreachable, Fact::Unloaded(class));
        }
        for (loader, namespace) in self.namespaces.iter_mut().enumerate() {
            namespace.collected = !reachable.contains_key(&Holder::Loader(LoaderId(loader)));
            namespace
                .records
                .retain(|_, c| !namespace.collected && self.classes[c.0 as usize].life == Life::Alive);
        }
        self.release_constraints();
    }

    fn explain_survival(&mut self, loader: LoaderId, reachable: &Reachable) {
        let mut chain: Vec<_> =
            successors(Some(Holder::Loader(loader)), |held| Some(reachable[held]?.0)).collect();
        chain.reverse();
        self.note(reachable[&Holder::Loader(loader)].map(|(_, rule)| rule), Fact::Held(chain));
    }

    fn loader_ids(&self) -> impl Iterator<Item = LoaderId> + use<> {
        (0..self.loaders.len()).map(LoaderId)
    }
}
