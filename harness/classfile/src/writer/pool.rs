//! The constant pool under construction, in which equal constants share one entry.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{LimitError, Literal, Member, Output};
use crate::MemberKind;

pub(super) struct PoolWriter {
    bytes: Vec<u8>,
    /// Each entry's place in `bytes`, which is also its key, and its index.
    entries: HashTable<(Range<usize>, u16)>,
    limit_passed: Option<LimitError>,
}

impl PoolWriter {
    pub fn new() -> Self {
        Self { bytes: Vec::with_capacity(512), entries: HashTable::with_capacity(28), limit_passed: None }
    }

    pub fn utf8(&mut self, text: &str) -> u16 {
        let encoded = simd_cesu8::mutf8::encode(text);
        let length = self.fit(encoded.len(), "bytes in a name or string");
        self.intern(1, |out| {
            out.put(&[length]);
            out.extend_from_slice(&encoded);
        })
    }

    pub fn class(&mut self, name: &str) -> u16 {
        self.text_entry(7, name)
    }

    pub fn member(&mut self, member: Member<'_>) -> u16 {
        let class = self.class(member.class);
        let parts = [self.utf8(member.name), self.utf8(member.descriptor)];
        let name_and_type = self.intern(12, |out| out.put(&parts));
        let tag = match member.kind {
            MemberKind::Field => 9,
            MemberKind::Method => 10,
            MemberKind::InterfaceMethod => 11,
        };
        self.intern(tag, |out| out.put(&[class, name_and_type]))
    }

    pub fn literal(&mut self, literal: Literal<'_>) -> u16 {
        match literal {
            Literal::Int(value) => self.intern(3, |out| out.extend(value.to_be_bytes())),
            Literal::String(text) => self.text_entry(8, text),
            Literal::Class(name) => self.class(name),
            Literal::MethodType(descriptor) => self.text_entry(16, descriptor),
            Literal::MethodHandle(kind, member) => {
                let [high, low] = self.member(member).to_be_bytes();
                self.intern(15, |out| out.extend([kind as u8, high, low]))
            }
        }
    }

    fn text_entry(&mut self, tag: u8, text: &str) -> u16 {
        let text = self.utf8(text);
        self.intern(tag, |out| out.put(&[text]))
    }

    /// Appends an entry, and takes it back if an equal one exists.
    fn intern(&mut self, tag: u8, body: impl FnOnce(&mut Vec<u8>)) -> u16 {
        let start = self.bytes.len();
        self.bytes.push(tag);
        body(&mut self.bytes);
        let (bytes, new) = (&self.bytes, start..self.bytes.len());
        let hash = |range: &Range<usize>| FxBuildHasher.hash_one(&bytes[range.clone()]);
        if let Some(&(_, index)) = self.entries.find(hash(&new), |old| bytes[old.0.clone()] == bytes[start..])
        {
            self.bytes.truncate(start);
            return index;
        }
        let index = self.count();
        self.entries.insert_unique(hash(&new), (new, index), |entry| hash(&entry.0));
        self.fit(self.entries.len() + 1, "constants");
        index
    }

    /// A number as two bytes. If it does not fit, the class is marked as beyond the limit on `what`.
    pub fn fit(&mut self, number: usize, what: &'static str) -> u16 {
        u16::try_from(number).unwrap_or_else(|_| {
            self.limit_passed.get_or_insert(LimitError(what));
            u16::MAX
        })
    }

    pub fn limit_passed(&self) -> Option<LimitError> {
        self.limit_passed
    }

    pub fn count(&self) -> u16 {
        (self.entries.len() + 1) as u16
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
