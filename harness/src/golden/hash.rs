//! The hash of a plan, by which a golden is known to be stale. It is stored, so the encoding is spelled
//! out here and a change to it is a new format. The names of jars and variables are left out, because
//! no outcome shows them.

use loaderspec_model::{Action, Answer, Argument, JarId, Loader, LoaderId, Pattern, Source, Step};
use xxhash_rust::xxh3::Xxh3Default;

use crate::plan::{Jar, Plan};

pub(super) fn hash(plan: &Plan) -> u64 {
    let Plan { jars, loaders, steps, variables: _, releases: _ } = plan;
    let mut hasher = Hasher(Xxh3Default::new());
    hasher.list(jars, Hasher::jar).list(loaders, Hasher::loader).list(steps, Hasher::step);
    hasher.0.digest()
}

struct Hasher(Xxh3Default);

impl Hasher {
    fn jar(&mut self, Jar { name: _, sealed, classes }: &Jar) -> &mut Self {
        self.number(*sealed).list(classes, |hasher, (name, class)| hasher.text(name).bytes(class.bytes()))
    }

    fn loader(&mut self, loader: &Loader) -> &mut Self {
        let Loader { name, parent, path, prepended, sources, uncached, answers, system, created_after } =
            loader;
        self.text(name).list(parent.as_slice(), Self::loader_id);
        self.list(path, Self::jar_id).list(prepended, Self::jar_id).list(sources, Self::source);
        self.list(answers, |hasher, (name, answer)| match answer {
            Answer::Null => hasher.text(name).text("null"),
            Answer::Other(other) => hasher.text(name).text("other").text(other),
            Answer::Throw(class) => hasher.text(name).text("throw").text(class),
        });
        self.number(*uncached).number(*system).number(*created_after)
    }

    fn source(&mut self, Source { from, only, except }: &Source) -> &mut Self {
        self.list(from.as_slice(), Self::loader_id).list(only, Self::pattern).list(except, Self::pattern)
    }

    fn pattern(&mut self, pattern: &Pattern) -> &mut Self {
        match pattern {
            Pattern::Class(name) => self.text("class").text(name),
            Pattern::Package(name) => self.text("package").text(name),
            Pattern::Tree(name) => self.text("tree").text(name),
        }
    }

    fn step(&mut self, Step { action, keep }: &Step) -> &mut Self {
        self.list(keep.as_slice(), |hasher, variable| hasher.number(variable.0));
        match action {
            Action::Load(name, loader) => self.ask("load", name, loader),
            Action::LoadInSystem(name) => self.text("load in system").text(name),
            Action::Init(name, loader) => self.ask("init", name, loader),
            Action::Link(name, loader) => self.ask("link", name, loader),
            Action::LoadClass(name, loader) => self.ask("loadClass", name, loader),
            Action::ResolveClass(name, loader) => self.ask("resolveClass", name, loader),
            Action::Loaded(name, loader) => self.ask("loaded", name, loader),
            Action::Requests(name, loader) => self.ask("requests", name, loader),
            Action::New(name, loader) => self.ask("new", name, loader),
            Action::Unloaded(name, loader) => self.ask("unloaded", name, loader),
            Action::Define { entry, name, jar, loader } => {
                self.ask("define", name, loader).text(entry).jar_id(jar)
            }
            Action::Call { class, method, arguments, loader } => {
                self.ask("call", class, loader).text(method).list(arguments, Self::argument)
            }
            Action::Replace(jar, other) => self.text("replace").jar_id(jar).jar_id(other),
            Action::DropVariable(variable) => self.text("drop variable").number(variable.0),
            Action::DropLoader(loader) => self.text("drop loader").loader_id(loader),
            Action::Gc => self.text("gc"),
        }
    }

    fn ask(&mut self, verb: &str, name: &str, loader: &LoaderId) -> &mut Self {
        self.text(verb).text(name).loader_id(loader)
    }

    fn argument(&mut self, argument: &Argument) -> &mut Self {
        match argument {
            Argument::Null => self.text("null"),
            Argument::String(text) => self.text("string").text(text),
            Argument::Variable(variable) => self.text("variable").number(variable.0),
        }
    }

    fn loader_id(&mut self, loader: &LoaderId) -> &mut Self {
        self.number(loader.0)
    }

    fn jar_id(&mut self, jar: &JarId) -> &mut Self {
        self.number(jar.0)
    }

    fn list<T>(&mut self, items: &[T], item: impl for<'a> Fn(&'a mut Self, &T) -> &'a mut Self) -> &mut Self {
        items.iter().fold(self.number(items.len()), item)
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len()).0.update(bytes);
        self
    }

    fn number(&mut self, number: impl Into<usize>) -> &mut Self {
        self.0.update(&(number.into() as u64).to_le_bytes());
        self
    }
}
