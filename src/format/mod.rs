//! Grid files: from bytes to a [`Raster`](crate::raster::Raster), and back.

mod bmp;
mod decoder;
mod error;
mod exif;
mod gif;
mod jpeg;
pub mod name;
pub mod netpbm;
pub mod png;
mod read;
mod samples;
mod source;
pub mod text;
mod tiff;
pub mod tiled;
mod webp;

pub use error::Error;
pub use read::{Content, detect, read, spool};
pub use source::Limit;
