//! Steps and their expected outcomes.

use loaderspec_model::{ClassName, Ending, Name, Outcome, Profile};

use super::cursor::Cursor;
use crate::scenario::error::{Mistake, Result};
use crate::scenario::syntax::{Action, Expectation, Span, Step, Value, Verb, Word};

/// The words that can begin a line, besides the verbs.
const OTHER_KEYWORDS: [&str; 12] = [
    "define", "call", "replace", "drop", "gc", "unloaded", "under", "jar", "sealed", "loader", "covers",
    "releases",
];

impl Cursor<'_> {
    /// Whether `NAME =` stands here, which makes a variable even of a keyword.
    pub fn at_assignment(&self) -> bool {
        let after = self.rest()[self.peek_label().len()..].trim_start();
        after.starts_with('=') && !after.starts_with("=>")
    }

    pub fn step(&mut self) -> Result<Step> {
        let (start, mut keep) = (self.position(), None);
        if self.at_assignment() {
            keep = Some(self.identifier("a variable")?);
            self.expect("=")?;
        }
        let mut step =
            Step { keep, action: self.action()?, expectations: Vec::new(), span: self.since(start) };
        if self.at("=>") {
            self.expectation(&mut step)?;
        } else if !self.at_line_end() {
            return Err(self.expected("`=>` or the end of the line"));
        }
        Ok(step)
    }

    fn action(&mut self) -> Result<Action> {
        Ok(if let Some(verb) = self.eat_among(&Verb::KEYWORDS) {
            let class = self.class_or_array()?;
            if verb == Verb::New && self.eat("(") {
                self.expect(")")?;
            }
            Action::Ask(verb, class, self.in_loader()?)
        } else if self.eat_keyword("call") {
            let (class, method) = self.member_name()?;
            let arguments = self.parenthesized(Self::argument)?;
            Action::Call { class, method, arguments, loader: self.in_loader()? }
        } else if self.eat_keyword("define") {
            let entry = self.class_name()?;
            let name = if self.eat_keyword("as") { Some(self.class_name()?.text) } else { None };
            self.expect_keyword("from")?;
            Action::Define { entry, name, jar: self.path()?, loader: self.in_loader()? }
        } else if self.eat_keyword("replace") {
            let jar = self.path()?;
            self.expect_keyword("with")?;
            Action::Replace(jar, self.path()?)
        } else if self.eat_keyword("drop") {
            Action::Drop(self.label("a variable or a loader")?)
        } else if self.eat_keyword("gc") {
            Action::Gc
        } else if self.eat_keyword("unloaded") {
            Action::Unloaded(self.class_or_array()?, self.at_loader()?)
        } else {
            let keywords = Verb::KEYWORDS.iter().map(|row| row.0).chain(OTHER_KEYWORDS);
            let mistake = self.expected("a jar, a loader or a step");
            return Err(match self.peek_label() {
                "class" | "interface" => mistake.help("classes stand inside `jar NAME { … }`"),
                "entry" => mistake.help("`entry` belongs in a `.loaders` file"),
                word => mistake.suggest(word, keywords),
            });
        })
    }

    fn in_loader(&mut self) -> Result<Word> {
        self.expect_keyword("in")?;
        self.label("a loader")
    }

    /// `@LOADER`.
    pub fn at_loader(&mut self) -> Result<Word> {
        if !self.eat("@") {
            return Err(self.expected("`@` and the defining loader"));
        }
        self.label("a loader")
    }

    fn argument(&mut self) -> Result<Value> {
        let start = self.position();
        match self.value()? {
            Value::Int(_) | Value::Boolean(_) => {
                Err(Mistake::new(self.since(start), "a step passes only variables, strings and `null`"))
            }
            value => Ok(value),
        }
    }

    /// `=> OUTCOME` or `under PROFILE => OUTCOME`, which is added to the step's expectations.
    pub fn expectation(&mut self, step: &mut Step) -> Result<()> {
        let start = self.position();
        let profiles = if self.eat_keyword("under") {
            self.separated(|cursor| cursor.profile().map(Some))?
        } else {
            vec![None]
        };
        self.expect("=>")?;
        let (ending, loader_span) = self.ending()?;
        let outcome = Outcome { ending, prints: self.prints()? };
        for under in profiles {
            if step.expectations.iter().any(|earlier| earlier.under == under) {
                return Err(Mistake::new(self.since(start), "the step already has this expectation"));
            }
            let place = if under.is_some() { step.expectations.len() } else { 0 };
            step.expectations.insert(place, Expectation { under, outcome: outcome.clone(), loader_span });
        }
        Ok(())
    }

    fn profile(&mut self) -> Result<&'static str> {
        let (name, names) = (self.label("a profile")?, Profile::ALL.map(|profile| profile.name));
        names.into_iter().find(|known| name.text == *known).ok_or_else(|| {
            Mistake::unknown("profile", &name, names).help(format!("the profiles are {}", names.join(", ")))
        })
    }

    /// How a step ends, and the place of the loader if it names one.
    fn ending(&mut self) -> Result<(Ending, Span)> {
        let word = self.peek_label();
        let is_class = self.rest()[word.len()..].trim_start_matches(' ').starts_with(['@', '[']);
        if is_class || self.eat_keyword("instance") {
            let (name, loader) = (self.class_or_array()?, self.at_loader()?);
            let class = ClassName { name, loader: loader.text };
            return Ok((if is_class { Ending::Class(class) } else { Ending::Instance(class) }, loader.span));
        }
        let ending = match self.literal()? {
            Some(Value::Null) => Ending::Null,
            Some(Value::Int(value)) => Ending::Int(value),
            Some(Value::Boolean(value)) => Ending::Boolean(value),
            Some(Value::String(text)) => Ending::String(text),
            _ if self.eat_keyword("ok") => Ending::Ok,
            _ if self.eat_keyword("throws") => Ending::Throws(self.class_name()?.text),
            _ => {
                return Err(self
                    .expected("an outcome")
                    .suggest(word, ["ok", "null", "true", "false", "instance", "throws"])
                    .help("write `ok`, `null`, a literal, `CLASS@LOADER`, `instance CLASS@LOADER` or `throws CLASS`"));
            }
        };
        Ok((ending, Span::default()))
    }

    fn prints(&mut self) -> Result<Vec<Name>> {
        let mut lines = Vec::new();
        if self.at_line_end() {
            return Ok(lines);
        }
        self.expect_keyword("prints")?;
        while lines.is_empty() || !self.at_line_end() {
            if !self.at("\"") {
                return Err(self.expected("a line in quotes"));
            }
            lines.extend(self.string()?.split('\n').map(Name::from));
            self.eat(",");
        }
        Ok(lines)
    }
}
