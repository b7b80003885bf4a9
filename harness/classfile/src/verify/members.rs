//! The instructions that use instance fields and call methods (JVMS §4.10.1.9).

use smallvec::SmallVec;

use super::checker::{Checked, Checker, refuse};
use super::types::Type;
use crate::instruction::Invoke;
use crate::{Instruction, MemberKind, MemberRef, descriptor, names};

impl<'a> Checker<'a> {
    pub fn get_field(&mut self, index: u16) -> Checked {
        let field = self.instance_field(index)?;
        let receiver = self.pop(Type::class(field.class))?;
        self.check_protected(index, field, receiver);
        self.push(Type::of_descriptor(field.descriptor))
    }

    pub fn put_field(&mut self, index: u16) -> Checked {
        let field = self.instance_field(index)?;
        self.pop(Type::of_descriptor(field.descriptor))?;
        let receiver = self.pop_slot()?;
        // A constructor may set its own class's fields before it calls another constructor.
        let is_own =
            || *field.class == self.class.name && self.class.field(field.name, field.descriptor).is_some();
        if receiver != Type::UninitializedThis || !is_own() {
            self.assign(receiver, Type::class(field.class))?;
            self.check_protected(index, field, receiver);
        }
        Ok(())
    }

    fn instance_field(&self, index: u16) -> Checked<MemberRef<'a>> {
        let field = self.field(index)?;
        if names::is_array(field.class) { refuse("an array has no fields") } else { Ok(field) }
    }

    pub fn invoke(&mut self, how: Invoke, index: u16) -> Checked {
        let method = self.callee(how, index)?;
        let is_constructor = method.name == names::INIT;
        if how == Invoke::Special && !is_constructor {
            self.check_special_class(method)?;
        }
        let result = self.pop_arguments(method.descriptor)?;
        match how {
            Invoke::Static => {}
            Invoke::Special if is_constructor => self.initialize(index, method)?,
            Invoke::Special => drop(self.pop(Type::Reference(self.this))?),
            Invoke::Interface => drop(self.pop(Type::class(method.class))?),
            Invoke::Virtual => {
                let receiver = self.pop(Type::class(method.class))?;
                self.check_protected(index, method, receiver);
            }
        }
        result.map_or(Ok(()), |result| self.push(result))
    }

    pub fn invoke_dynamic(&mut self, index: u16) -> Checked {
        let result = self.pop_arguments(self.call_site(index)?)?;
        result.map_or(Ok(()), |result| self.push(result))
    }

    /// Pops the arguments of a call, and returns the type of its result.
    fn pop_arguments(&mut self, method: &'a str) -> Checked<Option<Type<'a>>> {
        let parameters: SmallVec<[&str; 8]> = descriptor::parameters(method).collect();
        self.spend(method.len())?;
        for parameter in parameters.iter().rev() {
            self.pop(Type::of_descriptor(parameter))?;
        }
        let result = &method[parameters.iter().map(|parameter| parameter.len()).sum::<usize>() + 2..];
        Ok((result != "V").then(|| Type::of_descriptor(result)))
    }

    /// `invokespecial` may name this class, a superclass or a direct superinterface (JVMS §4.9.2).
    fn check_special_class(&mut self, method: MemberRef<'a>) -> Checked {
        if self.is_this_or_direct_superclass(method) {
            return Ok(());
        }
        if self.class.interfaces.contains(method.class) {
            return if self.is_inferring { refuse("invokespecial names an interface") } else { Ok(()) };
        }
        self.assign(Type::Reference(self.this), Type::class(method.class))?;
        if method.kind == MemberKind::InterfaceMethod {
            return refuse("invokespecial names an interface that is not a direct superinterface");
        }
        Ok(())
    }

    fn is_this_or_direct_superclass(&self, method: MemberRef<'a>) -> bool {
        *method.class == self.class.name || Some(method.class) == self.class.super_class.as_ref()
    }

    /// A call of a constructor, after which every copy of its receiver counts as initialised.
    fn initialize(&mut self, index: u16, constructor: MemberRef<'a>) -> Checked {
        let receiver = self.pop_slot()?;
        let initialized = match receiver {
            Type::UninitializedThis if self.is_this_or_direct_superclass(constructor) => {
                self.frame.this_uninitialized = false;
                Type::Reference(self.this)
            }
            Type::Uninitialized(new) if self.class_made_at(new) == Some(constructor.class) => {
                let class = Type::class(constructor.class);
                self.check_protected(index, constructor, class);
                class
            }
            Type::UninitializedThis | Type::Uninitialized(_) => {
                return refuse("a constructor of the wrong class");
            }
            _ => return Self::mismatch(receiver, "an uninitialised object"),
        };
        self.replace_all(receiver, initialized)
    }

    fn class_made_at(&self, pc: u16) -> Option<&'a crate::Name> {
        let Ok((Instruction::New(index), _)) = self.code.decode(pc) else { return None };
        self.class.pool.class(index)
    }
}
