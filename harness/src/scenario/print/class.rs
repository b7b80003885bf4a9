//! Prints classes, their members and their bodies.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use loaderspec_model::{JavaName, Name, Quoted};

use super::{block, keyword};
use crate::scenario::syntax::{
    Access, Call, Class, Damage, Expression, Handle, HandleKind, Member, Method, Modifiers, Operation, Owner,
    Statement, Type, Value,
};

impl Display for Class {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let names = |names: &[Name]| names.iter().map(|name| JavaName(name)).join(", ");
        let clause =
            |keyword, list: &[Name]| (!list.is_empty()).then(|| format!("{keyword} {}", names(list)));
        let annotation =
            |name, list: &[Name]| (!list.is_empty()).then(|| format!("@{name}({})", names(list)));
        let sealed = if self.permits.is_empty() { "" } else { "sealed " };
        let (kind, implements) =
            if self.is_interface { ("interface", "extends") } else { ("class", "implements") };
        let head = [
            self.version.map(|version| match version {
                (major, 0) => format!("@version({major})"),
                (major, minor) => format!("@version({major}.{minor})"),
            }),
            self.damage.map(|damage| format!("@damaged({})", keyword(&Damage::KEYWORDS, &damage))),
            annotation("storedAs", self.stored_as.as_slice()),
            annotation("nestHost", self.nest_host.as_slice()),
            annotation("nestMembers", &self.nest_members),
            Some(format!("{}{sealed}{kind} {}", self.modifiers, JavaName(&self.name))),
            clause("extends", self.superclass.as_slice()),
            clause(implements, &self.interfaces),
            clause("permits", &self.permits),
        ];
        block(
            f,
            head.iter().flatten().join(" "),
            &self.members.iter().map(Member::to_string).collect_vec(),
            " ",
        )
    }
}

/// Each modifier is followed by a space.
impl Display for Modifiers {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let words = [
            (self.access != Access::Public, keyword(&Access::KEYWORDS, &self.access)),
            (self.is_abstract, "abstract"),
            (self.is_static, "static"),
            (self.is_final, "final"),
        ];
        words.iter().filter(|(present, _)| *present).try_for_each(|(_, word)| write!(f, "{word} "))
    }
}

impl Display for Member {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(field) => {
                write!(f, "{}{} {}", field.modifiers, field.ty, field.name)?;
                field.value.iter().try_for_each(|value| write!(f, " = {value}"))?;
                f.write_str(";")
            }
            Self::Method(method) => method.fmt(f),
            Self::Initializer(statements) => body(f, "static", statements),
            &Self::Constructor(access, ref statements) => body(
                f,
                format_args!("{}constructor", Modifiers { access, ..Modifiers::default() }),
                statements,
            ),
        }
    }
}

impl Display for Method {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let parameters = self.parameters.iter().map(|(ty, name)| format!("{ty} {name}")).format(", ");
        let head = format!("{}{} {}({parameters})", self.modifiers, result(self.result.as_ref()), self.name);
        let Some(statements) = &self.body else { return write!(f, "{head};") };
        let Some(handler) = &self.handler else { return body(f, head, statements) };
        let clause = |head: &str, statements| fmt::from_fn(|f| body(f, head, statements)).to_string();
        let catch = format!("catch ({} {})", JavaName(&handler.class), handler.variable);
        let clauses = [clause("try", statements), clause(&catch, &handler.body)];
        block(f, head, &clauses, " ")
    }
}

fn body(f: &mut Formatter<'_>, head: impl Display, statements: &[Statement]) -> fmt::Result {
    block(f, head, &statements.iter().map(|statement| format!("{};", statement.operation)).collect_vec(), " ")
}

fn result(ty: Option<&Type>) -> String {
    ty.map_or_else(|| "void".to_owned(), Type::to_string)
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int => f.write_str("int"),
            Self::Boolean => f.write_str("boolean"),
            Self::Reference(name) => JavaName(name).fmt(f),
        }
    }
}

impl Display for Operation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Assign(Some(ty), variable, expression) => write!(f, "{ty} {variable} = {expression}"),
            Self::Assign(None, variable, expression) => write!(f, "{variable} = {expression}"),
            Self::Store(owner, field, value) => write!(f, "{owner}.{field} = {value}"),
            Self::Add(owner, field, value) => write!(f, "{owner}.{field} += {value}"),
            Self::Call(call) => call.fmt(f),
            Self::New(class) => write!(f, "new {}()", JavaName(class)),
            Self::Return(Some(value)) => write!(f, "return {value}"),
            Self::Return(None) => f.write_str("return"),
            Self::Throw(thrown) => write!(f, "throw {thrown}"),
            Self::Print(value) => write!(f, "print {value}"),
        }
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::New(class) => write!(f, "new {}()", JavaName(class)),
            Self::NewArray(array, length) => {
                write!(f, "new {}", JavaName(array).to_string().replacen("[]", &format!("[{length}]"), 1))
            }
            Self::Cast(class, value) => write!(f, "({}) {value}", JavaName(class)),
            Self::InstanceOf(value, class) => write!(f, "{value} instanceof {}", JavaName(class)),
            Self::Class(class) => write!(f, "{}.class", JavaName(class)),
            Self::Field(owner, field) => write!(f, "{owner}.{field}"),
            Self::Call(call) => call.fmt(f),
            Self::MethodType(signature) => {
                let parameters = signature.parameters.iter().format(", ");
                write!(f, "methodtype {}({parameters})", result(signature.result.as_ref()))
            }
            Self::MethodHandle(handle) => handle.fmt(f),
        }
    }
}

impl Display for Handle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "methodhandle {} ", keyword(&Handle::KEYWORDS, &self.kind))?;
        let (class, result) = (JavaName(&self.class), result(self.signature.result.as_ref()));
        let parameters = self.signature.parameters.iter().format(", ");
        match self.kind {
            HandleKind::NewInvokeSpecial => write!(f, "{class}({parameters})"),
            kind if Handle::is_for_field(kind) => write!(f, "{result} {class}.{}", self.member),
            _ => write!(f, "{result} {class}.{}({parameters})", self.member),
        }
    }
}

impl Display for Call {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}({})", self.owner, self.method, self.arguments.iter().format(", "))
    }
}

impl Display for Owner {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => JavaName(name).fmt(f),
            Self::Super(None) => f.write_str("super"),
            Self::Super(Some(interface)) => write!(f, "{}.super", JavaName(interface)),
        }
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(name) => name.fmt(f),
            Self::Null => f.write_str("null"),
            Self::Int(value) => value.fmt(f),
            Self::Boolean(value) => value.fmt(f),
            Self::String(text) => Quoted(text).fmt(f),
        }
    }
}
