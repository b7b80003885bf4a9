//! The instruction set (JVMS chapter 6), with the short, wide and typed forms of an instruction folded into one.

mod decode;

pub use decode::{BadInstruction, Switch};

use crate::Code;

/// One decoded instruction. A `u16` is a pool index, a local variable or an absolute offset, as each variant says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction {
    /// `nop`.
    Nop,
    /// `aconst_null`.
    AconstNull,
    /// `iconst_<i>`, `bipush` and `sipush`.
    Iconst(i32),
    /// `lconst_<l>`.
    Lconst(i64),
    /// `fconst_<f>`.
    Fconst(f32),
    /// `dconst_<d>`.
    Dconst(f64),
    /// `ldc` and `ldc_w` of a pool index.
    Ldc(u16),
    /// `ldc2_w` of a pool index.
    Ldc2(u16),
    /// `iload` to `aload` of a local variable.
    Load(Kind, u16),
    /// `istore` to `astore` of a local variable.
    Store(Kind, u16),
    /// `iaload` to `saload`. `Byte` also serves arrays of `boolean`.
    ArrayLoad(Element),
    /// `iastore` to `sastore`. `Byte` also serves arrays of `boolean`.
    ArrayStore(Element),
    /// `pop`.
    Pop,
    /// `pop2`.
    Pop2,
    /// `dup`.
    Dup,
    /// `dup_x1`.
    DupX1,
    /// `dup_x2`.
    DupX2,
    /// `dup2`.
    Dup2,
    /// `dup2_x1`.
    Dup2X1,
    /// `dup2_x2`.
    Dup2X2,
    /// `swap`.
    Swap,
    /// `iadd` to `lxor`, without the negations. The distance of a shift is always an `int`.
    Binary(Operator, Kind),
    /// `ineg` to `dneg`.
    Neg(Kind),
    /// `iinc` of a local variable by an amount.
    Iinc(u16, i16),
    /// `i2l` to `d2f`: from the first kind to the second.
    Convert(Kind, Kind),
    /// `i2b`, `i2c` and `i2s`.
    Narrow(Element),
    /// `lcmp` to `dcmpg`, with the result to push when an operand is NaN.
    Compare(Kind, i8),
    /// `ifeq` to `ifle`: compares an `int` with zero and jumps to an offset.
    If(Condition, u16),
    /// `if_icmpeq` to `if_icmple`.
    IfIcmp(Condition, u16),
    /// `if_acmpeq` and `if_acmpne`.
    IfAcmp(Condition, u16),
    /// `ifnull` (with `Eq`) and `ifnonnull` (with `Ne`).
    IfNull(Condition, u16),
    /// `goto` and `goto_w` to an offset.
    Goto(u16),
    /// `jsr` and `jsr_w` to an offset.
    Jsr(u16),
    /// `ret` through a local variable.
    Ret(u16),
    /// `tableswitch` and `lookupswitch`.
    Switch(Switch),
    /// `ireturn` to `areturn`, and `return`.
    Return(Option<Kind>),
    /// `getstatic` of a pool index.
    GetStatic(u16),
    /// `putstatic` of a pool index.
    PutStatic(u16),
    /// `getfield` of a pool index.
    GetField(u16),
    /// `putfield` of a pool index.
    PutField(u16),
    /// `invokevirtual` to `invokeinterface` of a pool index.
    Invoke(Invoke, u16),
    /// `invokedynamic` of a pool index.
    InvokeDynamic(u16),
    /// `new` of a pool index.
    New(u16),
    /// `newarray`.
    NewArray(Element),
    /// `anewarray`, with the pool index of the component class.
    ANewArray(u16),
    /// `multianewarray`, with the pool index of the array class and the dimensions to make.
    MultiANewArray(u16, u8),
    /// `arraylength`.
    ArrayLength,
    /// `athrow`.
    Athrow,
    /// `checkcast` of a pool index.
    CheckCast(u16),
    /// `instanceof` of a pool index.
    InstanceOf(u16),
    /// `monitorenter`.
    MonitorEnter,
    /// `monitorexit`.
    MonitorExit,
}

impl Instruction {
    /// Whether the next instruction can run directly after this one.
    #[inline]
    pub fn falls_through(self) -> bool {
        !matches!(
            self,
            Self::Goto(_) | Self::Jsr(_) | Self::Ret(_) | Self::Switch(_) | Self::Return(_) | Self::Athrow
        )
    }

    /// The index of the constant that it names, if it names one.
    #[inline]
    pub fn pool_index(self) -> Option<u16> {
        use Instruction::*;
        match self {
            Ldc(index) | Ldc2(index) | Invoke(_, index) | InvokeDynamic(index) => Some(index),
            GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) => Some(index),
            New(index) | ANewArray(index) | MultiANewArray(index, _) => Some(index),
            CheckCast(index) | InstanceOf(index) => Some(index),
            _ => None,
        }
    }

    /// Whether it has any [`Instruction::jump_targets`], which is much quicker to tell.
    #[inline]
    pub fn jumps(self) -> bool {
        use Instruction::*;
        matches!(self, If(..) | IfIcmp(..) | IfAcmp(..) | IfNull(..) | Goto(_) | Jsr(_) | Switch(_))
    }

    /// The offsets that this instruction of `code` names as places to jump to.
    #[inline]
    pub fn jump_targets(self, code: &Code) -> impl Iterator<Item = u16> {
        use Instruction::*;
        let (first, switch) = match self {
            If(_, to) | IfIcmp(_, to) | IfAcmp(_, to) | IfNull(_, to) | Goto(to) | Jsr(to) => {
                (Some(to), None)
            }
            Switch(switch) => (Some(switch.default), Some(switch)),
            _ => (None, None),
        };
        first.into_iter().chain(switch.into_iter().flat_map(|switch| switch.cases(code).map(|(_, to)| to)))
    }
}

/// A computational type (JVMS §2.11.1), in the order of the opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    /// The kind of the values of a field descriptor, or none for `V`.
    #[inline]
    pub fn of(descriptor: &str) -> Option<Self> {
        match descriptor.as_bytes().first()? {
            b'V' => None,
            b'J' => Some(Self::Long),
            b'F' => Some(Self::Float),
            b'D' => Some(Self::Double),
            b'L' | b'[' => Some(Self::Reference),
            _ => Some(Self::Int),
        }
    }

    /// How many slots a value fills.
    pub fn slots(self) -> usize {
        if matches!(self, Self::Long | Self::Double) { 2 } else { 1 }
    }
}

/// The type of an array's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Element {
    Int,
    Long,
    Float,
    Double,
    Reference,
    Byte,
    Char,
    Short,
    Boolean,
}

impl Element {
    /// The type that a field descriptor stands for, or none for `V`.
    pub fn of(descriptor: &str) -> Option<Self> {
        Some(match descriptor.as_bytes().first()? {
            b'V' => return None,
            b'Z' => Self::Boolean,
            b'B' => Self::Byte,
            b'C' => Self::Char,
            b'S' => Self::Short,
            b'I' => Self::Int,
            b'J' => Self::Long,
            b'F' => Self::Float,
            b'D' => Self::Double,
            _ => Self::Reference,
        })
    }

    /// The kind that a component has on the operand stack.
    pub fn kind(self) -> Kind {
        match self {
            Self::Long => Kind::Long,
            Self::Float => Kind::Float,
            Self::Double => Kind::Double,
            Self::Reference => Kind::Reference,
            Self::Int | Self::Byte | Self::Char | Self::Short | Self::Boolean => Kind::Int,
        }
    }

    /// The name of the most general array class with such components.
    pub fn array_class(self) -> &'static str {
        ["[I", "[J", "[F", "[D", "[Ljava/lang/Object;", "[B", "[C", "[S", "[Z"][self as usize]
    }
}

/// An arithmetic or bitwise operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor,
}

/// The condition of a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

/// The four instructions that call a named method, in the order of their opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Invoke {
    Virtual,
    Special,
    Static,
    Interface,
}
