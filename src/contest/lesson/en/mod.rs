//! The lesson in English.

mod advice;
mod formula;
pub mod grammar;
mod names;
mod phrases;

pub use advice::advise;
pub use phrases::say;
