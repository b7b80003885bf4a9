//! Telling what the model did, in words.

mod words;

pub use words::Words;
