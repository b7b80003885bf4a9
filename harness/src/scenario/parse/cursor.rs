//! The scanner. No word is reserved, so the parser says at each point which kind of token it wants.

use itertools::Itertools;

use super::characters::Characters;
use crate::phrases::list;
use crate::scenario::error::{Mistake, Result, excerpt};
use crate::scenario::limits;
use crate::scenario::syntax::{Span, Word};

/// A position in the source. It always rests on a token, a newline that matters, or the end.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    position: usize,
    /// Where the last token ended.
    previous_end: usize,
    /// Whether newlines are mere space, as they are among classes.
    free_form: bool,
    /// The first `#` comment that was passed.
    pub title: Option<&'a str>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Self { text, position: 0, previous_end: 0, free_form: false, title: None };
        cursor.skip_space();
        cursor
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// From `start` to the end of the last token.
    pub fn since(&self, start: usize) -> Span {
        Span::new(start..self.previous_end.max(start))
    }

    /// Passes over a token of `length` bytes.
    pub fn take(&mut self, length: usize) {
        self.position += length;
        self.previous_end = self.position;
        self.skip_space();
    }

    fn skip_space(&mut self) {
        while let [b' ', ..] = self.bytes() {
            self.position += 1;
        }
        if let [0..b' ' | b'#' | b'/' | 0x80..=0xff, ..] = self.bytes() {
            self.skip_other_space();
        }
    }

    #[inline(never)]
    fn skip_other_space(&mut self) {
        loop {
            self.position += match self.bytes() {
                [b' ' | b'\t' | b'\x0c', ..] => 1,
                [b'\n', ..] if self.free_form => 1,
                [b'#', ..] | [b'/', b'/', ..] => self.line_comment(),
                [b'/', b'*', ..] => match self.rest()[2..].find("*/") {
                    Some(length) => length + 4,
                    None => return,
                },
                [0x80..=0xff, ..] => match self.rest().chars().next() {
                    Some(c) if c.is_whitespace() => c.len_utf8(),
                    _ => return,
                },
                _ => return,
            };
        }
    }

    fn line_comment(&mut self) -> usize {
        let line = self.rest().split('\n').next().unwrap_or_default();
        self.title = self.title.or_else(|| line.strip_prefix('#').map(str::trim));
        line.len()
    }

    /// Sets whether newlines are mere space, from the end of the next token on.
    pub fn set_free_form(&mut self, free_form: bool) {
        self.free_form = free_form;
    }

    // Inlined, the comparison with a literal is a few instructions rather than a call.
    #[inline(always)]
    pub fn at(&self, symbol: &str) -> bool {
        self.bytes().get(..symbol.len()) == Some(symbol.as_bytes())
    }

    #[inline(always)]
    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.at(symbol);
        if found {
            self.take(symbol.len());
        }
        found
    }

    #[inline(always)]
    pub fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected_symbol(symbol)) }
    }

    /// The word ahead, with its dots and hyphens, so that the start of a longer name is never a keyword.
    pub fn peek_label(&self) -> &'a str {
        Characters::LABEL.prefix(self.rest())
    }

    #[inline(always)]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at(keyword) && self.peek_label().len() == keyword.len() && self.eat(keyword)
    }

    #[inline(always)]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected_among(&[keyword])) }
    }

    /// Takes whichever keyword of a table stands here.
    pub fn eat_among<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let word = self.peek_label();
        let &(_, meaning) = table.iter().find(|(keyword, _)| *keyword == word)?;
        self.take(word.len());
        Some(meaning)
    }

    pub fn expect_among<T: Copy>(&mut self, table: &[(&str, T)]) -> Result<T> {
        self.eat_among(table).ok_or_else(|| self.expected_among(&table.iter().map(|row| row.0).collect_vec()))
    }

    /// Takes a token of one kind of character, which an error would call `what`.
    pub fn word(&mut self, what: &str, characters: &Characters) -> Result<Word> {
        let (start, token) = (self.position, characters.prefix(self.rest()));
        if token.is_empty() {
            return Err(self.expected(what));
        }
        self.take(token.len());
        self.check_limit(start, token.len(), limits::TEXT_BYTES, "bytes in a name")?;
        Ok(Word { text: token.into(), span: self.since(start) })
    }

    pub fn label(&mut self, what: &str) -> Result<Word> {
        self.word(what, &Characters::LABEL)
    }

    pub fn identifier(&mut self, what: &str) -> Result<Word> {
        if self.at_digit() {
            return Err(self.expected(what));
        }
        self.word(what, &Characters::IDENTIFIER)
    }

    pub fn at_digit(&self) -> bool {
        self.bytes().first().is_some_and(u8::is_ascii_digit)
    }

    /// Whether a statement outside the classes ends here.
    pub fn at_line_end(&self) -> bool {
        matches!(self.bytes(), [] | [b'\n' | b';' | b'}', ..])
    }

    pub fn expect_line_end(&self) -> Result<()> {
        if self.at_line_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// Moves on to the next statement.
    pub fn skip_line_ends(&mut self) {
        let end = self.previous_end;
        while self.eat("\n") || self.eat(";") {}
        self.previous_end = end;
    }

    /// Items up to the end of the line, with or without commas.
    pub fn until_line_end(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while !self.at_line_end() {
            item(self)?;
            self.eat(",");
        }
        Ok(())
    }

    /// One or more items with commas between them.
    pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Parameters or arguments in their parentheses.
    pub fn parenthesized<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let start = self.position;
        self.expect("(")?;
        let items = if self.at(")") { Vec::new() } else { self.separated(item)? };
        self.expect(")")?;
        self.check_limit(start, items.len(), limits::PARAMETERS, "parameters")?;
        Ok(items)
    }

    /// Reads items from `{` up to the matching `}`, which is left for the caller.
    pub fn block(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let open = self.position;
        self.expect("{")?;
        loop {
            self.skip_line_ends();
            if self.at("}") {
                return Ok(());
            }
            if self.rest().is_empty() {
                return Err(Mistake::new(Span::new(open..open + 1), "this `{` is never closed"));
            }
            item(self)?;
        }
    }

    /// Refuses what was read from `start` on if it takes a count past its limit.
    pub fn check_limit(&self, start: usize, count: usize, limit: usize, what: &str) -> Result<()> {
        if count <= limit {
            return Ok(());
        }
        Err(Mistake::new(self.since(start), format!("too many {what}: the limit is {limit}")))
    }

    /// The mistake of finding something else than `what` here.
    #[cold]
    pub fn expected(&self, what: &str) -> Mistake {
        let at = |length| Span::new(self.position..self.position + length);
        let after_previous = Span::new(self.previous_end..self.previous_end);
        let (span, found) = match (self.rest().chars().next(), self.peek_label()) {
            (None, _) => (after_previous, "the end of the file".to_owned()),
            (Some('\n'), _) => (after_previous, "the end of the line".to_owned()),
            _ if self.at("/*") => (at(2), "a comment that is never closed".to_owned()),
            (Some('"'), _) => (at(1), "a string".to_owned()),
            (Some(c), "") => (at(c.len_utf8()), format!("`{}`", c.escape_debug())),
            (_, word) => (at(word.len()), format!("`{}`", excerpt(word))),
        };
        // A missing semicolon belongs to the line that lacks it.
        Mistake::new(
            if what == "`;`" { after_previous } else { span },
            format!("expected {what}, found {found}"),
        )
    }

    #[cold]
    fn expected_symbol(&self, symbol: &str) -> Mistake {
        self.expected(&format!("`{symbol}`"))
    }

    /// The mistake of finding none of these keywords here.
    #[cold]
    pub fn expected_among(&self, keywords: &[&str]) -> Mistake {
        let quoted = keywords.iter().map(|keyword| format!("`{keyword}`")).collect_vec();
        self.expected(&list(&quoted, "or")).suggest(self.peek_label(), keywords)
    }
}
