//! The facts of the contest problem, put into words.
//!
//! Each sentence stands here once, with its English beside its Chinese. Every fact is matched on,
//! so a fact without a sentence does not compile. The Chinese uses the problem's own words.

mod advice;
#[cfg(test)]
mod agreement_tests;
#[cfg(feature = "hints")]
mod changes;
mod failures;
mod formula;
pub mod grammar;
#[cfg(feature = "hints")]
mod help;
mod input;
mod language;
mod mistakes;
mod names;
mod phrase;
mod refusals;
mod report;
#[cfg(test)]
mod tests;
mod warnings;

#[cfg(feature = "hints")]
pub use help::{Fix, Help, Pointer};
pub use language::Language;
pub(crate) use language::say;
pub use phrase::Phrase;
pub use report::{Finding, Report};
