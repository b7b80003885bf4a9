//! The instructions that allocate objects or look at their classes.

use loaderspec_classfile::instruction::Kind;
use loaderspec_classfile::names;
use smallvec::SmallVec;

use super::code::Op;
use crate::abrupt::{CLASS_CAST, ILLEGAL_MONITOR_STATE, INSTANTIATION, confused, throw};
use crate::heap::Data;
use crate::{Abrupt, ClassId, Result, Value, Vm};

impl Vm<'_> {
    #[inline]
    pub(super) fn execute(&mut self, op: Op, from: ClassId) -> Result<()> {
        match op {
            Op::New(class) => self.instantiate(class)?,
            Op::NewArray { class, dimensions } => self.make_array(class, dimensions.into())?,
            Op::CheckCast(class) => self.check_cast(self.stack.top()?, class)?,
            Op::InstanceOf(class) => {
                let value = self.stack.pop(Kind::Reference)?;
                self.stack.push(self.is_instance(value, class)?.into());
            }
            Op::ReferenceStore => {
                let (value, index) = (self.stack.pop(Kind::Reference)?, self.stack.pop(Kind::Int)?.int()?);
                let array = self.stack.pop(Kind::Reference)?;
                self.store_component(array, index, value)?;
            }
            Op::CallDynamic(site) => {
                self.safepoint(0)?;
                self.call_dynamic(from, site)?;
            }
            Op::Throw => {
                let thrown = self.stack.top()?.non_null()?;
                return Err(if self.is_a(thrown, names::THROWABLE) {
                    Abrupt::Thrown(thrown)
                } else {
                    confused()
                });
            }
            Op::MonitorEnter => {
                let object = self.stack.pop(Kind::Reference)?.non_null()?;
                self[object].locks = self[object].locks.saturating_add(1);
            }
            Op::MonitorExit => {
                let object = self.stack.pop(Kind::Reference)?.non_null()?;
                let Some(locks) = self[object].locks.checked_sub(1) else {
                    return throw(ILLEGAL_MONITOR_STATE, "current thread is not owner");
                };
                self[object].locks = locks;
            }
            _ => unreachable!("the interpreter's loops have taken every other instruction"),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn instantiate(&mut self, class: ClassId) -> Result<()> {
        self.safepoint(0)?;
        let object = self.allocate(class, Data::None);
        self.stack.push(object.into());
        Ok(())
    }

    fn make_array(&mut self, class: ClassId, dimensions: usize) -> Result<()> {
        let base = self.stack.below(dimensions)?;
        let lengths: SmallVec<[i32; 2]> =
            self.stack[base..].iter().map(|length| length.int()).collect::<Result<_>>()?;
        let (_, bytes) = self.array_layout(class, *lengths.first().ok_or_else(confused)?)?;
        self.safepoint(bytes)?;
        let array = self.new_nested_array(class, &lengths)?;
        self.stack.truncate(base);
        self.stack.push(array.into());
        Ok(())
    }

    /// Refuses an interface, an abstract class or an array class as `new` does.
    pub fn check_instantiable(&self, class: ClassId) -> Result<()> {
        if self.flags(class).is_abstract() { throw(INSTANTIATION, self.binary_name(class)) } else { Ok(()) }
    }

    /// `instanceof`.
    #[inline]
    pub(crate) fn is_instance(&self, value: Value, class: ClassId) -> Result<bool> {
        Ok(value != Value::Null && self.is_subtype(self.class_of(value.non_null()?), class))
    }

    /// `checkcast`.
    #[inline]
    pub(crate) fn check_cast(&self, value: Value, class: ClassId) -> Result<()> {
        if value == Value::Null || self.is_instance(value, class)? {
            return Ok(());
        }
        let actual = self.describe(self.class_of(value.non_null()?));
        throw(CLASS_CAST, format!("class {actual} cannot be cast to class {}", self.describe(class)))
    }
}
