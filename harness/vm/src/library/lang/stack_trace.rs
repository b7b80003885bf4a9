//! `StackTraceElement`, and the methods of `Throwable` that give and print stack traces.

use super::throwable::Throwable;
use crate::MethodId;
use crate::library::prelude::*;

const ELEMENT: &str = "java/lang/StackTraceElement";
const ELEMENTS: &str = "[Ljava/lang/StackTraceElement;";
/// The line number of a native method.
const NATIVE: i32 = -2;

pub(super) const CLASSES: &[Blueprint] = &[class(ELEMENT, &[METHODS])];

const METHODS: Methods = &[
    ("<init>(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;I)", |vm, args| {
        let (class, method) = (vm.string(args.get(1))?, vm.string(args.get(2))?);
        vm.set_payload(
            args.get(0),
            Element { class, method, file: vm.string(args.get(3)).ok(), line: args.int(4)? },
        )
    }),
    ("getClassName", |vm, args| element(vm, args.get(0)).and_then(|element| vm.new_string(&element.class))),
    ("getMethodName", |vm, args| element(vm, args.get(0)).and_then(|element| vm.new_string(&element.method))),
    ("getFileName", |vm, args| {
        element(vm, args.get(0))?.file.map_or(Ok(Value::Null), |file| vm.new_string(&file))
    }),
    ("getLineNumber", |vm, args| Ok(element(vm, args.get(0))?.line.into())),
    ("isNativeMethod", |vm, args| Ok((element(vm, args.get(0))?.line == NATIVE).into())),
    ("toString", |vm, args| element(vm, args.get(0)).and_then(|element| vm.new_string(&element.to_string()))),
    ("equals", |vm, args| Ok((vm.peek::<Element>(args.get(0)) == vm.peek(args.get(1))).into())),
    ("hashCode", |vm, args| Ok(element(vm, args.get(0))?.line.into())),
];

pub(super) const THROWABLE: Methods = &[
    ("getStackTrace", |vm, args| {
        let elements = elements(vm, args.get(0))?;
        vm.stack_trace_array(elements)
    }),
    ("setStackTrace", |vm, args| {
        let elements = vm.components(args.get(1))?;
        elements.iter().try_for_each(|element| element.non_null().map(drop))?;
        let copy = vm.array_of(ELEMENTS, &elements)?;
        let throwable = vm.payload::<Throwable>(args.get(0))?;
        if throwable.backtrace.is_some() {
            throwable.elements = copy;
        }
        VOID
    }),
    ("printStackTrace()", |vm, args| {
        let err = *vm.static_mut("java/lang/System", "err")?;
        vm.call(args.get(0), "printStackTrace(Ljava/io/PrintStream;)V", &[err])
    }),
    ("printStackTrace", |vm, args| {
        Printer { out: args.get(1), seen: Default::default() }
            .print(vm, args.get(0), "", "", &[])
            .map(Value::from)
    }),
];

#[derive(Clone, PartialEq, Eq)]
struct Element {
    class: String,
    method: String,
    file: Option<String>,
    line: i32,
}

impl Payload for Element {}

impl std::fmt::Display for Element {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.class, self.method)?;
        match (&self.file, self.line) {
            (_, NATIVE) => write!(f, "(Native Method)"),
            (Some(file), 0..) => write!(f, "({file}:{})", self.line),
            (Some(file), _) => write!(f, "({file})"),
            (None, _) => write!(f, "(Unknown Source)"),
        }
    }
}

fn element(vm: &Vm, object: Value) -> Result<Element> {
    vm.peek(object).cloned().ok_or_else(confused)
}

fn elements(vm: &mut Vm, throwable: Value) -> Result<Vec<Element>> {
    let state = vm.peek::<Throwable>(throwable).ok_or_else(confused)?;
    if state.elements == Value::Null {
        return Ok(state.backtrace.iter().flatten().map(|&frame| vm.stack_trace_element(frame)).collect());
    }
    vm.components(state.elements)?.into_iter().map(|object| element(vm, object)).collect()
}

struct Printer {
    out: Value,
    seen: rustc_hash::FxHashSet<Obj>,
}

impl Printer {
    /// Prints a throwable without the frames that it shares with the one that encloses it.
    fn print(
        &mut self,
        vm: &mut Vm,
        throwable: Value,
        indent: &str,
        caption: &str,
        enclosing: &[Element],
    ) -> Result<()> {
        let title = vm.display(throwable)?;
        if !self.seen.insert(throwable.non_null()?) {
            return self.line(vm, &format!("{indent}{caption}[CIRCULAR REFERENCE: {title}]"));
        }
        self.line(vm, &format!("{indent}{caption}{title}"))?;
        let elements = elements(vm, throwable)?;
        let shared =
            elements.iter().rev().zip(enclosing.iter().rev()).take_while(|(one, other)| one == other).count();
        for element in &elements[..elements.len() - shared] {
            self.line(vm, &format!("{indent}\tat {element}"))?;
        }
        if shared > 0 {
            self.line(vm, &format!("{indent}\t... {shared} more"))?;
        }
        for suppressed in vm.payload::<Throwable>(throwable)?.suppressed.clone().unwrap_or_default() {
            vm.nested(|vm| self.print(vm, suppressed, &format!("{indent}\t"), "Suppressed: ", &elements))?;
        }
        match vm.call(throwable, "getCause()Ljava/lang/Throwable;", &[])? {
            Value::Null => Ok(()),
            cause => vm.nested(|vm| self.print(vm, cause, indent, "Caused by: ", &elements)),
        }
    }

    fn line(&self, vm: &mut Vm, text: &str) -> Result<()> {
        let text = vm.new_string(text)?;
        vm.call(self.out, "println(Ljava/lang/Object;)V", &[text]).map(drop)
    }
}

impl Vm<'_> {
    fn stack_trace_element(&self, (method, offset): (MethodId, u16)) -> Element {
        let file = self[method.class].shape.file().and_then(|file| file.source_file.as_ref());
        let line = self.bytecode(method).map_or(NATIVE, |code| code.line_at(offset).map_or(-1, i32::from));
        let (class, method) = (self.binary_name(method.class), self[method].name.to_string());
        Element { class, method, file: file.map(ToString::to_string), line }
    }

    fn stack_trace_array(&mut self, elements: Vec<Element>) -> Result<Value> {
        let objects = elements
            .into_iter()
            .map(|element| self.new_with(ELEMENT, element))
            .collect::<Result<Vec<_>>>()?;
        self.array_of(ELEMENTS, &objects)
    }
}
