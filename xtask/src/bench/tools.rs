//! The benchmarks of the commands that have no peer. A cold start of `java` is their yardstick.

use anyhow::Result;

use super::Bench;
use super::measure;
use crate::shell::remove;

pub fn tools(bench: &mut Bench) -> Result<()> {
    bench.write("typical.scenario", include_str!("../../bench/typical.scenario"))?;
    let cold_start = bench.cold_start()?;
    let out = bench.folder.path().join("out");
    for words in [
        "explain typical.scenario",
        "rules",
        "generate --seed 1 --cases 100 --out out",
        "generate --seed 1 --cases 10000 --out out",
        "export --out out",
        "audit --class java.net.URLClassLoader -cp .",
        "conformance --engine model,vm --html out/report.html --junit out/report.xml",
    ] {
        let reset = || remove(&out);
        let ours = measure::time(bench.loaderspec(words), bench.runs, 0, reset)?;
        bench.report(&format!("`{words}`"), ours, cold_start, &[]);
    }
    Ok(())
}
