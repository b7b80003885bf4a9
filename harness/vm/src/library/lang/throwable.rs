//! `Throwable` and its subclasses. Their state is a payload, so a program's exception has only its own fields.

use loaderspec_classfile::names;

use crate::interpreter::Backtrace;
use crate::library::prelude::*;

pub(super) const CLASSES: &[Blueprint] = &[
    class(names::THROWABLE, &[PLAIN_THROWABLE, THROWABLE, super::stack_trace::THROWABLE]),
    class("java/lang/AssertionError", &[ASSERTION_ERROR]),
    class("java/lang/ExceptionInInitializerError", &[WRAPPER]),
    class("java/lang/reflect/InvocationTargetException", &[WRAPPER]),
    class("java/lang/reflect/UndeclaredThrowableException", &[WRAPPER]),
    class("java/lang/ClassNotFoundException", &[WRAPPER]),
    class("java/io/UncheckedIOException", &[&[("<init>", construct)]]),
    class(
        "java/util/concurrent/ExecutionException",
        &[&[
            ("<init>(Ljava/lang/Throwable;)V", construct),
            ("<init>(Ljava/lang/String;Ljava/lang/Throwable;)V", construct),
        ]],
    ),
    class(INDEX, &[&[("<init>(I)", |vm, args| out_of_range(vm, args, "Index"))]]),
    class(ARRAY_INDEX, &[&[("<init>(I)", |vm, args| out_of_range(vm, args, "Array index"))]]),
    class(
        "java/lang/StringIndexOutOfBoundsException",
        &[&[("<init>(I)", |vm, args| out_of_range(vm, args, "String index"))]],
    ),
    class("java/lang/TypeNotPresentException", &[TYPE_NOT_PRESENT]).fields(&["typeName"]),
    class("java/lang/EnumConstantNotPresentException", &[CONSTANT_NOT_PRESENT])
        .fields(&["enumType", "constantName"]),
    class(NULL_POINTER, &[&[("getMessage", get_message)]]),
];

/// What each of the JDK's throwables gets, as far as it declares it.
pub(crate) const PLAIN_THROWABLE: Methods = &[
    ("<init>()", construct),
    ("<init>(Ljava/lang/String;)", construct),
    ("<init>(Ljava/lang/Throwable;)", construct),
    ("<init>(Ljava/lang/String;Ljava/lang/Throwable;", construct),
    ("getCause", get_cause),
    ("fillInStackTrace", fill_in_stack_trace),
];

/// What a throwable gets if the tables do not list its members.
pub(crate) const USUAL_CONSTRUCTORS: Methods =
    &[("<init>()V", construct), ("<init>(Ljava/lang/String;)V", construct)];

const THROWABLE: Methods = &[
    ("getMessage", get_message),
    ("getLocalizedMessage", |vm, args| vm.call(args.get(0), "getMessage()Ljava/lang/String;", &[])),
    ("toString", |vm, args| {
        let name = vm.binary_name(vm.class_of(args.object(0)?));
        match vm.call(args.get(0), "getLocalizedMessage()Ljava/lang/String;", &[])? {
            Value::Null => vm.new_string(&name),
            message => vm.new_string(&format!("{name}: {}", vm.string(message)?)),
        }
    }),
    ("initCause", |vm, args| match &mut vm.payload::<Throwable>(args.get(0))?.cause {
        Some(_) => blame(args, ILLEGAL_STATE, "Can't overwrite cause"),
        None if args.get(0) == args.get(1) => blame(args, ILLEGAL_ARGUMENT, "Self-causation not permitted"),
        cause => {
            *cause = Some(args.get(1));
            Ok(args.get(0))
        }
    }),
    ("addSuppressed", |vm, args| {
        if args.get(0) == args.get(1) {
            return blame(args, ILLEGAL_ARGUMENT, "Self-suppression not permitted");
        }
        let suppressed = args.object(1)?.into();
        vm.reserve(size_of::<Value>())?;
        vm.payload::<Throwable>(args.get(0))?.suppressed.iter_mut().for_each(|all| all.push(suppressed));
        VOID
    }),
    ("getSuppressed", |vm, args| {
        let suppressed = vm.payload::<Throwable>(args.get(0))?.suppressed.clone();
        vm.array_of("[Ljava/lang/Throwable;", &suppressed.unwrap_or_default())
    }),
];

/// For the throwables that wrap another: a cause does not become the message, and cannot be set later.
const WRAPPER: Methods = &[
    ("<init>", |vm, args| {
        let given = |class| {
            args.all()[1..].iter().copied().find(|value| value.object().is_some_and(|it| vm.is_a(it, class)))
        };
        let (message, cause) = (given(names::STRING), given(names::THROWABLE));
        begin(vm, args, message.unwrap_or(Value::Null), Some(cause.unwrap_or(Value::Null)))
    }),
    ("getException", get_cause),
    ("getTargetException", get_cause),
    ("getUndeclaredThrowable", get_cause),
];

const TYPE_NOT_PRESENT: Methods = &[
    ("<init>", |vm, args| {
        let message =
            vm.display(args.get(1)).and_then(|name| vm.new_string(&format!("Type {name} not present")))?;
        keep_first(vm, args).and_then(|_| begin(vm, args, message, Some(args.get(2))))
    }),
    ("typeName", first_part),
];

const CONSTANT_NOT_PRESENT: Methods = &[
    ("<init>", |vm, args| {
        let (class, constant) = (vm.binary_name(vm.mirrored(args.get(1))?), vm.display(args.get(2))?);
        let message = vm.new_string(&format!("{class}.{constant}"))?;
        vm.set_parts(args.get(0), [args.get(1), args.get(2)]).and_then(|_| begin(vm, args, message, None))
    }),
    ("enumType", first_part),
    ("constantName", |vm, args| vm.field(args.get(0), "constantName")),
];

const ASSERTION_ERROR: Methods = &[
    ("<init>()", construct),
    ("<init>(Ljava/lang/String;", construct),
    ("<init>", |vm, args| {
        let mut text = Vec::new();
        vm.append_argument(&mut text, args, 1)?;
        let message = vm.new_text(&text)?;
        let cause = args.get(1).object().filter(|&detail| vm.is_a(detail, names::THROWABLE));
        begin(vm, args, message, cause.map(Value::from))
    }),
];

pub(super) struct Throwable {
    message: Value,
    /// None until it is set.
    cause: Option<Value>,
    /// None if suppression is disabled.
    pub suppressed: Option<Vec<Value>>,
    /// None if the stack trace is not writable.
    pub backtrace: Option<Backtrace>,
    /// The stack trace as an array, once Java code has asked for it or set it.
    pub elements: Value,
}

impl Payload for Throwable {
    fn trace(&self, visit: &mut dyn FnMut(Node)) {
        let values = [self.message, self.elements].into_iter().chain(self.cause);
        values.chain(self.suppressed.iter().flatten().copied()).for_each(|value| Node::visit(value, visit));
        self.backtrace.iter().flatten().for_each(|(method, _)| visit(Node::Class(method.class)));
    }

    fn size(&self) -> usize {
        16 * (self.backtrace.as_ref().map_or(0, Vec::len) + self.suppressed.as_ref().map_or(0, Vec::len))
    }
}

/// The constructors that take a message, a cause, both or neither.
fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (first, second) = (args.get(1), Some(args.get(2)).filter(|&cause| cause != Value::Void));
    match vm.parameter(args, 0) {
        "" => begin(vm, args, Value::Null, None),
        "Ljava/lang/String;" => begin(vm, args, first, second),
        _ if first == Value::Null => begin(vm, args, first, Some(first)),
        _ => {
            let message = vm.call(first, "toString()Ljava/lang/String;", &[])?;
            begin(vm, args, message, Some(first))
        }
    }
}

fn begin(vm: &mut Vm, args: &Args, message: Value, cause: Option<Value>) -> Result<Value> {
    let is_enabled = |index| args.get(index) != Value::Int(0);
    let (suppressed, backtrace) = (is_enabled(3).then(Vec::new), is_enabled(4).then(Vec::new));
    vm.set_payload(args.get(0), Throwable { message, cause, suppressed, backtrace, elements: Value::Null })?;
    if is_enabled(4) { vm.call(args.get(0), "fillInStackTrace()Ljava/lang/Throwable;", &[]) } else { VOID }
}

/// Throws, with the receiver as the cause.
fn blame(args: &Args, class: &str, message: &str) -> Result<Value> {
    Err(error(class, message).caused_by(Abrupt::Thrown(args.object(0)?)))
}

fn out_of_range(vm: &mut Vm, args: &Args, what: &str) -> Result<Value> {
    let message = vm.new_string(&format!("{what} out of range: {}", args.int(1)?))?;
    begin(vm, args, message, None)
}

fn get_message(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(vm.payload::<Throwable>(args.get(0))?.message)
}

fn get_cause(vm: &mut Vm, args: &Args) -> Result<Value> {
    Ok(vm.payload::<Throwable>(args.get(0))?.cause.unwrap_or(Value::Null))
}

fn fill_in_stack_trace(vm: &mut Vm, args: &Args) -> Result<Value> {
    let class = vm.class_of(args.object(0)?);
    let own_frames = vm.frames.iter().rev().take_while(|frame| {
        matches!(vm[frame.method].name.as_str(), "fillInStackTrace" | names::INIT)
            && vm.is_subclass(class, frame.method.class)
    });
    let backtrace = vm.backtrace(own_frames.count());
    vm.heap.charge(size_of_val(&*backtrace));
    let throwable = vm.payload::<Throwable>(args.get(0))?;
    if let Some(place) = &mut throwable.backtrace {
        (*place, throwable.elements) = (backtrace, Value::Null);
    }
    Ok(args.get(0))
}

impl Vm<'_> {
    /// The object of what was thrown, pinned. A halt has none, and is passed on.
    pub(crate) fn throwable(&mut self, abrupt: &Abrupt) -> Result<Obj> {
        let raised = match abrupt {
            Abrupt::Thrown(object) => return self.pin((*object).into()).non_null(),
            Abrupt::Halt(_) => return Err(abrupt.clone()),
            Abrupt::Raised(raised) => raised,
        };
        let cause = raised.cause.as_ref().map(|cause| self.throwable(cause).map(Value::from)).transpose()?;
        // This must succeed when the heap is full.
        let text = Some(&raised.message)
            .filter(|text| !text.is_empty())
            .map(|text| Data::Text(text.encode_utf16().collect()));
        let message = text.map(|text| self.new_data(names::STRING, text)).transpose()?.into();
        let backtrace = Some(raised.backtrace.clone().unwrap_or_else(|| self.backtrace(0)));
        let throwable =
            Throwable { message, cause, suppressed: Some(Vec::new()), backtrace, elements: Value::Null };
        self.new_with(&raised.class, throwable)?.non_null()
    }

    pub(crate) fn cause_of(&self, throwable: Obj) -> Option<Obj> {
        self.peek::<Throwable>(throwable.into())?.cause?.object()
    }

    pub(crate) fn detail_message(&self, throwable: Obj) -> Option<Obj> {
        self.peek::<Throwable>(throwable.into())?.message.object()
    }
}
