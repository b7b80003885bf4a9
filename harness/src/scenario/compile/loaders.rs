//! Loader declarations, which scenarios and `.loaders` files share.

use loaderspec_model::{JarId, JavaName, Loader, LoaderId, Source};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::scenario::error::{Mistake, Result};
use crate::scenario::syntax::{self, Order, Word};

const BUILT_IN: [(&str, LoaderId); 3] =
    [("bootstrap", LoaderId::BOOTSTRAP), ("platform", LoaderId::PLATFORM), ("app", LoaderId::APP)];

pub(in crate::scenario) struct Loaders<'a> {
    /// The built-in loaders, then the declared ones.
    pub list: Vec<Loader>,
    ids: FxHashMap<&'a str, LoaderId>,
}

impl<'a> Loaders<'a> {
    pub fn resolve(
        declarations: &'a [syntax::Loader],
        mut jar: impl FnMut(&'a Word) -> Result<JarId>,
    ) -> Result<Self> {
        let mut loaders = Self { list: Loader::built_in(), ids: Self::number(declarations)? };
        for declaration in declarations {
            let id = loaders.id(&declaration.name)?;
            if id.is_built_in() {
                loaders.check_built_in(declaration, id)?;
            } else {
                loaders.list.push(loaders.declared(declaration, id)?);
            }
            if let Some(first) = declaration.prepended.first().filter(|_| id != LoaderId::BOOTSTRAP) {
                return Err(Mistake::new(first.span, "only `bootstrap` has a `prepend` line"));
            }
            let loader = &mut loaders.list[id.0];
            loader.prepended = declaration.prepended.iter().map(&mut jar).collect::<Result<_>>()?;
            loader.path = declaration.path.iter().map(&mut jar).collect::<Result<_>>()?;
        }
        Ok(loaders)
    }

    /// Numbers all loaders first, because a `lookup` may name a later one.
    fn number(declarations: &'a [syntax::Loader]) -> Result<FxHashMap<&'a str, LoaderId>> {
        let (mut ids, mut declared) = (FxHashMap::from_iter(BUILT_IN), FxHashSet::default());
        for syntax::Loader { name, .. } in declarations {
            if name.text == "self" {
                return Err(Mistake::new(name.span, "a loader cannot be called `self`"));
            }
            if !declared.insert(&name.text) {
                return Err(Mistake::new(name.span, format!("the loader `{name}` is declared twice")));
            }
            let next = LoaderId(ids.len());
            ids.entry(name).or_insert(next);
        }
        Ok(ids)
    }

    pub fn find(&self, name: &str) -> Option<LoaderId> {
        self.ids.get(name).copied()
    }

    pub fn id(&self, name: &Word) -> Result<LoaderId> {
        self.find(name).ok_or_else(|| Mistake::unknown("loader", name, self.ids.keys()))
    }

    /// A built-in loader may restate its parent and its order, but can change only its path.
    fn check_built_in(&self, declaration: &syntax::Loader, id: LoaderId) -> Result<()> {
        let parent = declaration.parent.as_ref().map(|parent| self.id(parent)).transpose()?;
        let is_changed = parent.is_some_and(|parent| Some(parent) != self.list[id.0].parent)
            || declaration.order == Some(Order::ChildFirst)
            || !declaration.lookups.is_empty()
            || !declaration.answers.is_empty()
            || declaration.uncached
            || declaration.system
            || declaration.preset.is_some();
        if is_changed {
            let name = &declaration.name;
            return Err(Mistake::new(name.span, format!("`{name}` is built in, so it takes only a `path`"))
                .help("give the loader another name"));
        }
        Ok(())
    }

    fn declared(&self, declaration: &syntax::Loader, id: LoaderId) -> Result<Loader> {
        let parent = match &declaration.parent {
            Some(name) if self.id(name)? >= id => {
                return Err(Mistake::new(name.span, format!("the parent `{name}` must be declared earlier")));
            }
            Some(name) => self.id(name)?,
            None if declaration.system => LoaderId::APP,
            None => LoaderId::PLATFORM,
        };
        let mut loader = Loader::new(declaration.name.text.clone(), Some(parent));
        if declaration.order == Some(Order::ChildFirst) {
            loader.sources.reverse();
        }
        if !declaration.lookups.is_empty() {
            loader.sources =
                declaration.lookups.iter().map(|lookup| self.source(lookup)).collect::<Result<_>>()?;
        }
        let mut answered = FxHashSet::default();
        for (class, answer) in &declaration.answers {
            if !answered.insert(&class.text) {
                let cause = format!("the loader already has an answer for `{}`", JavaName(class));
                return Err(Mistake::new(class.span, cause));
            }
            loader.answers.push((class.text.clone(), answer.clone()));
        }
        let &syntax::Loader { uncached, system, created_after, .. } = declaration;
        if system
            && (parent != LoaderId::APP || created_after > 0 || self.list.iter().any(|other| other.system))
        {
            return Err(Mistake::new(declaration.name.span, "this cannot be the system class loader").help(
                "there is one at most, its parent is `app`, and it is declared before the first step",
            ));
        }
        Ok(Loader { uncached, system, created_after, ..loader })
    }

    fn source(&self, lookup: &syntax::Lookup) -> Result<Source> {
        let from = lookup.from.as_ref().map(|name| {
            let known = || self.ids.keys().chain(&["self"]);
            self.find(name).ok_or_else(|| Mistake::unknown("loader", name, known()))
        });
        Ok(Source { from: from.transpose()?, only: lookup.only.clone(), except: lookup.except.clone() })
    }
}
