//! Class files and jars, read and written, and the one type check over them.
//!
//! | to | use |
//! | --- | --- |
//! | read a class | [`ClassBytes::parse`], which gives a [`ClassFile`] or a [`FormatError`] |
//! | walk its code | [`Code::instructions`] |
//! | verify it | [`ClassFile::type_check`], then answer the [`verify::Question`]s |
//! | write a class | [`writer::ClassWriter`] |
//! | read a jar or class folder, write a jar | [`archive`] |
//! | know what the JDK has without one installed | [`jdk`] |
//!
//! Class names are in internal form everywhere: `p/A`, `[Lp/A;`. Nothing here knows of class loaders.

pub mod archive;
mod bytes;
mod class;
pub mod descriptor;
mod flags;
pub mod instruction;
pub mod jdk;
pub mod names;
mod pool;
mod reader;
pub mod verify;
pub mod writer;

pub use bytes::ClassBytes;
pub use class::{
    BootstrapMethod, ClassFile, Code, EnclosingMethod, Field, Handler, InnerClass, Method, Version,
};
pub use flags::Flags;
pub use instruction::Instruction;
pub use pool::{Constant, ConstantPool, DynamicRef, HandleKind, JavaString, MemberKind, MemberRef};
pub use reader::{FormatError, Stage};

/// The name of a class or member, or a descriptor. Cloning one never allocates.
pub type Name = smol_str::SmolStr;
