//! Encodes a plan for the driver.

use loaderspec_classfile::descriptor;
use loaderspec_model::{Action, Answer, Argument, Loader, LoaderId, Pattern, Step};

use crate::plan::Plan;

/// The result types that a `call` step tries, in order.
pub(crate) const RESULT_TYPES: [&str; 5] = ["V", "Ljava/lang/Object;", "Ljava/lang/String;", "I", "Z"];

/// In a plan with more classes, parsing them all would cost more than the lookups that it saves.
const MOST_CLASSES_TO_SEARCH: usize = 200;

/// The plan, preceded by its length.
pub(super) fn encode(plan: &Plan, logged: bool) -> Vec<u8> {
    let mut out = Encoder(Vec::with_capacity(4096));
    out.0.extend([0; 4]);
    out.flag(logged);
    out.list(&plan.jars, |out, jar| {
        out.list(&jar.classes, |out, (name, class)| out.class(name).bytes(class.bytes()))
    });
    out.number(plan.loaders.len()).number(plan.variables.len());

    let mut declared =
        plan.loaders.iter().enumerate().filter(|&(id, _)| !LoaderId(id).is_built_in()).peekable();
    for (index, step) in plan.steps.iter().enumerate() {
        while let Some((id, loader)) = declared.next_if(|(_, loader)| loader.created_after <= index) {
            out.tag(b'+').number(id).loader(loader);
        }
        out.step(step, plan);
    }
    out.tag(b'.');

    let length = (out.0.len() - 4) as u32;
    out.0[..4].copy_from_slice(&length.to_be_bytes());
    out.0
}

/// A bit for each result type with which some class of the plan declares this method.
fn declared_results(plan: &Plan, method: &str, parameters: usize) -> usize {
    if plan.jars.iter().map(|jar| jar.classes.len()).sum::<usize>() > MOST_CLASSES_TO_SEARCH {
        return 0;
    }
    let classes = plan.jars.iter().flat_map(|jar| &jar.classes).filter_map(|(_, class)| class.parse().ok());
    let methods = classes.flat_map(|class| &class.methods).filter(|declared| declared.name == method);
    methods
        .filter(|declared| descriptor::parameters(&declared.descriptor).count() == parameters)
        .filter_map(|declared| {
            RESULT_TYPES.iter().position(|&it| it == descriptor::result(&declared.descriptor))
        })
        .fold(0, |bits, result| bits | 1 << result)
}

/// A pattern as `loaderspec.loaders.Source` takes it.
pub(crate) fn spell_pattern(pattern: &Pattern) -> String {
    let below = |package: &str, stars| if package.is_empty() { stars } else { format!("{package}/{stars}") };
    let internal = match pattern {
        Pattern::Class(name) => name.to_string(),
        Pattern::Package(package) => below(package, "*".to_owned()),
        Pattern::Tree(package) => below(package, "**".to_owned()),
    };
    internal.replace('/', ".")
}

struct Encoder(Vec<u8>);

impl Encoder {
    fn loader(&mut self, loader: &Loader) -> &mut Self {
        self.number(loader.parent.unwrap_or(LoaderId::BOOTSTRAP).0).flag(loader.system).flag(loader.uncached);
        self.list(&loader.path, |out, jar| out.number(jar.0));
        self.list(&loader.sources, |out, source| {
            match source.from {
                Some(from) => out.flag(true).number(from.0),
                None => out.flag(false),
            };
            out.patterns(&source.only).patterns(&source.except)
        });
        // In the driver the last answer for a name counts, and in a plan the first.
        self.list(loader.answers.iter().rev(), |out, (name, answer)| match answer {
            Answer::Null => out.class(name).tag(b'n'),
            Answer::Other(other) => out.class(name).tag(b'o').class(other),
            Answer::Throw(thrown) => out.class(name).tag(b't').class(thrown),
        })
    }

    fn patterns(&mut self, patterns: &[Pattern]) -> &mut Self {
        self.list(patterns, |out, pattern| out.string(&spell_pattern(pattern)))
    }

    fn step(&mut self, step: &Step, plan: &Plan) {
        let keep = step.keep.map_or(0, |variable| variable.0 + 1);
        let mut ask = |tag, name: &str, loader: &LoaderId| {
            self.tag(tag).number(keep).class(name).number(loader.0);
        };
        match &step.action {
            Action::Load(name, loader) => ask(b'l', name, loader),
            Action::Init(name, loader) => ask(b'i', name, loader),
            Action::Link(name, loader) => ask(b'k', name, loader),
            Action::New(name, loader) => ask(b'n', name, loader),
            Action::LoadClass(name, loader) => ask(b'L', name, loader),
            Action::ResolveClass(name, loader) => ask(b'R', name, loader),
            Action::Loaded(name, loader) => ask(b'F', name, loader),
            Action::Requests(name, loader) => ask(b'q', name, loader),
            Action::Unloaded(name, loader) => ask(b'u', name, loader),
            Action::Define { entry, name, jar, loader } => {
                ask(b'D', name, loader);
                self.number(jar.0).class(entry);
            }
            Action::Call { class, method, arguments, loader } => {
                ask(b'c', class, loader);
                self.string(method).number(declared_results(plan, method, arguments.len()));
                self.list(arguments, |out, argument| match argument {
                    Argument::Null => out.tag(b'n'),
                    Argument::String(text) => out.tag(b's').string(text),
                    Argument::Variable(variable) => out.tag(b'v').number(variable.0),
                });
            }
            Action::LoadInSystem(name) => _ = self.tag(b's').number(keep).class(name),
            Action::Replace(jar, with) => _ = self.tag(b'x').number(keep).number(jar.0).number(with.0),
            Action::DropVariable(variable) => _ = self.tag(b'v').number(keep).number(variable.0),
            Action::DropLoader(loader) => _ = self.tag(b'd').number(keep).number(loader.0),
            Action::Gc => _ = self.tag(b'g').number(keep),
        }
    }

    fn list<I>(&mut self, items: I, item: impl Fn(&mut Self, I::Item) -> &mut Self) -> &mut Self
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let items = items.into_iter();
        let length = items.len();
        items.fold(self.number(length), item)
    }

    /// An internal name, as a binary name.
    fn class(&mut self, name: &str) -> &mut Self {
        self.number(name.len()).0.extend(name.bytes().map(|byte| if byte == b'/' { b'.' } else { byte }));
        self
    }

    fn string(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len()).0.extend_from_slice(bytes);
        self
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.tag(flag.into())
    }

    fn number(&mut self, mut number: usize) -> &mut Self {
        while number >= 0x80 {
            self.tag(number as u8 | 0x80);
            number >>= 7;
        }
        self.tag(number as u8)
    }

    fn tag(&mut self, tag: u8) -> &mut Self {
        self.0.push(tag);
        self
    }
}
