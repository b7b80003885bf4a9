//! `Files`, with its options and `FileTime`.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{Charset, Pathname, path};
use crate::library::io::{
    Input, Output, create_temporary, describe, epoch_millis, read_all, set_modified, write_bytes,
};
use crate::library::lang::text::utf16;
use crate::library::prelude::*;

const FILE_TIME: &str = "java/nio/file/attribute/FileTime";

/// The blueprint of an enum that has nothing but its constants.
macro_rules! options {
    ($class:literal: $($ordinal:literal $name:literal),*) => {
        class($class, &[]).statics(&[$(($name, |vm| vm.literal($name).and_then(|name| vm.new_with_fields($class, &[name, $ordinal.into()])))),*])
    };
}

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/nio/file/Files", &[CONTENTS, FOLDERS, ATTRIBUTES]),
    class(
        "java/nio/file/FileSystemException",
        &[&[
            ("getMessage", |vm, args| Ok(vm.detail_message(args.object(0)?).into())),
            ("getFile", |vm, args| {
                let message = vm.string(vm.detail_message(args.object(0)?).into()).ok();
                vm.optional_string(message.as_ref().and_then(|message| message.split(": ").next()))
            }),
        ]],
    ),
    class(FILE_TIME, &[TIME]).fields(&["millis"]),
    options!("java/nio/file/StandardCopyOption": 0 "REPLACE_EXISTING", 1 "COPY_ATTRIBUTES", 2 "ATOMIC_MOVE"),
    options!("java/nio/file/StandardOpenOption": 0 "READ", 1 "WRITE", 2 "APPEND", 3 "TRUNCATE_EXISTING", 4 "CREATE", 5 "CREATE_NEW"),
];

const CONTENTS: Methods = &[
    ("readAllBytes", |vm, args| contents(vm, args).and_then(|bytes| vm.new_bytes(bytes))),
    ("readString", |vm, args| text(vm, args).and_then(|text| vm.new_text(&text))),
    ("readAllLines", |vm, args| {
        let text = Vm::decode(&text(vm, args)?);
        vm.lines(&text).and_then(|lines| vm.new_list(lines))
    }),
    ("newInputStream", |vm, args| {
        on(vm, args.get(0), |path| File::open(path))
            .and_then(|file| vm.new_with("java/io/FileInputStream", Input::File(file)))
    }),
    ("newOutputStream", |vm, args| {
        open_to_write(vm, args).and_then(|file| vm.new_with("java/io/FileOutputStream", Output::File(file)))
    }),
    ("write(Ljava/nio/file/Path;[B", |vm, args| {
        vm.bytes(args.get(1)).map(Vec::from).and_then(|bytes| write(vm, args, &bytes))
    }),
    ("write", |vm, args| {
        let mut lines = vm.elements(args.get(1))?;
        lines.push(vm.literal("")?);
        vm.join(&lines, &utf16("\n")).and_then(|text| write_text(vm, args, &text))
    }),
    ("writeString", |vm, args| vm.char_sequence(args.get(1)).and_then(|text| write_text(vm, args, &text))),
    ("copy(Ljava/io", |vm, args| {
        make_way(vm, args)?;
        let bytes = read_all(vm, args.get(0), usize::MAX)?;
        on(vm, args.get(1), |path| fs::write(path, &bytes)).map(|()| (bytes.len() as i64).into())
    }),
    ("copy(Ljava/nio/file/Path;Ljava/io", |vm, args| {
        let bytes = contents(vm, args)?;
        write_bytes(vm, args.get(1), &bytes).map(|()| (bytes.len() as i64).into())
    }),
    ("copy", |vm, args| {
        let keeps_time = has_option(vm, args, "COPY_ATTRIBUTES")?;
        transfer(vm, args, |source, target| {
            if source.is_dir() { fs::create_dir(target) } else { fs::copy(source, target).map(drop) }?;
            if keeps_time { File::open(target)?.set_modified(source.metadata()?.modified()?) } else { Ok(()) }
        })
    }),
    ("move", |vm, args| {
        transfer(vm, args, |source, target| match fs::rename(source, target) {
            Err(cause) if cause.kind() == ErrorKind::CrossesDevices => {
                fs::copy(source, target).and_then(|_| fs::remove_file(source))
            }
            renamed => renamed,
        })
    }),
];

const FOLDERS: Methods = &[
    ("createFile", |vm, args| on(vm, args.get(0), |path| File::create_new(path)).and(Ok(args.get(0)))),
    ("createDirectory", |vm, args| on(vm, args.get(0), |path| fs::create_dir(path)).and(Ok(args.get(0)))),
    ("createDirectories", |vm, args| {
        on(vm, args.get(0), |path| fs::create_dir_all(path)).and(Ok(args.get(0)))
    }),
    ("createTempFile", temporary),
    ("createTempDirectory", temporary),
    ("delete", |vm, args| on(vm, args.get(0), delete).map(Value::from)),
    ("deleteIfExists", |vm, args| on(vm, args.get(0), delete_if_exists).map(Value::from)),
];

const ATTRIBUTES: Methods = &[
    ("exists", |vm, args| test(vm, args, |_| true)),
    ("notExists", |vm, args| Ok((test(vm, args, |_| true)? == false.into()).into())),
    ("isDirectory", |vm, args| test(vm, args, Metadata::is_dir)),
    ("isRegularFile", |vm, args| test(vm, args, Metadata::is_file)),
    ("isReadable", |vm, args| Ok(File::open(Pathname::of(vm, args.get(0))?.on_disk()).is_ok().into())),
    ("size", |vm, args| Ok((on(vm, args.get(0), Path::metadata)?.len() as i64).into())),
    ("isSameFile", |vm, args| {
        Ok((on(vm, args.get(0), Path::canonicalize)? == on(vm, args.get(1), Path::canonicalize)?).into())
    }),
    ("getLastModifiedTime", |vm, args| {
        let modified = on(vm, args.get(0), |path| path.metadata()?.modified())?;
        vm.new_with_fields(FILE_TIME, &[epoch_millis(modified).into()])
    }),
    ("setLastModifiedTime", |vm, args| {
        let millis = millis(vm, args.get(1))?;
        on(vm, args.get(0), |path| set_modified(path, millis)).and(Ok(args.get(0)))
    }),
];

const TIME: Methods = &[
    ("fromMillis", |vm, args| vm.new_with_fields(FILE_TIME, args.all())),
    ("toMillis", first_part),
    ("hashCode", |vm, args| Ok((millis(vm, args.get(0))? as i32).into())),
    ("equals", |vm, args| {
        Ok((vm.is(args.get(1), FILE_TIME) && millis(vm, args.get(0))? == millis(vm, args.get(1))?).into())
    }),
    ("compareTo", |vm, args| Ok(millis(vm, args.get(0))?.cmp(&millis(vm, args.get(1))?).into())),
];

fn millis(vm: &Vm, time: Value) -> Result<i64> {
    vm.parts(time).and_then(|[millis]| millis.integer())
}

/// Acts on a `Path`, and throws what the JDK's file system would.
fn on<T>(vm: &Vm, path: Value, action: impl FnOnce(&Path) -> io::Result<T>) -> Result<T> {
    let path = Pathname::of(vm, path)?;
    action(path.on_disk()).map_err(|cause| failure(&path, &cause))
}

pub(super) fn failure(path: &Pathname, cause: &io::Error) -> Abrupt {
    let class = match cause.kind() {
        ErrorKind::NotFound => "java/nio/file/NoSuchFileException",
        ErrorKind::AlreadyExists => "java/nio/file/FileAlreadyExistsException",
        ErrorKind::DirectoryNotEmpty => "java/nio/file/DirectoryNotEmptyException",
        ErrorKind::PermissionDenied => "java/nio/file/AccessDeniedException",
        _ => return error("java/nio/file/FileSystemException", format!("{}: {}", path.0, describe(cause))),
    };
    error(class, &path.0)
}

fn test(vm: &Vm, args: &Args, test: fn(&Metadata) -> bool) -> Result<Value> {
    Ok(Pathname::of(vm, args.get(0))?.on_disk().metadata().is_ok_and(|metadata| test(&metadata)).into())
}

fn contents(vm: &mut Vm, args: &Args) -> Result<Vec<u8>> {
    let file = on(vm, args.get(0), |path| File::open(path))?;
    Input::File(file).drain(vm.options.max_heap, usize::MAX)
}

/// Unlike `new String`, `Files` refuses bytes that are not text.
fn text(vm: &mut Vm, args: &Args) -> Result<Vec<u16>> {
    let (bytes, charset) = (contents(vm, args)?, Charset::of(vm, args.get(1))?);
    let text = charset.decode(&bytes);
    if text.contains(&0xfffd) && charset.encode(&text) != bytes {
        return throw("java/nio/charset/MalformedInputException", "Input length = 1");
    }
    Ok(text)
}

/// The names of the options, which are the last argument.
fn options(vm: &mut Vm, args: &Args) -> Result<Vec<String>> {
    let options = vm.components(args.get(args.all().len() - 1))?;
    options.into_iter().map(|option| vm.display(option.non_null()?.into())).collect()
}

fn has_option(vm: &mut Vm, args: &Args, name: &str) -> Result<bool> {
    Ok(options(vm, args)?.iter().any(|option| option == name))
}

fn open_to_write(vm: &mut Vm, args: &Args) -> Result<File> {
    let options = options(vm, args)?;
    let has = |name| options.iter().any(|option| option == name);
    let mut how = OpenOptions::new();
    how.write(true).append(has("APPEND")).create_new(has("CREATE_NEW"));
    how.create(options.is_empty() || has("CREATE")).truncate(options.is_empty() || has("TRUNCATE_EXISTING"));
    on(vm, args.get(0), |path| how.open(path))
}

fn write(vm: &mut Vm, args: &Args, bytes: &[u8]) -> Result<Value> {
    let mut file = open_to_write(vm, args)?;
    on(vm, args.get(0), |_| file.write_all(bytes)).and(Ok(args.get(0)))
}

fn write_text(vm: &mut Vm, args: &Args, text: &[u16]) -> Result<Value> {
    let charset = Charset::of(vm, if args.all().len() > 3 { args.get(2) } else { Value::Void })?;
    write(vm, args, &charset.encode(text))
}

pub(in crate::library) fn delete(path: &Path) -> io::Result<()> {
    if path.symlink_metadata()?.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
}

fn delete_if_exists(path: &Path) -> io::Result<bool> {
    delete(path)
        .map(|()| true)
        .or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(false) } else { Err(cause) })
}

/// Sees that nothing is at the target, which is the second argument.
fn make_way(vm: &mut Vm, args: &Args) -> Result<()> {
    let replaces = has_option(vm, args, "REPLACE_EXISTING")? || has_option(vm, args, "ATOMIC_MOVE")?;
    on(vm, args.get(1), |target| match target.symlink_metadata() {
        Ok(_) if replaces => delete(target),
        Ok(_) => Err(ErrorKind::AlreadyExists.into()),
        Err(_) => Ok(()),
    })
}

fn transfer(vm: &mut Vm, args: &Args, action: impl FnOnce(&Path, &Path) -> io::Result<()>) -> Result<Value> {
    let source = Pathname::of(vm, args.get(0))?;
    // Making way for a file that is its own target would lose it.
    let real = on(vm, args.get(0), Path::canonicalize)?;
    if on(vm, args.get(1), Path::canonicalize).ok() != Some(real) {
        make_way(vm, args)?;
        on(vm, args.get(1), |target| action(source.on_disk(), target))?;
    }
    Ok(args.get(1))
}

fn temporary(vm: &mut Vm, args: &Args) -> Result<Value> {
    let first = usize::from(vm.parameter(args, 0).ends_with("Path;"));
    let suffix = (vm.method_name(args) == "createTempFile").then(|| args.get(first + 1));
    let made = create_temporary(
        vm,
        if first == 1 { args.required(0)? } else { Value::Null },
        args.get(first),
        suffix,
    )?;
    path::new(vm, &made.0)
}
