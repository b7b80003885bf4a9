//! Writes the body of one method and works out its `max_stack` and `max_locals`.

use super::{ClassWriter, Literal, Member, Op, Output};
use crate::instruction::{Element, Invoke, Kind};
use crate::{Flags, descriptor, names};

/// One method under construction.
#[must_use = "the method is added to the class only by `finish`"]
pub struct CodeWriter<'a> {
    class: &'a mut ClassWriter,
    /// The method's flags, name and descriptor.
    header: [u16; 3],
    code: Vec<u8>,
    depth: usize,
    max_stack: usize,
    max_locals: usize,
    catch: Option<Catch>,
}

struct Catch {
    table_entry: [u16; 4],
    frame: Vec<u8>,
}

impl<'a> CodeWriter<'a> {
    pub(super) fn new(class: &'a mut ClassWriter, flags: Flags, name: &str, descriptor: &str) -> Self {
        Self {
            header: [flags.bits(), class.pool.utf8(name), class.pool.utf8(descriptor)],
            class,
            code: Vec::with_capacity(64),
            depth: 0,
            max_stack: 0,
            max_locals: descriptor::parameter_slots(descriptor) + usize::from(!flags.is_static()),
            catch: None,
        }
    }

    /// Appends an instruction.
    pub fn emit(&mut self, op: Op<'_>) {
        match op {
            Op::Null => self.instruction(&[1], 0, 1),
            Op::Push(literal) => self.push(literal),
            Op::Load(kind, local) => self.local([21, 26], kind, local, 0, kind.slots()),
            Op::Store(kind, local) => self.local([54, 59], kind, local, kind.slots(), 0),
            Op::Pop => self.instruction(&[87], 1, 0),
            Op::Dup => self.instruction(&[89], 1, 2),
            Op::Swap => self.instruction(&[95], 2, 2),
            Op::Iadd => self.instruction(&[96], 2, 1),
            Op::GetStatic(field) => self.member(178, field, 0, descriptor::slots(field.descriptor)),
            Op::PutStatic(field) => self.member(179, field, descriptor::slots(field.descriptor), 0),
            Op::GetField(field) => self.member(180, field, 1, descriptor::slots(field.descriptor)),
            Op::PutField(field) => self.member(181, field, 1 + descriptor::slots(field.descriptor), 0),
            Op::Invoke(how, method) => self.invoke(how, method),
            Op::New(class) => self.class_operand(187, class, 0),
            Op::NewArray(element) => self.new_array(element),
            Op::ANewArray(class) => self.class_operand(189, class, 1),
            Op::CheckCast(class) => self.class_operand(192, class, 1),
            Op::InstanceOf(class) => self.class_operand(193, class, 1),
            Op::Athrow => self.instruction(&[191], 1, 0),
            Op::Return(Some(kind)) => self.instruction(&[172 + kind as u8], kind.slots(), 0),
            Op::Return(None) => self.instruction(&[177], 0, 0),
        }
    }

    /// Ends the covered code, which must have returned or thrown, and begins the method's one handler.
    ///
    /// It catches `class`, or everything. It starts with the exception on the stack, and may use the
    /// first local variables, whose field descriptors are `locals`.
    pub fn begin_catch(&mut self, class: Option<&str>, locals: &[&str]) {
        let (pool, here) = (&mut self.class.pool, self.code.len() as u16);
        let caught = pool.class(class.unwrap_or(names::THROWABLE));
        const FULL_FRAME: u8 = 255;
        const OBJECT_VARIABLE: u8 = 7;
        let mut frame = vec![FULL_FRAME];
        frame.put(&[here, pool.fit(locals.len(), "local variables")]);
        for local in locals {
            frame.push(match Kind::of(local) {
                None => 0,
                Some(Kind::Int) => 1,
                Some(Kind::Float) => 2,
                Some(Kind::Double) => 3,
                Some(Kind::Long) => 4,
                Some(Kind::Reference) => OBJECT_VARIABLE,
            });
            frame.put(descriptor::class_name(local).map(|class| pool.class(class)).as_slice());
        }
        frame.extend([0, 1, OBJECT_VARIABLE]);
        frame.put(&[caught]);
        let table_entry = [0, here, here, class.map_or(0, |_| caught)];
        self.catch = Some(Catch { table_entry, frame });
        self.instruction(&[], self.depth, 1);
    }

    /// Adds the method to its class.
    pub fn finish(self) {
        let ClassWriter { pool, methods, .. } = self.class;
        let out = methods.add();
        out.put(&self.header);
        out.put(&[1]);
        out.attribute(pool.utf8("Code"), |out| {
            out.put(&[pool.fit(self.max_stack, "stack slots"), pool.fit(self.max_locals, "local variables")]);
            out.put(&[0, pool.fit(self.code.len(), "bytes of code in a method")]);
            out.extend_from_slice(&self.code);
            let Some(catch) = self.catch else { return out.put(&[0, 0]) };
            out.put(&[1]);
            out.put(&catch.table_entry);
            out.put(&[1]);
            out.attribute(pool.utf8("StackMapTable"), |out| {
                out.put(&[1]);
                out.extend_from_slice(&catch.frame);
            });
        });
    }

    fn push(&mut self, literal: Literal<'_>) {
        match literal {
            Literal::Int(value @ -1..=5) => self.instruction(&[(value + 3) as u8], 0, 1),
            Literal::Int(value @ -0x80..0x80) => self.instruction(&[16, value as u8], 0, 1),
            Literal::Int(value @ -0x8000..0x8000) => self.with_operand(17, value as u16, 0, 1),
            _ => match self.class.pool.literal(literal) {
                index @ ..0x100 => self.instruction(&[18, index as u8], 0, 1),
                index => self.with_operand(19, index, 0, 1),
            },
        }
    }

    fn local(&mut self, [general, short]: [u8; 2], kind: Kind, local: u16, pops: usize, pushes: usize) {
        self.max_locals = self.max_locals.max(usize::from(local) + kind.slots());
        match local.to_be_bytes() {
            [0, low @ ..4] => self.instruction(&[short + 4 * kind as u8 + low], pops, pushes),
            [0, low] => self.instruction(&[general + kind as u8, low], pops, pushes),
            [high, low] => self.instruction(&[196, general + kind as u8, high, low], pops, pushes),
        }
    }

    fn invoke(&mut self, how: Invoke, method: Member<'_>) {
        let arguments = descriptor::parameter_slots(method.descriptor) + usize::from(how != Invoke::Static);
        self.member(
            182 + how as u8,
            method,
            arguments,
            descriptor::slots(descriptor::result(method.descriptor)),
        );
        if how == Invoke::Interface {
            self.code.extend([arguments as u8, 0]);
        }
    }

    fn new_array(&mut self, element: Element) {
        let code = match element {
            Element::Reference => return self.emit(Op::ANewArray(names::OBJECT)),
            Element::Boolean => 4,
            Element::Char => 5,
            Element::Float => 6,
            Element::Double => 7,
            Element::Byte => 8,
            Element::Short => 9,
            Element::Int => 10,
            Element::Long => 11,
        };
        self.instruction(&[188, code], 1, 1);
    }

    fn member(&mut self, opcode: u8, member: Member<'_>, pops: usize, pushes: usize) {
        let index = self.class.pool.member(member);
        self.with_operand(opcode, index, pops, pushes);
    }

    fn class_operand(&mut self, opcode: u8, class: &str, pops: usize) {
        let index = self.class.pool.class(class);
        self.with_operand(opcode, index, pops, 1);
    }

    fn with_operand(&mut self, opcode: u8, operand: u16, pops: usize, pushes: usize) {
        let [high, low] = operand.to_be_bytes();
        self.instruction(&[opcode, high, low], pops, pushes);
    }

    fn instruction(&mut self, bytes: &[u8], pops: usize, pushes: usize) {
        self.code.extend_from_slice(bytes);
        self.depth = self.depth.saturating_sub(pops) + pushes;
        self.max_stack = self.max_stack.max(self.depth);
    }
}
