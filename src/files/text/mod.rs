//! Grids as text: a row a line, and a character or a field a cell.

mod cut;
mod document;
mod guess;
mod numbers;
#[cfg(test)]
mod tests;
mod write;

pub use document::{Document, may_start};
pub use guess::Table;
pub use numbers::{first_stray, numbers};
pub use write::encode;
