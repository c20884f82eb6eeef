//! The lesson in simplified Chinese, with the problem's own words for the transforms.

mod advice;
mod formula;
mod names;
mod phrases;

pub use advice::advise;
pub use phrases::say;
