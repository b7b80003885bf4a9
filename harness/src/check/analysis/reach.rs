//! Follows a program from its entry points, always taking the least doubtful step next, so that the first
//! way found to anything is also the likeliest.

use std::collections::{BTreeMap, VecDeque};

use loaderspec_classfile::{descriptor, names};
use loaderspec_model::{ClassId, Flags, Member};
use rustc_hash::FxHashSet;

use super::dispatch::Call;
use super::{Analysis, Doubt, Occasion, Place, key};
use crate::check::input::{Outline, Site};

#[derive(Default)]
pub(super) struct Agenda<'a> {
    pending: BTreeMap<Doubt, VecDeque<(Task<'a>, Occasion<'a>)>>,
    initialized: FxHashSet<ClassId>,
    /// Whether code is being checked without regard to where it leads.
    pub is_closed: bool,
}

pub(super) enum Task<'a> {
    Run(Member<'a>),
    /// Check a site of the method that the occasion names.
    Visit(&'a Outline, Site),
    Instantiate(ClassId),
    /// Make an instance as reflection does.
    Construct(ClassId),
    Dispatch(Call<'a>, ClassId),
}

impl<'a> Analysis<'a> {
    pub(super) fn check_reachable_code(&mut self) {
        let start = Occasion::default();
        for (name, loader) in self.entries {
            let Some(class) = self.load(name, *loader, start).filter(|&class| self.initialize(class, start))
            else {
                continue;
            };
            let methods = self.jvm.lineage(class).flat_map(|c| self.jvm.methods(c));
            let public: Vec<_> = methods.filter(|method| method.is(Flags::PUBLIC)).collect();
            match public.iter().find(|method| method.signature() == ("main", "([Ljava/lang/String;)V")) {
                Some(&main) => {
                    self.load_signatures(&public, start);
                    self.plan(Task::Run(main), start);
                }
                None => self.plan_whole_class(class, Occasion::outside(Doubt::UNORDERED)),
            }
        }
        self.work_off_agenda();
    }

    /// Loads the types of methods, as reflection does. That is also how a launcher finds `main`.
    pub(super) fn load_signatures(&mut self, methods: &[Member<'a>], occasion: Occasion<'a>) {
        for method in methods.iter().filter(|method| method.name != names::INIT) {
            let loader = self.jvm[method.class].loader;
            for name in descriptor::mentioned_classes(method.signature().1) {
                self.attempt(occasion, |jvm| jvm.load(name, loader));
            }
        }
    }

    /// Takes a class to be used in every way, as a framework might.
    pub(super) fn plan_whole_class(&mut self, class: ClassId, occasion: Occasion<'a>) {
        if !self.jvm[class].is(Flags::ABSTRACT) {
            self.plan(Task::Instantiate(class), occasion);
        }
        self.jvm.methods(class).for_each(|method| self.plan(Task::Run(method), occasion));
    }

    pub(super) fn plan(&mut self, task: Task<'a>, occasion: Occasion<'a>) {
        if let Task::Run(method) = task {
            if self.jvm[method.class].jar.is_none() {
                return;
            }
            self.flows.note_call(occasion, method);
            if self.reached.contains_key(&key(method)) {
                return;
            }
        }
        if !self.agenda.is_closed {
            self.agenda.pending.entry(occasion.doubt).or_default().push_back((task, occasion));
        }
    }

    pub(super) fn work_off_agenda(&mut self) {
        while let Some(mut least) = self.agenda.pending.first_entry() {
            let Some((task, occasion)) = least.get_mut().pop_front() else {
                least.remove();
                continue;
            };
            match task {
                Task::Run(method) => self.run_method(method, occasion),
                Task::Visit(outline, site) => _ = self.visit(outline.target(site), occasion),
                Task::Instantiate(class) => self.instantiate(class, occasion),
                Task::Construct(class) => self.construct(class, occasion),
                Task::Dispatch(call, receiver) => self.dispatch(call, receiver, occasion),
            }
        }
    }

    fn run_method(&mut self, method: Member<'a>, occasion: Occasion<'a>) {
        let Some((outline, index)) = self.outline(method.class).zip(method.index) else { return };
        if self.reached.contains_key(&key(method)) {
            return;
        }
        self.reached.insert(key(method), occasion);
        let is_own = self.is_own(method.class);
        for &site in outline.sites(index.into()) {
            let here = Occasion {
                doubt: occasion.doubt.at(site, is_own),
                place: Some(Place { method, pc: site.pc }),
            };
            if here.doubt == occasion.doubt {
                self.visit(outline.target(site), here);
            } else {
                self.plan(Task::Visit(outline, site), here);
            }
        }
    }

    /// Links a class and runs the initialisers that it takes, and says whether it could be linked.
    pub(super) fn initialize(&mut self, class: ClassId, occasion: Occasion<'a>) -> bool {
        // When every class is checked anyway, its link errors need no second telling.
        if self.agenda.is_closed || self.agenda.initialized.contains(&class) {
            return true;
        }
        if !self.link(class, occasion) {
            return false;
        }
        let has_default = |c| self.jvm.methods(c).any(|method| !method.is(Flags::ABSTRACT | Flags::STATIC));
        let comes_first = |&c: &ClassId| {
            c == class || !self.jvm[class].is_interface() && (!self.jvm[c].is_interface() || has_default(c))
        };
        for c in self.jvm.supertypes(class).filter(comes_first).collect::<Vec<_>>() {
            if self.agenda.initialized.insert(c)
                && let Some(initializer) = self.jvm.declared_method(c, (names::CLINIT, "()V"))
            {
                self.plan(Task::Run(initializer), occasion);
            }
        }
        true
    }
}
