//! The reports of a conformance run. Each is a [`Report`](crate::conformance::Report), and most are written as
//! results arrive.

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
