//! Method bodies and symbolic references (JVMS §5.1), without bytes or pool indices.

/// The code of one class file. Methods and fields are known by their place in it.
pub trait Code: Send + Sync {
    /// What verifying a method must establish, in order.
    fn questions(&self, method: usize) -> Vec<Question<'_>>;

    /// The instruction at offset `pc` of a method, and the offset of the next.
    fn instruction(&self, method: usize, pc: usize) -> (Op<'_>, usize);

    /// The exception handlers that cover offset `pc` of a method, in order.
    fn handlers(&self, method: usize, pc: usize) -> Vec<Handler<'_>>;

    /// The value of a static field's `ConstantValue` attribute.
    fn constant_value(&self, field: usize) -> Option<Constant<'_>>;

    /// The symbolic references in the constant pool.
    fn references(&self) -> Vec<Reference<'_>>;
}

/// What the type check of a method (§4.10.1) cannot decide without a class loader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question<'a> {
    /// May a value of the first class stand for the second? The names differ, and the second is
    /// neither `Object` nor an array class.
    Assignable(&'a str, &'a str),
    /// If the reference leads to a protected member of another run-time package, does the receiver
    /// have the current class's type? It is `None` where it cannot be wrong.
    Protected(MemberRef<'a>, Option<&'a str>),
    /// The method is ill-typed under any loader, for this reason.
    IllTyped(&'a str),
    /// The method's frames or handlers are malformed, for this reason.
    Malformed(&'a str),
}

/// A symbolic reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reference<'a> {
    /// To a class, interface or array class.
    Class(&'a str),
    /// To a field or method.
    Member(MemberRef<'a>),
    /// To a method type, by its descriptor.
    MethodType(&'a str),
    /// To a method handle.
    MethodHandle(Use, MemberRef<'a>),
}

/// A symbolic reference to a field or method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberRef<'a> {
    /// Its form.
    pub form: Form,
    /// The class in which lookup starts.
    pub class: &'a str,
    /// The member's name.
    pub name: &'a str,
    /// The member's descriptor.
    pub descriptor: &'a str,
}

/// The forms of a reference to a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// A field reference.
    Field,
    /// A method reference.
    Method,
    /// An interface method reference.
    InterfaceMethod,
}

/// What an instruction or a method handle does with a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    /// It reads or writes a field.
    Field(FieldAccess),
    /// It calls a method. A special call of `<init>` stands for a constructor's handle too.
    Invoke(Invoke),
}

/// The four field instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldAccess {
    /// Whether it is for a static field.
    pub is_static: bool,
    /// Whether it writes.
    pub writes: bool,
}

/// The four instructions that call a named method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Invoke {
    /// `invokevirtual`.
    Virtual,
    /// `invokespecial`.
    Special,
    /// `invokestatic`.
    Static,
    /// `invokeinterface`.
    Interface,
}

/// A value that code can push.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant<'a> {
    /// `null`.
    Null,
    /// An `int`, or a narrower type.
    Int(i32),
    /// A string.
    String(&'a str),
    /// A `long`, `float` or `double`, with which the model does not compute.
    Other,
}

/// The instructions of straight-line code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op<'a> {
    /// Pushes a constant.
    Push(Constant<'a>),
    /// `ldc` of a class, method type or method handle.
    Resolve(Reference<'a>),
    /// Pushes a local variable.
    Load(usize),
    /// Pops into a local variable.
    Store(usize),
    /// `pop`.
    Pop,
    /// `dup`.
    Dup,
    /// `swap`.
    Swap,
    /// `iadd`.
    Add,
    /// `isub`.
    Subtract,
    /// `new`.
    New(&'a str),
    /// `anewarray` of this component class.
    NewArray(&'a str),
    /// `newarray` of this array class.
    NewPrimitiveArray(&'a str),
    /// `checkcast`.
    CheckCast(&'a str),
    /// `instanceof`.
    InstanceOf(&'a str),
    /// A field instruction or a call.
    Use(Use, MemberRef<'a>),
    /// A return, with or without a value.
    Return(bool),
    /// `athrow`.
    Throw,
    /// Any other instruction. The model stops there.
    Unsupported,
}

/// An entry of an exception table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler<'a> {
    /// The class that it catches, or `None` for all.
    pub catches: Option<&'a str>,
    /// The offset of its first instruction.
    pub target: usize,
}
