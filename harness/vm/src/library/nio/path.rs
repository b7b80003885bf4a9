//! `Path` and `Paths`, and the pathnames that `File` shares with them. The separator is `/`.

use std::path::Path;

use crate::library::io::FILE;
use crate::library::lang::text::{difference, hash, utf16};
use crate::library::net::{file_url, path_of_uri};
use crate::library::prelude::*;

pub(in crate::library) const PATH: &str = "sun/nio/fs/UnixPath";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/nio/file/Paths", &[&[("get", of)]]),
    class("java/nio/file/Path", &[&[("of", of)]]),
    class(PATH, &[METHODS, Pathname::METHODS]).extends(&[OBJECT, "java/nio/file/Path"]),
];

const METHODS: Methods = &[
    ("toFile", |vm, args| vm.new_with(FILE, own(vm, args)?)),
    ("toUri", |vm, args| vm.new_uri(&own(vm, args)?.url().replacen(':', "://", 1))),
    ("toAbsolutePath", |vm, args| new(vm, &absolute(&own(vm, args)?.0))),
    ("toRealPath", |vm, args| {
        let path = own(vm, args)?;
        new(
            vm,
            &path
                .on_disk()
                .canonicalize()
                .map_err(|cause| super::files::failure(&path, &cause))?
                .to_string_lossy(),
        )
    }),
    ("normalize", |vm, args| new(vm, &own(vm, args)?.without_dots().0)),
    ("getParent", |vm, args| own(vm, args)?.parent().map_or(Ok(Value::Null), |parent| new(vm, parent))),
    ("getRoot", |vm, args| if own(vm, args)?.is_absolute() { new(vm, "/") } else { Ok(Value::Null) }),
    ("getFileName", |vm, args| own(vm, args)?.names().last().map_or(Ok(Value::Null), |name| new(vm, name))),
    ("getNameCount", |vm, args| Ok(own(vm, args)?.names().len().into())),
    ("getName", |vm, args| subpath(vm, args, args.int(1)?.wrapping_add(1))),
    ("subpath", |vm, args| subpath(vm, args, args.int(2)?)),
    ("iterator", |vm, args| {
        let names = own(vm, args)?.names().iter().map(|name| new(vm, name)).collect::<Result<_>>()?;
        vm.new_enumeration(names)
    }),
    ("resolve(Ljava/lang/String;)", |vm, args| resolve(vm, &own(vm, args)?.0, args.get(1))),
    ("resolve(Ljava/nio/file/Path;)", |vm, args| resolve(vm, &own(vm, args)?.0, args.get(1))),
    ("resolveSibling", |vm, args| resolve(vm, own(vm, args)?.parent().unwrap_or_default(), args.get(1))),
    ("relativize", relativize),
    ("startsWith", |vm, args| {
        let (own, other) = (own(vm, args)?, Pathname::of(vm, args.get(1))?);
        Ok((own.is_absolute() == other.is_absolute() && own.names().starts_with(&other.names())).into())
    }),
    ("endsWith", |vm, args| {
        let (own, other) = (own(vm, args)?, Pathname::of(vm, args.get(1))?);
        Ok(if other.is_absolute() { own == other } else { own.names().ends_with(&other.names()) }.into())
    }),
];

/// A path with no doubled separator, and none at its end unless it is the root.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::library) struct Pathname(pub String);

impl Payload for Pathname {
    fn size(&self) -> usize {
        self.0.len()
    }
}

impl Pathname {
    /// What a `File` and a `Path` do alike.
    pub const METHODS: Methods = &[
        ("toString", |vm, args| vm.new_string(&own(vm, args)?.0)),
        ("isAbsolute", |vm, args| Ok(own(vm, args)?.is_absolute().into())),
        ("hashCode", |vm, args| {
            let salt = if vm.is(args.get(0), FILE) { 1_234_321 } else { 0 };
            Ok((hash(own(vm, args)?.0.encode_utf16()) ^ salt).into())
        }),
        ("equals", |vm, args| {
            let is_alike = vm.is(args.get(0), FILE) == vm.is(args.get(1), FILE);
            Ok((is_alike && vm.peek::<Self>(args.get(0)) == vm.peek(args.get(1))).into())
        }),
        ("compareTo", |vm, args| {
            vm.check_cast(args.get(1), args.method.class)?;
            Ok(difference(&utf16(&own(vm, args)?.0), &utf16(&Self::of(vm, args.get(1))?.0), |unit| unit))
        }),
    ];

    pub fn new(text: &str) -> Self {
        let names: Vec<_> = text.split('/').filter(|name| !name.is_empty()).collect();
        Self(format!("{}{}", if text.starts_with('/') { "/" } else { "" }, names.join("/")))
    }

    /// The pathname of a `File`, a `Path` or a `String`.
    pub fn of(vm: &Vm, value: Value) -> Result<Self> {
        vm.peek::<Self>(value).cloned().map_or_else(|| vm.string(value).map(|text| Self::new(&text)), Ok)
    }

    /// The empty path is the working folder.
    pub fn on_disk(&self) -> &Path {
        Path::new(if self.0.is_empty() { "." } else { &self.0 })
    }

    fn is_absolute(&self) -> bool {
        self.0.starts_with('/')
    }

    pub fn names(&self) -> Vec<&str> {
        if self.0 == "/" { Vec::new() } else { self.0.trim_start_matches('/').split('/').collect() }
    }

    pub fn parent(&self) -> Option<&str> {
        self.0.rfind('/').filter(|_| self.0 != "/").map(|slash| &self.0[..slash.max(1)])
    }

    pub fn without_dots(&self) -> Self {
        let mut kept = Vec::new();
        for name in self.names().into_iter().filter(|&name| name != ".") {
            if name != ".." || (kept.pop_if(|last| *last != "..").is_none() && !self.is_absolute()) {
                kept.push(name);
            }
        }
        Self(format!("{}{}", if self.is_absolute() { "/" } else { "" }, kept.join("/")))
    }

    /// Its URL, which ends in a slash if it is a folder.
    pub fn url(&self) -> String {
        let path = absolute(&self.0);
        file_url(&path) + if !path.ends_with('/') && self.on_disk().is_dir() { "/" } else { "" }
    }
}

/// A path resolved against the working folder.
pub(in crate::library) fn absolute(path: &str) -> String {
    if path.starts_with('/') {
        return path.into();
    }
    Pathname::new(&format!("{}/{path}", std::env::current_dir().unwrap_or_default().display())).0
}

fn own(vm: &Vm, args: &Args) -> Result<Pathname> {
    Pathname::of(vm, args.get(0))
}

pub(super) fn new(vm: &mut Vm, path: &str) -> Result<Value> {
    if path.contains('\0') {
        return throw("java/nio/file/InvalidPathException", format!("Nul character not allowed: {path}"));
    }
    vm.new_with(PATH, Pathname::new(path))
}

fn of(vm: &mut Vm, args: &Args) -> Result<Value> {
    if args.all().len() == 1 {
        return new(vm, &path_of_uri(vm, args.get(0))?);
    }
    let parts = [args.get(0)].into_iter().chain(vm.components(args.get(1))?);
    let mut parts = parts.map(|part| vm.string(part)).collect::<Result<Vec<_>>>()?;
    parts.retain(|part| !part.is_empty());
    new(vm, &parts.join("/"))
}

fn resolve(vm: &mut Vm, base: &str, other: Value) -> Result<Value> {
    let other = Pathname::of(vm, other)?;
    new(vm, &if other.is_absolute() || base.is_empty() { other.0 } else { format!("{base}/{}", other.0) })
}

fn subpath(vm: &mut Vm, args: &Args, end: i32) -> Result<Value> {
    let path = own(vm, args)?;
    let names = path
        .names()
        .get(args.int(1)? as usize..end as usize)
        .filter(|names| !names.is_empty() && end > 0)
        .map(|names| names.join("/"));
    new(vm, &names.ok_or_else(|| error(ILLEGAL_ARGUMENT, ""))?)
}

fn relativize(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (base, target) = (own(vm, args)?.without_dots(), Pathname::of(vm, args.get(1))?.without_dots());
    if base.is_absolute() != target.is_absolute() {
        return throw(ILLEGAL_ARGUMENT, "'other' is different type of Path");
    }
    let [base, target] =
        [&base, &target].map(|path| Vec::from_iter(path.names().into_iter().filter(|name| !name.is_empty())));
    let shared = base.iter().zip(&target).take_while(|(one, other)| one == other).count();
    new(vm, &("../".repeat(base.len() - shared) + &target[shared..].join("/")))
}
