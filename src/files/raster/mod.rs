//! What every reader returns: the cells as stored, and a legend that says what they mean.
//!
//! `apply` moves the cells and keeps the legend. Comparisons first go through [`comparable`].

pub mod cells;
pub mod colours;
pub mod comparable;
pub mod greys;
pub mod image;
mod legend;
pub mod pixels;
mod recode;
pub mod samples;
pub mod survey;
pub mod symbols;
pub mod text;

pub use legend::{Legend, More, Numbers, Raster};
pub use recode::recode;
