//! The uses of reflection that can be seen in the code: a constant name that is looked up, a class
//! literal, and the providers of a service.

use loaderspec_classfile::names;
use loaderspec_model::{Cause, ClassId, Flags, Form, JarId, LoaderId, Member, MemberRef, Rule};

use super::reach::Task;
use super::{Analysis, Doubt, Fault, Occasion, Place};
use crate::check::input::{Site, Target, is_lookup};

/// The conditions that it counts as to take a class literal for an instance, or a provider to be chosen.
const LITERAL: u16 = 4;
const PROVIDER: u16 = 1;

const SERVICE_ERROR: &str = "java/util/ServiceConfigurationError";

/// How many bytes of code before and after a lookup are searched for its loader.
const NEAR: u16 = 16;

impl<'a> Analysis<'a> {
    /// `Class.forName` or `loadClass` at `lookup`, with a constant. An absent class is the program's to deal with.
    pub(super) fn follow_lookup(&mut self, binary_name: &str, lookup: Place<'a>, here: Occasion<'a>) {
        let (name, Some(place)) = (names::internal_name(binary_name), here.place) else { return };
        let mut loaders = [self.loader_asked_at(lookup)].into_iter().chain(self.context_loader());
        if !self.agenda.is_closed
            && let Some((name, loader)) =
                loaders.find_map(|loader| Some((self.visible_name(&name, loader)?, loader)))
            && let Some(class) = self.load(name, loader, here)
        {
            self.flows.note_lookup(class, here);
            if self.is_own(class) {
                self.plan_whole_class(class, here.plus(1, true));
            }
            self.plan(Task::Construct(class), here.plus(1, self.is_own(place.method.class)));
        }
    }

    /// The loader that the code around a lookup fetches, or else that of its class.
    fn loader_asked_at(&self, Place { method, pc }: Place<'a>) -> LoaderId {
        let own = self.jvm[method.class].loader;
        let (mut loader, mut literal) = (own, None);
        let around = self
            .sites_from(method, pc.saturating_sub(NEAR))
            .take_while(|(site, _)| site.pc.saturating_sub(NEAR) < pc);
        for (_, target) in around {
            match target {
                Target::Literal(name) => literal = self.jvm.recorded(own, name),
                Target::Use(_, called) => match called.name {
                    "getClassLoader" => loader = literal.map_or(own, |class| self.jvm[class].loader),
                    "getContextClassLoader" => loader = self.context_loader().unwrap_or(own),
                    "getParent" => loader = self.jvm.loaders[loader.0].parent.unwrap_or(loader),
                    _ => {}
                },
                _ => {}
            }
        }
        loader
    }

    /// A name counts as looked up if it goes to a method that looks up classes. And the application does
    /// not spell out the name of a class of its own but to have it loaded somehow.
    pub(super) fn follow_mention(&mut self, binary_name: &str, here: Occasion<'a>) {
        let Some(place) = here.place.filter(|_| !self.agenda.is_closed) else { return };
        let (name, is_own) = (names::internal_name(binary_name), self.is_own(place.method.class));
        if let Some((method, site)) = self.lookup_in_next_callee(place) {
            let occasion = Occasion { doubt: here.doubt.at(site, is_own), ..here };
            self.follow_lookup(binary_name, Place { method, pc: site.pc }, occasion);
        } else if is_own && self.own_jars.iter().any(|&jar| self.library.name_in(jar, &name).is_some()) {
            self.follow_lookup(binary_name, place, here.plus(1, true));
        }
    }

    /// The call of `forName` or `loadClass` in the method that is called right after a place.
    fn lookup_in_next_callee(&mut self, place: Place<'a>) -> Option<(Member<'a>, Site)> {
        let (_, Target::Use(_, callee)) = self.sites_from(place.method, place.pc + 1).next()? else {
            return None;
        };
        let class = self.jvm.resolve_class(place.method.class, callee.class).ok()?;
        let method = self.jvm.declared_method(class, (callee.name, callee.descriptor))?;
        let mut sites = self.sites_from(method, 0);
        sites
            .find(|(_, target)| matches!(target, Target::Use(_, called) if is_lookup(called.name)))
            .map(|(site, _)| (method, site))
    }

    pub(super) fn sites_from(
        &self,
        method: Member<'a>,
        pc: u16,
    ) -> impl Iterator<Item = (Site, Target<&'a str, MemberRef<'a>>)> + Clone + use<'a> {
        let code = self.outline(method.class).zip(method.index).into_iter();
        code.flat_map(move |(outline, index)| {
            let sites = outline.sites(index.into());
            let later = &sites[sites.partition_point(|site| site.pc < pc)..];
            later.iter().map(|&site| (site, outline.target(site)))
        })
    }

    pub(super) fn follow_literal(&mut self, class: ClassId, here: Occasion<'a>) {
        self.follow_literal_service(class, here);
        self.follow_method_lookup(class, here);
        let can_lead_on = self.jvm[class].jar.is_some() && !self.agenda.is_closed;
        if can_lead_on
            && !self.jvm[class].is(Flags::ABSTRACT)
            && here.place.is_some_and(|place| self.escapes(place))
        {
            self.plan(Task::Construct(class), here.plus(LITERAL, self.is_own(class)));
        }
    }

    /// Asking a class literal for a method loads the types of all its methods, or of all its public ones.
    fn follow_method_lookup(&mut self, class: ClassId, here: Occasion<'a>) -> Option<()> {
        let place = here.place.filter(|_| self.jvm[class].jar.is_some())?;
        let asked =
            self.sites_from(place.method, place.pc + 1).take(4).find_map(|(_, target)| match target {
                Target::Use(_, called) if called.class == "java/lang/Class" => Some(called.name),
                _ => None,
            })?;
        let is_declared = asked.starts_with("getDeclaredMethod");
        let is_loaded =
            |method: &Member<'a>| is_declared || asked.starts_with("getMethod") && method.is(Flags::PUBLIC);
        self.load_signatures(&self.jvm.methods(class).filter(is_loaded).collect::<Vec<_>>(), here);
        Some(())
    }

    /// A class literal of a service is likely to go to `ServiceLoader.load`, which finds providers through
    /// the context loader unless it is given another. That one is taken to be the caller's.
    fn follow_literal_service(&mut self, service: ClassId, here: Occasion<'a>) -> Option<()> {
        self.library.declarers(&self.jvm[service].name).first()?;
        let place = here.place?;
        let later = self.sites_from(place.method, place.pc + 1);
        let call = later.clone().take(4).find_map(|(_, target)| match target {
            Target::Use(_, method) if method.class.contains("ServiceLoader") => Some(method),
            _ => None,
        });
        let uses_context = call.is_some_and(|call| call.descriptor.starts_with("(Ljava/lang/Class;)"));
        let loader =
            self.context_loader().filter(|_| uses_context).unwrap_or(self.jvm[place.method.class].loader);
        // Providers are loaded as the code goes through them, so later handlers count.
        let catches = later.fold(here.doubt.catches, |catches, (site, _)| catches | site.catches);
        let occasion = Occasion { doubt: Doubt { catches, ..here.doubt }, ..here };
        self.follow_service(service, loader, call.map(|_| SERVICE_ERROR), occasion);
        Some(())
    }

    /// A static method of a factory such as `DocumentBuilderFactory`, which finds its implementation as a service.
    pub(super) fn follow_factory(&mut self, method: Member<'a>, here: Occasion<'a>) {
        let Some(loader) = self.context_loader() else { return };
        let class = &self.jvm[method.class];
        if class.name == "java/sql/DriverManager" {
            let driver = self.jvm.load("java/sql/Driver", LoaderId::PLATFORM);
            driver.into_iter().for_each(|driver| self.follow_service(driver, loader, None, here));
        } else if class.name.starts_with("javax/") && method.name.starts_with("new") {
            self.follow_service(method.class, loader, Some("java/lang/ClassCastException"), here);
        }
    }

    pub(super) fn construct(&mut self, class: ClassId, here: Occasion<'a>) {
        if self.initialize(class, here) && !self.jvm[class].is(Flags::ABSTRACT) {
            self.plan(Task::Instantiate(class), here);
            if let Some(constructor) = self.jvm.declared_method(class, (names::INIT, "()V")) {
                self.plan(Task::Run(constructor), here);
            }
        }
    }

    /// Makes the providers that a loader sees. One of another loader's class for the service gives `mismatch`.
    fn follow_service(
        &mut self,
        service: ClassId,
        loader: LoaderId,
        mismatch: Option<&'a str>,
        here: Occasion<'a>,
    ) {
        let name = self.jvm[service].file.name.as_str();
        if self.library.declarers(name).is_empty() || self.agenda.is_closed {
            return;
        }
        let chosen = here.plus(PROVIDER, here.place.is_some_and(|place| self.is_own(place.method.class)));
        let visible = self.visible_jars(loader);
        let declarers = self.library.declarers(name).iter().filter(|jar| visible.contains(jar));
        for name in declarers.flat_map(|&jar| self.library.providers(jar, name)) {
            let is_there = visible.iter().any(|&jar| self.library.name_in(jar, name).is_some())
                || self.library.platform.has_class(name);
            let fault = if is_there {
                self.load(name, loader, chosen).and_then(|class| self.make_provider(class, service, chosen))
            } else {
                Some((Rule::LoadingNotFound, Cause::Name(name, loader)))
            };
            let Some((rule, cause)) = fault else { continue };
            // Factories wrap their other failures in errors of their own.
            let error = mismatch.filter(|&error| error == SERVICE_ERROR || rule == Rule::UniquenessCast);
            self.faults.extend(error.map(|error| Fault::new(error, rule, cause, chosen)));
        }
    }

    /// Constructs a provider of the right type, and gives what is wrong with it, if anything is.
    fn make_provider(
        &mut self,
        class: ClassId,
        service: ClassId,
        here: Occasion<'a>,
    ) -> Option<(Rule, Cause<'a>)> {
        if !self.jvm.is_instance(class, service) {
            return Some((Rule::UniquenessCast, Cause::Cast(class, service)));
        }
        self.plan(Task::Construct(class), here);
        let wanted = MemberRef {
            form: Form::Method,
            class: &self.jvm[class].file.name,
            name: names::INIT,
            descriptor: "()V",
        };
        let constructor = self.jvm.declared_method(class, (wanted.name, wanted.descriptor));
        let is_public = constructor.is_some_and(|constructor| constructor.is(Flags::PUBLIC));
        (!is_public).then_some((Rule::ResolutionMethod, Cause::Reference(class, wanted)))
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
        let declared = self.visible_loaders(loader).into_iter().map(|loader| &self.jvm.loaders[loader.0]);
        declared.flat_map(|loader| loader.prepended.iter().chain(&loader.path)).copied().collect()
    }

    /// A loader and all those that it may ask.
    pub(super) fn visible_loaders(&self, loader: LoaderId) -> Vec<LoaderId> {
        let (mut loaders, mut next) = (vec![loader], 0);
        while let Some(&loader) = loaders.get(next) {
            for source in self.jvm.loaders[loader.0].sources.iter().filter_map(|source| source.from) {
                if !loaders.contains(&source) {
                    loaders.push(source);
                }
            }
            next += 1;
        }
        loaders
    }
}
