//! Writes class files whose methods are straight-line code with at most one exception handler.
//!
//! Names, flags and code are written as given, so that illegal classes can be made on purpose. The
//! only errors are the limits of the format, and [`ClassWriter::finish`] reports the first one passed.
//!
//! ```
//! use loaderspec_classfile::instruction::{Invoke, Kind};
//! use loaderspec_classfile::writer::{ClassWriter, Member, Op};
//! use loaderspec_classfile::{Flags, Version, names};
//!
//! let mut class = ClassWriter::new(Version::of_release(8), Flags::PUBLIC, "p/A", Some(names::OBJECT));
//! let mut code = class.method(Flags::PUBLIC, names::INIT, "()V");
//! code.emit(Op::Load(Kind::Reference, 0));
//! code.emit(Op::Invoke(Invoke::Special, Member::method(names::OBJECT, names::INIT, "()V")));
//! code.emit(Op::Return(None));
//! code.finish();
//! assert_eq!(class.finish()?.parse().unwrap().name, "p/A");
//! # Ok::<(), loaderspec_classfile::writer::LimitError>(())
//! ```

mod code;
mod op;
mod pool;

pub use code::CodeWriter;
pub use op::{Literal, Member, Op};

use crate::{ClassBytes, Flags, Version};
use pool::PoolWriter;

/// A class that does not fit the class file format (JVMS §4.11).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a class file allows at most 65,535 {0}")]
pub struct LimitError(&'static str);

/// One class file under construction.
pub struct ClassWriter {
    version: Version,
    flags: Flags,
    this_class: u16,
    super_class: u16,
    pool: PoolWriter,
    interfaces: Table,
    fields: Table,
    methods: Table,
    attributes: Table,
}

impl ClassWriter {
    /// Begins a class or interface. Only `Object` may lack a superclass.
    pub fn new(version: Version, flags: Flags, name: &str, super_class: Option<&str>) -> Self {
        let mut pool = PoolWriter::new();
        Self {
            version,
            flags,
            this_class: pool.class(name),
            super_class: super_class.map_or(0, |name| pool.class(name)),
            pool,
            interfaces: Table::default(),
            fields: Table::default(),
            methods: Table::default(),
            attributes: Table::default(),
        }
    }

    /// Adds a direct superinterface.
    pub fn interface(&mut self, name: &str) {
        self.interfaces.add().put(&[self.pool.class(name)]);
    }

    /// Adds a field, with a `ConstantValue` attribute if a value is given.
    pub fn field(&mut self, flags: Flags, name: &str, descriptor: &str, value: Option<Literal<'_>>) {
        let out = self.fields.add();
        out.put(&[flags.bits(), self.pool.utf8(name), self.pool.utf8(descriptor), value.is_some().into()]);
        if let Some(value) = value {
            let index = self.pool.literal(value);
            out.attribute(self.pool.utf8("ConstantValue"), |out| out.put(&[index]));
        }
    }

    /// Adds a method without code, which should be abstract or native.
    pub fn bodiless_method(&mut self, flags: Flags, name: &str, descriptor: &str) {
        self.methods.add().put(&[flags.bits(), self.pool.utf8(name), self.pool.utf8(descriptor), 0]);
    }

    /// Begins a method with code, which [`CodeWriter::finish`] adds to the class.
    pub fn method(&mut self, flags: Flags, name: &str, descriptor: &str) -> CodeWriter<'_> {
        CodeWriter::new(self, flags, name, descriptor)
    }

    /// Adds a `NestHost` attribute, which JVMs heed from version 55.
    pub fn nest_host(&mut self, host: &str) {
        let host = self.pool.class(host);
        self.attributes.add().attribute(self.pool.utf8("NestHost"), |out| out.put(&[host]));
    }

    /// Adds a `NestMembers` attribute, which JVMs heed from version 55.
    pub fn nest_members(&mut self, members: impl IntoIterator<Item = impl AsRef<str>>) {
        self.class_list("NestMembers", members);
    }

    /// Adds a `PermittedSubclasses` attribute, which JVMs heed from version 61.
    pub fn permitted_subclasses(&mut self, subclasses: impl IntoIterator<Item = impl AsRef<str>>) {
        self.class_list("PermittedSubclasses", subclasses);
    }

    fn class_list(&mut self, attribute: &str, classes: impl IntoIterator<Item = impl AsRef<str>>) {
        let classes: Vec<u16> = classes.into_iter().map(|name| self.pool.class(name.as_ref())).collect();
        let count = self.pool.fit(classes.len(), "classes in an attribute");
        self.attributes.add().attribute(self.pool.utf8(attribute), |out| {
            out.put(&[count]);
            out.put(&classes);
        });
    }

    /// The finished class file.
    pub fn finish(mut self) -> Result<ClassBytes, LimitError> {
        let tables = [
            (self.interfaces, "superinterfaces"),
            (self.fields, "fields"),
            (self.methods, "methods"),
            (self.attributes, "attributes"),
        ];
        let size = tables.iter().map(|(table, _)| table.bytes.len() + 2).sum::<usize>();
        let mut out = Vec::with_capacity(16 + self.pool.bytes().len() + size);
        out.put(&[0xCAFE, 0xBABE, self.version.minor, self.version.major, self.pool.count()]);
        out.extend_from_slice(self.pool.bytes());
        out.put(&[self.flags.bits(), self.this_class, self.super_class]);
        for (table, what) in tables {
            out.put(&[self.pool.fit(table.count, what)]);
            out.extend_from_slice(&table.bytes);
        }
        self.pool.limit_passed().map_or_else(|| Ok(ClassBytes::new(out)), Err)
    }
}

/// The items of a table that the file precedes with their number.
#[derive(Default)]
struct Table {
    count: usize,
    bytes: Vec<u8>,
}

impl Table {
    /// Counts one more item and returns where to write it.
    fn add(&mut self) -> &mut Vec<u8> {
        self.count += 1;
        self.bytes.reserve(128);
        &mut self.bytes
    }
}

/// Big-endian output.
trait Output {
    fn put(&mut self, words: &[u16]);
    /// Writes an attribute whose length is whatever `body` writes.
    fn attribute(&mut self, name: u16, body: impl FnOnce(&mut Self));
}

impl Output for Vec<u8> {
    fn put(&mut self, words: &[u16]) {
        self.extend(words.iter().flat_map(|word| word.to_be_bytes()));
    }

    fn attribute(&mut self, name: u16, body: impl FnOnce(&mut Self)) {
        self.put(&[name, 0, 0]);
        let start = self.len();
        body(self);
        let length = (self.len() - start) as u32;
        self[start - 4..start].copy_from_slice(&length.to_be_bytes());
    }
}
