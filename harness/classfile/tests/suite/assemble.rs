//! Class files with code that the writer cannot produce: branches, subroutines, damaged frames.

use loaderspec_classfile::instruction::Invoke;
use loaderspec_classfile::verify::TypeCheck;
use loaderspec_classfile::writer::{ClassWriter, Literal, Member, Op};
use loaderspec_classfile::{ClassFile, Constant, Flags, Version};

/// The class `p/C extends p/Base` with one method, given as raw bytecode.
#[derive(Clone)]
pub struct Raw {
    pub major: u16,
    pub flags: Flags,
    pub name: &'static str,
    pub descriptor: &'static str,
    pub max_stack: u16,
    pub max_locals: u16,
    pub code: Vec<u8>,
    pub handlers: Vec<[u16; 4]>,
    pub stack_map: Vec<u8>,
}

impl Raw {
    pub fn method(descriptor: &'static str, code: &[u8]) -> Self {
        Self {
            major: 52,
            flags: Flags::STATIC,
            name: "m",
            descriptor,
            max_stack: 6,
            max_locals: 6,
            code: code.to_vec(),
            handlers: Vec::new(),
            stack_map: Vec::new(),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let words = |words: &[u16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>();
        let attribute = |name: &str, body: &[u8]| {
            [&words(&[text_index(name)]), &(body.len() as u32).to_be_bytes()[..], body].concat()
        };
        let mut code = words(&[self.max_stack, self.max_locals, 0, self.code.len() as u16]);
        code.extend(&self.code);
        code.extend(words(&[self.handlers.len() as u16]));
        code.extend(words(self.handlers.as_flattened()));
        code.extend(words(&[1]));
        code.extend(attribute("StackMapTable", &self.stack_map));

        // The template ends with the bodiless method's count of attributes and the class's.
        let mut class = template(self.major);
        class.bodiless_method(self.flags, self.name, self.descriptor);
        let mut bytes = class.finish().unwrap().bytes().to_vec();
        bytes.truncate(bytes.len() - 4);
        [bytes, words(&[1]), attribute("Code", &code), words(&[0])].concat()
    }

    pub fn check(&self) -> TypeCheck {
        let class = ClassFile::parse(&self.bytes()).unwrap();
        class.type_check(class.methods.last().unwrap()).clone()
    }
}

/// The pool index, which fits one byte, of a class or of a member such as `p/Base.<init>`.
pub fn index_of(wanted: &str) -> u8 {
    let bytes = template(52).finish().unwrap();
    let found = bytes.parse().unwrap().pool.iter().find(|(_, constant)| match constant {
        Constant::Class(name) => *name == wanted,
        Constant::Member(member) => format!("{}.{}", member.class, member.name) == wanted,
        Constant::String(text) => text.text() == wanted,
        _ => false,
    });
    found.unwrap().0 as u8
}

/// The writer puts a string's text just before the string.
fn text_index(text: &str) -> u16 {
    u16::from(index_of(text)) - 1
}

/// A class whose pool is filled by a method that is then left out.
fn template(major: u16) -> ClassWriter {
    let mut class = ClassWriter::new(Version { major, minor: 0 }, Flags::PUBLIC, "p/C", Some("p/Base"));
    let mut pool = class.method(Flags::STATIC, "pool", "()V");
    for op in [
        Op::Push(Literal::String("Code")),
        Op::Push(Literal::String("StackMapTable")),
        Op::New("p/A"),
        Op::New("p/E"),
        Op::GetField(Member::field("p/Base", "f", "I")),
        Op::Invoke(Invoke::Special, Member::method("p/Base", "<init>", "()V")),
        Op::Invoke(Invoke::Special, Member::method("p/A", "<init>", "()V")),
        Op::Invoke(Invoke::Virtual, Member::method("java/lang/Object", "clone", "()Ljava/lang/Object;")),
        Op::Invoke(Invoke::Virtual, Member::method("p/T", "take", "(Lp/X;[Lp/Y;)V")),
        Op::Invoke(Invoke::Special, Member::interface_method("p/I", "run", "()V")),
    ] {
        pool.emit(op);
    }
    drop(pool);
    class
}

pub const ACONST_NULL: u8 = 1;
pub const ICONST_0: u8 = 3;
pub const LCONST_0: u8 = 9;
pub const ILOAD_0: u8 = 26;
pub const LLOAD_0: u8 = 30;
pub const ALOAD_0: u8 = 42;
pub const ALOAD_1: u8 = 43;
pub const ALOAD_2: u8 = 44;
pub const AALOAD: u8 = 50;
pub const ISTORE_1: u8 = 60;
pub const ASTORE_2: u8 = 77;
pub const POP: u8 = 87;
pub const DUP: u8 = 89;
pub const DUP2_X1: u8 = 93;
pub const IFEQ: u8 = 153;
pub const GOTO: u8 = 167;
pub const JSR: u8 = 168;
pub const RET: u8 = 169;
pub const TABLESWITCH: u8 = 170;
pub const LRETURN: u8 = 173;
pub const ARETURN: u8 = 176;
pub const RETURN: u8 = 177;
pub const GETFIELD: u8 = 180;
pub const INVOKEVIRTUAL: u8 = 182;
pub const INVOKESPECIAL: u8 = 183;
pub const NEW: u8 = 187;
pub const ATHROW: u8 = 191;

/// `static p.A m(int which, p.X x, p.Y y) { return which == 0 ? y : x; }`
pub fn conditional() -> Raw {
    let code = [ILOAD_0, IFEQ, 0, 7, ALOAD_1, GOTO, 0, 4, ALOAD_2, ARETURN];
    Raw { stack_map: vec![0, 2, 8, 64, 7, 0, index_of("p/A")], ..Raw::method("(ILp/X;Lp/Y;)Lp/A;", &code) }
}

/// A subroutine with two callers, of which only the second has a value in variable 1 to return.
pub fn subroutine() -> Raw {
    let code = [JSR, 0, 10, ICONST_0, ISTORE_1, JSR, 0, 5, ILOAD_0 + 1, ARETURN - 4, ASTORE_2, RET, 2];
    Raw { major: 48, ..Raw::method("()I", &code) }
}

/// `static void m(p.X x) { try { throw x; } catch (p.E e) {} }`
pub fn try_catch() -> Raw {
    let caught = index_of("p/E");
    Raw {
        handlers: vec![[0, 2, 2, caught.into()]],
        stack_map: vec![0, 1, 66, 7, 0, caught],
        ..Raw::method("(Lp/X;)V", &[ALOAD_0, ATHROW, RETURN])
    }
}

/// `static void m(int i) { switch (i) { case 5: return; default: return; } }`
pub fn switch() -> Raw {
    let operands = [20, 5, 5, 19].map(i32::to_be_bytes);
    let code = [&[ILOAD_0, TABLESWITCH, 0, 0], operands.as_flattened(), &[RETURN, RETURN]].concat();
    Raw { stack_map: vec![0, 2, 20, 0], ..Raw::method("(I)V", &code) }
}
