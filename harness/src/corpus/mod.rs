//! The corpus: the written scenarios in `cases/`, the generated ones, and their goldens in `golden/`.

mod case;
mod embedded;
mod select;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use anyhow::Context;
use include_dir::Dir;

pub use case::Case;

/// Where a corpus is kept.
#[derive(Clone, Debug, PartialEq)]
pub enum Corpus {
    /// In the program.
    Embedded {
        /// What `cases/` held when the program was built.
        cases: &'static Dir<'static>,
        /// What `golden/` held.
        golden: &'static Dir<'static>,
    },
    /// In this folder, which has `cases/` and `golden/`.
    Checkout(Arc<Path>),
}

impl Corpus {
    /// The project's corpus, as it was when this library was built.
    #[cfg(feature = "embedded")]
    pub fn standard() -> Self {
        static CASES: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/cases");
        static GOLDEN: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/golden");
        Self::Embedded { cases: &CASES, golden: &GOLDEN }
    }

    /// The project's corpus, as it now is in the checkout. Editing a case then needs no new build.
    #[cfg(not(feature = "embedded"))]
    pub fn standard() -> Self {
        Self::Checkout(Path::new(env!("CARGO_MANIFEST_DIR")).into())
    }

    /// The text of a file under `golden/`, if there is one.
    pub(crate) fn golden_file(&self, file: &str) -> anyhow::Result<Option<Cow<'static, str>>> {
        match self {
            Self::Embedded { golden, .. } => {
                Ok(golden.get_file(file).map(|file| String::from_utf8_lossy(file.contents())))
            }
            Self::Checkout(root) => match fs::read(root.join("golden").join(file)) {
                Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned().into())),
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
                Err(error) => Err(error).with_context(|| format!("cannot read golden/{file}")),
            },
        }
    }
}
