//! Classes as the vm holds them.

mod arrays;
mod describe;
mod hierarchy;
mod platform;
mod shape;

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use loaderspec_classfile::{Flags, Name};
use smallvec::SmallVec;

#[cfg(test)]
pub(crate) use platform::inherited_methods;
pub(crate) use shape::{Body, Field, Method, Origin, Shape, Start};

use crate::abrupt::Failure;
use crate::heap::Node;
use crate::library::{CallSite, Lambda};
use crate::linking::Tables;
use crate::resolution::Resolved;
use crate::{LoaderId, Obj, Value, Vm};

/// A class, interface, array class or primitive type. The id is reused once the class is unloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(pub(crate) u32);

/// A method, by its declaring class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodId {
    pub(crate) class: ClassId,
    pub(crate) index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FieldId {
    pub class: ClassId,
    pub index: u32,
}

pub(crate) type Classes = SmallVec<[ClassId; 4]>;

pub struct Class {
    pub(crate) shape: Rc<Shape>,
    /// The defining loader.
    pub(crate) loader: LoaderId,
    /// Unlike the id, this is never reused.
    pub(crate) serial: u32,
    pub(crate) super_class: Option<ClassId>,
    /// The number of its superclasses.
    pub(crate) depth: u32,
    pub(crate) direct_interfaces: Classes,
    /// All its superinterfaces, in the order of HotSpot's itable.
    pub(crate) interfaces: Classes,
    /// The default methods that it inherits and no class supplies.
    pub(crate) defaults: Vec<MethodId>,
    /// The abstract interface methods for which it has neither a method nor an overpass.
    pub(crate) mirandas: Vec<MethodId>,
    pub(crate) state: State,
    pub(crate) tables: Tables,
    /// The fields of a new instance, the superclass's first.
    pub(crate) blank: Vec<Value>,
    pub(crate) statics: Vec<Value>,
    /// The outcomes of resolution, by pool index. Empty until the first.
    pub(crate) pool: Vec<Resolved>,
    pub(crate) call_sites: Vec<Rc<CallSite>>,
    pub(crate) lambda: Option<Rc<Lambda>>,
    pub(crate) nest_host: Option<ClassId>,
    pub(crate) component: Option<ClassId>,
    pub(crate) array_class: Option<ClassId>,
    pub(crate) mirror: Option<Obj>,
    /// Whether it is a `ClassLoader` that has registered itself as such.
    pub(crate) parallel_capable: bool,
}

pub(crate) enum State {
    Loaded,
    Unverifiable(Box<Failure>),
    Verified,
    Linked,
    BeingInitialized,
    Initialized,
    /// Initialisation has failed, with this.
    Erroneous(Option<Box<Failure>>),
}

impl Class {
    pub(crate) fn flags(&self) -> Flags {
        self.shape.flags
    }

    pub(crate) fn is_interface(&self) -> bool {
        self.shape.flags.is_interface()
    }

    /// Whether it is one of the JDK's own.
    pub(crate) fn is_platform(&self) -> bool {
        matches!(self.shape.origin, Origin::Platform(_))
    }

    pub(crate) fn is_primitive(&self) -> bool {
        self.super_class.is_none() && matches!(self.shape.origin, Origin::Made)
    }

    pub(crate) fn is_linked(&self) -> bool {
        !matches!(self.state, State::Loaded | State::Unverifiable(_) | State::Verified)
    }

    pub(crate) fn is_initialized(&self) -> bool {
        matches!(self.state, State::Initialized)
    }

    /// Roughly the bytes that it occupies.
    pub(crate) fn size(&self) -> usize {
        let pool = self.shape.file().map_or(0, |file| file.pool.count());
        let code =
            self.shape.file().into_iter().flat_map(|file| &file.methods).flat_map(|method| &method.code);
        let code: usize = code.map(|code| 8 * code.bytes.len()).sum();
        1024 + 64 * pool + 256 * self.shape.methods.len() + 16 * self.blank.len() + code
    }
}

impl Vm<'_> {
    /// Makes a class whose supertypes are known to be fit for it. No loader records it yet.
    pub(crate) fn add_class(
        &mut self,
        shape: Rc<Shape>,
        loader: LoaderId,
        super_class: Option<ClassId>,
        direct_interfaces: Classes,
    ) -> ClassId {
        self.classes_made += 1;
        let zeroes = |of_class: bool| {
            let stored = shape.fields.iter().filter(|field| !matches!(field.start, Start::Missing));
            stored
                .filter(move |field| field.flags.is_static() == of_class)
                .map(|field| Value::zero(field.element))
        };
        let inherited = super_class.iter().flat_map(|&above| &self[above].blank).copied();
        let class = Class {
            loader,
            serial: self.classes_made,
            super_class,
            depth: super_class.map_or(0, |above| self[above].depth + 1),
            interfaces: self.transitive_interfaces(super_class, &direct_interfaces),
            direct_interfaces,
            defaults: Vec::new(),
            mirandas: Vec::new(),
            state: State::Loaded,
            tables: Tables::default(),
            blank: inherited.chain(zeroes(false)).collect(),
            statics: zeroes(true).collect(),
            pool: Vec::new(),
            call_sites: Vec::new(),
            lambda: None,
            nest_host: None,
            component: None,
            array_class: None,
            mirror: None,
            parallel_capable: false,
            shape,
        };
        self.heap.charge(class.size());
        let id = ClassId(self.classes.insert(class) as u32);
        self.inherit_interface_methods(id);
        self.pin_class(id)
    }

    pub(crate) fn pin_class(&mut self, class: ClassId) -> ClassId {
        self.pins.push(Node::Class(class));
        class
    }

    /// The name of a class, in internal form.
    pub fn name(&self, class: ClassId) -> &Name {
        &self[class].shape.name
    }

    /// The flags of a class. An array class is as accessible as its element type.
    pub fn flags(&self, class: ClassId) -> Flags {
        self[class].flags()
    }

    /// A number that tells a class from every other that has had its id.
    pub fn serial(&self, class: ClassId) -> u32 {
        self[class].serial
    }

    /// Whether the class that had this id and serial number is still loaded.
    pub fn is_loaded(&self, class: ClassId, serial: u32) -> bool {
        self.classes.get(class.0 as usize).is_some_and(|class| class.serial == serial)
    }

    /// The flags of a method.
    pub fn method_flags(&self, method: MethodId) -> Flags {
        self[method].flags
    }

    /// The defining loader of a class.
    pub fn defining_loader(&self, class: ClassId) -> LoaderId {
        self[class].loader
    }

    /// The method that a class itself declares with that name and descriptor.
    pub fn declared_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        self.own_method(class, name, descriptor, |method| !method.is_overpass())
    }

    /// The declared method, or else the overpass, if it `counts`.
    pub(crate) fn own_method(
        &self,
        class: ClassId,
        name: &str,
        descriptor: &str,
        counts: impl Fn(&Method) -> bool,
    ) -> Option<MethodId> {
        self[class]
            .shape
            .method(name, descriptor, counts)
            .map(|index| MethodId { class, index: index as u32 })
    }

    pub(crate) fn methods(&self, class: ClassId) -> impl Iterator<Item = MethodId> + use<> {
        (0..self[class].shape.methods.len() as u32).map(move |index| MethodId { class, index })
    }

    pub(crate) fn fields(&self, class: ClassId) -> impl Iterator<Item = FieldId> + use<> {
        (0..self[class].shape.fields.len() as u32).map(move |index| FieldId { class, index })
    }

    /// A field's place among the statics of its class, or in an instance.
    pub(crate) fn slot(&self, field: FieldId) -> usize {
        let above = self[field.class].super_class.filter(|_| !self[field].flags.is_static());
        above.map_or(0, |above| self[above].blank.len()) + self[field].slot as usize
    }
}

impl Index<ClassId> for Vm<'_> {
    type Output = Class;

    #[inline]
    fn index(&self, class: ClassId) -> &Class {
        self.classes.get(class.0 as usize).expect("the class is loaded")
    }
}

impl IndexMut<ClassId> for Vm<'_> {
    #[inline]
    fn index_mut(&mut self, class: ClassId) -> &mut Class {
        self.classes.get_mut(class.0 as usize).expect("the class is loaded")
    }
}

impl Index<MethodId> for Vm<'_> {
    type Output = Method;

    #[inline]
    fn index(&self, method: MethodId) -> &Method {
        &self[method.class].shape.methods[method.index as usize]
    }
}

impl Index<FieldId> for Vm<'_> {
    type Output = Field;

    fn index(&self, field: FieldId) -> &Field {
        &self[field.class].shape.fields[field.index as usize]
    }
}
