//! Encodes a plan for the driver.

use loaderspec_model::{Action, Answer, Argument, Loader, LoaderId, Pattern, Step};

use super::script::{self, Cue};
use crate::plan::Plan;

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
    out.list(&plan.loaders[LoaderId::APP.0 + 1..], |out, loader| out.string(&loader.name));
    out.number(plan.variables.len());
    for cue in script::cues(plan) {
        match cue {
            Cue::CountRequests(name, loader) => out.tag(b'Q').number(loader.0).class(name),
            Cue::WatchUnloading(name, loader) => out.tag(b'U').number(loader.0).class(name),
            Cue::Create(id) => out.tag(b'+').number(id.0).loader(&plan.loaders[id.0]),
            Cue::Step(index) => out.step(&plan.steps[index], plan),
        };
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
    script::callees(plan, method, parameters).fold(0, |bits, (result, _)| bits | 1 << result)
}

fn operation(action: &Action) -> u8 {
    match action {
        Action::Load(..) => b'l',
        Action::LoadInSystem(..) => b's',
        Action::Init(..) => b'i',
        Action::Link(..) => b'k',
        Action::LoadClass(..) => b'L',
        Action::ResolveClass(..) => b'R',
        Action::Loaded(..) => b'F',
        Action::Requests(..) => b'q',
        Action::Define { .. } => b'D',
        Action::New(..) => b'n',
        Action::Call { .. } => b'c',
        Action::Replace(..) => b'x',
        Action::DropVariable(..) => b'v',
        Action::DropLoader(..) => b'd',
        Action::Gc => b'g',
        Action::Unloaded(..) => b'u',
    }
}

struct Encoder(Vec<u8>);

impl Encoder {
    fn loader(&mut self, loader: &Loader) -> &mut Self {
        self.flag(loader.system);
        if !loader.system {
            self.number(loader.parent.unwrap_or(LoaderId::BOOTSTRAP).0);
        }
        self.flag(loader.uncached);
        self.list(&loader.path, |out, jar| out.number(jar.0));
        self.list(&loader.sources, |out, source| {
            match source.from {
                Some(from) => out.flag(true).number(from.0),
                None => out.flag(false),
            };
            out.patterns(&source.only).patterns(&source.except)
        });
        self.list(&loader.answers, |out, (name, answer)| match answer {
            Answer::Null => out.class(name).tag(b'n'),
            Answer::Other(other) => out.class(name).tag(b'o').class(other),
            Answer::Throw(thrown) => out.class(name).tag(b't').class(thrown),
        })
    }

    fn patterns(&mut self, patterns: &[Pattern]) -> &mut Self {
        self.list(patterns, |out, pattern| out.string(&script::pattern(pattern)))
    }

    fn step(&mut self, step: &Step, plan: &Plan) -> &mut Self {
        self.tag(operation(&step.action)).number(step.keep.map_or(0, |variable| variable.0 + 1));
        match &step.action {
            Action::Load(name, loader)
            | Action::Init(name, loader)
            | Action::Link(name, loader)
            | Action::New(name, loader)
            | Action::LoadClass(name, loader)
            | Action::ResolveClass(name, loader)
            | Action::Loaded(name, loader)
            | Action::Requests(name, loader)
            | Action::Unloaded(name, loader) => self.number(loader.0).class(name),
            Action::Define { entry, name, jar, loader } => {
                self.number(loader.0).class(name).number(jar.0).class(entry)
            }
            Action::Call { class, method, arguments, loader } => {
                self.number(loader.0).class(class).string(method);
                self.number(declared_results(plan, method, arguments.len()));
                self.list(arguments, |out, argument| match argument {
                    Argument::Null => out.tag(b'n'),
                    Argument::String(text) => out.tag(b's').string(text),
                    Argument::Variable(variable) => out.tag(b'v').number(variable.0),
                })
            }
            Action::LoadInSystem(name) => self.class(name),
            Action::Replace(jar, with) => self.number(jar.0).number(with.0),
            Action::DropVariable(variable) => self.number(variable.0),
            Action::DropLoader(loader) => self.number(loader.0),
            Action::Gc => self,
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
