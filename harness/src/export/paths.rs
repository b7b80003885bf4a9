//! File names for users' names, which may be in any script or try to leave the folder.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Hands out relative paths that are safe on every file system and in every locale.
#[derive(Default)]
pub(super) struct Paths(FxHashSet<String>);

impl Paths {
    /// A path that resembles `wanted`, stays below its root, and differs from all before it in more than case.
    pub fn like(&mut self, wanted: &str) -> String {
        const LONGEST_PART: usize = 60;
        const MOST_PARTS: usize = 12;

        let safe = |c: char| if c.is_ascii_alphanumeric() || "-_$".contains(c) { c } else { '_' };
        let parts = wanted.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
        let parts =
            parts.tail(MOST_PARTS).map(|part| part.chars().map(safe).take(LONGEST_PART).collect::<String>());
        let path = Some(parts.format("/").to_string()).filter(|path| !path.is_empty()).unwrap_or("_".into());
        let mut unique = path.clone();
        while !self.0.insert(unique.to_ascii_lowercase()) {
            let _ = write!(unique, "-{}", self.0.len());
        }
        unique
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_stay_inside_and_apart() {
        let mut paths = Paths::default();
        let given = ["../../x/./y", "/p/A", "p/a", "p/é", "p/ü", ".."].map(|wanted| paths.like(wanted));
        assert_eq!(given, ["x/y", "p/A", "p/a-2", "p/_", "p/_-4", "_"]);
    }
}
