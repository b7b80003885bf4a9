//! What each instruction takes from a frame and leaves in it (JVMS §4.10.1.9). Where control goes next
//! is the caller's concern.

use super::checker::{Checked, Checker, refuse};
use super::types::{Reference, Type};
use crate::instruction::{Element, Kind, Operator};
use crate::{Instruction, descriptor, names};

impl<'a> Checker<'a> {
    /// Turns the frame before the instruction into the frame after it.
    #[inline]
    pub fn execute(&mut self, instruction: Instruction) -> Checked {
        use Instruction::*;
        let of = Type::of_kind;
        match instruction {
            Nop | Goto(_) => Ok(()),
            AconstNull => self.push(Type::Null),
            Iconst(_) => self.push(Type::Int),
            Lconst(_) => self.push(Type::Long),
            Fconst(_) => self.push(Type::Float),
            Dconst(_) => self.push(Type::Double),
            Ldc(index) => self.push(self.constant(index, false)?),
            Ldc2(index) => self.push(self.constant(index, true)?),
            Load(kind, index) => self.local(kind, index).and_then(|value| self.push(value)),
            Store(kind, index) => self.store(kind, index),
            Iinc(index, _) => self.local(Kind::Int, index).map(drop),
            ArrayLoad(element) => self.array_load(element),
            ArrayStore(element) => {
                self.consume(&[of(element.kind()), Type::Int])?;
                self.pop_array(Some(element)).map(drop)
            }
            ArrayLength => self.pop_array(None).and_then(|_| self.push(Type::Int)),
            Pop => self.discard(1),
            Pop2 => self.discard(2),
            Dup => self.duplicate(1, 0),
            DupX1 => self.duplicate(1, 1),
            DupX2 => self.duplicate(1, 2),
            Dup2 => self.duplicate(2, 0),
            Dup2X1 => self.duplicate(2, 1),
            Dup2X2 => self.duplicate(2, 2),
            Swap => self.swap(),
            Binary(Operator::Shl | Operator::Shr | Operator::Ushr, kind) => {
                self.apply(&[Type::Int, of(kind)], of(kind))
            }
            Binary(_, kind) => self.apply(&[of(kind), of(kind)], of(kind)),
            Neg(kind) => self.apply(&[of(kind)], of(kind)),
            Convert(from, to) => self.apply(&[of(from)], of(to)),
            Narrow(_) => self.apply(&[Type::Int], Type::Int),
            Compare(kind, _) => self.apply(&[of(kind), of(kind)], Type::Int),
            If(..) => self.consume(&[Type::Int]),
            IfIcmp(..) => self.consume(&[Type::Int, Type::Int]),
            IfAcmp(..) if self.is_inferring => self.consume(&[Type::OBJECT, Type::OBJECT]),
            MonitorEnter | MonitorExit if self.is_inferring => self.consume(&[Type::OBJECT]),
            IfAcmp(..) => self.pop_reference().and_then(|_| self.pop_reference()).map(drop),
            IfNull(..) | MonitorEnter | MonitorExit => self.pop_reference().map(drop),
            Switch(_) => self.check_switch_padding().and_then(|()| self.consume(&[Type::Int])),
            Jsr(_) | Ret(_) => refuse("a subroutine in a method that is checked against stack map frames"),
            Return(kind) => self.return_value(kind),
            Athrow => self.consume(&[Type::class(names::THROWABLE)]),
            GetStatic(index) => self.push(Type::of_descriptor(self.field(index)?.descriptor)),
            PutStatic(index) => self.consume(&[Type::of_descriptor(self.field(index)?.descriptor)]),
            GetField(index) => self.get_field(index),
            PutField(index) => self.put_field(index),
            Invoke(how, index) => self.invoke(how, index),
            InvokeDynamic(index) => self.invoke_dynamic(index),
            New(index) => {
                self.instantiated_class(index).and_then(|_| self.push(Type::Uninitialized(self.pc)))
            }
            NewArray(element) => self.apply(&[Type::Int], Type::class(element.array_class())),
            ANewArray(index) => self.apply(&[Type::Int], Type::Reference(self.array_of(index)?)),
            MultiANewArray(index, dimensions) => {
                let array = self.multi_array(index, dimensions)?;
                self.apply(&vec![Type::Int; dimensions.into()], Type::Reference(array))
            }
            CheckCast(index) => self.apply(&[Type::OBJECT], Type::Reference(self.class_operand(index)?)),
            InstanceOf(index) => {
                self.class_operand(index).and_then(|_| self.apply(&[Type::OBJECT], Type::Int))
            }
        }
    }

    /// Pops operands, which are listed from the top of the stack down.
    fn consume(&mut self, operands: &[Type<'a>]) -> Checked {
        operands.iter().try_for_each(|&operand| self.pop(operand).map(drop))
    }

    fn apply(&mut self, operands: &[Type<'a>], result: Type<'a>) -> Checked {
        self.consume(operands)?;
        self.push(result)
    }

    fn array_load(&mut self, element: Element) -> Checked {
        self.pop(Type::Int)?;
        let array = self.pop_array(Some(element))?;
        if element != Element::Reference {
            return self.push(Type::of_kind(element.kind()));
        }
        let mut components = self.alternatives(array).into_iter().filter_map(Reference::component);
        let component = components.try_fold(Type::Null, |all, one| self.merge(all, Type::Reference(one)))?;
        self.push(component)
    }

    /// Pops `null` or an array of `element`, or of anything if that is not given.
    fn pop_array(&mut self, element: Option<Element>) -> Checked<Type<'a>> {
        let is = |array, element: Element| array == Reference::of_class(element.array_class());
        let fits = |array: Reference<'a>| match element {
            None => array.is_array(),
            Some(Element::Reference) => array.component().is_some(),
            Some(element) => is(array, element) || (element == Element::Byte && is(array, Element::Boolean)),
        };
        let actual = self.pop_slot()?;
        if actual.is_initialized_reference() && self.alternatives(actual).into_iter().all(fits) {
            return Ok(actual);
        }
        Self::mismatch(
            actual,
            &element.map_or("an array".into(), |element| names::source_name(element.array_class())),
        )
    }

    fn return_value(&mut self, kind: Option<Kind>) -> Checked {
        let result = descriptor::result(&self.method.descriptor);
        if kind != Kind::of(result) {
            return refuse(format!(
                "wrong return instruction for a method of type {}",
                descriptor::source_type(result)
            ));
        }
        match kind {
            Some(_) => self.consume(&[Type::of_descriptor(result)]),
            None if self.frame.this_uninitialized && self.method.name == names::INIT => {
                refuse("the constructor returns without calling another")
            }
            None => Ok(()),
        }
    }
}
