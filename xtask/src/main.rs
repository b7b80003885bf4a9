//! The project's chores: `cargo xtask conformance`, `bless`, `ci` and `bench`.

mod bench;
mod bless;
mod ci;
mod shell;

use std::process::ExitCode;

use clap::Parser;
use loaderspec::commands::{self, conformance};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The chores of the loaderspec project. They work on the files of the checkout.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Conformance(Box<conformance::Args>),
    Bless(bless::Args),
    Ci(ci::Args),
    Bench(bench::Args),
}

fn main() -> ExitCode {
    commands::exit_status(match Chore::parse() {
        Chore::Conformance(args) => conformance::run_as(&["cargo", "xtask", "conformance"], *args),
        Chore::Bless(args) => bless::run(args),
        Chore::Ci(args) => ci::run(args),
        Chore::Bench(args) => bench::run(args),
    })
}
