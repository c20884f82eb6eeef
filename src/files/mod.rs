//! Grid files: from bytes to a [`Raster`](crate::files::raster::Raster), and back.

mod bmp;
mod both;
mod decoder;
mod directory;
mod error;
pub mod fuzz;
mod gif;
mod guard;
mod jpeg;
pub mod metadata;
pub mod name;
pub mod netpbm;
pub mod npy;
pub mod numbers;
pub mod png;
pub mod raster;
mod read;
mod samples;
mod source;
mod spool;
pub mod text;
mod tiff;
mod webp;

pub use both::on_both;
pub use error::{Error, Result};
pub use guard::is_guarding;
pub use read::{Content, detect, read};
pub use source::Limit;
pub use spool::Spool;
