use loaderspec_classfile::verify::Question;
use loaderspec_classfile::{ClassFile, Flags, Instruction};

use crate::assemble::*;

/// The questions of a method that is not refused.
#[track_caller]
fn questions(method: &Raw) -> Vec<String> {
    let check = method.check();
    assert_eq!(check.refusal, None);
    let show = |(_, question): &(u16, Question)| match question {
        Question::Assignable { from, to } => format!("{from} to {to}"),
        Question::Protected { receiver, .. } => {
            format!("protected on {}", receiver.as_deref().unwrap_or("nothing"))
        }
    };
    check.questions.iter().map(show).collect()
}

#[track_caller]
fn assert_refused(method: &Raw, reason: &str) {
    let refusal = method.check().refusal.expect("the method is accepted");
    assert!(refusal.reason.contains(reason), "{refusal}");
}

fn returning_its_argument(descriptor: &'static str) -> Raw {
    Raw::method(descriptor, &[ALOAD_0, ARETURN])
}

#[test]
fn equal_names_and_object_raise_no_question() {
    for descriptor in ["(Lp/A;)Lp/A;", "([I)Ljava/lang/Object;", "([[I)[Ljava/lang/Object;"] {
        assert_eq!(questions(&returning_its_argument(descriptor)), [""; 0]);
    }
}

#[test]
fn arrays_are_compared_by_their_components() {
    assert_eq!(questions(&returning_its_argument("([[Lp/A;)[[Lp/B;")), ["p/A to p/B"]);
    assert_eq!(questions(&returning_its_argument("([[I)[Lp/B;")), ["[I to p/B"]);
    for descriptor in ["([I)[J", "([Z)[B", "([I)[Ljava/lang/Object;", "(Lp/A;)[Lp/A;"] {
        assert_refused(&returning_its_argument(descriptor), "is needed");
    }
}

#[test]
fn arguments_are_asked_last_to_first_and_then_the_receiver() {
    let code = [ALOAD_0, ALOAD_1, ALOAD_2, INVOKEVIRTUAL, 0, index_of("p/T.take"), RETURN];
    let expected = ["p/R to p/Y", "p/Q to p/X", "p/P to p/T", "protected on p/P"];
    assert_eq!(questions(&Raw::method("(Lp/P;Lp/Q;[Lp/R;)V", &code)), expected);
}

#[test]
fn catch_types_are_asked_first() {
    assert_eq!(questions(&try_catch()), ["p/E to java/lang/Throwable", "p/X to java/lang/Throwable"]);
}

#[test]
fn the_protected_check_spares_this_null_and_the_clone_of_an_array() {
    let read = |descriptor, load| Raw::method(descriptor, &[load, GETFIELD, 0, index_of("p/Base.f"), RETURN]);
    assert_eq!(questions(&read("(Lp/Base;)V", ALOAD_0)), ["protected on p/Base"]);
    assert_eq!(questions(&read("(Lp/C;)V", ALOAD_0)), ["p/C to p/Base"]);
    assert_eq!(questions(&read("()V", ACONST_NULL)), ["protected on nothing"]);
    let clone = [ALOAD_0, INVOKEVIRTUAL, 0, index_of("java/lang/Object.clone"), RETURN];
    assert_eq!(questions(&Raw::method("([I)V", &clone)), ["protected on nothing"]);
}

#[test]
fn invokespecial_of_an_indirect_interface_loads_it_and_is_refused() {
    let method = Raw::method("(Lp/C;)V", &[ALOAD_0, INVOKESPECIAL, 0, index_of("p/I.run"), RETURN]);
    assert_refused(&method, "not a direct superinterface");
    assert_eq!(method.check().questions.len(), 1);
}

#[test]
fn objects_are_constructed_before_use() {
    let (class, constructor) = (index_of("p/A"), index_of("p/A.<init>"));
    questions(&Raw::method("()Lp/A;", &[NEW, 0, class, DUP, INVOKESPECIAL, 0, constructor, ARETURN]));
    assert_refused(&Raw::method("()Lp/A;", &[NEW, 0, class, ARETURN]), "uninitialised object");

    let init = |code: &[u8]| Raw { flags: Flags::PUBLIC, name: "<init>", ..Raw::method("()V", code) };
    questions(&init(&[ALOAD_0, INVOKESPECIAL, 0, index_of("p/Base.<init>"), RETURN]));
    assert_refused(&init(&[ALOAD_0, INVOKESPECIAL, 0, constructor, RETURN]), "wrong class");
    assert_refused(&init(&[RETURN]), "without calling another");
}

#[test]
fn a_long_cannot_be_split() {
    questions(&Raw::method("()J", &[ICONST_0, LCONST_0, DUP2_X1, LRETURN]));
    assert_refused(&Raw::method("()V", &[LCONST_0, POP, RETURN]), "splits");
    assert_refused(&Raw::method("(J)J", &[ICONST_0, ISTORE_1, LLOAD_0, LRETURN]), "unusable");
}

#[test]
fn code_stays_within_its_bounds() {
    assert_refused(&Raw::method("()V", &[POP, RETURN]), "underflow");
    assert_refused(&Raw { max_stack: 1, ..Raw::method("()V", &[LCONST_0, RETURN]) }, "overflow");
    assert_refused(&Raw::method("()V", &[ICONST_0]), "off the end");
    assert_refused(&Raw::method("()V", &[GOTO, 0, 9]), "illegal instruction");
    assert_refused(&Raw { major: 49, ..Raw::method("()V", &[GOTO, 0, 1]) }, "middle of an instruction");
}

#[test]
fn branches_must_fit_their_frames() {
    assert_eq!(questions(&conditional()), ["p/X to p/A", "p/Y to p/A"]);
    assert_refused(&Raw { stack_map: Vec::new(), ..conditional() }, "no stack map frame");
    assert_refused(&Raw { stack_map: vec![0, 2, 8, 64, 1], ..conditional() }, "where int is needed");
}

#[test]
fn a_damaged_stack_map_is_a_format_error() {
    for stack_map in [vec![0, 2, 8], vec![0, 1, 128], vec![0, 1, 72, 9], vec![0, 0, 0]] {
        assert!(Raw { stack_map, ..conditional() }.check().refusal.unwrap().malformed);
    }
}

#[test]
fn version_50_falls_back_on_inference_only_if_its_frames_can_be_read() {
    questions(&Raw { major: 50, stack_map: vec![0, 2, 8, 64, 1], ..conditional() });
    assert_refused(&Raw { major: 50, stack_map: vec![0, 2, 8], ..conditional() }, "cut short");
}

#[test]
fn a_damaged_stack_map_is_noticed_before_any_operand() {
    let (mut astray, mut internal) = (switch(), Raw::method("()V", &[202, RETURN]));
    astray.code[4] = 0x7F;
    for method in [&mut astray, &mut internal] {
        assert!(!method.check().refusal.unwrap().malformed);
        method.stack_map = vec![0, 1];
        assert!(method.check().refusal.unwrap().malformed);
    }
}

#[test]
fn without_frames_every_type_that_meets_is_asked_about() {
    for major in [45, 49, 50] {
        let method = Raw { major, stack_map: Vec::new(), ..conditional() };
        assert_eq!(questions(&method), ["p/X to p/A", "p/Y to p/A"]);
    }
    let code = [ILOAD_0, IFEQ, 0, 7, ALOAD_1, GOTO, 0, 4, ALOAD_2, ICONST_0, AALOAD, ARETURN];
    let components = Raw { major: 49, ..Raw::method("(I[Lp/X;[Lp/Y;)Lp/A;", &code) };
    assert_eq!(questions(&components), ["p/X to p/A", "p/Y to p/A"]);
    assert_refused(&Raw { descriptor: "(I[Lp/X;[I)Lp/A;", ..components }, "is needed");
}

#[test]
fn without_frames_only_an_array_of_primitives_passes_for_any_interface() {
    let old = |descriptor| Raw { major: 49, ..returning_its_argument(descriptor) };
    assert_eq!(questions(&old("([I)Ljava/lang/Cloneable;")), [""; 0]);
    assert_eq!(questions(&old("([I)Lp/B;")), ["java/lang/Object to p/B"]);
    assert_refused(&old("([[I)Lp/B;"), "is needed");
}

#[test]
fn a_subroutine_keeps_each_callers_variables() {
    questions(&subroutine());
    questions(&Raw { major: 50, ..subroutine() });
    assert_refused(&Raw { major: 51, ..subroutine() }, "subroutine");
    let mut unassigned = subroutine();
    unassigned.code[4] = POP;
    assert_refused(&unassigned, "unusable");
}

#[test]
fn a_switch_is_decoded_with_its_cases() {
    questions(&switch());
    let class = ClassFile::parse(&switch().bytes()).unwrap();
    let code = class.methods[0].code.as_ref().unwrap();
    let Ok((Instruction::Switch(switch), 20)) = code.decode(1) else { panic!("not a switch") };
    assert_eq!([4, 5, 6].map(|key| switch.target(code, key)), [21, 20, 21]);
}

#[test]
fn frames_made_to_exhaust_memory_are_refused() {
    let mut stack_map =
        [&20_001_u16.to_be_bytes()[..], &[255, 0, 0, 0xEA, 0x60], &[0; 60_000], &[0, 0]].concat();
    stack_map.extend([252, 0, 0, 0, 250, 0, 0].repeat(10_000));
    let code = [&[0; 30_000][..], &[RETURN]].concat();
    assert_refused(&Raw { max_locals: u16::MAX, stack_map, ..Raw::method("()V", &code) }, "limit");
}
