//! The benchmarks of `conformance` and `fuzz`.

use std::time::Duration;

use anyhow::{Context, Result};

use super::Bench;
use super::measure::{self, Goal, Sample};
use crate::shell::Run;

const TYPICAL: &str = include_str!("../../bench/typical.scenario");
const FILES: u32 = 10_000;

pub fn throughput(bench: &mut Bench) -> Result<()> {
    // Names of its own for each file, so that nothing can be remembered from one to the next.
    for index in 0..FILES {
        let scenario = TYPICAL.replace(" p.", &format!(" p{index}."));
        bench.write(format!("typical/{index:05}.scenario"), scenario)?;
    }
    let floor = ("`WarmJvm.java`, its timed loop alone", floor(bench)?);
    for (engines, speed) in [("model,vm,jdk", 0.5), ("model,vm", 2.0)] {
        let ours = bench.time(bench.loaderspec(&format!("conformance typical --engine {engines}")))?;
        bench.report(
            &format!("`conformance --engine {engines}`, 10,000 files"),
            ours,
            floor,
            &[Goal::Speed(speed)],
        );
    }
    Ok(())
}

/// The time that the floor reports for itself, which leaves out the JVM's start and its warm-up.
fn floor(bench: &Bench) -> Result<Sample> {
    let flags = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", ".", "WarmJvm"];
    let command = || bench.jdk("java", flags.into_iter().chain([FILES.to_string().as_str()]));
    let loop_time = |_| {
        let rate: f64 =
            command().read()?.split_whitespace().next_back().context("WarmJvm printed nothing")?.parse()?;
        Ok(Duration::from_secs_f64(f64::from(FILES) / rate))
    };
    let wall = measure::median((0..bench.runs).map(loop_time).collect::<Result<_>>()?);
    Ok(Sample { wall, ..measure::time(command(), 1, 0, || Ok(()))? })
}

pub fn corpus(bench: &mut Bench) -> Result<()> {
    let cold_start = bench.cold_start()?;
    for (name, words, goals) in [
        ("`conformance`, the whole corpus", "--engine model,vm,jdk", &[Goal::Time(100.0)][..]),
        ("`conformance`, one case", "--engine model,vm,jdk constraint/method", &[Goal::Time(5.0)]),
        ("`conformance --engine model,vm`, the whole corpus", "--engine model,vm", &[]),
    ] {
        let ours = bench.time(bench.loaderspec(&format!("conformance {words}")))?;
        bench.report(name, ours, cold_start, goals);
    }
    Ok(())
}

pub fn fuzz(bench: &mut Bench) -> Result<()> {
    for (engines, count, name) in [("model,vm", 1_000_000, "1,000,000"), ("model,vm,jdk", 100_000, "100,000")]
    {
        let time = |count: u32| {
            bench.time(
                bench.loaderspec(&format!("fuzz --seed 1 --cases {count} --engine {engines} --out found")),
            )
        };
        let (tenth, ours) = (time(count / 10)?, time(count)?);
        let name = format!("`fuzz --engine {engines}`, {name} scenarios");
        bench.report(&name, ours, ("a tenth of them", tenth), &[Goal::Time(12.0), Goal::Memory(1.5)]);
    }
    Ok(())
}
