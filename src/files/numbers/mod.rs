//! Numbers of any type, compared by value and exactly.

mod array;
mod scalar;
#[cfg(test)]
mod tests;
mod value;

pub use array::{Array, Range};
pub use scalar::{Kind, Scalar};
pub use value::Value;
