//! What a class declares, whether a class file or the platform library says so.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use loaderspec_classfile::instruction::Element;
use loaderspec_classfile::{ClassFile, Flags, Name, descriptor, names};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::interpreter::Code;
use crate::library::{Initializer, Native};

/// Up to this many members, a search beats an index.
const FEW: usize = 12;

/// The declarations of a class. Those of the JDK's classes are shared by all the vms of a thread.
pub(crate) struct Shape {
    pub name: Name,
    pub flags: Flags,
    pub fields: Vec<Field>,
    /// Those of the class file in its order, and then any overpasses.
    pub methods: Vec<Method>,
    pub origin: Origin,
    method_index: OnceCell<Index>,
    field_index: OnceCell<Index>,
}

type Index = FxHashMap<Name, SmallVec<[u32; 4]>>;

pub(crate) enum Origin {
    File(Arc<ClassFile>),
    Platform(super::platform::Declaration),
    /// An array class, a primitive type or the class of a lambda.
    Made,
}

pub(crate) struct Field {
    pub name: Name,
    pub descriptor: Name,
    pub flags: Flags,
    pub element: Element,
    /// Its place among the static fields, or among the instance fields, that the class declares.
    pub slot: u32,
    pub start: Start,
}

/// How a field gets its first value.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    Zero,
    Constant(u16),
    Computed(Initializer),
    /// The JDK has the field and the library lacks it.
    Missing,
}

pub struct Method {
    pub(crate) name: Name,
    pub(crate) descriptor: Name,
    pub(crate) flags: Flags,
    /// The slots that its arguments fill, the receiver included.
    pub(crate) slots: u16,
    pub(crate) result: Option<Element>,
    pub(crate) body: Body,
}

pub(crate) enum Body {
    /// Decoded at the first call.
    Bytecode(OnceCell<Rc<Code>>),
    Native(Native),
    /// An abstract method, or a native one of a class file.
    None,
    /// The JDK has the method and the library lacks it.
    Missing,
    /// HotSpot's stand-in for interface methods of which none, or more than one, can be selected.
    Overpass {
        conflict: bool,
    },
}

impl Shape {
    pub fn new(
        name: Name,
        flags: Flags,
        mut fields: Vec<Field>,
        methods: Vec<Method>,
        origin: Origin,
    ) -> Self {
        let mut counts = [0, 0];
        for field in fields.iter_mut().filter(|field| !matches!(field.start, Start::Missing)) {
            let count = &mut counts[usize::from(field.flags.is_static())];
            field.slot = *count;
            *count += 1;
        }
        Self {
            name,
            flags,
            fields,
            methods,
            origin,
            method_index: OnceCell::new(),
            field_index: OnceCell::new(),
        }
    }

    pub fn of_file(file: &Arc<ClassFile>) -> Self {
        let fields = file.fields.iter().map(|field| {
            let start = field.constant_value.map_or(Start::Zero, Start::Constant);
            Field::new(field.name.clone(), field.descriptor.clone(), field.flags, start)
        });
        let methods = file.methods.iter().map(|method| {
            let body = if method.code.is_some() { Body::Bytecode(OnceCell::new()) } else { Body::None };
            Method::new(method.name.clone(), method.descriptor.clone(), method.flags, body)
        });
        Self::new(
            file.name.clone(),
            file.flags,
            fields.collect(),
            methods.collect(),
            Origin::File(file.clone()),
        )
    }

    pub fn file(&self) -> Option<&Arc<ClassFile>> {
        if let Origin::File(file) = &self.origin { Some(file) } else { None }
    }

    /// The first method of that name and descriptor that `counts`. A second one can only be an overpass.
    pub fn method(&self, name: &str, descriptor: &str, counts: impl Fn(&Method) -> bool) -> Option<usize> {
        let matches = |method: &Method| method.descriptor == descriptor && counts(method);
        position(&self.methods, &self.method_index, |method| &method.name, name, matches)
    }

    pub fn field(&self, name: &str, descriptor: &str) -> Option<usize> {
        position(
            &self.fields,
            &self.field_index,
            |field| &field.name,
            name,
            |field| field.descriptor == descriptor,
        )
    }

    pub fn add_methods(&mut self, methods: Vec<Method>) {
        self.methods.extend(methods);
        self.method_index.take();
    }
}

fn position<T>(
    members: &[T],
    index: &OnceCell<Index>,
    name_of: impl Fn(&T) -> &Name,
    name: &str,
    matches: impl Fn(&T) -> bool,
) -> Option<usize> {
    if members.len() <= FEW {
        return members.iter().position(|member| name_of(member) == name && matches(member));
    }
    let index = index.get_or_init(|| {
        let mut index = Index::default();
        (0..)
            .zip(members)
            .for_each(|(at, member)| index.entry(name_of(member).clone()).or_default().push(at));
        index
    });
    index.get(name)?.iter().map(|&at| at as usize).find(|&at| matches(&members[at]))
}

impl Field {
    pub fn new(name: Name, descriptor: Name, flags: Flags, start: Start) -> Self {
        let element = Element::of(&descriptor).unwrap_or(Element::Reference);
        Self { name, descriptor, flags, element, slot: 0, start }
    }
}

impl Method {
    pub(crate) fn new(name: Name, descriptor: Name, flags: Flags, body: Body) -> Self {
        let slots = (descriptor::parameter_slots(&descriptor) + usize::from(!flags.is_static())) as u16;
        let result = Element::of(descriptor::result(&descriptor));
        Self { name, descriptor, flags, slots, result, body }
    }

    /// Whether it can override and be overridden.
    pub(crate) fn is_virtual(&self) -> bool {
        !self.flags.intersects(Flags::STATIC | Flags::PRIVATE) && self.name != names::INIT
    }

    pub(crate) fn is_overpass(&self) -> bool {
        matches!(self.body, Body::Overpass { .. })
    }

    /// Whether it is neither public, protected nor private.
    pub(crate) fn has_package_access(&self) -> bool {
        !self.flags.intersects(Flags::PUBLIC | Flags::PROTECTED | Flags::PRIVATE)
    }
}
