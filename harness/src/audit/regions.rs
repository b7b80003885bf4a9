//! The parts of the name space that are probed separately. A loader cannot be asked for its filters, so
//! they are guessed: packages that containers are known to single out, and names in the loader's own code.

use std::collections::BTreeSet;
use std::path::PathBuf;

use itertools::Itertools;
use loaderspec_classfile::archive::{Archive, expand_wildcard};
use loaderspec_classfile::names::internal_name;
use loaderspec_classfile::{ClassFile, Constant, jdk};
use loaderspec_model::{Name, Pattern, Profile};

const WELL_KNOWN: &str = "ch.qos.logback com.esotericsoftware.kryo com.fasterxml.jackson com.google.common \
    com.sun groovy jakarta.annotation jakarta.el jakarta.security.auth.message jakarta.servlet.jsp.jstl \
    jakarta.websocket javax.annotation javax.el javax.servlet.jsp.jstl javax.sql javax.websocket javax.xml jdk \
    kotlin org.apache.catalina org.apache.commons.logging org.apache.coyote org.apache.el org.apache.flink \
    org.apache.hadoop org.apache.jasper org.apache.juli org.apache.kafka org.apache.log4j org.apache.logging \
    org.apache.naming org.apache.tomcat.jdbc org.apache.xerces org.eclipse.jdt org.eclipse.jetty org.junit \
    org.objectweb.asm org.omg org.osgi org.slf4j org.springframework org.w3c.dom org.xml.sax scala sun";

/// The most packages that are taken from the loader's code.
const MOST_GUESSES: usize = 200;

/// A package below every other, which no filter names.
const BELOW: &str = "probed";

/// A set of names that is taken to be treated alike, but for the regions inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Region(pub Pattern);

impl Region {
    /// All names, and then every package with those above it, each after the regions that enclose it.
    pub fn all(packages: impl IntoIterator<Item = Name>) -> Vec<Self> {
        let packages = packages.into_iter().chain(WELL_KNOWN.split_ascii_whitespace().map(internal_name));
        let mut all = BTreeSet::from([Name::default()]);
        for package in packages.filter(|package| package.split('/').next() != Some("java")) {
            all.extend(package.match_indices('/').map(|(slash, _)| Name::from(&package[..slash])));
            all.insert(package);
        }
        // The system loader takes no class of a package that the JDK has, which would look like a filter.
        let is_free = |package: &Name| !jdk::has_package(package, Profile::DEFAULT.release.into());
        let patterns = |package: Name| {
            [Some(Pattern::Tree(package.clone())), is_free(&package).then_some(Pattern::Package(package))]
        };
        all.into_iter().flat_map(patterns).flatten().map(Self).collect()
    }

    /// The name of a class that is in this region and in none inside it.
    pub fn class(&self, simple: &str) -> String {
        match &self.0 {
            Pattern::Tree(root) if root.is_empty() => format!("example/{BELOW}/{simple}"),
            Pattern::Tree(root) => format!("{root}/{BELOW}/{simple}"),
            Pattern::Package(package) if package.is_empty() => simple.to_owned(),
            Pattern::Package(package) | Pattern::Class(package) => format!("{package}/{simple}"),
        }
    }

    /// Whether `other` is a region inside this one.
    pub fn encloses(&self, other: &Self) -> bool {
        self != other && matches!(self.0, Pattern::Tree(_)) && self.0.matches(&other.class("Any"))
    }
}

/// What looks like a package among the strings of a class, and of the classes that it names, two deep.
pub(super) fn guess(class: &str, class_path: &[PathBuf]) -> Vec<Name> {
    // The JVM reports whatever is wrong with the class path.
    let paths = class_path.iter().filter_map(|entry| expand_wildcard(entry).ok()).flatten();
    let archives: Vec<_> = paths.filter_map(|path| Archive::open(&path).ok()).collect();
    let read =
        |name: &Name| archives.iter().find_map(|archive| archive.class(name).ok()?)?.parse().ok().cloned();

    let (mut layer, mut seen, mut packages) = (vec![internal_name(class)], BTreeSet::new(), Vec::new());
    for _ in 0..3 {
        let classes: Vec<_> =
            layer.iter().filter(|&name| seen.insert(name.clone())).filter_map(read).collect();
        packages.extend(classes.iter().flat_map(|class| packages_in(class)));
        let constants = classes.iter().flat_map(|class| class.pool.iter());
        layer = constants
            .filter_map(
                |(_, constant)| if let Constant::Class(name) = constant { Some(name.clone()) } else { None },
            )
            .collect();
    }
    packages.into_iter().unique().take(MOST_GUESSES).collect()
}

fn packages_in(class: &ClassFile) -> Vec<Name> {
    let strings = class.pool.iter().filter_map(|(_, constant)| match constant {
        Constant::String(string) => Some(string.text()),
        _ => None,
    });
    strings.flat_map(|text| text.split([',', ';', ':', '|', ' '])).filter_map(package).collect()
}

/// The package of a word such as `a.b.`, `-a.b.*`, `a/b/` or `a.b.C`.
fn package(word: &str) -> Option<Name> {
    let word = word.trim_start_matches(['-', '+', '!', '^']).replace("\\.", ".");
    let is_package = |part: &&str| {
        part.starts_with(|c: char| c.is_ascii_lowercase())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let parts = word.split(['.', '/']).take_while(is_package).take(8).join("/");
    (word.contains(['.', '/']) && (1..200).contains(&parts.len())).then(|| parts.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packages_are_recognised_in_filters() {
        let words = ["a.b.", "-a.b.*", "a/b/", "a.b.C", r"^a\.b\..*", "plain", ".class", "Hello."];
        let found: Vec<_> = words.into_iter().filter_map(package).collect();
        assert_eq!(found, ["a/b"; 5]);
    }
}
