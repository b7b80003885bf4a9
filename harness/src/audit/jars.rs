//! The generated jars that the audited loader is given.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use loaderspec_classfile::archive::write_jar;
use loaderspec_classfile::instruction::Kind;
use loaderspec_classfile::writer::{ClassWriter, Literal, Op};
use loaderspec_classfile::{Flags, Version, names};

use crate::output::write_files;

/// The files of a jar, each a path and its content.
#[derive(Default)]
pub(super) struct Entries(pub Vec<(String, Vec<u8>)>);

impl Entries {
    /// Adds an empty class.
    pub fn class(&mut self, name: &str) {
        self.subclass(name, names::OBJECT);
    }

    /// Adds an empty subclass.
    pub fn subclass(&mut self, name: &str, superclass: &str) {
        self.add(name, begin(name, superclass));
    }

    /// Adds a class whose method `origin` returns `origin`. Its definer does not tell whose file was read.
    pub fn marked_class(&mut self, name: &str, origin: &str) {
        let mut class = begin(name, names::OBJECT);
        let mut code = class.method(Flags::PUBLIC | Flags::STATIC, "origin", "()Ljava/lang/String;");
        code.emit(Op::Push(Literal::String(origin)));
        code.emit(Op::Return(Some(Kind::Reference)));
        code.finish();
        self.add(name, class);
    }

    fn add(&mut self, name: &str, class: ClassWriter) {
        let class = class.finish().expect("so small a class is within the format's limits");
        self.0.push((format!("{name}.class"), class.bytes().to_vec()));
    }

    /// An entry for each folder. Tools write them, and some loaders find nothing in a jar without.
    fn folders(&self) -> BTreeSet<&str> {
        self.0
            .iter()
            .flat_map(|(path, _)| path.match_indices('/').map(|(slash, _)| &path[..=slash]))
            .collect()
    }
}

fn begin(name: &str, superclass: &str) -> ClassWriter {
    ClassWriter::new(Version::of_release(8), Flags::PUBLIC | Flags::SUPER, name, Some(superclass))
}

/// How a loader is given its classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Jar,
    Folder,
}

impl Form {
    /// Writes the entries into `folder` under a name that begins with `stem`, and gives that name.
    pub fn write(self, folder: &Path, stem: &str, entries: &Entries) -> Result<String> {
        let files = entries.0.iter().map(|(path, content)| (path.as_str(), content.as_slice()));
        if self == Self::Folder {
            write_files(&folder.join(stem), files)?;
            return Ok(stem.to_owned());
        }
        let (name, mut jar) = (format!("{stem}.jar"), Cursor::new(Vec::new()));
        write_jar(&mut jar, None, entries.folders().into_iter().map(|path| (path, &[][..])).chain(files))?;
        write_files(folder, [(&name, jar.into_inner())])?;
        Ok(name)
    }
}
