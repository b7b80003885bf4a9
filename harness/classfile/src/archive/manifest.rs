//! The manifest of a jar, as the JAR File Specification defines it.

use std::fmt;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

/// What `META-INF/MANIFEST.MF` says about class loading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    main: Vec<(String, String)>,
    /// The packages whose own sections have a `Sealed` attribute, with its value.
    sealing: Vec<(String, bool)>,
}

impl Manifest {
    pub(super) const ENTRY: &str = "META-INF/MANIFEST.MF";

    /// A manifest without attributes.
    pub const fn new() -> Self {
        Self { main: Vec::new(), sealing: Vec::new() }
    }

    /// Reads a manifest. A line that is no attribute is passed over, and so, as in the JDK, is a last
    /// line that does not end.
    pub fn parse(bytes: &[u8]) -> Self {
        let mut manifest = Self::new();
        let (mut in_main, mut package) = (true, None);
        for line in unfolded_lines(bytes) {
            let line = String::from_utf8_lossy(&line);
            match line.split_once(": ") {
                None if line.is_empty() => (in_main, package) = (false, None),
                None => {}
                Some((name, value)) if in_main => manifest.main.push((name.into(), value.into())),
                Some((name, value)) if name.eq_ignore_ascii_case("Name") => {
                    package = value.strip_suffix('/').map(str::to_owned);
                }
                Some((name, value)) if name.eq_ignore_ascii_case("Sealed") => {
                    manifest.sealing.extend(package.clone().map(|package| (package, is_true(value))));
                }
                Some(_) => {}
            }
        }
        manifest
    }

    /// A main attribute such as `Main-Class`, whatever the case of its name.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.main.iter().rfind(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| entry.1.as_str())
    }

    /// Whether the package, in internal form, is sealed.
    pub fn is_sealed(&self, package: &str) -> bool {
        let own = self.sealing.iter().rfind(|entry| entry.0 == package);
        own.map_or_else(|| self.attribute("Sealed").is_some_and(is_true), |entry| entry.1)
    }

    /// Sets a main attribute. `Sealed: true` seals every package.
    pub fn set(&mut self, name: &str, value: &str) {
        self.main.retain(|entry| !entry.0.eq_ignore_ascii_case(name));
        self.main.push((name.into(), value.into()));
    }

    /// Seals one package, given in internal form.
    pub fn seal(&mut self, package: &str) {
        self.sealing.push((package.into(), true));
    }

    pub(super) fn is_multi_release(&self) -> bool {
        self.attribute("Multi-Release").is_some_and(is_true)
    }

    /// `Class-Path` holds URLs relative to the jar. Those of other schemes than `file` are left out.
    pub(super) fn class_path(&self, jar: &Path) -> impl Iterator<Item = PathBuf> {
        let urls = self.attribute("Class-Path").unwrap_or_default().split_ascii_whitespace();
        let paths = urls.filter_map(|url| match url.split_once(':') {
            Some(("file", path)) => Some(path.strip_prefix("//").unwrap_or(path)),
            Some((scheme, _)) if !scheme.contains('/') => None,
            _ => Some(url),
        });
        paths.map(|path| jar.with_file_name("").join(&*percent_decode_str(path).decode_utf8_lossy()))
    }
}

fn is_true(value: &str) -> bool {
    value.eq_ignore_ascii_case("true")
}

/// The lines with their continuations joined on. They stay bytes because a fold may split a character.
fn unfolded_lines(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut lines: Vec<Vec<u8>> = Vec::new();
    while let Some(end) = bytes.iter().position(|byte| matches!(byte, b'\r' | b'\n')) {
        match (&bytes[..end], lines.last_mut()) {
            ([b' ', continuation @ ..], Some(last)) => last.extend_from_slice(continuation),
            (line, _) => lines.push(line.to_vec()),
        }
        bytes = bytes[end..].strip_prefix(b"\r\n").unwrap_or(&bytes[end + 1..]);
    }
    lines
}

/// The text of the manifest.
impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const VERSION: &str = "Manifest-Version";
        write_attribute(f, VERSION, self.attribute(VERSION).unwrap_or("1.0"))?;
        for (name, value) in self.main.iter().filter(|entry| !entry.0.eq_ignore_ascii_case(VERSION)) {
            write_attribute(f, name, value)?;
        }
        for (package, sealed) in &self.sealing {
            f.write_str("\r\n")?;
            write_attribute(f, "Name", &format!("{package}/"))?;
            write_attribute(f, "Sealed", &sealed.to_string())?;
        }
        f.write_str("\r\n")
    }
}

/// Writes an attribute in lines of at most 72 bytes. A value cannot hold a line break, so that becomes a space.
fn write_attribute(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let line = format!("{name}: {value}").replace(['\r', '\n', '\0'], " ");
    let (mut rest, mut indent) = (line.as_str(), "");
    while !rest.is_empty() {
        let (head, tail) = rest.split_at(rest.floor_char_boundary(70 - indent.len()));
        write!(f, "{indent}{head}\r\n")?;
        (rest, indent) = (tail, " ");
    }
    Ok(())
}
