//! Spreading a long run over the cores, in order and in flat memory, and over machines.

use std::num::NonZero;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::{fmt, thread};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Large enough to hide the round trip to a JVM.
const LARGEST_BATCH: u64 = 128;
/// How many batches may wait for an earlier one.
const LOOKAHEAD: usize = 64;
/// Each worker keeps a JVM of every kind busy, so more of them would mostly cost memory.
const MOST_WORKERS: usize = 8;
/// The engines recurse as deeply as the class hierarchies that they load.
const STACK_BYTES: usize = 64 << 20;

/// Cuts `0..count` into batches, calls `work` for them on several threads, and hands each result to `sink`
/// on this thread, in order. An error from `sink` ends the run.
pub fn in_batches<R: Send>(
    count: u64,
    work: impl Fn(Range<u64>) -> Vec<R> + Sync,
    mut sink: impl FnMut(R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let workers = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_WORKERS) as u64;
    let size = (count / workers / 16).clamp(1, LARGEST_BATCH);
    let batches = (0..count).step_by(size as usize).map(|start| start..count.min(start.saturating_add(size)));
    let (batches, work) = (&Mutex::new(batches), &work);

    thread::scope(|scope| {
        // A worker queues the receiving end for a batch as it takes that batch, which fixes the order.
        let (queue, in_order) = sync_channel(LOOKAHEAD);
        for _ in 0..workers.min(count) {
            let queue = queue.clone();
            let take = move || {
                let mut batches = batches.lock().ok()?;
                let (batch, (sender, receiver)) = (batches.next()?, sync_channel(1));
                queue.send(receiver).ok().map(|()| (batch, sender))
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                while take().is_some_and(|(batch, sender)| sender.send(work(batch)).is_ok()) {}
            })?;
        }
        drop(queue);
        in_order.into_iter().try_for_each(|batch| batch.recv()?.into_iter().try_for_each(&mut sink))
    })
}

/// A bar on standard error that shows only on a terminal, and goes when it is dropped.
pub fn progress_bar(count: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}, {eta} left {msg}");
    ProgressBar::new(count)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// Every `count`th item of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// The only part of one.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Whether the item at this index of the whole sequence belongs to this part.
    pub fn contains(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }

    /// How many of the first `total` items belong to this part.
    pub fn share(self, total: u64) -> u64 {
        total / self.count + u64::from(total % self.count >= self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, count)| {
                Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
            })
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_arrive_in_order_and_an_error_ends_the_run() {
        let mut seen = Vec::new();
        let result = in_batches(u64::MAX, Iterator::collect, |index| {
            anyhow::ensure!(index < 10_000, "enough");
            seen.push(index);
            Ok(())
        });
        assert_eq!(result.unwrap_err().to_string(), "enough");
        assert!(seen.into_iter().eq(0..10_000));
    }
}
