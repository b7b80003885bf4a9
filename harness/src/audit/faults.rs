//! What an audit can find. `docs/audit.md` says how each is provoked.

use super::subject::Reply;
use crate::finding::{Finding, Severity};

/// A kind of finding.
pub(super) struct Fault {
    rule: &'static str,
    severity: Severity,
    authority: &'static str,
    fix: &'static str,
}

impl Fault {
    const fn error(rule: &'static str, authority: &'static str, fix: &'static str) -> Self {
        Self { rule, severity: Severity::Error, authority, fix }
    }

    const fn warning(rule: &'static str, authority: &'static str, fix: &'static str) -> Self {
        Self { severity: Severity::Warning, ..Self::error(rule, authority, fix) }
    }

    /// A finding of this kind. `reply` is the loader's, if that is what is wrong.
    pub fn about(&self, subject: &str, message: String, reply: Option<&Reply>) -> Finding {
        let words = match reply {
            Some(Reply::Throws { message, .. }) if !message.is_empty() => {
                Some(format!("its message: {message}"))
            }
            _ => None,
        };
        Finding {
            severity: self.severity,
            error: reply.and_then(Reply::error),
            subject: subject.to_owned(),
            rule: self.rule.to_owned(),
            authority: Some(self.authority.to_owned()),
            message,
            notes: words.into_iter().collect(),
            fix: Some(self.fix.to_owned()),
            ..Finding::default()
        }
    }
}

pub(super) const SECOND_REQUEST: Fault = Fault::error(
    "audit.second-request",
    "JVMS §5.3",
    "Begin loadClass with findLoadedClass, and return its result unless that is null.",
);

pub(super) const BAD_ANSWER: Fault = Fault::error(
    "audit.bad-answer",
    "JVMS §5.3.2",
    "Return only a class of the name that was asked for, and throw ClassNotFoundException when there is none.",
);

pub(super) const NESTING: Fault = Fault {
    fix: "Expect a request for a superclass in the middle of defineClass: keep that out of computeIfAbsent, and define \
          a package only once.",
    ..BAD_ANSWER
};

pub(super) const SELF_DEADLOCK: Fault = Fault {
    fix: "Use a lock that a thread can take again, such as `synchronized (getClassLoadingLock(name))`.",
    ..DEADLOCK
};

pub(super) const SHARED_CACHE: Fault = Fault {
    fix: "Keep what a loader has found or missed in that instance, not in a static field.",
    ..BAD_ANSWER
};

/// A loader that reloads or instruments its parent's classes does this on purpose.
pub(super) const COPIED_CLASS: Fault = Fault::warning(
    "audit.copied-class",
    "JVMS §5.3.2",
    "Read class files with findResource, not getResource or getResourceAsStream, and ask other loaders for their \
     classes with loadClass.",
);

pub(super) const JAVA_PACKAGE: Fault = Fault::error(
    "audit.java-package",
    "ClassLoader.defineClass",
    "Hand every name that starts with \"java.\" to the platform loader before you look at your own path.",
);

const ASK_THE_JDK: &str = "Ask the platform loader, ClassLoader.getSystemClassLoader().getParent(), before you look at your own path.";

pub(super) const SHADOWS_BOOTSTRAP: Fault = Fault::error("audit.shadows-bootstrap", "JVMS §5.3", ASK_THE_JDK);

pub(super) const SHADOWS_PLATFORM: Fault = Fault::error("audit.shadows-platform", "JVMS §5.3", ASK_THE_JDK);

pub(super) const RACE: Fault = Fault::error(
    "audit.race",
    "JVMS §5.3.5",
    "Hold getClassLoadingLock(name) in loadClass, from before findLoadedClass until after defineClass.",
);

pub(super) const PACKAGE_RACE: Fault = Fault {
    authority: "ClassLoader.definePackage",
    fix: "Catch the IllegalArgumentException of definePackage: the lock on a class's name does not keep another \
          thread from defining its package.",
    ..RACE
};

pub(super) const DEADLOCK: Fault = Fault::error(
    "audit.deadlock",
    "ClassLoader.getClassLoadingLock",
    "Lock nothing but getClassLoadingLock(name) while you load, or call registerAsParallelCapable so that the \
     JVM stops locking the loader itself.",
);

pub(super) const LEAK: Fault = Fault::error(
    "audit.leak",
    "JLS §12.7",
    "When the loader is disposed of, take it and its classes out of every static field, thread, thread-local, \
     context class loader and shutdown hook.",
);

pub(super) const DISPOSAL_FAILS: Fault = Fault::error(
    "audit.disposal-fails",
    "URLClassLoader.close",
    "Make close() and dispose release what the loader holds and return, even when they are called twice.",
);

pub(super) const DECLARED_ORDER: Fault = Fault::error(
    "audit.declared-order",
    "ClassLoader.loadClass",
    "Make loadClass try its sources in the declared order, or correct the declaration.",
);

pub(super) const UNMODELLED: Fault = Fault::warning(
    "audit.unmodelled",
    "ClassLoader.loadClass",
    "Let only a class's package decide where it is looked for, or name the packages that matter with --probe.",
);

pub(super) const RESOURCE_ORDER: Fault = Fault::warning(
    "audit.resource-order",
    "ClassLoader.getResource",
    "Override getResource and getResources so that they search in the order of loadClass.",
);

pub(super) const LOADS_AFTER_CLOSE: Fault = Fault::warning(
    "audit.loads-after-close",
    "URLClassLoader.close",
    "Make close() release the path, and make later requests for new classes throw ClassNotFoundException.",
);

pub(super) const NOT_PARALLEL: Fault = Fault::warning(
    "audit.not-parallel-capable",
    "ClassLoader.registerAsParallelCapable",
    "Call registerAsParallelCapable() in a static initialiser of the loader's class and of each superclass.",
);
