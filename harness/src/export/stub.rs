//! The small classes through which a test's `call` and `new` steps reach a class without reflection.
//! `loaderspec.export.Stub` shows one as Java source.

use itertools::Itertools;
use loaderspec_classfile::instruction::{Invoke, Kind};
use loaderspec_classfile::writer::{ClassWriter, CodeWriter, LimitError, Literal, Member, Op};
use loaderspec_classfile::{ClassBytes, Flags, Version, names};

use crate::engine::jdk::script;
use crate::plan::{Plan, RESULT_TYPES};

const STUB: &str = "loaderspec/export/Stub";
const ENDING: &str = "loaderspec/loaders/Ending";
const OBJECT: &str = "Ljava/lang/Object;";

/// One instruction.
#[derive(Clone, Copy)]
pub(super) enum Stub<'a> {
    New(&'a str),
    Call { class: &'a str, is_interface: bool, method: &'a str, arguments: usize, result: &'static str },
}

impl<'a> Stub<'a> {
    /// The stubs that a call tries in turn, and whether there is just one, which needs no trying. Which
    /// class a call meets is only known when it runs, but mostly all of that name take the same instruction.
    pub fn for_call(plan: &'a Plan, class: &'a str, method: &'a str, arguments: usize) -> (Vec<Self>, bool) {
        let namesakes = plan.classes().filter(|candidate| candidate.name == class);
        let mut forms: Vec<_> =
            namesakes.map(|class| class.flags.contains(Flags::INTERFACE)).sorted().dedup().collect();
        let (statics, others): (Vec<_>, Vec<_>) = script::callees(plan, method, arguments)
            .partition(|(_, method)| method.flags.contains(Flags::STATIC));
        let mut results: Vec<_> = statics
            .iter()
            .map(|(result, _)| *result)
            .sorted()
            .dedup()
            .map(|result| RESULT_TYPES[result])
            .collect();

        let is_the_jdks = forms.is_empty();
        if is_the_jdks {
            (forms, results) = (vec![false, true], RESULT_TYPES.to_vec());
        }
        let stub = |(result, is_interface)| Self::Call { class, is_interface, method, arguments, result };
        let stubs: Vec<_> = results.into_iter().cartesian_product(forms).map(stub).collect();
        let is_certain = stubs.len() == 1 && others.is_empty();
        (stubs, is_certain)
    }

    /// The class file, with the simple name `name`.
    pub fn write(self, name: &str) -> Result<ClassBytes, LimitError> {
        let name = format!("loaderspec/stubs/{name}");
        let mut class =
            ClassWriter::new(Version::of_release(8), Flags::PUBLIC | Flags::SUPER, &name, Some(STUB));

        let mut code = class.method(Flags::PUBLIC, names::INIT, "()V");
        code.emit(Op::Load(Kind::Reference, 0));
        code.emit(construct(STUB));
        code.emit(Op::Return(None));
        code.finish();

        let mut code = class.method(Flags::STATIC, names::CLINIT, "()V");
        instantiate(&mut code, &name);
        code.emit(Op::PutStatic(Member::field(STUB, "latest", "Lloaderspec/export/Stub;")));
        code.emit(Op::Return(None));
        code.finish();

        let mut code =
            class.method(Flags::PROTECTED, "run", &format!("(Lloaderspec/loaders/Items;)L{ENDING};"));
        match self.emit(&mut code) {
            "V" => code.emit(Op::GetStatic(Member::field(ENDING, "OK", &format!("L{ENDING};")))),
            result => {
                let descriptor = format!("({})L{ENDING};", if result.len() == 1 { result } else { OBJECT });
                code.emit(Op::Invoke(Invoke::Static, Member::method(ENDING, "of", &descriptor)));
            }
        }
        code.emit(Op::Return(Some(Kind::Reference)));
        code.finish();
        class.finish()
    }

    /// Emits the instruction with its operands, and gives the type of what it leaves on the stack.
    fn emit(self, code: &mut CodeWriter<'_>) -> &'static str {
        match self {
            Self::New(class) => {
                instantiate(code, class);
                OBJECT
            }
            Self::Call { class, is_interface, method, arguments, result } => {
                for index in (0..).take(arguments) {
                    code.emit(Op::Load(Kind::Reference, 1));
                    code.emit(Op::Push(Literal::Int(index)));
                    let get = Member::method("loaderspec/loaders/Items", "get", "(I)Ljava/lang/Object;");
                    code.emit(Op::Invoke(Invoke::Virtual, get));
                }
                let member = if is_interface { Member::interface_method } else { Member::method };
                let descriptor = format!("({}){result}", OBJECT.repeat(arguments));
                code.emit(Op::Invoke(Invoke::Static, member(class, method, &descriptor)));
                result
            }
        }
    }
}

fn instantiate(code: &mut CodeWriter<'_>, class: &str) {
    [Op::New(class), Op::Dup, construct(class)].into_iter().for_each(|op| code.emit(op));
}

fn construct(class: &str) -> Op<'_> {
    Op::Invoke(Invoke::Special, Member::method(class, names::INIT, "()V"))
}
