//! What a scenario asks a JVM to do.

use crate::input::loader::{JarId, LoaderId};
use crate::name::Name;

/// A variable's place in the list of variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariableId(pub usize);

/// One step of a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// What it does.
    pub action: Action,
    /// The variable that keeps the class, instance or string. Any other outcome sets it to null.
    pub keep: Option<VariableId>,
}

/// The operations. Each takes a class name and the loader to ask, unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// `Class.forName` without initialisation.
    Load(Name, LoaderId),
    /// [`Action::Load`] in whichever loader `ClassLoader.getSystemClassLoader` returns.
    LoadInSystem(Name),
    /// `Class.forName` with initialisation.
    Init(Name, LoaderId),
    /// Loads, verifies and prepares. Unsupported for a class that is not public.
    Link(Name, LoaderId),
    /// Calls the loader directly.
    LoadClass(Name, LoaderId),
    /// [`Action::LoadClass`], and then `ClassLoader.resolveClass` unless the result is null.
    ResolveClass(Name, LoaderId),
    /// `findLoadedClass`.
    Loaded(Name, LoaderId),
    /// The number of requests so far.
    Requests(Name, LoaderId),
    /// `defineClass`.
    Define {
        /// The entry that holds the bytes. The jar has it at this step.
        entry: Name,
        /// The name that is passed.
        name: Name,
        /// Where the bytes come from.
        jar: JarId,
        /// The defining loader.
        loader: LoaderId,
    },
    /// Initialises and instantiates. Unsupported if the class or its constructor is not public.
    New(Name, LoaderId),
    /// Initialises a class, then calls a static method that it declares or inherits from a superclass.
    /// The first result type that fits is taken: `void`, `Object`, `String`, `int`, `boolean`.
    /// Unsupported if the class or that method is not public.
    Call {
        /// The class.
        class: Name,
        /// The method's name.
        method: Name,
        /// The arguments, each passed as an `Object`.
        arguments: Vec<Argument>,
        /// The loader to ask.
        loader: LoaderId,
    },
    /// Makes the first jar hold what the second was declared with. Built-in loaders do not notice.
    Replace(JarId, JarId),
    /// Sets a variable to null.
    DropVariable(VariableId),
    /// Lets go of a loader.
    DropLoader(LoaderId),
    /// Collects until nothing more goes.
    Gc,
    /// Whether the latest class of this name that this loader defined has been unloaded.
    Unloaded(Name, LoaderId),
}

/// An argument of [`Action::Call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// `null`.
    Null,
    /// A string.
    String(Name),
    /// What a variable holds.
    Variable(VariableId),
}
