//! Finding a member by its name and descriptor, in a time that hardly grows with the class.

use std::sync::OnceLock;

use crate::input::class_file::Declaration;

/// Up to this many members, looking at each is quicker.
const FEW: usize = 16;

/// The order of a class's fields or methods by name and descriptor. It fills itself when first needed.
#[derive(Default)]
pub struct Index(OnceLock<Box<[u16]>>);

impl Index {
    /// The place of the one declaration with this name and descriptor.
    pub(crate) fn find(&self, declarations: &[Declaration], signature: (&str, &str)) -> Option<u16> {
        let signature_at = |&place: &u16| declarations[usize::from(place)].signature();
        let mut places = 0..declarations.len() as u16;
        if declarations.len() <= FEW {
            return places.find(|place| signature_at(place) == signature);
        }
        let order = self.0.get_or_init(|| {
            let mut order: Box<[u16]> = places.collect();
            order.sort_unstable_by_key(|place| rank(signature_at(place)));
            order
        });
        order
            .binary_search_by_key(&rank(signature), |place| rank(signature_at(place)))
            .ok()
            .map(|at| order[at])
    }
}

/// Lengths settle most comparisons without a look at the text.
fn rank<'a>((name, descriptor): (&'a str, &'a str)) -> (usize, usize, &'a str, &'a str) {
    (name.len(), descriptor.len(), name, descriptor)
}
