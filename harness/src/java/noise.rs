//! What a process prints that is not meant for us. It matters only as the last words of one that dies.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use itertools::Itertools;

const LINES_KEPT: usize = 40;
const LINES_SHOWN: usize = 4;
const WIDTH: usize = 200;

/// The latest lines of one stream.
#[derive(Default)]
pub(super) struct Noise(VecDeque<String>);

impl Noise {
    /// Reads a stream to its end.
    pub fn of(stream: impl Read) -> Self {
        let (mut noise, mut stream, mut line) = (Self::default(), BufReader::new(stream), Vec::new());
        while matches!(stream.by_ref().take(1 << 16).read_until(b'\n', &mut line), Ok(1..)) {
            noise.push(&String::from_utf8_lossy(&line));
            line.clear();
        }
        noise
    }

    pub fn push(&mut self, line: &str) {
        let line = line.trim();
        let is_stack_frame = line.starts_with("at ") || line.starts_with("... ");
        if line.trim_start_matches('#').is_empty() || is_stack_frame {
            return;
        }
        if self.0.len() == LINES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(line.chars().filter(|c| !c.is_control()).take(WIDTH).collect());
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The beginning of HotSpot's crash report, whose lines start with `#`, or else the last few lines.
    pub fn last_words(output: &Self, errors: &Self) -> String {
        let report = output.0.iter().position(|line| line.starts_with('#'));
        let lines = if report.is_some() || errors.0.is_empty() { &output.0 } else { &errors.0 };
        let first = report.unwrap_or(lines.len().saturating_sub(LINES_SHOWN));
        lines.iter().skip(first).take(LINES_SHOWN).map(|line| line.trim_start_matches(['#', ' '])).join(" / ")
    }
}
