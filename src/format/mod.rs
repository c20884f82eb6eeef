//! Grid files: from bytes to a [`Raster`](crate::raster::Raster), and back.

mod bmp;
mod decoder;
mod directory;
mod error;
mod gif;
mod guard;
mod jpeg;
pub mod metadata;
pub mod name;
pub mod netpbm;
pub mod npy;
pub mod png;
mod read;
mod samples;
mod source;
mod spool;
pub mod text;
mod tiff;
pub mod tiled;
mod webp;

pub use error::Error;
pub use read::{Content, detect, read};
pub use source::Limit;
pub use spool::Spool;
