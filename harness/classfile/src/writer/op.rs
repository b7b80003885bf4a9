//! What the writer accepts: instructions that name classes, members and constants rather than pool indices.

use crate::instruction::{Element, Invoke, Kind};
use crate::{HandleKind, MemberKind};

/// An instruction to write. The writer picks its shortest encoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op<'a> {
    /// `aconst_null`.
    Null,
    /// Pushes a constant.
    Push(Literal<'a>),
    /// Pushes a local variable.
    Load(Kind, u16),
    /// Pops into a local variable.
    Store(Kind, u16),
    /// `pop`.
    Pop,
    /// `dup`.
    Dup,
    /// `swap`.
    Swap,
    /// `iadd`.
    Iadd,
    /// `getstatic`.
    GetStatic(Member<'a>),
    /// `putstatic`.
    PutStatic(Member<'a>),
    /// `getfield`.
    GetField(Member<'a>),
    /// `putfield`.
    PutField(Member<'a>),
    /// Calls a method.
    Invoke(Invoke, Member<'a>),
    /// `new` of a class.
    New(&'a str),
    /// `newarray` of a primitive type.
    NewArray(Element),
    /// `anewarray` of a component class.
    ANewArray(&'a str),
    /// `checkcast` to a class.
    CheckCast(&'a str),
    /// `instanceof` a class.
    InstanceOf(&'a str),
    /// `athrow`.
    Athrow,
    /// Returns a value, or nothing.
    Return(Option<Kind>),
}

/// A loadable constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal<'a> {
    /// An `int`, or a narrower type.
    Int(i32),
    /// A string.
    String(&'a str),
    /// A class or array class.
    Class(&'a str),
    /// A method type, by its descriptor.
    MethodType(&'a str),
    /// A method handle.
    MethodHandle(HandleKind, Member<'a>),
}

/// A symbolic reference to a field or method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member<'a> {
    /// The form of the reference.
    pub kind: MemberKind,
    /// The class in which lookup starts.
    pub class: &'a str,
    /// The member's name.
    pub name: &'a str,
    /// The member's descriptor.
    pub descriptor: &'a str,
}

impl<'a> Member<'a> {
    /// A reference to a field.
    pub fn field(class: &'a str, name: &'a str, descriptor: &'a str) -> Self {
        Self { kind: MemberKind::Field, class, name, descriptor }
    }

    /// A reference to a method of a class.
    pub fn method(class: &'a str, name: &'a str, descriptor: &'a str) -> Self {
        Self { kind: MemberKind::Method, class, name, descriptor }
    }

    /// A reference to a method of an interface.
    pub fn interface_method(class: &'a str, name: &'a str, descriptor: &'a str) -> Self {
        Self { kind: MemberKind::InterfaceMethod, class, name, descriptor }
    }
}
