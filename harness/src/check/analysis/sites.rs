//! What the model is asked at each place where code uses another class, and where the program goes from there.

use loaderspec_classfile::names;
use loaderspec_model::{Abrupt, Cause, Flags, Invoke, Member, MemberRef, Rule, Use};

use super::dispatch::Call;
use super::reach::Task;
use super::{Analysis, Fault, Occasion};
use crate::check::input::Target;

impl<'a> Analysis<'a> {
    /// Checks a site, which is the occasion's place. Gives nothing if it fails.
    pub(super) fn visit(&mut self, target: Target<&'a str, MemberRef<'a>>, here: Occasion<'a>) -> Option<()> {
        let user = here.place?.method;
        let d = user.class;
        match target {
            Target::Class(name) => _ = self.attempt(here, |jvm| jvm.resolve_class(d, name))?,
            Target::MethodType(types) => _ = self.attempt(here, |jvm| jvm.resolve_method_type(d, types))?,
            Target::Literal(name) => {
                let class = self.attempt(here, |jvm| jvm.resolve_class(d, name))?;
                self.follow_literal(class, here);
            }
            Target::Cast(name) | Target::Array(name) => {
                let class = self.attempt(here, |jvm| jvm.resolve_class(d, name))?;
                self.flows.note_cast(class, here);
            }
            Target::New(name) => {
                let class = self.attempt(here, |jvm| jvm.link_new(d, name))?;
                self.plan(Task::Instantiate(class), here);
            }
            Target::Use(by, reference) => {
                let member = self.attempt(here, |jvm| jvm.link_use(user, by, reference))?;
                self.follow(by, reference, member, here)?;
            }
            Target::Handle(by, reference) => {
                self.attempt(here, |jvm| jvm.resolve_method_handle(d, by, reference))?;
                let member = self.attempt(here, |jvm| jvm.resolve_member(d, reference, Some(by)))?;
                let later = here.plus(1, self.is_own(d));
                if member.name == names::INIT {
                    self.plan(Task::Instantiate(member.class), later);
                }
                self.follow(by, reference, member, later)?;
            }
            Target::Lambda(method) => self.make_lambda(method, here)?,
            Target::Mention(name) => {
                self.mentions.entry((name, self.jvm[d].jar)).or_insert(here.doubt);
                self.follow_mention(name, here);
            }
            Target::Lookup(name) => {
                self.mentions.entry((name, self.jvm[d].jar)).or_insert(here.doubt);
                self.follow_lookup(name, here.place?, here);
            }
        }
        Some(())
    }

    /// A lambda's class is of the same loader as its maker, so implementing the method constrains the same
    /// loaders as a reference to it does. The interface need not have the method, though.
    fn make_lambda(&mut self, method: MemberRef<'a>, here: Occasion<'a>) -> Option<()> {
        let d = here.place?.method.class;
        let interface = self.attempt(here, |jvm| jvm.resolve_class(d, method.class))?;
        if self.jvm[interface].file.permitted.is_some() {
            let cause = Cause::Supertype("a lambda", self.jvm[d].loader, interface);
            self.faults.push(Fault::new(
                "java/lang/IncompatibleClassChangeError",
                Rule::DerivationSealed,
                cause,
                here,
            ));
            return None;
        }
        self.attempt(here, |jvm| match jvm.resolve_member(d, method, None) {
            Err(Abrupt::Thrown(thrown)) if thrown.class == "java/lang/NoSuchMethodError" => Ok(()),
            resolved => resolved.map(drop),
        })?;
        self.dispatch.lambdas.entry(interface).or_default().insert((method.name, method.descriptor));
        self.plan(Task::Instantiate(interface), here);
        Some(())
    }

    /// Goes on from the use of a member that has been resolved.
    fn follow(
        &mut self,
        by: Use,
        reference: MemberRef<'a>,
        member: Member<'a>,
        here: Occasion<'a>,
    ) -> Option<()> {
        let d = here.place?.method.class;
        if member.is(Flags::STATIC) && !self.initialize(member.class, here) {
            return None;
        }
        let named = self.jvm.resolve_class(d, reference.class).ok()?;
        match by {
            Use::Field(_) => self.flows.note_field_use(member, here),
            // The system properties are a field for all purposes, and a favourite way between loaders.
            Use::Invoke(_) if (reference.class, reference.name) == ("java/lang/System", "getProperties") => {
                self.flows.note_field_use(member, here);
            }
            Use::Invoke(Invoke::Static) => {
                self.follow_factory(member, here);
                self.plan(Task::Run(member), here);
            }
            // javac gives abstract classes bridges that call an abstract method, and that nothing ever reaches.
            Use::Invoke(Invoke::Special)
                if self.agenda.is_closed
                    && member.is(Flags::ABSTRACT)
                    && self.jvm[member.class].jar == self.jvm[d].jar => {}
            Use::Invoke(Invoke::Special) => {
                let method = self.attempt(here, |jvm| jvm.select_special(d, named, member))?;
                self.initialize(method.class, here).then(|| self.plan(Task::Run(method), here))?;
            }
            Use::Invoke(invoke) => self.call(Call { invoke, named, resolved: member }, here),
        }
        Some(())
    }
}
