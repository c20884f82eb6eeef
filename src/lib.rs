//! Which rotation or mirror turns this grid into that one?
//!
//! That is the contest problem "Transformations" (USACO Training, 洛谷 P1205 方块转换):
//!
//! ```
//! let input = "3  @-@ --- @@-  @-@ @-- --@";
//! let answer = gridsym::contest::solve(input)?;
//! assert_eq!(answer.code(), 1);
//! # Ok::<(), gridsym::contest::ReadError>(())
//! ```
//!
//! The same engine takes any rectangle of [`Cell`]s, in a [`Grid`] or, through a [`GridRef`], in
//! a buffer of your own:
//!
//! | To | Use |
//! |---|---|
//! | find the [`Transform`]s that turn one grid into another | [`matches()`] |
//! | find the one that nearly does | [`closest`], [`difference`] |
//! | perform one | [`apply`], [`apply_into`] |
//! | sort many grids into copies of one another | [`Classes`], [`canonical`] |
//!
//! The default feature `cli` builds the `gridsym` command. A library user can turn it off.

// The engine.
mod cell;
mod dedup;
mod grid;
mod grid_ref;
mod kernel;
mod limit;
mod orient;
mod shape_error;
mod transform;
mod transform_set;

// The contest problem, and its words.
pub mod contest;
mod lesson;

// Files, what is computed from them, and the command.
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod copies;
#[cfg(feature = "cli")]
mod diff_picture;
#[cfg(feature = "cli")]
mod format;
#[cfg(feature = "cli")]
mod fuzz;
#[cfg(feature = "cli")]
mod measure;
#[cfg(feature = "cli")]
mod numbers;
#[cfg(feature = "cli")]
mod preview;
#[cfg(feature = "cli")]
mod raster;
#[cfg(feature = "cli")]
mod similar;
#[cfg(feature = "cli")]
mod spelling;
#[cfg(feature = "cli")]
mod tiles;

// Left out for rustdoc, whose `missing_docs` then covers just what is promised.
#[cfg(not(doc))]
#[doc(hidden)]
pub mod internal;
#[cfg(test)]
mod testing;

pub use cell::{Cell, Unpacked};
pub use dedup::{Classes, Member};
pub use grid::Grid;
pub use grid_ref::{GridMut, GridRef};
pub use orient::{Difference, apply, apply_into, canonical, closest, difference, matches};
pub use shape_error::ShapeError;
pub use transform::{ParseTransformError, Transform};
pub use transform_set::{TransformSet, Transforms};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
