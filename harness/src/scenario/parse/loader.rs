//! Loader declarations.

use std::iter::successors;

use loaderspec_classfile::{jdk, names};
use loaderspec_model::{Answer, Pattern};
use smol_str::StrExt;

use super::Dialect;
use super::characters::Characters;
use super::cursor::Cursor;
use super::literal::internal;
use crate::scenario::error::{Mistake, Result};
use crate::scenario::syntax::{Loader, Lookup, Order, Word};

#[derive(Clone, Copy)]
enum Line {
    Preset,
    ManifestClassPath,
    Parent,
    Path,
    Order,
    Lookup,
    Uncached,
    Answer,
    Prepend,
    System,
}

/// The lines of a loader. Only a `.loaders` file has the first two.
const LINES: [(&str, Line); 10] = [
    ("preset", Line::Preset),
    ("manifest-class-path", Line::ManifestClassPath),
    ("parent", Line::Parent),
    ("path", Line::Path),
    ("order", Line::Order),
    ("lookup", Line::Lookup),
    ("uncached", Line::Uncached),
    ("answer", Line::Answer),
    ("prepend", Line::Prepend),
    ("system", Line::System),
];

impl Cursor<'_> {
    /// What follows the word `loader`.
    pub fn loader(&mut self, dialect: Dialect) -> Result<Loader> {
        let mut loader = Loader { name: self.label("the loader's name")?, ..Loader::default() };
        let lines = if dialect == Dialect::Deployment { &LINES } else { &LINES[2..] };
        self.skip_line_ends();
        self.block(|cursor| cursor.loader_line(lines, &mut loader))?;
        self.expect("}")?;
        Ok(loader)
    }

    fn loader_line(&mut self, lines: &[(&str, Line)], loader: &mut Loader) -> Result<()> {
        let (start, keyword) = (self.position(), self.peek_label());
        let mut repeated = false;
        match self.expect_among(lines)? {
            Line::Preset => repeated = loader.preset.replace(self.label("a preset")?).is_some(),
            Line::ManifestClassPath => loader.manifest_class_path = true,
            Line::Parent => repeated = loader.parent.replace(self.label("a loader")?).is_some(),
            Line::Path => self.paths(&mut loader.path)?,
            Line::Order => repeated = loader.order.replace(self.expect_among(&Order::KEYWORDS)?).is_some(),
            Line::Lookup => loader.lookups.push(self.lookup()?),
            Line::Uncached => loader.uncached = true,
            Line::Answer => loader.answers.push(self.answer()?),
            Line::Prepend => self.paths(&mut loader.prepended)?,
            Line::System => loader.system = true,
        }
        if repeated {
            return Err(Mistake::new(self.since(start), format!("a loader has only one `{keyword}` line")));
        }
        if loader.order.is_some() && !loader.lookups.is_empty() {
            return Err(Mistake::new(self.since(start), "a loader has `order` or `lookup` lines, not both")
                .help("`lookup` lines list every source, in order"));
        }
        self.expect_line_end()
    }

    fn paths(&mut self, paths: &mut Vec<Word>) -> Result<()> {
        self.until_line_end(|cursor| cursor.path().map(|path| paths.push(path)))
    }

    /// The name of a jar or a file, in quotes if it needs them.
    pub fn path(&mut self) -> Result<Word> {
        let start = self.position();
        if self.at("\"") {
            return Ok(Word { text: self.string()?, span: self.since(start) });
        }
        self.word("a jar", &Characters::PATH)
    }

    fn lookup(&mut self) -> Result<Lookup> {
        let from = self.label("`self` or a loader")?;
        let mut lookup = Lookup { from: Some(from).filter(|from| from.text != "self"), ..Lookup::default() };
        while !self.at_line_end() {
            let only = self.expect_among(&[("only", true), ("except", false)])?;
            let patterns = if only { &mut lookup.only } else { &mut lookup.except };
            loop {
                patterns.push(self.pattern()?);
                self.eat(",");
                if self.at_line_end() || matches!(self.peek_label(), "only" | "except") {
                    break;
                }
            }
        }
        Ok(lookup)
    }

    fn pattern(&mut self) -> Result<Pattern> {
        let word = self.word("a pattern", &Characters::PATTERN)?;
        let (package, last) = word.rsplit_once('.').unwrap_or(("", &word));
        let is_name = |part: &str| !part.is_empty() && !part.contains('*');
        let in_package = !word.contains('.') || package.split('.').all(is_name);
        match last {
            "*" if in_package => Ok(Pattern::Package(package.replace_smolstr(".", "/"))),
            "**" if in_package => Ok(Pattern::Tree(package.replace_smolstr(".", "/"))),
            _ if in_package && is_name(last) => Ok(Pattern::Class(internal(&word))),
            _ => Err(Mistake::new(word.span, "this is no pattern")
                .help("write `a.B` for a class, `a.*` for a package, or `a.**` for it and those below")),
        }
    }

    fn answer(&mut self) -> Result<(Word, Answer)> {
        let name = self.class_name()?;
        self.expect_keyword("with")?;
        if self.eat_keyword("null") {
            return Ok((name, Answer::Null));
        }
        if !self.eat_keyword("throw") {
            return Ok((name, Answer::Other(self.class_name()?.text)));
        }
        let thrown = self.class_name()?;
        if !is_throwable(&thrown) {
            return Err(Mistake::new(
                thrown.span,
                "a loader can throw only an exception of the JDK that is not abstract",
            )
            .help("name one such as `IllegalStateException` or `java.io.IOException`"));
        }
        Ok((name, Answer::Throw(thrown.text)))
    }
}

/// Whether some release has this class in `java.*`, as a throwable that can have instances.
fn is_throwable(name: &str) -> bool {
    let is_in = |release| {
        let class = jdk::class(name, release).filter(|class| !class.flags.is_abstract());
        let mut lineage = successors(class, |class| jdk::class(class.super_class?, release));
        lineage.any(|class| class.name == names::THROWABLE)
    };
    name.starts_with("java/") && jdk::RELEASES.into_iter().any(is_in)
}
