//! A child process that sends us marked lines among whatever else it prints.

use std::fmt;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use itertools::Itertools;

use super::noise::Noise;
use crate::supervisor::{self, Supervised};
use crate::trace::Stop;

/// Begins a message. It may follow half a line of the JVM's own output.
pub(crate) const MARK: char = '\u{1e}';

/// A longer line is read in pieces, so that endless output cannot fill the memory.
const LONGEST_LINE: u64 = 16 << 20;

/// A running process, killed on drop. Its time limit starts when it does.
pub(crate) struct Process {
    child: Arc<Supervised>,
    timeout: Duration,
    /// Its standard input.
    pub input: Option<PipeWriter>,
    output: BufReader<PipeReader>,
    line: Vec<u8>,
    ends_with_return: Option<bool>,
    /// What it has printed to standard output since its last message.
    noise: Noise,
    errors: Option<JoinHandle<Noise>>,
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
        let (errors, stderr) = io::pipe()?;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let child = Supervised::spawn(command)?;
        child.set_alarm(Some(timeout));
        let (output, errors) = (BufReader::new(output), Some(thread::spawn(|| Noise::of(errors))));
        Ok(Self {
            child,
            timeout,
            input: Some(input),
            output,
            line: Vec::new(),
            ends_with_return: None,
            noise: Noise::default(),
            errors,
        })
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
                (noise, None) => self.noise.push(&noise),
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
        let line = line.strip_suffix('\n').unwrap_or(&line);
        // A scenario may print a carriage return itself, so the first message settles how lines end.
        if line.contains(MARK) {
            self.ends_with_return.get_or_insert(line.ends_with('\r'));
        }
        let line = line.strip_suffix('\r').filter(|_| self.ends_with_return == Some(true)).unwrap_or(line);
        let Some((before, message)) = line.split_once(MARK) else { return Ok((line.to_owned(), None)) };
        self.noise.clear();
        Ok((before.to_owned(), Some(unescape(message))))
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

    /// Gives a process that has said all it had to a moment to exit, and so to remove its own files.
    pub fn let_exit(self) {
        self.child.set_alarm(Some(Duration::from_secs(1)));
        let _ = self.finish();
    }

    /// Ends the process now.
    pub fn kill(&self) {
        self.child.kill();
    }

    fn ended(&mut self) -> Ended {
        let status = self.child.wait();
        supervisor::stop_if_interrupted();
        if self.child.timed_out() {
            return Ended::TimedOut(self.timeout);
        }
        // Its own children may still hold the pipe open.
        self.kill();
        let errors = self.errors.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        Ended::Exited { status, last_words: Noise::last_words(&self.noise, &errors) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_escaped_backslash_does_not_escape_what_follows() {
        assert_eq!(unescape(r"a\nb\\nc\\\nd"), "a\nb\\nc\\\nd");
    }
}
