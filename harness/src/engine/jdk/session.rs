//! One JVM with the driver in it.

use std::io::{BufWriter, Write};
use std::thread;

use anyhow::{Result, ensure};

use super::{replies, requests};
use crate::java::{Identity, Process};
use crate::plan::Plan;
use crate::trace::{Stop, Trace};

/// A driver that waits for plans.
pub(super) struct Session {
    process: Process,
    plans_run: usize,
}

impl Session {
    /// Waits for the greeting of a driver that has just been started.
    pub fn open(mut process: Process) -> Result<(Self, Identity)> {
        let identity = Identity::read(&mut process)?;
        ensure!(identity.release >= 8, "it is not Java 8 or later");
        process.rest();
        Ok((Self { process, plans_run: 0 }, identity))
    }

    pub fn plans_run(&self) -> usize {
        self.plans_run
    }

    pub fn is_alive(&self) -> bool {
        self.process.input.is_some()
    }

    /// Gives a trace for each plan, or if the JVM dies, for each up to the one that it died of.
    pub fn run(&mut self, plans: &[&Plan], logged: bool) -> Vec<Trace> {
        let input = self.process.input.take().expect("a dead session is not used again");
        let (traces, alive) = thread::scope(|scope| {
            // The JVM answers while it is still being fed, so neither pipe can fill up for good.
            scope.spawn(|| {
                let mut input = BufWriter::with_capacity(1 << 15, &input);
                let sent = plans.iter().try_for_each(|plan| input.write_all(&requests::encode(plan, logged)));
                // A write fails only if the JVM has died, which the reading side reports.
                let _ = sent.and_then(|()| input.flush());
            });
            self.receive(plans, logged)
        });
        self.process.input = alive.then_some(input);
        traces
    }

    fn receive(&mut self, plans: &[&Plan], logged: bool) -> (Vec<Trace>, bool) {
        let mut traces = Vec::with_capacity(plans.len());
        for plan in plans {
            let trace = replies::read_trace(&mut self.process, plan, logged, Process::message);
            let died = matches!(trace.stop, Some(Stop::TimedOut | Stop::Crashed(_)));
            traces.push(Trace { warm: self.plans_run > 0, ..trace });
            self.plans_run += 1;
            if died {
                self.process.kill();
                return (traces, false);
            }
        }
        self.process.rest();
        (traces, true)
    }
}
