//! The engine for real JVMs: that it disturbs nothing, and that it survives what JVMs do.

use std::time::Duration;

use loaderspec::engine::Engine;
use loaderspec::engine::jdk::Jdk;
use loaderspec::java::Java;
use loaderspec::model::{Event, LoaderId};
use loaderspec::scenario::Scenario;
use loaderspec::trace::{Stop, Trace};

use crate::support::{assert_contains, folder, jdk_tool};

const TYPICAL: &str = r#"
jar code {
  class p.Base {}
  class p.Main extends p.Base {
    p.Unused field;
    static p.Unused unused(p.Unused x) { return x; }
    static Object echo(Object x) { print "two\nlines \\n é"; return x; }
    static boolean no() { Object o = null; boolean b = o instanceof p.Base; return b; }
    static void deep() { p.Main.deep(); }
  }
}
loader one { path code; answer p.Odd with throw java.io.IOException }
loader two { path code }
link p.Main in one             => p.Main@one
x = new p.Main in one          => instance p.Main@one
call p.Main.echo(x) in one     => instance p.Main@one prints "two" "lines \\n é"
call p.Main.echo("é\n") in one => "é\n" prints "two" "lines \\n é"
call p.Main.no() in one        => false
call p.Main.absent() in one    => throws NoSuchMethodError
call p.Main.deep() in two      => throws StackOverflowError
load p.Odd in one              => throws java.io.IOException
requests p.Unused in one       => 0
requests String in one         => 0
drop one                       => ok
gc                             => ok
unloaded p.Main@one            => false
drop x                         => ok
unloaded p.Main@one            => false
gc                             => ok
unloaded p.Main@one            => true
"#;

const BUILT_IN: &str = "
jar boot { class p.Core {} }
sealed jar first { class q.A {} }
jar second { class q.B {} class p.Core {} }
jar own { class r.C { static void run() {} } }
loader bootstrap { path boot }
loader app { path first second }
loader custom { parent app; system; path own }
load p.Core in app        => p.Core@bootstrap
load q.A in app           => q.A@app
load q.B in app           => throws SecurityException
load r.C in system        => r.C@custom
call r.C.run() in custom  => ok
requests java.lang.invoke.MethodHandle in custom => 0
";

/// Halts the JVM as if it had crashed.
const FATAL: &str = "
jar code { class p.A { static void run() { java.lang.System.exit(7); } } }
loader one { path code }
load p.A in one
call p.A.run() in one
";

const ENDLESS: &str = "
jar code { class p.A { static void run() { java.util.concurrent.locks.LockSupport.park(); } } }
loader one { path code }
call p.A.run() in one
";

fn java(flags: &str) -> Option<Java> {
    Some(Java::parse(&format!("'{}' {flags}", jdk_tool("java")?.display())).unwrap())
}

fn run_batch(jdk: &Jdk, texts: &[&str]) -> Vec<Trace> {
    let plans: Vec<_> = texts.iter().map(|text| scenario(text).compile().unwrap()).collect();
    jdk.run_batch(&plans.iter().collect::<Vec<_>>())
}

fn scenario(text: &str) -> Scenario {
    Scenario::parse("test.scenario", text).unwrap()
}

#[track_caller]
fn assert_as_written(jdk: &Jdk, text: &str, trace: &Trace) {
    let scenario = scenario(text);
    let written = scenario.steps().iter().map(|step| step.expectation(jdk.profile()).unwrap().clone());
    assert_eq!((&trace.stop, &trace.outcomes), (&None, &written.collect()));
}

#[test]
fn fresh_and_warm_runs_disturb_nothing_even_amid_noise() {
    for flags in ["", "-verbose:class"] {
        let Some(java) = java(flags) else { return };
        let jdk = Jdk::start(java).unwrap();
        assert_as_written(&jdk, TYPICAL, &jdk.run(&scenario(TYPICAL).compile().unwrap()));
        let texts = [TYPICAL, BUILT_IN, TYPICAL];
        let traces = run_batch(&jdk, &texts);
        texts.iter().zip(&traces).for_each(|(text, trace)| assert_as_written(&jdk, text, trace));
        assert_eq!(traces.iter().map(|trace| trace.warm).collect::<Vec<_>>(), [false, false, true]);
    }
}

#[test]
fn a_fresh_run_logs_only_the_jvms_own_requests() {
    let Some(java) = java("") else { return };
    let text = "jar code { class p.A {} }\nloader top { path code }\nloader low { parent top }\n\
                loadClass p.A in low\nload p.A in low";
    let trace = Jdk::start(java).unwrap().run(&scenario(text).compile().unwrap());
    let (top, low) = (LoaderId(3), LoaderId(4));
    let first = vec![Event::Request("java/lang/Object".into(), top), Event::Definition("p/A".into(), top)];
    assert_eq!(trace.log.unwrap(), [first, vec![Event::Request("p/A".into(), low)]]);
}

#[test]
fn a_crash_costs_one_plan() {
    let Some(java) = java("") else { return };
    let jdk = Jdk::start(java).unwrap();
    let traces = run_batch(&jdk, &[TYPICAL, FATAL, TYPICAL]);
    assert_contains(&traces[1].stop.as_ref().unwrap().to_string(), "exit status: 7");
    assert_as_written(&jdk, TYPICAL, &traces[0]);
    assert_as_written(&jdk, TYPICAL, &traces[2]);
    assert_eq!(jdk.run(&scenario(FATAL).compile().unwrap()).outcomes.len(), 1);
}

#[test]
fn a_hang_costs_one_plan() {
    let Some(java) = java("") else { return };
    let jdk = Jdk::start(java.with_timeout(Duration::from_secs(5))).unwrap();
    let traces = run_batch(&jdk, &[ENDLESS, TYPICAL]);
    assert_eq!(traces[0].stop, Some(Stop::TimedOut));
    assert_as_written(&jdk, TYPICAL, &traces[1]);
}

#[test]
fn a_step_on_what_is_not_public_is_unsupported() {
    let Some(java) = java("") else { return };
    let jdk = Jdk::start(java).unwrap();
    let head = "jar code { package class p.A {} class p.B { private static void m() {} } }\nloader one { path code }";
    for step in ["link p.A in one", "new p.A in one", "call p.B.m() in one"] {
        let trace = run_batch(&jdk, &[&format!("{head}\n{step}")]).remove(0);
        assert!(matches!(trace.stop, Some(Stop::Unsupported(_))), "{step}: {trace:?}");
    }
}

#[test]
fn a_program_that_is_no_jvm_is_refused_with_its_words() {
    if jdk_tool("javac").is_none() {
        return;
    }
    let scripts = folder(&[("talks", "echo 'I am no JVM'; exit 3"), ("hangs", "sleep 600; echo late")]);
    for (script, words) in [("talks", "exit status: 3; I am no JVM"), ("hangs", "no answer within 1s")] {
        let java = Java::parse(&format!("sh '{}'", scripts.path().join(script).display())).unwrap();
        let error = Jdk::start(java.with_timeout(Duration::from_secs(1))).err().unwrap().to_string();
        assert_contains(&error, words);
        assert_contains(&error, "--isolated");
    }
}
