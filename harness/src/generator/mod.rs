//! Generates scenarios, each a function of a sequence of numbers that a seed or proptest supplies.
//!
//! A scenario is drawn so that it would work, and then disturbed. First comes a hierarchy of classes, spread
//! over a chain of loaders so that each can see its supertypes. Then come probes, methods that use the
//! hierarchy as it stands. Only then are classes copied, skewed and withheld, and loaders cross-wired. So most
//! steps get far before they meet the one thing that is wrong.
//!
//! The generated corpus and its goldens depend on every draw: any change here needs `cargo xtask bless`.

mod changes;
mod code;
mod corpus;
mod dice;
pub mod exhaustive;
mod hierarchy;
mod placement;
mod probes;
mod script;
mod skew;
mod theme;
mod topology;

use loaderspec_model::Name;

use crate::scenario::syntax::{Class, Jar, Signature, Syntax};
pub use corpus::{CORPUS_SIZE, corpus};
pub(crate) use dice::Dice;
pub use dice::numbers;
use theme::Theme;

/// How often scenarios use what is slow on a real JVM, and whether they may use what few can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    /// How many scenarios in 1,000 use `gc`.
    pub collecting: usize,
    /// How many in 1,000 set up the built-in loaders, and so need a JVM of their own.
    pub built_in: usize,
    /// Whether those may use `-Xbootclasspath/p` and extension directories.
    pub only_java_8: bool,
}

impl Scope {
    /// For the model and the vm, to which nothing is slow.
    pub const FULL: Self = Self { collecting: 150, built_in: 40, only_java_8: false };
    /// For a real JVM that should run thousands a second.
    pub const REAL_JVM: Self = Self { collecting: 20, built_in: 1, only_java_8: false };
}

/// The scenario that a sequence of numbers stands for. It always compiles. A few have a step that the model
/// does not support, which [`crate::fuzz`] takes out.
pub fn generate(numbers: impl IntoIterator<Item = u32>, scope: Scope) -> Syntax {
    let mut numbers = numbers.into_iter();
    let mut dice = Dice(&mut numbers);
    let collects = dice.below(1000) + scope.collecting >= 1000;
    let built_in = dice.below(1000) + scope.built_in >= 1000;
    let theme = Theme::draw(&mut dice, collects);
    let mut generator = Generator {
        syntax: Syntax { title: Some(format!("Generated: {}.", theme.name)), ..Syntax::default() },
        spine: dice.within(&theme.spine),
        dice,
        theme,
        methods: Vec::new(),
        fields: Vec::new(),
        types: Vec::with_capacity(16),
        tokens: 0,
        favourite: 0,
        probes: Vec::new(),
        withheld: None,
        compiled_against: Vec::new(),
    };
    generator.draw_hierarchy();
    generator.draw_probes();
    generator.draw_loaders(built_in, scope.only_java_8);
    generator.place_classes();
    generator.draw_steps();
    let Generator { mut syntax, compiled_against: classes, .. } = generator;
    // The first jar that declares a name fixes the form of other jars' calls, even if it is on no path.
    if !classes.is_empty() {
        syntax.jars.insert(0, Jar { name: "before".into(), sealed: false, classes });
    }
    syntax
}

/// A scenario under construction.
struct Generator<'a> {
    dice: Dice<'a>,
    theme: Theme,
    /// The first so many loaders are a chain, each the parent of the next.
    spine: usize,
    /// The few methods and fields that all classes choose from, so that they override and hide each other.
    methods: Vec<Slot>,
    fields: Vec<Slot>,
    /// The classes as the code was written against them, each after its supertypes.
    types: Vec<Original>,
    /// The first so many types are tokens: classes that only stand in descriptors, and are often duplicated.
    tokens: usize,
    /// The last type of the hierarchy, whose instances steps pass to probes.
    favourite: usize,
    probes: Vec<Probe>,
    /// The type that is on no path.
    withheld: Option<usize>,
    /// The former kinds of the types that changed theirs.
    compiled_against: Vec<Class>,
    syntax: Syntax,
}

/// A member that any class may declare. A field's type is the signature's result.
#[derive(Clone)]
struct Slot {
    name: &'static str,
    is_static: bool,
    signature: Signature,
}

struct Original {
    class: Class,
    /// The loader of the spine that has it.
    level: usize,
    /// Its supertypes and itself, as bits by their places among the types.
    ancestors: u32,
}

/// A static method for steps to call.
struct Probe {
    owner: usize,
    method: Name,
    takes_argument: bool,
}

impl Generator<'_> {
    fn name(&self, index: usize) -> Name {
        self.types[index].class.name.text.clone()
    }

    fn any_type(&mut self) -> usize {
        self.dice.below(self.types.len())
    }

    fn is_subtype(&self, sub: usize, of: usize) -> bool {
        self.types[sub].ancestors & (1 << of) != 0
    }

    /// The types that are wanted, supertypes before their subtypes.
    fn types_that(&self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.types.len()).filter(|&index| wanted(index)).collect()
    }
}
