//! Objects, and how much memory they take.

mod array;
mod boxes;
mod chains;
mod collector;
mod graph;
mod strings;

use std::any::Any;
use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use loaderspec_classfile::ClassBytes;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slab::Slab;

pub(crate) use array::Array;
pub use chains::Chain;
pub(crate) use graph::Node;

use crate::abrupt::{OUT_OF_MEMORY, confused, throw};
use crate::{ClassId, LoaderId, Obj, Options, Result, Value, Vm};

/// The least that may be allocated between two collections.
const NURSERY: usize = 1 << 20;

pub(crate) struct Heap {
    objects: Slab<Object>,
    /// The bytes that survived the last collection, and those allocated since.
    used: usize,
    /// The value of `used` at which to collect.
    threshold: usize,
    interned: FxHashMap<Rc<[u16]>, Obj>,
    /// The boxes that `valueOf` shares.
    boxes: FxHashMap<(ClassId, i16), Obj>,
    /// The class files that Java code has defined since the last collection, by a hash of their bytes.
    class_files: FxHashMap<u64, ClassBytes>,
    hashes_made: u32,
}

/// An instance or an array.
pub struct Object {
    pub(crate) class: ClassId,
    /// Zero until it is asked for.
    hash: u32,
    /// How often `monitorenter` has locked it.
    pub(crate) locks: u32,
    pub(crate) fields: Box<[Value]>,
    pub(crate) data: Data,
}

/// What an object holds besides its fields.
pub(crate) enum Data {
    None,
    Array(Array),
    Text(Rc<[u16]>),
    Boxed(Value),
    Mirror(ClassId),
    Loader(LoaderId),
    Reference(Reference),
    Payload(Box<dyn Payload>),
}

/// The state of a `java.lang.ref.Reference`.
#[derive(Clone, Copy)]
pub(crate) struct Reference {
    pub referent: Option<Obj>,
    /// Where it goes when it is cleared, until it has gone there.
    pub queue: Option<Obj>,
    /// Whether it is cleared only when memory runs out.
    pub is_soft: bool,
    pub is_enqueued: bool,
}

/// The state that a class of the library keeps in Rust.
pub(crate) trait Payload: Any {
    /// Visits every object and class that it refers to.
    fn trace(&self, _visit: &mut dyn FnMut(Node)) {}

    /// The bytes that it has allocated.
    fn size(&self) -> usize {
        0
    }
}

impl Heap {
    pub fn new(options: &Options) -> Self {
        Self {
            objects: Slab::new(),
            used: 0,
            threshold: if options.collects_always { 0 } else { NURSERY },
            interned: FxHashMap::default(),
            boxes: FxHashMap::default(),
            class_files: FxHashMap::default(),
            hashes_made: 0,
        }
    }

    pub fn used(&self) -> usize {
        self.used
    }

    #[inline(always)]
    pub fn object(&mut self, object: Obj) -> &mut Object {
        self.objects.get_mut(object.0 as usize).expect("a reference leads to an object")
    }

    #[inline(always)]
    pub fn array(&mut self, array: Obj) -> Result<&mut Array> {
        if let Data::Array(array) = &mut self.object(array).data { Ok(array) } else { Err(confused()) }
    }

    /// Loaders often define the same bytes, which are then parsed and type-checked once.
    pub fn share(&mut self, bytes: ClassBytes) -> ClassBytes {
        self.charge(bytes.bytes().len());
        let known =
            self.class_files.entry(FxBuildHasher.hash_one(bytes.bytes())).or_insert_with(|| bytes.clone());
        if *known == bytes { known.clone() } else { bytes }
    }

    pub fn charge(&mut self, bytes: usize) {
        self.used += bytes;
    }
}

impl Object {
    fn size(&self) -> usize {
        let data = match &self.data {
            Data::Array(array) => array.size(),
            Data::Text(text) => 16 + 2 * text.len(),
            Data::Payload(payload) => size_of_val(&**payload) + payload.size(),
            _ => 0,
        };
        size_of::<Self>() + size_of_val(&*self.fields) + data
    }
}

impl Vm<'_> {
    /// Allocates without collecting, and without pinning.
    pub(crate) fn allocate(&mut self, class: ClassId, data: Data) -> Obj {
        let object = Object { class, hash: 0, locks: 0, fields: self[class].blank.as_slice().into(), data };
        self.heap.charge(object.size());
        Obj(self.heap.objects.insert(object) as u32)
    }

    /// An instance with default values in its fields. No initialiser or constructor runs.
    pub(crate) fn new_instance(&mut self, class: ClassId, data: Data) -> Obj {
        let object = self.allocate(class, data);
        self.pin(object.into());
        object
    }

    pub(crate) fn new_data(&mut self, class: &str, data: Data) -> Result<Obj> {
        let class = self.platform_class(class)?;
        Ok(self.new_instance(class, data))
    }

    /// Accounts for memory that a native method is about to allocate, or refuses it.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<()> {
        // No collection can run here, so as much again is allowed for garbage.
        let limit = self.options.max_heap;
        if bytes > limit || self.heap.used + bytes > limit.saturating_mul(2) {
            return out_of_memory();
        }
        self.heap.charge(bytes);
        Ok(())
    }

    /// Collects if it is time, before `bytes` more are allocated. Everything live must be on the stack or pinned.
    #[inline]
    pub(crate) fn safepoint(&mut self, bytes: usize) -> Result<()> {
        if self.heap.used + bytes < self.heap.threshold { Ok(()) } else { self.make_room(bytes) }
    }

    /// The class of an object.
    #[inline]
    pub fn class_of(&self, object: Obj) -> ClassId {
        self[object].class
    }

    /// The `Class` object of a class.
    pub fn mirror(&mut self, class: ClassId) -> Result<Value> {
        if self[class].mirror.is_none() {
            self[class].mirror = Some(self.new_data("java/lang/Class", Data::Mirror(class))?);
        }
        Ok(self.pin(self[class].mirror.into()))
    }

    /// The class that a `Class` object stands for.
    pub fn mirrored(&self, mirror: Value) -> Result<ClassId> {
        if let Data::Mirror(class) = self[mirror.non_null()?].data { Ok(class) } else { Err(confused()) }
    }

    /// `System.identityHashCode`, which is the same in every run.
    pub(crate) fn identity_hash(&mut self, object: Obj) -> i32 {
        while self[object].hash == 0 {
            self.heap.hashes_made = self.heap.hashes_made.wrapping_add(1);
            self[object].hash = self.heap.hashes_made.wrapping_mul(0x9e37_79b1) >> 1;
        }
        self[object].hash as i32
    }
}

fn out_of_memory<T>() -> Result<T> {
    throw(OUT_OF_MEMORY, "Java heap space")
}

impl Index<Obj> for Vm<'_> {
    type Output = Object;

    #[inline]
    fn index(&self, object: Obj) -> &Object {
        self.heap.objects.get(object.0 as usize).expect("a reference leads to an object")
    }
}

impl IndexMut<Obj> for Vm<'_> {
    #[inline]
    fn index_mut(&mut self, object: Obj) -> &mut Object {
        self.heap.object(object)
    }
}
