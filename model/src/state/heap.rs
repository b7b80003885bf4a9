//! Values and objects (JVMS §2.2 to §2.4), as far as straight-line code can tell them apart.

use crate::input::class_file::Flags;
use crate::input::code::Constant;
use crate::input::loader::LoaderId;
use crate::input::step::VariableId;
use crate::name::known;
use crate::state::abrupt::Completion;
use crate::state::class::ClassId;
use crate::state::jvm::Jvm;

/// An object's place in the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(crate) u32);

/// What a variable, a field or an operand holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value<'a> {
    Null,
    Int(i32),
    /// A `long`, `float` or `double`.
    Other,
    String(&'a str),
    Class(ClassId),
    Object(ObjectId),
}

/// An instance or an array. No supported instruction reaches an array's components.
#[derive(Clone, Debug)]
pub(crate) struct Object<'a> {
    pub class: ClassId,
    /// The instance fields: the superclass's first, in declaration order.
    pub fields: Vec<Value<'a>>,
    /// The classes in a throwable's stack trace, or in a method type or handle.
    pub mentions: Vec<ClassId>,
}

impl<'a> Value<'a> {
    /// The default value of a field (§2.3, §2.4).
    pub fn default_for(descriptor: &str) -> Self {
        match descriptor.as_bytes().first() {
            Some(b'L' | b'[') => Self::Null,
            Some(b'J' | b'F' | b'D') => Self::Other,
            _ => Self::Int(0),
        }
    }

    /// What a field or a method's result of this type keeps of an `int` (§6.5).
    pub fn narrowed(self, descriptor: &str) -> Self {
        match (self, descriptor.as_bytes().last()) {
            (Self::Int(value), Some(b'Z')) => Self::Int(value & 1),
            (Self::Int(value), Some(b'B')) => Self::Int((value as i8).into()),
            (Self::Int(value), Some(b'C')) => Self::Int((value as u16).into()),
            (Self::Int(value), Some(b'S')) => Self::Int((value as i16).into()),
            _ => self,
        }
    }

    pub fn is_reference(self) -> bool {
        !matches!(self, Self::Int(_) | Self::Other)
    }
}

impl<'a> From<Constant<'a>> for Value<'a> {
    fn from(constant: Constant<'a>) -> Self {
        match constant {
            Constant::Null => Self::Null,
            Constant::Int(value) => Self::Int(value),
            Constant::String(text) => Self::String(text),
            Constant::Other => Self::Other,
        }
    }
}

/// Something that can keep something else reachable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    /// A variable of the scenario.
    Variable(VariableId),
    /// A loader.
    Loader(LoaderId),
    /// A class.
    Class(ClassId),
    /// An object, and its class.
    Object(ObjectId, ClassId),
}

impl<'a> Jvm<'a> {
    pub(crate) fn allocate(&mut self, class: ClassId, mentions: Vec<ClassId>) -> ObjectId {
        let declarations = |c: ClassId| self[c].file.fields.iter().rev();
        let instance_fields = self.lineage(class).flat_map(declarations).filter(|f| !f.is(Flags::STATIC));
        let mut fields: Vec<_> = instance_fields.map(|field| Value::default_for(&field.descriptor)).collect();
        fields.reverse();
        self.heap.push(Object { class, fields, mentions });
        ObjectId(self.heap.len() as u32 - 1)
    }

    pub(crate) fn object(&mut self, id: ObjectId) -> &mut Object<'a> {
        &mut self.heap[id.0 as usize]
    }

    /// The class of a value, unless that is null or primitive.
    pub(crate) fn class_of(&mut self, value: Value<'a>) -> Completion<'a, Option<ClassId>> {
        match value {
            Value::Null | Value::Int(_) | Value::Other => Ok(None),
            Value::String(_) => self.jdk_class(known::STRING).map(Some),
            Value::Class(_) => self.jdk_class(known::CLASS).map(Some),
            Value::Object(object) => Ok(Some(self.object(object).class)),
        }
    }
}
