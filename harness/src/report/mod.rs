//! The reports of a conformance run. Most are written as results arrive.

mod html;
mod json;
mod junit;
mod known;
mod text;

pub use html::Html;
pub use json::Json;
pub(crate) use json::finding as finding_as_json;
pub use junit::Junit;
pub use known::FailureList;
pub use text::Text;

use crate::conformance::{Conformance, Judged, Summary};

/// Something that is told of each case of a run in order, and then of the whole.
pub trait Report {
    /// Takes note of one case.
    fn add(&mut self, run: &Conformance, judged: &Judged) -> anyhow::Result<()>;

    /// Writes whatever is left.
    fn finish(&mut self, run: &Conformance, summary: &Summary) -> anyhow::Result<()>;
}
