//! The calls that the library makes on a program's objects, and the checks that it makes of arguments.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use super::prelude::*;
use crate::heap::Array;

pub(super) const OBJECT: &str = "java/lang/Object";
pub(super) const IO: &str = "java/io/IOException";
pub(super) const NO_SUCH_ELEMENT: &str = "java/util/NoSuchElementException";
pub(super) const UNSUPPORTED_OPERATION: &str = "java/lang/UnsupportedOperationException";

impl Vm<'_> {
    /// `Objects.equals`.
    pub(super) fn equal(&mut self, one: Value, other: Value) -> Result<bool> {
        match one {
            _ if one == other => Ok(true),
            Value::Null => Ok(false),
            _ => self.call_boolean(one, "equals(Ljava/lang/Object;)Z", &[other]),
        }
    }

    /// `Objects.hashCode`.
    pub(super) fn hash_of(&mut self, value: Value) -> Result<i32> {
        if value == Value::Null { Ok(0) } else { self.call(value, "hashCode()I", &[])?.int() }
    }

    /// Compares with a `Comparator`, or in natural order if that is `null` or absent.
    pub(super) fn compare(&mut self, comparator: Value, one: Value, other: Value) -> Result<i32> {
        if comparator.object().is_some() {
            return self
                .call(comparator, "compare(Ljava/lang/Object;Ljava/lang/Object;)I", &[one, other])?
                .int();
        }
        self.cast(one, "java/lang/Comparable")?;
        self.call(one, "compareTo(Ljava/lang/Object;)I", &[other])?.int()
    }

    /// Calls a method that returns a `boolean`.
    pub(super) fn call_boolean(
        &mut self,
        receiver: Value,
        signature: &str,
        arguments: &[Value],
    ) -> Result<bool> {
        Ok(self.call(receiver, signature, arguments)?.int()? != 0)
    }

    /// Calls a `Supplier`, a `Function` or a `BiFunction`, by the number of arguments.
    pub(super) fn call_function(&mut self, function: Value, arguments: &[Value]) -> Result<Value> {
        let signature = match arguments.len() {
            0 => "get()Ljava/lang/Object;",
            1 => "apply(Ljava/lang/Object;)Ljava/lang/Object;",
            _ => "apply(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
        };
        self.call(function, signature, arguments)
    }

    /// Calls a `Consumer`.
    pub(super) fn accept(&mut self, consumer: Value, value: Value) -> Result<()> {
        self.call(consumer, "accept(Ljava/lang/Object;)V", &[value]).map(drop)
    }

    /// Calls a `Predicate`.
    pub(super) fn test(&mut self, predicate: Value, value: Value) -> Result<bool> {
        self.call_boolean(predicate, "test(Ljava/lang/Object;)Z", &[value])
    }

    /// Calls the running method on another receiver, with the same arguments.
    pub(super) fn forward(&mut self, receiver: Value, args: &Args) -> Result<Value> {
        self.forward_with(receiver, args, &args.all()[1..])
    }

    pub(super) fn forward_with(
        &mut self,
        receiver: Value,
        args: &Args,
        arguments: &[Value],
    ) -> Result<Value> {
        let method = &self[args.method];
        self.call(receiver, &[method.name.as_str(), &method.descriptor].concat(), arguments)
    }

    /// The name of the running method, for a body that serves several.
    pub(super) fn method_name(&self, args: &Args) -> &str {
        &self[args.method].name
    }

    /// Halts for want of the running method, or of the overload that was called.
    pub(super) fn lacks<T>(&self, args: &Args) -> Result<T> {
        let method = &self[args.method];
        Err(self.lacking(args.method.class, &method.name, &method.descriptor))
    }

    /// `instanceof` a class of the JDK.
    pub(super) fn is(&self, value: Value, class: &str) -> bool {
        value.object().is_some_and(|object| self.is_a(object, class))
    }

    /// A cast to a class of the JDK.
    pub(super) fn cast(&mut self, value: Value, class: &str) -> Result<Value> {
        let class = self.platform_class(class)?;
        self.check_cast(value, class).map(|()| value)
    }

    /// The first [`Blueprint::fields`] of an object, from its topmost class down.
    pub(super) fn parts<const N: usize>(&self, object: Value) -> Result<[Value; N]> {
        self[object.non_null()?].fields.first_chunk().copied().ok_or_else(confused)
    }

    /// Sets what [`Vm::parts`] gets.
    pub(super) fn set_parts<const N: usize>(&mut self, object: Value, parts: [Value; N]) -> Result<Value> {
        *self[object.non_null()?].fields.first_chunk_mut().ok_or_else(confused)? = parts;
        VOID
    }

    /// The text of a `CharSequence`.
    pub(super) fn char_sequence(&mut self, sequence: Value) -> Result<Rc<[u16]>> {
        let string = match self[sequence.non_null()?].data {
            Data::Text(_) => sequence,
            _ => self.call(sequence, "toString()Ljava/lang/String;", &[])?,
        };
        self.text(string)
    }

    /// The components of a `char[]`.
    pub(super) fn chars(&self, array: Value) -> Result<&[u16]> {
        if let Array::Chars(units) = self.array(array)? { Ok(units) } else { Err(confused()) }
    }

    pub(super) fn new_chars(&mut self, units: &[u16]) -> Result<Value> {
        self.new_filled("[C", Array::Chars(units.into()))
    }

    pub(super) fn new_bytes(&mut self, bytes: Vec<u8>) -> Result<Value> {
        self.new_filled("[B", Array::Bytes(bytes.into()))
    }

    fn new_filled(&mut self, class: &str, array: Array) -> Result<Value> {
        self.reserve(0)?;
        self.new_data(class, Data::Array(array)).map(Value::from)
    }

    pub(super) fn optional_string(&mut self, text: Option<impl AsRef<str>>) -> Result<Value> {
        text.map_or(Ok(Value::Null), |text| self.new_string(text.as_ref()))
    }
}

impl Args {
    /// An argument of any integral type.
    pub(super) fn long(&self, index: usize) -> Result<i64> {
        self.get(index).integer()
    }

    /// A `double` or a `float`.
    pub(super) fn double(&self, index: usize) -> Result<f64> {
        self.get(index).real()
    }

    /// An `int` that only some overloads take.
    pub(super) fn int_or(&self, index: usize, absent: i32) -> i32 {
        if let Value::Int(value) = self.get(index) { value } else { absent }
    }

    /// An argument that must not be `null`.
    pub(super) fn required(&self, index: usize) -> Result<Value> {
        self.object(index).map(Value::from)
    }

    /// The part of an array of that length which an optional offset and count, from `index`, select.
    pub(super) fn window(&self, index: usize, length: usize, class: &str) -> Result<Range<usize>> {
        let start = self.int_or(index, 0);
        check_range(
            start,
            start.checked_add(self.int_or(index + 1, length as i32)).unwrap_or(-1),
            length,
            class,
        )
    }
}

impl Value {
    pub(super) fn integer(self) -> Result<i64> {
        if let Self::Long(value) = self { Ok(value) } else { self.int().map(i64::from) }
    }

    pub(super) fn real(self) -> Result<f64> {
        match self {
            Self::Float(value) => Ok(value.into()),
            Self::Double(value) => Ok(value),
            _ => Err(confused()),
        }
    }
}

/// The -1, 0 or 1 of `compareTo`.
impl From<Ordering> for Value {
    fn from(ordering: Ordering) -> Self {
        Self::Int(ordering as i32)
    }
}

/// A position, or the -1 that stands for none.
pub(super) fn position(found: Option<usize>) -> Value {
    found.map_or(Value::Int(-1), Value::from)
}

/// An index below `length`, or else an exception of that class.
pub(super) fn check_index(index: i32, length: usize, class: &str) -> Result<usize> {
    let valid = usize::try_from(index).ok().filter(|&index| index < length);
    valid.ok_or_else(|| error(class, format!("Index {index} out of bounds for length {length}")))
}

/// A range within `length`, or else an exception of that class.
pub(super) fn check_range(start: i32, end: i32, length: usize, class: &str) -> Result<Range<usize>> {
    if start < 0 || start > end || end as usize > length {
        return throw(class, format!("Range [{start}, {end}) out of bounds for length {length}"));
    }
    Ok(start as usize..end as usize)
}

/// A body that throws `UnsupportedOperationException`.
pub(super) fn refuse(_: &mut Vm, _: &Args) -> Result<Value> {
    throw(UNSUPPORTED_OPERATION, "")
}

/// A body that calls the same method on the object in the receiver's first field.
pub(super) fn delegate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let [inner] = vm.parts(args.get(0))?;
    vm.forward(inner, args)
}

/// A body that returns the receiver's first field.
pub(super) fn first_part(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.parts(args.get(0)).map(|[first]| first)
}

/// A constructor that keeps its first argument in the receiver's first field.
pub(super) fn keep_first(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.set_parts(args.get(0), [args.get(1)])
}
