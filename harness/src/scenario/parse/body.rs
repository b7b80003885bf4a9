//! Straight-line bodies.

use loaderspec_model::Name;

use super::characters::Characters;
use super::cursor::Cursor;
use super::literal::{class_or_array, class_word, internal};
use crate::scenario::error::{Mistake, Result, excerpt};
use crate::scenario::syntax::{
    Call, Expression, Handle, HandleKind, Operation, Owner, Signature, Span, Statement, Type, Value, Word,
};

const ONE_OPERATION: &str = "a statement does one operation, on variables and literals, and ends with `;`";

impl Cursor<'_> {
    pub fn body(&mut self) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        self.block(|cursor| {
            let start = cursor.position();
            let operation = cursor.operation()?;
            cursor.expect(";").map_err(|mistake| mistake.help(ONE_OPERATION))?;
            statements.push(Statement { operation, span: cursor.since(start) });
            Ok(())
        })?;
        self.expect("}")?;
        Ok(statements)
    }

    fn operation(&mut self) -> Result<Operation> {
        self.eat_keyword("final");
        let (first, span) = self.dotted("a statement")?;
        Ok(match first {
            "return" => Operation::Return(if self.at(";") { None } else { Some(self.value()?) }),
            "throw" if self.eat_keyword("new") => Operation::Throw(Expression::New(self.instantiated()?)),
            "throw" => Operation::Throw(Expression::Value(self.value()?)),
            "new" => Operation::New(self.instantiated()?),
            "print" if !self.at("=") => {
                let parenthesized = self.eat("(");
                let value = self.value()?;
                if parenthesized {
                    self.expect(")")?;
                }
                Operation::Print(value)
            }
            "System.out.println" => return Err(Mistake::new(span, "a scenario prints with `print x;`")),
            "try" => return Err(Mistake::new(span, "`try` can only be a method's whole body")),
            "if" | "for" | "while" | "do" | "switch" => {
                return Err(Mistake::new(
                    span,
                    format!("bodies are straight-line, so there is no `{first}`"),
                ));
            }
            _ if self.at("(") => Operation::Call(self.call(first, span)?),
            _ if !first.contains('.') && self.eat("=") => {
                Operation::Assign(None, Word { text: first.into(), span }, self.expression()?)
            }
            _ if self.rest().starts_with(['=', '+', '-']) => self.field_update(first, span)?,
            _ => self.declaration(first, span).map_err(|mistake| match first.len() {
                4.. => mistake.suggest(first, ["return", "throw", "print"]),
                _ => mistake,
            })?,
        })
    }

    fn declaration(&mut self, element: &str, span: Span) -> Result<Operation> {
        let (ty, variable) = (self.type_after(element, span)?, self.identifier("a variable")?);
        self.expect("=")?;
        Ok(Operation::Assign(Some(ty), variable, self.expression()?))
    }

    fn field_update(&mut self, name: &str, span: Span) -> Result<Operation> {
        let (owner, field) = member(name, span)?;
        Ok(if self.eat("=") {
            Operation::Store(owner, field, self.value()?)
        } else if self.eat("+=") {
            Operation::Add(owner, field, self.value()?)
        } else if self.eat("++") {
            Operation::Add(owner, field, Value::Int(1))
        } else {
            return Err(self.expected("`=` or `+=`"));
        })
    }

    pub fn expression(&mut self) -> Result<Expression> {
        if self.eat("(") {
            let class = self.reference_type()?;
            self.expect(")")?;
            return Ok(Expression::Cast(class, self.value()?));
        }
        if let Some(literal) = self.literal()? {
            return self.value_or_test(literal);
        }
        let (name, span) = self.dotted("a value or an operation")?;
        let name_follows = || !matches!(Characters::IDENTIFIER.prefix(self.rest()), "" | "instanceof");
        Ok(match name {
            "new" => self.creation()?,
            "methodtype" if name_follows() => Expression::MethodType(Signature {
                result: self.result_type()?,
                parameters: self.parenthesized(Self::ty)?,
            }),
            "methodhandle" if name_follows() => Expression::MethodHandle(Box::new(self.handle()?)),
            _ if self.at("(") => Expression::Call(self.call(name, span)?),
            _ if self.at("[") => {
                let array = class_or_array(name, self.dimensions(), span)?;
                self.expect(".class").map_err(|mistake| mistake.help("a scenario has no array elements"))?;
                Expression::Class(array)
            }
            _ if !name.contains('.') => {
                self.value_or_test(Value::Variable(Word { text: name.into(), span }))?
            }
            _ => match name.strip_suffix(".class") {
                Some(class) => Expression::Class(reference(self.type_after(class, span)?, span)?),
                None => member(name, span).map(|(owner, field)| Expression::Field(owner, field))?,
            },
        })
    }

    fn value_or_test(&mut self, value: Value) -> Result<Expression> {
        Ok(if self.eat_keyword("instanceof") {
            Expression::InstanceOf(value, self.reference_type()?)
        } else {
            Expression::Value(value)
        })
    }

    fn reference_type(&mut self) -> Result<Name> {
        let start = self.position();
        reference(self.ty()?, self.since(start))
    }

    /// What follows `new`: an object or an array.
    fn creation(&mut self) -> Result<Expression> {
        let mut ahead = *self;
        let (element, span) = ahead.dotted("a class name")?;
        if !ahead.eat("[") {
            return self.instantiated().map(Expression::New);
        }
        *self = ahead;
        let length = self.value()?;
        self.expect("]")?;
        Ok(Expression::NewArray(class_or_array(element, 1 + self.dimensions(), span)?, length))
    }

    /// `U()`.
    fn instantiated(&mut self) -> Result<Name> {
        let class = self.class_name()?;
        self.expect("(")?;
        self.expect(")").map_err(|mistake| mistake.help("constructors take no arguments"))?;
        Ok(class.text)
    }

    fn call(&mut self, name: &str, span: Span) -> Result<Call> {
        let (owner, method) = member(name, span)?;
        Ok(Call { owner, method, arguments: self.parenthesized(Self::value)? })
    }

    /// What follows `methodhandle`.
    fn handle(&mut self) -> Result<Handle> {
        let kind = self.expect_among(&Handle::KEYWORDS)?;
        let (result, (class, member)) = match kind {
            HandleKind::NewInvokeSpecial => (None, (self.class_name()?.text, "<init>".into())),
            _ if Handle::is_for_field(kind) => (Some(self.ty()?), self.member_name()?),
            _ => (self.result_type()?, self.member_name()?),
        };
        let parameters = if Handle::is_for_field(kind) { Vec::new() } else { self.parenthesized(Self::ty)? };
        Ok(Handle { kind, class, member, signature: Signature { result, parameters } })
    }
}

fn reference(ty: Type, span: Span) -> Result<Name> {
    match ty {
        Type::Reference(class) => Ok(class),
        _ => Err(Mistake::new(span, "expected a class or an array type")),
    }
}

/// Splits `OWNER.MEMBER`.
fn member(name: &str, span: Span) -> Result<(Owner, Name)> {
    let Some((owner, member)) = name.rsplit_once('.') else {
        let name = excerpt(name);
        return Err(Mistake::new(span, format!("`{name}` needs a class or an object before it"))
            .help(format!("write `this.{name}`, or the class's name for a static member")));
    };
    let start = span.range().start;
    let owner = match (owner, owner.strip_suffix(".super")) {
        ("super", _) => Owner::Super(None),
        (_, Some(interface)) => Owner::Super(Some(internal(interface))),
        _ if owner.starts_with("this.") => return Err(Mistake::new(span, ONE_OPERATION)),
        _ => Owner::Named(class_word(owner, Span::new(start..start + owner.len()))),
    };
    Ok((owner, member.into()))
}
