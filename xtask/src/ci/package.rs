//! Installs the binary in the two ways that users do, and runs each far from the checkout.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, command, root, target};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARIES: [&str; 3] = ["loaderspec-classfile", "loaderspec-model", "loaderspec-vm"];

pub fn check() -> Result<()> {
    let outside = tempfile::tempdir()?;
    let outside = outside.path();

    // Installing the unpacked crates is the verification, so cargo need not build them too.
    command("cargo package --workspace --locked --allow-dirty --no-verify").run()?;
    let unpacked = |name: &str| outside.join(format!("{name}-{VERSION}"));
    for name in LIBRARIES.into_iter().chain(["loaderspec"]) {
        let archive = target().join(format!("package/{name}-{VERSION}.crate"));
        command("tar -xzf").arg(archive).current_dir(outside).run()?;
    }
    let mut from_crates = install(&outside.join("from-crates"));
    // The libraries may not be published yet, or not at this version.
    for name in LIBRARIES {
        from_crates.arg("--config").arg(format!("patch.crates-io.{name}.path={:?}", unpacked(name)));
    }
    from_crates.arg("--path").arg(unpacked("loaderspec")).current_dir(outside).run()?;
    std::fs::remove_dir_all(unpacked("loaderspec"))?;
    conformance(&outside.join("from-crates"))?;

    let commit = command("git rev-parse HEAD").read()?;
    let url = format!("file://{}", root().display());
    let mut from_git = install(&outside.join("from-git"));
    from_git
        .args(["--locked", "--git", &url, "--rev", commit.trim(), "loaderspec"])
        .current_dir(outside)
        .run()?;
    conformance(&outside.join("from-git"))
}

/// A debug build in the checkout's target folder, where the tests have built most dependencies already.
fn install(prefix: &Path) -> Command {
    let mut install = command("cargo install --quiet --debug --root");
    install.arg(prefix).arg("--target-dir").arg(target());
    install
}

fn conformance(prefix: &Path) -> Result<()> {
    Command::new(prefix.join("bin/loaderspec")).arg("conformance").current_dir(prefix).run()
}
