//! The lesson in English.

mod advice;
pub mod grammar;
mod phrases;

pub use advice::advise;
pub use phrases::say;
