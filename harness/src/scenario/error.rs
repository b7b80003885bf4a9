//! Mistakes in a file, shown as rustc shows them.

use std::path::Path;
use std::{fs, io};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::limits;
use super::syntax::{Span, Word};

/// Why a file cannot be used. The text names the file, and shows the line of a mistake with a caret under it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A mistake and its place, not yet joined with the source.
#[derive(Debug)]
pub struct Mistake(Box<Details>);

#[derive(Debug)]
struct Details {
    span: Span,
    cause: String,
    help: Option<String>,
}

pub(super) type Result<T> = std::result::Result<T, Mistake>;

impl Mistake {
    /// A mistake at `span`.
    #[cold]
    pub fn new(span: Span, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { span, cause: cause.into(), help: None }))
    }

    /// A name that is none of the `known` ones of its `kind`.
    #[cold]
    pub fn unknown<T: AsRef<str>>(kind: &str, word: &Word, known: impl IntoIterator<Item = T>) -> Self {
        Self::new(word.span, format!("unknown {kind} `{}`", excerpt(word))).suggest(word, known)
    }

    /// Adds a line of advice, unless there is one.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.get_or_insert_with(|| help.into());
        self
    }

    /// Offers the known name that is nearest to `typed`, if one is near enough to be what was meant.
    #[must_use]
    pub(super) fn suggest<T: AsRef<str>>(self, typed: &str, known: impl IntoIterator<Item = T>) -> Self {
        let typed = excerpt(typed).to_lowercase();
        let tolerance = typed.chars().count().div_ceil(3);
        let distances = known.into_iter().map(|name| {
            (strsim::osa_distance(&typed, &excerpt(name.as_ref()).to_lowercase()), name.as_ref().to_owned())
        });
        match distances.filter(|(distance, _)| *distance <= tolerance).min() {
            Some((_, nearest)) => self.help(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }
}

/// As much of a user's word as a message should repeat.
pub(super) fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(120)]
}

/// A file's name and text.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Takes text that messages will attribute to the file `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> std::result::Result<Self, Error> {
        let (name, mut text) = (name.into(), text.into());
        if text.len() > limits::FILE_BYTES {
            return Err(Self::too_large(&name));
        }
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Ok(Self { name, text })
    }

    /// Reads a file of UTF-8 text.
    pub fn read(path: &Path) -> std::result::Result<Self, Error> {
        let name = path.display().to_string();
        let mut bytes = Vec::with_capacity(4096);
        let read = |file| {
            io::Read::read_to_end(&mut io::Read::take(file, limits::FILE_BYTES as u64 + 1), &mut bytes)
        };
        fs::File::open(path).and_then(read).map_err(|cause| Error(format!("cannot read {name}: {cause}")))?;
        if bytes.len() > limits::FILE_BYTES {
            return Err(Self::too_large(&name));
        }
        match String::from_utf8(bytes) {
            Ok(text) => Self::new(name, text),
            Err(error) => {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
                Err(Error(format!("{name}:{line}: this is not UTF-8 text; save the file as UTF-8")))
            }
        }
    }

    fn too_large(name: &str) -> Error {
        Error(format!("{name} is larger than the limit of {} MiB", limits::FILE_BYTES >> 20))
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, with Unix line ends and no byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of the line on which `span` starts, from 1.
    pub fn line(&self, span: Span) -> usize {
        1 + self.text[..span.range().start].bytes().filter(|&byte| byte == b'\n').count()
    }

    /// Shows a mistake in its line.
    #[cold]
    pub fn error(&self, mistake: Mistake) -> Error {
        let Details { span, cause, help } = *mistake.0;
        let range = span.range();
        let start = self.text[..range.start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[start..].split('\n').next().unwrap_or_default();
        let caret = range.start - start..(range.end - start).min(line.len());
        let snippet = Snippet::source(line)
            .path(&self.name)
            .line_start(self.line(span))
            .annotation(AnnotationKind::Primary.span(caret));
        let report = Level::ERROR.primary_title(cause).element(snippet);
        Error(Renderer::plain().render(&[report.elements(help.map(|help| Level::HELP.message(help)))]))
    }
}
