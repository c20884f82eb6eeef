//! Grids as text. Each line is a row, and each character or each field is a cell.

mod document;
mod guess;
mod numbers;
mod rows;
#[cfg(test)]
mod tests;
mod write;

pub use document::{Document, may_start};
pub use guess::Spreadsheet;
pub use numbers::{first_stray, numbers};
pub use write::encode;
