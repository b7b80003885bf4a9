//! A child process that sends us marked lines among whatever else it prints.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::supervisor::{self, Supervised};
use crate::trace::Stop;

/// Begins a message. It may follow half a line of the JVM's own output.
const MARK: char = '\u{1e}';

const LINE_END: &str = if cfg!(windows) { "\r\n" } else { "\n" };

/// A longer line is read in pieces, so that endless output cannot fill the memory.
const LONGEST_LINE: u64 = 16 << 20;

/// A running process, killed on drop. Its time limit starts when it does.
pub(crate) struct Process {
    child: Arc<Supervised>,
    timeout: Duration,
    /// Its standard input.
    pub input: Option<PipeWriter>,
    /// Its standard output and error.
    output: BufReader<PipeReader>,
    line: Vec<u8>,
    noise: Noise,
}

/// How a process ended.
#[derive(Debug)]
pub(crate) enum Ended {
    /// It was killed after this long without progress.
    TimedOut(Duration),
    /// It exited or crashed.
    Exited { status: Option<ExitStatus>, last_words: String },
}

impl Process {
    pub(super) fn spawn(mut command: Command, timeout: Duration) -> io::Result<Self> {
        let (stdin, input) = io::pipe()?;
        let (output, stdout) = io::pipe()?;
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stdout);
        let child = Supervised::spawn(command)?;
        child.set_alarm(Some(timeout));
        let output = BufReader::new(output);
        Ok(Self { child, timeout, input: Some(input), output, line: Vec::new(), noise: Noise::default() })
    }

    /// Starts the time limit afresh.
    pub fn expect_progress(&self) {
        self.child.set_alarm(Some(self.timeout));
    }

    /// Lifts the time limit while the process has nothing to do.
    pub fn rest(&self) {
        self.child.set_alarm(None);
    }

    /// The next marked line.
    pub fn message(&mut self) -> Result<String, Ended> {
        loop {
            match self.line()? {
                (_, Some(message)) => return Ok(message),
                (noise, None) => self.overhear(&noise),
            }
        }
    }

    /// The next line: what stands before the mark, and the message if there is a mark.
    pub fn line(&mut self) -> Result<(String, Option<String>), Ended> {
        self.line.clear();
        if !matches!(self.output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line), Ok(1..)) {
            return Err(self.ended());
        }
        let line = String::from_utf8_lossy(&self.line);
        let line = line.strip_suffix(LINE_END).or(line.strip_suffix('\n')).unwrap_or(&line);
        let Some((before, message)) = line.split_once(MARK) else { return Ok((line.to_owned(), None)) };
        self.noise.0.clear();
        Ok((before.to_owned(), Some(unescape(message))))
    }

    /// Keeps a line that means nothing to us, in case it is among the process's last words.
    pub fn overhear(&mut self, line: &str) {
        self.noise.push(line);
    }

    /// Waits for the end, and says whether the status was success.
    pub fn finish(mut self) -> Result<(), Ended> {
        self.input = None;
        loop {
            match self.message() {
                Ok(_) => {}
                Err(Ended::Exited { status: Some(status), .. }) if status.success() => return Ok(()),
                Err(ended) => return Err(ended),
            }
        }
    }

    /// Ends the process now.
    pub fn kill(&self) {
        self.child.kill();
    }

    fn ended(&self) -> Ended {
        let status = self.child.wait();
        supervisor::stop_if_interrupted();
        if self.child.timed_out() {
            return Ended::TimedOut(self.timeout);
        }
        Ended::Exited { status, last_words: self.noise.last_words() }
    }
}

impl fmt::Display for Ended {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut(limit) => write!(f, "no answer within {limit:?}"),
            Self::Exited { status, last_words } => {
                status.map_or(Ok(()), |status| write!(f, "{status}; "))?;
                if last_words.is_empty() { f.write_str("no output") } else { f.write_str(last_words) }
            }
        }
    }
}

impl std::error::Error for Ended {}

impl From<Ended> for Stop {
    fn from(ended: Ended) -> Self {
        match ended {
            Ended::TimedOut(_) => Self::TimedOut,
            Ended::Exited { .. } => Self::Crashed(ended.to_string()),
        }
    }
}

/// Undoes the escapes `\\` and `\n`.
fn unescape(message: &str) -> String {
    if message.contains('\\') {
        message.split(r"\\").map(|part| part.replace(r"\n", "\n")).join(r"\")
    } else {
        message.to_owned()
    }
}

/// The latest lines that were not messages.
#[derive(Default)]
struct Noise(VecDeque<String>);

impl Noise {
    const KEPT: usize = 40;
    const SHOWN: usize = 4;
    const WIDTH: usize = 200;

    fn push(&mut self, line: &str) {
        let line = line.trim();
        let is_stack_frame = line.starts_with("at ") || line.starts_with("... ");
        if line.trim_start_matches('#').is_empty() || is_stack_frame {
            return;
        }
        if self.0.len() == Self::KEPT {
            self.0.pop_front();
        }
        self.0.push_back(line.chars().filter(|c| !c.is_control()).take(Self::WIDTH).collect());
    }

    /// The last few lines, or the first few of HotSpot's crash report, whose lines begin with `#`.
    fn last_words(&self) -> String {
        let report = self.0.iter().position(|line| line.starts_with('#'));
        let first = report.unwrap_or(self.0.len().saturating_sub(Self::SHOWN));
        self.0
            .iter()
            .skip(first)
            .take(Self::SHOWN)
            .map(|line| line.trim_start_matches(['#', ' ']))
            .join(" / ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escaped_backslash_does_not_escape_what_follows() {
        assert_eq!(unescape(r"a\nb\\nc\\\nd"), "a\nb\\nc\\\nd");
    }
}
