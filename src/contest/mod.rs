//! The contest problem "Transformations" (USACO Training, Luogu P1205).
//!
//! A [`Case`] is a size N and two N×N patterns of `@` and `-`. Its [`Answer`] is the smallest of
//! seven numbers that applies. [`solve`] answers one case, and a [`Reader`] a stream of them.

mod answer;
mod case;
pub(crate) mod error;
pub(crate) mod explanation;
pub(crate) mod formula;
#[cfg(any(test, feature = "fuzz"))]
pub(crate) mod fuzz_testing;
mod lines;
pub(crate) mod parser;
pub(crate) mod reader;
mod scanner;
pub(crate) mod strict;
pub(crate) mod suite;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
pub(crate) mod words;

pub use answer::Answer;
pub use case::Case;
pub use error::{ReadError, ReadErrorKind};
pub use reader::{Reader, solve};
pub(crate) use {syntax::Syntax, tokens::Token};
