//! Values. Each carries its kind, so the collector is precise and unverified code cannot forge a reference.

use loaderspec_classfile::instruction::{Element, Kind};

use crate::abrupt::{NULL_POINTER, Result, confused, throw};

/// A reference to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Obj(pub(crate) u32);

/// What a variable, a field or an operand holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Value {
    /// No value: the result of a `void` method, an unset variable, or the second slot of a wide value.
    #[default]
    Void,
    /// `null`.
    Null,
    /// Any other reference.
    Object(Obj),
    /// An `int`, `short`, `char`, `byte` or `boolean`.
    Int(i32),
    /// A `long`.
    Long(i64),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
    /// Where `ret` returns to.
    ReturnAddress(u16),
}

impl Value {
    /// The object referred to, if there is one.
    #[inline]
    pub fn object(self) -> Option<Obj> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    /// The object referred to, or a `NullPointerException`.
    #[inline]
    pub fn non_null(self) -> Result<Obj> {
        match self {
            Self::Object(object) => Ok(object),
            Self::Null => throw(NULL_POINTER, ""),
            _ => Err(confused()),
        }
    }

    /// The `int` that this is.
    #[inline]
    pub fn int(self) -> Result<i32> {
        if let Self::Int(value) = self { Ok(value) } else { Err(confused()) }
    }

    #[inline]
    pub(crate) fn kind(self) -> Option<Kind> {
        match self {
            Self::Null | Self::Object(_) => Some(Kind::Reference),
            Self::Int(_) => Some(Kind::Int),
            Self::Long(_) => Some(Kind::Long),
            Self::Float(_) => Some(Kind::Float),
            Self::Double(_) => Some(Kind::Double),
            Self::Void | Self::ReturnAddress(_) => None,
        }
    }

    /// The default value of a type (JVMS §2.3, §2.4).
    pub(crate) fn zero(of: Element) -> Self {
        match of.kind() {
            Kind::Int => Self::Int(0),
            Kind::Long => Self::Long(0),
            Kind::Float => Self::Float(0.0),
            Kind::Double => Self::Double(0.0),
            Kind::Reference => Self::Null,
        }
    }

    /// This value as a field or result of that type holds it.
    #[inline]
    pub(crate) fn narrowed(self, to: Element) -> Result<Self> {
        Ok(match (self, to) {
            (Self::Int(value), Element::Boolean) => Self::Int(value & 1),
            (Self::Int(value), Element::Byte) => Self::Int((value as i8).into()),
            (Self::Int(value), Element::Char) => Self::Int((value as u16).into()),
            (Self::Int(value), Element::Short) => Self::Int((value as i16).into()),
            _ if self.kind() == Some(to.kind()) => self,
            _ => return Err(confused()),
        })
    }

    /// This number as one of another kind. Rust's casts round and saturate as Java's do.
    #[inline]
    pub(crate) fn converted(self, to: Kind) -> Result<Self> {
        macro_rules! cast {
            ($value:ident) => {
                match to {
                    Kind::Int => Self::Int($value as i32),
                    Kind::Long => Self::Long($value as i64),
                    Kind::Float => Self::Float($value as f32),
                    Kind::Double => Self::Double($value as f64),
                    Kind::Reference => return Err(confused()),
                }
            };
        }
        Ok(match self {
            Self::Int(value) => cast!(value),
            Self::Long(value) => cast!(value),
            Self::Float(value) => cast!(value),
            Self::Double(value) => cast!(value),
            _ => return Err(confused()),
        })
    }
}

macro_rules! conversions {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(Obj => Object, bool => Int, u16 => Int, i32 => Int, i64 => Long, f32 => Float, f64 => Double);

impl From<Option<Obj>> for Value {
    fn from(object: Option<Obj>) -> Self {
        object.map_or(Self::Null, Self::Object)
    }
}

/// A length or an index, which Java keeps below 2³¹.
impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i32)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Void
    }
}
