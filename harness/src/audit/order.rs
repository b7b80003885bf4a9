//! Infers where a loader looks for a class, and in which order, by offering it the class in several places.

use anyhow::Result;
use itertools::Itertools;

use super::breach::Breach;
use super::jars::Entries;
use super::regions::Region;
use super::subject::{Place, Subject};

/// The places where a generated class can be put.
const PLACES: [Place; 3] = [Place::Own, Place::Parent, Place::App];

/// Where a loader looks for the names of one region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Order {
    pub region: Region,
    pub places: Vec<Place>,
}

/// The classes that `place` holds. Each region has a class for each place, and one for each two.
pub(super) fn entries(regions: &[Region], place: Place) -> Entries {
    let mut entries = Entries::default();
    for region in regions {
        for other in PLACES {
            entries.marked_class(&probe(region, &[place, other]), place.word());
        }
    }
    entries
}

/// Asks the current loader for the classes of [`entries`], and for one that is nowhere.
pub(super) fn infer(subject: &mut Subject, regions: &[Region]) -> Result<Vec<Order>> {
    let mut orders: Vec<Order> = Vec::new();
    for region in regions {
        let usual = orders.first().filter(|_| subject.recurses()).map(|usual| usual.places.clone());
        orders.push(Order {
            region: region.clone(),
            places: usual.map_or_else(|| places(subject, region), Ok)?,
        });
    }
    // A cache that keeps only recent classes has forgotten the first ones by now.
    if let Some(first) = orders.iter().find(|order| order.has_own_path()) {
        subject.load_class(&probe(&first.region, &[Place::Own]))?;
    }
    Ok(orders)
}

fn places(subject: &mut Subject, region: &Region) -> Result<Vec<Place>> {
    let mut winner = |places: &[Place]| source(subject, &probe(region, places), places);
    winner(&[])?;
    let mut places: Vec<Place> = Vec::new();
    for place in PLACES {
        if winner(&[place])? == Some(place) {
            let mut losses = 0;
            for &rival in &places {
                losses += usize::from(winner(&[rival, place])? == Some(rival));
            }
            places.insert(losses, place);
        }
    }
    Ok(places)
}

/// The place whose class file the loader uses for a name that `holders` have.
fn source(subject: &mut Subject, name: &str, holders: &[Place]) -> Result<Option<Place>> {
    let definer = subject.load_class(name)?.definer_of(name);
    // Only a direct second request reaches the loader: the JVM would answer it from its record.
    subject.load_class(name)?;
    if definer != Some(Place::Own) || holders == [Place::Own] {
        return Ok(definer);
    }
    let origin = subject.origin(name)?.as_deref().and_then(Place::parse).unwrap_or(Place::Own);
    if origin != Place::Own {
        subject.breaches.push(Breach::Copied(name.into(), origin));
    }
    Ok(Some(origin))
}

/// The name of the class that is in just these places.
fn probe(region: &Region, places: &[Place]) -> String {
    let places = places.iter().sorted().dedup().map(|place| format!("{place:?}")).join("And");
    region.class(&format!("In{}", if places.is_empty() { "NoPlace" } else { &places }))
}

impl Order {
    pub fn has_own_path(&self) -> bool {
        self.places.contains(&Place::Own)
    }

    /// Which of its own path and its parent it tries first.
    pub fn first_of_own_and_parent(&self) -> Option<Place> {
        self.places.iter().copied().find(|&place| place != Place::App)
    }

    /// The places as a phrase.
    pub fn phrase(places: &[Place]) -> String {
        if places.is_empty() { "nothing".to_owned() } else { places.iter().join(", then ") }
    }
}
