//! The steps of a scenario, each in terms of the rules.

use crate::catalogue::Rule;
use crate::input::class_file::Flags;
use crate::input::loader::LoaderId;
use crate::input::step::{Action, Argument, Step};
use crate::name::known;
use crate::outcome::{Ending, Outcome};
use crate::state::abrupt::{Abrupt, Cause, Completion};
use crate::state::class::{ClassId, Life, Member};
use crate::state::derivation::{Asker, Derivation};
use crate::state::heap::Value;
use crate::state::jvm::Jvm;

/// The result types that a `call` step tries, in order.
const RESULTS: [&str; 5] = ["V", "Ljava/lang/Object;", "Ljava/lang/String;", "I", "Z"];

/// What a step gives, before it is shown.
enum Yield<'a> {
    Nothing,
    Boolean(bool),
    Value(Value<'a>),
}

impl From<ClassId> for Yield<'_> {
    fn from(class: ClassId) -> Self {
        Self::Value(Value::Class(class))
    }
}

impl From<Option<ClassId>> for Yield<'_> {
    fn from(class: Option<ClassId>) -> Self {
        class.map_or(Self::Value(Value::Null), Self::from)
    }
}

impl<'a> Jvm<'a> {
    /// Performs the next step. A throwable is an outcome, so the error is never [`Abrupt::Thrown`].
    pub fn perform(&mut self, step: &'a Step) -> Result<Outcome, Abrupt<'a>> {
        self.derivation = Derivation::default();
        let (ending, kept) = match self.act(&step.action) {
            Ok(Yield::Nothing) => (Ending::Ok, Value::Null),
            Ok(Yield::Boolean(value)) => (Ending::Boolean(value), Value::Null),
            Ok(Yield::Value(value)) => (self.ending(value), value),
            Err(Abrupt::Thrown(thrown)) => {
                self.derivation.last_rule = thrown.rule.or(self.derivation.last_rule);
                (Ending::Throws(thrown.class.into()), Value::Null)
            }
            Err(abrupt) => return Err(abrupt),
        };
        if let Some(variable) = step.keep {
            self.variables.insert(variable, if kept.is_reference() { kept } else { Value::Null });
        }
        self.replay_rest()?;
        self.steps_done += 1;
        Ok(Outcome { ending, prints: std::mem::take(&mut self.printed) })
    }

    fn act(&mut self, action: &'a Action) -> Completion<'a, Yield<'a>> {
        Ok(match *action {
            Action::Load(ref name, loader) => self.for_name(name, loader)?.into(),
            Action::LoadInSystem(ref name) => {
                let loader = self.system_loader();
                self.for_name(name, loader)?.into()
            }
            Action::Init(ref name, loader) => self.initialized(name, loader)?.into(),
            Action::Link(ref name, loader) => {
                let class = self.for_name(name, loader)?;
                self.require_public(class, None)?;
                self.link(class)?;
                class.into()
            }
            Action::LoadClass(ref name, loader) => self.request(Asker::Step, loader, name)?.into(),
            Action::ResolveClass(ref name, loader) => {
                let class = self.request(Asker::Step, loader, name)?;
                if let Some(class) = class
                    && !self.applies(Rule::ResolveClassIsEmpty)
                    && self.applies(Rule::DelegationResolveClass)
                {
                    self.link(class)?;
                }
                class.into()
            }
            Action::Loaded(ref name, loader) => {
                self.applies(Rule::LoadingInitiating);
                self.recorded(loader, name).into()
            }
            Action::Requests(ref name, loader) => Yield::Value(Value::Int(
                self.namespaces[loader.0].requests.get(name.as_str()).copied().unwrap_or(0),
            )),
            Action::Define { ref entry, ref name, jar, loader } => {
                let jar = self.contents(jar);
                let file = self
                    .path
                    .find(jar, entry)
                    .ok_or(Abrupt::Unsupported("defining an absent class".into()))?;
                self.define_class(loader, name, file, jar)?.into()
            }
            Action::New(ref name, loader) => self.construct(name, loader)?,
            Action::Call { ref class, ref method, ref arguments, loader } => {
                self.call(class, method, arguments, loader)?
            }
            Action::Replace(jar, contents) => {
                self.replaced.insert(jar, contents);
                Yield::Nothing
            }
            Action::DropVariable(variable) => {
                self.variables.remove(&variable);
                Yield::Nothing
            }
            Action::DropLoader(loader) => {
                self.namespaces[loader.0].dropped = true;
                Yield::Nothing
            }
            Action::Gc => {
                self.collect();
                Yield::Nothing
            }
            Action::Unloaded(ref name, loader) => Yield::Boolean(self.is_unloaded(name, loader)),
        })
    }

    fn for_name(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a, ClassId> {
        self.asked = loader;
        self.load(name, loader)
    }

    fn initialized(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a, ClassId> {
        let class = self.for_name(name, loader)?;
        self.initialize(class)?;
        Ok(class)
    }

    fn construct(&mut self, name: &'a str, loader: LoaderId) -> Completion<'a, Yield<'a>> {
        let class = self.initialized(name, loader)?;
        self.require_public(class, None)?;
        self.check_instantiable(class)?;
        let constructor = self.declared_method(class, (known::INIT, "()V"));
        let constructor = constructor.ok_or_else(|| self.no_such_method(class))?;
        self.require_public(class, Some(constructor))?;
        let object = self.instantiate(class);
        self.run(constructor, vec![object])?;
        Ok(Yield::Value(object))
    }

    fn call(
        &mut self,
        name: &'a str,
        method: &str,
        arguments: &'a [Argument],
        loader: LoaderId,
    ) -> Completion<'a, Yield<'a>> {
        let class = self.initialized(name, loader)?;
        self.require_public(class, None)?;
        let parameters = "Ljava/lang/Object;".repeat(arguments.len());
        let found = RESULTS.iter().find_map(|result| {
            let descriptor = ["(", &parameters, ")", result].concat();
            self.lookup_in_classes(class, (method, &descriptor)).filter(|method| method.is(Flags::STATIC))
        });
        let method = found.ok_or_else(|| self.no_such_method(class))?;
        self.require_public(class, Some(method))?;
        self.initialize(method.class)?;
        let arguments = arguments.iter().map(|argument| match argument {
            Argument::Null => Value::Null,
            Argument::String(text) => Value::String(text),
            Argument::Variable(variable) => self.variables.get(variable).copied().unwrap_or(Value::Null),
        });
        Ok(match self.run(method, arguments.collect())? {
            None => Yield::Nothing,
            Some(value) if method.descriptor.ends_with('Z') => Yield::Boolean(value != Value::Int(0)),
            Some(value) => Yield::Value(value),
        })
    }

    fn no_such_method(&mut self, class: ClassId) -> Abrupt<'a> {
        match self.require_members(class) {
            Ok(()) => self.throw(Rule::ResolutionMethod, known::NO_SUCH_METHOD, Cause::Class(class)),
            Err(abrupt) => abrupt,
        }
    }

    /// A step stands outside every package, so what it does to anything else would depend on the harness.
    fn require_public(&self, class: ClassId, member: Option<Member<'a>>) -> Completion<'a> {
        match member {
            _ if !self[self.element_type(class)].is(Flags::PUBLIC) => Err(self.class_name(class).to_string()),
            Some(member) if !member.is(Flags::PUBLIC) => Err(self.member_name(member)),
            _ => Ok(()),
        }
        .map_err(|what| Abrupt::Unsupported(format!("a step on {what}, which is not public")))
    }

    fn is_unloaded(&self, name: &str, loader: LoaderId) -> bool {
        let mut lives =
            self.classes.iter().rev().filter(|c| c.loader == loader && c.name == name).map(|c| c.life);
        lives.find(|&life| life != Life::Refused) == Some(Life::Unloaded)
    }

    fn ending(&mut self, value: Value<'a>) -> Ending {
        match value {
            Value::Null | Value::Other => Ending::Null,
            Value::Int(value) => Ending::Int(value),
            Value::String(text) => Ending::String(text.into()),
            Value::Class(class) => Ending::Class(self.class_name(class)),
            Value::Object(object) => {
                let class = self.object(object).class;
                Ending::Instance(self.class_name(class))
            }
        }
    }
}
