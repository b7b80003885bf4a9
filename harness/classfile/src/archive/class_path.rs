//! A manifest's `Class-Path`, which holds URLs relative to the jar.

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use percent_encoding::percent_decode_str;

/// The schemes for which the JDK has a handler. It gives up on a jar that names any other.
const SCHEMES: [&str; 8] = ["file", "ftp", "http", "https", "jar", "jmod", "jrt", "mailto"];

/// What a `Class-Path` names. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    /// Where it is. As in any URL, `..` goes up from the name and not from what a link leads to.
    pub path: PathBuf,
    /// Whether its URL ends in a slash. Anything else is taken for a jar, even if it is a folder.
    pub is_folder: bool,
}

/// The local files among `urls`, or why the JDK passes over the jar.
pub(super) fn resolve(jar: &Path, urls: &str) -> Result<Vec<Named>, String> {
    let mut named = Vec::new();
    for url in urls.split_ascii_whitespace() {
        let is_scheme = |(scheme, _): &(&str, &str)| {
            scheme.starts_with(|c: char| c.is_ascii_alphabetic())
                && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
        };
        let (scheme, rest) = url.split_once(':').filter(is_scheme).unwrap_or(("file", url));
        if !SCHEMES.iter().any(|known| scheme.eq_ignore_ascii_case(known)) {
            return Err(format!("Class-Path has `{url}`, which is no URL that the JDK knows"));
        }
        let rest = rest.split('#').next().unwrap_or(rest);
        let local = rest.strip_prefix("//").map(|host| host.strip_prefix("localhost").unwrap_or(host));
        if scheme.eq_ignore_ascii_case("file") && local.is_none_or(|path| path.starts_with('/')) {
            let path = percent_decode_str(local.unwrap_or(rest)).decode_utf8_lossy();
            let is_folder = matches!(path.rsplit('/').next(), Some("" | "." | ".."));
            named.push(Named { path: jar.with_file_name("").join(&*path).clean(), is_folder });
        }
    }
    Ok(named)
}
