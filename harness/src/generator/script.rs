//! Draws the steps, in rounds. Each round uses the classes and then inspects what that left behind. Between
//! rounds the world changes, and later rounds try earlier steps again.

use loaderspec_model::Name;

use super::Generator;
use super::topology::is_built_in;
use crate::scenario::syntax::{Access, Action, Jar, Member, Step, Type, Value, Verb, Word};

/// What exists after the steps so far.
pub(super) struct Script {
    /// The loaders that have been created and not dropped.
    pub live: Vec<usize>,
    /// How many loaders have been created.
    created: usize,
    pub variables: Vec<&'static str>,
    /// The steps that use classes, each with the loader that it asks.
    history: Vec<(Action, usize)>,
    /// The jars that no longer hold what they were declared with.
    pub replaced: Vec<usize>,
}

impl Generator<'_> {
    pub(super) fn draw_steps(&mut self) {
        let count = self.syntax.loaders.len();
        let is_late = count > self.spine && !self.syntax.loaders[count - 1].system && self.dice.chance(35);
        let created = count - usize::from(is_late);
        let mut script = Script {
            live: (0..created).collect(),
            created,
            variables: Vec::new(),
            history: Vec::new(),
            replaced: Vec::new(),
        };
        let script = &mut script;

        // With both copies of a token loaded first, a constraint is refused at once rather than later.
        if self.dice.chance(self.theme.token / 3) {
            self.load_tokens(script);
        }
        if self.probes.iter().any(|probe| probe.takes_argument) && self.dice.chance(70) {
            self.keep_instance(script);
        }
        let mut agenda: Vec<_> = (0..self.probes.len()).map(Some).collect();
        agenda.resize(agenda.len() + self.dice.within(&(2..=8 - agenda.len())), None);
        // With branches, a second call may well reach another copy.
        agenda.extend(
            (0..self.probes.len()).filter(|_| created > self.spine && self.dice.chance(60)).map(Some),
        );
        self.dice.shuffle(&mut agenda);
        for probe in agenda {
            self.use_classes(script, probe);
        }
        self.inspect(script, 2);
        // A constraint shows only when its parties load the name.
        if self.theme.token > 50 && self.dice.chance(70) {
            self.load_tokens(script);
        }

        if script.created < count {
            self.syntax.loaders[script.created].created_after = self.syntax.steps.len();
            script.live.push(script.created);
        }
        if let Some(withheld) = self.withheld {
            self.supply(script, withheld);
        }
        if self.dice.chance(self.theme.swap) {
            let index = self.any_type();
            self.supply(script, index);
        }
        if self.dice.chance(self.theme.swap) {
            self.define_anything(script);
        }
        for _ in 0..if self.theme.collects { self.dice.within(&(1..=2)) } else { 1 } {
            if self.theme.collects {
                self.collect(script);
            }
            self.try_again(script);
        }
        self.inspect(script, 4);
    }

    pub(super) fn push(&mut self, action: Action) {
        self.syntax.steps.push(action.into());
    }

    pub(super) fn loader_name(&self, loader: usize) -> Word {
        self.syntax.loaders[loader].name.clone()
    }

    fn jar_named(&self, name: &Word) -> &Jar {
        self.syntax.jars.iter().find(|jar| jar.name == *name).expect("paths name only the scenario's jars")
    }

    /// Whether a class is on the path of a loader or of one of its ancestors.
    fn sees(&self, loader: usize, class: &Name) -> bool {
        let loader = &self.syntax.loaders[loader];
        let mut jars = loader.prepended.iter().chain(&loader.path).map(|name| self.jar_named(name));
        let parent =
            || self.syntax.loaders.iter().position(|other| Some(&other.name) == loader.parent.as_ref());
        jars.any(|jar| jar.classes.iter().any(|other| other.entry() == class))
            || parent().is_some_and(|parent| self.sees(parent, class))
    }

    /// A loader to ask for a class, nearly always one that sees it.
    fn asked_for(&mut self, script: &Script, class: &Name) -> Option<usize> {
        let seeing: Vec<_> = script.live.iter().copied().filter(|&loader| self.sees(loader, class)).collect();
        let candidates = if seeing.is_empty() || self.dice.chance(4) { &script.live } else { &seeing };
        self.dice.among(candidates.iter().copied())
    }

    /// A live loader that steps can reach into.
    pub(super) fn declared_loader(&mut self, script: &Script) -> Option<usize> {
        self.dice
            .among(script.live.iter().copied().filter(|&loader| !is_built_in(&self.syntax.loaders[loader])))
    }

    /// Whether every copy of a class so far is open to a step, which works only on what is public.
    fn is_open(&self, class: &Name, verb: Verb) -> bool {
        let hides_constructor =
            |member: &Member| matches!(member, Member::Constructor(access, _) if *access != Access::Public);
        let originals = self.types.iter().map(|original| &original.class);
        let mut copies = self
            .syntax
            .jars
            .iter()
            .flat_map(|jar| &jar.classes)
            .chain(originals)
            .filter(|it| it.name.text == *class);
        copies.all(|copy| {
            copy.modifiers.access == Access::Public
                && !(verb == Verb::New && copy.members.iter().any(hides_constructor))
        })
    }

    /// Calls a probe, or else asks for some class.
    fn use_classes(&mut self, script: &mut Script, probe: Option<usize>) {
        let index = match probe {
            Some(probe) => self.probes[probe].owner,
            None if self.dice.chance(self.theme.token * 2 / 3) => self.dice.below(self.tokens),
            None if self.types.len() > self.tokens => {
                self.tokens + self.dice.below(self.types.len() - self.tokens)
            }
            None => 0,
        };
        let class = self.name(index);
        let Some(loader) = self.asked_for(script, &class) else { return };
        let action = match probe.filter(|_| self.is_open(&class, Verb::Link)) {
            Some(probe) => {
                let argument = match self.dice.among(script.variables.iter()) {
                    Some(&variable) if !self.dice.chance(10) => Value::Variable(variable.into()),
                    _ => self.dice.weighted(&[(2, Value::Null), (1, Value::String("text".into()))]),
                };
                let arguments = Vec::from_iter(self.probes[probe].takes_argument.then_some(argument));
                Action::Call {
                    class,
                    method: self.probes[probe].method.clone(),
                    arguments,
                    loader: self.loader_name(loader),
                }
            }
            None => self.ask(index, loader),
        };
        let gives_object = matches!(action, Action::Ask(Verb::New, ..) | Action::Call { .. });
        let keep =
            self.dice.chance(if gives_object { 45 } else { 8 }).then(|| *self.dice.pick(&["x", "y", "z"]));
        script.variables.extend(keep.filter(|variable| !script.variables.contains(variable)));
        script.history.push((action.clone(), loader));
        self.syntax.steps.push(Step { keep: keep.map(Word::from), ..action.into() });
    }

    fn ask(&mut self, index: usize, loader: usize) -> Action {
        let (class, is_concrete) = (self.name(index), self.is_concrete(index));
        let verbs = [
            (6, Verb::Load),
            (4, Verb::Init),
            (5, Verb::Link),
            (5, Verb::New),
            (3, Verb::LoadClass),
            (1, Verb::ResolveClass),
        ];
        let verb = match self.dice.weighted(&verbs) {
            verb if verb.needs_declared_loader() && is_built_in(&self.syntax.loaders[loader]) => Verb::Load,
            verb @ (Verb::Link | Verb::New) if !self.is_open(&class, verb) => Verb::Init,
            Verb::New if !is_concrete && !self.dice.chance(20) => Verb::Link,
            verb => verb,
        };
        if verb != Verb::Load {
            return Action::Ask(verb, class, self.loader_name(loader));
        }
        let class = match self.dice.below(25) {
            0..20 => class,
            20..23 => Type::Reference(class).array(),
            _ => (*self.dice.pick(&["p/Absent", "java/lang/String", "[I", "[[Ljava/lang/Object;"])).into(),
        };
        let in_system = self.syntax.loaders.iter().any(|loader| loader.system) && self.dice.chance(70);
        Action::Ask(verb, class, if in_system { "system".into() } else { self.loader_name(loader) })
    }

    fn keep_instance(&mut self, script: &mut Script) {
        let class = self.name(self.favourite);
        if let Some(loader) = self.asked_for(script, &class).filter(|_| self.is_open(&class, Verb::New)) {
            let action = Action::Ask(Verb::New, class, self.loader_name(loader));
            self.syntax.steps.push(Step { keep: Some("x".into()), ..action.into() });
            script.variables.push("x");
        }
    }

    fn load_tokens(&mut self, script: &mut Script) {
        let token = if self.dice.chance(25) { self.dice.below(self.tokens) } else { 0 };
        let mut loaders = script.live.clone();
        self.dice.shuffle(&mut loaders);
        for loader in loaders.into_iter().take(4) {
            let action = Action::Ask(Verb::Load, self.name(token), self.loader_name(loader));
            script.history.push((action.clone(), loader));
            self.push(action);
        }
    }

    fn inspect(&mut self, script: &Script, most: usize) {
        for _ in 0..self.dice.within(&(most / 2..=most)) {
            let Some(loader) = self.declared_loader(script) else { return };
            let class = if self.dice.chance(self.theme.token / 2) { self.name(0) } else { self.any_name() };
            let verb = *self.dice.pick(&[Verb::Loaded, Verb::Requests]);
            self.push(Action::Ask(verb, class, self.loader_name(loader)));
        }
    }

    /// Repeats earlier steps, which shows what sticks, and adds some new ones.
    fn try_again(&mut self, script: &mut Script) {
        for _ in 0..self.dice.within(&(2..=5)) {
            let is_possible = |(action, loader): &&(Action, usize)| {
                script.live.contains(loader)
                    && match action {
                        Action::Call { class, arguments, .. } => {
                            let is_held = |value: &Value| !matches!(value, Value::Variable(name) if !script.variables.contains(&&**name));
                            self.is_open(class, Verb::Link) && arguments.iter().all(is_held)
                        }
                        Action::Ask(verb @ (Verb::Link | Verb::New), class, _) => self.is_open(class, *verb),
                        _ => true,
                    }
            };
            let possible: Vec<_> = script.history.iter().filter(is_possible).collect();
            match self.dice.among(possible.into_iter()) {
                Some((action, _)) if !self.dice.chance(40) => self.push(action.clone()),
                _ => {
                    let probe = self.dice.among(0..self.probes.len()).filter(|_| self.dice.chance(50));
                    self.use_classes(script, probe);
                }
            }
        }
    }
}
