//! Running straight-line code (JVMS chapter 6), as far as it takes to see what was loaded and linked.

use crate::catalogue::Rule;
use crate::input::class_file::Provenance;
use crate::input::code::{Code, Op, Reference, Use};
use crate::name::known;
use crate::state::abrupt::{Abrupt, Cause, Completion, Thrown};
use crate::state::class::{ClassId, Member};
use crate::state::derivation::Fact;
use crate::state::heap::Value;
use crate::state::jvm::Jvm;

/// Whether a longer array fits depends on the size of the heap, which is not modelled.
const MAX_ARRAY_LENGTH: i32 = 1_000_000;

/// The frame of a running method (§2.6).
pub(super) struct Frame<'a> {
    pub method: Member<'a>,
    locals: Vec<Value<'a>>,
    pub operands: Vec<Value<'a>>,
}

/// What is undefined, and can happen only in code that was not verified or not constrained.
pub(super) fn undefined<'a>() -> Abrupt<'a> {
    Abrupt::Unsupported("what ill-typed code does".into())
}

impl<'a> Frame<'a> {
    pub fn pop(&mut self) -> Completion<'a, Value<'a>> {
        self.operands.pop().ok_or_else(undefined)
    }

    fn pop_int(&mut self) -> Completion<'a, i32> {
        if let Value::Int(value) = self.pop()? { Ok(value) } else { Err(undefined()) }
    }
}

impl<'a> Jvm<'a> {
    /// Runs a method whose receiver, if it has one, is the first argument.
    pub(super) fn run(
        &mut self,
        method: Member<'a>,
        arguments: Vec<Value<'a>>,
    ) -> Completion<'a, Option<Value<'a>>> {
        let file = self[method.class].file;
        let code = file.code.as_deref().filter(|_| method.has_code());
        let (Some(code), Some(index), Provenance::Jar) = (code, method.index, file.provenance) else {
            return self.run_intrinsic(method, &arguments);
        };
        self.note(None, Fact::Called(method));
        self.frames.push(method);
        let frame = Frame { method, locals: arguments, operands: Vec::new() };
        let result = self.nested(|jvm| jvm.interpret(frame, code, index.into()));
        self.frames.pop();
        result
    }

    fn interpret(
        &mut self,
        mut frame: Frame<'a>,
        code: &'a dyn Code,
        method: usize,
    ) -> Completion<'a, Option<Value<'a>>> {
        let mut pc = 0;
        loop {
            self.spend(1)?;
            let (op, next) = code.instruction(method, pc);
            if let Op::Return(has_value) = op {
                return has_value.then(|| Ok(frame.pop()?.narrowed(&frame.method.descriptor))).transpose();
            }
            pc = match self.execute(op, &mut frame) {
                Ok(()) => next,
                Err(Abrupt::Thrown(thrown)) => match self.catch(thrown, &mut frame, code, method, pc)? {
                    target if target > pc => target,
                    _ => {
                        return Err(Abrupt::Unsupported(format!(
                            "the loop in {}",
                            self.member_name(frame.method)
                        )));
                    }
                },
                Err(abrupt) => return Err(abrupt),
            };
        }
    }

    fn execute(&mut self, op: Op<'a>, frame: &mut Frame<'a>) -> Completion<'a> {
        let d = frame.method.class;
        let result = match op {
            Op::Push(constant) if Value::from(constant) != Value::Other => constant.into(),
            Op::Resolve(reference) => self.load_constant(d, reference)?,
            Op::Load(local) => *frame.locals.get(local).ok_or_else(undefined)?,
            Op::Store(local) => {
                frame.locals.resize(frame.locals.len().max(local + 1), Value::Null);
                frame.locals[local] = frame.pop()?;
                return Ok(());
            }
            Op::Pop => return frame.pop().map(drop),
            Op::Dup => *frame.operands.last().ok_or_else(undefined)?,
            Op::Swap => {
                let (top, below) = (frame.pop()?, frame.pop()?);
                frame.operands.push(top);
                below
            }
            Op::Add => Value::Int(frame.pop_int()?.wrapping_add(frame.pop_int()?)),
            Op::Subtract => Value::Int(frame.pop_int()?.wrapping_neg().wrapping_add(frame.pop_int()?)),
            Op::New(name) => {
                let c = self.link_new(d, name)?;
                self.trigger_initialization(c, c)?;
                self.instantiate(c)
            }
            Op::NewArray(component) => {
                let component = self.resolve_class(d, component)?;
                let array = self.array_of(component)?;
                self.new_array(array, frame.pop_int()?)?
            }
            Op::NewPrimitiveArray(name) => {
                let array = self.load(name, self[d].loader)?;
                self.new_array(array, frame.pop_int()?)?
            }
            Op::CheckCast(name) => {
                let value = frame.pop()?;
                if let Some((s, t)) = self.cast_types(d, value, name)?
                    && !self.is_instance(s, t)
                {
                    return Err(self.throw(Rule::UniquenessCast, known::CLASS_CAST, Cause::Cast(s, t)));
                }
                value
            }
            Op::InstanceOf(name) => {
                let types = self.cast_types(d, frame.pop()?, name)?;
                Value::Int(types.is_some_and(|(s, t)| self.is_instance(s, t)).into())
            }
            Op::Use(Use::Field(access), reference) => return self.access_field(frame, access, reference),
            Op::Use(Use::Invoke(invoke), reference) => return self.invoke(frame, invoke, reference),
            Op::Throw => return Err(self.throw_value(frame.pop()?)),
            Op::Push(_) | Op::Return(_) | Op::Unsupported => {
                let method = self.member_name(frame.method);
                return Err(Abrupt::Unsupported(format!("{method}, which is not straight-line code")));
            }
        };
        frame.operands.push(result);
        Ok(())
    }

    fn load_constant(&mut self, d: ClassId, reference: Reference<'a>) -> Completion<'a, Value<'a>> {
        let (class, mentions) = match reference {
            Reference::Class(name) => return self.resolve_class(d, name).map(Value::Class),
            Reference::MethodType(descriptor) => {
                (known::METHOD_TYPE, self.resolve_method_type(d, descriptor)?)
            }
            Reference::MethodHandle(by, member) => {
                (known::METHOD_HANDLE, self.resolve_method_handle(d, by, member)?)
            }
            Reference::Member(_) => return Err(undefined()),
        };
        self[d].in_constants.extend(&mentions);
        let class = self.jdk_class(class)?;
        Ok(Value::Object(self.allocate(class, mentions)))
    }

    /// No supported instruction changes a string, so a new one is the empty one.
    pub(super) fn instantiate(&mut self, c: ClassId) -> Value<'a> {
        if self[c].name == known::STRING {
            Value::String("")
        } else {
            Value::Object(self.allocate(c, Vec::new()))
        }
    }

    fn new_array(&mut self, array: ClassId, length: i32) -> Completion<'a, Value<'a>> {
        if length < 0 {
            return Err(self.throw(None, known::NEGATIVE_SIZE, Cause::Program));
        }
        if length > MAX_ARRAY_LENGTH {
            return Err(Abrupt::Unsupported(format!("an array of more than {MAX_ARRAY_LENGTH} components")));
        }
        Ok(self.instantiate(array))
    }

    /// The classes that a cast compares. With null there is nothing to compare, and nothing is resolved.
    fn cast_types(
        &mut self,
        d: ClassId,
        value: Value<'a>,
        name: &'a str,
    ) -> Completion<'a, Option<(ClassId, ClassId)>> {
        let class = self.class_of(value)?;
        if class.is_none() && self.applies(Rule::ResolutionNull) {
            return Ok(None);
        }
        let target = self.resolve_class(d, name)?;
        Ok(class.map(|class| (class, target)).inspect(|_| _ = self.applies(Rule::UniquenessCast)))
    }

    fn throw_value(&mut self, value: Value<'a>) -> Abrupt<'a> {
        match value {
            Value::Null => self.throw(None, known::NULL_POINTER, Cause::Program),
            Value::Object(object) => {
                let class = self.object(object).class;
                if !self.extends(class, known::THROWABLE) {
                    return undefined();
                }
                let thrown = Thrown {
                    class: &self[class].file.name,
                    rule: None,
                    cause: Cause::Program,
                    object: Some(object),
                };
                self.note(None, Fact::Threw(thrown));
                Abrupt::Thrown(thrown)
            }
            _ => undefined(),
        }
    }

    /// The offset of the handler for a throwable (§2.10). Looking for it resolves the catch types.
    fn catch(
        &mut self,
        mut thrown: Thrown<'a>,
        frame: &mut Frame<'a>,
        code: &'a dyn Code,
        method: usize,
        pc: usize,
    ) -> Completion<'a, usize> {
        for handler in code.handlers(method, pc) {
            let object = match thrown.object {
                Some(object) => object,
                None => {
                    let (class, mentions) =
                        (self.jdk_class(thrown.class)?, std::mem::take(&mut self.backtrace));
                    *thrown.object.insert(self.allocate(class, mentions))
                }
            };
            let types = match handler.catches {
                Some(name) => self.cast_types(frame.method.class, Value::Object(object), name)?,
                None => None,
            };
            if types.is_none_or(|(s, t)| self.is_instance(s, t)) {
                frame.operands = vec![Value::Object(object)];
                return Ok(handler.target);
            }
        }
        Err(Abrupt::Thrown(thrown))
    }
}
