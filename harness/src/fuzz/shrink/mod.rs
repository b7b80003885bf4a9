//! Shrinks a scenario by edits to its tree, until no single edit keeps it failing.
//!
//! An edit need not leave a scenario that compiles: the test refuses those.

mod rewrite;

use std::mem;
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::scenario::syntax::{
    Access, Action, Class, Expression, Loader, Member, Operation, Statement, Syntax, Type, Value, Verb,
};
use rewrite::{all_classes, redirect, remove_parameter, remove_result};

/// Only a test that starts a JVM, or waits for one that hangs, comes near this.
const PATIENCE: Duration = Duration::from_secs(20);

/// The smallest scenario that was found of which `fails` holds, as it must of `syntax`.
pub fn shrink(mut syntax: Syntax, mut fails: impl FnMut(&Syntax) -> bool) -> Syntax {
    let start = Instant::now();
    let (mut number, mut has_shrunk) = (0, false);
    while start.elapsed() < PATIENCE {
        let (mut candidate, mut edit) = (syntax.clone(), Edit(Some(number)));
        edit.scenario(&mut candidate);
        if edit.0.is_some() {
            if !mem::take(&mut has_shrunk) {
                break;
            }
            number = 0;
        } else if fails(&candidate) {
            (syntax, has_shrunk) = (candidate, true);
        } else {
            number += 1;
        }
    }
    syntax
}

/// Walks over all possible edits, the coarse ones first, and makes the one with a given number.
struct Edit(Option<usize>);

impl Edit {
    /// Whether the edit that is possible here is the one to make.
    fn here(&mut self) -> bool {
        let is_due = self.0 == Some(0);
        self.0 = self.0.and_then(|number| number.checked_sub(1));
        is_due
    }

    fn remove_one<T>(&mut self, items: &mut Vec<T>) -> Option<(usize, T)> {
        (0..items.len()).rev().find(|_| self.here()).map(|index| (index, items.remove(index)))
    }

    fn set<T: PartialEq>(&mut self, place: &mut T, plainer: T) {
        if *place != plainer && self.here() {
            *place = plainer;
        }
    }

    fn scenario(&mut self, syntax: &mut Syntax) {
        self.built_in_loaders(syntax);
        if let Some((index, _)) = self.remove_one(&mut syntax.steps) {
            let later = syntax.loaders.iter_mut().filter(|loader| loader.created_after > index);
            later.for_each(|loader| loader.created_after -= 1);
        }
        self.loaders(syntax);
        self.jars(syntax);
        self.classes(syntax);
        self.signatures(syntax);
        syntax.loaders.iter_mut().for_each(|loader| self.loader(loader));
        if let Some(first_late) = syntax.loaders.iter_mut().find(|loader| loader.created_after > 0) {
            self.set(&mut first_late.created_after, 0);
        }
        for step in &mut syntax.steps {
            self.set(&mut step.keep, None);
            match &mut step.action {
                Action::Ask(verb @ Verb::New, ..) => self.set(verb, Verb::Init),
                Action::Ask(verb @ Verb::Init, ..) => self.set(verb, Verb::Link),
                Action::Ask(verb, ..) => self.set(verb, Verb::Load),
                Action::Define { name, .. } => self.set(name, None),
                Action::Call { class, loader, .. } if self.here() => {
                    step.action = Action::Ask(Verb::Init, class.clone(), loader.clone());
                }
                Action::Call { arguments, .. } => {
                    arguments.iter_mut().for_each(|value| self.set(value, Value::Null))
                }
                _ => {}
            }
        }
    }

    /// Makes an ordinary loader of a built-in one, which spares each further test a JVM of its own.
    fn built_in_loaders(&mut self, syntax: &mut Syntax) {
        let built_in = [("app", "inner"), ("platform", "middle"), ("bootstrap", "outer")];
        let is_declared = |name: &str| syntax.loaders.iter().any(|loader| loader.name.text == name);
        if built_in.iter().any(|(name, _)| is_declared(name)) && self.here() {
            let mut parent = None;
            for loader in &mut syntax.loaders {
                loader.system = false;
                if built_in.iter().any(|(name, _)| loader.name.text == *name) {
                    loader.parent = parent.replace(loader.name.clone());
                }
            }
            let renamed = built_in
                .into_iter()
                .filter(|(name, _)| syntax.loaders.iter().any(|it| it.name.text == *name));
            for (old, new) in renamed.collect_vec() {
                redirect(syntax, old, &new.into());
            }
        }
    }

    /// Removes a loader. Its parent or a child takes its place, with or without its jars.
    fn loaders(&mut self, syntax: &mut Syntax) {
        for (index, takes_path) in (0..syntax.loaders.len()).rev().cartesian_product([false, true]) {
            let Loader { name, parent, .. } = &syntax.loaders[index];
            let is_heir =
                |other: &&Loader| Some(&other.name) == parent.as_ref() || other.parent.as_ref() == Some(name);
            let heirs = syntax.loaders.iter().filter(is_heir).map(|heir| heir.name.clone());
            let Some(heir) = heirs.chain(["platform".into()]).collect_vec().into_iter().find(|_| self.here())
            else {
                continue;
            };
            let gone = syntax.loaders.remove(index);
            for loader in &mut syntax.loaders {
                if loader.parent.as_ref() == Some(&gone.name) {
                    loader.parent.clone_from(&gone.parent);
                }
                if loader.name == heir && takes_path {
                    loader.path.extend(gone.path.iter().cloned());
                }
            }
            return redirect(syntax, &gone.name, &heir);
        }
    }

    /// Removes a jar, or moves its classes into an earlier one.
    fn jars(&mut self, syntax: &mut Syntax) {
        for index in (0..syntax.jars.len()).rev() {
            let Some(heir) = (0..=index).rev().find(|_| self.here()) else { continue };
            let gone = syntax.jars.remove(index);
            for loader in &mut syntax.loaders {
                loader.path.retain(|jar| *jar != gone.name);
                loader.prepended.retain(|jar| *jar != gone.name);
            }
            if heir < index {
                syntax.jars[heir].classes.extend(gone.classes);
            }
            return;
        }
    }

    fn classes(&mut self, syntax: &mut Syntax) {
        for jar in 0..syntax.jars.len() {
            self.set(&mut syntax.jars[jar].sealed, false);
            self.remove_one(&mut syntax.jars[jar].classes);
            // Without a class in the middle of a hierarchy, its subtypes take over its supertypes.
            if let Some((_, gone)) = self.remove_one(&mut syntax.jars[jar].classes) {
                for class in all_classes(syntax) {
                    let was_direct = class.interfaces.extract_if(.., |it| *it == gone.name.text).count() > 0;
                    let was_superclass = class.superclass.as_ref() == Some(&gone.name.text);
                    if was_superclass {
                        class.superclass.clone_from(&gone.superclass);
                    }
                    if was_direct || was_superclass {
                        class.interfaces =
                            class.interfaces.iter().chain(&gone.interfaces).unique().cloned().collect();
                    }
                }
            }
        }
        all_classes(syntax).for_each(|class| self.class(class));
    }

    fn class(&mut self, class: &mut Class) {
        self.remove_one(&mut class.members);
        self.set(&mut class.superclass, None);
        for names in [&mut class.interfaces, &mut class.permits, &mut class.nest_members] {
            self.remove_one(names);
        }
        self.set(&mut class.nest_host, None);
        self.set(&mut class.version, None);
        self.set(&mut class.damage, None);
        if let Some(entry) = class.stored_as.take_if(|_| self.here()) {
            class.name = entry.into();
        }
        let of_members = class.members.iter_mut().filter_map(Member::modifiers_mut);
        for modifiers in of_members.chain([&mut class.modifiers]) {
            self.set(&mut modifiers.access, Access::Public);
            self.set(&mut modifiers.is_final, false);
            self.set(&mut modifiers.is_abstract, false);
        }
        for member in &mut class.members {
            match member {
                Member::Field(field) => self.set(&mut field.value, None),
                Member::Method(method) => self.set(&mut method.handler, None),
                Member::Constructor(access, _) => self.set(access, Access::Public),
                Member::Initializer(_) => {}
            }
            member.bodies_mut().for_each(|body| self.body(body));
        }
    }

    fn body(&mut self, body: &mut Vec<Statement>) {
        // Taking away `return x` would break the method, unless its result goes too.
        let last = body.pop_if(|last| matches!(last.operation, Operation::Return(Some(_))));
        self.remove_one(body);
        body.extend(last);
        for statement in body {
            match &mut statement.operation {
                Operation::Assign(Some(Type::Reference(_)), _, expression) => {
                    self.set(expression, Expression::Value(Value::Null));
                }
                Operation::Return(Some(value @ Value::Variable(_))) => self.set(value, Value::Null),
                _ => {}
            }
        }
    }

    /// Takes the result or the last parameter from all methods of one name, and from all calls of them.
    fn signatures(&mut self, syntax: &mut Syntax) {
        let members = syntax.jars.iter().flat_map(|jar| &jar.classes).flat_map(|class| &class.members);
        let methods = members
            .filter_map(|member| if let Member::Method(method) = member { Some(method) } else { None });
        let parts = methods.flat_map(|method| {
            let parts = [(true, method.result.is_some()), (false, !method.parameters.is_empty())];
            parts
                .into_iter()
                .filter(|part| part.1)
                .map(|(is_result, _)| (method.name.text.clone(), is_result))
        });
        match parts.unique().find(|_| self.here()) {
            Some((name, true)) => all_classes(syntax).for_each(|class| remove_result(class, &name)),
            Some((name, false)) => remove_parameter(syntax, &name),
            None => {}
        }
    }

    fn loader(&mut self, loader: &mut Loader) {
        self.set(&mut loader.system, false);
        self.set(&mut loader.uncached, false);
        self.set(&mut loader.lookups, Vec::new());
        self.set(&mut loader.order, None);
        self.set(&mut loader.parent, None);
        self.remove_one(&mut loader.answers);
        self.remove_one(&mut loader.path);
        self.remove_one(&mut loader.lookups);
        for lookup in &mut loader.lookups {
            self.remove_one(&mut lookup.only);
            self.remove_one(&mut lookup.except);
        }
    }
}
