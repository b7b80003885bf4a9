//! Strings, which are UTF-16 as in Java.

use std::rc::Rc;

use loaderspec_classfile::names;

use super::Data;
use crate::abrupt::confused;
use crate::{Obj, Result, Value, Vm};

impl Vm<'_> {
    /// A new `String`.
    pub fn new_string(&mut self, text: &str) -> Result<Value> {
        let mut units = Vec::with_capacity(text.len());
        if text.is_ascii() {
            units.extend(text.bytes().map(u16::from))
        } else {
            units.extend(text.encode_utf16())
        }
        self.new_text(&units)
    }

    /// A new `String` of exactly these code units.
    pub(crate) fn new_text(&mut self, units: &[u16]) -> Result<Value> {
        self.reserve(2 * units.len())?;
        self.heap.used -= 2 * units.len();
        self.new_data(names::STRING, Data::Text(units.into())).map(Value::from)
    }

    /// The one `String` with this text that literals share.
    pub(crate) fn intern(&mut self, units: &[u16]) -> Result<Obj> {
        let string = match self.heap.interned.get(units) {
            Some(&known) => known.into(),
            None => self.new_text(units)?,
        };
        self.intern_string(string)
    }

    /// `String.intern`.
    pub(crate) fn intern_string(&mut self, string: Value) -> Result<Obj> {
        let (text, object) = (self.text(string)?, string.non_null()?);
        let interned = *self.heap.interned.entry(text).or_insert(object);
        self.pin(interned.into()).non_null()
    }

    /// The code units of a `String`, or a `NullPointerException`.
    pub(crate) fn text(&self, string: Value) -> Result<Rc<[u16]>> {
        if let Data::Text(text) = &self[string.non_null()?].data { Ok(text.clone()) } else { Err(confused()) }
    }

    /// The text of a `String`, with `?` for a lone surrogate as Java's encoders write it.
    pub fn string(&self, string: Value) -> Result<String> {
        Ok(Self::decode(&self.text(string)?))
    }

    pub(crate) fn decode(units: &[u16]) -> String {
        let mut text = String::with_capacity(units.len());
        text.extend(char::decode_utf16(units.iter().copied()).map(|unit| unit.unwrap_or('?')));
        text
    }
}
