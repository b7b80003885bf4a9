//! The catalogue against the written cases: each rule is covered, and each is needed.

use std::fs;
use std::sync::LazyLock;

use loaderspec::corpus::Corpus;
use loaderspec::engine::model::derive;
use loaderspec::model::{Profile, Rule, RuleSet};
use loaderspec::plan::Plan;
use loaderspec::scenario::Scenario;
use loaderspec::verdict::depends_on_choice;

use crate::support::{Exits, assert_contains, loaderspec, root};

struct Written {
    name: String,
    scenario: Scenario,
    plan: Plan,
}

static CASES: LazyLock<Vec<Written>> = LazyLock::new(|| {
    let cases = Corpus::standard().written().unwrap().into_iter().map(|case| {
        let (scenario, plan) = case.load().unwrap();
        Written { name: case.name().into_owned(), scenario, plan }
    });
    cases.collect()
});

impl Written {
    fn profiles(&self) -> impl Iterator<Item = Profile> {
        let runs = |p: &Profile| self.plan.releases.contains(&p.release);
        Profile::ALL.into_iter().filter(runs).filter(|&p| !p.is_historical() || self.scenario.names(p))
    }

    /// Whether the model, following `rules`, does what the case expects under `profile`.
    fn passes(&self, profile: Profile, rules: Profile) -> bool {
        let trace = derive(&self.plan, rules).trace;
        let mut steps = self.scenario.steps().iter().zip(&trace.outcomes);
        trace.stop.is_none()
            && steps.all(|(step, outcome)| step.expectation(profile).is_none_or(|e| e == outcome))
    }
}

#[test]
fn every_case_holds_under_every_profile() {
    let failing = CASES.iter().flat_map(|case| {
        case.profiles().filter(|&p| !case.passes(p, p)).map(move |p| format!("{} under {p}", case.name))
    });
    assert_eq!(failing.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_covers_line_is_borne_out_by_the_derivation() {
    let mut faults = Vec::new();
    for case in CASES.iter() {
        let with_flags = Profile::DEFAULT.with(Rule::NullCheckFirst).with(Rule::FoldsFinalFields);
        let applied: RuleSet =
            case.profiles().chain([with_flags]).flat_map(|p| derive(&case.plan, p).rules().iter()).collect();
        let claims = case.scenario.covers();
        faults.extend(claims.is_empty().then(|| format!("{} has no covers line", case.name)));
        let unfounded = claims.iter().filter(|&&rule| !applied.contains(rule));
        faults.extend(unfounded.map(|rule| format!("{} does not apply {rule}", case.name)));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn switching_off_any_rule_fails_a_case_that_covers_it() {
    let is_needed = |rule: Rule| {
        // A departure that only flags bring out is in no profile, so it has to be switched on.
        let switched = |p: Profile| {
            if Profile::ALL.iter().any(|p| p.has(rule)) { p.without(rule) } else { p.with(rule) }
        };
        let mut covering = CASES.iter().filter(|case| case.scenario.covers().contains(&rule));
        covering.any(|case| case.profiles().any(|p| !case.passes(p, switched(p))))
    };
    let idle: Vec<_> = Rule::ALL.iter().filter(|&&rule| !is_needed(rule)).map(|rule| rule.id()).collect();
    assert_eq!(idle, [""; 0]);
}

#[test]
fn each_departure_shows_on_each_of_its_releases() {
    let mut faults = Vec::new();
    for profile in Profile::ALL {
        for departure in profile.rules.iter().filter(|rule| rule.is_departure()) {
            let mut runnable = CASES.iter().filter(|case| case.profiles().any(|p| p == profile));
            let shows = |case: &Written| {
                case.scenario.covers().contains(&departure)
                    && !case.passes(profile, profile.without(departure))
            };
            faults.extend((!runnable.any(shows)).then(|| format!("no case shows {departure} on {profile}")));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_page_of_rules_is_current() {
    let page = fs::read_to_string(root().join("docs/rules.md")).unwrap();
    let current = loaderspec(["rules", "--format", "markdown"]).exits(0).stdout;
    let stale = "docs/rules.md is stale: run `cargo run -- rules --format markdown > docs/rules.md`";
    // A new case needs no registration, so the page may lag in its last column, the cases.
    let rules =
        |page: &str| page.lines().map(|line| line.split(" | ").take(3).collect()).collect::<Vec<String>>();
    assert!(rules(&page) == rules(&current), "{stale}");
}

#[test]
fn a_rule_is_listed_with_its_section_and_cases() {
    let listed = loaderspec(["rules", "constraint.method"]).exits(0).stdout;
    assert_contains(&listed, "constraint.method (JVMS §5.4.3.3)");
    assert_contains(&listed, " constraint/method");
    assert_contains(&loaderspec(["rules", "constraint.methd"]).exits(2).stderr, "`constraint.method`");
}

#[test]
fn no_case_depends_on_the_order_in_which_hotspot_takes_methods() {
    let depends =
        |case: &&Written| case.profiles().any(|p| p.is_hotspot() && depends_on_choice(&case.plan, p));
    assert_eq!(CASES.iter().filter(depends).map(|case| &case.name).collect::<Vec<_>>(), [""; 0]);
}
