use loaderspec_classfile::instruction::{Invoke, Kind};
use loaderspec_classfile::writer::{ClassWriter, Literal, Member, Op};
use loaderspec_classfile::{Constant, Flags, HandleKind, Instruction, Version, names};
use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn writer(name: &str) -> ClassWriter {
    ClassWriter::new(Version::of_release(17), Flags::PUBLIC, name, Some(names::OBJECT))
}

const CLASS: &str = "[a-z包😀]{1,9}(/[A-Z$é]{1,30}){0,2}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn declarations_come_back(
        name in CLASS,
        interfaces in btree_set(CLASS, 0..4),
        nest in vec(CLASS, 0..4),
        constants in btree_map("[a-zλ]{1,5}", any::<String>(), 0..6),
    ) {
        let mut class = writer(&name);
        interfaces.iter().for_each(|interface| class.interface(interface));
        class.nest_members(&nest);
        for (field, text) in &constants {
            class.field(Flags::STATIC, field, "Ljava/lang/String;", Some(Literal::String(text)));
        }
        let bytes = class.finish().unwrap();
        let read = bytes.parse().unwrap();
        prop_assert_eq!(&read.name, &name);
        prop_assert!(read.interfaces.iter().eq(&interfaces));
        prop_assert_eq!(&read.nest_members, &nest);
        prop_assert_eq!(read.fields.len(), constants.len());
        for field in &read.fields {
            let Some(Constant::String(text)) = read.pool.get(field.constant_value.unwrap()) else { panic!() };
            prop_assert_eq!(text.text(), &constants[field.name.as_str()]);
        }
    }

    #[test]
    fn code_comes_back_and_passes_the_type_check(
        stores in vec((prop_oneof![-200..200, -40_000..40_000, any::<i32>()], prop_oneof![0..6_u16, 0..600_u16]), 0..900),
    ) {
        let mut class = writer("p/A");
        let mut code = class.method(Flags::STATIC, "m", "()V");
        for &(value, local) in &stores {
            code.emit(Op::Push(Literal::Int(value)));
            code.emit(Op::Store(Kind::Int, local));
        }
        code.emit(Op::Return(None));
        code.finish();
        let bytes = class.finish().unwrap();
        let read = bytes.parse().unwrap();
        prop_assert_eq!(&read.type_check(&read.methods[0]).refusal, &None);

        let code = read.methods[0].code.as_ref().unwrap();
        let mut instructions = code.instructions().map(|decoded| decoded.unwrap().1);
        for (value, local) in stores {
            match instructions.next().unwrap() {
                Instruction::Ldc(index) => prop_assert_eq!(read.pool.get(index), Some(Constant::Integer(value))),
                other => prop_assert_eq!(other, Instruction::Iconst(value)),
            }
            prop_assert_eq!(instructions.next(), Some(Instruction::Store(Kind::Int, local)));
        }
    }
}

#[test]
fn a_handler_gets_its_frame_and_equal_constants_are_shared() {
    let callee = Member::interface_method("p/I", "take", "(Ljava/lang/Object;)V");
    let mut class = writer("p/A");
    let mut code = class.method(Flags::STATIC, "m", "(JLp/I;)V");
    for literal in [Literal::MethodHandle(HandleKind::InvokeInterface, callee), Literal::MethodType("()V")] {
        code.emit(Op::Load(Kind::Reference, 2));
        code.emit(Op::Push(literal));
        code.emit(Op::Invoke(Invoke::Interface, callee));
        code.emit(Op::Return(None));
        if matches!(literal, Literal::MethodHandle(..)) {
            code.begin_catch(Some("p/E"), &["J", "Lp/I;"]);
        }
    }
    code.finish();
    let bytes = class.finish().unwrap();
    let read = bytes.parse().unwrap();
    assert_eq!(read.type_check(&read.methods[0]).refusal, None);
    assert_eq!(read.methods[0].code.as_ref().unwrap().max_stack, 3);
    assert_eq!(read.pool.iter().filter(|(_, constant)| matches!(constant, Constant::Member(_))).count(), 1);
}

#[test]
fn passing_a_limit_is_an_error() {
    let limit = |fill: fn(&mut ClassWriter)| {
        let mut class = writer("p/A");
        fill(&mut class);
        class.finish().unwrap_err().to_string()
    };
    assert!(limit(|class| class.interface(&"é".repeat(40_000))).contains("bytes in a name"));
    assert!(limit(|class| (0..33_000).for_each(|n| class.interface(&format!("I{n}")))).contains("constants"));
    let long_method = |class: &mut ClassWriter| {
        let mut code = class.method(Flags::STATIC, "m", "()V");
        (0..70_000).for_each(|_| code.emit(Op::Pop));
        code.finish();
    };
    assert!(limit(long_method).contains("bytes of code"));
}
