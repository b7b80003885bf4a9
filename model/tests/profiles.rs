//! Profiles and their sets of rules.

use loaderspec_model::{Profile, Rule, RuleSet, Unloading};

#[test]
fn each_rule_has_a_place_of_its_own_in_a_set() {
    let all: RuleSet = Rule::ALL.iter().copied().collect();
    for &rule in Rule::ALL {
        assert!(RuleSet::default().with(rule).iter().eq([rule]), "{rule}");
        assert!(all.without(rule).iter().eq(all.iter().filter(|&other| other != rule)), "{rule}");
    }
}

#[test]
fn a_hotspot_profile_has_every_rule_and_the_departures_of_its_release() {
    for release in Profile::RELEASES {
        let profile = Profile::hotspot(release).unwrap();
        assert_eq!(profile.to_string(), format!("hotspot-{release}"));
        for &rule in Rule::ALL {
            assert_eq!(rule.is_departure(), rule.family() == "hotspot");
            assert_eq!(profile.has(rule), !rule.is_departure() || rule.releases().contains(&release));
        }
    }
    assert_eq!(Profile::hotspot(9), None);
}

#[test]
fn the_historical_profiles_differ_from_the_specification_only_as_the_papers_say() {
    let mcdowell = Profile::named("mcdowell").unwrap();
    assert_eq!(mcdowell.unloading, Unloading::McDowell);
    assert_eq!(mcdowell.rules, Profile::JVMS.without(Rule::UnloadingLoader).rules);
    assert_eq!(mcdowell.with(Rule::UnloadingLoader).rules, RuleSet::SPECIFICATION);

    let old = Profile::named("jdk-1.1").unwrap();
    assert_eq!(old.unloading, Unloading::ClassByClass);
    let mut lacking = mcdowell.rules.iter().filter(|&rule| !old.has(rule)).peekable();
    assert!(lacking.peek().is_some() && lacking.all(|rule| rule.family() == "constraint"));
}
