//! `java.net`.

mod url;
mod url_class_loader;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
pub(super) use url::path_of_uri;

use super::Blueprint;

pub(super) const FILES: &[&[Blueprint]] = &[url::CLASSES, url_class_loader::CLASSES];

/// The ASCII characters that the path of a URI cannot hold.
const ESCAPED: &AsciiSet = &{
    let (mut set, mut rest) = (CONTROLS.add(b' '), b"\"#%<>?[\\]^`{|}".as_slice());
    while let [first, others @ ..] = rest {
        (set, rest) = (set.add(*first), others);
    }
    set
};

/// The URL of an absolute path.
pub(crate) fn file_url(path: &str) -> String {
    format!("file:{}", utf8_percent_encode(path, ESCAPED))
}
