//! Profiles: which rules and departures are in force, and when classes are unloaded.

use std::fmt;

use crate::catalogue::{Rule, RuleSet};

/// A JVM as the model knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// Its name, such as `hotspot-21`.
    pub name: &'static str,
    /// The Java release, which fixes the class-file versions and the platform's classes.
    pub release: u8,
    /// The rules and departures in force.
    pub rules: RuleSet,
    /// What keeps a class loaded.
    pub unloading: Unloading,
}

/// An unloading policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unloading {
    /// A loader holds all its classes, so they go when it goes (JLS §12.7).
    WithLoader,
    /// A loader holds no class, and a class holds those that it has resolved.
    ClassByClass,
    /// A loader holds its classes with static fields, and a class holds those that it names.
    McDowell,
}

impl Profile {
    /// The HotSpot releases that have a profile, oldest first.
    pub const RELEASES: [u8; 5] = [8, 11, 17, 21, 25];

    /// The letter of the specification.
    pub const JVMS: Self =
        Self { name: "jvms", release: 25, rules: RuleSet::SPECIFICATION, unloading: Unloading::WithLoader };

    /// The profile for when no JVM says otherwise: the newest HotSpot.
    pub const DEFAULT: Self = Self::of_release("hotspot-25", 25);

    /// Every profile.
    pub const ALL: [Self; 8] = [
        Self::JVMS,
        Self::of_release("hotspot-8", 8),
        Self::of_release("hotspot-11", 11),
        Self::of_release("hotspot-17", 17),
        Self::of_release("hotspot-21", 21),
        Self::DEFAULT,
        Self {
            name: "jdk-1.1",
            rules: RuleSet::SPECIFICATION
                .without(Rule::ConstraintField)
                .without(Rule::ConstraintMethod)
                .without(Rule::ConstraintInterfaceMethod)
                .without(Rule::ConstraintOverride)
                .without(Rule::ConstraintImplementation)
                .without(Rule::UnloadingLoader),
            unloading: Unloading::ClassByClass,
            ..Self::JVMS
        },
        Self {
            name: "mcdowell",
            rules: RuleSet::SPECIFICATION.without(Rule::UnloadingLoader),
            unloading: Unloading::McDowell,
            ..Self::JVMS
        },
    ];

    const fn of_release(name: &'static str, release: u8) -> Self {
        Self { name, release, rules: RuleSet::of_hotspot(release), ..Self::JVMS }
    }

    /// The profile of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|profile| profile.name == name)
    }

    /// The profile of a HotSpot release, if it has one.
    pub fn hotspot(release: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|profile| profile.is_hotspot() && profile.release == release)
    }

    /// Whether this describes a HotSpot release.
    pub fn is_hotspot(&self) -> bool {
        self.name.starts_with("hotspot-")
    }

    /// Whether this is `jdk-1.1` or `mcdowell`, which are held only to the scenarios that name them.
    pub fn is_historical(&self) -> bool {
        self.unloading != Unloading::WithLoader
    }

    /// Whether a rule or departure is in force.
    pub const fn has(&self, rule: Rule) -> bool {
        self.rules.contains(rule)
    }

    /// This profile with a rule or departure switched on.
    #[must_use]
    pub const fn with(self, rule: Rule) -> Self {
        Self { rules: self.rules.with(rule), ..self }
    }

    /// This profile with a rule or departure switched off.
    #[must_use]
    pub const fn without(self, rule: Rule) -> Self {
        Self { rules: self.rules.without(rule), ..self }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
