//! Frames, and calls between Rust and Java.

use std::rc::Rc;

use loaderspec_classfile::names;

use super::{Code, Frame};
use crate::abrupt::{ABSTRACT_METHOD, INCOMPATIBLE_CHANGE, STACK_OVERFLOW, UNSATISFIED_LINK};
use crate::abrupt::{confused, error, out_of_steps, throw};
use crate::class::Body;
use crate::heap::Data;
use crate::library::{Args, Native};
use crate::{Abrupt, ClassId, MethodId, Result, Value, Vm};

/// About as deep as HotSpot's default stack lets small methods go.
const MAX_FRAMES: usize = 24_000;
/// The slots that all frames together may fill.
const MAX_SLOTS: usize = 1 << 22;

impl Vm<'_> {
    /// Runs exactly this method. The receiver, if there is one, is the first argument.
    pub fn invoke(&mut self, method: MethodId, arguments: &[Value]) -> Result<Value> {
        let base = self.stack.len();
        for &argument in arguments {
            self.pin(argument);
            self.stack.push(argument);
        }
        let outcome = self.nested(|vm| vm.enter(method)?.map_or_else(|| vm.interpret(), Ok));
        self.stack.truncate(base);
        if let Some(thrown) = outcome.as_ref().err().and_then(Abrupt::object) {
            self.pin(thrown.into());
        }
        outcome.map(|result| self.pin(result))
    }

    /// Calls an instance method, such as `toString()Ljava/lang/String;`, as the receiver's class overrides it.
    pub fn call(&mut self, receiver: Value, signature: &str, arguments: &[Value]) -> Result<Value> {
        let class = self.class_of(receiver.non_null()?);
        let (name, descriptor) = split(signature);
        let method = self.lookup_instance_method(class, name, descriptor, false);
        let method = method.ok_or_else(|| self.unimplemented(class, name, descriptor))?;
        self.invoke_on(receiver, method, arguments)
    }

    /// Runs exactly this instance method.
    pub(crate) fn invoke_on(
        &mut self,
        receiver: Value,
        method: MethodId,
        arguments: &[Value],
    ) -> Result<Value> {
        let mut all = smallvec::SmallVec::<[Value; 4]>::from_slice(&[receiver]);
        all.extend_from_slice(arguments);
        self.invoke(method, &all)
    }

    /// Initialises a class and makes an instance with one of its constructors.
    pub fn construct(&mut self, constructor: MethodId, arguments: &[Value]) -> Result<Value> {
        self.initialize(constructor.class)?;
        let object = self.new_instance(constructor.class, Data::None).into();
        self.invoke_on(object, constructor, arguments).map(|_| object)
    }

    /// `new` of a class of the JDK, with the constructor of that descriptor.
    pub(crate) fn new_object(&mut self, class: &str, descriptor: &str, arguments: &[Value]) -> Result<Value> {
        let class = self.platform_class(class)?;
        let constructor = self.declared_method(class, names::INIT, descriptor);
        self.construct(constructor.ok_or_else(|| self.lacking(class, names::INIT, descriptor))?, arguments)
    }

    /// Starts a method whose arguments are on the stack. A native one runs to its end and gives its result.
    #[inline(always)]
    pub(super) fn enter(&mut self, method: MethodId) -> Result<Option<Value>> {
        self.take_step()?;
        if self.frames.len() >= MAX_FRAMES || self.stack.len() >= MAX_SLOTS {
            return throw(STACK_OVERFLOW, "");
        }
        let base = self.stack.below(self[method].slots.into())?;
        match &self[method].body {
            Body::Bytecode(code) => {
                let code = match code.get() {
                    Some(code) => code.clone(),
                    None => {
                        let decoded = self.decode_method(method)?;
                        code.get_or_init(|| decoded).clone()
                    }
                };
                // `swap` borrows one slot more.
                self.stack.open_frame(base + code.max_locals, code.max_stack + 1);
                self.push_frame(Frame { method, code: Some(code), next: 0, base });
                Ok(None)
            }
            &Body::Native(native) => self.run_native(method, native, base).map(Some),
            _ => Err(self.bodiless(method)),
        }
    }

    #[inline(never)]
    fn run_native(&mut self, method: MethodId, native: Native, base: usize) -> Result<Value> {
        let arguments = Args::new(method, &self.stack[base..]);
        self.push_frame(Frame { method, code: None, next: 0, base });
        let pins = self.pins.len();
        let mut outcome = native(self, &arguments);
        if let Err(abrupt) = &mut outcome {
            self.attach_backtrace(abrupt);
        }
        self.pins.truncate(pins);
        self.leave();
        outcome.map(|result| if self[method].result.is_some() { result } else { Value::Void })
    }

    #[inline]
    fn push_frame(&mut self, frame: Frame) {
        let (method, base) = (frame.method, frame.base);
        self.frames.push(frame);
        if self.options.trace {
            self.notice_call(method, base);
        }
    }

    /// Pops the top frame with its variables and operands.
    #[inline]
    pub(super) fn leave(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.stack.truncate(frame.base);
        }
        self.end_requests();
    }

    #[inline]
    pub(crate) fn take_step(&mut self) -> Result<()> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or_else(out_of_steps)?;
        Ok(())
    }

    /// The code of a method in its class file.
    pub(crate) fn bytecode(&self, method: MethodId) -> Option<&loaderspec_classfile::Code> {
        self[method.class].shape.file()?.methods.get(method.index as usize)?.code.as_ref()
    }

    #[cold]
    fn decode_method(&self, method: MethodId) -> Result<Rc<Code>> {
        self.bytecode(method).map(Code::decode).map(Rc::new).ok_or_else(confused)
    }

    #[cold]
    fn bodiless(&self, method: MethodId) -> Abrupt {
        let (declared, described) = (&self[method], self.describe_method(method));
        match declared.body {
            Body::Missing => self.lacking(method.class, &declared.name, &declared.descriptor),
            Body::Overpass { conflict: true } => {
                error(INCOMPATIBLE_CHANGE, format!("Conflicting default methods for {described}"))
            }
            _ if declared.flags.is_native() => error(UNSATISFIED_LINK, described),
            _ => error(ABSTRACT_METHOD, format!("Missing implementation of {described}")),
        }
    }

    /// The class whose code called the running native method. Reflection is looked through.
    pub(crate) fn caller(&self) -> Option<ClassId> {
        let mut classes = self.frames.iter().rev().map(|frame| frame.method.class);
        let caller = classes.find(|&class| !self[class].is_platform())?;
        Some(self[caller].lambda.as_ref().map_or(caller, |lambda| lambda.host))
    }
}

fn split(signature: &str) -> (&str, &str) {
    signature.split_at(signature.find('(').unwrap_or(signature.len()))
}
