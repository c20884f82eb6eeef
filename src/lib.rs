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
//! The default feature `cli` builds the `gridsym` command. A library user can turn it off, and
//! choose from these:
//!
//! | Feature | Adds |
//! |---|---|
//! | `files` | `read`, for images and `.npy` |
//! | `tasks` | that, and the modules `dupes` for copies among many pictures and `tiles` for tilesets |

// Only the command uses everything, so only its build can tell what is unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
pub mod contest;
mod engine;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "cli")]
mod host;
mod judge;
#[cfg(feature = "tasks")]
mod tasks;

// Left out for rustdoc, whose `missing_docs` then covers just what is promised.
#[cfg(not(doc))]
#[doc(hidden)]
pub mod internal;

pub use engine::{
    cell::{Cell, Unpacked},
    classes::{Classes, Member},
    grid::Grid,
    grid_ref::{GridMut, GridRef},
    orient::{Difference, apply, apply_into, canonical, closest, difference, matches},
    shape_error::ShapeError,
    transform::{ParseTransformError, Transform},
    transform_set::{TransformSet, Transforms},
};
#[cfg(feature = "files")]
pub use files::{
    FileError,
    raster::{Raster, samples::Samples},
    reader::{FileReader, read},
};
#[cfg(feature = "tasks")]
pub use tasks::{dupes, tiles};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
