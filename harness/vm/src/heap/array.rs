//! Arrays.

use std::ops::Range;

use loaderspec_classfile::instruction::Element;

use super::Data;
use crate::abrupt::{ARRAY_INDEX, ARRAY_STORE, NEGATIVE_ARRAY_SIZE, confused, error, throw};
use crate::{Abrupt, ClassId, Obj, Result, Value, Vm};

/// The components of an array.
#[derive(Clone)]
pub(crate) enum Array {
    Booleans(Box<[bool]>),
    Bytes(Box<[u8]>),
    Chars(Box<[u16]>),
    Shorts(Box<[i16]>),
    Ints(Box<[i32]>),
    Longs(Box<[i64]>),
    Floats(Box<[f32]>),
    Doubles(Box<[f64]>),
    References(Box<[Option<Obj>]>),
}

/// Gives `$body` the components, whatever their type, and the variant that holds such components.
macro_rules! each {
    ($array:expr, |$items:ident, $variant:ident| $body:expr) => {
        each!($array, $items, $variant, $body, Booleans Bytes Chars Shorts Ints Longs Floats Doubles References)
    };
    ($array:expr, $items:ident, $variant:ident, $body:expr, $($name:ident)*) => {
        match $array {$(
            Array::$name($items) => {
                let $variant = Array::$name;
                $body
            }
        )*}
    };
}

impl Array {
    fn new(element: Element, length: usize) -> Self {
        match element {
            Element::Boolean => Self::Booleans(vec![false; length].into()),
            Element::Byte => Self::Bytes(vec![0; length].into()),
            Element::Char => Self::Chars(vec![0; length].into()),
            Element::Short => Self::Shorts(vec![0; length].into()),
            Element::Int => Self::Ints(vec![0; length].into()),
            Element::Long => Self::Longs(vec![0; length].into()),
            Element::Float => Self::Floats(vec![0.0; length].into()),
            Element::Double => Self::Doubles(vec![0.0; length].into()),
            Element::Reference => Self::References(vec![None; length].into()),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        each!(self, |items, _variant| items.len())
    }

    pub(super) fn size(&self) -> usize {
        each!(self, |items, _variant| size_of_val(&**items))
    }

    #[inline(always)]
    pub fn get(&self, index: i32) -> Result<Value> {
        let at = index as u32 as usize;
        let value = match self {
            Self::Booleans(items) => items.get(at).map(|&item| item.into()),
            Self::Bytes(items) => items.get(at).map(|&item| Value::Int((item as i8).into())),
            Self::Chars(items) => items.get(at).map(|&item| item.into()),
            Self::Shorts(items) => items.get(at).map(|&item| Value::Int(item.into())),
            Self::Ints(items) => items.get(at).map(|&item| item.into()),
            Self::Longs(items) => items.get(at).map(|&item| item.into()),
            Self::Floats(items) => items.get(at).map(|&item| item.into()),
            Self::Doubles(items) => items.get(at).map(|&item| item.into()),
            Self::References(items) => items.get(at).map(|&item| item.into()),
        };
        value.ok_or_else(|| self.out_of_bounds(index))
    }

    /// Stores without looking at the class of a reference.
    #[inline(always)]
    pub fn set(&mut self, index: i32, value: Value) -> Result<()> {
        let at = index as u32 as usize;
        if at >= self.len() {
            return Err(self.out_of_bounds(index));
        }
        match (self, value) {
            (Self::Booleans(items), Value::Int(value)) => items[at] = value & 1 == 1,
            (Self::Bytes(items), Value::Int(value)) => items[at] = value as u8,
            (Self::Chars(items), Value::Int(value)) => items[at] = value as u16,
            (Self::Shorts(items), Value::Int(value)) => items[at] = value as i16,
            (Self::Ints(items), Value::Int(value)) => items[at] = value,
            (Self::Longs(items), Value::Long(value)) => items[at] = value,
            (Self::Floats(items), Value::Float(value)) => items[at] = value,
            (Self::Doubles(items), Value::Double(value)) => items[at] = value,
            (Self::References(items), Value::Null | Value::Object(_)) => items[at] = value.object(),
            _ => return Err(confused()),
        }
        Ok(())
    }

    /// A copy of some components, which must exist.
    pub fn slice(&self, range: Range<usize>) -> Self {
        each!(self, |items, variant| variant(items[range].into()))
    }

    /// Overwrites the components from `start`, which must exist, if `source` has their type.
    pub fn overwrite(&mut self, start: usize, source: &Self) -> bool {
        macro_rules! copy {
            ($($name:ident)*) => {
                match (self, source) {
                    $((Self::$name(to), Self::$name(from)) => to[start..start + from.len()].copy_from_slice(from),)*
                    _ => return false,
                }
            };
        }
        copy!(Booleans Bytes Chars Shorts Ints Longs Floats Doubles References);
        true
    }

    #[cold]
    fn out_of_bounds(&self, index: i32) -> Abrupt {
        error(ARRAY_INDEX, format!("Index {index} out of bounds for length {}", self.len()))
    }
}

impl Vm<'_> {
    /// A new array of an array class.
    pub(crate) fn new_array(&mut self, class: ClassId, length: i32) -> Result<Obj> {
        let (element, bytes) = self.array_layout(class, length)?;
        self.reserve(bytes)?;
        self.heap.used -= bytes;
        Ok(self.new_instance(class, Data::Array(Array::new(element, length as usize))))
    }

    /// The type of the components of an array class, and the bytes that `length` of them take.
    pub(crate) fn array_layout(&self, class: ClassId, length: i32) -> Result<(Element, usize)> {
        let length = usize::try_from(length).or_else(|_| throw(NEGATIVE_ARRAY_SIZE, length.to_string()))?;
        let element = self.name(class).strip_prefix('[').and_then(Element::of).ok_or_else(confused)?;
        let width = match element {
            Element::Boolean | Element::Byte => 1,
            Element::Char | Element::Short => 2,
            Element::Int | Element::Float => 4,
            Element::Long | Element::Double | Element::Reference => 8,
        };
        Ok((element, length * width))
    }

    /// A new array of arrays, as `multianewarray` makes it.
    pub(crate) fn new_nested_array(&mut self, class: ClassId, lengths: &[i32]) -> Result<Obj> {
        if let Some(negative) = lengths.iter().find(|&&length| length < 0) {
            return throw(NEGATIVE_ARRAY_SIZE, negative.to_string());
        }
        let (&length, inner) = lengths.split_first().ok_or_else(confused)?;
        let array = self.new_array(class, length)?;
        for index in (0..length).take_while(|_| !inner.is_empty()) {
            let component = self.new_nested_array(self[class].component.ok_or_else(confused)?, inner)?;
            self.array_mut(array.into())?.set(index, component.into())?;
        }
        Ok(array)
    }

    /// A new array of the JDK's array class of that name, such as `[Ljava/lang/String;`.
    pub(crate) fn array_of(&mut self, class: &str, values: &[Value]) -> Result<Value> {
        let class = self.platform_class(class)?;
        let array = self.new_array(class, values.len() as i32)?.into();
        let components = self.array_mut(array)?;
        (0..).zip(values).try_for_each(|(index, &value)| components.set(index, value))?;
        Ok(array)
    }

    /// The components of an array, or a `NullPointerException`.
    #[inline]
    pub(crate) fn array(&self, array: Value) -> Result<&Array> {
        if let Data::Array(array) = &self[array.non_null()?].data { Ok(array) } else { Err(confused()) }
    }

    #[inline]
    pub(crate) fn array_mut(&mut self, array: Value) -> Result<&mut Array> {
        self.heap.array(array.non_null()?)
    }

    /// A copy of the components of an array, pinned.
    pub(crate) fn components(&mut self, array: Value) -> Result<Vec<Value>> {
        let length = self.array(array)?.len() as i32;
        (0..length).map(|index| self.array(array)?.get(index).map(|value| self.pin(value))).collect()
    }

    /// The components of a `byte[]`.
    pub(crate) fn bytes(&self, array: Value) -> Result<&[u8]> {
        if let Array::Bytes(bytes) = self.array(array)? { Ok(bytes) } else { Err(confused()) }
    }

    /// Stores as `aastore` and its kin do.
    #[inline]
    pub(crate) fn store_component(&mut self, array: Value, index: i32, value: Value) -> Result<()> {
        if let Value::Object(object) = value
            && let Some(component) = self[self.class_of(array.non_null()?)].component
            && !self.is_subtype(self.class_of(object), component)
        {
            self.array(array)?.get(index)?;
            return throw(ARRAY_STORE, self.binary_name(self.class_of(object)));
        }
        self.array_mut(array)?.set(index, value)
    }
}
