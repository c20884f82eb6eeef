//! The facts of the contest problem, in words. Each language matches on all of them, so a missing
//! sentence does not compile.

mod en;
mod language;
mod phrase;
mod report;
#[cfg(test)]
mod tests;
mod zh;

pub use en::grammar as english;
pub use language::Language;
pub use phrase::Phrase;
pub use report::{Finding, Report};
