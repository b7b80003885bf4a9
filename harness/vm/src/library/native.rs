//! What a class of the library is written with.

use std::any::Any;

use smallvec::SmallVec;

use crate::abrupt::confused;
use crate::class::FieldId;
use crate::heap::{Data, Payload};
use crate::{MethodId, Obj, Result, Value, Vm};

/// The body of a method. Whatever a `void` method returns is dropped.
pub(crate) type Native = fn(&mut Vm, &Args) -> Result<Value>;
/// Computes a static field when its class is initialised.
pub(crate) type Initializer = fn(&mut Vm) -> Result<Value>;

/// Bodies, each under a key that selects methods of the JDK's class: `valueOf` selects every overload,
/// `valueOf(I)` those with these parameters, whatever their result, and so on for any beginning of a
/// descriptor. The first key that selects a method gives it its body. A whole signature that selects
/// nothing adds a public method, which is static if the key begins with `static `. In a class that the
/// tables omit, keys select the inherited methods to override.
pub(crate) type Methods = &'static [(&'static str, Native)];

/// The result of a `void` method.
pub(crate) const VOID: Result<Value> = Ok(Value::Void);

/// Our part of one class of the JDK.
pub(crate) struct Blueprint {
    pub name: &'static str,
    pub supertypes: &'static [&'static str],
    pub methods: &'static [Methods],
    pub statics: &'static [(&'static str, Initializer)],
    pub fields: &'static [&'static str],
}

/// Begins the blueprint of a class.
pub(crate) const fn class(name: &'static str, methods: &'static [Methods]) -> Blueprint {
    Blueprint { name, supertypes: &[], methods, statics: &[], fields: &[] }
}

impl Blueprint {
    /// The superclass and then the superinterfaces of a class that is not public, which the tables omit.
    pub const fn extends(self, supertypes: &'static [&'static str]) -> Self {
        Self { supertypes, ..self }
    }

    /// Static fields: those of the JDK's class by name, or private ones.
    pub const fn statics(self, statics: &'static [(&'static str, Initializer)]) -> Self {
        Self { statics, ..self }
    }

    /// Instance fields: those of the JDK's class by name, in alphabetical order, and then private ones,
    /// which start as `null` and can hold any value.
    pub const fn fields(self, fields: &'static [&'static str]) -> Self {
        Self { fields, ..self }
    }
}

/// A body that does nothing.
pub(crate) fn nothing(_: &mut Vm, _: &Args) -> Result<Value> {
    VOID
}

/// A body that returns its receiver.
pub(crate) fn this(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(args.get(0))
}

/// The values in some slots of the stack, without the second slots of the wide ones.
#[inline]
pub(super) fn values(slots: &[Value]) -> SmallVec<[Value; 4]> {
    let mut values = SmallVec::from_slice(slots);
    values.retain(|slot| !matches!(slot, Value::Void));
    values
}

/// The arguments of a call, one for each parameter. The receiver, if there is one, is number 0.
pub(crate) struct Args {
    /// The method that was called, for a body that serves several.
    pub method: MethodId,
    values: SmallVec<[Value; 4]>,
}

impl Args {
    pub fn new(method: MethodId, slots: &[Value]) -> Self {
        Self { method, values: values(slots) }
    }

    pub fn all(&self) -> &[Value] {
        &self.values
    }

    /// An argument, or [`Value::Void`] past the last.
    pub fn get(&self, index: usize) -> Value {
        self.values.get(index).copied().unwrap_or_default()
    }

    /// An argument that is an object, or a `NullPointerException`.
    pub fn object(&self, index: usize) -> Result<Obj> {
        self.get(index).non_null()
    }

    /// An `int`, `short`, `char` or `byte`.
    pub fn int(&self, index: usize) -> Result<i32> {
        self.get(index).int()
    }

    /// Whether a `boolean` is there and true.
    pub fn flag(&self, index: usize) -> bool {
        matches!(self.get(index), Value::Int(flag) if flag != 0)
    }
}

impl Vm<'_> {
    /// The payload of an object, or a `NullPointerException`.
    pub(crate) fn payload<T: Payload>(&mut self, object: Value) -> Result<&mut T> {
        let Data::Payload(payload) = &mut self[object.non_null()?].data else { return Err(confused()) };
        (&mut **payload as &mut dyn Any).downcast_mut().ok_or_else(confused)
    }

    /// The payload of an object, if it has one of this type.
    pub(crate) fn peek<T: Payload>(&self, object: Value) -> Option<&T> {
        let Data::Payload(payload) = &self[object.object()?].data else { return None };
        (&**payload as &dyn Any).downcast_ref()
    }

    /// Gives an object under construction its payload.
    pub(crate) fn set_payload(&mut self, object: Value, payload: impl Payload) -> Result<Value> {
        self.heap.charge(size_of_val(&payload) + payload.size());
        self[object.non_null()?].data = Data::Payload(Box::new(payload));
        Ok(object)
    }

    /// A new instance of a class of the JDK, with that payload. No constructor runs.
    pub(crate) fn new_with(&mut self, class: &str, payload: impl Payload) -> Result<Value> {
        self.new_data(class, Data::Payload(Box::new(payload))).map(Value::from)
    }

    /// A new instance of a class of the JDK, with the first of its [`Blueprint::fields`] set. No constructor runs.
    pub(crate) fn new_with_fields(&mut self, class: &str, values: &[Value]) -> Result<Value> {
        let object = self.new_data(class, Data::None)?;
        self[object].fields.iter_mut().zip(values).for_each(|(field, value)| *field = *value);
        Ok(object.into())
    }

    /// One of an object's [`Blueprint::fields`], pinned.
    pub(crate) fn field(&mut self, object: Value, name: &str) -> Result<Value> {
        let value = *self.field_mut(object, name)?;
        Ok(self.pin(value))
    }

    pub(crate) fn field_mut(&mut self, object: Value, name: &str) -> Result<&mut Value> {
        let object = object.non_null()?;
        let classes = self.superclasses(self.class_of(object)).filter(|&class| self[class].is_platform());
        let slot = self.slot(self.field_named(classes, name)?);
        self[object].fields.get_mut(slot).ok_or_else(confused)
    }

    /// One of the [`Blueprint::statics`] of a class, which is initialised first.
    pub(crate) fn static_mut(&mut self, class: &str, name: &str) -> Result<&mut Value> {
        let class = self.platform_class(class)?;
        self.initialize(class)?;
        let slot = self.slot(self.field_named([class].into_iter(), name)?);
        self[class].statics.get_mut(slot).ok_or_else(confused)
    }

    fn field_named(&self, classes: impl Iterator<Item = crate::ClassId>, name: &str) -> Result<FieldId> {
        classes
            .flat_map(|class| self.fields(class))
            .find(|&field| self[field].name == name)
            .ok_or_else(confused)
    }

    /// The field descriptor of a parameter of the method called. The receiver is not counted.
    pub(crate) fn parameter(&self, args: &Args, index: usize) -> &str {
        loaderspec_classfile::descriptor::parameters(&self[args.method].descriptor)
            .nth(index)
            .unwrap_or_default()
    }
}
