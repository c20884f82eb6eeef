//! Sorting grids into copies of one another. A hash only proposes; cells decide.

mod fingerprint;
mod planes;
#[cfg(test)]
mod tests;
mod typed;

pub(crate) use fingerprint::fingerprint;
pub use planes::{Member, PlaneClasses};
pub use typed::Classes;
