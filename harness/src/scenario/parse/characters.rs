//! The characters of each kind of token.

/// A set of characters, with a table for ASCII because scanning is most of the parser's work.
pub(in crate::scenario) struct Characters {
    table: [bool; 256],
    beyond_ascii: fn(char) -> bool,
}

impl Characters {
    /// A Java identifier.
    pub const IDENTIFIER: Self = Self::alphanumeric_and("_$", is_letter);
    /// Identifiers and the dots between them.
    pub const DOTTED: Self = Self::alphanumeric_and("_$.", is_letter);
    /// A `lookup` line's pattern.
    pub const PATTERN: Self = Self::alphanumeric_and("_$.*", is_letter);
    /// The name of a loader, a jar, a rule or a profile.
    pub const LABEL: Self = Self::alphanumeric_and("_$.-", is_letter);
    /// A path without quotes.
    pub const PATH: Self = Self::alphanumeric_and(r"_$.-*/\!%&'()+:<=>?@[]^`|~", is_visible);

    const fn alphanumeric_and(others: &str, beyond_ascii: fn(char) -> bool) -> Self {
        let (mut table, mut byte, mut others) = ([false; 256], 0u8, others.as_bytes());
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric();
            byte += 1;
        }
        while let [first, rest @ ..] = others {
            table[*first as usize] = true;
            others = rest;
        }
        Self { table, beyond_ascii }
    }

    /// The longest start of `text` that is all in the set.
    pub fn prefix<'a>(&self, text: &'a str) -> &'a str {
        let mut end = text.bytes().position(|byte| !self.table[usize::from(byte)]).unwrap_or(text.len());
        if text.as_bytes().get(end).is_some_and(|byte| !byte.is_ascii()) {
            let belongs =
                |c: char| if c.is_ascii() { self.table[c as usize] } else { (self.beyond_ascii)(c) };
            end = text.find(|c| !belongs(c)).unwrap_or(text.len());
        }
        &text[..end]
    }
}

fn is_visible(c: char) -> bool {
    !c.is_whitespace() && !c.is_control()
}

/// Anything but typographic punctuation, since scripts need marks and joiners as well as letters.
fn is_letter(c: char) -> bool {
    is_visible(c) && !matches!(c, '\u{2010}'..='\u{205f}' | '\u{feff}')
}
