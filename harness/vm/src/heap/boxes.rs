//! Boxing and unboxing (JLS §5.1.7, §5.1.8), as reflection, lambdas and `valueOf` need them.

use loaderspec_classfile::instruction::Element;

use super::Data;
use crate::abrupt::confused;
use crate::{ClassId, Result, Value, Vm};

/// Each primitive type with its box. Up to `char`, each widens to those before it, except `char` to `short`.
const BOXES: [(Element, &str); 8] = [
    (Element::Double, "java/lang/Double"),
    (Element::Float, "java/lang/Float"),
    (Element::Long, "java/lang/Long"),
    (Element::Int, "java/lang/Integer"),
    (Element::Short, "java/lang/Short"),
    (Element::Byte, "java/lang/Byte"),
    (Element::Char, "java/lang/Character"),
    (Element::Boolean, "java/lang/Boolean"),
];

impl Vm<'_> {
    /// `valueOf` of the box of that type. A reference is its own box.
    pub(crate) fn boxed(&mut self, value: Value, of: Element) -> Result<Value> {
        let Some((_, name)) = BOXES.iter().find(|entry| entry.0 == of) else { return Ok(value) };
        let class = self.platform_class(name)?;
        let shared = match value {
            Value::Int(small @ -128..=127) => Some((class, small as i16)),
            Value::Long(small @ -128..=127) => Some((class, small as i16)),
            _ => None,
        };
        if let Some(&known) = shared.and_then(|key| self.heap.boxes.get(&key)) {
            return Ok(known.into());
        }
        let object = self.new_instance(class, Data::Boxed(value));
        self.heap.boxes.extend(shared.map(|key| (key, object)));
        Ok(object.into())
    }

    /// The value in a box and its type, or none for any other object and for `null`.
    pub(crate) fn unboxed(&self, value: Value) -> Option<(Value, Element)> {
        let object = &self[value.object()?];
        let Data::Boxed(inner) = object.data else { return None };
        self.boxed_type(object.class).map(|of| (inner, of))
    }

    /// The primitive type of which a class is the box.
    pub(crate) fn boxed_type(&self, class: ClassId) -> Option<Element> {
        BOXES.iter().find(|entry| entry.1 == self.name(class)).map(|entry| entry.0)
    }

    /// The value in a box, or a `NullPointerException`.
    pub(crate) fn unbox(&self, value: Value) -> Result<Value> {
        if let Data::Boxed(inner) = self[value.non_null()?].data { Ok(inner) } else { Err(confused()) }
    }

    /// A primitive as a value of a type that is at least as wide (JLS §5.1.2).
    pub(crate) fn widened(value: Value, from: Element, to: Element) -> Option<Value> {
        let rank = |of| BOXES.iter().position(|entry| entry.0 == of);
        let widens = match (from, to) {
            _ if from == to => true,
            (Element::Boolean, _) | (Element::Char, Element::Short | Element::Byte) => false,
            _ => rank(to)? < rank(from)?,
        };
        widens.then(|| value.converted(to.kind()).ok())?
    }
}
