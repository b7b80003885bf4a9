//! Decodes the driver's replies to a plan.

use std::mem;

use loaderspec_classfile::names::internal_name;
use loaderspec_model::{ClassName, Ending, Event, LoaderId, Name, Outcome};

use crate::java::Process;
use crate::plan::Plan;
use crate::trace::{Stop, Trace};

enum Reply {
    Print(Name),
    Event(Event),
    Ending(Ending),
    Unsupported(String),
    End,
}

/// Reads up to the end of the plan or of the process.
pub(super) fn read_trace(process: &mut Process, plan: &Plan, logged: bool) -> Trace {
    let mut trace = Trace { log: logged.then(Vec::new), ..Trace::default() };
    if let Err(stop) = read_steps(process, plan, &mut trace) {
        trace.stop = Some(stop);
    }
    trace
}

fn read_steps(process: &mut Process, plan: &Plan, trace: &mut Trace) -> Result<(), Stop> {
    let (mut prints, mut events) = (Vec::new(), Vec::new());
    process.expect_progress();
    loop {
        let message = process.message()?;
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
    let name_in_loader = || {
        let (number, name) = rest.split_once(' ')?;
        let number = number.parse().ok().filter(|&number| number < plan.loaders.len())?;
        Some((internal_name(name), LoaderId(number)))
    };
    let class =
        || name_in_loader().map(|(name, id)| ClassName { name, loader: plan.loaders[id.0].name.clone() });
    Some(match kind {
        "print" => Reply::Print(rest.into()),
        "request" => name_in_loader().map(|(name, id)| Reply::Event(Event::Request(name, id)))?,
        "definition" => name_in_loader().map(|(name, id)| Reply::Event(Event::Definition(name, id)))?,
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
