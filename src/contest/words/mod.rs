//! The facts of the contest problem, put into words.
//!
//! Each sentence stands here once, with its English beside its Chinese. The Chinese uses the problem's
//! own words.

mod formula;
pub mod grammar;
mod input;
pub mod language;
pub mod names;
mod phrase;

pub(crate) use language::say;
pub use language::{InWords, Language};
pub use phrase::Phrase;
