//! What a loader does when `loadClass` is called. The JVMS leaves that to the loader (§5.3.2), so these
//! are the rules of the `ClassLoader` API and of the scenario language.

use crate::catalogue::Rule;
use crate::input::loader::{Answer, JarId, LoaderId, Source};
use crate::name::{is_reserved, known, package};
use crate::state::abrupt::{Cause, Completion};
use crate::state::class::ClassId;
use crate::state::derivation::{Asker, Fact};
use crate::state::jvm::Jvm;

/// What `loadClass` returns. `None` is Java's null.
type Reply<'a> = Completion<'a, Option<ClassId>>;

impl<'a> Jvm<'a> {
    /// One call of `loadClass` that no other loader is waiting for.
    pub(crate) fn request(&mut self, asker: Asker, loader: LoaderId, name: &'a str) -> Reply<'a> {
        self.relay(asker, loader, name, &mut Vec::new())
    }

    /// One call of `loadClass`, which came through the loaders in `route`.
    fn relay(
        &mut self,
        asker: Asker,
        loader: LoaderId,
        name: &'a str,
        route: &mut Vec<LoaderId>,
    ) -> Reply<'a> {
        if !loader.is_built_in() {
            *self.namespaces[loader.0].requests.entry(name).or_default() += 1;
        }
        let rule = if asker == Asker::Jvm { Rule::LoadingInitiating } else { Rule::DelegationOrder };
        self.note((asker != Asker::Step).then_some(rule), Fact::Requested(asker, loader, name));
        let answer = self.loaders[loader.0].answers.iter().find(|(wanted, _)| wanted == name);
        route.push(loader);
        let reply = self.nested(|jvm| match answer {
            None => jvm.search(loader, name, route).map(Some),
            Some((_, Answer::Other(other))) => jvm.search(loader, other, route).map(Some),
            Some((_, Answer::Null)) => Ok(None),
            Some((_, Answer::Throw(class))) => Err(jvm.throw(None, class, Cause::Name(name, loader))),
        });
        route.pop();
        reply
    }

    /// The search of a loader that behaves.
    fn search(
        &mut self,
        loader: LoaderId,
        name: &'a str,
        route: &mut Vec<LoaderId>,
    ) -> Completion<'a, ClassId> {
        static BOOTSTRAP_ALONE: [Source; 1] =
            [Source { from: Some(LoaderId::BOOTSTRAP), only: Vec::new(), except: Vec::new() }];
        let declared = &self.loaders[loader.0];
        let reserved = is_reserved(name) && !loader.is_built_in();
        let sources = if reserved { &BOOTSTRAP_ALONE } else { &declared.sources[..] };

        if let Some(class) = self.recorded(loader, name)
            && (loader == LoaderId::BOOTSTRAP
                || !reserved && !declared.uncached && self.applies(Rule::DelegationFindLoaded))
        {
            self.note(Rule::DelegationFindLoaded, Fact::Known(loader, class));
            return Ok(class);
        }
        let in_order = sources.len() < 2 || self.applies(Rule::DelegationOrder);
        for source in ordered(sources, in_order).filter(|source| source.admits(name)) {
            let reply = match source.from {
                None => self.find_own(loader, name),
                Some(other) if route.contains(&other) || !self.is_source_for(loader, other) => continue,
                Some(other) => self.relay(Asker::Loader(loader), other, name, route),
            };
            match reply {
                Ok(Some(class)) => return Ok(class),
                Err(abrupt) if !abrupt.is(known::CLASS_NOT_FOUND) => return Err(abrupt),
                Ok(None) | Err(_) => {}
            }
        }
        let rule =
            if loader == LoaderId::BOOTSTRAP { Rule::DelegationBootstrap } else { Rule::DelegationOrder };
        Err(self.throw(rule, known::CLASS_NOT_FOUND, Cause::Name(name, loader)))
    }

    /// A loader can be asked once it has been created, and after it is dropped only by its children.
    fn is_source_for(&self, asker: LoaderId, source: LoaderId) -> bool {
        self.loaders[source.0].created_after <= self.steps_done
            && (!self.namespaces[source.0].dropped || self.loaders[asker.0].parent == Some(source))
    }

    /// Defines `name` from the loader's own path, if that has it.
    fn find_own(&mut self, loader: LoaderId, name: &'a str) -> Reply<'a> {
        let declared = &self.loaders[loader.0];
        if !loader.is_built_in() {
            return self.find_in(&declared.path, loader, name);
        }
        if let Some(class) = self.find_in(&declared.prepended, loader, name)? {
            return Ok(Some(class));
        }
        if let Some(file) = self.path.find_in_jdk(loader, name) {
            return self.derive(loader, name, file, None).map(Some);
        }
        if declared.path.is_empty() || self.path.is_module_package(package(name)) {
            return Ok(None);
        }
        self.find_in(&declared.path, loader, name)
    }

    fn find_in(&mut self, jars: &[JarId], loader: LoaderId, name: &'a str) -> Reply<'a> {
        let path = self.path;
        let in_order = self.profile.has(Rule::DelegationPathOrder);
        let contents = |&jar| if loader.is_built_in() { jar } else { self.contents(jar) };
        let found = ordered(jars, in_order).map(contents).find_map(|jar| Some((jar, path.find(jar, name)?)));
        let Some((jar, file)) = found else { return Ok(None) };
        self.applies(Rule::DelegationPathOrder);
        if loader == LoaderId::BOOTSTRAP {
            if !self.applies(Rule::DelegationBootstrap) {
                return Ok(None);
            }
            let class = self.define_class(loader, name, file, jar)?;
            self.namespaces[loader.0].packages.insert(package(name), jar);
            return Ok(Some(class));
        }
        if loader.is_built_in() {
            self.check_seal(loader, name, jar)?;
        }
        self.define_class(loader, name, file, jar).map(Some)
    }

    /// The jar whose declared classes `jar` holds now.
    pub(crate) fn contents(&self, jar: JarId) -> JarId {
        self.replaced.get(&jar).copied().unwrap_or(jar)
    }

    /// The first class that a loader takes from a package ties the package to that jar, even if the
    /// definition then fails. Another jar may add to it only if neither is sealed.
    fn check_seal(&mut self, loader: LoaderId, name: &'a str, jar: JarId) -> Completion<'a> {
        let inherited = self.inherited_package(loader, package(name));
        let first =
            *self.namespaces[loader.0].packages.entry(package(name)).or_insert(inherited.unwrap_or(jar));
        let sealed = !package(name).is_empty()
            && [first, jar].iter().any(|&jar| self.path.is_sealed(jar, package(name)));
        self.refuse(
            first != jar && sealed,
            Rule::DerivationSealedPackage,
            known::SECURITY,
            Cause::Name(name, loader),
        )
    }

    /// On 8, a loader takes its parent's package for its own, and keeps it. The bootstrap loader's is that
    /// of the jar which it has used last.
    fn inherited_package(&mut self, loader: LoaderId, package: &'a str) -> Option<JarId> {
        if let Some(&jar) = self.namespaces[loader.0].packages.get(package) {
            return Some(jar);
        }
        let parent = self.loaders[loader.0].parent.filter(|_| self.profile.release == 8)?;
        let jar = self.inherited_package(parent, package)?;
        self.namespaces[loader.0].packages.insert(package, jar);
        Some(jar)
    }

    /// The loader that `ClassLoader.getSystemClassLoader` returns.
    pub(crate) fn system_loader(&mut self) -> LoaderId {
        let is_honoured = self.applies(Rule::DelegationSystemLoader);
        self.loaders.iter().position(|loader| loader.system && is_honoured).map_or(LoaderId::APP, LoaderId)
    }
}

/// The items from first to last, or from last to first where the rule of order is switched off.
fn ordered<T>(items: &[T], in_order: bool) -> impl Iterator<Item = &T> {
    (0..items.len()).map(move |index| &items[if in_order { index } else { items.len() - 1 - index }])
}
