//! The ways in which an operation completes abruptly, and the names of the common throwables.

use loaderspec_classfile::Name;

use crate::interpreter::Backtrace;
use crate::{Obj, Value, Vm};

/// The result of anything that can run Java code.
pub type Result<T> = std::result::Result<T, Abrupt>;

/// An abrupt completion.
#[derive(Clone, Debug)]
pub enum Abrupt {
    /// A throwable on the heap.
    Thrown(Obj),
    /// A throwable of the JDK that gets an object only once Java code can see it. Most never do.
    Raised(Box<Raised>),
    /// The end of the run, which no Java code can catch.
    Halt(Box<Halt>),
}

/// A throwable that has no object yet.
#[derive(Clone, Debug)]
pub struct Raised {
    pub(crate) class: Name,
    pub(crate) message: String,
    pub(crate) cause: Option<Abrupt>,
    pub(crate) backtrace: Option<Backtrace>,
}

/// Why a run cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// The program needs something that a real JVM has and this one lacks.
    #[error("unsupported: {0}")]
    Unsupported(String),
    /// [`Options::max_steps`](crate::Options::max_steps) is spent.
    #[error("the budget of steps is spent")]
    OutOfSteps,
    /// The program called `System.exit`.
    #[error("exit status {0}")]
    Exit(i32),
    /// The host could not read or write.
    #[error("{1}")]
    Io(std::io::ErrorKind, String),
}

/// A new throwable of a class of the JDK. An empty message stands for `null`.
#[cold]
pub fn error(class: &str, message: impl Into<String>) -> Abrupt {
    let raised = Raised { class: class.into(), message: message.into(), cause: None, backtrace: None };
    Abrupt::Raised(Box::new(raised))
}

/// Completes abruptly with [`error`].
pub fn throw<T>(class: &str, message: impl Into<String>) -> Result<T> {
    Err(error(class, message))
}

/// Halts for want of the feature named.
#[cold]
pub fn unsupported(feature: impl Into<String>) -> Abrupt {
    Halt::Unsupported(feature.into()).into()
}

/// Halts where a real JVM would misread memory, which only unverified or unconstrained code can cause.
#[cold]
pub(crate) fn confused() -> Abrupt {
    unsupported("a value is used at a type that it does not have")
}

#[cold]
pub(crate) fn out_of_steps() -> Abrupt {
    Halt::OutOfSteps.into()
}

impl Abrupt {
    /// The one object that this refers to, itself or as a cause.
    pub(crate) fn object(&self) -> Option<Obj> {
        match self {
            Self::Thrown(object) => Some(*object),
            Self::Raised(raised) => raised.cause.as_ref()?.object(),
            Self::Halt(_) => None,
        }
    }

    /// Gives a new [`error`] its cause. A halt is never wrapped.
    #[must_use]
    pub fn caused_by(mut self, cause: Self) -> Self {
        match (&mut self, &cause) {
            (_, Self::Halt(_)) => return cause,
            (Self::Raised(raised), _) => raised.cause = Some(cause),
            _ => {}
        }
        self
    }
}

impl From<Halt> for Abrupt {
    fn from(halt: Halt) -> Self {
        Self::Halt(Box::new(halt))
    }
}

/// A `LinkageError` that is remembered, to be thrown again as a new object (JVMS §5.4.3).
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    class: Name,
    message: String,
    cause: Option<Box<Failure>>,
}

impl Failure {
    pub(crate) fn without_cause(mut self: Box<Self>) -> Box<Self> {
        self.cause = None;
        self
    }

    pub(crate) fn again(&self) -> Abrupt {
        let again = error(&self.class, &self.message);
        self.cause.iter().fold(again, |again, cause| again.caused_by(cause.again()))
    }
}

impl Vm<'_> {
    /// The name of the class of what was thrown, or the halt if nothing was.
    pub fn thrown_class<'a>(&'a self, abrupt: &'a Abrupt) -> std::result::Result<&'a Name, &'a Halt> {
        match abrupt {
            Abrupt::Thrown(object) => Ok(self.name(self.class_of(*object))),
            Abrupt::Raised(raised) => Ok(&raised.class),
            Abrupt::Halt(halt) => Err(halt),
        }
    }

    /// Whether a handler for that class of the JDK would catch this.
    pub fn catches(&self, class: &str, abrupt: &Abrupt) -> bool {
        match abrupt {
            Abrupt::Thrown(object) => self.is_a(*object, class),
            Abrupt::Raised(raised) => self.platform_extends(&raised.class, class),
            Abrupt::Halt(_) => false,
        }
    }

    /// What to remember of a failure, if it is a `LinkageError`.
    pub(crate) fn failure(&self, abrupt: &Abrupt) -> Option<Box<Failure>> {
        let mut failure = self.catches(LINKAGE, abrupt).then(|| self.summary(abrupt))??;
        // HotSpot remembers the cause from release 17.
        if self.profile.release >= 17 {
            failure.cause = match abrupt {
                Abrupt::Raised(raised) => raised.cause.as_ref().and_then(|cause| self.summary(cause)),
                Abrupt::Thrown(object) => {
                    self.cause_of(*object).and_then(|it| self.summary(&Abrupt::Thrown(it)))
                }
                Abrupt::Halt(_) => None,
            };
        }
        Some(failure)
    }

    /// The class and message of a throwable. It holds no class, so a program's own is replaced by
    /// the nearest of the JDK.
    pub(crate) fn summary(&self, abrupt: &Abrupt) -> Option<Box<Failure>> {
        let (class, message) = match abrupt {
            Abrupt::Raised(raised) => (raised.class.clone(), raised.message.clone()),
            Abrupt::Thrown(object) => {
                let class =
                    self.superclasses(self.class_of(*object)).find(|&class| self[class].is_platform())?;
                let message =
                    self.detail_message(*object).and_then(|text| self.string(Value::from(text)).ok());
                (self.name(class).clone(), message.unwrap_or_default())
            }
            Abrupt::Halt(_) => return None,
        };
        Some(Box::new(Failure { class, message, cause: None }))
    }
}

macro_rules! throwables {
    ($($constant:ident $name:literal)*) => {$(
        #[doc = concat!("`java.lang.", $name, "`.")]
        pub const $constant: &str = concat!("java/lang/", $name);
    )*};
}

throwables! {
    ABSTRACT_METHOD "AbstractMethodError"
    ARITHMETIC "ArithmeticException"
    ARRAY_INDEX "ArrayIndexOutOfBoundsException"
    ARRAY_STORE "ArrayStoreException"
    BOOTSTRAP_METHOD "BootstrapMethodError"
    CIRCULARITY "ClassCircularityError"
    CLASS_CAST "ClassCastException"
    CLASS_FORMAT "ClassFormatError"
    CLASS_NOT_FOUND "ClassNotFoundException"
    ERROR "Error"
    ILLEGAL_ACCESS "IllegalAccessError"
    ILLEGAL_ARGUMENT "IllegalArgumentException"
    ILLEGAL_MONITOR_STATE "IllegalMonitorStateException"
    ILLEGAL_STATE "IllegalStateException"
    INCOMPATIBLE_CHANGE "IncompatibleClassChangeError"
    INDEX "IndexOutOfBoundsException"
    INITIALIZER "ExceptionInInitializerError"
    INSTANTIATION "InstantiationError"
    LINKAGE "LinkageError"
    NEGATIVE_ARRAY_SIZE "NegativeArraySizeException"
    NO_CLASS_DEF "NoClassDefFoundError"
    NO_SUCH_FIELD "NoSuchFieldError"
    NO_SUCH_METHOD "NoSuchMethodError"
    NULL_POINTER "NullPointerException"
    OUT_OF_MEMORY "OutOfMemoryError"
    SECURITY "SecurityException"
    STACK_OVERFLOW "StackOverflowError"
    UNSATISFIED_LINK "UnsatisfiedLinkError"
    UNSUPPORTED_VERSION "UnsupportedClassVersionError"
    VERIFY "VerifyError"
    VIRTUAL_MACHINE "VirtualMachineError"
}
