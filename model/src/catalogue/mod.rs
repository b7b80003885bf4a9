//! The catalogue of rules and of HotSpot's departures from them.

use std::fmt;

/// Declares [`Rule`]. An entry is a variant, its id, its authority, the HotSpot releases that show it
/// if it is a departure, and its statement.
macro_rules! catalogue {
    ($($variant:ident $id:literal $authority:literal $([$($release:literal),*])? $statement:literal)+) => {
        /// A rule of the specification, or a departure from one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $(#[doc = $statement] $variant,)+
        }

        impl Rule {
            /// Every rule, in the order of the specification, and then every departure.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// The stable id, such as `constraint.method`.
            pub const fn id(self) -> &'static str {
                match self { $(Self::$variant => $id,)+ }
            }

            /// What it says, in one sentence.
            pub const fn statement(self) -> &'static str {
                match self { $(Self::$variant => $statement,)+ }
            }

            /// The section that requires the rule, or that the departure departs from.
            pub const fn authority(self) -> &'static str {
                match self { $(Self::$variant => $authority,)+ }
            }

            /// The HotSpot releases that show a departure when they run without flags. A rule has none.
            pub const fn releases(self) -> &'static [u8] {
                match self { $(Self::$variant => &[$($($release),*)?],)+ }
            }
        }
    };
}

mod entries;

pub use entries::Rule;

impl Rule {
    /// The edition of the JVMS, the JLS and the API that the authorities refer to.
    pub const EDITION: &str = "Java SE 25";

    /// The rule or departure with this id.
    pub fn named(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.id() == id)
    }

    /// Whether this is something that HotSpot does although the specification says otherwise.
    pub const fn is_departure(self) -> bool {
        matches!(self.id().as_bytes().first_chunk(), Some(b"hotspot."))
    }

    /// The part of the id before the dot.
    pub fn family(self) -> &'static str {
        self.id().split_once('.').map_or(self.id(), |(family, _)| family)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

/// A set of rules and departures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSet([u64; WORDS]);

const WORDS: usize = Rule::ALL.len().div_ceil(64);

impl RuleSet {
    /// Every rule and no departure.
    pub const SPECIFICATION: Self = Self::of_hotspot(0);

    /// Every rule, and the departures of one release.
    pub(crate) const fn of_hotspot(release: u8) -> Self {
        let (mut set, mut rules) = (Self([0; WORDS]), Rule::ALL);
        while let [rule, rest @ ..] = rules {
            let (mut in_force, mut releases) = (!rule.is_departure(), rule.releases());
            while let [first, rest @ ..] = releases {
                in_force |= *first == release;
                releases = rest;
            }
            if in_force {
                set = set.with(*rule);
            }
            rules = rest;
        }
        set
    }

    /// Whether `rule` is a member.
    pub const fn contains(self, rule: Rule) -> bool {
        self.0[rule as usize / 64] & (1 << (rule as usize % 64)) != 0
    }

    /// This set and `rule`.
    #[must_use]
    pub const fn with(mut self, rule: Rule) -> Self {
        self.0[rule as usize / 64] |= 1 << (rule as usize % 64);
        self
    }

    /// This set but for `rule`.
    #[must_use]
    pub const fn without(mut self, rule: Rule) -> Self {
        self.0[rule as usize / 64] &= !(1 << (rule as usize % 64));
        self
    }

    /// The members, in the catalogue's order.
    pub fn iter(self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(move |&rule| self.contains(rule))
    }
}

impl FromIterator<Rule> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Rule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::default(), Self::with)
    }
}
