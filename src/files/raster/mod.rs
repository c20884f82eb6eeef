//! What every reader returns: the cells as stored, and a legend that says what they mean.
//!
//! `apply` moves the cells and keeps the legend. Comparisons first go through [`Comparable`].

pub mod cells;
mod colours;
mod comparable;
pub mod greys;
mod image;
mod legend;
mod pixels;
mod recode;
pub mod samples;
pub mod survey;
pub mod symbols;
mod text;

pub use cells::{Cells, OutOfMemory};
pub use colours::Decoder;
pub use comparable::{Comparable, SharedLegend};
pub use image::{Chunk, Format, Image};
pub use legend::{Legend, More, Numbers, Raster};
pub use pixels::{BLACK, CLEAR, Colour, OPAQUE, Pixels, WHITE, WIDEN, rescale};
pub use recode::recode;
pub use text::{Reading, SPACES, Split, Text, after_quoted};
