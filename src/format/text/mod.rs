//! Grids as text: a row a line, and a character or a field a cell.

mod cut;
mod document;
mod guess;
pub mod pair;
#[cfg(test)]
mod tests;

pub use document::{Document, encode, may_start};
