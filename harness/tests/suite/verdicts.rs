//! Each choice that the specification leaves open explains the run that needs it, and no other.
//!
//! In these scenarios the outcomes after `=>` are what a JVM is supposed to have done.

use loaderspec::engine::model::{derive, derive_with_log};
use loaderspec::model::{Event, LoaderId, Profile, Rule};
use loaderspec::scenario::Scenario;
use loaderspec::trace::{Stop, Trace};
use loaderspec::verdict::{Verdict, depends_on_choice, judge};

use crate::support::assert_contains;

/// Judges the outcomes of `text`. A line of the log is a step's number, a loader, and the name that it was asked for.
fn verdict_under(profile: &str, text: &str, log: &[(usize, &str, &str)]) -> Verdict {
    let scenario = Scenario::parse("observed.scenario", text).unwrap();
    let (plan, profile) = (scenario.compile().unwrap(), Profile::named(profile).unwrap());
    let outcomes = scenario.steps().iter().map(|step| step.expectation(profile).unwrap().clone());
    let mut events = vec![Vec::new(); plan.steps.len()];
    for &(step, loader, name) in log {
        let loader = plan.loaders.iter().position(|declared| declared.name == loader).unwrap();
        events[step - 1].push(Event::Request(name.replace('.', "/").into(), LoaderId(loader)));
    }
    judge(&plan, profile, &Trace { outcomes: outcomes.collect(), log: Some(events), ..Trace::default() })
}

fn verdict(text: &str, log: &[(usize, &str, &str)]) -> Verdict {
    verdict_under("hotspot-25", text, log)
}

#[track_caller]
fn assert_permitted(verdict: Verdict, because: &[&str]) {
    let Verdict::Permitted(explanation) = verdict else { panic!("not permitted: {verdict:?}") };
    assert_eq!(explanation.choices.len(), because.len(), "{explanation}");
    explanation.to_string().lines().zip(because).for_each(|(line, part)| assert_contains(line, part));
}

#[track_caller]
fn assert_violates(verdict: Verdict, step: usize, rule: Rule) {
    let Verdict::Violation(violation) = verdict else { panic!("no violation: {verdict:?}") };
    assert_eq!((violation.step + 1, violation.rule), (step, Some(rule)));
}

fn is_open(text: &str) -> bool {
    depends_on_choice(&Scenario::parse("open.scenario", text).unwrap().compile().unwrap(), Profile::DEFAULT)
}

const MENTIONS: &str = "
    jar code {
      class p.Field {} class p.Named {} class p.Typed {} class p.Passed {} class p.Stranger {}
      class p.Main {
        p.Field field;
        static void unused() { Object c = p.Named[].class; Object t = methodtype void(p.Typed); p.Passed p = p.Main.m(); }
      }
    }
    loader one { path code }
    loader two { path code }
    load p.Main in one => p.Main@one";

#[test]
fn a_class_that_is_mentioned_may_be_loaded_early() {
    for name in ["p.Field", "p.Named", "p.Typed", "p.Passed"] {
        let text = format!("{MENTIONS}\nloaded {name} in one => {name}@one");
        let early = verdict(&text, &[(1, "one", "p.Main"), (1, "one", name)]);
        assert_permitted(early, &[&format!("step 1: it asked one for {name} early")]);
        assert_violates(verdict(&text, &[(1, "one", "p.Main")]), 2, Rule::LoadingInitiating);
    }
}

#[test]
fn a_class_that_no_class_of_the_loader_mentions_may_not() {
    for (name, loader) in [("p.Stranger", "one"), ("p.Field", "two")] {
        let text = format!("{MENTIONS}\nloaded {name} in {loader} => {name}@{loader}");
        assert_violates(
            verdict(&text, &[(1, "one", "p.Main"), (1, loader, name)]),
            2,
            Rule::LoadingInitiating,
        );
    }
}

#[test]
fn a_recorded_loader_may_not_be_asked_again() {
    let text = format!("{MENTIONS}\nrequests p.Main in one => 2");
    assert!(matches!(verdict(&text, &[(1, "one", "p.Main"), (1, "one", "p.Main")]), Verdict::Violation(_)));
}

#[test]
fn the_classes_of_the_jdk_may_be_asked_for_at_any_time() {
    let text = format!("{MENTIONS}\nrequests String in two => 1");
    assert_permitted(verdict(&text, &[(1, "two", "java.lang.String")]), &["it asked two for String early"]);
}

const LATE: &str = "
    jar code { class p.Main { static void run() { Object c = p.Late.class; } } }
    jar later { class p.Late {} }
    loader one { path code }
    link p.Main in one => p.Main@one
    define p.Late from later in one => p.Late@one
    call p.Main.run() in one => throws NoClassDefFoundError";

#[test]
fn the_failure_of_an_early_load_may_surface_at_the_point_of_use() {
    let early = verdict(LATE, &[(1, "one", "p.Main"), (1, "one", "p.Late")]);
    assert_permitted(early, &["step 1: it asked one for p.Late early", "step 3: it reported the failure"]);
    assert!(matches!(verdict(LATE, &[(1, "one", "p.Main")]), Verdict::Violation(_)));
}

const TWO_TOKENS: &str = "
    jar api {
      class p.A {} class p.B {}
      class p.Sink { static void take(p.A a) {} static void both(p.A a, p.B b) {} void first(p.A a) {} void second(p.B b) {} }
    }
    jar extension {
      class p.A {} class p.B {}
      class q.One { static void run() { p.A a = null; p.Sink.take(a); } }
      class q.Both { static void run() { p.A a = null; p.B b = null; p.Sink.both(a, b); } }
      class q.Sub extends p.Sink { void first(p.A a) {} void second(p.B b) {} }
    }
    loader host { path api }
    loader plugin { parent host; order child-first; path extension }";

#[test]
fn a_load_may_come_before_the_constraint_that_would_have_refused_it() {
    let text = format!(
        "{TWO_TOKENS}
        load p.Sink in plugin => p.Sink@host
        load p.A in plugin => p.A@plugin
        call q.One.run() in plugin => throws LinkageError
        loaded p.A in host => p.A@host"
    );
    let early = verdict(&text, &[(3, "plugin", "q.One"), (3, "host", "p.A")]);
    assert_permitted(early, &["step 3: it asked host for p.A early"]);
}

#[test]
fn resolving_or_preparing_early_may_refuse_a_later_load() {
    let refused = "load p.A in host => p.A@host\nload p.A in plugin => throws LinkageError";
    let after = |steps: &str| verdict(&format!("{TWO_TOKENS}\n{steps}\n{refused}"), &[]);
    let resolved = after("load q.One in plugin => q.One@plugin\nload p.Sink in plugin => p.Sink@host");
    assert_permitted(
        resolved,
        &["it linked early, so plugin and host must agree on p.A, since q.One@plugin"],
    );
    assert_permitted(after("load q.Sub in plugin => q.Sub@plugin"), &["since q.Sub@plugin overrides"]);
    // Resolving the call would have needed a request for p.Sink.
    assert!(matches!(after("load q.One in plugin => q.One@plugin"), Verdict::Violation(_)));
}

#[test]
fn a_reference_that_does_not_mention_the_name_refuses_nothing() {
    let steps = "
        load q.One in plugin => q.One@plugin
        load p.Sink in plugin => p.Sink@host
        load p.B in host => p.B@host
        load p.B in plugin => throws LinkageError";
    assert!(matches!(verdict(&format!("{TWO_TOKENS}{steps}"), &[]), Verdict::Violation(_)));
}

fn after_a_refusal(refused: &str) -> String {
    format!(
        "{TWO_TOKENS}
        load p.B in host => p.B@host
        load p.B in plugin => p.B@plugin
        {refused} => throws LinkageError
        load p.A in host => p.A@host
        load p.A in plugin => p.A@plugin"
    )
}

#[test]
fn the_names_of_a_descriptor_may_be_constrained_in_any_order() {
    let text = after_a_refusal("call q.Both.run() in plugin");
    assert_permitted(verdict(&text, &[]), &["step 3: it constrained p.B before earlier types"]);
    assert!(!is_open(&text));
}

#[test]
fn the_order_of_overrides_is_open_in_every_profile() {
    let text = after_a_refusal("link q.Sub in plugin");
    assert_eq!(verdict(&text, &[]), Verdict::Pass);
    assert!(is_open(&text));
}

const TWO_METHODS: &str = "
    jar code {
      class p.Main {
        static p.First first() { return \"text\"; }
        static void harmless() {}
        static p.Second second() { return \"text\"; }
        static int third() { return \"text\"; }
      }
    }
    loader one { path code }";

#[test]
fn the_order_of_verification_is_open_in_every_profile() {
    let second = format!(
        "{TWO_METHODS}\nlink p.Main in one => throws NoClassDefFoundError\nrequests p.Second in one => 1"
    );
    let asked = |name| [(1, "one", "p.Main"), (1, "one", "java.lang.Object"), (1, "one", name)];
    assert_eq!(verdict(&second, &[]), Verdict::Pass);
    assert_eq!(verdict(&second, &asked("p.Second")), Verdict::Pass);
    assert!(
        matches!(verdict(&second, &asked("p.First")), Verdict::Violation(_)),
        "the log rules that order out"
    );
    assert_eq!(
        verdict(&format!("{TWO_METHODS}\nlink p.Main in one => throws VerifyError"), &[]),
        Verdict::Pass
    );
    assert!(is_open(&second));
}

#[test]
fn any_error_that_applies_may_be_reported() {
    let text = "
        jar code { package final class p.Last {} class q.Sub extends p.Last {} }
        loader one { path code }
        load q.Sub in one => throws IllegalAccessError";
    assert_permitted(verdict(text, &[]), &["it reported that of derivation.supertype-access"]);
}

#[test]
fn resolution_may_pick_any_abstract_superinterface_method() {
    let text = "
        jar near { class p.T {} interface p.Near { void m(p.T t); } }
        jar far { class p.T {} interface p.Far { void m(p.T t); } }
        jar user {
          class p.T {}
          interface q.Both extends p.Near, p.Far {}
          class q.Main { static void run() { q.Both b = null; p.T t = null; b.m(t); } }
        }
        loader near { path near }
        loader far { path far }
        loader user { path user; lookup self; lookup near; lookup far }
        call q.Main.run() in user => throws NullPointerException
        load p.T in user => p.T@user
        load p.T in near => p.T@near
        load p.T in far => throws LinkageError";
    assert_permitted(verdict(text, &[]), &["it resolved to void p.Far@far.m(p.T)"]);
}

#[test]
fn a_loader_need_not_be_unloaded_and_then_keeps_its_parent() {
    let text = |parent: bool| {
        format!(
            "jar code {{ class p.A {{}} }}
            loader top {{ path code }}
            loader below {{ parent top; order child-first; path code }}
            load p.A in top => p.A@top
            load p.A in below => p.A@below
            drop top => ok
            drop below => ok
            gc => ok
            unloaded p.A@below => false
            unloaded p.A@top => {parent}"
        )
    };
    assert_permitted(verdict(&text(false), &[]), &["step 5: it did not unload the unreachable loader below"]);
    assert!(matches!(verdict(&text(true), &[]), Verdict::Violation(_)));
}

#[test]
fn dropping_a_departure_is_permitted_and_adding_one_is_known() {
    let extends_final = |error: &str| {
        format!(
            "jar code {{ final class p.Last {{}} class p.Sub extends p.Last {{}} }}
            loader one {{ path code }}
            load p.Sub in one => throws {error}"
        )
    };
    let conforming = verdict_under("hotspot-8", &extends_final("IncompatibleClassChangeError"), &[]);
    assert_permitted(conforming, &["where the profile has hotspot.final-is-verify-error"]);
    let Verdict::Known(explanation) = verdict(&extends_final("VerifyError"), &[]) else {
        panic!("not known")
    };
    assert_contains(&explanation.to_string(), "it showed hotspot.final-is-verify-error");
    assert_violates(verdict(&extends_final("OutOfMemoryError"), &[]), 1, Rule::DerivationFinalClass);
}

#[test]
fn a_violation_names_the_rule_that_an_earlier_step_should_have_applied() {
    let steps = "
        call q.One.run() in plugin => ok
        load p.A in host => p.A@host
        load p.A in plugin => p.A@plugin";
    assert_violates(verdict(&format!("{TWO_TOKENS}{steps}"), &[]), 3, Rule::ConstraintDeferred);
    let unverified = "
        jar code { class p.Base {} class p.Sub extends p.Base {} class p.Main { static p.Base m(p.Sub s) { return s; } } }
        loader one { path code }
        link p.Main in one => p.Main@one
        loaded p.Sub in one => null";
    assert_violates(verdict(unverified, &[]), 2, Rule::VerificationAssignable);
}

#[test]
fn a_run_that_stops_is_inconclusive_unless_it_has_already_gone_wrong() {
    let plan = Scenario::parse("late.scenario", LATE).unwrap().compile().unwrap();
    let mut trace = Trace { stop: Some(Stop::TimedOut), ..derive(&plan, Profile::DEFAULT).trace };
    trace.outcomes.pop();
    assert_eq!(judge(&plan, Profile::DEFAULT, &trace), Verdict::Inconclusive("timed out".into()));
    trace.outcomes.swap(0, 1);
    assert!(matches!(judge(&plan, Profile::DEFAULT, &trace), Verdict::Violation(_)));
}

#[test]
fn the_model_logs_what_the_jvm_asks_of_declared_loaders() {
    let plan = Scenario::parse("late.scenario", LATE).unwrap().compile().unwrap();
    let one = LoaderId(3);
    let first = [
        Event::Request("p/Main".into(), one),
        Event::Request("java/lang/Object".into(), one),
        Event::Definition("p/Main".into(), one),
    ];
    assert_eq!(derive_with_log(&plan, Profile::DEFAULT).trace.log.unwrap()[0], first);
}

#[test]
fn only_the_loads_up_to_the_constrained_name_need_come_before_the_constraint() {
    let text = format!(
        "{TWO_TOKENS}
        load p.Sink in plugin => p.Sink@host
        load p.A in plugin => p.A@plugin
        load p.B in plugin => p.B@plugin
        call q.Both.run() in plugin => throws LinkageError
        loaded p.A in host => p.A@host
        loaded p.B in host => p.B@host"
    );
    let early = verdict(&text, &[(4, "plugin", "q.Both"), (4, "host", "p.A"), (4, "host", "p.B")]);
    assert_permitted(early, &["it asked host for p.A early", "it asked host for p.B early"]);
    // With the constraint on p.A in force first, the host cannot have loaded its own.
    let late = text.replace("=> throws LinkageError", "=> ok");
    assert!(matches!(verdict(&late, &[(4, "plugin", "q.Both"), (4, "host", "p.A")]), Verdict::Violation(_)));
}

#[test]
fn a_method_that_fails_without_a_request_may_come_before_the_logged_one() {
    let text =
        format!("{TWO_METHODS}\nlink p.Main in one => throws VerifyError\nrequests p.Second in one => 1");
    let log = [(1, "one", "p.Main"), (1, "one", "java.lang.Object"), (1, "one", "p.Second")];
    assert_permitted(
        verdict(&text, &log),
        &["it verified int p.Main@one.third() before", "it asked one for p.Second early"],
    );
}

#[test]
fn what_the_log_has_before_a_request_comes_before_it() {
    let text = format!(
        "{TWO_TOKENS}
        call q.One.run() in plugin => ok
        load p.A in plugin => throws LinkageError"
    );
    assert_permitted(
        verdict(&text, &[(2, "host", "p.A"), (2, "plugin", "p.A")]),
        &["it asked host for p.A early"],
    );
    assert!(matches!(verdict(&text, &[(2, "plugin", "p.A"), (2, "host", "p.A")]), Verdict::Violation(_)));
}

#[test]
fn a_load_may_come_before_its_constraint_from_anywhere_in_the_log() {
    let text = format!(
        "{TWO_TOKENS}
        load p.Sink in plugin => p.Sink@host
        load p.A in plugin => p.A@plugin
        call q.One.run() in plugin => throws LinkageError"
    );
    let log = [(3, "plugin", "q.One"), (3, "host", "p.B"), (3, "host", "p.A")];
    assert_permitted(verdict(&text, &log), &["it asked host for p.B early", "it asked host for p.A early"]);
}

const ONE_OVERRIDE: &str = "
    jar api { class p.A {} class p.Sink { void take(p.A a) {} } final class p.Last {} }
    jar extension { class p.A {} class q.Sub extends p.Sink { void take(p.A a) {} } class q.Beyond extends p.Last {} }
    loader host { path api }
    loader third { path api }
    loader plugin { parent host; order child-first; path extension }
    load p.A in third => p.A@third
    load q.Sub in plugin => q.Sub@plugin
    load p.A in host => p.A@host
    load p.A in plugin => throws LinkageError";

#[test]
fn a_constraint_may_come_early_beside_a_departure_but_not_where_there_are_none() {
    assert_permitted(verdict(ONE_OVERRIDE, &[]), &["since q.Sub@plugin overrides"]);
    let departing = format!("{ONE_OVERRIDE}\nload q.Beyond in plugin => throws VerifyError");
    assert!(matches!(verdict(&departing, &[]), Verdict::Known(_)));
    assert!(matches!(verdict_under("jdk-1.1", ONE_OVERRIDE, &[]), Verdict::Violation(_)));
}

const TWO_QUESTIONS: &str = "
    jar code {
      interface p.First {} interface p.Second {}
      class p.Main { static p.First first() { return \"text\"; } static p.Second second() { return \"text\"; } }
    }
    loader one { path code }";

#[test]
fn in_whichever_order_every_method_is_verified() {
    let text = format!("{TWO_QUESTIONS}\nlink p.Main in one => p.Main@one\nloaded p.Second in one => null");
    assert!(matches!(verdict(&text, &[]), Verdict::Violation(_)));
}

#[test]
fn a_request_that_verification_does_not_make_says_nothing_of_its_order() {
    let text = format!(
        "{TWO_METHODS}\nloader two {{}}\nlink p.Main in one => throws NoClassDefFoundError\nrequests p.Second in one => 1"
    );
    for other in [(1, "one", "java.lang.Runnable"), (1, "two", "p.First")] {
        assert_eq!(
            verdict(&text, &[(1, "one", "p.Main"), (1, "one", "java.lang.Object"), other]),
            Verdict::Pass
        );
    }
}

#[test]
fn resolution_prefers_an_abstract_method_to_rival_defaults() {
    let text = "
        jar near { interface p.Near { void m(p.T t) {} } interface p.Rival { void m(p.T t) {} } }
        jar far { class p.T {} interface p.Far { void m(p.T t); } }
        jar user {
          class p.T {}
          interface q.All extends p.Near, p.Rival, p.Far {}
          class q.Main { static void run() { q.All all = null; p.T t = null; all.m(t); } }
        }
        loader near { path near }
        loader far { path far }
        loader user { path user; lookup self; lookup near; lookup far }
        call q.Main.run() in user => throws NullPointerException
        load p.T in user => p.T@user
        load p.T in far => throws LinkageError";
    assert_eq!(verdict_under("jvms", text, &[]), Verdict::Pass);
}

#[test]
fn a_super_call_may_meet_the_stub_beside_a_private_method() {
    let ending_in = |outcome: &str| {
        format!(
            "jar code {{
              interface p.I {{ void m() {{}} }} interface p.J extends p.I {{ void m(); }}
              @nestMembers(p.B) class p.A implements p.J {{ private void m() {{}} }}
              @nestHost(p.A) class p.B extends p.A {{ constructor {{ super.m(); }} }}
            }}
            loader one {{ path code }}
            new p.B in one => {outcome}"
        )
    };
    assert_eq!(verdict(&ending_in("instance p.B@one"), &[]), Verdict::Pass);
    assert_eq!(verdict(&ending_in("throws AbstractMethodError"), &[]), Verdict::Pass);
    assert!(matches!(
        verdict_under("jvms", &ending_in("throws AbstractMethodError"), &[]),
        Verdict::Known(_)
    ));
}
