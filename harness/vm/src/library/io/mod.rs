//! `java.io`.

mod file;
mod input;
mod output;
mod print_stream;
mod reader;
mod writer;

pub(super) use file::{FILE, create_temporary, epoch_millis, set_modified};
pub(super) use input::{Input, read_all};
pub(super) use output::{Output, write_bytes};

use super::Blueprint;
use super::prelude::*;

pub(super) const FILES: &[&[Blueprint]] = &[
    file::CLASSES,
    input::CLASSES,
    output::CLASSES,
    print_stream::CLASSES,
    reader::CLASSES,
    writer::CLASSES,
];

/// What an open file is charged to the heap, so that files which a program forgets to close are collected
/// before the process has too many.
pub(super) const OPEN_FILE_SIZE: usize = 32 << 10;

/// The system's words for an error, without Rust's number.
pub(super) fn describe(cause: &std::io::Error) -> String {
    cause.to_string().split(" (os error").next().unwrap_or_default().into()
}

fn io_exception(cause: std::io::Error) -> Abrupt {
    error(IO, describe(&cause))
}

/// Opens the file that a `File` or a `String` names, as the constructors of the streams do.
fn open(vm: &Vm, name: Value, how: &std::fs::OpenOptions) -> Result<std::fs::File> {
    open_path(&super::nio::Pathname::of(vm, name)?.0, how)
}

pub(super) fn open_path(path: &str, how: &std::fs::OpenOptions) -> Result<std::fs::File> {
    let missing = |why: &str| error("java/io/FileNotFoundException", format!("{path} ({why})"));
    let file = how.open(path).map_err(|cause| missing(&describe(&cause)))?;
    if file.metadata().is_ok_and(|metadata| metadata.is_dir()) {
        Err(missing("Is a directory"))
    } else {
        Ok(file)
    }
}
