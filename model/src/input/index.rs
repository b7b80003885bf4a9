//! Finding a member by its name and descriptor, in a time that hardly grows with the class.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use crate::input::class_file::Declaration;

/// Up to this many members, looking at each is quicker.
const FEW: usize = 8;

/// The places of a class's fields or methods, each after its key and sorted. It fills itself when first needed.
#[derive(Default)]
pub struct Index(OnceLock<Box<[(u16, u16)]>>);

impl Index {
    /// The place of the one declaration with this name and descriptor.
    pub(crate) fn find(&self, declarations: &[Declaration], signature: (&str, &str)) -> Option<u16> {
        let signature_at = |place: u16| declarations[usize::from(place)].signature();
        let mut places = 0..declarations.len() as u16;
        if declarations.len() <= FEW {
            return places.find(|&place| signature_at(place) == signature);
        }
        let entries = self.0.get_or_init(|| {
            let mut entries: Box<[_]> = places.map(|place| (key(signature_at(place)), place)).collect();
            entries.sort_unstable();
            entries
        });
        let wanted = key(signature);
        let alike = entries[entries.partition_point(|entry| entry.0 < wanted)..].iter();
        let mut places = alike.take_while(|entry| entry.0 == wanted).map(|entry| entry.1);
        places.find(|&place| signature_at(place) == signature)
    }
}

/// A descriptor's length tells most overloads apart, and is at hand without its text.
fn key((name, descriptor): (&str, &str)) -> u16 {
    FxBuildHasher.hash_one((name, descriptor.len())) as u16
}
