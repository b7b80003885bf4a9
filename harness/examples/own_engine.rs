//! How a JVM that is written in Rust runs the corpus from its own `cargo test`.
//!
//! The JVM here is as young as one can be: it loads classes that extend `Object`, through a tree of
//! well-behaved loaders. It calls everything else unsupported, which is inconclusive and never a violation.
//! Run it with `cargo run --example own_engine`.

use std::io::{self, Write};

use loaderspec::conformance::{Conformance, Lineup, Mark, Summary};
use loaderspec::corpus::Corpus;
use loaderspec::engine::Engine;
use loaderspec::model::{Action, ClassName, Ending, LoaderId, Name, Profile, Source, Step};
use loaderspec::plan::Plan;
use loaderspec::report::Text;
use loaderspec::trace::{Stop, Trace};

struct YoungJvm;

impl Engine for YoungJvm {
    fn name(&self) -> &str {
        "young JVM"
    }

    fn profile(&self) -> Profile {
        Profile::JVMS
    }

    fn run(&self, plan: &Plan) -> Trace {
        let mut trace = Trace::default();
        for step in &plan.steps {
            match execute(plan, step) {
                Ok(ending) => trace.outcomes.push(ending.into()),
                Err(feature) => return Trace { stop: Some(Stop::Unsupported(feature.to_owned())), ..trace },
            }
        }
        trace
    }
}

/// A result, or the feature that it would take.
type Supported<T> = Result<T, &'static str>;

fn execute(plan: &Plan, step: &Step) -> Supported<Ending> {
    let Action::Load(name, loader) = &step.action else { return Err("steps other than load") };
    if name.starts_with('[') || name.starts_with("java") || plan.needs_own_jvm() {
        return Err("arrays and the built-in loaders");
    }
    Ok(match find(plan, name, *loader)? {
        Some(class) => Ending::Class(class),
        None => Ending::Throws("java/lang/ClassNotFoundException".into()),
    })
}

fn find(plan: &Plan, name: &Name, loader: LoaderId) -> Supported<Option<ClassName>> {
    let declared = &plan.loaders[loader.0];
    let is_plain = |source: &Source| source.from.is_none() || source.from == declared.parent;
    if declared.uncached || !declared.answers.is_empty() || !declared.sources.iter().all(is_plain) {
        return Err("unusual loaders");
    }
    for source in declared.sources.iter().filter(|source| source.admits(name)) {
        let found = match source.from {
            Some(parent) => find(plan, name, parent)?,
            None => define(plan, name, loader)?,
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

fn define(plan: &Plan, name: &Name, loader: LoaderId) -> Supported<Option<ClassName>> {
    let loader = &plan.loaders[loader.0];
    let Some(bytes) = loader.path.iter().find_map(|jar| plan.jars[jar.0].find(name)) else { return Ok(None) };
    let class = bytes.parse().or(Err("malformed class files"))?;
    let is_simple = class.super_class.as_deref() == Some("java/lang/Object") && class.interfaces.is_empty();
    if !is_simple
        || class.name != *name
        || class.version.major != 52
        || !class.methods.iter().all(|m| m.name == "<init>")
    {
        return Err("classes with supertypes or methods");
    }
    Ok(Some(ClassName { name: name.clone(), loader: loader.name.clone() }))
}

fn run_corpus(out: impl Write) -> anyhow::Result<Summary> {
    let cases = Corpus::standard().written()?;
    Conformance::new(Lineup::of(YoungJvm)).run(&cases, &mut [Box::new(Text::new(out))])
}

fn main() -> anyhow::Result<()> {
    let verdicts = run_corpus(io::stdout())?.total(0);
    anyhow::ensure!(verdicts[Mark::Violation] == 0, "the JVM breaks a rule");
    Ok(())
}

/// A grown JVM would assert that `failed` is 0, with `Conformance::known` for what is left.
#[test]
fn it_breaks_no_rule_in_what_it_supports() {
    let mut report = Vec::new();
    let verdicts = run_corpus(&mut report).unwrap().total(0);
    assert!(
        verdicts[Mark::Violation] == 0 && verdicts[Mark::Pass] > 0,
        "{}",
        String::from_utf8_lossy(&report)
    );
}
