//! Resolves the steps in order, and refuses one that uses what does not exist at that point.

use loaderspec_classfile::names;
use loaderspec_model::{Action, Argument, Ending, JarId, JavaName, LoaderId, Name, Step, VariableId};
use rustc_hash::FxHashMap;

use super::jars::Jars;
use super::loaders::Loaders;
use crate::scenario::error::{Mistake, Result};
use crate::scenario::syntax::{self, Syntax, Value, Verb, Word};

/// The steps and the names of their variables.
pub(super) fn resolve<'a>(
    syntax: &'a Syntax,
    loaders: &Loaders,
    jars: &mut Jars<'a>,
) -> Result<(Vec<Step>, Vec<Name>)> {
    let mut script = Script {
        loaders,
        jars,
        steps: Vec::with_capacity(syntax.steps.len()),
        names: Vec::new(),
        variables: FxHashMap::default(),
        dropped_at: FxHashMap::default(),
        replaced: FxHashMap::default(),
    };
    for step in &syntax.steps {
        let step = script.step(step)?;
        script.steps.push(step);
    }
    for loader in &syntax.loaders {
        let Some(parent) = &loader.parent else { continue };
        if script.dropped_at.get(&loaders.id(parent)?).is_some_and(|&step| step < loader.created_after) {
            return Err(dropped(parent));
        }
    }
    Ok((script.steps, script.names))
}

/// What exists after the steps so far.
struct Script<'s, 'a> {
    loaders: &'s Loaders<'s>,
    jars: &'s mut Jars<'a>,
    steps: Vec<Step>,
    names: Vec<Name>,
    /// Each variable, and whether it is still held.
    variables: FxHashMap<&'a str, (VariableId, bool)>,
    dropped_at: FxHashMap<LoaderId, usize>,
    /// The jar whose classes each replaced jar now holds.
    replaced: FxHashMap<JarId, JarId>,
}

impl<'a> Script<'_, 'a> {
    fn step(&mut self, step: &'a syntax::Step) -> Result<Step> {
        let action = self.action(&step.action)?;
        for expectation in &step.expectations {
            if let Ending::Class(class) | Ending::Instance(class) = &expectation.outcome.ending {
                self.loaders.id(&Word { text: class.loader.clone(), span: expectation.loader_span })?;
            }
        }
        Ok(Step { action, keep: step.keep.as_ref().map(|name| self.assign(name)) })
    }

    fn action(&mut self, action: &'a syntax::Action) -> Result<Action> {
        Ok(match action {
            syntax::Action::Ask(verb, class, loader) => self.ask(*verb, class.clone(), loader)?,
            syntax::Action::Define { entry, name, jar, loader } => Action::Define {
                entry: entry.text.clone(),
                name: name.as_ref().unwrap_or(&entry.text).clone(),
                jar: self.jar_with(entry, jar)?,
                loader: self.declared_loader(loader)?,
            },
            syntax::Action::Call { class, method, arguments, loader } => Action::Call {
                class: class.clone(),
                method: method.clone(),
                arguments: arguments.iter().map(|value| self.argument(value)).collect::<Result<_>>()?,
                loader: self.loader(loader)?,
            },
            syntax::Action::Replace(jar, other) => {
                let (jar, other) = (self.jars.id(jar)?, self.jars.id(other)?);
                self.replaced.insert(jar, other);
                Action::Replace(jar, other)
            }
            syntax::Action::Drop(name) => self.drop(name)?,
            syntax::Action::Gc => Action::Gc,
            syntax::Action::Unloaded(class, loader) => {
                // An array class comes and goes with its element class.
                Action::Unloaded(
                    names::element_class(class).unwrap_or(class).into(),
                    self.loaders.id(loader)?,
                )
            }
        })
    }

    fn ask(&self, verb: Verb, class: Name, loader: &Word) -> Result<Action> {
        if verb == Verb::Load && loader.text == "system" && self.loaders.find(loader).is_none() {
            return Ok(Action::LoadInSystem(class));
        }
        let loader =
            if verb.needs_declared_loader() { self.declared_loader(loader)? } else { self.loader(loader)? };
        Ok(match verb {
            Verb::Load => Action::Load(class, loader),
            Verb::Init => Action::Init(class, loader),
            Verb::Link => Action::Link(class, loader),
            Verb::New => Action::New(class, loader),
            Verb::LoadClass => Action::LoadClass(class, loader),
            Verb::ResolveClass => Action::ResolveClass(class, loader),
            Verb::Loaded => Action::Loaded(class, loader),
            Verb::Requests => Action::Requests(class, loader),
        })
    }

    /// A loader that has been created and not dropped.
    fn loader(&self, name: &Word) -> Result<LoaderId> {
        let id = self.loaders.id(name)?;
        if self.loaders.list[id.0].created_after > self.steps.len() {
            return Err(Mistake::new(name.span, format!("the loader `{name}` does not exist yet"))
                .help("a loader is created where it is declared"));
        }
        if self.dropped_at.contains_key(&id) { Err(dropped(name)) } else { Ok(id) }
    }

    fn declared_loader(&self, name: &Word) -> Result<LoaderId> {
        let id = self.loader(name)?;
        if id.is_built_in() {
            return Err(Mistake::new(
                name.span,
                format!("this step cannot use the built-in loader `{name}`"),
            ));
        }
        Ok(id)
    }

    /// A jar that holds `entry` at this step.
    fn jar_with(&mut self, entry: &Word, name: &'a Word) -> Result<JarId> {
        let id = self.jars.id(name)?;
        let held = &self.jars.list[self.replaced.get(&id).unwrap_or(&id).0];
        if held.find(entry).is_none() {
            let typed = JavaName(entry).to_string();
            let known = held.classes.iter().map(|(class, _)| JavaName(class).to_string());
            let cause = format!("the jar `{name}` holds no class `{typed}` at this step");
            return Err(Mistake::new(entry.span, cause).suggest(&typed, known));
        }
        Ok(id)
    }

    fn assign(&mut self, name: &'a Word) -> VariableId {
        let (id, is_held) = self.variables.entry(name).or_insert_with(|| {
            self.names.push(name.text.clone());
            (VariableId(self.names.len() - 1), true)
        });
        *is_held = true;
        *id
    }

    fn argument(&self, value: &Value) -> Result<Argument> {
        match value {
            Value::Variable(name) => match self.variables.get(&**name) {
                Some(&(id, true)) => Ok(Argument::Variable(id)),
                Some(_) => Err(dropped(name)),
                None => Err(Mistake::unknown("variable", name, &self.names)),
            },
            Value::String(text) => Ok(Argument::String(text.clone())),
            Value::Null => Ok(Argument::Null),
            Value::Int(_) | Value::Boolean(_) => unreachable!("a step passes only references"),
        }
    }

    fn drop(&mut self, name: &Word) -> Result<Action> {
        let is_loader = self.loaders.find(name).is_some();
        let is_live_loader = is_loader && self.declared_loader(name).is_ok();
        match self.variables.get_mut(&**name) {
            Some((_, true)) if is_live_loader => {
                Err(Mistake::new(name.span, format!("`{name}` is both a variable and a loader"))
                    .help("rename one"))
            }
            Some((id, is_held @ true)) => {
                *is_held = false;
                Ok(Action::DropVariable(*id))
            }
            _ if is_loader => {
                let id = self.declared_loader(name)?;
                if self.loaders.list[id.0].system {
                    return Err(Mistake::new(name.span, "the system class loader cannot be dropped"));
                }
                self.dropped_at.insert(id, self.steps.len());
                Ok(Action::DropLoader(id))
            }
            Some(_) => Err(dropped(name)),
            None => {
                let loaders = self.loaders.list.iter().map(|loader| &loader.name);
                Err(Mistake::unknown("variable or loader", name, self.names.iter().chain(loaders)))
            }
        }
    }
}

fn dropped(name: &Word) -> Mistake {
    Mistake::new(name.span, format!("`{name}` has been dropped"))
}
