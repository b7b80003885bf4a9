//! Holds the loader to the model: generated classes that extend and call each other are put on its path and
//! its parent's, and each step must end as the model says for the inferred block.

use std::fmt::Write;

use anyhow::{Result, bail};
use itertools::Itertools;
use loaderspec_classfile::names::binary_name;
use loaderspec_model::{Action, ClassName, Ending, Profile};

use super::block::{self, Line};
use super::faults;
use super::jars::Entries;
use super::order::Order;
use super::subject::{Place, Reply, Subject};
use crate::engine::model::derive;
use crate::finding::Finding;
use crate::generator::{Dice, numbers};
use crate::plan::Jar;
use crate::scenario::Scenario;

const TRIALS: u64 = 3;
const CLASSES: usize = 40;
const STEPS: usize = 150;

/// The first few classes are on both paths and in a region that the loader can see, so any may extend them.
const BASES: usize = 4;

const PARENT: &str = "host";

/// The first step, if any, at which the loader does not do what `lines` say. It loads classes in `usual`.
pub(super) fn run(
    subject: &mut Subject,
    lines: &[Line],
    orders: &[Order],
    usual: &Order,
) -> Result<Option<Finding>> {
    // A region of each kind is enough, and keeps the classes close enough together to meet.
    let regions: Vec<_> = orders.iter().unique_by(|order| &order.places).collect();
    for seed in 0..TRIALS {
        let scenario = Scenario::parse("trial", generate(seed, lines, &regions, usual))?;
        let plan = scenario.compile()?;
        let profile = Profile { name: Profile::JVMS.name, ..subject.identity.profile() };
        let expected = derive(&plan, profile).trace.outcomes;
        let [own, parents] = [&plan.jars[0], &plan.jars[1]].map(entries);
        let finding = subject.with_loader(&own, &parents, |subject| {
            for ((step, spelled), expected) in plan.steps.iter().zip(scenario.steps()).zip(&expected) {
                let reply = perform(subject, &step.action)?;
                if ending(&reply) != expected.ending {
                    let message =
                        format!("in `{spelled}` the loader {reply}, where its block gives `{expected}`");
                    return Ok(Some(faults::UNMODELLED.about(&subject.class, message, Some(&reply))));
                }
            }
            Ok(None)
        })?;
        if finding.is_some() {
            return Ok(finding);
        }
    }
    Ok(None)
}

fn generate(seed: u64, lines: &[Line], regions: &[&Order], usual: &Order) -> String {
    let mut numbers = numbers(seed, 0);
    let mut below = |bound: usize| Dice(&mut numbers).below(bound);
    let name = |index| {
        let order = if index < BASES || below(2) == 0 { usual } else { regions[below(regions.len())] };
        binary_name(
            &order.region.class(&format!("{}{index}", ["Tried", "Outer$Inner", "lower_case"][below(3)])),
        )
    };
    let names: Vec<_> = (0..CLASSES).map(name).collect();

    let mut jars = [String::new(), String::new()];
    for (index, name) in names.iter().enumerate() {
        let superclass = if index < BASES { "Object" } else { &names[below(BASES)] };
        let callee = &names[below(CLASSES)];
        let holders = if index < BASES { 3 } else { [0, 1, 1, 2, 2, 3, 3, 3][below(8)] };
        for (jar, text) in jars.iter_mut().enumerate().filter(|(jar, _)| holders >> jar & 1 == 1) {
            let _ = writeln!(
                text,
                "class {name} extends {superclass} {{
                   static String origin() {{ return \"{name} in jar {jar}\"; }}
                   static String neighbour() {{ String origin = {callee}.origin(); return origin; }}
                 }}"
            );
        }
    }
    let mut audited = block::declaration(lines, PARENT);
    audited.path.push("own".into());
    let [own, parents] = jars;
    let mut text = format!(
        "jar own {{\n{own}}}\njar parents {{\n{parents}}}\nloader {PARENT} {{ path parents }}\n{audited}\n"
    );
    for _ in 0..STEPS {
        let name = &names[below(CLASSES)];
        let (verb, call) =
            [("load", ""), ("loadClass", ""), ("call", ".origin()"), ("call", ".neighbour()")][below(4)];
        let _ = writeln!(text, "{verb} {name}{call} in {}", block::NAME);
    }
    text
}

fn entries(jar: &Jar) -> Entries {
    Entries(
        jar.classes.iter().map(|(name, class)| (format!("{name}.class"), class.bytes().to_vec())).collect(),
    )
}

fn perform(subject: &mut Subject, action: &Action) -> Result<Reply> {
    match action {
        Action::Load(name, _) => subject.for_name(name),
        Action::LoadClass(name, _) => subject.load_class(name),
        Action::Call { class, method, .. } => subject.ask(&format!("call {} {method}", binary_name(class))),
        _ => bail!("a trial has no step {action:?}"),
    }
}

fn ending(reply: &Reply) -> Ending {
    match reply {
        Reply::Null => Ending::Null,
        Reply::String(text) => Ending::String(text.into()),
        Reply::Throws { class, .. } => Ending::Throws(class.clone()),
        Reply::Class { name, definer, .. } => {
            let loader = match definer {
                Place::Own => block::NAME,
                Place::Parent => PARENT,
                built_in => built_in.word(),
            };
            Ending::Class(ClassName { name: name.clone(), loader: loader.into() })
        }
    }
}
