//! The audited loader in its JVM, at the far end of `loaderspec.audit.Audit`.

use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use loaderspec_classfile::names::{binary_name, internal_name};
use loaderspec_model::Name;
use rustc_hash::FxHashMap;

use super::breach::Breach;
use super::jars::{self, Form};
use crate::java::{self, Classes, Identity, Java, Process, Program};
use crate::supervisor::Scratch;

const PROGRAM: Program = Program(&["audit", "pipe"]);

/// A loader that is only softly reachable can be collected, but a JVM with memory to spare would not.
const CLEAR_SOFT_REFERENCES: &str = "-XX:SoftRefLRUPolicyMSPerMB=0";

/// Where a class can come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Place {
    /// The audited loader's own path.
    Own,
    /// The loader that it was given as its parent.
    Parent,
    /// The system class loader.
    App,
    Platform,
    Bootstrap,
}

/// What came of a request or a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    /// A class, with a number that tells it from others of its name.
    Class {
        name: Name,
        definer: Place,
        number: usize,
    },
    String(String),
    Null,
    Throws {
        class: Name,
        message: String,
    },
}

/// A JVM in which instances of the audited loader are created. Commands go to the newest that is left.
pub(super) struct Subject {
    process: Process,
    pub identity: Identity,
    /// Whether the loader is given jars or class folders.
    pub form: Form,
    /// The class of the loaders, which need not be the class that the user named.
    pub class: String,
    /// The breaches that requests have shown so far.
    pub breaches: Vec<Breach>,
    /// What closing or disposing of a loader first threw.
    pub disposal_failure: Option<String>,
    /// The first class that the current loader gave for each name.
    given: FxHashMap<Name, Reply>,
    paths_written: usize,
    scratch: Scratch,
    _classes: Classes,
}

impl Subject {
    /// Starts a JVM whose class path is the user's and then `app`.
    pub fn start(java: &Java, class: &str, class_path: &[PathBuf], app: &jars::Entries) -> Result<Self> {
        let (classes, scratch) = (PROGRAM.classes(Some(java))?, Scratch::new()?);
        let app = scratch.path().join(Form::Jar.write(scratch.path(), "app", app)?);
        let class_path =
            [classes.path().to_owned()].into_iter().chain(class_path.iter().cloned()).chain([app]);

        let mut command = java.command();
        command.args(java::tidy_flags(&scratch)).arg(CLEAR_SOFT_REFERENCES);
        command
            .arg(java::flag("-Djava.io.tmpdir=", scratch.path()))
            .arg("-cp")
            .arg(java::path_list(class_path)?);
        command.args(["loaderspec.audit.Audit", class]).arg(scratch.path());
        let mut process = java.spawn(command)?;
        let identity =
            Identity::read(&mut process).with_context(|| format!("`{java}` did not start the audit"))?;
        Ok(Self {
            process,
            identity,
            form: Form::Jar,
            class: class.to_owned(),
            breaches: Vec::new(),
            disposal_failure: None,
            given: FxHashMap::default(),
            paths_written: 0,
            scratch,
            _classes: classes,
        })
    }

    /// Creates a loader with `own` on its path and a parent that has `parents`, and disposes of it after `probe`.
    pub fn with_loader<T>(
        &mut self,
        own: &jars::Entries,
        parents: &jars::Entries,
        probe: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.create(own, parents)?;
        let result = probe(self)?;
        self.dispose()?;
        Ok(result)
    }

    pub fn create(&mut self, own: &jars::Entries, parents: &jars::Entries) -> Result<()> {
        let (own, parents) = (self.write(self.form, own)?, self.write(Form::Jar, parents)?);
        self.class = self.command(&format!("create {own} {parents}")).context("cannot create the loader")?;
        self.given.clear();
        Ok(())
    }

    pub fn dispose(&mut self) -> Result<()> {
        self.let_go("dispose").map(drop)
    }

    /// Sends `close` or `dispose`, and notes what it throws.
    pub fn let_go(&mut self, command: &str) -> Result<String> {
        let reply = self.command(command).context("cannot dispose of the loader")?;
        self.disposal_failure =
            self.disposal_failure.take().or(reply.strip_prefix("threw ").map(String::from));
        Ok(reply)
    }

    /// Writes a jar or folder, and gives the name by which commands refer to it.
    pub fn write(&mut self, form: Form, entries: &jars::Entries) -> Result<String> {
        self.paths_written += 1;
        form.write(self.scratch.path(), &format!("path{}", self.paths_written), entries)
    }

    /// Calls `loadClass`, and notes any breach of its contract.
    pub fn load_class(&mut self, name: &str) -> Result<Reply> {
        self.request("loadClass", name)
    }

    /// Calls `Class.forName`, and notes any breach of the loader's contract.
    pub fn for_name(&mut self, name: &str) -> Result<Reply> {
        self.request("forName", name)
    }

    /// What a class of [`jars::Entries::marked_class`] says of itself, if it can be called.
    pub fn origin(&mut self, name: &str) -> Result<Option<String>> {
        let reply = self.ask(&format!("call {} origin", binary_name(name)))?;
        Ok(if let Reply::String(origin) = reply { Some(origin) } else { None })
    }

    /// Whether requests keep ending in a `StackOverflowError`, each of which takes long.
    pub fn recurses(&self) -> bool {
        let overflows = |breach: &&Breach| matches!(breach, Breach::BadAnswer(_, Reply::Throws { class, .. }) if class == "java/lang/StackOverflowError");
        self.breaches.iter().filter(overflows).count() >= 32
    }

    fn request(&mut self, command: &str, name: &str) -> Result<Reply> {
        let reply = self.ask(&format!("{command} {}", binary_name(name)))?;
        match (self.given.get(name), &reply) {
            (Some(first), _) if *first == reply => {}
            (Some(_), _) => self.breaches.push(Breach::Changed(name.into(), reply.clone())),
            (None, Reply::Class { name: given, .. }) if given == name => {
                drop(self.given.insert(name.into(), reply.clone()))
            }
            (None, _) if reply.is_not_found() => {}
            // The first request was the JVM's, such as for a superclass.
            (None, _) if reply.is_duplicate_definition() => {
                self.breaches.push(Breach::Changed(name.into(), reply.clone()))
            }
            (None, _) => self.breaches.push(Breach::BadAnswer(name.into(), reply.clone())),
        }
        Ok(reply)
    }

    /// Sends a command that a [`Reply`] answers.
    pub fn ask(&mut self, command: &str) -> Result<Reply> {
        let reply = self.command(command)?;
        Reply::parse(&reply).with_context(|| format!("`{command}` got the reply {reply:?}"))
    }

    /// Sends a command and waits for its reply.
    pub fn command(&mut self, command: &str) -> Result<String> {
        self.process.expect_progress();
        if let Some(input) = &mut self.process.input {
            // A write fails only if the JVM has died, which the read reports.
            let _ = input.write_all(format!("{command}\n").as_bytes());
        }
        let reply = self.process.message().with_context(|| format!("the JVM did not survive `{command}`"))?;
        self.process.rest();
        match reply.strip_prefix("failed ") {
            Some(reason) => bail!("{reason}"),
            None => Ok(reply),
        }
    }
}

impl Place {
    pub fn parse(word: &str) -> Option<Self> {
        [Self::Own, Self::Parent, Self::App, Self::Platform, Self::Bootstrap]
            .into_iter()
            .find(|place| place.word() == word)
    }

    /// What the Java side calls it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Own => "self",
            Self::Parent => "parent",
            Self::App => "app",
            Self::Platform => "platform",
            Self::Bootstrap => "bootstrap",
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Own => "its own path",
            Self::Parent => "its parent",
            Self::App => "the system class loader",
            Self::Platform => "the platform loader",
            Self::Bootstrap => "the bootstrap loader",
        })
    }
}

impl Reply {
    pub fn parse(reply: &str) -> Option<Self> {
        let (kind, rest) = reply.split_once(' ').unwrap_or((reply, ""));
        Some(match kind {
            "null" => Self::Null,
            "string" => Self::String(rest.to_owned()),
            "throws" => {
                let (class, message) = rest.split_once(' ')?;
                Self::Throws { class: internal_name(class), message: message.to_owned() }
            }
            "class" => {
                let mut words = rest.rsplitn(3, ' ');
                let (number, definer) = (words.next()?.parse().ok()?, Place::parse(words.next()?)?);
                Self::Class { name: internal_name(words.next()?), definer, number }
            }
            _ => return None,
        })
    }

    /// Who defined the class, if this is the class `wanted`.
    pub fn definer_of(&self, wanted: &str) -> Option<Place> {
        match self {
            Self::Class { name, definer, .. } if name == wanted => Some(*definer),
            _ => None,
        }
    }

    /// The simple name of what was thrown.
    pub fn error(&self) -> Option<String> {
        let Self::Throws { class, .. } = self else { return None };
        class.rsplit('/').next().map(str::to_owned)
    }

    /// Only the message tells this `LinkageError` from others.
    fn is_duplicate_definition(&self) -> bool {
        matches!(self, Self::Throws { class, message } if class == "java/lang/LinkageError" && message.contains("duplicate"))
    }

    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Throws { class, .. } if class == "java/lang/ClassNotFoundException")
    }
}

/// A verb and its object, to follow the loader as the subject.
impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Class { name, definer, .. } => write!(f, "returns {} from {definer}", binary_name(name)),
            Self::String(text) => write!(f, "returns {text:?}"),
            Self::Null => f.write_str("returns null"),
            Self::Throws { .. } => write!(f, "throws {}", self.error().unwrap_or_default()),
        }
    }
}
