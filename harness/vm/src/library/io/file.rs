//! `File`.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::io_exception;
use crate::library::net::path_of_uri;
use crate::library::nio::{PATH, Pathname, absolute, delete};
use crate::library::prelude::*;
use crate::library::util::Random;

pub(in crate::library) const FILE: &str = "java/io/File";

pub(super) const CLASSES: &[Blueprint] = &[class(FILE, &[NAMES, DISK, Pathname::METHODS]).statics(&[
    ("separator", |vm| vm.literal("/")),
    ("separatorChar", |_| Ok(i32::from(b'/').into())),
    ("pathSeparator", |vm| vm.literal(":")),
    ("pathSeparatorChar", |_| Ok(i32::from(b':').into())),
])];

const NAMES: Methods = &[
    ("<init>(Ljava/net", |vm, args| {
        vm.set_payload(args.get(0), Pathname::new(&path_of_uri(vm, args.get(1))?))
    }),
    ("<init>", |vm, args| {
        let path = match args.all()[1..] {
            [parent @ Value::Object(_), child] => {
                format!("{}/{}", Pathname::of(vm, parent)?.0, vm.string(child)?)
            }
            [.., path] => vm.string(path)?,
            [] => return Err(confused()),
        };
        vm.set_payload(args.get(0), Pathname::new(&path))
    }),
    ("getPath", |vm, args| named(vm, args, |path| Some(path.0))),
    ("getName", |vm, args| {
        named(vm, args, |path| Some(path.names().last().copied().unwrap_or_default().into()))
    }),
    ("getParent", |vm, args| named(vm, args, |path| path.parent().map(String::from))),
    ("getParentFile", |vm, args| named(vm, args, |path| path.parent().map(String::from))),
    ("getAbsolutePath", |vm, args| named(vm, args, |path| Some(absolute(&path.0)))),
    ("getAbsoluteFile", |vm, args| named(vm, args, |path| Some(absolute(&path.0)))),
    ("getCanonicalPath", |vm, args| named(vm, args, canonical)),
    ("getCanonicalFile", |vm, args| named(vm, args, canonical)),
    ("isHidden", |vm, args| {
        Ok(own(vm, args)?.names().last().is_some_and(|name| name.starts_with('.')).into())
    }),
    ("toPath", |vm, args| vm.new_with(PATH, own(vm, args)?)),
    ("toURI", |vm, args| vm.new_uri(&beyond_ascii_unescaped(&own(vm, args)?.url()))),
    ("toURL", |vm, args| {
        vm.new_url(&percent_encoding::percent_decode_str(&own(vm, args)?.url()).decode_utf8_lossy())
    }),
];

const DISK: Methods = &[
    ("exists", |vm, args| Ok(metadata(vm, args)?.is_some().into())),
    ("isFile", |vm, args| Ok(metadata(vm, args)?.is_some_and(|it| it.is_file()).into())),
    ("isDirectory", |vm, args| Ok(metadata(vm, args)?.is_some_and(|it| it.is_dir()).into())),
    ("canRead", |vm, args| succeeds(vm, args, |path| fs::File::open(path).map(drop))),
    ("canWrite", |vm, args| Ok(metadata(vm, args)?.is_some_and(|it| !it.permissions().readonly()).into())),
    ("length", |vm, args| Ok(metadata(vm, args)?.map_or(0, |it| it.len() as i64).into())),
    ("lastModified", |vm, args| {
        Ok(metadata(vm, args)?.and_then(|it| it.modified().ok()).map_or(0, epoch_millis).into())
    }),
    ("setLastModified", |vm, args| match args.long(1)? {
        ..0 => throw(ILLEGAL_ARGUMENT, "Negative time"),
        millis => succeeds(vm, args, |path| set_modified(path, millis)),
    }),
    ("createNewFile", |vm, args| match fs::File::create_new(own(vm, args)?.0) {
        Err(cause) if cause.kind() != ErrorKind::AlreadyExists => Err(io_exception(cause)),
        created => Ok(created.is_ok().into()),
    }),
    ("createTempFile", |vm, args| {
        if vm.text(args.get(0))?.len() < 3 {
            return throw(ILLEGAL_ARGUMENT, "Prefix string too short: length must be at least 3");
        }
        create_temporary(vm, args.get(2), args.get(0), Some(args.get(1)))
            .and_then(|made| vm.new_with(FILE, made))
    }),
    ("mkdir", |vm, args| succeeds(vm, args, |path| fs::create_dir(path))),
    ("mkdirs", |vm, args| {
        Ok((metadata(vm, args)?.is_none() && fs::create_dir_all(own(vm, args)?.0).is_ok()).into())
    }),
    ("delete", |vm, args| succeeds(vm, args, delete)),
    ("deleteOnExit", |vm, args| own(vm, args).map(|path| vm.doomed_files.push(path.0)).and(VOID)),
    ("renameTo", |vm, args| {
        Pathname::of(vm, args.get(1)).and_then(|target| succeeds(vm, args, |path| fs::rename(path, target.0)))
    }),
    ("list", |vm, args| list(vm, args, "[Ljava/lang/String;")),
    ("listFiles", |vm, args| list(vm, args, "[Ljava/io/File;")),
];

/// Unlike `Path.toUri`, `File.toURI` leaves the letters of other scripts as they are.
fn beyond_ascii_unescaped(url: &str) -> String {
    let shielded =
        (0..8).fold(url.to_owned(), |url, digit| url.replace(&format!("%{digit}"), &format!("%\0{digit}")));
    percent_encoding::percent_decode_str(&shielded).decode_utf8_lossy().replace('\0', "")
}

fn own(vm: &Vm, args: &Args) -> Result<Pathname> {
    Pathname::of(vm, args.get(0))
}

/// A name that is derived from the receiver's, as the `File` or `String` that the running method returns.
fn named(vm: &mut Vm, args: &Args, derive: fn(Pathname) -> Option<String>) -> Result<Value> {
    match derive(own(vm, args)?) {
        Some(path) if vm.method_name(args).ends_with("File") => vm.new_with(FILE, Pathname(path)),
        path => vm.optional_string(path),
    }
}

/// Links are resolved as far as the path exists.
fn canonical(path: Pathname) -> Option<String> {
    let path = absolute(&path.0);
    let resolved = Path::new(&path).ancestors().find_map(|above| {
        Some(above.canonicalize().ok()?.join(Path::new(&path).strip_prefix(above).ok()?))
    })?;
    Some(Pathname::new(&resolved.to_string_lossy()).without_dots().0)
}

/// Before release 25 the empty name is that of no file.
fn on_disk(vm: &Vm, args: &Args) -> Result<std::path::PathBuf> {
    own(vm, args).map(|path| if vm.profile.release >= 25 { path.on_disk().into() } else { path.0.into() })
}

fn metadata(vm: &Vm, args: &Args) -> Result<Option<Metadata>> {
    Ok(on_disk(vm, args)?.metadata().ok())
}

fn succeeds(vm: &Vm, args: &Args, action: impl FnOnce(&Path) -> io::Result<()>) -> Result<Value> {
    Ok(action(&on_disk(vm, args)?).is_ok().into())
}

fn list(vm: &mut Vm, args: &Args, array: &str) -> Result<Value> {
    let Ok(entries) = on_disk(vm, args)?.read_dir() else { return Ok(Value::Null) };
    let (folder, filter, mut listed) = (own(vm, args)?.0, args.get(1), Vec::new());
    for entry in entries.flatten() {
        let name = vm.new_string(&entry.file_name().to_string_lossy())?;
        let file =
            vm.new_with(FILE, Pathname::new(&Path::new(&folder).join(entry.file_name()).to_string_lossy()))?;
        let is_wanted = match vm.parameter(args, 0) {
            _ if filter.object().is_none() => true,
            "Ljava/io/FileFilter;" => vm.call_boolean(filter, "accept(Ljava/io/File;)Z", &[file])?,
            _ => {
                vm.call_boolean(filter, "accept(Ljava/io/File;Ljava/lang/String;)Z", &[args.get(0), name])?
            }
        };
        listed.extend(is_wanted.then_some(if array.contains(FILE) { file } else { name }));
    }
    vm.array_of(array, &listed)
}

pub(in crate::library) fn epoch_millis(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

pub(in crate::library) fn set_modified(path: &Path, millis: i64) -> io::Result<()> {
    fs::File::open(path)?.set_modified(UNIX_EPOCH + Duration::from_millis(millis.max(0) as u64))
}

/// Makes a file with a fresh name that only its owner can use, or a folder if there is no suffix.
pub(in crate::library) fn create_temporary(
    vm: &mut Vm,
    folder: Value,
    prefix: Value,
    suffix: Option<Value>,
) -> Result<Pathname> {
    let folder = match folder {
        Value::Object(_) => Pathname::of(vm, folder)?.0,
        _ => vm.properties.get("java.io.tmpdir").cloned().unwrap_or_else(|| ".".into()),
    };
    let (prefix, ending) = (
        vm.string(prefix).unwrap_or_default(),
        suffix.map(|suffix| vm.string(suffix).unwrap_or_else(|_| ".tmp".into())),
    );
    let number = (Random::unseeded().next_double() * 1e15) as u64;
    let path = Pathname::new(&format!("{folder}/{prefix}{number}{}", ending.unwrap_or_default()));
    let (mut file, mut directory) = (fs::File::options(), fs::DirBuilder::new());
    #[cfg(unix)]
    {
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
        std::os::unix::fs::DirBuilderExt::mode(&mut directory, 0o700);
    }
    let made = if suffix.is_some() {
        file.write(true).create_new(true).open(&path.0).map(drop)
    } else {
        directory.create(&path.0)
    };
    made.map_err(io_exception).and(Ok(path))
}

impl Vm<'_> {
    /// Deletes what `deleteOnExit` was asked to, latest first.
    pub(crate) fn delete_doomed_files(&mut self) {
        for path in self.doomed_files.drain(..).rev() {
            delete(Path::new(&path)).unwrap_or_default();
        }
    }
}
