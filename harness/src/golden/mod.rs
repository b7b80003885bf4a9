//! Goldens: what real JDKs did with the scenarios of the corpus. `docs/goldens.md` describes the files.

mod bless;
mod file;
mod hash;

use std::collections::BTreeMap;

use loaderspec_model::Outcome;

use crate::corpus::Case;
use crate::plan::Plan;

pub use bless::{Blessing, bless, orphans};
use file::GoldenFile;

/// How many generated scenarios share a file.
const SHEET: u64 = 100;

/// For each recorded release, the outcomes of a scenario's steps as [`spell`] writes them.
pub type Results = BTreeMap<u8, Vec<String>>;

/// The golden of one case.
#[derive(Debug, Default)]
pub struct Golden {
    /// The path of its file in the checkout.
    pub file: String,
    /// What it records. A missing or stale golden records nothing.
    pub results: Results,
    /// Why it is no evidence, if it is not.
    pub flaw: Option<Flaw>,
}

/// What can be wrong with a golden.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The case was never blessed.
    #[error("is missing")]
    Missing,
    /// The plan is not the one that ran.
    #[error("is stale: the class files, loaders or steps have changed since it was recorded")]
    Stale,
    /// The text does not match its checksum.
    #[error("was edited: only a real JDK may write it")]
    Edited,
    /// The file is no golden of this format.
    #[error("cannot be read: {0}")]
    Unreadable(String),
}

impl Golden {
    /// Looks up the golden of a case. Files outside the corpus have none.
    pub fn of(case: &Case, plan: &Plan) -> Option<Self> {
        let (corpus, name) = case.member.as_ref()?;
        let file = file_name(case);
        let found = match corpus.golden_file(&file) {
            Ok(Some(text)) => GoldenFile::parse(&text).and_then(|golden| golden.entry(name, plan)),
            Ok(None) => Err(Flaw::Missing),
            Err(error) => Err(Flaw::Unreadable(error.root_cause().to_string())),
        };
        let (results, flaw) = match found {
            Ok(entry) => (entry.results, (!entry.intact).then_some(Flaw::Edited)),
            Err(flaw) => (Results::new(), Some(flaw)),
        };
        Some(Self { file: format!("golden/{file}"), results, flaw })
    }
}

/// An outcome as a golden holds it: as a scenario spells it, but with no `|`, which separates outcomes.
pub fn spell(outcome: &Outcome) -> String {
    outcome.to_string().replace('|', "\\u007c")
}

/// The path of a case's golden under `golden/`.
fn file_name(case: &Case) -> String {
    match case.generated().map(|index| index - index % SHEET) {
        Some(first) => format!("generated/{first:04}-{:04}.snap", first + SHEET - 1),
        None => format!("{}.snap", case.name()),
    }
}
