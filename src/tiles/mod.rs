//! Cutting an image into tiles, and finding the fewest that rebuild it.

mod allow;
pub mod near;
mod sheet;

pub use allow::Allow;
pub use sheet::{Sheet, Tileset, dividing_sizes};
