//! How much stands between the start of a program and some point in it.

use std::cmp::Ordering;

use loaderspec_model::Member;

use crate::check::input::{Catches, Site};

/// The reasons to doubt that a failure at some point ever surfaces. Less doubt sorts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubt {
    /// What the handlers on the way swallow.
    pub catches: Catches,
    /// How many conditions in libraries lie on the way. The application's own do not count, since its
    /// authors mean all of its code to run, while most of a library is there for other users.
    pub conditions: u16,
    /// Whether any condition lies on the way.
    pub is_conditional: bool,
}

/// Handlers for exceptions are everywhere and catch no linkage error, so they count least.
impl Ord for Doubt {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |doubt: &Self| {
            (doubt.catches - Catches::CAST, doubt.conditions, doubt.is_conditional, doubt.catches)
        };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Doubt {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Doubt {
    /// That of code to which no way is known.
    pub const UNREACHED: Self =
        Self { catches: Catches::empty(), conditions: u16::MAX, is_conditional: true };

    /// That of the application's own code when there is no entry point.
    pub const UNORDERED: Self = Self { conditions: 0, ..Self::UNREACHED };

    /// The doubt at a site of a method that starts with this doubt.
    pub(super) fn at(self, site: Site, is_own: bool) -> Self {
        let further = Self { catches: site.catches | self.catches, ..self };
        if site.conditions == 0 { further } else { further.plus(site.conditions.into(), is_own) }
    }

    /// This doubt and more conditions, in the application's own code or in a library.
    pub(super) fn plus(self, conditions: u16, is_own: bool) -> Self {
        let conditions = self.conditions.saturating_add(if is_own { 0 } else { conditions });
        Self { conditions, is_conditional: true, ..self }
    }

    /// The doubt that both of two things happen, with the handlers of this one.
    pub(super) fn and(self, other: Self) -> Self {
        // What happened under a handler for errors may have been an attempt that was meant to fail.
        let is_attempt = !(other.catches - Catches::CAST).is_empty();
        let other_conditions = other.conditions.saturating_add(is_attempt.into());
        Self {
            catches: self.catches,
            conditions: self.conditions.max(other_conditions),
            is_conditional: self.is_conditional || other.is_conditional,
        }
    }
}

/// A point in a program, with the doubt of the likeliest known way there.
#[derive(Clone, Copy, Default)]
pub struct Occasion<'a> {
    pub doubt: Doubt,
    /// There is none for what the launcher or container does.
    pub place: Option<Place<'a>>,
}

/// An instruction of a method.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub method: Member<'a>,
    pub pc: u16,
}

impl Occasion<'_> {
    pub(super) fn outside(doubt: Doubt) -> Self {
        Self { doubt, place: None }
    }

    pub(super) fn plus(self, conditions: u16, is_own: bool) -> Self {
        Self { doubt: self.doubt.plus(conditions, is_own), ..self }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self { doubt: self.doubt.and(other.doubt), ..self }
    }
}
