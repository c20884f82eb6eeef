//! Whether two images are one picture, saved again, resized or retouched a little.
//!
//! A tiny sketch of each file is kept in an [`Index`], which proposes pairs and transforms.
//! Far larger thumbnails decide, by their [`likeness`].

mod field;
mod index;
mod likeness;
mod packed;
mod picture;
mod regions;
pub mod search;
mod sketch;
#[cfg(test)]
mod tests;
pub mod thumbnail;

pub use index::{Index, Keys};
pub use likeness::{USUAL_LIKENESS, likeness};
pub use picture::{LEAST_SIDE, Picture};
