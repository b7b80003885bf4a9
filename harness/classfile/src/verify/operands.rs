//! The static constraints on the operands of instructions (JVMS §4.9.1). Each function checks one kind
//! of operand and returns what it stands for.

use super::checker::{Checked, Checker, refuse};
use super::types::{Reference, Type};
use crate::instruction::{Invoke, Kind};
use crate::{Constant, Instruction, MemberKind, MemberRef, descriptor, names};

impl<'a> Checker<'a> {
    /// Checks the operands of an instruction whose types might never be looked at, because nothing reaches it.
    pub fn check_operands(&self, instruction: Instruction) -> Checked {
        use Instruction::*;
        match instruction {
            Ldc(index) => self.constant(index, false).map(drop),
            Ldc2(index) => self.constant(index, true).map(drop),
            Load(kind, index) | Store(kind, index) => self.local_index(kind, index).map(drop),
            Iinc(index, _) | Ret(index) => self.local_index(Kind::Int, index).map(drop),
            GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) => {
                self.field(index).map(drop)
            }
            Invoke(how, index) => self.callee(how, index).map(drop),
            InvokeDynamic(index) => self.call_site(index).map(drop),
            New(index) => self.instantiated_class(index).map(drop),
            ANewArray(index) => self.array_of(index).map(drop),
            MultiANewArray(index, dimensions) => self.multi_array(index, dimensions).map(drop),
            CheckCast(index) | InstanceOf(index) => self.class_operand(index).map(drop),
            Switch(_) => self.check_switch_padding(),
            _ => Ok(()),
        }
    }

    pub fn local_index(&self, kind: Kind, index: u16) -> Checked<usize> {
        if usize::from(index) + kind.slots() > self.code.max_locals.into() {
            return refuse(format!("there is no local variable {index}"));
        }
        Ok(index.into())
    }

    /// The type of the constant that `ldc`, or `ldc2_w` if `wide`, pushes.
    pub fn constant(&self, index: u16, wide: bool) -> Checked<Type<'a>> {
        let constant = match self.class.pool.get(index) {
            Some(Constant::Integer(_)) => Type::Int,
            Some(Constant::Float(_)) => Type::Float,
            Some(Constant::Long(_)) => Type::Long,
            Some(Constant::Double(_)) => Type::Double,
            Some(Constant::String(_)) => Type::class(names::STRING),
            Some(Constant::Class(_)) if self.class.version.major >= 49 => Type::class("java/lang/Class"),
            Some(Constant::MethodHandle(..)) => Type::class("java/lang/invoke/MethodHandle"),
            Some(Constant::MethodType(_)) => Type::class("java/lang/invoke/MethodType"),
            Some(Constant::Dynamic(constant)) => Type::of_descriptor(constant.descriptor),
            _ => return wrong_constant(index),
        };
        if constant.is_wide() == wide { Ok(constant) } else { wrong_constant(index) }
    }

    pub fn class_operand(&self, index: u16) -> Checked<Reference<'a>> {
        self.class
            .pool
            .class(index)
            .map_or_else(|| wrong_constant(index), |name| Ok(Reference::of_class(name)))
    }

    pub fn instantiated_class(&self, index: u16) -> Checked<Reference<'a>> {
        let class = self.class_operand(index)?;
        if class.is_array() { wrong_constant(index) } else { Ok(class) }
    }

    pub fn array_of(&self, index: u16) -> Checked<Reference<'a>> {
        let component = self.class_operand(index)?;
        let dimensions = component.dimensions.checked_add(1);
        dimensions.map_or_else(
            || refuse("too many dimensions"),
            |dimensions| Ok(Reference { dimensions, ..component }),
        )
    }

    pub fn multi_array(&self, index: u16, dimensions: u8) -> Checked<Reference<'a>> {
        let array = self.class_operand(index)?;
        if (1..=array.dimensions).contains(&dimensions) {
            Ok(array)
        } else {
            refuse("wrong number of dimensions")
        }
    }

    pub fn field(&self, index: u16) -> Checked<MemberRef<'a>> {
        let field = self.class.pool.member(index).filter(|member| member.kind == MemberKind::Field);
        field.map_or_else(|| wrong_constant(index), Ok)
    }

    pub fn callee(&self, how: Invoke, index: u16) -> Checked<MemberRef<'a>> {
        let Some(method) = self.class.pool.member(index) else { return wrong_constant(index) };
        let fits = match (how, method.kind) {
            (Invoke::Interface, kind) => kind == MemberKind::InterfaceMethod,
            (Invoke::Special | Invoke::Static, MemberKind::InterfaceMethod) => self.class.version.major >= 52,
            (_, kind) => kind == MemberKind::Method,
        };
        if !fits {
            return wrong_constant(index);
        }
        let count = || usize::from(self.code.bytes[usize::from(self.pc) + 3]);
        if how == Invoke::Interface && count() != descriptor::parameter_slots(method.descriptor) + 1 {
            return refuse("invokeinterface miscounts its arguments");
        }
        if method.name.starts_with('<') {
            let is_constructor = method.name == names::INIT && descriptor::result(method.descriptor) == "V";
            if how != Invoke::Special || !is_constructor {
                return refuse(format!("illegal call to {}", method.name));
            }
        }
        Ok(method)
    }

    /// The descriptor of a dynamic call site.
    pub fn call_site(&self, index: u16) -> Checked<&'a str> {
        match self.class.pool.get(index) {
            Some(Constant::InvokeDynamic(site)) if !site.name.starts_with('<') => Ok(site.descriptor),
            _ => wrong_constant(index),
        }
    }

    /// Before version 51, the bytes that align a switch's operands must be zero.
    pub fn check_switch_padding(&self) -> Checked {
        let start = usize::from(self.pc) + 1;
        let padding = &self.code.bytes[start..start.next_multiple_of(4)];
        if self.class.version.major < 51 && padding.iter().any(|&byte| byte != 0) {
            return refuse("nonzero padding in a switch");
        }
        Ok(())
    }
}

fn wrong_constant<T>(index: u16) -> Checked<T> {
    refuse(format!("constant {index} does not suit the instruction"))
}
