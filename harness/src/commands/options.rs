//! The options that several commands share, besides those of a [`Lineup`](crate::conformance::Lineup).

use clap::ValueEnum;

use crate::batches::Shard;

/// The form of a report. Declare it as `#[arg(long, value_enum, default_value_t)]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// For scripts
    Json,
}

/// One of several disjoint parts of a run, which together are the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Args)]
pub struct ShardOption {
    /// Run only part I of N, counting from 1
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    pub shard: Shard,
}
