//! Cutting images into tiles, and finding the fewest that rebuild them.
//!
//! A [`Cutter`] takes one image at a time and keeps what is new in it. From its [`Cut`] come
//! the [`counts`] of tiles that targets need, and the [`Tileset`] for one of them.
//!
//! A *position* is the number of a place in an image where a tile stands. Positions go in reading
//! order, and on from one image to the next.

pub mod advice;
mod allow;
mod buckets;
mod cut;
mod lattice;
pub mod marked;
pub mod near;
mod store;
pub mod tiled;
mod tileset;

pub use allow::Allow;
pub use cut::{Cut, Cutter, Slot};
pub use lattice::Lattice;
pub use tileset::{Tileset, counts};
