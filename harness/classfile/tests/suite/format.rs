use loaderspec_classfile::writer::{ClassWriter, Literal};
use loaderspec_classfile::{ClassFile, Constant, Flags, FormatError, Stage, Version, names};

fn class(major: u16, flags: Flags, fill: impl FnOnce(&mut ClassWriter)) -> Vec<u8> {
    let mut class = ClassWriter::new(Version { major, minor: 0 }, flags, "p/A", Some(names::OBJECT));
    fill(&mut class);
    class.finish().unwrap().bytes().to_vec()
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
    [&bytes[..at], new, &bytes[at + old.len()..]].concat()
}

#[track_caller]
fn fault(bytes: &[u8], reason: &str) -> FormatError {
    let error = ClassFile::parse(bytes).unwrap_err();
    assert!(error.reason.contains(reason), "{error}");
    error
}

#[test]
fn an_error_carries_what_was_read_before_it() {
    let bytes = class(52, Flags::PUBLIC, |class| class.interface("p/I"));
    for (damaged, reason) in
        [(&bytes[..bytes.len() - 1], "truncated"), (&[&bytes[..], &[0]].concat(), "extra bytes")]
    {
        let error = fault(damaged, reason);
        assert_eq!(error.version, Some(Version::of_release(8)));
        assert_eq!((error.name.unwrap(), error.interfaces), ("p/A".into(), vec!["p/I".into()]));
    }
    let in_the_pool = fault(&bytes[..14], "truncated");
    assert_eq!((in_the_pool.version.is_some(), in_the_pool.name), (true, None));
    assert_eq!(fault(&bytes[1..], "magic").version, None);
    fault(&[&bytes[..8], &[0, 0]].concat(), "count of zero");
}

#[test]
fn illegal_declarations_are_refused() {
    let refused = |reason, fill: fn(&mut ClassWriter)| fault(&class(52, Flags::PUBLIC, fill), reason);
    refused("named twice", |class| ["p/I"; 2].into_iter().for_each(|name| class.interface(name)));
    refused("array class", |class| class.interface("[I"));
    refused("illegal class name", |class| class.interface("p.I"));
    refused("declared twice", |class| {
        (0..40).for_each(|n| class.field(Flags::PUBLIC, &format!("f{}", n % 39), "I", None))
    });
    refused("illegal field descriptor", |class| class.field(Flags::PUBLIC, "f", "V", None));
    refused("illegal flags", |class| class.field(Flags::PUBLIC | Flags::PRIVATE, "f", "I", None));
    refused("not of its type", |class| class.field(Flags::STATIC, "f", "J", Some(Literal::Int(1))));
    refused("has no code", |class| class.bodiless_method(Flags::PUBLIC, "m", "()V"));
    refused("illegal method name", |class| class.bodiless_method(Flags::NATIVE, "<m>", "()V"));
    refused("too many", |class| {
        class.bodiless_method(Flags::NATIVE, "m", &format!("({})V", "J".repeat(128)))
    });
    fault(&class(52, Flags::ABSTRACT | Flags::FINAL, |_| ()), "illegal class flags");
}

#[test]
fn rules_and_attributes_count_from_their_version() {
    assert!(ClassFile::parse(&class(49, Flags::INTERFACE, |_| ())).unwrap().flags.is_abstract());
    fault(&class(50, Flags::INTERFACE, |_| ()), "illegal class flags");
    let host = |major| {
        ClassFile::parse(&class(major, Flags::PUBLIC, |class| class.nest_host("p/H"))).unwrap().nest_host
    };
    assert_eq!((host(54), host(55)), (None, Some("p/H".into())));
    fault(&class(61, Flags::FINAL, |class| class.permitted_subclasses(["p/B"])), "cannot be sealed");
}

#[test]
fn supported_versions_are_hotspots() {
    let supported =
        |major, minor| [8, 11, 17].map(|release| Version { major, minor }.is_supported_by(release));
    assert_eq!(supported(44, 0), [false; 3]);
    assert_eq!(supported(45, 3), [true; 3]);
    assert_eq!(supported(52, 3), [false, true, true]);
    assert_eq!(supported(56, 0), [false, false, true]);
    assert_eq!(supported(56, 3), [false; 3]);
}

#[test]
fn a_string_keeps_its_lone_surrogate() {
    let text = Some(Literal::String("xyz"));
    let bytes = class(52, Flags::PUBLIC, |class| class.field(Flags::STATIC, "f", "Ljava/lang/String;", text));
    let class = ClassFile::parse(&replaced(&bytes, b"xyz", &[0xED, 0xA0, 0x80])).unwrap();
    let Some(Constant::String(string)) = class.pool.get(class.fields[0].constant_value.unwrap()) else {
        panic!()
    };
    assert_eq!(string.to_utf16(), [0xD800]);
    for bad in [b"x\0z", b"x\xFFz", b"xy\xC3", b"x\xC1\x81"] {
        fault(&replaced(&bytes, b"xyz", bad), "UTF-8");
    }
}

#[test]
fn the_newest_constant_tags_are_read() {
    // An instance field's constant value is ignored, so its integer is free to be overwritten.
    let with = |major, flags, entry: &[u8]| {
        let bytes = class(major, flags, |class| {
            class.field(Flags::PUBLIC, "f", "I", Some(Literal::Int(0x7777_7777)))
        });
        replaced(&bytes, &[3, 0x77, 0x77, 0x77, 0x77], entry)
    };
    assert_eq!(fault(&with(53, Flags::MODULE, &[19, 0, 1]), "module").stage, Stage::Module);
    assert_eq!(fault(&with(53, Flags::PUBLIC, &[20, 0, 1]), "module").stage, Stage::Header);
    fault(&with(54, Flags::PUBLIC, &[17, 0, 0, 0, 1]), "unknown constant tag 17");
    fault(&with(55, Flags::PUBLIC, &[17, 0, 0, 0, 1]), "constant 1 is not a name and type");
}
