//! Verification types (JVMS §4.10.1.2).

use smol_str::format_smolstr;

use crate::instruction::Kind;
use crate::{Name, descriptor, names};

/// The type of one slot of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type<'a> {
    /// Unusable.
    Top,
    Int,
    Float,
    Long,
    Double,
    /// The slot after a `Long` or `Double`.
    SecondHalf,
    Null,
    UninitializedThis,
    /// An object made by the `new` at this offset, before its constructor is called.
    Uninitialized(u16),
    Reference(Reference<'a>),
    /// In type inference, one of the several references that are listed at this index of `Checker::unions`.
    Union(usize),
    /// In type inference, where a `ret` continues.
    ReturnAddress(u16),
}

impl<'a> Type<'a> {
    pub const OBJECT: Self = Self::Reference(Reference::OBJECT);

    pub fn class(name: &'a str) -> Self {
        Self::Reference(Reference::of_class(name))
    }

    /// The type of a value with this field descriptor.
    pub fn of_descriptor(field: &'a str) -> Self {
        descriptor::class_name(field)
            .map_or_else(|| Kind::of(field).map_or(Self::Top, Self::of_kind), Self::class)
    }

    pub fn of_kind(kind: Kind) -> Self {
        match kind {
            Kind::Int => Self::Int,
            Kind::Long => Self::Long,
            Kind::Float => Self::Float,
            Kind::Double => Self::Double,
            Kind::Reference => Self::OBJECT,
        }
    }

    /// Whether a `SecondHalf` follows.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    /// Whether this is `null` or an object whose constructor has been called.
    pub fn is_initialized_reference(self) -> bool {
        matches!(self, Self::Null | Self::Reference(_) | Self::Union(_))
    }

    pub fn is_reference(self) -> bool {
        self.is_initialized_reference() || matches!(self, Self::UninitializedThis | Self::Uninitialized(_))
    }

    /// The type in words, for a refusal.
    pub fn describe(self) -> String {
        match self {
            Self::Reference(reference) => return names::source_name(&reference.name()),
            Self::Top => "an unusable value",
            Self::Int => "int",
            Self::Float => "float",
            Self::Long => "long",
            Self::Double => "double",
            Self::SecondHalf => "half of a long or double",
            Self::Null => "null",
            Self::UninitializedThis => "uninitialised `this`",
            Self::Uninitialized(_) => "an uninitialised object",
            Self::Union(_) => "a reference",
            Self::ReturnAddress(_) => "a return address",
        }
        .to_owned()
    }
}

/// A class, interface or array type. Counting dimensions apart from the element lets every type
/// borrow its text from the class file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Reference<'a> {
    pub dimensions: u8,
    /// Whether `element` is the descriptor of a primitive type rather than the name of a class.
    pub is_primitive: bool,
    pub element: &'a str,
}

impl<'a> Reference<'a> {
    pub const OBJECT: Self = Self { dimensions: 0, is_primitive: false, element: names::OBJECT };

    pub fn of_class(name: &'a str) -> Self {
        if !names::is_array(name) {
            return Self { dimensions: 0, is_primitive: false, element: name };
        }
        let dimensions = descriptor::dimensions(name);
        let class = names::element_class(name);
        Self {
            dimensions: dimensions as u8,
            is_primitive: class.is_none(),
            element: class.unwrap_or(&name[dimensions..]),
        }
    }

    /// Equality, which is mostly that of two loans of one constant.
    #[inline]
    pub fn is(self, other: Self) -> bool {
        (self.dimensions, self.is_primitive) == (other.dimensions, other.is_primitive)
            && (std::ptr::eq(self.element, other.element) || self.element == other.element)
    }

    pub fn is_array(self) -> bool {
        self.dimensions > 0
    }

    /// The type of the components, if this is an array of references.
    pub fn component(self) -> Option<Self> {
        (self.dimensions > self.is_primitive.into()).then(|| Self { dimensions: self.dimensions - 1, ..self })
    }

    pub fn name(self) -> Name {
        if !self.is_array() {
            return self.element.into();
        }
        let (before, after) = if self.is_primitive { ("", "") } else { ("L", ";") };
        format_smolstr!("{}{before}{}{after}", "[".repeat(self.dimensions.into()), self.element)
    }
}
