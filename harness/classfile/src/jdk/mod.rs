//! What the JDK's own classes look like, for when no JDK is at hand.
//!
//! The tables hold every public class of an exported package, with all its supertypes, and the public
//! and protected members of the everyday ones. They are sorted text that is searched in place, so they
//! cost nothing until used. `Tables.java` beside them writes them from real JDKs.

use crate::Flags;

/// The Java releases that the tables were taken from. Any other release is treated as the latest of
/// these before it, or as the first.
pub const RELEASES: [u16; 5] = [8, 11, 17, 21, 25];

/// Lines of `name releases flags definer members superclass interface…`.
const CLASSES: &str = include_str!("classes.txt");
/// Lines of `class name descriptor releases flags exception…`.
const MEMBERS: &str = include_str!("members.txt");

/// The class of that name in a JDK of that release.
pub fn class(name: &str, release: u16) -> Option<PlatformClass> {
    lines(CLASSES, name, b' ')
        .filter_map(|line| PlatformClass::parse(line, release))
        .find(|class| class.name == name)
}

/// Whether a JDK of that release has a listed class in the package, which is given in internal form.
pub fn has_package(package: &str, release: u16) -> bool {
    let mut classes = lines(CLASSES, package, b'/').filter_map(|line| PlatformClass::parse(line, release));
    classes.any(|class| crate::names::package(class.name) == package)
}

/// A class or interface of the JDK, as one release has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlatformClass {
    /// Its name.
    pub name: &'static str,
    /// Its flags, as in its class file.
    pub flags: Flags,
    /// The built-in loader that defines it.
    pub definer: Definer,
    /// Its direct superclass: `Object` for an interface, none for `Object`.
    pub super_class: Option<&'static str>,
    interfaces: &'static str,
    members_listed: bool,
    release: u16,
}

/// The built-in loaders that define the JDK's classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definer {
    /// The bootstrap loader.
    Bootstrap,
    /// The platform loader, which release 8 calls the extension loader.
    Platform,
}

/// A public or protected field, method or constructor that a class of the JDK declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlatformMember {
    /// Its name.
    pub name: &'static str,
    /// Its descriptor, which begins with `(` unless it is a field.
    pub descriptor: &'static str,
    /// Its flags.
    pub flags: Flags,
    exceptions: &'static str,
}

impl PlatformMember {
    /// The classes in its `throws` clause.
    pub fn exceptions(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.exceptions.split_ascii_whitespace()
    }
}

impl PlatformClass {
    /// Its direct superinterfaces, in declaration order.
    pub fn interfaces(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.interfaces.split_ascii_whitespace()
    }

    /// The public and protected members that it declares, or none if the tables do not list them.
    /// Where they list a class's members, they list those of its supertypes too.
    pub fn members(&self) -> Option<impl Iterator<Item = PlatformMember> + use<>> {
        let (release, prefix) = (self.release, self.name.len() + 1);
        let members = lines(MEMBERS, self.name, b' ').filter_map(move |line| {
            let (name, rest) = split(&line[prefix..], b' ');
            let (descriptor, rest) = split(rest, b' ');
            let (releases, rest) = split(rest, b' ');
            let (bits, exceptions) = split(rest, b' ');
            includes(releases, release).then_some(PlatformMember {
                name,
                descriptor,
                flags: flags(bits)?,
                exceptions,
            })
        });
        self.members_listed.then_some(members)
    }

    fn parse(line: &'static str, release: u16) -> Option<Self> {
        let mut words = line.splitn(7, ' ');
        let name = words.next()?;
        includes(words.next()?, release).then_some(())?;
        Some(Self {
            name,
            flags: flags(words.next()?)?,
            definer: if words.next()? == "b" { Definer::Bootstrap } else { Definer::Platform },
            members_listed: words.next()? == "m",
            super_class: words.next(),
            interfaces: words.next().unwrap_or_default(),
            release,
        })
    }
}

/// Whether a hexadecimal set of releases, with a bit for each of [`RELEASES`], includes `release`.
fn includes(releases: &str, release: u16) -> bool {
    let bit = RELEASES.iter().rposition(|&listed| listed <= release).unwrap_or(0);
    u8::from_str_radix(releases, 16).is_ok_and(|releases| releases >> bit & 1 == 1)
}

fn flags(hexadecimal: &str) -> Option<Flags> {
    u16::from_str_radix(hexadecimal, 16).ok().map(Flags::from_bits_retain)
}

/// The lines of a sorted table that begin with `key` and then `separator`.
fn lines(table: &'static str, key: &str, separator: u8) -> impl Iterator<Item = &'static str> {
    let (bytes, key) = (table.as_bytes(), key.as_bytes());
    let compare = move |line: &[u8]| {
        let (head, tail) = line.split_at(key.len().min(line.len()));
        head.cmp(key).then_with(|| tail.first().cmp(&Some(&separator)))
    };
    // Both bounds are always at the start of a line.
    let (mut low, mut high) = (0, table.len());
    while low < high {
        let middle = low.midpoint(high);
        let start = memchr::memrchr(b'\n', &bytes[..middle]).map_or(0, |newline| newline + 1);
        if compare(&bytes[start..]).is_lt() {
            low = table.len() - split(&table[middle..], b'\n').1.len();
        } else {
            high = start;
        }
    }
    let mut rest = &table[low..];
    std::iter::from_fn(move || {
        let line;
        (line, rest) = split(rest, b'\n');
        compare(line.as_bytes()).is_eq().then_some(line)
    })
}

/// The text before the first `separator` and after it. Every program pays for this, and `str` is slower at it.
fn split(text: &str, separator: u8) -> (&str, &str) {
    memchr::memchr(separator, text.as_bytes()).map_or((text, ""), |at| (&text[..at], &text[at + 1..]))
}
