//! The parser: recursive descent over a grammar that does not nest, so no input can exhaust the stack.

mod body;
mod characters;
mod class;
mod cursor;
mod literal;
mod loader;
mod step;

use std::ops::RangeInclusive;

use loaderspec_model::{Profile, Rule};

use super::error::{Mistake, Result};
use super::limits;
use super::syntax::{Jar, Loader, Syntax, Word};
pub(super) use characters::Characters;
use cursor::Cursor;

/// The two kinds of file.
#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Scenario,
    Deployment,
}

/// Parses a `.scenario` file.
pub(super) fn scenario(text: &str) -> Result<Syntax> {
    let (mut syntax, mut classes) = (Syntax::default(), 0);
    let title = statements(text, |cursor| {
        let start = cursor.position();
        if cursor.at_assignment() {
            syntax.steps.push(cursor.step()?);
        } else if cursor.eat_keyword("loader") {
            let created_after = syntax.steps.len();
            syntax.loaders.push(Loader { created_after, ..cursor.loader(Dialect::Scenario)? });
            return cursor.check_limit(start, syntax.loaders.len(), limits::LOADERS, "loaders");
        } else if matches!(cursor.peek_label(), "jar" | "sealed") {
            let jar = cursor.jar()?;
            classes += jar.classes.len();
            syntax.jars.push(jar);
            return cursor.check_limit(start, classes, limits::CLASSES, "classes");
        } else if cursor.eat_keyword("covers") {
            cursor.until_line_end(|cursor| cursor.rule().map(|rule| syntax.covers.push(rule)))?;
        } else if cursor.eat_keyword("releases") {
            if syntax.releases.replace(cursor.releases()?).is_some() {
                return Err(Mistake::new(cursor.since(start), "a scenario has only one `releases` line"));
            }
        } else if cursor.at("=>") || cursor.peek_label() == "under" {
            let step = syntax.steps.last_mut().ok_or_else(|| cursor.expected("a step before its outcome"))?;
            cursor.expectation(step)?;
        } else {
            syntax.steps.push(cursor.step()?);
        }
        cursor.check_limit(start, syntax.steps.len(), limits::STEPS, "steps")?;
        cursor.expect_line_end()
    })?;
    syntax.title = title.filter(|title| !title.is_empty()).map(str::to_owned);
    Ok(syntax)
}

/// What a `.loaders` file holds.
#[derive(Default)]
pub(super) struct DeploymentSyntax {
    pub loaders: Vec<Loader>,
    pub entries: Vec<(Word, Word)>,
}

/// Parses a `.loaders` file.
pub(super) fn deployment(text: &str) -> Result<DeploymentSyntax> {
    let mut syntax = DeploymentSyntax::default();
    statements(text, |cursor| {
        let start = cursor.position();
        if cursor.eat_keyword("loader") {
            syntax.loaders.push(cursor.loader(Dialect::Deployment)?);
            cursor.check_limit(start, syntax.loaders.len(), limits::LOADERS, "loaders")
        } else if cursor.eat_keyword("entry") {
            syntax.entries.push((cursor.class_name()?, cursor.at_loader()?));
            cursor.expect_line_end()
        } else {
            Err(cursor.expected_among(&["loader", "entry"]))
        }
    })?;
    Ok(syntax)
}

/// Reads every statement of a file, and gives its first comment.
fn statements(text: &str, mut statement: impl FnMut(&mut Cursor) -> Result<()>) -> Result<Option<&str>> {
    let mut cursor = Cursor::new(text);
    loop {
        cursor.skip_line_ends();
        if cursor.rest().is_empty() {
            return Ok(cursor.title);
        }
        statement(&mut cursor)?;
    }
}

impl Cursor<'_> {
    fn jar(&mut self) -> Result<Jar> {
        let sealed = self.eat_keyword("sealed");
        self.expect_keyword("jar")?;
        self.set_free_form(true);
        let mut jar = Jar { name: self.label("the jar's name")?, sealed, classes: Vec::new() };
        self.block(|cursor| cursor.class().map(|class| jar.classes.push(class)))?;
        self.set_free_form(false);
        self.expect("}")?;
        Ok(jar)
    }

    fn rule(&mut self) -> Result<Rule> {
        let id = self.label("a rule")?;
        Rule::named(&id).ok_or_else(|| {
            Mistake::unknown("rule", &id, Rule::ALL.iter().map(|rule| rule.id()))
                .help("`loaderspec rules` lists them")
        })
    }

    /// `8`, `8..11`, `11..` or `..11`.
    fn releases(&mut self) -> Result<RangeInclusive<u8>> {
        let word = self.label("a release or a range, such as `8`, `8..11` or `11..`")?;
        let (first, last) = word.split_once("..").unwrap_or((&word, &word));
        let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
        match (bound(first, Profile::RELEASES[0]), bound(last, u8::MAX)) {
            (Some(first), Some(last)) if first <= last => Ok(first..=last),
            _ => {
                Err(Mistake::new(word.span, "this is no range of releases")
                    .help("write `8`, `8..11` or `11..`"))
            }
        }
    }
}
