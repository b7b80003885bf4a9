//! A plan's jars and loaders, as the vm's host.

use std::cell::RefCell;
use std::io;

use loaderspec_classfile::{ClassBytes, names};
use loaderspec_model::{Action, Answer, Event, JarId, LoaderId, Name};
use loaderspec_vm::abrupt::{CLASS_NOT_FOUND, throw};
use loaderspec_vm::{self as vm, ClassId, Found, Host, Result, SearchPath, Stream, Vm};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::plan::Plan;

/// Everything of a run that lies outside the vm.
pub(super) struct World<'a> {
    plan: &'a Plan,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    /// The loaders created so far, each with whether it has been dropped.
    loaders: Vec<(vm::LoaderId, bool)>,
    /// The jars that hold what another was declared with.
    replaced: FxHashMap<JarId, JarId>,
    /// Only for the names and loaders that a step asks about.
    requests: FxHashMap<(Name, LoaderId), i32>,
    /// Likewise, the latest class seen, with its serial number.
    watched: FxHashMap<(Name, LoaderId), Option<(ClassId, u32)>>,
    printed: Vec<u8>,
    events: Option<Vec<Event>>,
}

impl<'a> World<'a> {
    pub fn new(plan: &'a Plan, logs: bool) -> Self {
        let mut loaders = Vec::with_capacity(plan.loaders.len());
        loaders.extend(
            [vm::LoaderId::BOOTSTRAP, vm::LoaderId::PLATFORM, vm::LoaderId::APP].map(|id| (id, false)),
        );
        let mut state = State { loaders, events: logs.then(Vec::new), ..State::default() };
        for step in &plan.steps {
            match &step.action {
                Action::Requests(name, loader) => state.requests.extend([((name.clone(), *loader), 0)]),
                Action::Unloaded(name, loader) => state.watched.extend([((name.clone(), *loader), None)]),
                _ => {}
            }
        }
        Self { plan, state: RefCell::new(state) }
    }

    /// Creates the loaders that are declared before that step.
    pub fn create_loaders(&self, vm: &mut Vm, step: usize) {
        let loaders = &mut self.state.borrow_mut().loaders;
        while let Some(declared) =
            self.plan.loaders.get(loaders.len()).filter(|next| next.created_after <= step)
        {
            let parent = loaders[declared.parent.unwrap_or(LoaderId::BOOTSTRAP).0].0;
            let loader = vm.new_hosted_loader(loaders.len(), declared.name.clone(), parent);
            if declared.system {
                vm.set_system_loader(loader);
            }
            loaders.push((loader, false));
        }
    }

    pub fn loader(&self, loader: LoaderId) -> vm::LoaderId {
        self.state.borrow().loaders[loader.0].0
    }

    pub fn drop_loader(&self, vm: &mut Vm, loader: LoaderId) {
        self.state.borrow_mut().loaders[loader.0].1 = true;
        vm.release_loader(self.loader(loader));
    }

    pub fn replace(&self, jar: JarId, with: JarId) {
        self.state.borrow_mut().replaced.insert(jar, with);
    }

    pub fn requests(&self, name: &Name, loader: LoaderId) -> i32 {
        self.state.borrow().requests[&(name.clone(), loader)]
    }

    /// Notes the classes that a step will ask about, before a collection can take them.
    pub fn watch_classes(&self, vm: &Vm) {
        let state = &mut *self.state.borrow_mut();
        for ((name, loader), latest) in &mut state.watched {
            let definer =
                state.loaders.get(loader.0).map(|entry| entry.0).filter(|&id| vm.is_loader(id, loader.0));
            let class = definer.and_then(|definer| vm.defined(definer, name));
            *latest = class.map(|class| (class, vm.serial(class))).or(*latest);
        }
    }

    pub fn is_unloaded(&self, vm: &Vm, name: &Name, loader: LoaderId) -> bool {
        self.watch_classes(vm);
        self.state.borrow().watched[&(name.clone(), loader)]
            .is_some_and(|(class, serial)| !vm.is_loaded(class, serial))
    }

    pub fn take_prints(&self) -> Vec<Name> {
        let printed = std::mem::take(&mut self.state.borrow_mut().printed);
        String::from_utf8_lossy(&printed).split_terminator('\n').map(Name::from).collect()
    }

    pub fn take_events(&self) -> Vec<Event> {
        self.state.borrow_mut().events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// What a jar now holds under a name.
    pub fn entry(&self, jar: JarId, name: &str) -> Option<&'a ClassBytes> {
        self.plan.jars[self.state.borrow().replaced.get(&jar).unwrap_or(&jar).0].find(name)
    }

    pub fn define(&self, vm: &mut Vm, loader: LoaderId, name: &Name, bytes: &ClassBytes) -> Result<ClassId> {
        let class = vm.define_class(self.loader(loader), Some(name), bytes)?;
        self.log(|| Event::Definition(name.clone(), loader));
        Ok(class)
    }

    /// A call of `loadClass` that came through no loader.
    pub fn ask(&self, vm: &mut Vm, loader: LoaderId, name: &Name) -> Result<Option<ClassId>> {
        self.request(vm, loader, name, &mut FxHashSet::default())?.map_err(|NotFound| not_found(name))
    }

    fn request(&self, vm: &mut Vm, loader: LoaderId, name: &Name, route: &mut Route) -> Result<Reply> {
        if loader.is_built_in() {
            return Ok(vm.delegate_to_built_in(self.loader(loader), name)?.map(Some).ok_or(NotFound));
        }
        if let Some(count) = self.state.borrow_mut().requests.get_mut(&(name.clone(), loader)) {
            *count += 1;
        }
        match self.plan.loaders[loader.0].answers.iter().find(|(asked, _)| asked == name) {
            None => self.search(vm, loader, name, route),
            Some((_, Answer::Other(other))) => self.search(vm, loader, other, route),
            Some((_, Answer::Null)) => Ok(Ok(None)),
            Some((_, Answer::Throw(class))) => throw(class, ""),
        }
    }

    fn search(&self, vm: &mut Vm, loader: LoaderId, name: &Name, route: &mut Route) -> Result<Reply> {
        let declared = &self.plan.loaders[loader.0];
        if name.starts_with("java/") {
            return self.request(vm, LoaderId::BOOTSTRAP, name, route);
        }
        if let Some(class) = vm.recorded(self.loader(loader), name).filter(|_| !declared.uncached) {
            return Ok(Ok(Some(class)));
        }
        for source in declared.sources.iter().filter(|source| source.admits(name)) {
            let reply = match source.from {
                None => match declared.path.iter().find_map(|&jar| self.entry(jar, name)) {
                    Some(bytes) => self.define(vm, loader, name, bytes).map(|class| Ok(Some(class))),
                    None => continue,
                },
                Some(other) if other == loader || route.contains(&other) || !self.can_use(loader, other) => {
                    continue;
                }
                Some(other) if other.is_built_in() => self.request(vm, other, name, route),
                Some(other) => {
                    route.insert(loader);
                    let reply = vm.nested(|vm| self.request(vm, other, name, route));
                    route.remove(&loader);
                    reply
                }
            };
            match reply {
                Ok(Ok(None) | Err(NotFound)) => {}
                Err(thrown) if vm.catches(CLASS_NOT_FOUND, &thrown) => {}
                decisive => return decisive,
            }
        }
        Ok(Err(NotFound))
    }

    /// A source must exist, and once dropped it serves only its children.
    fn can_use(&self, loader: LoaderId, source: LoaderId) -> bool {
        let is_parent = self.plan.loaders[loader.0].parent == Some(source);
        self.state.borrow().loaders.get(source.0).is_some_and(|&(_, dropped)| !dropped || is_parent)
    }

    fn log(&self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.state.borrow_mut().events {
            events.push(event());
        }
    }
}

/// The loaders that a request has come through.
type Route = FxHashSet<LoaderId>;
/// What `loadClass` returns. The commonest exception is kept apart, because it is usually caught at once.
type Reply = std::result::Result<Option<ClassId>, NotFound>;
struct NotFound;

fn not_found(name: &str) -> vm::Abrupt {
    vm::abrupt::error(CLASS_NOT_FOUND, names::binary_name(name))
}

impl Host for World<'_> {
    fn find(&self, path: SearchPath, name: &str) -> Result<Option<Found>> {
        let [bootstrap, platform, app] = [0, 1, 2].map(|index| &self.plan.loaders[index]);
        let jars = match path {
            SearchPath::BootPrepended => &bootstrap.prepended,
            SearchPath::BootAppended => &bootstrap.path,
            SearchPath::Extensions => &platform.path,
            SearchPath::ClassPath => &app.path,
        };
        Ok(jars.iter().find_map(|&JarId(origin)| {
            let jar = &self.plan.jars[origin];
            Some(Found { bytes: jar.find(name)?.clone(), origin, sealed: jar.sealed, jar: None })
        }))
    }

    fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        const MOST_PRINTED: usize = 16 << 20;

        let printed = &mut self.state.borrow_mut().printed;
        if printed.len() > MOST_PRINTED {
            return Err(io::Error::other(format!(
                "printing more than {} MiB in one step",
                MOST_PRINTED >> 20
            )));
        }
        if stream == Stream::Out {
            printed.extend_from_slice(bytes);
        }
        Ok(())
    }

    fn load_class(&self, vm: &mut Vm, key: usize, name: &Name) -> Result<Option<ClassId>> {
        self.log(|| Event::Request(name.clone(), LoaderId(key)));
        self.ask(vm, LoaderId(key), name)
    }
}
