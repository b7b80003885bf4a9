//! Bytecode and the constant pool, lowered on demand.

use std::sync::Arc;

use loaderspec_classfile::instruction::{self, Kind, Operator};
use loaderspec_classfile::{
    self as classfile, ClassFile, ConstantPool, HandleKind, Instruction, MemberKind, verify,
};
use loaderspec_model::{
    Code, Constant, FieldAccess, Form, Handler, Invoke, MemberRef, Op, Question, Reference, Use,
};

/// The code of a well-formed class file.
pub struct Bytecode(pub Arc<ClassFile>);

impl Code for Bytecode {
    fn questions(&self, method: usize) -> Vec<Question<'_>> {
        let check = self.0.type_check(&self.0.methods[method]);
        let questions = check.questions.iter().filter_map(|(_, question)| match question {
            verify::Question::Assignable { from, to } => Some(Question::Assignable(from, to)),
            verify::Question::Protected { reference, receiver } => {
                Some(Question::Protected(member(&self.0.pool, *reference)?, receiver.as_deref()))
            }
        });
        let refusal = check.refusal.iter().map(|refusal| {
            if refusal.malformed {
                Question::Malformed(&refusal.reason)
            } else {
                Question::IllTyped(&refusal.reason)
            }
        });
        questions.chain(refusal).collect()
    }

    fn instruction(&self, method: usize, pc: usize) -> (Op<'_>, usize) {
        let decoded = self.0.methods[method].code.as_ref().and_then(|code| code.decode(pc as u16).ok());
        decoded
            .map_or((Op::Unsupported, pc), |(instruction, next)| (op(&self.0.pool, instruction), next.into()))
    }

    fn handlers(&self, method: usize, pc: usize) -> Vec<Handler<'_>> {
        let handlers = self.0.methods[method].code.iter().flat_map(|code| &code.handlers);
        let lower = |handler: &classfile::Handler| Handler {
            catches: handler.catch_type.and_then(|index| Some(self.0.pool.class(index)?.as_str())),
            target: handler.target.into(),
        };
        handlers.filter(|handler| handler.covers(pc as u16)).map(lower).collect()
    }

    fn constant_value(&self, field: usize) -> Option<Constant<'_>> {
        self.0.fields[field].constant_value.map(|index| constant(&self.0.pool, index))
    }

    fn references(&self) -> Vec<Reference<'_>> {
        self.0.pool.iter().filter_map(|(index, _)| reference(&self.0.pool, index)).collect()
    }
}

/// Lowers one instruction.
pub fn op(pool: &ConstantPool, instruction: Instruction) -> Op<'_> {
    let class = |index| pool.class(index).map(|name| name.as_str());
    let field = |is_static, writes, index| Some(Op::Use(field_use(is_static, writes), member(pool, index)?));
    let op = match instruction {
        Instruction::AconstNull => Some(Op::Push(Constant::Null)),
        Instruction::Iconst(value) => Some(Op::Push(Constant::Int(value))),
        Instruction::Ldc(index) => {
            Some(reference(pool, index).map_or(Op::Push(constant(pool, index)), Op::Resolve))
        }
        Instruction::Load(Kind::Int | Kind::Reference, local) => Some(Op::Load(local.into())),
        Instruction::Store(Kind::Int | Kind::Reference, local) => Some(Op::Store(local.into())),
        Instruction::Pop => Some(Op::Pop),
        Instruction::Dup => Some(Op::Dup),
        Instruction::Swap => Some(Op::Swap),
        Instruction::Binary(Operator::Add, Kind::Int) => Some(Op::Add),
        Instruction::Binary(Operator::Sub, Kind::Int) => Some(Op::Subtract),
        Instruction::Return(kind) => Some(Op::Return(kind.is_some())),
        Instruction::GetStatic(index) => field(true, false, index),
        Instruction::PutStatic(index) => field(true, true, index),
        Instruction::GetField(index) => field(false, false, index),
        Instruction::PutField(index) => field(false, true, index),
        Instruction::Invoke(kind, index) => {
            member(pool, index).map(|m| Op::Use(Use::Invoke(invoke(kind)), m))
        }
        Instruction::New(index) => class(index).map(Op::New),
        Instruction::NewArray(element) => Some(Op::NewPrimitiveArray(element.array_class())),
        Instruction::ANewArray(index) => class(index).map(Op::NewArray),
        Instruction::CheckCast(index) => class(index).map(Op::CheckCast),
        Instruction::InstanceOf(index) => class(index).map(Op::InstanceOf),
        Instruction::Athrow => Some(Op::Throw),
        _ => None,
    };
    op.unwrap_or(Op::Unsupported)
}

/// Lowers the symbolic reference at a pool index, if that holds one.
pub fn reference(pool: &ConstantPool, index: u16) -> Option<Reference<'_>> {
    match pool.get(index)? {
        classfile::Constant::Class(name) => Some(Reference::Class(name)),
        classfile::Constant::Member(_) => member(pool, index).map(Reference::Member),
        classfile::Constant::MethodType(descriptor) => Some(Reference::MethodType(descriptor)),
        classfile::Constant::MethodHandle(kind, index) => {
            Some(Reference::MethodHandle(behaviour(kind), member(pool, index)?))
        }
        _ => None,
    }
}

fn constant(pool: &ConstantPool, index: u16) -> Constant<'_> {
    match pool.get(index) {
        Some(classfile::Constant::Integer(value)) => Constant::Int(value),
        Some(classfile::Constant::String(string)) => Constant::String(string.text()),
        _ => Constant::Other,
    }
}

fn member(pool: &ConstantPool, index: u16) -> Option<MemberRef<'_>> {
    let member = pool.member(index)?;
    let form = match member.kind {
        MemberKind::Field => Form::Field,
        MemberKind::Method => Form::Method,
        MemberKind::InterfaceMethod => Form::InterfaceMethod,
    };
    Some(MemberRef { form, class: member.class, name: member.name, descriptor: member.descriptor })
}

fn field_use(is_static: bool, writes: bool) -> Use {
    Use::Field(FieldAccess { is_static, writes })
}

fn invoke(kind: instruction::Invoke) -> Invoke {
    match kind {
        instruction::Invoke::Virtual => Invoke::Virtual,
        instruction::Invoke::Special => Invoke::Special,
        instruction::Invoke::Static => Invoke::Static,
        instruction::Invoke::Interface => Invoke::Interface,
    }
}

fn behaviour(kind: HandleKind) -> Use {
    match kind {
        HandleKind::GetField => field_use(false, false),
        HandleKind::GetStatic => field_use(true, false),
        HandleKind::PutField => field_use(false, true),
        HandleKind::PutStatic => field_use(true, true),
        HandleKind::InvokeVirtual => Use::Invoke(Invoke::Virtual),
        HandleKind::InvokeStatic => Use::Invoke(Invoke::Static),
        HandleKind::InvokeSpecial | HandleKind::NewInvokeSpecial => Use::Invoke(Invoke::Special),
        HandleKind::InvokeInterface => Use::Invoke(Invoke::Interface),
    }
}
