//! Timing one command, and a row of the table.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

pub const HEADER: &str = "| benchmark | time | CPU | peak | peer | its time | its peak | result |\n\
                          | --- | ---: | ---: | ---: | --- | ---: | ---: | --- |";

/// What a command took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub wall: Duration,
    /// User and system time, that of child processes included.
    pub cpu: Duration,
    /// The peak resident size of its largest process, in MB.
    pub peak: f64,
}

/// What a command should achieve beside its peer.
#[derive(Clone, Copy)]
pub enum Goal {
    /// It is at least so many times as fast.
    Speed(f64),
    /// It takes at most so many times as long.
    Time(f64),
    /// It takes at most so many times the memory.
    Memory(f64),
}

/// Runs a command once under GNU time, which also warms the caches, and then `runs` times alone for the median
/// wall time. Its status may be at most `worst`, and `reset` is called before each run.
pub fn time(mut command: Command, runs: usize, worst: i32, reset: impl Fn() -> Result<()>) -> Result<Sample> {
    // Measured from here, a child's peak would be at least our own, which it inherits until it is replaced.
    let usage = NamedTempFile::new()?;
    let mut watched = Command::new("time");
    watched.args(["--quiet", "--format", "%U %S %M", "--output"]).arg(usage.path());
    watched.arg(command.get_program()).args(command.get_args());
    watched.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    watched.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    reset()?;
    let start = Instant::now();
    let output =
        watched.stdin(Stdio::null()).output().context("cannot run GNU time, Debian's package `time`")?;
    let mut walls = vec![start.elapsed()];
    let is_fine = |status: std::process::ExitStatus| status.code().is_some_and(|status| status <= worst);
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(is_fine(output.status), "{command:?} ended with {}\n{stdout:.2000}{stderr:.2000}", output.status);

    // A run that takes many seconds gains nothing from warm caches or from repetition.
    if walls[0] < Duration::from_secs(10) {
        walls.clear();
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        for _ in 0..runs {
            reset()?;
            let start = Instant::now();
            ensure!(is_fine(command.status()?), "{command:?} failed on a later run");
            walls.push(start.elapsed());
        }
    }
    let numbers: Vec<f64> =
        fs::read_to_string(usage)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let &[user, system, kib] = numbers.as_slice() else { anyhow::bail!("`time` is not GNU time") };
    Ok(Sample { wall: median(walls), cpu: Duration::from_secs_f64(user + system), peak: kib * 1024.0 / 1e6 })
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

impl Sample {
    /// This command and then another.
    pub fn then(self, other: Self) -> Self {
        Self { wall: self.wall + other.wall, cpu: self.cpu + other.cpu, peak: self.peak.max(other.peak) }
    }
}

impl Goal {
    fn ratio(self, ours: Sample, theirs: Sample) -> f64 {
        match self {
            Self::Speed(_) => theirs.wall.div_duration_f64(ours.wall),
            Self::Time(_) => ours.wall.div_duration_f64(theirs.wall),
            Self::Memory(_) => ours.peak / theirs.peak,
        }
    }

    pub fn is_met(self, ours: Sample, theirs: Sample) -> bool {
        match self {
            Self::Speed(least) => self.ratio(ours, theirs) >= least,
            Self::Time(most) | Self::Memory(most) => self.ratio(ours, theirs) <= most,
        }
    }

    fn describe(self, ours: Sample, theirs: Sample) -> String {
        let (what, sign, bound) = match self {
            Self::Speed(least) => ("speed", '≥', least),
            Self::Time(most) => ("time", '≤', most),
            Self::Memory(most) => ("memory", '≤', most),
        };
        let verdict = if self.is_met(ours, theirs) { "goal" } else { "**missed**" };
        let goal = if bound.is_finite() { format!(" ({verdict} {sign} {bound})") } else { String::new() };
        format!("{:.2}× the {what}{goal}", self.ratio(ours, theirs))
    }
}

/// Without a goal, the result is the ratio of the times.
pub fn row(name: &str, ours: Sample, peer: &str, theirs: Sample, goals: &[Goal]) -> String {
    let goals = if goals.is_empty() { &[Goal::Time(f64::INFINITY)] } else { goals };
    let result: Vec<_> = goals.iter().map(|goal| goal.describe(ours, theirs)).collect();
    let [wall, cpu, their_wall] = [ours.wall, ours.cpu, theirs.wall].map(|time| match time.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.1} ms", seconds * 1e3),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    });
    let (peak, their_peak, result) = (ours.peak, theirs.peak, result.join(", "));
    format!(
        "| {name} | {wall} | {cpu} | {peak:.0} MB | {peer} | {their_wall} | {their_peak:.0} MB | {result} |"
    )
}
