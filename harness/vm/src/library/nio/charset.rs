//! `Charset` and `StandardCharsets`: the six that every JVM has. The default is UTF-8.

use crate::library::lang::text::{code_points, utf16};
use crate::library::prelude::*;

const STANDARD: &str = "java/nio/charset/StandardCharsets";
const INSTANCE: &str = "sun/nio/cs/StandardCharset";

pub(super) const CLASSES: &[Blueprint] = &[
    class("java/nio/charset/Charset", &[METHODS]),
    class(INSTANCE, &[]).extends(&["java/nio/charset/Charset"]),
    class(STANDARD, &[]).statics(&[
        ("US_ASCII", |vm| vm.new_with(INSTANCE, Charset::Ascii)),
        ("ISO_8859_1", |vm| vm.new_with(INSTANCE, Charset::Latin1)),
        ("UTF_8", |vm| vm.new_with(INSTANCE, Charset::Utf8)),
        ("UTF_16", |vm| vm.new_with(INSTANCE, Charset::Utf16)),
        ("UTF_16BE", |vm| vm.new_with(INSTANCE, Charset::Utf16Be)),
        ("UTF_16LE", |vm| vm.new_with(INSTANCE, Charset::Utf16Le)),
    ]),
];

const METHODS: Methods = &[
    ("defaultCharset", |vm, _| Charset::Utf8.object(vm)),
    ("forName(Ljava/lang/String;)", |vm, args| {
        Charset::named(&vm.string(args.get(0))?, "java/nio/charset/UnsupportedCharsetException")?.object(vm)
    }),
    ("name", name),
    ("displayName", name),
    ("toString", name),
    ("equals", |_, args| Ok((args.get(0) == args.get(1)).into())),
    ("hashCode", |vm, args| name(vm, args).and_then(|name| vm.forward(name, args))),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::library) enum Charset {
    Ascii,
    Latin1,
    Utf8,
    Utf16,
    Utf16Be,
    Utf16Le,
}

impl Payload for Charset {}

fn name(vm: &mut Vm, args: &Args) -> Result<Value> {
    Charset::of(vm, args.get(0)).and_then(|charset| vm.literal(charset.names()[0]))
}

impl Charset {
    /// The charset that an argument is or names. An absent argument stands for the default.
    pub fn of(vm: &Vm, argument: Value) -> Result<Self> {
        match (argument, vm.peek::<Self>(argument)) {
            (Value::Void, _) => Ok(Self::Utf8),
            (_, Some(&charset)) => Ok(charset),
            _ => Self::named(&vm.string(argument)?, "java/io/UnsupportedEncodingException"),
        }
    }

    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Ascii => &["US-ASCII", "ASCII"],
            Self::Latin1 => &["ISO-8859-1", "ISO8859_1", "ISO8859-1", "ISO_8859_1", "LATIN1"],
            Self::Utf8 => &["UTF-8", "UTF8"],
            Self::Utf16 => &["UTF-16", "UTF16"],
            Self::Utf16Be => &["UTF-16BE"],
            Self::Utf16Le => &["UTF-16LE"],
        }
    }

    fn named(name: &str, exception: &str) -> Result<Self> {
        /// How the names of the JDK's other charsets begin.
        const OTHERS: [&str; 16] = [
            "BIG5", "CESU", "CP", "EUC", "GB", "IBM", "ISO", "JIS", "KOI", "MS", "SHIFT", "SJIS", "TIS",
            "UTF-32", "WINDOWS", "X-",
        ];

        let (all, upper) = (
            [Self::Ascii, Self::Latin1, Self::Utf8, Self::Utf16, Self::Utf16Be, Self::Utf16Le],
            name.to_ascii_uppercase(),
        );
        match all.into_iter().find(|charset| charset.names().contains(&upper.as_str())) {
            Some(charset) => Ok(charset),
            None if OTHERS.iter().any(|prefix| upper.starts_with(prefix)) => {
                Err(unsupported(format!("the charset {name}")))
            }
            None => throw(exception, name),
        }
    }

    fn object(self, vm: &mut Vm) -> Result<Value> {
        vm.static_mut(STANDARD, &self.names()[0].replace('-', "_")).copied()
    }

    pub fn encode(self, units: &[u16]) -> Vec<u8> {
        let narrow =
            |limit| code_points(units).map(|point| if point < limit { point as u8 } else { b'?' }).collect();
        let wide = |to_bytes: fn(u16) -> [u8; 2]| {
            String::from_utf16_lossy(units).encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
        };
        match self {
            Self::Ascii => narrow(0x80),
            Self::Latin1 => narrow(0x100),
            Self::Utf8 => Vm::decode(units).into_bytes(),
            Self::Utf16 if !units.is_empty() => [vec![0xfe, 0xff], wide(u16::to_be_bytes)].concat(),
            Self::Utf16 | Self::Utf16Be => wide(u16::to_be_bytes),
            Self::Utf16Le => wide(u16::to_le_bytes),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Vec<u16> {
        const REPLACEMENT: u16 = 0xfffd;

        let wide = |from_bytes: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            let units: Vec<_> =
                pairs.iter().copied().map(from_bytes).chain(odd.iter().map(|_| REPLACEMENT)).collect();
            utf16(&String::from_utf16_lossy(&units))
        };
        match (self, bytes) {
            (Self::Ascii, _) => {
                bytes.iter().map(|&byte| if byte.is_ascii() { byte.into() } else { REPLACEMENT }).collect()
            }
            (Self::Latin1, _) => bytes.iter().map(|&byte| byte.into()).collect(),
            (Self::Utf8, _) => utf16(&String::from_utf8_lossy(bytes)),
            (Self::Utf16, [0xfe, 0xff, rest @ ..]) => Self::Utf16Be.decode(rest),
            (Self::Utf16, [0xff, 0xfe, rest @ ..]) => Self::Utf16Le.decode(rest),
            (Self::Utf16 | Self::Utf16Be, _) => wide(u16::from_be_bytes),
            (Self::Utf16Le, _) => wide(u16::from_le_bytes),
        }
    }
}
