//! The state of one vm, and the guards on its recursion and its references.

use indexmap::IndexMap;
use loaderspec_classfile::Name;
use rustc_hash::{FxBuildHasher, FxHashSet};
use slab::Slab;

use crate::abrupt::{STACK_OVERFLOW, throw};
use crate::class::Class;
use crate::heap::{Heap, Node};
use crate::interpreter::{Frame, Stack};
use crate::loading::{Constraint, Loader, Request};
use crate::{ClassId, Event, Host, LoaderId, Options, Profile, Result, Value};

/// How deeply the vm may call itself: through natives, loaders, initialisers and supertypes.
const MAX_NESTING: usize = 8192;
/// More native stack than any one level of nesting uses, in an unoptimised build.
const RED_ZONE: usize = 192 << 10;
const STACK_SEGMENT: usize = 4 << 20;

/// A Java virtual machine.
///
/// The collector runs only while Java code does, or when asked. Every object and class that a method
/// here hands out is *pinned*: it survives until the native method that asked for it returns, or, outside
/// any, until [`Vm::unpin_all`].
pub struct Vm<'host> {
    pub(crate) host: &'host dyn Host,
    pub(crate) profile: Profile,
    pub(crate) options: Options,
    pub(crate) classes: Slab<Class>,
    /// The primitive types made so far, which no loader records.
    pub(crate) primitives: Vec<ClassId>,
    pub(crate) loaders: Slab<Loader>,
    pub(crate) constraints: Slab<Constraint>,
    pub(crate) heap: Heap,
    pub(crate) frames: Vec<Frame>,
    pub(crate) stack: Stack,
    pub(crate) pins: Vec<Node>,
    /// The calls of `loadClass` in progress, when tracing.
    pub(crate) requests: Vec<Request>,
    /// None while the loader that `java.system.class.loader` names is being constructed.
    pub(crate) system_loader: Option<LoaderId>,
    pub(crate) steps_left: u64,
    /// Numbers the classes, whose ids are reused.
    pub(crate) classes_made: u32,
    pub(crate) loaders_made: u32,
    nesting: usize,
    /// The bootstrap loader's packages that another loader has seen, and whose seals therefore stand.
    pub(crate) settled_packages: FxHashSet<Name>,
    /// What `File.deleteOnExit` has been asked to delete.
    pub(crate) doomed_files: Vec<String>,
    /// The system properties.
    pub properties: IndexMap<String, String, FxBuildHasher>,
    /// The host's own variables, which are roots.
    pub variables: Vec<Value>,
}

impl<'host> Vm<'host> {
    /// A vm with its three built-in loaders and no class yet.
    pub fn new(host: &'host dyn Host, profile: Profile, options: Options) -> Self {
        Self {
            host,
            profile,
            options,
            classes: Slab::with_capacity(16),
            primitives: Vec::new(),
            loaders: Loader::built_in(),
            constraints: Slab::new(),
            heap: Heap::new(&options),
            frames: Vec::new(),
            stack: Stack::default(),
            pins: Vec::with_capacity(32),
            requests: Vec::new(),
            system_loader: Some(LoaderId::APP),
            steps_left: options.max_steps,
            classes_made: 0,
            loaders_made: 0,
            nesting: 0,
            settled_packages: FxHashSet::default(),
            doomed_files: Vec::new(),
            properties: IndexMap::default(),
            variables: Vec::new(),
        }
    }

    /// Runs one level of a recursion whose depth the program decides.
    pub fn nested<T>(&mut self, action: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            return throw(STACK_OVERFLOW, "");
        }
        self.take_step()?;
        self.nesting += 1;
        let result = stacker::maybe_grow(RED_ZONE, STACK_SEGMENT, || action(self));
        self.nesting -= 1;
        result
    }

    /// Pins a value that was copied out of a payload or an array, which Java code might then overwrite.
    #[inline]
    pub(crate) fn pin(&mut self, value: Value) -> Value {
        if let Value::Object(object) = value {
            self.pins.push(Node::Object(object));
        }
        value
    }

    /// Lets go of everything that has been handed to the host, except what [`Vm::variables`] holds.
    pub fn unpin_all(&mut self) {
        self.pins.clear();
    }

    pub(crate) fn trace(&self, kind: &'static str, detail: impl FnOnce() -> String) {
        if self.options.trace {
            self.host.observe(Event { depth: self.requests.len(), kind, detail: detail() });
        }
    }
}
