//! The operations that refer to classes and members.

use loaderspec_classfile::instruction::{Element, Invoke, Kind};
use loaderspec_classfile::writer::{Literal, Member, Op};
use loaderspec_classfile::{descriptor, names};
use loaderspec_model::Name;

use super::{Body, descriptor_of, kind, method_descriptor, superclass};
use crate::scenario::error::{Mistake, Result};
use crate::scenario::syntax::{Call, Expression, Handle, HandleKind, Owner, Signature, Type, Value, Word};

impl Body<'_, '_> {
    /// Pushes an expression that is given to a variable of type `declared`, and says what it pushed.
    pub(super) fn expression(&mut self, expression: &Expression, declared: &Type) -> Result<Kind> {
        match expression {
            Expression::Value(value) => return self.value(value).map(|ty| kind(&ty)),
            Expression::Field(owner, field) => {
                let (class, is_object) = self.owner(owner)?;
                self.get(is_object, &class, field, declared);
                return Ok(kind(declared));
            }
            Expression::Call(call) => return self.call(call, Some(declared)).map(|()| kind(declared)),
            Expression::InstanceOf(value, class) => {
                self.value(value)?;
                self.code.emit(Op::InstanceOf(class));
                return Ok(Kind::Int);
            }
            Expression::New(class) => self.instantiate(class),
            Expression::NewArray(array, length) => {
                self.value(length)?;
                self.code.emit(new_array(&array[1..]));
            }
            Expression::Cast(class, value) => {
                self.value(value)?;
                self.code.emit(Op::CheckCast(class));
            }
            Expression::Class(class) => self.code.emit(Op::Push(Literal::Class(class))),
            Expression::MethodType(Signature { result, parameters }) => {
                self.code
                    .emit(Op::Push(Literal::MethodType(&method_descriptor(parameters, result.as_ref()))));
            }
            Expression::MethodHandle(handle) => self.handle(handle),
        }
        Ok(Kind::Reference)
    }

    pub(super) fn instantiate(&mut self, class: &str) {
        self.code.emit(Op::New(class));
        self.code.emit(Op::Dup);
        self.code.emit(Op::Invoke(Invoke::Special, Member::method(class, names::INIT, "()V")));
    }

    pub(super) fn call(&mut self, call: &Call, result: Option<&Type>) -> Result<()> {
        let (class, is_object) = self.owner(&call.owner)?;
        let parameters = call.arguments.iter().map(|value| self.value(value)).collect::<Result<Vec<_>>>()?;
        let descriptor = method_descriptor(&parameters, result);
        let is_interface = self.kinds.is_interface(&class) || matches!(call.owner, Owner::Super(Some(_)));
        let how = match call.owner {
            Owner::Super(_) => Invoke::Special,
            _ if !is_object => Invoke::Static,
            _ if is_interface => Invoke::Interface,
            _ => Invoke::Virtual,
        };
        self.code.emit(Op::Invoke(how, method(is_interface, &class, &call.method, &descriptor)));
        Ok(())
    }

    /// The class that a reference names, and whether there is a receiver, which is then pushed.
    pub(super) fn owner(&mut self, owner: &Owner) -> Result<(Name, bool)> {
        let name = match owner {
            Owner::Named(name) => name,
            Owner::Super(_) if self.is_static => {
                return Err(Mistake::new(self.span, "static code has no `super`"));
            }
            Owner::Super(interface) => {
                self.code.emit(Op::Load(Kind::Reference, 0));
                return Ok((interface.clone().unwrap_or_else(|| superclass(self.class).into()), true));
            }
        };
        if name.text != "this" && !self.variables.contains_key(&**name) {
            return self.check_class(name).map(|()| (name.text.clone(), false));
        }
        match self.value(&Value::Variable(name.clone()))? {
            Type::Reference(class) => Ok((class, true)),
            ty => Err(Mistake::new(name.span, format!("`{name}` is of type `{ty}`, which has no members"))),
        }
    }

    /// A class need not exist, but an undeclared lower-case name is far more likely a slip with a variable.
    fn check_class(&self, name: &Word) -> Result<()> {
        let simple = name.rsplit('/').next().unwrap_or_default();
        if !simple.starts_with(|c: char| c.is_ascii_lowercase()) || self.kinds.is_declared(name) {
            return Ok(());
        }
        match name.split_once('/') {
            None => self.variable(name).map(drop),
            Some((first, _)) if self.variables.contains_key(first) => {
                Err(Mistake::new(name.span, "a statement does one operation")
                    .help("read the field into a variable"))
            }
            Some(_) => Ok(()),
        }
    }

    fn handle(&mut self, Handle { kind, class, member, signature }: &Handle) {
        let descriptor = match &signature.result {
            Some(ty) if Handle::is_for_field(*kind) => descriptor_of(ty),
            result => method_descriptor(&signature.parameters, result.as_ref()),
        };
        // The kind fixes the form of the reference, but for these two (JVMS §4.4.8).
        let member = match kind {
            HandleKind::InvokeStatic | HandleKind::InvokeSpecial => {
                method(self.kinds.is_interface(class), class, member, &descriptor)
            }
            _ if Handle::is_for_field(*kind) => Member::field(class, member, &descriptor),
            _ => method(*kind == HandleKind::InvokeInterface, class, member, &descriptor),
        };
        self.code.emit(Op::Push(Literal::MethodHandle(*kind, member)));
    }
}

fn method<'a>(is_interface: bool, class: &'a str, name: &'a str, descriptor: &'a str) -> Member<'a> {
    if is_interface {
        Member::interface_method(class, name, descriptor)
    } else {
        Member::method(class, name, descriptor)
    }
}

/// The instruction that makes an array whose components have this descriptor.
fn new_array(component: &str) -> Op<'_> {
    match Element::of(component) {
        Some(Element::Reference) | None => {
            Op::ANewArray(descriptor::class_name(component).unwrap_or(component))
        }
        Some(primitive) => Op::NewArray(primitive),
    }
}
