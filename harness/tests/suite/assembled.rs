//! Code that the scenario language cannot express, on the model, the vm and the JDK.

use loaderspec::classfile::instruction::{Invoke, Kind};
use loaderspec::classfile::writer::{ClassWriter, Literal, Member, Op};
use loaderspec::classfile::{ClassBytes, Flags, Version, names};
use loaderspec::engine::Engine;
use loaderspec::engine::jdk::Jdk;
use loaderspec::engine::model::Model;
use loaderspec::engine::vm::Vm;
use loaderspec::java::Java;
use loaderspec::model::Profile;
use loaderspec::plan::Plan;
use loaderspec::scenario::Scenario;
use loaderspec::trace::Stop;

use crate::support::{assert_contains, jdk_tool};

const STATIC: Flags = Flags::PUBLIC.union(Flags::STATIC);
const RETURN_INT: Op = Op::Return(Some(Kind::Int));

fn class(superclass: &str) -> ClassWriter {
    ClassWriter::new(Version::of_release(8), Flags::PUBLIC | Flags::SUPER, "p/A", Some(superclass))
}

fn interface() -> ClassWriter {
    let flags = Flags::PUBLIC | Flags::INTERFACE | Flags::ABSTRACT;
    ClassWriter::new(Version::of_release(8), flags, "p/A", Some(names::OBJECT))
}

fn add(class: &mut ClassWriter, flags: Flags, name: &str, descriptor: &str, ops: &[Op]) {
    let mut code = class.method(flags, name, descriptor);
    ops.iter().for_each(|&op| code.emit(op));
    code.finish();
}

/// A plan in which `assembled` takes the place of the class `p.A`.
fn plan(classes: &str, assembled: ClassBytes, steps: &str) -> Plan {
    let text = format!("jar code {{ {classes} }}\nloader one {{ path code }}\n{steps}");
    let mut plan = Scenario::parse("assembled.scenario", text).unwrap().compile().unwrap();
    let place = plan.jars[0].position("p/A").unwrap();
    plan.jars[0].classes[place].1 = assembled;
    plan
}

#[track_caller]
fn assert_all_give(plan: &Plan, expected: &[&str]) {
    let mut engines: Vec<Box<dyn Engine>> =
        vec![Box::new(Model::new(Profile::DEFAULT)), Box::new(Vm::new(Profile::DEFAULT))];
    if let Some(java) = jdk_tool("java") {
        engines.push(Box::new(Jdk::start(Java::parse(java.to_str().unwrap()).unwrap()).unwrap()));
    }
    for engine in engines {
        let trace = engine.run(plan);
        let outcomes: Vec<_> = trace.outcomes.iter().map(ToString::to_string).collect();
        assert_eq!(outcomes, expected, "{}: {:?}", engine.name(), trace.stop);
    }
}

#[track_caller]
fn assert_model_lacks(plan: &Plan, lack: &str) {
    let stop = Model::new(Profile::DEFAULT).run(plan).stop;
    let Some(Stop::Unsupported(feature)) = stop else { panic!("it gives {stop:?}") };
    assert_contains(&feature, lack);
}

#[test]
fn a_narrow_field_keeps_only_its_own_bits() {
    let mut class = class(names::OBJECT);
    for descriptor in ["Z", "B", "C", "S"] {
        let field = Member::field("p/A", "f", descriptor);
        class.field(STATIC, "f", descriptor, None);
        let ops = [Op::Push(Literal::Int(0x1_8182)), Op::PutStatic(field), Op::GetStatic(field), RETURN_INT];
        add(&mut class, STATIC, descriptor, "()I", &ops);
    }
    let steps = ["Z", "B", "C", "S"].map(|name| format!("call p.A.{name}() in one\n")).concat();
    assert_all_give(
        &plan("class p.A {}", class.finish().unwrap(), &steps),
        &["0", "-126", "33154", "-32382"],
    );
}

#[test]
fn a_native_method_is_linked_to_nothing() {
    let mut class = class(names::OBJECT);
    class.bodiless_method(STATIC | Flags::NATIVE, "m", "()V");
    let plan = plan("class p.A {}", class.finish().unwrap(), "call p.A.m() in one");
    assert_all_give(&plan, &["throws UnsatisfiedLinkError"]);
}

#[test]
fn a_super_call_starts_at_the_direct_superclass_whichever_class_it_names() {
    let mut class = class("p/Middle");
    let constructor = Member::method("p/Middle", names::INIT, "()V");
    let this = Op::Load(Kind::Reference, 0);
    add(
        &mut class,
        Flags::PUBLIC,
        names::INIT,
        "()V",
        &[this, Op::Invoke(Invoke::Special, constructor), Op::Return(None)],
    );
    for (name, named) in [("top", "p/Top"), ("own", "p/A")] {
        let new =
            [Op::New("p/A"), Op::Dup, Op::Invoke(Invoke::Special, Member { class: "p/A", ..constructor })];
        let call = [Op::Invoke(Invoke::Special, Member::method(named, "level", "()I")), RETURN_INT];
        add(&mut class, STATIC, name, "()I", &[&new[..], &call].concat());
    }
    add(&mut class, Flags::PUBLIC, "level", "()I", &[Op::Push(Literal::Int(3)), RETURN_INT]);
    let classes = "class p.Top { int level() { return 1; } }
        class p.Middle extends p.Top { int level() { return 2; } } class p.A {}";
    let plan = plan(classes, class.finish().unwrap(), "call p.A.top() in one\ncall p.A.own() in one");
    assert_all_give(&plan, &["2", "3"]);
}

#[test]
fn an_interface_makes_a_special_call_only_on_its_own_instances() {
    let mut interface = interface();
    let secret = Member::interface_method("p/A", "secret", "()I");
    add(&mut interface, Flags::PRIVATE, "secret", "()I", &[Op::Push(Literal::Int(7)), RETURN_INT]);
    let ops = [Op::Load(Kind::Reference, 0), Op::Invoke(Invoke::Special, secret), RETURN_INT];
    add(&mut interface, STATIC, "m", "(Ljava/lang/Object;)I", &ops);
    let (classes, bytes) = ("interface p.A {} class p.B implements p.A {}", interface.finish().unwrap());
    assert_all_give(
        &plan(classes, bytes.clone(), "b = new p.B in one\ncall p.A.m(b) in one"),
        &["instance p.B@one", "7"],
    );
    assert_model_lacks(&plan(classes, bytes, "call p.A.m(\"stranger\") in one"), "ill-typed code");
}

#[test]
fn the_model_does_not_compute_with_wide_values() {
    let mut class = class(names::OBJECT);
    let field = Member::field("p/A", "wide", "J");
    class.field(STATIC, "wide", "J", None);
    add(&mut class, STATIC, "m", "()V", &[Op::GetStatic(field), Op::PutStatic(field), Op::Return(None)]);
    assert_model_lacks(
        &plan("class p.A {}", class.finish().unwrap(), "call p.A.m() in one"),
        "the field p.A.wide",
    );
}

#[test]
fn the_model_does_not_follow_a_handler_that_covers_itself() {
    // One `athrow` of null, after `aconst_null`, whose handler is that `athrow`.
    let mut class =
        ClassWriter::new(Version { major: 49, minor: 0 }, Flags::PUBLIC, "p/A", Some(names::OBJECT));
    add(&mut class, STATIC, "m", "()V", &[Op::Null, Op::Athrow]);
    let mut bytes = class.finish().unwrap().bytes().to_vec();
    let code = bytes.windows(6).rposition(|window| window == [0, 0, 0, 2, 1, 191]).unwrap();
    bytes[code - 5] += 8;
    bytes.splice(code + 6..code + 8, [0, 1, 0, 0, 0, 2, 0, 1, 0, 0]);
    assert_model_lacks(
        &plan("class p.A {}", ClassBytes::new(bytes), "call p.A.m() in one"),
        "the loop in p.A.m",
    );
}
