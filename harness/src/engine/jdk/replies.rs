//! Decodes the driver's replies to a plan.

use std::mem;

use loaderspec_classfile::names::internal_name;
use loaderspec_model::{ClassName, Ending, Event, LoaderId, Name, Outcome};

use crate::java::{Ended, Process};
use crate::plan::Plan;
use crate::trace::{Stop, Trace};

enum Reply {
    Print(Name),
    Event(Event),
    Ending(Ending),
    Unsupported(String),
    End,
}

/// Reads up to the end of the plan or of the process. `next` gives the process's next message.
pub(crate) fn read_trace(
    process: &mut Process,
    plan: &Plan,
    logged: bool,
    next: impl FnMut(&mut Process) -> Result<String, Ended>,
) -> Trace {
    let mut trace = Trace { log: logged.then(Vec::new), ..Trace::default() };
    if let Err(stop) = read_steps(process, plan, &mut trace, next) {
        trace.stop = Some(stop);
    }
    trace
}

fn read_steps(
    process: &mut Process,
    plan: &Plan,
    trace: &mut Trace,
    mut next: impl FnMut(&mut Process) -> Result<String, Ended>,
) -> Result<(), Stop> {
    let (mut prints, mut events) = (Vec::new(), Vec::new());
    process.expect_progress();
    loop {
        let message = next(process)?;
        let steps_left = trace.stop.is_none() && trace.outcomes.len() < plan.steps.len();
        match decode(&message, plan) {
            Some(Reply::Print(line)) => prints.push(line),
            Some(Reply::Event(event)) => events.push(event),
            Some(Reply::Ending(ending)) if steps_left => {
                trace.outcomes.push(Outcome { ending, prints: mem::take(&mut prints) });
                trace.log.iter_mut().for_each(|log| log.push(mem::take(&mut events)));
                process.expect_progress();
            }
            Some(Reply::Unsupported(what)) => trace.stop = Some(Stop::Unsupported(what)),
            Some(Reply::End) if !steps_left => return Ok(()),
            _ => return Err(Stop::Crashed(format!("the driver unexpectedly said {message:?}"))),
        }
    }
}

fn decode(message: &str, plan: &Plan) -> Option<Reply> {
    let (kind, rest) = message.split_once(' ').unwrap_or((message, ""));
    let class = || {
        let (name, loader) = rest.rsplit_once('@')?;
        Some(ClassName { name: internal_name(name), loader: loader.into() })
    };
    let event = |event: fn(Name, LoaderId) -> Event| {
        let class = class()?;
        let id = plan.loaders.iter().position(|loader| loader.name == class.loader)?;
        Some(Reply::Event(event(class.name, LoaderId(id))))
    };
    Some(match kind {
        "print" => Reply::Print(rest.into()),
        "request" => event(Event::Request)?,
        "definition" => event(Event::Definition)?,
        "ok" => Reply::Ending(Ending::Ok),
        "null" => Reply::Ending(Ending::Null),
        "int" => Reply::Ending(Ending::Int(rest.parse().ok()?)),
        "boolean" => Reply::Ending(Ending::Boolean(rest.parse().ok()?)),
        "string" => Reply::Ending(Ending::String(rest.into())),
        "class" => Reply::Ending(Ending::Class(class()?)),
        "instance" => Reply::Ending(Ending::Instance(class()?)),
        "throws" => Reply::Ending(Ending::Throws(internal_name(rest))),
        "unsupported" => Reply::Unsupported(rest.into()),
        "end" => Reply::End,
        _ => return None,
    })
}
