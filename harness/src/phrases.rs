//! The small phrases of messages.

use std::fmt::Display;

use itertools::Itertools;

/// `1 test`, `2 tests`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With `and` for the conjunction: `a`, `a and b`, `a, b and c`.
pub fn list(items: &[impl Display], conjunction: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.iter().format(", "))
        }
        _ => items.iter().join(""),
    }
}
