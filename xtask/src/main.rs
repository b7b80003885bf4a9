//! The project's chores: `cargo xtask conformance`, `bless`, `ci` and `bench`.

mod bless;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use loaderspec::commands::{self, conformance};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The chores of the loaderspec project. They work on the files of the checkout.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Conformance(conformance::Args),
    Bless(bless::Args),
}

fn main() -> ExitCode {
    commands::exit_status(match Chore::parse() {
        Chore::Conformance(args) => conformance::run_as(&["cargo", "xtask", "conformance"], args),
        Chore::Bless(args) => bless::run(args),
    })
}

/// The root of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}
