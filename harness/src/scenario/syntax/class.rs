//! The syntax of classes: the subset of Java that a jar holds.

pub use loaderspec_classfile::HandleKind;
use loaderspec_model::Name;

use super::{Span, Word};

/// A class or an interface.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Class {
    /// Its name.
    pub name: Word,
    /// Its modifiers.
    pub modifiers: Modifiers,
    /// Whether it is an interface.
    pub is_interface: bool,
    /// What a class extends.
    pub superclass: Option<Name>,
    /// What a class implements, or an interface extends.
    pub interfaces: Vec<Name>,
    /// What it permits. It is sealed if there is any.
    pub permits: Vec<Name>,
    /// `@version`: major and minor.
    pub version: Option<(u16, u16)>,
    /// `@storedAs`.
    pub stored_as: Option<Name>,
    /// `@damaged`.
    pub damage: Option<Damage>,
    /// `@nestHost`.
    pub nest_host: Option<Name>,
    /// `@nestMembers`.
    pub nest_members: Vec<Name>,
    /// Its members, in order.
    pub members: Vec<Member>,
}

impl Class {
    /// The name under which its jar holds it.
    pub fn entry(&self) -> &Name {
        self.stored_as.as_ref().unwrap_or(&self.name.text)
    }
}

/// The modifiers as they were written, without those that Java implies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Who may use it.
    pub access: Access,
    /// `static`.
    pub is_static: bool,
    /// `abstract`.
    pub is_abstract: bool,
    /// `final`.
    pub is_final: bool,
}

/// The four levels of access.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its keyword")]
pub enum Access {
    #[default]
    Public,
    Protected,
    Package,
    Private,
}

impl Access {
    /// Each level with its keyword.
    pub const KEYWORDS: [(&str, Self); 4] = [
        ("public", Self::Public),
        ("protected", Self::Protected),
        ("package", Self::Package),
        ("private", Self::Private),
    ];
}

/// A fault in a class file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// The magic number is wrong.
    Magic,
    /// The last byte is missing.
    Truncated,
    /// There is one byte too many.
    Trailing,
}

impl Damage {
    /// Each fault with its keyword.
    pub const KEYWORDS: [(&str, Self); 3] =
        [("magic", Self::Magic), ("truncated", Self::Truncated), ("trailing", Self::Trailing)];
}

/// What stands in a class's body.
#[derive(Clone, Debug, PartialEq)]
pub enum Member {
    /// A field.
    Field(Field),
    /// A method.
    Method(Method),
    /// `static { … }`.
    Initializer(Vec<Statement>),
    /// `constructor { … }`.
    Constructor(Access, Vec<Statement>),
}

impl Member {
    /// The name of a field or a method.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Field(Field { name, .. }) | Self::Method(Method { name, .. }) => Some(name),
            Self::Initializer(_) | Self::Constructor(..) => None,
        }
    }

    /// Its blocks of statements.
    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Vec<Statement>> {
        let (body, handler) = match self {
            Self::Field(_) => (None, None),
            Self::Method(method) => (method.body.as_mut(), method.handler.as_mut()),
            Self::Initializer(body) | Self::Constructor(_, body) => (Some(body), None),
        };
        body.into_iter().chain(handler.map(|handler| &mut handler.body))
    }

    /// The modifiers of a field or a method.
    pub fn modifiers_mut(&mut self) -> Option<&mut Modifiers> {
        match self {
            Self::Field(Field { modifiers, .. }) | Self::Method(Method { modifiers, .. }) => Some(modifiers),
            Self::Initializer(_) | Self::Constructor(..) => None,
        }
    }
}

/// A field.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its modifiers.
    pub modifiers: Modifiers,
    /// Its type.
    pub ty: Type,
    /// Its name.
    pub name: Word,
    /// What stands after `=`.
    pub value: Option<Expression>,
}

/// A method.
#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    /// Its modifiers.
    pub modifiers: Modifiers,
    /// Its result type, or `None` for `void`.
    pub result: Option<Type>,
    /// Its name.
    pub name: Word,
    /// Its parameters.
    pub parameters: Vec<(Type, Word)>,
    /// Its body, or that of its `try`. An abstract method has none.
    pub body: Option<Vec<Statement>>,
    /// The `catch` clause around the body.
    pub handler: Option<Handler>,
}

/// `catch (CLASS VARIABLE) { … }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Handler {
    /// What it catches.
    pub class: Name,
    /// The variable that holds it.
    pub variable: Word,
    /// What it does.
    pub body: Vec<Statement>,
}

/// The type of a variable or a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// `int`.
    Int,
    /// `boolean`.
    Boolean,
    /// A class, an interface or an array type, named as a `CONSTANT_Class` names it.
    Reference(Name),
}

impl Type {
    /// `Object`.
    pub const OBJECT: Self = Self::Reference(Name::new_static("java/lang/Object"));
    /// `String`.
    pub const STRING: Self = Self::Reference(Name::new_static("java/lang/String"));

    /// The name of the array class that has this type as its component.
    pub fn array(&self) -> Name {
        let mut name = String::from("[");
        self.write_descriptor(&mut name);
        name.into()
    }

    /// Appends its field descriptor (JVMS §4.3.2).
    pub fn write_descriptor(&self, out: &mut String) {
        match self {
            Self::Int => out.push('I'),
            Self::Boolean => out.push('Z'),
            Self::Reference(array) if array.starts_with('[') => out.push_str(array),
            Self::Reference(class) => out.extend(["L", class, ";"]),
        }
    }
}

/// A statement and its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// What it does.
    pub operation: Operation,
    /// Its place.
    pub span: Span,
}

impl From<Operation> for Statement {
    fn from(operation: Operation) -> Self {
        Self { operation, span: Span::default() }
    }
}

/// What a statement does.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    /// `T x = …;`, or `x = …;` for a variable that exists.
    Assign(Option<Type>, Word, Expression),
    /// `C.f = x;` or `y.f = x;`.
    Store(Owner, Name, Value),
    /// `C.n += 1;` or `y.n += 1;`.
    Add(Owner, Name, Value),
    /// A call of a `void` method.
    Call(Call),
    /// `new U();`.
    New(Name),
    /// `return x;` or `return;`.
    Return(Option<Value>),
    /// `throw new E();` or `throw x;`. What is thrown is a new object or a value.
    Throw(Expression),
    /// `print x;`.
    Print(Value),
}

/// What stands after `=`.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    /// A variable or a literal.
    Value(Value),
    /// `new U()`.
    New(Name),
    /// `new U[n]`, with the name of the array class.
    NewArray(Name, Value),
    /// `(T) y`.
    Cast(Name, Value),
    /// `y instanceof T`.
    InstanceOf(Value, Name),
    /// `T.class`.
    Class(Name),
    /// `C.f` or `y.f`.
    Field(Owner, Name),
    /// A call of a method that returns the variable's type.
    Call(Call),
    /// `methodtype R(A, B)`.
    MethodType(Signature),
    /// `methodhandle KIND …`.
    MethodHandle(Box<Handle>),
}

/// A variable, `this` among them, or a literal.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Value {
    Variable(Word),
    Null,
    Int(i32),
    Boolean(bool),
    String(Name),
}

/// What stands before the dot of a field or a method.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    /// The variable of this name if there is one, and otherwise a class.
    Named(Word),
    /// `super`, or `I.super`.
    Super(Option<Name>),
}

/// `OWNER.METHOD(ARGUMENTS)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// The receiver or the class.
    pub owner: Owner,
    /// The method's name.
    pub method: Name,
    /// The arguments.
    pub arguments: Vec<Value>,
}

/// The types of a method.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// Its result, or `None` for `void`.
    pub result: Option<Type>,
    /// Its parameters.
    pub parameters: Vec<Type>,
}

/// A method handle constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handle {
    /// The instruction that it stands for.
    pub kind: HandleKind,
    /// The class that it names.
    pub class: Name,
    /// The member's name, which is `<init>` for a constructor.
    pub member: Name,
    /// The member's types. A field's type is the result.
    pub signature: Signature,
}

impl Handle {
    /// Each kind with its keyword.
    pub const KEYWORDS: [(&str, HandleKind); 9] = [
        ("getfield", HandleKind::GetField),
        ("getstatic", HandleKind::GetStatic),
        ("putfield", HandleKind::PutField),
        ("putstatic", HandleKind::PutStatic),
        ("invokevirtual", HandleKind::InvokeVirtual),
        ("invokestatic", HandleKind::InvokeStatic),
        ("invokespecial", HandleKind::InvokeSpecial),
        ("new", HandleKind::NewInvokeSpecial),
        ("invokeinterface", HandleKind::InvokeInterface),
    ];

    /// Whether a handle of this kind is for a field.
    pub fn is_for_field(kind: HandleKind) -> bool {
        kind as u8 <= HandleKind::PutStatic as u8
    }
}
