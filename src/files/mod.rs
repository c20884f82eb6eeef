//! Grid files: from bytes to a [`Raster`](raster::Raster), and back.
//!
//! [`read`] tells a file's format, and hands it to the module of that name. Every reader returns the
//! cells just as they are stored, with a legend that says what they mean.

mod bmp;
mod directory;
mod error;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz_testing;
mod gif;
mod guard;
mod jpeg;
mod limit;
pub mod metadata;
pub mod name;
pub mod netpbm;
pub mod npy;
pub mod numbers;
pub mod png;
pub mod raster;
mod read;
pub mod reader;
mod samples;
mod spool;
mod stream;
pub mod text;
mod tiff;
mod webp;

pub use error::{Error, FileError, Flaw, NotAGrid, Ragged, Result, Unsupported};
pub use guard::is_guarding;
pub use limit::Limit;
pub use read::{Content, detect, read};
pub use spool::Spool;
pub use stream::{Stream, bytes_at, bytes_left, read_up_to, take_bytes};
