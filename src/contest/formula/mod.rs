//! A learner's own index formula, such as `b[j][n-1-i] = a[i][j]`, and what it does.

mod effect;
mod error;
mod expression;
mod line;
mod loops;
mod names;
#[cfg(test)]
mod tests;

pub use effect::{Effect, Move, Negative, Trial};
pub use error::FormulaError;
pub use line::Line;
