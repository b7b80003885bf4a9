//! Makes cargo notice files that are added to the embedded folders. It notices edits by itself.

fn main() {
    println!("cargo::rerun-if-changed=harness/driver");
    if cfg!(feature = "embedded") {
        println!("cargo::rerun-if-changed=cases");
        println!("cargo::rerun-if-changed=golden");
    }
}
