//! Compiles bodies. A reference's descriptor comes from the declared types of the variables in its
//! statement. Types are not compared: that is the verifier's job, and the subject of many scenarios.

mod expression;

use loaderspec_classfile::instruction::{Invoke, Kind};
use loaderspec_classfile::names;
use loaderspec_classfile::writer::{CodeWriter, Literal, Member, Op};
use rustc_hash::FxHashMap;

use super::class::{Kinds, superclass};
use crate::scenario::error::{Mistake, Result};
use crate::scenario::syntax::{
    Class, Expression, Field, Handler, Operation, Owner, Span, Statement, Type, Value, Word,
};

/// One method under construction.
pub(super) struct Body<'w, 'a> {
    code: CodeWriter<'w>,
    class: &'a Class,
    kinds: &'a Kinds<'a>,
    is_static: bool,
    /// The slot and the declared type of each variable but `this`.
    variables: FxHashMap<&'a str, (u16, Type)>,
    /// Whether the code so far ends in `return` or `throw`.
    has_ended: bool,
    /// The statement being compiled.
    span: Span,
}

impl<'w, 'a> Body<'w, 'a> {
    pub fn new(code: CodeWriter<'w>, class: &'a Class, kinds: &'a Kinds<'a>, is_static: bool) -> Self {
        let variables = FxHashMap::default();
        Self { code, class, kinds, is_static, variables, has_ended: false, span: class.name.span }
    }

    pub fn method(
        &mut self,
        parameters: &'a [(Type, Word)],
        statements: &'a [Statement],
        handler: Option<&'a Handler>,
    ) -> Result<()> {
        self.with_parameters(parameters)?;
        self.statements(statements)?;
        let Some(handler) = handler else { return Ok(()) };
        self.end();
        let this = (!self.is_static).then(|| self.this_type());
        let locals: Vec<_> =
            this.iter().chain(parameters.iter().map(|(ty, _)| ty)).map(descriptor_of).collect();
        self.code.begin_catch(Some(&handler.class), &locals.iter().map(String::as_str).collect::<Vec<_>>());
        self.has_ended = false;
        self.with_parameters(parameters)?;
        let slot = self.declare(&handler.variable, Type::Reference(handler.class.clone()))?;
        self.code.emit(Op::Store(Kind::Reference, slot));
        self.statements(&handler.body)
    }

    pub fn construct_superclass(&mut self) {
        self.code.emit(Op::Load(Kind::Reference, 0));
        self.code
            .emit(Op::Invoke(Invoke::Special, Member::method(superclass(self.class), names::INIT, "()V")));
    }

    /// One block of an initialiser, with variables of its own.
    pub fn block(&mut self, statements: &'a [Statement]) -> Result<()> {
        self.statements(statements)?;
        self.variables = FxHashMap::default();
        Ok(())
    }

    /// Gives a field the value with which it was declared.
    pub fn initialize(&mut self, field: &Field) -> Result<()> {
        let Some(value) = &field.value else { return Ok(()) };
        self.begin(field.name.span)?;
        if !self.is_static {
            self.code.emit(Op::Load(Kind::Reference, 0));
        }
        self.expression(value, &field.ty)?;
        self.put(!self.is_static, &self.class.name, &field.name, &field.ty);
        Ok(())
    }

    pub fn finish(mut self) {
        self.end();
        self.code.finish();
    }

    fn end(&mut self) {
        if !self.has_ended {
            self.code.emit(Op::Return(None));
        }
    }

    fn with_parameters(&mut self, parameters: &'a [(Type, Word)]) -> Result<()> {
        self.variables.clear();
        parameters.iter().try_for_each(|(ty, name)| self.declare(name, ty.clone()).map(drop))
    }

    fn declare(&mut self, name: &'a Word, ty: Type) -> Result<u16> {
        let slot = u16::try_from(self.variables.len() + usize::from(!self.is_static))
            .map_err(|_| Mistake::new(name.span, "a method allows at most 65,535 variables"))?;
        if matches!(&**name, "this" | "super" | "null" | "true" | "false") {
            return Err(Mistake::new(name.span, format!("a variable cannot be called `{name}`")));
        }
        match self.variables.insert(name, (slot, ty)) {
            Some(_) => Err(Mistake::new(name.span, format!("the variable `{name}` is declared twice"))),
            None => Ok(slot),
        }
    }

    fn this_type(&self) -> Type {
        Type::Reference(self.class.name.text.clone())
    }

    fn variable(&self, name: &Word) -> Result<(u16, Type)> {
        match self.variables.get(&**name) {
            Some(variable) => Ok(variable.clone()),
            None if name.text != "this" => Err(Mistake::unknown("variable", name, self.variables.keys())
                .help("a field needs its class or its object before it, as in `p.A.f` or `this.f`")),
            None if self.is_static => Err(Mistake::new(name.span, "static code has no `this`")),
            None => Ok((0, self.this_type())),
        }
    }

    /// Unreachable code would need a stack map frame, which the writer does not make.
    fn begin(&mut self, span: Span) -> Result<()> {
        self.span = span;
        if self.has_ended {
            Err(Mistake::new(span, "nothing may follow `return` or `throw`"))
        } else {
            Ok(())
        }
    }

    fn statements(&mut self, statements: &'a [Statement]) -> Result<()> {
        for statement in statements {
            self.begin(statement.span)?;
            self.operation(&statement.operation)?;
            self.has_ended = matches!(statement.operation, Operation::Return(_) | Operation::Throw(_));
        }
        Ok(())
    }

    fn operation(&mut self, operation: &'a Operation) -> Result<()> {
        match operation {
            Operation::Assign(declared, name, expression) => {
                self.assign(declared.as_ref(), name, expression)?
            }
            Operation::Store(owner, field, value) => {
                let (class, is_object) = self.owner(owner)?;
                let ty = self.value(value)?;
                self.put(is_object, &class, field, &ty);
            }
            Operation::Add(owner, field, value) => self.add(owner, field, value)?,
            Operation::Call(call) => self.call(call, None)?,
            Operation::New(class) => {
                self.instantiate(class);
                self.code.emit(Op::Pop);
            }
            Operation::Return(value) => {
                let ty = value.as_ref().map(|value| self.value(value)).transpose()?;
                self.code.emit(Op::Return(ty.as_ref().map(kind)));
            }
            Operation::Throw(thrown) => {
                self.expression(thrown, &Type::OBJECT)?;
                self.code.emit(Op::Athrow);
            }
            Operation::Print(value) => self.print(value)?,
        }
        Ok(())
    }

    /// The value is stored as what it is, so a wrong declared type shows only where the variable is used.
    fn assign(&mut self, declared: Option<&Type>, name: &'a Word, expression: &Expression) -> Result<()> {
        let (slot, stored) = match declared {
            Some(ty) => {
                let stored = self.expression(expression, ty)?;
                (self.declare(name, ty.clone())?, stored)
            }
            None if name.text == "this" => return Err(Mistake::new(name.span, "`this` cannot be assigned")),
            None => {
                let (slot, ty) = self.variable(name)?;
                (slot, self.expression(expression, &ty)?)
            }
        };
        self.code.emit(Op::Store(stored, slot));
        Ok(())
    }

    fn add(&mut self, owner: &Owner, field: &str, value: &Value) -> Result<()> {
        let (class, is_object) = self.owner(owner)?;
        if is_object {
            self.code.emit(Op::Dup);
        }
        self.get(is_object, &class, field, &Type::Int);
        self.value(value)?;
        self.code.emit(Op::Iadd);
        self.put(is_object, &class, field, &Type::Int);
        Ok(())
    }

    fn print(&mut self, value: &Value) -> Result<()> {
        self.code.emit(Op::GetStatic(Member::field("java/lang/System", "out", "Ljava/io/PrintStream;")));
        let descriptor = match self.value(value)? {
            Type::Int => "(I)V",
            Type::Boolean => "(Z)V",
            ty => {
                // The parameters of a called method are `Object`, even when a step passes a string.
                if ty != Type::STRING && *value != Value::Null {
                    self.code.emit(Op::CheckCast(names::STRING));
                }
                "(Ljava/lang/String;)V"
            }
        };
        self.code
            .emit(Op::Invoke(Invoke::Virtual, Member::method("java/io/PrintStream", "println", descriptor)));
        Ok(())
    }

    /// Pushes a variable or a literal, and gives its declared type.
    fn value(&mut self, value: &Value) -> Result<Type> {
        let (op, ty) = match value {
            Value::Variable(name) => self.variable(name).map(|(slot, ty)| (Op::Load(kind(&ty), slot), ty))?,
            Value::Null => (Op::Null, Type::OBJECT),
            &Value::Int(value) => (Op::Push(Literal::Int(value)), Type::Int),
            &Value::Boolean(value) => (Op::Push(Literal::Int(value.into())), Type::Boolean),
            Value::String(text) => (Op::Push(Literal::String(text)), Type::STRING),
        };
        self.code.emit(op);
        Ok(ty)
    }

    fn get(&mut self, is_object: bool, class: &str, field: &str, ty: &Type) {
        let descriptor = descriptor_of(ty);
        let field = Member::field(class, field, &descriptor);
        self.code.emit(if is_object { Op::GetField(field) } else { Op::GetStatic(field) });
    }

    fn put(&mut self, is_object: bool, class: &str, field: &str, ty: &Type) {
        let descriptor = descriptor_of(ty);
        let field = Member::field(class, field, &descriptor);
        self.code.emit(if is_object { Op::PutField(field) } else { Op::PutStatic(field) });
    }
}

fn kind(ty: &Type) -> Kind {
    if matches!(ty, Type::Reference(_)) { Kind::Reference } else { Kind::Int }
}

pub(super) fn descriptor_of(ty: &Type) -> String {
    let mut descriptor = String::with_capacity(32);
    ty.write_descriptor(&mut descriptor);
    descriptor
}

pub(super) fn method_descriptor<'t>(
    parameters: impl IntoIterator<Item = &'t Type>,
    result: Option<&Type>,
) -> String {
    let mut descriptor = String::with_capacity(64);
    descriptor.push('(');
    parameters.into_iter().for_each(|ty| ty.write_descriptor(&mut descriptor));
    descriptor.push(')');
    match result {
        Some(ty) => ty.write_descriptor(&mut descriptor),
        None => descriptor.push('V'),
    }
    descriptor
}
