//! Instructions that today's javac never emits, and code that no verifier has seen.

use std::io;

use loaderspec::engine::vm::vm_profile;
use loaderspec_classfile::ClassBytes;
use loaderspec_model::Profile;
use loaderspec_vm::{Abrupt, Found, Halt, Host, LoaderId, Options, Result, SearchPath, Stream, Value, Vm};
use proptest::prelude::*;

/// One class `A` on one path.
struct OneClass(SearchPath, ClassBytes);

impl Host for OneClass {
    fn find(&self, path: SearchPath, name: &str) -> Result<Option<Found>> {
        Ok((path == self.0 && name == "A").then(|| Found {
            bytes: self.1.clone(),
            origin: 0,
            sealed: false,
            jar: None,
        }))
    }

    fn write(&self, _: Stream, _: &[u8]) -> io::Result<()> {
        Ok(())
    }
}

/// A class file of version 46 whose one method, `static int m()`, has that code and 300 local variables.
fn class_with(code: &[u8]) -> ClassBytes {
    let mut bytes = vec![0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 46, 0, 10];
    for text in ["A", "java/lang/Object", "m", "()I", "Code"] {
        bytes.extend([1, 0, text.len() as u8].into_iter().chain(text.bytes()));
    }
    // Entries 6 to 9: the two classes, and a reference to the method.
    bytes.extend([7, 0, 1, 7, 0, 2, 12, 0, 3, 0, 4, 10, 0, 6, 0, 8]);
    bytes.extend([0, 0x21, 0, 6, 0, 7, 0, 0, 0, 0, 0, 1, 0, 9, 0, 3, 0, 4, 0, 1, 0, 5]);
    bytes.extend((code.len() as u32 + 12).to_be_bytes().into_iter().chain([0, 16, 1, 44]));
    bytes.extend((code.len() as u32).to_be_bytes().iter().chain(code).chain(&[0; 6]));
    ClassBytes::new(bytes)
}

fn call(path: SearchPath, code: &[u8]) -> Result<Value> {
    let host = OneClass(path, class_with(code));
    let options = Options { max_steps: 2_000, max_heap: 1 << 20, ..Options::default() };
    let mut vm = Vm::new(&host, vm_profile(Profile::DEFAULT), options);
    let class = vm.for_name(LoaderId::APP, "A").expect("the class is well formed");
    vm.initialize(class)?;
    vm.invoke(vm.declared_method(class, "m", "()I").unwrap(), &[])
}

#[test]
fn a_subroutine_returns_to_each_of_its_callers() {
    // v0 = 0; jsr; jsr_w; return v0; the subroutine adds 21, and keeps its address in variable 299.
    let code = [3, 59, 168, 0, 10, 201, 0, 0, 0, 7, 26, 172, 196, 58, 1, 43, 132, 0, 21, 196, 169, 1, 43];
    assert_eq!(call(SearchPath::ClassPath, &code).unwrap(), Value::Int(42));
}

#[test]
fn the_stack_instructions_move_the_right_slots() {
    // Each starts from 1 2 3 4. The slots left are read as digits, from the top.
    let moves = [(0, 4321), (87, 321), (88, 21), (89, 44321), (90, 43421), (91, 43241), (92, 434321)];
    for (opcode, digits) in moves.into_iter().chain([(93, 432431), (94, 432143), (95, 3421)]) {
        let mut code = vec![4, 5, 6, 7, opcode];
        code.extend([16, 10, 104, 96].repeat(i32::ilog10(digits) as usize).into_iter().chain([172]));
        assert_eq!(call(SearchPath::ClassPath, &code).unwrap(), Value::Int(digits), "opcode {opcode}");
    }
}

#[test]
fn unverified_code_cannot_take_a_number_for_a_reference() {
    let outcome = call(SearchPath::BootAppended, &[4, 190, 172]);
    assert!(matches!(outcome, Err(Abrupt::Halt(halt)) if matches!(*halt, Halt::Unsupported(_))));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The bootstrap loader's classes run unverified, so the interpreter must survive any code.
    #[test]
    fn any_code_ends_in_an_int_a_throwable_or_a_halt(
        operands in prop::collection::vec(1..16_u8, 0..8),
        code in prop::collection::vec(prop_oneof![Just(0), 0..10_u8, 0..202_u8], 1..24),
    ) {
        let outcome = call(SearchPath::BootAppended, &[operands, code].concat());
        prop_assert!(matches!(outcome, Ok(Value::Int(_)) | Err(_)));
    }
}
