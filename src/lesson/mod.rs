//! The facts of the contest problem, in words.

mod en;
pub mod english;
mod language;
mod phrase;

pub use language::Language;
pub use phrase::Phrase;
