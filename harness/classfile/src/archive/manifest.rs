//! The manifest of a jar, as the JAR File Specification defines it.

use std::fmt;

/// The JDK's limit, for a line with its end.
const LONGEST_LINE: usize = 512;

/// What `META-INF/MANIFEST.MF` says about class loading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    main: Vec<(String, String)>,
    /// The attributes in the packages' own sections, each after its package.
    packages: Vec<[String; 3]>,
    /// Why the JDK refuses it.
    pub(super) defect: Option<String>,
}

impl Manifest {
    pub(super) const ENTRY: &str = "META-INF/MANIFEST.MF";

    /// A manifest without attributes.
    pub const fn new() -> Self {
        Self { main: Vec::new(), packages: Vec::new(), defect: None }
    }

    /// Reads a manifest, and goes on past a malformed line. As in the JDK, a last line that does not end
    /// is passed over.
    pub fn parse(bytes: &[u8]) -> Self {
        let mut manifest = Self::new();
        let (mut in_main, mut section) = (true, None::<String>);
        for Line { number, bytes, longest } in unfolded_lines(bytes) {
            let text = String::from_utf8_lossy(&bytes);
            let mut fault = (longest > LONGEST_LINE).then_some("is longer than 512 bytes");
            match (text.split_once(": ").filter(|(name, _)| is_name(name)), &section) {
                (None, _) if text.is_empty() => (in_main, section) = (false, None),
                (None, _) if text.starts_with('\u{feff}') => fault = Some("begins with a byte-order mark"),
                (None, _) => fault = Some("is not of the form `Name: value`"),
                (Some((name, value)), _) if in_main => manifest.main.push((name.into(), value.into())),
                (Some((name, value)), None) if name.eq_ignore_ascii_case("Name") => {
                    section = Some(value.into())
                }
                (Some(_), None) => fault = Some("follows an empty line, and so must begin with `Name: `"),
                (Some((name, value)), Some(section)) => {
                    let package = section.strip_suffix('/');
                    manifest.packages.extend(package.map(|package| [package, name, value].map(String::from)));
                }
            }
            manifest.defect = manifest.defect.or(fault.map(|fault| format!("line {number} {fault}")));
        }
        manifest
    }

    /// A main attribute such as `Main-Class`, whatever the case of its name.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.main.iter().rfind(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| entry.1.as_str())
    }

    /// An attribute of a package, given in internal form: that of its own section, or else the main one.
    pub fn package_attribute(&self, package: &str, name: &str) -> Option<&str> {
        let own = self.packages.iter().rfind(|[of, key, _]| of == package && key.eq_ignore_ascii_case(name));
        own.map(|[.., value]| value.as_str()).or_else(|| self.attribute(name))
    }

    /// Whether the package is sealed.
    pub fn is_sealed(&self, package: &str) -> bool {
        self.package_attribute(package, "Sealed").is_some_and(is_true)
    }

    /// Sets a main attribute. `Sealed: true` seals every package.
    pub fn set(&mut self, name: &str, value: &str) {
        self.main.retain(|entry| !entry.0.eq_ignore_ascii_case(name));
        self.main.push((name.into(), value.into()));
    }

    /// Seals one package, given in internal form.
    pub fn seal(&mut self, package: &str) {
        self.packages.push([package, "Sealed", "true"].map(String::from));
    }

    pub(super) fn is_multi_release(&self) -> bool {
        self.attribute("Multi-Release").is_some_and(is_true)
    }
}

fn is_true(value: &str) -> bool {
    value.eq_ignore_ascii_case("true")
}

fn is_name(name: &str) -> bool {
    (1..=70).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// A line with its continuations joined on. It stays bytes because a fold may split a character.
struct Line {
    number: usize,
    bytes: Vec<u8>,
    /// The length of the longest of its parts, with one byte for the end.
    longest: usize,
}

fn unfolded_lines(mut bytes: &[u8]) -> Vec<Line> {
    let (mut lines, mut number) = (Vec::<Line>::new(), 0);
    while let Some(end) = memchr::memchr2(b'\r', b'\n', bytes) {
        number += 1;
        match (&bytes[..end], lines.last_mut()) {
            ([b' ', continuation @ ..], Some(last)) if !last.bytes.is_empty() => {
                last.bytes.extend_from_slice(continuation);
                last.longest = last.longest.max(end + 1);
            }
            (line, _) => lines.push(Line { number, bytes: line.to_vec(), longest: end + 1 }),
        }
        bytes = bytes[end..].strip_prefix(b"\r\n").unwrap_or(&bytes[end + 1..]);
    }
    lines.pop_if(|last| !last.bytes.is_empty() && bytes.starts_with(b" "));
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
        for [package, name, value] in &self.packages {
            f.write_str("\r\n")?;
            write_attribute(f, "Name", &format!("{package}/"))?;
            write_attribute(f, name, value)?;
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
