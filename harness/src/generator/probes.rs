//! Draws the bodies of the hierarchy's members, and the probes that steps call.
//!
//! Nothing recurses: `m` may call `n`, either may call its own `super`, and constructors make no calls.

use loaderspec_model::{JavaName, Name};
use smol_str::format_smolstr;

use super::code::{Code, Lean};
use super::theme::Use;
use super::{Generator, Probe, Slot};
use crate::scenario::syntax::{
    Class, Expression, Handler, Member, Method, Modifiers, Operation, Owner, Statement, Type, Value,
};

const THROWN: [&str; 4] = [
    "java/lang/IllegalStateException",
    "java/lang/AssertionError",
    "java/lang/LinkageError",
    "java/lang/Exception",
];
const CAUGHT: [&str; 6] = [
    "java/lang/LinkageError",
    "java/lang/Throwable",
    "java/lang/NoClassDefFoundError",
    "java/lang/IncompatibleClassChangeError",
    "java/lang/RuntimeException",
    "java/lang/Error",
];

impl Generator<'_> {
    pub(super) fn draw_bodies(&mut self, index: usize) {
        for place in 0..self.types[index].class.members.len() {
            let Member::Method(method @ Method { body: Some(_), .. }) =
                &self.types[index].class.members[place]
            else {
                continue;
            };
            let slot = self.methods.iter().position(|slot| method.name.text == slot.name).unwrap_or(0);
            let body = self.method_body(index, slot, method.modifiers.is_static);
            if let Member::Method(method) = &mut self.types[index].class.members[place] {
                method.body = Some(body);
            }
        }
        if self.dice.chance(self.theme.initializer) {
            let initializer = self.initializer(index);
            self.types[index].class.members.push(initializer);
        }
        if !self.types[index].class.is_interface && self.dice.chance(5 + self.theme.initializer / 4) {
            let constructor = self.constructor(index);
            self.types[index].class.members.push(constructor);
        }
    }

    /// A body that begins by saying what runs.
    fn announced(&self, index: usize, what: &str, given: Option<&'static str>) -> Code {
        let mut code = Code::new(index, given);
        code.push(Operation::Print(Value::String(format_smolstr!("{} {what}", JavaName(&self.name(index))))));
        code
    }

    fn method_body(&mut self, index: usize, place: usize, is_static: bool) -> Vec<Statement> {
        let slot = self.methods[place].clone();
        let mut code = self.announced(index, slot.name, None);
        if !is_static && self.dice.chance(20) {
            self.call_super(&mut code, &slot);
        } else if let Some(next) = self.methods.get(place + 1).cloned().filter(|_| self.dice.chance(25)) {
            self.call(&mut code, &next);
        }
        if self.dice.chance(3) {
            self.throw(&mut code);
        } else if let Some(result) = &slot.signature.result {
            let value = self.value(&mut code, result);
            code.push(Operation::Return(Some(value)));
        }
        code.statements
    }

    fn call_super(&mut self, code: &mut Code, slot: &Slot) {
        let Class { superclass, interfaces, .. } = &self.types[code.owner].class;
        let is_direct = |name: Name| superclass.iter().chain(interfaces).any(|it| *it == name);
        let found = self.types_that(|other| is_direct(self.name(other)) && self.has(other, slot));
        if let Some(found) = self.dice.among(found.into_iter()) {
            let owner = Owner::Super(self.types[found].class.is_interface.then(|| self.name(found)));
            self.call_on(code, owner, slot);
        }
    }

    fn initializer(&mut self, index: usize) -> Member {
        let mut code = self.announced(index, "static", None);
        if self.dice.chance(45) {
            let kind = self.dice.weighted(&[(5, Use::Field), (2, Use::Call), (2, Use::Mention)]);
            self.draw_use(&mut code, kind);
            print_latest(&mut code);
        }
        if self.dice.chance(12) {
            self.throw(&mut code);
        }
        Member::Initializer(code.statements)
    }

    fn constructor(&mut self, index: usize) -> Member {
        let mut code = self.announced(index, "new", None);
        let registry =
            self.fields.iter().find(|slot| slot.is_static && slot.signature.result == Some(Type::OBJECT));
        if let Some(slot) = registry.filter(|slot| self.has(index, slot)).cloned() {
            let this = code.bind(Type::OBJECT, Expression::Value(Value::Variable("this".into())));
            code.push(Operation::Store(
                Owner::Named(self.name(index).into()),
                slot.name.into(),
                Value::Variable(this),
            ));
        }
        if self.dice.chance(6) {
            self.throw(&mut code);
        }
        let access = self.draw_access(5 + self.theme.restricted);
        Member::Constructor(access, code.statements)
    }

    /// The scenario's own exception if it has one, and otherwise one of these.
    fn exception(&mut self, of_the_jdk: &[&str]) -> Name {
        let own = self.types[..self.tokens].iter().find(|token| token.class.name.ends_with("Oops"));
        own.map(|own| own.class.name.text.clone())
            .filter(|_| !self.dice.chance(25))
            .unwrap_or_else(|| (*self.dice.pick(of_the_jdk)).into())
    }

    fn throw(&mut self, code: &mut Code) {
        code.push(Operation::Throw(Expression::New(self.exception(&THROWN))));
    }

    pub(super) fn draw_probes(&mut self) {
        let hierarchy = self.tokens..self.types.len();
        for number in 1..=self.dice.within(&self.theme.probes) {
            let member = hierarchy.start + self.dice.below(hierarchy.len());
            let is_inside = self.dice.chance(self.theme.inside);
            let owner = match self.probes.last() {
                Some(previous) if self.dice.chance(12) => previous.owner,
                _ if is_inside && self.dice.chance(55) => member,
                _ => {
                    let class =
                        Class { name: self.class_name(&format!("Main{number}")).into(), ..Class::default() };
                    let highest = self.types[member].level;
                    let level = if self.dice.chance(25) {
                        self.dice.within(&(highest..=self.spine - 1))
                    } else {
                        self.spine - 1
                    };
                    self.add_type(class, is_inside.then_some(member).as_slice(), level)
                }
            };
            self.draw_probe(owner, number);
        }
        if self.dice.chance(self.theme.nest) {
            self.draw_nest();
        }
    }

    fn draw_probe(&mut self, owner: usize, number: usize) {
        let kind = self.dice.weighted(self.theme.uses);
        let takes_argument = self.dice.chance(if kind == Use::Cast || self.theme.collects { 70 } else { 12 });
        let mut code = Code::new(owner, takes_argument.then_some("o"));
        self.draw_use(&mut code, kind);
        if kind == Use::Widen {
            self.draw_widening(owner, number);
        }
        while self.dice.chance(25) {
            print_latest(&mut code);
            let kind = self.dice.weighted(self.theme.uses);
            self.draw_use(&mut code, kind);
            if code.statements.len() > 8 {
                break;
            }
        }
        // Without constraints, this is where a token of one loader is taken for another's.
        if let Some((Value::Variable(token), ty)) = code.latest.clone()
            && ty == Type::Reference(self.name(0))
            && self.dice.chance(25)
        {
            code.bind(Type::Int, Expression::Field(Owner::Named(token), "id".into()));
        }
        let result = code.latest.take().map(|(value, ty)| {
            code.push(Operation::Return(Some(value)));
            if matches!(ty, Type::Reference(_)) { Type::OBJECT } else { ty }
        });
        let mut method = static_method(format_smolstr!("run{number}"), result, code);
        method.parameters.extend(takes_argument.then(|| (Type::OBJECT, "o".into())));
        if self.dice.chance(10) {
            let mut handler = self.announced(owner, "caught", None);
            let value = match &method.result {
                Some(ty) if *ty == Type::OBJECT => Some(Value::Variable("e".into())),
                result => result.as_ref().map(|ty| self.value(&mut handler, ty)),
            };
            let rethrow = Operation::Throw(Expression::Value(Value::Variable("e".into())));
            handler.push(if self.dice.chance(15) { rethrow } else { Operation::Return(value) });
            let class = self.exception(&CAUGHT);
            method.handler = Some(Handler { class, variable: "e".into(), body: handler.statements });
        }
        self.probes.push(Probe { owner, method: method.name.text.clone(), takes_argument });
        self.types[owner].class.members.push(Member::Method(method));
    }

    /// A method that is never called, in which the verifier must accept one type for another.
    fn draw_widening(&mut self, owner: usize, number: usize) {
        let mut code = Code::new(owner, None);
        let from = self.visible(&code, Lean::Down, |_, _| true).unwrap_or(0);
        let is_wrong = self.dice.chance(25);
        let to = self.visible(&code, Lean::Neither, |this, other| {
            other != from && this.is_subtype(from, other) != is_wrong
        });
        let [mut from, mut to] = [from, to.unwrap_or(from)].map(|index| Type::Reference(self.name(index)));
        match self.dice.below(20) {
            0..15 => {}
            15..18 => [from, to] = [from, to].map(|ty| Type::Reference(ty.array())),
            18 => from = Type::Reference(from.array()),
            _ => to = Type::Int,
        }
        code.push(Operation::Return(Some(Value::Variable("a".into()))));
        let mut method = static_method(format_smolstr!("widen{number}"), Some(to), code);
        method.parameters.push((from, "a".into()));
        self.types[owner].class.members.push(Member::Method(method));
    }

    /// Most types join one nest, though some only claim to, and some are listed without claiming it.
    fn draw_nest(&mut self) {
        let host = self.any_type();
        for member in (self.tokens..self.types.len()).filter(|&member| member != host) {
            let (host_name, member_name) = (self.name(host), self.name(member));
            if !self.dice.chance(8) {
                self.types[member].class.nest_host = Some(host_name);
            }
            if !self.dice.chance(8) {
                self.types[host].class.nest_members.push(member_name);
            }
        }
    }
}

fn static_method(name: Name, result: Option<Type>, code: Code) -> Method {
    Method {
        modifiers: Modifiers { is_static: true, ..Modifiers::default() },
        result,
        name: name.into(),
        parameters: Vec::new(),
        body: Some(code.statements),
        handler: None,
    }
}

fn print_latest(code: &mut Code) {
    if let Some((value, _)) =
        code.latest.take_if(|(_, ty)| matches!(ty, Type::Int | Type::Boolean) || *ty == Type::STRING)
    {
        code.push(Operation::Print(value));
    }
}
