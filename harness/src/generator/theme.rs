//! Themes: the odds by which a scenario is drawn.
//!
//! With one set of odds for everything, a rule that needs four things to coincide would hardly ever apply.
//! A theme makes a few features likely and the rest unlikely. The weights steer toward the rules that
//! `loaderspec fuzz` reports as the least often hit.

use std::ops::RangeInclusive;

use super::dice::{Dice, Percent};
use super::skew::{SKEWS, Skew};
use crate::scenario::syntax::Access;

/// What a generated method does to the other classes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Call,
    Field,
    Mention,
    Cast,
    Widen,
    Handle,
}

#[derive(Clone)]
pub(super) struct Theme {
    pub name: &'static str,
    /// The length of the chain of loaders over which the classes are spread.
    pub spine: RangeInclusive<usize>,
    /// How many loaders branch off it.
    pub branches: RangeInclusive<usize>,
    pub classes: RangeInclusive<usize>,
    pub interfaces: RangeInclusive<usize>,
    /// How many methods there are for steps to call.
    pub probes: RangeInclusive<usize>,
    pub uses: &'static [(usize, Use)],
    /// That a class lies further down the chain than its supertypes.
    pub spread: Percent,
    /// That the last loader of the chain has only probes, which then all reach into other loaders.
    pub apart: Percent,
    /// That a class has a package of its own.
    pub other_package: Percent,
    /// Whether the first class has package members and the second shares its package. Overriding through a
    /// method in between needs that.
    pub two_in_a_package: bool,
    pub declares_method: Percent,
    pub declares_field: Percent,
    pub is_static: Percent,
    /// That a member is not public.
    pub restricted: Percent,
    /// What it is instead.
    pub restrictions: &'static [(usize, Access)],
    /// That a member's type is one of the classes that loaders tend to duplicate.
    pub token: Percent,
    pub initializer: Percent,
    /// That a probe is a method of the hierarchy, or of a subclass.
    pub inside: Percent,
    pub nest: Percent,
    /// That a loader has a copy of some class of another.
    pub copy: Percent,
    /// That a class is changed after the code that uses it was written.
    pub skew: Percent,
    pub skews: &'static [(usize, Skew)],
    /// That a class is missing at first.
    pub withheld: Percent,
    /// That a loader has `lookup` lines.
    pub graph: Percent,
    pub misbehaves: Percent,
    /// That jars are replaced, or classes defined directly.
    pub swap: Percent,
    /// Whether loaders are dropped and collected.
    pub collects: bool,
}

const MIXED: Theme = Theme {
    name: "a bit of everything",
    spine: 1..=3,
    branches: 0..=1,
    classes: 1..=3,
    interfaces: 0..=2,
    probes: 2..=4,
    uses: &[(5, Use::Call), (4, Use::Field), (2, Use::Mention), (2, Use::Cast), (1, Use::Widen)],
    spread: 40,
    apart: 40,
    other_package: 25,
    two_in_a_package: false,
    declares_method: 55,
    declares_field: 35,
    is_static: 35,
    restricted: 8,
    restrictions: &[(2, Access::Package), (2, Access::Protected), (1, Access::Private)],
    token: 35,
    initializer: 15,
    inside: 15,
    nest: 0,
    copy: 12,
    skew: 3,
    skews: &SKEWS,
    withheld: 4,
    graph: 12,
    misbehaves: 4,
    swap: 6,
    collects: false,
};

const CALLS: &[(usize, Use)] = &[(1, Use::Call)];
const MEMBERS: &[(usize, Use)] = &[(1, Use::Call), (1, Use::Field)];

const CONSTRAINTS: Theme = Theme {
    name: "loader constraints",
    spine: 2..=4,
    branches: 0..=2,
    uses: &[(3, Use::Call), (2, Use::Field)],
    spread: 60,
    apart: 90,
    token: 90,
    declares_method: 70,
    declares_field: 60,
    restricted: 2,
    copy: 5,
    skew: 1,
    graph: 25,
    ..MIXED
};

#[rustfmt::skip]
const THEMES: [(usize, Theme); 20] = [
    (8, MIXED),
    (8, Theme {
        name: "delegation", spine: 1..=4, branches: 1..=4, probes: 0..=2, declares_method: 20,
        declares_field: 10, copy: 35, graph: 60, misbehaves: 30, swap: 20, ..MIXED
    }),
    (10, Theme {
        name: "deriving classes", classes: 2..=4, interfaces: 1..=3, probes: 0..=2, declares_field: 10,
        skew: 30, swap: 35, misbehaves: 10, ..MIXED
    }),
    (14, CONSTRAINTS),
    (12, Theme {
        name: "constraints from overriding", classes: 1..=3, interfaces: 1..=3, probes: 0..=2, uses: CALLS,
        is_static: 3, declares_field: 0, apart: 0, spread: 70, ..CONSTRAINTS
    }),
    (8, Theme {
        name: "constraints from default methods", spine: 2..=3, branches: 0..=0, classes: 1..=3, interfaces: 2..=3,
        probes: 0..=1, uses: CALLS, is_static: 0, declares_field: 0, restricted: 10, apart: 0, graph: 5, ..CONSTRAINTS
    }),
    (5, Theme {
        name: "two classes of one name", spine: 1..=2, branches: 1..=2, classes: 1..=2, interfaces: 0..=1,
        uses: &[(1, Use::Cast)], declares_method: 10, declares_field: 10, spread: 70, apart: 0, ..MIXED
    }),
    (8, Theme {
        name: "overriding", classes: 3..=5, interfaces: 0..=1, uses: CALLS, other_package: 45, spread: 20,
        declares_method: 80, declares_field: 0, is_static: 2, restricted: 50, token: 5, inside: 40, apart: 10,
        ..MIXED
    }),
    (6, Theme {
        name: "overriding with package access", classes: 3..=5, interfaces: 0..=0, uses: CALLS, other_package: 45,
        spine: 1..=2, spread: 15, apart: 0, declares_method: 90, declares_field: 0, is_static: 0, restricted: 35,
        restrictions: &[(1, Access::Package)], two_in_a_package: true, token: 5, inside: 30, ..MIXED
    }),
    (4, Theme {
        name: "protected members", classes: 2..=3, interfaces: 0..=0, uses: MEMBERS, other_package: 45,
        declares_field: 50, is_static: 15, restricted: 80, restrictions: &[(1, Access::Protected)], token: 5,
        inside: 90, ..MIXED
    }),
    (2, Theme {
        name: "final methods", classes: 2..=4, probes: 0..=2, declares_method: 85, declares_field: 10,
        is_static: 15, restricted: 35, skew: 35, skews: &[(1, Skew::MemberFinal)], ..MIXED
    }),
    (3, Theme {
        name: "classes that become interfaces", spine: 2..=2, classes: 1..=2, interfaces: 0..=1, uses: CALLS,
        apart: 100, declares_method: 90, is_static: 60, skew: 40, skews: &[(1, Skew::Kind)], ..MIXED
    }),
    (11, Theme {
        name: "default methods", classes: 1..=3, interfaces: 2..=4, uses: CALLS, declares_field: 0,
        is_static: 4, restricted: 15, token: 10, ..MIXED
    }),
    (7, Theme {
        name: "access", classes: 2..=4, interfaces: 0..=1, uses: MEMBERS, declares_field: 50, restricted: 70,
        token: 5, inside: 60, skew: 6, ..MIXED
    }),
    (3, Theme {
        name: "nests", uses: MEMBERS, spread: 8, other_package: 5, declares_field: 60, restricted: 80, token: 5,
        restrictions: &[(1, Access::Private)], apart: 5, inside: 30, nest: 100, ..MIXED
    }),
    (8, Theme {
        name: "initialisation", classes: 2..=4, interfaces: 0..=3, spread: 10, declares_field: 60, is_static: 70,
        token: 10, initializer: 80, restricted: 2, ..MIXED
    }),
    (7, Theme {
        name: "verification and casts", classes: 2..=4, uses: &[(3, Use::Widen), (3, Use::Cast), (1, Use::Call)],
        branches: 0..=2, copy: 25, withheld: 25, ..MIXED
    }),
    (6, Theme {
        name: "changing classes", branches: 0..=2, copy: 25, skew: 15, withheld: 50, swap: 70, ..MIXED
    }),
    (3, Theme { name: "failing loaders", misbehaves: 60, ..MIXED }),
    (4, Theme {
        name: "method handles", uses: &[(4, Use::Handle), (1, Use::Call)], declares_field: 50, restricted: 20,
        token: 60, inside: 35, ..MIXED
    }),
];

#[rustfmt::skip]
const COLLECTING: [Theme; 2] = [
    Theme {
        name: "unloading", spine: 2..=3, branches: 0..=2, uses: &[(5, Use::Field), (1, Use::Call), (1, Use::Mention)],
        declares_field: 70, is_static: 60, token: 10, restricted: 0, graph: 30, collects: true, ..MIXED
    },
    Theme { name: "constraints and unloading", spine: 2..=3, branches: 1..=2, probes: 1..=2, graph: 15,
        collects: true, ..CONSTRAINTS },
];

impl Theme {
    pub fn draw(dice: &mut Dice, collects: bool) -> Self {
        if collects { dice.pick(&COLLECTING).clone() } else { dice.weighted(&THEMES) }
    }
}
