//! The vm at its limits, and on what no scenario and no Java 8 source can express.

mod bytecode;
mod programs;

use std::fmt::Write;

use loaderspec::engine::Engine;
use loaderspec::engine::vm::Vm;
use loaderspec::scenario::Scenario;
use loaderspec::trace::{Stop, Trace};
use loaderspec_model::Profile;

/// Runs a scenario on a thread with Rust's default stack.
fn run(text: String) -> Trace {
    let plan = Scenario::parse("test.scenario", text).and_then(|scenario| scenario.compile()).unwrap();
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(move || Vm::new(Profile::DEFAULT).run(&plan)).unwrap().join().unwrap()
}

fn outcomes(trace: &Trace) -> Vec<String> {
    trace.outcomes.iter().map(ToString::to_string).collect()
}

/// A jar of `p.C0` to `p.C{length}`, where `declare` writes each class but the last from its number.
fn chain(length: usize, declare: impl Fn(usize) -> String, steps: &str) -> String {
    let mut text = String::from("jar code {\n");
    (0..length).for_each(|n| writeln!(text, "{}", declare(n)).unwrap());
    format!("{text}class p.C{length} {{ static void run() {{}} }}\n}}\nloader one {{ path code }}\n{steps}")
}

#[test]
fn endless_recursion_is_an_error_after_which_the_vm_goes_on() {
    let trace =
        run("jar code { class p.A { static void down() { p.A.down(); } static int one() { return 1; } } }
        loader one { path code }
        call p.A.down() in one
        call p.A.one() in one"
            .into());
    assert_eq!(outcomes(&trace), ["throws StackOverflowError", "1"]);
}

#[test]
fn a_deep_hierarchy_needs_no_large_stack() {
    let extending = |n| format!("class p.C{n} extends p.C{} {{}}", n + 1);
    assert_eq!(outcomes(&run(chain(2_000, extending, "new p.C0 in one"))), ["instance p.C0@one"]);
    assert_eq!(outcomes(&run(chain(9_000, extending, "load p.C0 in one"))), ["throws StackOverflowError"]);
}

#[test]
fn initialisers_that_nest_too_deeply_overflow_the_stack() {
    let calling = |n| format!("class p.C{n} {{ static {{ p.C{}.run(); }} static void run() {{}} }}", n + 1);
    let trace = run(chain(5_000, calling, "init p.C0 in one\ninit p.C0 in one"));
    assert_eq!(outcomes(&trace), ["throws StackOverflowError", "throws NoClassDefFoundError"]);
}

#[test]
fn a_scenario_that_never_ends_is_stopped() {
    let trace = run("jar code {
          class p.A { static void down() { try { p.A.down(); } catch (StackOverflowError e) { p.A.down(); } } }
        }
        loader one { path code }
        call p.A.down() in one"
        .into());
    assert_eq!(
        (trace.outcomes.len(), trace.stop),
        (0, Some(Stop::Unsupported("more than 10000000 calls, jumps and requests".into())))
    );
}

#[test]
fn a_member_that_only_the_jdk_has_is_unsupported_and_one_that_it_lacks_is_an_error() {
    let trace = run("jar code {
          class p.A {
            static void absent() { java.lang.System.noSuchThing(); }
            static void lacking() { java.lang.System.loadLibrary(\"x\"); }
          }
        }
        loader one { path code }
        call p.A.absent() in one
        call p.A.lacking() in one"
        .into());
    assert_eq!(outcomes(&trace), ["throws NoSuchMethodError"]);
    assert_eq!(
        trace.stop,
        Some(Stop::Unsupported("method java.lang.System.loadLibrary(java.lang.String)".into()))
    );
}
