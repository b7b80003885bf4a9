//! `URL` and `URI`. Only `file:` and `jar:` URLs can be opened: a program cannot reach the network.

use std::fmt;
use std::fs::File;
use std::path::Path;

use loaderspec_classfile::archive::Archive;
use percent_encoding::percent_decode_str;

use crate::library::io::{Input, open_path};
use crate::library::lang::text::{difference, hash, utf16};
use crate::library::nio::Pathname;
use crate::library::prelude::*;

const URL: &str = "java/net/URL";
const URI: &str = "java/net/URI";
const CONNECTION: &str = "sun/net/www/URLConnection";
const MALFORMED: &str = "java/net/MalformedURLException";
const URI_SYNTAX: &str = "java/net/URISyntaxException";

pub(super) const CLASSES: &[Blueprint] = &[
    class(URL, &[URL_METHODS, PARTS]),
    class(URI, &[URI_METHODS, PARTS]),
    class(
        CONNECTION,
        &[&[
            ("getURL", first_part),
            ("setUseCaches", nothing),
            ("connect", nothing),
            ("getInputStream", |vm, args| first_part(vm, args).and_then(|url| open(vm, url))),
        ]],
    )
    .extends(&["java/net/URLConnection"])
    .fields(&["location"]),
];

const URL_METHODS: Methods = &[
    ("<init>(Ljava/lang/String;)", |vm, args| {
        vm.set_payload(args.get(0), Locator::url(&vm.string(args.get(1)).unwrap_or_default())?)
    }),
    ("<init>(Ljava/net/URL;Ljava/lang/String;)", |vm, args| {
        let (base, text) = (vm.peek::<Locator>(args.get(1)), vm.string(args.get(2))?);
        vm.set_payload(
            args.get(0),
            Locator::url(&base.map_or(text.clone(), |base| base.resolve(&text).to_string()))?,
        )
    }),
    ("<init>(Ljava/lang/String;Ljava/lang/String;Ljava", |vm, args| {
        let host =
            vm.string(args.get(2)).ok().filter(|host| !host.is_empty()).map(|host| format!("//{host}"));
        vm.set_payload(
            args.get(0),
            Locator::url(&format!(
                "{}:{}{}",
                vm.string(args.get(1))?,
                host.unwrap_or_default(),
                vm.string(args.get(3))?
            ))?,
        )
    }),
    ("getPath", |vm, args| part(vm, args, |url| Some(url.path))),
    ("getFile", |vm, args| {
        part(vm, args, |url| Some(url.path + &url.query.map(|query| format!("?{query}")).unwrap_or_default()))
    }),
    ("getHost", |vm, args| part(vm, args, |url| Some(url.host().into()))),
    ("toURI", |vm, args| vm.new_with(URI, Locator::uri(&own(vm, args)?.to_string(), URI_SYNTAX)?)),
    ("openStream", |vm, args| open(vm, args.get(0))),
    ("openConnection()", |vm, args| vm.new_with_fields(CONNECTION, &[args.get(0)])),
];

const URI_METHODS: Methods = &[
    ("<init>(Ljava/lang/String;)", |vm, args| {
        vm.set_payload(args.get(0), Locator::uri(&vm.string(args.get(1))?, URI_SYNTAX)?)
    }),
    ("create", |vm, args| vm.new_with(URI, Locator::uri(&vm.string(args.get(0))?, ILLEGAL_ARGUMENT)?)),
    ("getPath", |vm, args| part(vm, args, |uri| (!uri.is_opaque()).then(|| uri.decoded_path()))),
    ("getRawPath", |vm, args| part(vm, args, |uri| (!uri.is_opaque()).then_some(uri.path))),
    ("getHost", |vm, args| part(vm, args, |uri| Some(uri.host().to_owned()).filter(|host| !host.is_empty()))),
    ("isAbsolute", |vm, args| Ok(own(vm, args)?.scheme.is_some().into())),
    ("isOpaque", |vm, args| Ok(own(vm, args)?.is_opaque().into())),
    ("resolve", |vm, args| {
        vm.display(args.required(1)?).and_then(|other| {
            Locator::uri(&other, ILLEGAL_ARGUMENT)
                .and_then(|_| vm.new_with(URI, own(vm, args)?.resolve(&other)))
        })
    }),
    ("normalize", |vm, args| vm.new_with(URI, own(vm, args)?.normalized())),
    ("compareTo", |vm, args| {
        Ok(difference(
            &utf16(&own(vm, args)?.to_string()),
            &utf16(&Locator::of(vm, args.get(1))?.to_string()),
            |unit| unit,
        ))
    }),
    ("toURL", |vm, args| match own(vm, args)? {
        Locator { scheme: None, .. } => throw(ILLEGAL_ARGUMENT, "URI is not absolute"),
        uri => vm.new_url(&uri.to_string()),
    }),
];

const PARTS: Methods = &[
    ("getProtocol", |vm, args| part(vm, args, |it| it.scheme)),
    ("getScheme", |vm, args| part(vm, args, |it| it.scheme)),
    ("getAuthority", |vm, args| part(vm, args, |it| it.authority.filter(|authority| !authority.is_empty()))),
    ("getQuery", |vm, args| part(vm, args, |it| it.query)),
    ("getRef", |vm, args| part(vm, args, |it| it.fragment)),
    ("getFragment", |vm, args| part(vm, args, |it| it.fragment)),
    ("getPort", |vm, args| {
        Ok(own(vm, args)?.authority.and_then(|it| it.rsplit_once(':')?.1.parse().ok()).unwrap_or(-1).into())
    }),
    ("toString", |vm, args| part(vm, args, |it| Some(it.to_string()))),
    ("toExternalForm", |vm, args| part(vm, args, |it| Some(it.to_string()))),
    ("toASCIIString", |vm, args| part(vm, args, |it| Some(it.to_string()))),
    ("hashCode", |vm, args| Ok(hash(own(vm, args)?.path.encode_utf16()).into())),
    ("equals", |vm, args| {
        let is_alike = args.get(1).object().is_some_and(|other| vm.class_of(other) == args.method.class);
        Ok((is_alike
            && own(vm, args)?.without_empty_authority()
                == Locator::of(vm, args.get(1))?.without_empty_authority())
        .into())
    }),
];

/// The parts of a URL or URI (RFC 3986, section 3), still escaped.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Locator {
    pub scheme: Option<String>,
    authority: Option<String>,
    pub path: String,
    query: Option<String>,
    fragment: Option<String>,
}

impl Payload for Locator {
    fn size(&self) -> usize {
        self.path.len()
    }
}

impl Locator {
    pub fn of(vm: &Vm, object: Value) -> Result<Self> {
        vm.peek(object.non_null()?.into()).cloned().ok_or_else(confused)
    }

    pub fn parse(text: &str) -> Self {
        fn cut(text: &str, at: char) -> (&str, Option<String>) {
            text.split_once(at).map_or((text, None), |(before, after)| (before, Some(after.into())))
        }
        let (text, fragment) = cut(text, '#');
        let (text, query) = cut(text, '?');
        let scheme = text.split_once(':').filter(|(scheme, _)| !scheme.is_empty() && !scheme.contains('/'));
        let rest = scheme.map_or(text, |(_, rest)| rest);
        let split = rest.strip_prefix("//").map(|rest| rest.split_at(rest.find('/').unwrap_or(rest.len())));
        let (authority, path) =
            split.map_or((None, rest), |(authority, path)| (Some(authority.into()), path));
        Self {
            scheme: scheme.map(|(scheme, _)| scheme.to_ascii_lowercase()),
            authority,
            path: path.into(),
            query,
            fragment,
        }
    }

    fn url(text: &str) -> Result<Self> {
        let url = Self::parse(text.trim()).without_empty_authority();
        match url.scheme.as_deref() {
            None => throw(MALFORMED, format!("no protocol: {text}")),
            Some("jar") if !url.path.contains("!/") => throw(MALFORMED, "no !/ in spec"),
            Some("file" | "jar" | "jrt" | "http" | "https" | "ftp" | "mailto") => Ok(url),
            Some(other) => throw(MALFORMED, format!("unknown protocol: {other}")),
        }
    }

    fn uri(text: &str, exception: &str) -> Result<Self> {
        match text.find(|character: char| character <= ' ' || "\"<>\\^`{|}".contains(character)) {
            Some(index) => throw(exception, format!("Illegal character at index {index}: {text}")),
            None => Ok(Self::parse(text)),
        }
    }

    fn without_empty_authority(self) -> Self {
        Self { authority: self.authority.filter(|authority| !authority.is_empty()), ..self }
    }

    fn host(&self) -> &str {
        let authority = self.authority.as_deref().unwrap_or_default();
        authority.rsplit('@').next().and_then(|server| server.split(':').next()).unwrap_or_default()
    }

    fn is_opaque(&self) -> bool {
        self.scheme.is_some() && self.authority.is_none() && !self.path.starts_with('/')
    }

    pub fn decoded_path(&self) -> String {
        percent_decode_str(&self.path).decode_utf8_lossy().into()
    }

    /// The file that a `file:` URL names. Any other URL is more than we can read.
    pub fn file(&self) -> Result<String> {
        let is_local = self.scheme.as_deref() == Some("file") && ["", "localhost"].contains(&self.host());
        if is_local { Ok(self.decoded_path()) } else { Err(unsupported(format!("reading {self}"))) }
    }

    /// The jar that a `jar:` URL names, and the entry in it.
    pub fn jar_entry(&self) -> Option<(Self, String)> {
        let (jar, entry) = self.path.split_once("!/").filter(|_| self.scheme.as_deref() == Some("jar"))?;
        Some((Self::parse(jar), percent_decode_str(entry).decode_utf8_lossy().into()))
    }

    fn normalized(self) -> Self {
        let is_folder = ["/", "/.", "/.."].iter().any(|end| self.path.ends_with(end));
        let path = Pathname::new(&self.path).without_dots().0;
        let slash = if is_folder && !path.ends_with('/') { "/" } else { "" };
        Self { path: path + slash, ..self }
    }

    fn resolve(&self, reference: &str) -> Self {
        let mut target = Self::parse(reference);
        if target.scheme.is_none() {
            if target.authority.is_none() && !target.path.starts_with('/') {
                let folder = self.path.rfind('/').map_or(0, |slash| slash + 1);
                target
                    .path
                    .insert_str(0, if target.path.is_empty() { &self.path } else { &self.path[..folder] });
                target = target.normalized();
            }
            target.scheme.clone_from(&self.scheme);
            target.authority = target.authority.or(self.authority.clone());
        }
        target
    }
}

impl fmt::Display for Locator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scheme.iter().try_for_each(|scheme| write!(f, "{scheme}:"))?;
        self.authority.iter().try_for_each(|authority| write!(f, "//{authority}"))?;
        f.write_str(&self.path)?;
        self.query.iter().try_for_each(|query| write!(f, "?{query}"))?;
        self.fragment.iter().try_for_each(|fragment| write!(f, "#{fragment}"))
    }
}

fn own(vm: &Vm, args: &Args) -> Result<Locator> {
    Locator::of(vm, args.get(0))
}

fn part(vm: &mut Vm, args: &Args, select: fn(Locator) -> Option<String>) -> Result<Value> {
    vm.optional_string(select(own(vm, args)?))
}

fn open(vm: &mut Vm, url: Value) -> Result<Value> {
    let url = Locator::of(vm, url)?;
    let Some((jar, entry)) = url.jar_entry() else {
        return vm.new_with(
            "java/io/FileInputStream",
            Input::File(open_path(&url.file()?, File::options().read(true))?),
        );
    };
    let read = Archive::open(Path::new(&jar.file()?))
        .and_then(|jar| jar.for_release(vm.profile.release).resource(&entry));
    let missing = || {
        error(
            "java/io/FileNotFoundException",
            format!("JAR entry {entry} not found in {}", jar.decoded_path()),
        )
    };
    let bytes = vm.new_bytes(read.map_err(|cause| error(IO, cause.to_string()))?.ok_or_else(missing)?)?;
    vm.new_object("java/io/ByteArrayInputStream", "([B)V", &[bytes])
}

/// The path that a `file:` URI stands for.
pub(in crate::library) fn path_of_uri(vm: &Vm, uri: Value) -> Result<String> {
    let uri = Locator::of(vm, uri)?;
    uri.file()
        .ok()
        .filter(|_| !uri.is_opaque())
        .ok_or_else(|| error(ILLEGAL_ARGUMENT, format!("not the URI of a file: {uri}")))
}

impl Vm<'_> {
    pub(in crate::library) fn new_url(&mut self, text: &str) -> Result<Value> {
        self.new_with(URL, Locator::url(text)?)
    }

    pub(in crate::library) fn new_uri(&mut self, text: &str) -> Result<Value> {
        self.new_with(URI, Locator::parse(text))
    }

    /// The first `URL`, or `null`.
    pub(in crate::library) fn first_url(&mut self, urls: Vec<String>) -> Result<Value> {
        urls.first().map_or(Ok(Value::Null), |url| self.new_url(url))
    }

    /// An `Enumeration` of `URL`s.
    pub(in crate::library) fn all_urls(&mut self, urls: Vec<String>) -> Result<Value> {
        urls.iter()
            .map(|url| self.new_url(url))
            .collect::<Result<_>>()
            .and_then(|urls| self.new_enumeration(urls))
    }
}
