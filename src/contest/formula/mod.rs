//! A learner's own index formula, such as `b[j][n-1-i] = a[i][j]`, and what it does.

mod parse;
#[cfg(test)]
mod tests;
mod trial;

pub use parse::FormulaError;
pub use trial::{Effect, Move, Trial};
