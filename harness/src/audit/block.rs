//! Turns the orders of all regions into the few `lookup` lines that say the same.

use loaderspec_model::Pattern;

use super::order::Order;
use super::subject::Place;
use crate::scenario::syntax::{self, Loader, Lookup};

/// What the block calls the audited loader.
pub(super) const NAME: &str = "audited";

/// One `lookup` line.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub place: Place,
    pub only: Vec<Pattern>,
    pub except: Vec<Pattern>,
}

impl Line {
    pub fn unfiltered(place: Place) -> Self {
        Self { place, only: Vec::new(), except: Vec::new() }
    }
}

/// The lines for `orders`, of which the first is that of all names and each follows those that enclose it.
pub(super) fn lines(orders: &[Order]) -> Vec<Line> {
    // A sequence of places that has every region's order in it, and the usual order at its end.
    let mut turns: Vec<Place> = Vec::new();
    for order in orders {
        let missing = order.places.len() - embed(&order.places, &turns).len();
        turns.splice(0..0, order.places[..missing].iter().copied());
    }
    let enclosing =
        |inner: usize| orders[..inner].iter().rposition(|outer| outer.region.encloses(&orders[inner].region));
    let enclosing: Vec<_> = (0..orders.len()).map(enclosing).collect();
    (0..turns.len()).flat_map(|turn| lines_of_turn(turn, &turns, orders, &enclosing)).collect()
}

/// The turns that an order takes, as late as can be. Places at its start are left out if turns run out.
fn embed(places: &[Place], turns: &[Place]) -> Vec<usize> {
    let mut earlier = turns.iter().enumerate().rev();
    places
        .iter()
        .rev()
        .map_while(|place| earlier.find(|(_, turn)| *turn == place).map(|(index, _)| index))
        .collect()
}

/// A line has one level of exceptions, so an exception to an exception starts another.
fn lines_of_turn(turn: usize, turns: &[Place], orders: &[Order], enclosing: &[Option<usize>]) -> Vec<Line> {
    let place = turns[turn];
    let mut lines: Vec<Line> = Vec::new();
    // For each region, how often the turn has gone on or off on the way in: it is on if that is odd.
    let mut flips: Vec<usize> = Vec::new();
    for (order, enclosing) in orders.iter().zip(enclosing) {
        let outside = enclosing.map_or(0, |outer| flips[outer]);
        let taken = embed(&order.places, turns);
        let is_repeat = taken.iter().any(|&other| other < turn && turns[other] == place);
        let is_flipped = !is_repeat && taken.contains(&turn) != (outside % 2 == 1);
        flips.push(outside + usize::from(is_flipped));
        if is_flipped {
            lines.resize(lines.len().max(outside / 2 + 1), Line::unfiltered(place));
            let line = &mut lines[outside / 2];
            let patterns = if outside % 2 == 0 { &mut line.only } else { &mut line.except };
            patterns.extend(enclosing.map(|_| order.region.0.clone()));
        }
    }
    lines
}

/// The declaration of the audited loader, whose parent is called `parent`.
pub(super) fn declaration(lines: &[Line], parent: &str) -> Loader {
    let mut loader = Loader { name: NAME.into(), parent: Some(parent.into()), ..Loader::default() };
    if lines == [Place::Parent, Place::Own].map(Line::unfiltered) {
        loader.order = Some(syntax::Order::ParentFirst);
    } else if lines == [Place::Own, Place::Parent].map(Line::unfiltered) {
        loader.order = Some(syntax::Order::ChildFirst);
    } else {
        loader.lookups.extend(lines.iter().map(|Line { place, only, except }| {
            let from = match place {
                Place::Own => None,
                Place::Parent => Some(parent.into()),
                built_in => Some(built_in.word().into()),
            };
            Lookup { from, only: only.clone(), except: except.clone() }
        }));
    }
    loader
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use loaderspec_model::Source;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::audit::regions::Region;

    fn any_order() -> impl Strategy<Value = Vec<Place>> {
        proptest::sample::subsequence(vec![Place::Own, Place::Parent, Place::App], 0..=3).prop_shuffle()
    }

    proptest! {
        #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_lines_give_every_region_its_order(choices in proptest::collection::vec(any_order(), 1..12)) {
            let regions = Region::all(["a/b/c/d".into(), "a/e".into()]).into_iter().take(14);
            let orders = regions.zip(choices.into_iter().cycle()).map(|(region, places)| Order { region, places });
            let orders: Vec<_> = orders.collect();
            let lines = lines(&orders);
            for Order { region, places } in &orders {
                let admits = |line: &&Line| {
                    Source { from: None, only: line.only.clone(), except: line.except.clone() }.admits(&region.class("A"))
                };
                let found: Vec<_> = lines.iter().filter(admits).map(|line| line.place).unique().collect();
                prop_assert_eq!(&found, places);
            }
        }
    }
}
