//! Draws statements that use the hierarchy, mostly in ways that it allows.

use loaderspec_model::Name;
use smol_str::format_smolstr;

use super::theme::Use;
use super::{Generator, Slot};
use crate::scenario::syntax::{
    Call, Expression, Handle, HandleKind, Operation, Owner, Signature, Statement, Type, Value, Word,
};

/// Which end of the hierarchy is favoured. Much lies between a member that is named high up and an object
/// from far down.
pub(super) enum Lean {
    Neither,
    Up,
    Down,
}

/// A body under construction.
pub(super) struct Code {
    /// The type in which it stands.
    pub owner: usize,
    pub statements: Vec<Statement>,
    /// A variable with an object from elsewhere: a step's argument, or `this`.
    pub given: Option<&'static str>,
    /// The latest variable, with its type.
    pub latest: Option<(Value, Type)>,
}

impl Code {
    pub fn new(owner: usize, given: Option<&'static str>) -> Self {
        Self { owner, statements: Vec::with_capacity(4), given, latest: None }
    }

    pub fn push(&mut self, operation: Operation) {
        self.statements.push(operation.into());
    }

    /// Gives an expression to a new variable.
    pub fn bind(&mut self, ty: Type, expression: Expression) -> Word {
        let name = Word::from(format_smolstr!("v{}", self.statements.len()));
        self.push(Operation::Assign(Some(ty.clone()), name.clone(), expression));
        self.latest = Some((Value::Variable(name.clone()), ty));
        name
    }

    /// Makes a call, and keeps its result if it has one.
    pub fn invoke(&mut self, call: Call, result: Option<Type>) {
        match result {
            Some(ty) => _ = self.bind(ty, Expression::Call(call)),
            None => self.push(Operation::Call(call)),
        }
    }
}

impl Generator<'_> {
    pub(super) fn draw_use(&mut self, code: &mut Code, kind: Use) {
        match kind {
            Use::Call => {
                let slot = self.dice.pick(&self.methods).clone();
                self.call(code, &slot);
            }
            Use::Field => self.access_field(code),
            Use::Mention | Use::Widen => match self.object(code) {
                Expression::New(class) if self.dice.chance(15) => code.push(Operation::New(class)),
                expression => _ = code.bind(Type::OBJECT, expression),
            },
            Use::Cast => self.cast(code),
            Use::Handle => self.handle(code),
        }
    }

    /// A wanted type that the code can see, and now and then any.
    pub(super) fn visible(
        &mut self,
        code: &Code,
        lean: Lean,
        wanted: impl Fn(&Self, usize) -> bool,
    ) -> Option<usize> {
        if self.dice.chance(3) {
            return Some(self.any_type());
        }
        let level = self.types[code.owner].level;
        let found = self.types_that(|index| self.types[index].level <= level && wanted(self, index));
        match lean {
            Lean::Up if self.dice.chance(30) => found.first().copied(),
            Lean::Down if self.dice.chance(40) => found.last().copied(),
            _ => self.dice.among(found.into_iter()),
        }
    }

    pub(super) fn class_or_array(&mut self, code: &Code) -> Name {
        if self.dice.chance(2) {
            return Type::Int.array();
        }
        let index = self.visible(code, Lean::Neither, |_, _| true).unwrap_or(0);
        let class = self.name(index);
        if self.dice.chance(12) { Type::Reference(class).array() } else { class }
    }

    pub(super) fn is_concrete(&self, index: usize) -> bool {
        let class = &self.types[index].class;
        !class.is_interface && !class.modifiers.is_abstract
    }

    /// An instance, an array or a class.
    fn object(&mut self, code: &Code) -> Expression {
        match self.dice.below(10) {
            0..5 => {
                let index = self.visible(code, Lean::Neither, Self::is_concrete).unwrap_or(0);
                Expression::New(self.name(index))
            }
            5..8 => Expression::Class(self.class_or_array(code)),
            _ => {
                let length = self.dice.weighted(&[(20, 1), (10, 0), (1, -1)]);
                Expression::NewArray(Type::Reference(self.class_or_array(code)).array(), Value::Int(length))
            }
        }
    }

    /// A literal or a variable of this declared type.
    pub(super) fn value(&mut self, code: &mut Code, ty: &Type) -> Value {
        match ty {
            Type::Int => Value::Int(self.dice.weighted(&[(8, 1), (4, 7), (1, -300), (1, i32::MAX)])),
            Type::Boolean => Value::Boolean(self.dice.chance(50)),
            _ if *ty == Type::STRING => Value::String("text".into()),
            Type::Reference(class) => Value::Variable(self.reference(code, class, 45)),
        }
    }

    /// A variable of this declared type.
    fn reference(&mut self, code: &mut Code, class: &Name, null_odds: usize) -> Word {
        let ty = Type::Reference(class.clone());
        let given = code.given.filter(|_| self.dice.chance(if ty == Type::OBJECT { 70 } else { 15 }));
        let expression = match given.map(|name| Value::Variable(name.into())) {
            Some(given) if ty == Type::OBJECT => Expression::Value(given),
            Some(given) => Expression::Cast(class.clone(), given),
            None if ty == Type::OBJECT => self.object(code),
            None if self.dice.chance(null_odds) => Expression::Value(Value::Null),
            None if class.starts_with('[') => Expression::NewArray(class.clone(), Value::Int(1)),
            None => {
                let wanted = self.types.iter().position(|other| other.class.name.text == *class).unwrap_or(0);
                let found = self.visible(code, Lean::Down, |this, index| {
                    this.is_subtype(index, wanted) && this.is_concrete(index)
                });
                found.map_or(Expression::Value(Value::Null), |index| Expression::New(self.name(index)))
            }
        };
        code.bind(ty, expression)
    }

    /// A type through which to reach a member. For an instance member it should have instances.
    fn holder(&mut self, code: &Code, slot: &Slot) -> Option<Name> {
        let level = self.types[code.owner].level;
        let has_instances = |this: &Self, index| {
            let fits =
                |sub| this.is_subtype(sub, index) && this.is_concrete(sub) && this.types[sub].level <= level;
            (index..this.types.len()).any(fits)
        };
        let found = self.visible(code, Lean::Up, |this, index| {
            this.has(index, slot) && (slot.is_static || has_instances(this, index))
        });
        found.map(|index| self.name(index))
    }

    /// The class or the receiver before a member's name. If no type has the member, one is merely mentioned.
    fn owner(&mut self, code: &mut Code, slot: &Slot) -> Option<Owner> {
        let Some(class) = self.holder(code, slot) else {
            self.draw_use(code, Use::Mention);
            return None;
        };
        let is_static = slot.is_static != self.dice.chance(2);
        Some(Owner::Named(if is_static { class.into() } else { self.reference(code, &class, 2) }))
    }

    pub(super) fn call(&mut self, code: &mut Code, slot: &Slot) {
        if let Some(owner) = self.owner(code, slot) {
            self.call_on(code, owner, slot);
        }
    }

    pub(super) fn call_on(&mut self, code: &mut Code, owner: Owner, slot: &Slot) {
        let arguments = slot.signature.parameters.iter().map(|ty| self.value(code, ty)).collect();
        code.invoke(Call { owner, method: slot.name.into(), arguments }, slot.signature.result.clone());
    }

    fn access_field(&mut self, code: &mut Code) {
        let slot = self.dice.pick(&self.fields).clone();
        let (Some(owner), Some(ty)) = (self.owner(code, &slot), slot.signature.result) else { return };
        let (holder, writes) =
            (code.latest.clone(), self.dice.chance(if self.theme.collects { 75 } else { 45 }));
        if writes && ty == Type::Int && self.dice.chance(50) {
            code.push(Operation::Add(owner.clone(), slot.name.into(), Value::Int(1)));
        } else if writes {
            let value = self.value(code, &ty);
            code.push(Operation::Store(owner.clone(), slot.name.into(), value));
        }
        if writes && self.dice.chance(50) {
            code.latest = holder;
        } else {
            code.bind(ty, Expression::Field(owner, slot.name.into()));
        }
    }

    fn cast(&mut self, code: &mut Code) {
        let value = match code.given {
            Some(given) if !self.dice.chance(20) => Value::Variable(given.into()),
            _ if self.dice.chance(15) => Value::Null,
            _ => self.value(code, &Type::OBJECT),
        };
        let likely = self.visible(code, Lean::Down, |this, index| this.is_subtype(this.favourite, index));
        let class = match likely {
            Some(index) if self.dice.chance(55) => self.name(index),
            _ => self.class_or_array(code),
        };
        if self.dice.chance(40) {
            code.bind(Type::Reference(class.clone()), Expression::Cast(class, value));
        } else {
            code.bind(Type::Boolean, Expression::InstanceOf(value, class));
        }
    }

    fn handle(&mut self, code: &mut Code) {
        let is_field = self.dice.chance(35);
        let slot = self.dice.pick(if is_field { &self.fields } else { &self.methods }).clone();
        let Some(class) = self.holder(code, &slot).filter(|_| !self.dice.chance(20)) else {
            let (result, parameter) = (self.member_type(), Type::Reference(self.class_or_array(code)));
            let signature = Signature { result: Some(result), parameters: vec![parameter] };
            code.bind(Type::OBJECT, Expression::MethodType(signature));
            return;
        };
        let is_interface =
            self.types.iter().any(|other| other.class.is_interface && other.class.name.text == class);
        let kind = match (is_field, slot.is_static != self.dice.chance(4)) {
            (true, true) => *self.dice.pick(&[HandleKind::GetStatic, HandleKind::PutStatic]),
            (true, false) => *self.dice.pick(&[HandleKind::GetField, HandleKind::PutField]),
            (false, true) => HandleKind::InvokeStatic,
            (false, false) if self.dice.chance(15) => HandleKind::InvokeSpecial,
            (false, false) if is_interface != self.dice.chance(4) => HandleKind::InvokeInterface,
            (false, false) => HandleKind::InvokeVirtual,
        };
        let handle = if self.dice.chance(12) {
            Handle {
                kind: HandleKind::NewInvokeSpecial,
                class,
                member: "<init>".into(),
                signature: Signature::default(),
            }
        } else {
            Handle { kind, class, member: slot.name.into(), signature: slot.signature }
        };
        code.bind(Type::OBJECT, Expression::MethodHandle(Box::new(handle)));
    }
}
