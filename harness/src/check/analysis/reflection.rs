//! The uses of reflection that can be seen in the code: a constant name that is looked up, a class
//! literal, and the providers of a service.

use loaderspec_classfile::names;
use loaderspec_model::{Cause, ClassId, Flags, JarId, LoaderId, Member, Rule};

use super::reach::Task;
use super::{Analysis, Fault, Occasion};

/// The conditions that it counts as to take a class literal for an instance, or a provider to be chosen.
const LITERAL: u16 = 4;
const PROVIDER: u16 = 1;

impl<'a> Analysis<'a> {
    /// `Class.forName` or `loadClass` with a constant. An absent class is the program's to deal with.
    pub(super) fn follow_lookup(&mut self, binary_name: &str, here: Occasion<'a>) {
        let (name, Some(place)) = (names::internal_name(binary_name), here.place) else { return };
        let mut loaders = [self.jvm[place.method.class].loader].into_iter().chain(self.context_loader());
        if let Some((name, loader)) =
            loaders.find_map(|loader| Some((self.visible_name(&name, loader)?, loader)))
            && !self.agenda.is_closed
            && let Some(class) = self.load(name, loader, here)
        {
            self.flows.note_lookup(class, here);
            self.plan(Task::Construct(class), here);
        }
    }

    pub(super) fn follow_literal(&mut self, class: ClassId, here: Occasion<'a>) {
        self.follow_service(class, here);
        if self.jvm[class].jar.is_some() && !self.jvm[class].is(Flags::ABSTRACT) {
            self.plan(Task::Construct(class), here.plus(LITERAL, self.is_own(class)));
        }
    }

    /// A static method of one of the JDK's factories, which finds its implementation as a service.
    pub(super) fn follow_factory(&mut self, method: Member<'a>, here: Occasion<'a>) {
        if self.jvm[method.class].jar.is_some() {
            return;
        }
        let is_jdbc = self.jvm[method.class].name == "java/sql/DriverManager";
        let service = if is_jdbc {
            self.jvm.load("java/sql/Driver", LoaderId::PLATFORM).ok()
        } else {
            Some(method.class)
        };
        service.into_iter().for_each(|service| self.follow_service(service, here));
    }

    pub(super) fn construct(&mut self, class: ClassId, here: Occasion<'a>) {
        if self.initialize(class, here) && !self.jvm[class].is(Flags::ABSTRACT) {
            self.plan(Task::Instantiate(class), here);
            if let Some(constructor) = self.jvm.declared_method(class, (names::INIT, "()V")) {
                self.plan(Task::Run(constructor), here);
            }
        }
    }

    /// `ServiceLoader` finds providers through the context loader unless it is given another. Where that
    /// has a class of its own for the service, the code is taken to pass the service's loader.
    fn follow_service(&mut self, service: ClassId, here: Occasion<'a>) {
        let name = self.jvm[service].file.name.as_str();
        if self.library.declarers(name).is_empty() || self.agenda.is_closed {
            return;
        }
        let own_loader =
            here.place.map_or(self.jvm[service].loader, |place| self.jvm[place.method.class].loader);
        let uses_context = self.uses_context_loader(here) || self.jvm[service].jar.is_none();
        let loader = self.context_loader().filter(|_| uses_context).unwrap_or(own_loader);
        let visible = self.visible_jars(loader);
        for &jar in self.library.declarers(name).iter().filter(|jar| visible.contains(jar)) {
            for provider in self.library.providers(jar, name) {
                let is_own = here.place.is_some_and(|place| self.is_own(place.method.class));
                let chosen = here.plus(PROVIDER, is_own);
                let Some(class) =
                    self.visible_name(&provider, loader).and_then(|name| self.load(name, loader, chosen))
                else {
                    continue;
                };
                if self.jvm.is_instance(class, service) {
                    self.plan(Task::Construct(class), chosen);
                } else if uses_context {
                    let cause = Cause::Cast(class, service);
                    self.faults.push(Fault::new(
                        "java/util/ServiceConfigurationError",
                        Rule::UniquenessCast,
                        cause,
                        chosen,
                    ));
                }
            }
        }
    }

    /// Whether the class literal at this place goes straight to `ServiceLoader.load(Class)`.
    fn uses_context_loader(&self, here: Occasion<'a>) -> bool {
        let next = here.place.and_then(|place| {
            let outline = self.outline(place.method.class)?;
            let next = outline.sites(place.method.index?.into()).iter().find(|site| site.pc > place.pc)?;
            Some(outline.target(*next))
        });
        matches!(next, Some(crate::check::input::Target::Use(_, method))
            if (method.class, method.name) == ("java/util/ServiceLoader", "load") && !method.descriptor.contains("ClassLoader"))
    }

    /// Launchers and containers make the application's loader the thread's context loader.
    fn context_loader(&self) -> Option<LoaderId> {
        self.entries.first().map(|&(_, loader)| loader)
    }

    fn visible_name(&self, name: &str, loader: LoaderId) -> Option<&'a str> {
        self.visible_jars(loader)
            .into_iter()
            .find_map(|jar| self.library.name_in(jar, name))
            .map(|name| name.as_str())
    }

    /// The jars of a loader and of all those that it may ask.
    pub fn visible_jars(&self, loader: LoaderId) -> Vec<JarId> {
        let (mut loaders, mut next) = (vec![loader], 0);
        while let Some(&loader) = loaders.get(next) {
            for source in self.jvm.loaders[loader.0].sources.iter().filter_map(|source| source.from) {
                if !loaders.contains(&source) {
                    loaders.push(source);
                }
            }
            next += 1;
        }
        let declared = loaders.iter().map(|loader| &self.jvm.loaders[loader.0]);
        declared.flat_map(|loader| loader.prepended.iter().chain(&loader.path)).copied().collect()
    }
}
