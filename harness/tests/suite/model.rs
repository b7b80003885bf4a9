//! What no case of the corpus can show of the model: where it gives up, and what its derivations cite.

use loaderspec::engine::model::{derive, observe};
use loaderspec::model::{JavaName, Life, Profile, Quoted, Rule};
use loaderspec::plan::Plan;
use loaderspec::scenario::Scenario;
use loaderspec::trace::Stop;

use crate::support::{Exits, assert_contains, loaderspec};

fn plan(classes: &str, steps: &str) -> Plan {
    let text = format!("jar code {{ {classes} }}\nloader one {{ path code }}\n{steps}");
    Scenario::parse("edge.scenario", text).unwrap().compile().unwrap()
}

fn last_outcome(classes: &str, steps: &str, profile: Profile) -> String {
    let trace = derive(&plan(classes, steps), profile).trace;
    assert_eq!(trace.stop, None, "{steps}");
    trace.outcomes.last().unwrap().to_string()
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
        ("package class p.A {}", "link p.A[] in one", "a step on p.A[]@one, which is not public"),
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
        (
            &main("Object o = new java.util.ArrayList();"),
            "call p.A.m() in one",
            "the method java.util.ArrayList.<init>",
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
        }
        class p.Window extends javax.swing.JFrame {
          static int size() { int n = p.Window.seven(); return n; }
          static int seven() { return 7; }
        }";
    for (steps, outcome) in [
        ("link p.Own in one", "p.Own@one"),
        ("call p.Window.size() in one", "7"),
        ("call p.A.longest() in one", "ok"),
        ("call p.A.empty() in one", "ok"),
        ("call p.A.negative() in one", "throws NegativeArraySizeException"),
        ("x = call p.A.number() in one\ncall p.A.same(x) in one", "null"),
        ("call p.A.anyDescriptor() in one", "throws NullPointerException"),
        ("call p.A.fixedDescriptor() in one", "throws NoSuchMethodError"),
        ("call p.A.endless() in one", "throws StackOverflowError"),
    ] {
        assert_eq!(last_outcome(classes, steps, Profile::DEFAULT), outcome, "{steps}");
    }
}

#[test]
fn a_few_throwables_deep_in_the_stack_are_little_work() {
    let chain: String = (0..100).map(|n| format!("static void m{n}() {{ p.A.m{}(); }}", n + 1)).collect();
    let classes = format!(
        "class p.A {{ {chain} static void m100() {{ {} }}
           static void fail() {{ try {{ throw new Error(); }} catch (Error e) {{}} }} }}",
        "p.A.fail();".repeat(5)
    );
    assert_eq!(last_outcome(&classes, "call p.A.m0() in one", Profile::DEFAULT), "ok");
}

#[test]
fn switching_a_rule_off_changes_only_what_the_rule_governs() {
    let classes = "
        abstract class p.Vague { abstract int size(); } class p.B extends p.Vague {}
        class p.A {
          static int count = 3;
          static int own() { int n = p.A.count; return n; }
          static int bodiless() { p.B b = new p.B(); int n = b.size(); return n; }
          static boolean stranger() { Object o = new p.A(); boolean is = o instanceof p.B; return is; }
        }";
    let three_sources =
        "loader two { path code }\nloader all { lookup one; lookup two; lookup self; path code }";
    for (rule, steps, outcome) in [
        (
            Rule::UniquenessIdentity,
            "loader two { path code }\nload p.B in one\nload p.A in one\nload p.A in two",
            "p.A@one",
        ),
        (Rule::DelegationOrder, &format!("{three_sources}\nload p.A in all"), "p.A@all"),
        (Rule::ResolutionField, "call p.A.own() in one", "3"),
        (Rule::SelectionAbstract, "call p.A.bodiless() in one", "0"),
        (Rule::UniquenessCast, "call p.A.stranger() in one", "false"),
    ] {
        assert_eq!(last_outcome(classes, steps, Profile::DEFAULT.without(rule)), outcome, "{rule}");
    }
}

#[test]
fn a_rule_that_does_not_bear_on_a_step_is_not_cited() {
    let classes = "
        class p.A { void m() {} } class p.B extends p.A { static void m() {} }
        class p.Base { protected void touch() {} } class q.Own extends p.Base {
          static void call() { p.A a = new p.B(); a.m(); }
        }";
    let cited = |steps: &str| derive(&plan(classes, steps), Profile::DEFAULT).steps.pop().unwrap().rules;
    assert!(cited("link p.B in one").contains(Rule::LinkingSupertypes));
    assert!(!cited("link p.A in one\nlink p.B in one").contains(Rule::LinkingSupertypes));
    assert!(!cited("call q.Own.call() in one").contains(Rule::SelectionPackage));
}

#[test]
fn the_state_shows_array_classes_and_changes_its_fingerprint_with_any_class() {
    let (mut prints, mut arrays) = (Vec::new(), Vec::new());
    let plan = plan("class p.A {}", "load p.A[] in one\nload p.A in one\nlink p.A in one");
    observe(&plan, Profile::DEFAULT, false, |jvm| {
        prints.push(jvm.fingerprint());
        arrays = jvm
            .class_ids()
            .filter(|&c| jvm[c].is_array())
            .map(|c| (jvm[c].life, jvm[c].interfaces.len()))
            .collect();
    });
    assert_eq!(arrays, [(Life::Alive, 2)]);
    assert_eq!((prints[0] == prints[1], prints[1] == prints[2]), (true, false));
}

#[test]
fn a_string_is_spelled_without_what_a_report_cannot_hold() {
    assert_eq!(Quoted("é\"\n\0\u{ffff}").to_string(), r#""é\"\n\u0000\uffff""#);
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
        "constraint/retried-preparation",
        "verification/protected-method-on-sibling",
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
