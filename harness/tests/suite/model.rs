//! What no case of the corpus can show of the model: where it gives up, and what its derivations cite.

use loaderspec::engine::model::derive;
use loaderspec::model::{JavaName, Profile, Rule};
use loaderspec::plan::Plan;
use loaderspec::scenario::Scenario;
use loaderspec::trace::Stop;

use crate::support::{Exits, assert_contains, loaderspec};

fn plan(classes: &str, steps: &str) -> Plan {
    let text = format!("jar code {{ {classes} }}\nloader one {{ path code }}\n{steps}");
    Scenario::parse("edge.scenario", text).unwrap().compile().unwrap()
}

#[test]
fn what_the_model_does_not_cover_is_unsupported() {
    let main = |body: &str| format!("class p.A {{ static void m() {{ {body} }} }}");
    let attribute = "class p.A implements javax.xml.stream.events.Attribute {
        javax.xml.namespace.QName getName() { return null; }
    }";
    let astray = "interface p.I { void n(); } interface p.J { void m() {} }
        class p.B implements p.I { static void n() {} } class p.C extends p.B implements p.J {}"
        .to_owned()
        + &main("p.I i = new p.C(); i.n();");
    let doubling: String =
        (0..30).map(|n| format!("static void m{n}() {{ p.B.m{0}(); p.B.m{0}(); }}", n + 1)).collect();
    let doubling = format!("class p.B {{ {doubling} static void m30() {{}} }}") + &main("p.B.m0();");
    let chain: String = (0..5000).map(|n| format!("loader l{} {{ parent l{n} }}\n", n + 1)).collect();
    let chain = format!("loader l0 {{}}\n{chain}load p.A in l5000");
    let throws_itself = main("throw new p.A();");
    for (classes, step, lack) in [
        (&*throws_itself, "loader bootstrap { path code }\ncall p.A.m() in one", "what ill-typed code does"),
        (&*doubling, "call p.A.m() in one", "more than 1000000 requests and instructions"),
        (&main("try { p.A.m(); } catch (Error e) { p.A.m(); }"), "call p.A.m() in one", "more than 1000000"),
        ("", &chain, "more than 5000 nested requests"),
        (&*astray, "call p.A.m() in one", "corrupts the stack of HotSpot 25"),
        ("package class p.A {}", "link p.A in one", "a step on p.A@one, which is not public"),
        (
            "class p.A { private static void m() {} }",
            "call p.A.m() in one",
            "a step on p.A.m, which is not public",
        ),
        (attribute, "link p.A in one", "the members of javax.xml.stream"),
        (
            "class p.A extends javax.swing.JFrame { void m() {} }",
            "load p.A in one",
            "the members of javax.swing",
        ),
        (
            &main("Object o = new Object(); int n = o.hashCode();"),
            "call p.A.m() in one",
            "the method Object.hashCode",
        ),
        (
            &main("java.io.PrintStream s = java.lang.System.err;"),
            "call p.A.m() in one",
            "the field java.lang.System.err",
        ),
        (&main("Object[] a = new Object[1000001];"), "call p.A.m() in one", "an array of more than"),
    ] {
        let stop = derive(&plan(classes, step), Profile::DEFAULT).trace.stop;
        let Some(Stop::Unsupported(feature)) = stop else { panic!("{classes} gives {stop:?}") };
        assert_contains(&feature, lack);
    }
}

#[test]
fn what_borders_on_the_unsupported_has_an_outcome() {
    let classes = "
        class p.Own implements javax.xml.stream.XMLStreamConstants { void m(p.Own o, String s) {} }
        class p.A {
          static void longest() { Object[] a = new Object[1000000]; }
          static void empty() { Object[] a = new Object[0]; }
          static void negative() { Object[] a = new Object[-1]; }
          static void anyDescriptor() { java.lang.invoke.MethodHandle h = null; int n = h.invokeExact(h); }
          static void fixedDescriptor() { java.lang.invoke.MethodHandle h = null; int n = h.bindTo(h); }
          static int number() { return 7; }
          static Object same(Object o) { return o; }
          static void endless() { p.A.endless(); }
        }";
    for (steps, outcome) in [
        ("link p.Own in one", "p.Own@one"),
        ("call p.A.longest() in one", "ok"),
        ("call p.A.empty() in one", "ok"),
        ("call p.A.negative() in one", "throws NegativeArraySizeException"),
        ("x = call p.A.number() in one\ncall p.A.same(x) in one", "null"),
        ("call p.A.anyDescriptor() in one", "throws NullPointerException"),
        ("call p.A.fixedDescriptor() in one", "throws NoSuchMethodError"),
        ("call p.A.endless() in one", "throws StackOverflowError"),
    ] {
        let trace = derive(&plan(classes, steps), Profile::DEFAULT).trace;
        assert_eq!(
            (trace.outcomes.last().unwrap().to_string(), trace.stop),
            (outcome.into(), None),
            "{steps}"
        );
    }
}

#[test]
fn without_uniqueness_a_loader_gets_the_living_namesake() {
    let steps = "loader two { path code }\nload p.B in one\nload p.A in one\nload p.A in two";
    let profile = Profile::DEFAULT.without(Rule::UniquenessIdentity);
    let outcomes = derive(&plan("class p.A {} class p.B {}", steps), profile).trace.outcomes;
    assert_eq!(
        outcomes.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["p.B@one", "p.A@one", "p.A@one"]
    );
}

#[test]
fn types_are_spelled_as_in_java() {
    let spelled = ["B", "C", "D", "F", "I", "J", "S", "Z", "V", "[[Z", "Lp/A;", "[Ljava/lang/String;"];
    let java = "byte char double float int long short boolean void boolean[][] p.A String[]";
    assert_eq!(spelled.map(JavaName::of_descriptor).join(" "), java);
}

#[test]
fn a_derivation_cites_the_rules_that_bear_on_each_step() {
    for case in [
        "constraint/transitive-chain",
        "constraint/field-deferred",
        "constraint/released-by-unloading",
        "delegation/initiating-records",
        "init/order",
        "unloading/instance-pins-loader",
        "visibility/runtime-package",
    ] {
        let told = loaderspec(["explain", "--full", case]).exits(0).stdout;
        insta::assert_snapshot!(case.replace('/', "-"), told);
    }
}
