//! Checks every class, for when there is no entry point. What the application's own code can reach is
//! followed first, since that decides which absent libraries matter.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use loaderspec_model::{Cause, ClassId, FieldAccess, JarId, LoaderId, Rule, Use};

use super::{Analysis, Doubt, Fault, Occasion, Place, key};
use crate::check::input::{Library, Target};

/// How many classes reading should be ahead of checking.
const READ_AHEAD: usize = 64;

/// A class file on a loader's path.
type Listed<'a> = (LoaderId, JarId, &'a str);

impl<'a> Analysis<'a> {
    pub(super) fn check_every_class(&mut self) {
        let library = self.library;
        let paths = self.jvm.loaders.iter().enumerate().flat_map(|(index, loader)| {
            loader.prepended.iter().chain(&loader.path).map(move |&jar| (LoaderId(index), jar))
        });
        let mut listed: Vec<Listed<'a>> = paths
            .flat_map(|(loader, jar)| {
                library.class_names(jar).iter().map(move |name| (loader, jar, name.as_str()))
            })
            .collect();
        listed.sort_by_key(|(_, jar, _)| !self.own_jars.contains(jar));
        let own = listed.partition_point(|(_, jar, _)| self.own_jars.contains(jar));

        let reader = Reader { library, listed: &listed, next: AtomicUsize::new(0) };
        thread::scope(|scope| {
            for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(|| reader.read_up_to(usize::MAX));
            }
            if own < listed.len() {
                self.follow_own_code(&listed[..own]);
            }
            self.agenda.is_closed = true;
            let mut linked = Vec::new();
            for (index, &one) in listed.iter().enumerate() {
                reader.read_up_to(index + READ_AHEAD);
                let doubt = if index < own { Doubt::UNORDERED } else { Doubt::UNREACHED };
                if let Some(class) = self.link_listed(one, doubt) {
                    self.check_code(class, doubt);
                    self.jvm.forget_resolutions(class);
                    linked.push((class, doubt));
                }
            }
            linked.iter().for_each(|&(class, doubt)| self.check_bodies(class, doubt));
            self.check_interface_values(
                linked.into_iter().map(|(class, doubt)| (class, Some(doubt))).collect(),
            );
        });
    }

    fn follow_own_code(&mut self, own: &[Listed<'a>]) {
        for &one in own {
            if let Some(class) = self.link_listed(one, Doubt::UNORDERED) {
                self.plan_whole_class(class, Occasion::outside(Doubt::UNORDERED));
            }
        }
        self.work_off_agenda();
    }

    /// Loads and links the class, unless its loader takes that name from somewhere else.
    fn link_listed(&mut self, (loader, jar, name): Listed<'a>, doubt: Doubt) -> Option<ClassId> {
        let occasion = Occasion::outside(doubt);
        let Some(class) = self.load(name, loader, occasion) else {
            // A class that its loader never looks for, as in a package of the JDK, is as good as shadowed.
            let is_hidden = |fault: &mut Fault<'a>| {
                fault.rule == Rule::LoadingNotFound
                    && matches!(fault.cause, Cause::Name(missing, _) if missing == name)
            };
            if self.faults.pop_if(is_hidden).is_some() {
                return None;
            }
            // A class file in the wrong folder does no harm unless something asks for it.
            let fault = self.faults.last_mut()?;
            fault.is_latent = fault.rule == Rule::DerivationName;
            return None;
        };
        let is_this_one = self.jvm[class].loader == loader && self.jvm[class].jar == Some(jar);
        (is_this_one && self.link(class, occasion)).then_some(class)
    }

    /// Checks the methods that have not been reached. A reference that resolves is not tried again.
    fn check_code(&mut self, class: ClassId, doubt: Doubt) {
        let Some(outline) = self.outline(class) else { return };
        let mut is_settled = vec![false; outline.target_count()];
        for (index, method) in self.jvm.methods(class).enumerate() {
            if self.reached.contains_key(&key(method)) {
                continue;
            }
            for &site in outline.sites(index) {
                if !is_settled[site.target as usize] {
                    let target = outline.target(site);
                    let here =
                        Occasion { doubt: doubt.at(site, true), place: Some(Place { method, pc: site.pc }) };
                    let depends_on_place = matches!(
                        target,
                        Target::Cast(_)
                            | Target::Array(_)
                            | Target::Use(Use::Field(FieldAccess { writes: true, .. }), _)
                    );
                    is_settled[site.target as usize] =
                        self.visit(target, here).is_some() && !depends_on_place;
                }
            }
        }
    }
}

/// Reads classes in order, on as many threads as call it. Reading is most of the work, and the model is
/// not parallel, so the thread that runs the model helps whenever it catches up.
struct Reader<'r> {
    library: &'r Library<'r>,
    listed: &'r [Listed<'r>],
    next: AtomicUsize,
}

impl Reader<'_> {
    fn read_up_to(&self, end: usize) {
        while self.next.load(Ordering::Relaxed) < end
            && let Some(&(_, jar, name)) = self.listed.get(self.next.fetch_add(1, Ordering::Relaxed))
        {
            self.library.outline(jar, name);
        }
    }
}
