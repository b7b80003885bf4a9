//! The classes that the vm makes itself: array classes (JVMS §5.3.3) and the primitive types.

use std::rc::Rc;

use loaderspec_classfile::{Flags, Name, descriptor, names};
use smol_str::format_smolstr;

use super::{Classes, Origin, Shape, State};
use crate::abrupt::{ILLEGAL_ARGUMENT, throw};
use crate::{ClassId, LoaderId, Result, Vm};

impl Vm<'_> {
    /// The array class with components of that class.
    pub fn array_class(&mut self, component: ClassId) -> Result<ClassId> {
        if let Some(array) = self[component].array_class {
            return Ok(array);
        }
        let name = format_smolstr!("[{}", self.descriptor(component));
        if name == "[V" || descriptor::dimensions(&name) > descriptor::MAX_DIMENSIONS {
            return throw(ILLEGAL_ARGUMENT, "");
        }
        let flags = self.flags(component) & Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT;
        let object = self.platform_class(names::OBJECT)?;
        let interfaces =
            [self.platform_class("java/lang/Cloneable")?, self.platform_class("java/io/Serializable")?];
        let interfaces = Classes::from_slice(&interfaces);
        let array = self.add_class(made(name, flags), self[component].loader, Some(object), interfaces);
        self[array].component = Some(component);
        self[component].array_class = Some(array);
        Ok(array)
    }

    /// The primitive type with that descriptor, or `void`. Its name is its descriptor.
    pub(crate) fn primitive_class(&mut self, descriptor: &str) -> ClassId {
        let known = self.primitives.iter().copied().find(|&class| self.name(class) == descriptor);
        known.unwrap_or_else(|| {
            let shape = made(descriptor.into(), Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT);
            let class = self.add_class(shape, LoaderId::BOOTSTRAP, None, Classes::new());
            self[class].state = State::Initialized;
            self.primitives.push(class);
            class
        })
    }

    /// The type of a field descriptor or `V`, with `load` to find its element class.
    pub(crate) fn type_of(
        &mut self,
        descriptor: &str,
        load: impl FnOnce(&mut Self, &str) -> Result<ClassId>,
    ) -> Result<ClassId> {
        let (brackets, element) = descriptor.split_at(descriptor::dimensions(descriptor));
        let element = match descriptor::class_name(element) {
            Some(name) => load(self, name)?,
            None => self.primitive_class(element),
        };
        brackets.bytes().try_fold(element, |component, _| self.array_class(component))
    }

    /// The field descriptor of a type.
    pub(crate) fn descriptor(&self, class: ClassId) -> Name {
        let name = self.name(class);
        if self[class].is_primitive() { name.clone() } else { descriptor::of_class(name) }
    }

    /// The innermost component of an array class. Any other class is its own.
    pub(crate) fn element_type(&self, class: ClassId) -> ClassId {
        std::iter::successors(Some(class), |&class| self[class].component).last().unwrap_or(class)
    }
}

fn made(name: Name, flags: Flags) -> Rc<Shape> {
    Rc::new(Shape::new(name, flags, Vec::new(), Vec::new(), Origin::Made))
}
