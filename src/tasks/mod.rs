//! What the commands `which`, `tiles` and `dupes` compute from files. Nothing here prints.

pub mod dupes;
pub mod tiles;
pub mod which;
