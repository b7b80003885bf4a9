//! The whole state of a JVM that runs one scenario.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::input::class_file::ClassPath;
use crate::input::loader::{JarId, Loader, LoaderId};
use crate::input::step::VariableId;
use crate::latitude::choice::Choices;
use crate::name::{Name, known};
use crate::profile::Profile;
use crate::state::abrupt::{Abrupt, Cause, Completion, Thrown};
use crate::state::class::{Class, ClassId, Member};
use crate::state::constraint::Constraints;
use crate::state::derivation::Derivation;
use crate::state::heap::{Object, Value};

/// How many requests, definitions, links and calls may be under way.
const MAX_DEPTH: usize = 5_000;

/// How many of those and of instructions one operation may take. Loaders that all ask each other need
/// factorially many.
const MAX_WORK: usize = 1_000_000;

/// The model's JVM. A clone goes its own way, which is how a search backtracks.
#[derive(Clone)]
pub struct Jvm<'a> {
    /// The rules in force.
    pub profile: Profile,
    /// The loaders, as declared.
    pub loaders: &'a [Loader],
    /// Whether derivations list their facts, and not only their rules.
    pub narrating: bool,
    /// The derivation of the latest step.
    pub derivation: Derivation<'a>,
    /// The choices of the latest step.
    pub choices: Choices<'a>,
    pub(crate) path: &'a dyn ClassPath,
    pub(crate) namespaces: Vec<Namespace<'a>>,
    /// The requests for whose answers the JVM is waiting.
    pub(crate) awaited: FxHashSet<(LoaderId, &'a str)>,
    /// The definitions whose supertypes are being loaded.
    pub(crate) deriving: FxHashSet<(LoaderId, &'a str)>,
    pub(crate) classes: Vec<Class<'a>>,
    pub(crate) primitive_arrays: FxHashMap<&'a str, ClassId>,
    pub(crate) constraints: Constraints<'a>,
    pub(crate) heap: Vec<Object<'a>>,
    pub(crate) variables: FxHashMap<VariableId, Value<'a>>,
    /// The jars that hold another's contents.
    pub(crate) replaced: FxHashMap<JarId, JarId>,
    /// The failures of loads that the JVM made early.
    pub(crate) early_failures: FxHashMap<(LoaderId, &'a str), Thrown<'a>>,
    pub(crate) steps_done: usize,
    /// The loader that the current step asks.
    pub(crate) asked: LoaderId,
    pub(crate) printed: Vec<Name>,
    /// The methods that are running.
    pub(crate) frames: Vec<Member<'a>>,
    /// Their classes when the latest throwable was raised.
    pub(crate) backtrace: Vec<ClassId>,
    pub(crate) depth: usize,
    work: usize,
}

/// What the JVM knows of one loader.
#[derive(Clone, Default)]
pub(crate) struct Namespace<'a> {
    /// The classes for which it is recorded as an initiating loader, its own included.
    pub records: FxHashMap<&'a str, ClassId>,
    /// How many requests for each name have reached it.
    pub requests: FxHashMap<&'a str, i32>,
    /// The jar that each of its packages is tied to, if it reads manifests.
    pub packages: FxHashMap<&'a str, JarId>,
    pub dropped: bool,
    pub collected: bool,
}

impl<'a> Jvm<'a> {
    /// A JVM that has loaded nothing. `loaders` begins with [`Loader::built_in`].
    pub fn new(profile: Profile, loaders: &'a [Loader], path: &'a dyn ClassPath) -> Self {
        Self {
            profile,
            loaders,
            narrating: false,
            derivation: Derivation::default(),
            choices: Choices::default(),
            path,
            namespaces: vec![Namespace::default(); loaders.len()],
            awaited: FxHashSet::default(),
            deriving: FxHashSet::default(),
            classes: Vec::with_capacity(16),
            primitive_arrays: FxHashMap::default(),
            constraints: Constraints::default(),
            heap: Vec::new(),
            variables: FxHashMap::default(),
            replaced: FxHashMap::default(),
            early_failures: FxHashMap::default(),
            steps_done: 0,
            asked: LoaderId::APP,
            printed: Vec::new(),
            frames: Vec::new(),
            backtrace: Vec::new(),
            depth: 0,
            work: 0,
        }
    }

    /// Every class that was ever derived, oldest first.
    pub fn class_ids(&self) -> impl DoubleEndedIterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u32).map(ClassId)
    }

    /// The class for which `loader` is recorded as an initiating loader of `name`.
    pub fn recorded(&self, loader: LoaderId, name: &str) -> Option<ClassId> {
        self.namespaces[loader.0].records.get(name).copied()
    }

    /// All of a loader's records, in no order.
    pub fn records(&self, loader: LoaderId) -> impl Iterator<Item = (&'a str, ClassId)> {
        self.namespaces[loader.0].records.iter().map(|(&name, &class)| (name, class))
    }

    /// Frees what is remembered of the references of `c`, for a checker that is done with its code.
    pub fn forget_resolutions(&mut self, c: ClassId) {
        (self[c].resolved, self[c].unresolvable) = Default::default();
    }

    pub(crate) fn add_class(&mut self, class: Class<'a>) -> ClassId {
        self.classes.push(class);
        ClassId(self.classes.len() as u32 - 1)
    }

    /// Runs an operation that takes a frame of a real JVM's stack.
    pub(crate) fn nested<T>(
        &mut self,
        run: impl FnOnce(&mut Self) -> Completion<'a, T>,
    ) -> Completion<'a, T> {
        if self.depth == 0 {
            self.work = 0;
        }
        self.spend(1)?;
        if self.depth == MAX_DEPTH {
            return Err(self.overflow());
        }
        self.depth += 1;
        self.derivation.depth = self.derivation.depth.max(self.depth);
        let result = stacker::maybe_grow(128 << 10, 4 << 20, || run(self));
        self.depth -= 1;
        result
    }

    /// A recursion that gets this deep is taken to be endless. Anything else might fit a real JVM's stack.
    fn overflow(&mut self) -> Abrupt<'a> {
        let mut seen = FxHashSet::default();
        if self.frames.iter().all(|method| seen.insert((method.class, method.index))) {
            return Abrupt::Unsupported(format!("more than {MAX_DEPTH} nested requests and calls"));
        }
        self.throw(None, known::STACK_OVERFLOW, Cause::Program)
    }

    /// Accounts for work that takes time or memory.
    pub(crate) fn spend(&mut self, work: usize) -> Completion<'a> {
        self.work += work;
        if self.work > MAX_WORK {
            return Err(Abrupt::Unsupported(format!(
                "more than {MAX_WORK} requests and instructions in one step"
            )));
        }
        Ok(())
    }

    /// The classes of the running methods, which a new throwable holds.
    pub(crate) fn stack_trace(&mut self) -> Vec<ClassId> {
        self.work += self.frames.len();
        self.frames.iter().map(|method| method.class).collect()
    }
}

impl<'a> Index<ClassId> for Jvm<'a> {
    type Output = Class<'a>;

    fn index(&self, id: ClassId) -> &Class<'a> {
        &self.classes[id.0 as usize]
    }
}

impl<'a> IndexMut<ClassId> for Jvm<'a> {
    fn index_mut(&mut self, id: ClassId) -> &mut Class<'a> {
        &mut self.classes[id.0 as usize]
    }
}
