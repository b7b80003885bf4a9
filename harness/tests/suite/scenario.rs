//! The scenario language: what it accepts, what it writes, and how it shows mistakes.

use std::fs;

use loaderspec::classfile::ClassBytes;
use loaderspec::model::{Action, JarId, LoaderId, Profile};
use loaderspec::plan::Plan;
use loaderspec::scenario::{Deployment, Scenario, limits};
use walkdir::WalkDir;

use crate::support::{assert_contains, folder, root};

#[track_caller]
fn parse(text: &str) -> Scenario {
    Scenario::parse("test.scenario", text).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn compile(text: &str) -> Plan {
    parse(text).compile().unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn mistake(text: &str) -> String {
    match Scenario::parse("test.scenario", text).and_then(|scenario| scenario.compile()) {
        Ok(_) => panic!("accepted: {text}"),
        Err(error) => error.to_string(),
    }
}

fn classes(plan: &Plan) -> Vec<&ClassBytes> {
    plan.jars.iter().flat_map(|jar| &jar.classes).map(|(_, bytes)| bytes).collect()
}

/// Every construct, in spellings that the printer would not choose.
pub const EVERYTHING: &str = r#"
// Not the title.
# Everything at once
covers constraint.method, constraint.field
releases 17..
sealed jar lib-1.0
{
  public final class Top$1 extends java.lang.Object {} interface système.Δ {} class हिन्दी.𐐀 {}
  @version(52.3) @damaged(trailing) @storedAs(p.Alias) package abstract class p.Odd { abstract void m(); };
  @nestHost(p.A) @nestMembers(p.B, p.C) sealed interface p.I extends p.J, p.K permits p.A {
    int N = 0x7fff_ffff, M = -2147483648;  /* two constants */
    String S = "tab\t quote\" \u00e9 \ud83d\ude00 \101 # no comment";
    default int a() { return -1; }
    private void b() {}
    static void c() throws Exception {}
  }
  class p.A extends p.B implements p.I {
    static p.A first = new p.A();
    private final boolean flag = true;
    protected constructor() { this.n += 1; p.A.total++; }
    static { print "one"; } static { print(2); }
    @Override public Object all(final p.A a, int[][] grid, long[] longs) {
      p.A[][] rows = new p.A[3][];   // a comment
      Object o = (p.A[]) a;          # another
      o = p.A[].class;
      o = int[].class;
      boolean b = null instanceof p.I;
      int n = super.size(a, null, "s", 1, false);
      p.I.super.a();
      a.next = null;
      new p.B();
      Object type = methodtype void(p.A, int);
      Object make = methodhandle new p.A();
      Object read = methodhandle getfield p.T p.A.f;
      Object run = methodhandle invokeinterface int p.I.a();
      return this;
    }
    static void guarded(int load) { try { throw new Error(); } catch (Error system) { throw system; } }
  }
}
loader custom { parent app; system }
loader load { path lib-1.0; uncached
  lookup jar only p.*, q.** String except * p.B
  lookup self
  answer p.X with null; answer p.Y with p.A; answer p.Z with throw java.io.IOException
}
gc = new p.A in load => instance p.A@load prints "a\nb" ""
  under jdk-1.1, mcdowell => throws Error
loader jar { parent load; order child-first }
call p.A.run(gc, null, "x") in jar
  => -5
define p.Alias as p.Other from "lib-1.0" in jar; replace lib-1.0 with lib-1.0
load int[][] in system => int[][]@bootstrap
resolveClass Top$1 in jar
  under jvms => Top$1@load
drop gc; drop jar; gc; unloaded p.A@jar => false
"#;

#[test]
fn every_construct_prints_and_parses_back() {
    let scenario = parse(EVERYTHING);
    let printed = scenario.to_string();
    assert_eq!(parse(&printed).syntax(), scenario.syntax(), "{printed}");
    assert_eq!(classes(&compile(&printed)), classes(&compile(EVERYTHING)));
    assert_eq!(scenario.title(), Some("Everything at once"));
    assert_contains(&printed, r#"String S = "tab\t quote\" é 😀 A # no comment";"#);
    assert_contains(&printed, "int M = -2147483648;");
    assert_eq!(scenario.steps()[0].expectation(Profile::DEFAULT).unwrap().prints, ["a", "b", ""]);
}

#[test]
fn every_written_case_prints_and_parses_back() {
    let files = WalkDir::new(root().join("cases")).into_iter().map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "scenario")).collect();
    assert!(!files.is_empty());
    for file in files {
        let scenario = Scenario::read(&file).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(parse(&scenario.to_string()).syntax(), scenario.syntax(), "{}", file.display());
    }
}

#[test]
fn line_ends_tabs_and_a_byte_order_mark_change_nothing() {
    let clean = parse(EVERYTHING);
    for text in [
        EVERYTHING.replace('\n', "\r\n"),
        EVERYTHING.replace('\n', "\r"),
        EVERYTHING.replace("\n  ", "\n\t"),
        EVERYTHING.replace(" => ", "\u{a0}=>\t"),
        format!("\u{feff}{}", EVERYTHING.trim_end()),
    ] {
        assert_eq!(parse(&text).syntax(), clean.syntax());
        assert_eq!(parse(&text).line(1), clean.line(1));
    }
}

#[test]
fn an_under_line_replaces_the_expectation_for_its_profile_only() {
    let scenario = parse("load p.A in app => null prints \"x\"\n under hotspot-8 => ok\ngc");
    let expected = |step: usize, name| {
        scenario.steps()[step].expectation(Profile::named(name).unwrap()).map(ToString::to_string)
    };
    assert_eq!(expected(0, "hotspot-8").as_deref(), Some("ok"));
    assert_eq!(expected(0, "jvms").as_deref(), Some("null prints \"x\""));
    assert_eq!(expected(1, "hotspot-8"), None);
    assert!(scenario.names(Profile::hotspot(8).unwrap()) && !scenario.names(Profile::JVMS));
}

#[test]
fn a_loader_named_system_hides_the_system_loader() {
    assert_eq!(compile("load p.A in system").steps[0].action, Action::LoadInSystem("p/A".into()));
    assert_eq!(
        compile("loader system {}; load p.A in system").steps[0].action,
        Action::Load("p/A".into(), LoaderId(3))
    );
}

#[test]
fn the_old_boot_options_imply_java_8() {
    assert_eq!(compile("jar a {}; loader bootstrap { prepend a }").releases, 8..=8);
    assert_eq!(compile("jar a {}; loader platform { path a }").releases, 8..=8);
    assert_eq!(compile("jar a {}; loader bootstrap { path a }").releases, 8..=u8::MAX);
}

#[test]
fn the_form_of_a_call_follows_its_own_jar_and_then_the_first() {
    let user = "class p.User { static void run() { p.T.m(); } }";
    let written = |jars: String| compile(&jars).jars.last().unwrap().find("p/User").unwrap().clone();
    let as_class = written(format!("jar a {{ {user} }}"));
    let as_interface = written(format!("jar a {{ interface p.T {{}} {user} }}"));
    assert_ne!(as_class, as_interface);
    assert_eq!(
        written(format!("jar a {{ interface p.T {{}} }} jar b {{ class p.T {{}} {user} }}")),
        as_class
    );
    let jars = format!("jar a {{ interface p.T {{}} }} jar b {{ class p.T {{}} }} jar c {{ {user} }}");
    assert_eq!(written(jars), as_interface);
}

#[test]
fn a_mistake_has_its_file_line_caret_cause_and_nearest_name() {
    let expected = "\
error: unknown loader `plugn`
 --> test.scenario:2:13
  |
2 | load p.A in plugn => ok
  |             ^^^^^
  |
  = help: did you mean `plugin`?";
    assert_eq!(mistake("loader plugin {}\nload p.A in plugn => ok"), expected);
}

#[test]
fn each_kind_of_mistake_is_explained() {
    let in_class = |members: &str| format!("jar j {{ class p.A {{ {members} }} }}");
    let in_body = |statements: &str| in_class(&format!("static void m(p.A token) {{ {statements} }}"));
    let mistakes = [
        ("jar code {}\nloader a { path cod }", "did you mean `code`?"),
        ("loader host {}\nloader a { parent hots }", "did you mean `host`?"),
        ("loader a { lookup slef }", "did you mean `self`?"),
        ("loader a { ordre child-first }", "did you mean `order`?"),
        ("loader a { order childfirst }", "did you mean `child-first`?"),
        ("laod p.A in app", "did you mean `load`?"),
        ("covers constraint.methd", "did you mean `constraint.method`?"),
        ("gc => ok\n under hotspot8 => ok", "did you mean `hotspot-8`?"),
        ("gc => throw Error", "did you mean `throws`?"),
        ("load p.A in app => p.A@ap", "did you mean `app`?"),
        ("old = load p.A in app\ncall p.A.m(odl) in app", "did you mean `old`?"),
        ("jar j { class p.Api {} }\nloader a {}\ndefine p.Apo from j in a", "did you mean `p.Api`?"),
        ("jar j { clas p.A {} }", "did you mean `class`?"),
        ("jar j { class p.A extend p.B {} }", "did you mean `extends`?"),
        (&in_class("statc void m() {}"), "did you mean `static`?"),
        (&in_class("A() {}"), "a constructor is `constructor { … }`"),
        (&in_class("long n;"), "cannot have the type `long`"),
        (&in_body("tokn.m();"), "did you mean `token`?"),
        (&in_body("print tokn;"), "did you mean `token`?"),
        (&in_body("retrun token;"), "did you mean `return`?"),
        (&in_body("return; print 1;"), "nothing may follow"),
        (&in_body("print 1"), "expected `;`"),
        (&in_body("p.A.m(new p.A());"), "expected `)`"),
        (&in_body("token.next.m();"), "one operation"),
        (&in_body("this.m();"), "static code has no `this`"),
        (&in_body("int token = 1;"), "declared twice"),
        (&in_body("print 2147483648;"), "not an `int`"),
        (&in_body("print \"\\q\";"), "stands for no character"),
        (&in_body("print \"\\ud83d\";"), "stands for no character"),
        (&in_body("print \"a;"), "string is never closed"),
        ("jar j { class p.A {}", "`{` is never closed"),
        ("jar j { /* class p.A {} }", "comment that is never closed"),
        ("jar j { class p.A {} class p.A {} }", "already has a class `p.A`"),
        ("jar j {}\njar j {}", "declared twice"),
        ("loader a {}\nloader a {}", "declared twice"),
        ("loader a { parent b }\nloader b {}", "must be declared earlier"),
        ("loader a { parent a }", "must be declared earlier"),
        ("loader a { order child-first; lookup self }", "not both"),
        ("loader a { lookup self only p*.A }", "no pattern"),
        ("loader a { answer p.A with throw p.Oops }", "only an exception of the JDK"),
        ("loader a { answer p.A with throw java.io.IOExcepton }", "only an exception of the JDK"),
        ("loader a { answer p.A with throw String }", "only an exception of the JDK"),
        ("loader a { answer p.A with throw java.lang.VirtualMachineError }", "not abstract"),
        ("loader a { preset tomcat }", "expected `parent`"),
        ("loader app { uncached }", "built in"),
        ("load p.A in a\nloader a {}", "does not exist yet"),
        ("loader a {}\ndrop a\nload p.A in a", "has been dropped"),
        ("loader a {}\ndrop a\nloader b { parent a }", "has been dropped"),
        ("loader a {}\na = load p.A in a\ndrop a", "both a variable and a loader"),
        ("loaded p.A in app", "built-in loader"),
        ("drop app", "built-in loader"),
        ("under jvms => ok", "expected a step"),
        ("releases 11..\njar j {}\nloader platform { path j }", "only Java 8"),
    ];
    for (text, part) in mistakes {
        assert_contains(&mistake(text), part);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let loaders: String = (0..=limits::LOADERS).map(|index| format!("loader l{index} {{}}\n")).collect();
    let oversized = [
        (" ".repeat(limits::FILE_BYTES + 1), "larger than the limit"),
        (loaders, "too many loaders"),
        (format!("load p.A{} in app", "[]".repeat(limits::DIMENSIONS + 1)), "too many dimensions"),
        (format!("call p.A.m({}null) in app", "null, ".repeat(limits::PARAMETERS)), "too many parameters"),
        (format!("load {} in app", "a".repeat(limits::TEXT_BYTES + 1)), "too many bytes"),
        (format!("jar j {{ class p.A {{ static {{ {} }} }} }}", "print 1;".repeat(10_000)), "bytes of code"),
    ];
    for (text, part) in oversized {
        let message = mistake(&text);
        assert_contains(&message, part);
        assert!(message.len() < 1000, "the message repeats the input");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let folder = folder(&[]);
    let path = folder.path().join("latin.scenario");
    assert_contains(&Scenario::read(&path).unwrap_err().to_string(), "latin.scenario");
    fs::write(&path, "").unwrap();
    assert_contains(&Scenario::read(&path).unwrap_err().to_string(), "has no steps");
    fs::write(&path, b"gc\n# caf\xe9").unwrap();
    assert_contains(&Scenario::read(&path).unwrap_err().to_string(), "latin.scenario:2: this is not UTF-8");
}

#[test]
fn a_deployment_keeps_its_paths_unread() {
    let text = "loader web { preset tomcat; manifest-class-path\n path lib/* a.war!/WEB-INF/lib/* \"my libs/a.jar\" }\n\
                entry demo.Main@web";
    let deployment = Deployment::parse("a.loaders", text).unwrap();
    let paths: Vec<_> = deployment.paths.iter().map(|path| &**path).collect();
    assert_eq!(paths, ["lib/*", "a.war!/WEB-INF/lib/*", "my libs/a.jar"]);
    assert_eq!(deployment.loaders[3].path, [JarId(0), JarId(1), JarId(2)]);
    assert_eq!(deployment.declarations[3].preset.as_deref(), Some("tomcat"));
    assert!(deployment.declarations[3].manifest_class_path);
    assert_eq!(deployment.entries, [("demo/Main".into(), LoaderId(3))]);
    let error = Deployment::parse("a.loaders", "loader web {}\nentry demo.Main@wbe").unwrap_err();
    assert_contains(&error.to_string(), "did you mean `web`?");
}
