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
//! | find the one that nearly does | [`closest`] |
//! | perform one | [`apply`], [`apply_into`] |
//! | sort many grids into copies of one another | [`Classes`] |
//!
//! The default feature `cli` builds the `gridsym` command. A library user can turn it off.

// Some of the engine serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod cell;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod contest;
mod dedup;
mod grid;
mod kernel;
mod orient;
#[cfg(test)]
mod testing;
mod transform;
mod transform_set;
mod view;

pub use cell::{Cell, Unpacked};
pub use dedup::{Classes, Member};
pub use grid::Grid;
pub use orient::{Difference, apply, apply_into, closest, matches};
pub use transform::{ParseTransformError, Transform};
pub use transform_set::{TransformSet, Transforms};
pub use view::{GridMut, GridRef, ShapeError};

/// The most cells that a grid read from a file may have, unless the user allows more.
const MAX_CELLS: u64 = 1 << 28;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
