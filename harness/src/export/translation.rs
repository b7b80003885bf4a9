//! Translates a plan into the statements of a test's `TestMain`, and the class files that they name.

use std::path::PathBuf;

use anyhow::Result;
use loaderspec_classfile::names::{binary_name, is_array};
use loaderspec_model::{Action, Answer, Argument, JarId, Loader, LoaderId, Step};

use super::main_class::Statement;
use super::paths::Paths;
use super::stub::Stub;
use crate::engine::jdk::script::{self, Cue};
use crate::plan::Plan;

const RESULT: Option<&str> = Some("loaderspec/export/Steps$Result");
const CALL: Option<&str> = Some("loaderspec/export/Call");
const DECLARATION: Option<&str> = Some("loaderspec/export/Declaration");

/// Relative paths and their contents.
type Files = Vec<(PathBuf, Vec<u8>)>;

/// The comments of `TestMain.java`.
#[derive(Default)]
pub(super) struct Comments {
    pub heading: Vec<String>,
    /// Each step as the scenario spells it.
    pub steps: Vec<String>,
}

pub(super) fn translate(plan: &Plan, comments: &Comments) -> Result<(Vec<Statement>, Files)> {
    let mut translator = Translator { plan, files: Vec::new(), stubs: Vec::new() };
    let mut statements = translator.entries();
    statements.extend(script::cues(plan).map(|cue| translator.statement(cue, comments)));
    let Translator { mut files, stubs, .. } = translator;
    for (stub, name) in stubs {
        files.push((format!("stubs/{name}.class").into(), stub.write(&name)?.bytes().to_vec()));
    }
    Ok((statements, files))
}

struct Translator<'a> {
    plan: &'a Plan,
    files: Files,
    /// No two steps share a stub, for the sake of JVMs that merge the classes of one name.
    stubs: Vec<(Stub<'a>, String)>,
}

impl<'a> Translator<'a> {
    fn entries(&mut self) -> Vec<Statement> {
        let (mut paths, mut statements) = (Paths::default(), Vec::new());
        for jar in &self.plan.jars {
            for (index, (name, class)) in jar.classes.iter().enumerate() {
                let file = format!("jars/{}.class", paths.like(&format!("{}/{name}", jar.name)));
                let mut statement = Statement::new("entry", &[&jar.name, &binary_name(name), &file], None);
                statement.comment.extend((index == 0).then(|| format!("jar {}", jar.name)));
                statements.push(statement);
                self.files.push((file.into(), class.bytes().to_vec()));
            }
        }
        statements
    }

    fn statement(&mut self, cue: Cue<'_>, comments: &Comments) -> Statement {
        match cue {
            Cue::CountRequests(name, loader) => {
                Statement::new("countRequests", &[&binary_name(name), self.loader(loader)], None)
            }
            Cue::WatchUnloading(name, loader) => {
                Statement::new("watchUnloading", &[&binary_name(name), self.loader(loader)], None)
            }
            Cue::Create(id) => {
                let mut statement = self.declaration(&self.plan.loaders[id.0]);
                statement.comment.push(format!("loader {}", self.loader(id)));
                statement
            }
            Cue::Step(index) => {
                let Step { action, keep } = &self.plan.steps[index];
                let mut statement = self.action(action);
                if let Some(variable) = keep {
                    statement = statement.to("keepAs", &[&self.plan.variables[variable.0]], None);
                }
                statement
                    .comment
                    .extend(comments.steps.get(index).map(|step| format!("step {}: {step}", index + 1)));
                statement
            }
        }
    }

    fn declaration(&self, loader: &Loader) -> Statement {
        let mut chain = match loader.parent.filter(|_| !loader.system) {
            Some(parent) => Statement::new("loader", &[&loader.name, self.loader(parent)], DECLARATION),
            None => Statement::new("systemLoader", &[&loader.name], DECLARATION),
        };
        for jar in &loader.path {
            chain = chain.and("path", &[self.jar(*jar)]);
        }
        for source in &loader.sources {
            chain = match source.from {
                Some(from) => chain.and("lookup", &[self.loader(from)]),
                None => chain.and("lookupSelf", &[]),
            };
            for (filter, patterns) in [("only", &source.only), ("except", &source.except)] {
                chain = patterns
                    .iter()
                    .fold(chain, |chain, pattern| chain.and(filter, &[&script::pattern(pattern)]));
            }
        }
        for (name, answer) in &loader.answers {
            let name = binary_name(name);
            chain = match answer {
                Answer::Null => chain.and("answerNull", &[&name]),
                Answer::Other(other) => chain.and("answerOther", &[&name, &binary_name(other)]),
                Answer::Throw(thrown) => chain.and("answerThrow", &[&name, &binary_name(thrown)]),
            };
        }
        if loader.uncached { chain.and("uncached", &[]) } else { chain }
    }

    fn action(&mut self, action: &'a Action) -> Statement {
        let step = |method, arguments: &[&str]| Statement::new(method, arguments, RESULT);
        let ask =
            |method, name: &str, loader: &LoaderId| step(method, &[&binary_name(name), self.loader(*loader)]);
        match action {
            Action::Load(name, loader) => ask("load", name, loader),
            Action::Init(name, loader) => ask("init", name, loader),
            Action::Link(name, loader) => ask("link", name, loader),
            Action::LoadClass(name, loader) => ask("loadClass", name, loader),
            Action::ResolveClass(name, loader) => ask("resolveClass", name, loader),
            Action::Loaded(name, loader) => ask("loaded", name, loader),
            Action::Requests(name, loader) => ask("requests", name, loader),
            Action::Unloaded(name, loader) => ask("unloaded", name, loader),
            Action::LoadInSystem(name) => step("loadInSystem", &[&binary_name(name)]),
            Action::Define { entry, name, jar, loader } => step(
                "define",
                &[&binary_name(entry), &binary_name(name), self.jar(*jar), self.loader(*loader)],
            ),
            Action::Replace(jar, with) => step("replace", &[self.jar(*jar), self.jar(*with)]),
            Action::DropVariable(variable) => step("dropVariable", &[&self.plan.variables[variable.0]]),
            Action::DropLoader(loader) => step("dropLoader", &[self.loader(*loader)]),
            Action::Gc => step("gc", &[]),
            Action::New(class, loader) => {
                let chain = Statement::new("instantiate", &[&binary_name(class)], CALL);
                self.through_stubs(chain, class, (vec![Stub::New(class)], true), *loader)
            }
            Action::Call { class, method, arguments, loader } => {
                let chain = Statement::new("call", &[&binary_name(class), method], CALL);
                let chain = arguments.iter().fold(chain, |chain, argument| match argument {
                    Argument::Null => chain.and("withNull", &[]),
                    Argument::String(text) => chain.and("with", &[text]),
                    Argument::Variable(variable) => {
                        chain.and("withVariable", &[&self.plan.variables[variable.0]])
                    }
                });
                self.through_stubs(
                    chain,
                    class,
                    Stub::for_call(self.plan, class, method, arguments.len()),
                    *loader,
                )
            }
        }
    }

    fn through_stubs(
        &mut self,
        mut chain: Statement,
        class: &str,
        (stubs, is_certain): (Vec<Stub<'a>>, bool),
        loader: LoaderId,
    ) -> Statement {
        for stub in stubs.into_iter().filter(|_| !is_array(class)) {
            let name = format!("Stub{}", self.stubs.len() + 1);
            chain = chain.and(if is_certain { "via" } else { "perhapsVia" }, &[&name]);
            self.stubs.push((stub, name));
        }
        chain.to("in", &[self.loader(loader)], RESULT)
    }

    fn loader(&self, id: LoaderId) -> &'a str {
        &self.plan.loaders[id.0].name
    }

    fn jar(&self, id: JarId) -> &'a str {
        &self.plan.jars[id.0].name
    }
}
