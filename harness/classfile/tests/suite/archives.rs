use std::io::{Cursor, Write};
use std::path::Path;

use loaderspec_classfile::archive::{Archive, MAX_ENTRY_SIZE, Manifest, Named, expand_wildcard, write_jar};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

fn jar(manifest: Option<&Manifest>, entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut out = Cursor::new(Vec::new());
    write_jar(&mut out, manifest, entries.iter().copied()).unwrap();
    out.into_inner()
}

fn deflated_zip64(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default().large_file(true).compression_level(Some(1))).unwrap();
    zip.write_all(contents).unwrap();
    zip.finish().unwrap().into_inner()
}

fn open(bytes: &[u8]) -> (Archive, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a b.jar");
    std::fs::write(&path, bytes).unwrap();
    (Archive::open(&path).unwrap(), folder)
}

fn contents(archive: &Archive, class: &str) -> Option<String> {
    archive.class(class).unwrap().map(|class| String::from_utf8(class.bytes().to_vec()).unwrap())
}

#[test]
fn odd_jars_read_like_plain_ones() {
    let plain = jar(None, &[("包/A.class", b"a")]);
    let behind_a_script = [b"#!/bin/sh\nexec java -jar \"$0\"\n", &plain[..]].concat();
    for bytes in [plain, behind_a_script, deflated_zip64("包/A.class", b"a")] {
        let (archive, _folder) = open(&bytes);
        assert_eq!(archive.class_names().unwrap(), ["包/A"]);
        assert_eq!((contents(&archive, "包/A").as_deref(), contents(&archive, "B")), (Some("a"), None));
    }
    assert!(open(&jar(None, &[])).0.entries().unwrap().is_empty());
}

#[test]
fn the_last_of_two_entries_with_one_name_wins() {
    let mut bytes = jar(None, &[("A.class", b"first"), ("B.class", b"last")]);
    while let Some(at) = bytes.windows(7).position(|window| window == b"B.class") {
        bytes[at] = b'A';
    }
    assert_eq!(contents(&open(&bytes).0, "A").unwrap(), "last");
}

#[test]
fn errors_name_the_file_and_the_entry() {
    let (archive, folder) = open(&deflated_zip64("A.class", &vec![0; MAX_ENTRY_SIZE as usize + 1]));
    let error = archive.class("A").unwrap_err().to_string();
    assert!(error.ends_with("a b.jar!/A.class: larger than the limit of 64 MiB"), "{error}");
    let text = folder.path().join("text.jar");
    std::fs::write(&text, "not a zip").unwrap();
    assert!(Archive::open(&text).unwrap_err().to_string().contains("text.jar: not a jar"));
}

#[test]
fn a_multi_release_jar_shows_the_latest_version_in_reach() {
    let entries: [(&str, &[u8]); 4] = [
        ("A.class", b"base"),
        ("META-INF/versions/9/A.class", b"9"),
        ("META-INF/versions/17/A.class", b"17"),
        ("META-INF/versions/17/B.class", b"17"),
    ];
    let mut manifest = Manifest::new();
    assert_eq!(contents(&open(&jar(Some(&manifest), &entries)).0.for_release(17), "A").unwrap(), "base");
    manifest.set("Multi-Release", "true");
    let (archive, _folder) = open(&jar(Some(&manifest), &entries));
    let views = [8, 11, 21].map(|release| archive.clone().for_release(release));
    assert_eq!(views.each_ref().map(|view| contents(view, "A").unwrap()), ["base", "9", "17"]);
    assert_eq!(views.map(|view| view.class_names().unwrap().len()), [1, 1, 2]);
}

#[test]
fn jars_and_folders_inside_an_archive() {
    let inner = jar(None, &[("p/A.class", b"a")]);
    let stored = jar(None, &[("WEB-INF/lib/a.jar", &inner), ("WEB-INF/classes/p/B.class", b"b")]);
    for bytes in [&stored, &deflated_zip64("WEB-INF/lib/a.jar", &inner)] {
        let nested = open(bytes).0.nested("WEB-INF/lib/a.jar").unwrap();
        assert!(nested.location().ends_with("a b.jar!/WEB-INF/lib/a.jar"));
        assert_eq!(contents(&nested, "p/A").unwrap(), "a");
    }
    let (war, _folder) = open(&stored);
    assert_eq!(war.nested("WEB-INF/classes").unwrap().class_names().unwrap(), ["p/B"]);
    assert!(war.nested("WEB-INF/class").is_err());
}

#[test]
fn a_folder_gives_nothing_from_outside_itself() {
    let root = TempDir::new().unwrap();
    std::fs::create_dir_all(root.path().join("classes/p")).unwrap();
    for file in ["classes/p/A.class", "Outside.class", "b.jar", "a.JAR", "c.zip"] {
        std::fs::write(root.path().join(file), "x").unwrap();
    }
    let folder = Archive::open(&root.path().join("classes")).unwrap();
    assert_eq!(folder.class_names().unwrap(), ["p/A"]);
    assert!(contents(&folder, "p/A").is_some());
    assert_eq!(contents(&folder, "../Outside"), None);
    assert_eq!(contents(&folder, root.path().join("Outside").to_str().unwrap()), None);
    assert_eq!(
        expand_wildcard(&root.path().join("*")).unwrap(),
        ["a.JAR", "b.jar"].map(|jar| root.path().join(jar))
    );
}

#[test]
fn a_manifest_survives_folding() {
    let mut manifest = Manifest::new();
    manifest.set("Main-Class", &"é".repeat(100));
    manifest.set("Class-Path", "lib/x%20y.jar file:///opt/z.jar https://example.org/w.jar");
    manifest.seal("p/q");
    assert!(manifest.to_string().lines().all(|line| line.len() <= 70));
    let (archive, folder) = open(&jar(Some(&manifest), &[]));
    assert_eq!(archive.manifest().attribute("main-class").unwrap(), "é".repeat(100));
    assert!(archive.manifest().is_sealed("p/q") && !archive.manifest().is_sealed("p"));
    let paths: Vec<_> = archive
        .class_path(archive.location().as_ref())
        .unwrap()
        .into_iter()
        .map(|named| named.path)
        .collect();
    assert_eq!(paths, [&folder.path().join("lib/x y.jar"), Path::new("/opt/z.jar")]);
}

#[test]
fn a_class_path_holds_urls() {
    let resolve = |url: &str| {
        let mut manifest = Manifest::new();
        manifest.set("Class-Path", url);
        let (archive, folder) = open(&jar(Some(&manifest), &[]));
        let spell = |named: &Named| {
            let path = named.path.strip_prefix(&folder).unwrap_or(&named.path);
            format!("{}{}", path.display(), if named.is_folder { " as a folder" } else { "" })
        };
        archive
            .class_path(archive.location().as_ref())
            .map(|named| named.iter().map(spell).collect::<String>())
    };
    for (url, meaning) in [
        (".", " as a folder"),
        ("classes", "classes"),
        ("classes/", "classes as a folder"),
        ("absent/../a.jar#part", "a.jar"),
        ("FILE:a.jar", "a.jar"),
        ("file://localhost/opt/a.jar", "/opt/a.jar"),
        ("//elsewhere/a.jar", ""),
    ] {
        assert_eq!(resolve(url).unwrap(), meaning, "{url}");
    }
    assert!(resolve("c:/a.jar").unwrap_err().to_string().contains("MANIFEST.MF: Class-Path has `c:/a.jar`"));
}

#[test]
fn a_malformed_manifest_is_named_with_its_line() {
    let check =
        |text: &str| open(&jar(None, &[("META-INF/MANIFEST.MF", text.as_bytes())])).0.check_manifest();
    let long = |length: usize| format!("A: {}\n", "x".repeat(length - 4));
    for (text, cause) in [
        ("\u{feff}A: b\n", "line 1 begins with a byte-order mark"),
        ("A: b\n c\nB:c\n", "line 3 is not of the form `Name: value`"),
        ("A b: c\n", "line 1 is not of the form `Name: value`"),
        ("A: b\n\n c\n", "line 3 is not of the form `Name: value`"),
        ("A: b\n\nClass-Path: c\n", "line 3 follows an empty line, and so must begin with `Name: `"),
        (&long(513), "line 1 is longer than 512 bytes"),
    ] {
        assert_eq!(check(text).unwrap_err().cause, cause);
    }
    for text in ["", "A: \r\n\r\n\r\nname: p/\r\nB: c\r\n", "A: b\nunfinished", &long(512)] {
        assert_eq!(check(text), Ok(()), "{text}");
    }
    assert_eq!(Manifest::parse(b"A: b\n unfinished").attribute("A"), None);
}

#[test]
fn a_packages_section_overrides_the_main_one() {
    let manifest = Manifest::parse(b"Sealed: TRUE\r\rName: p/\nSealed: false\n");
    assert!(manifest.is_sealed("q") && !manifest.is_sealed("p"));
}
