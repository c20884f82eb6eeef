//! Grouping files that are copies of one another, without holding them.

mod budget;
pub mod exact;
mod groups;
pub mod preview;
pub mod similar;

use std::io::{self, Read};

use crate::{
    Transform,
    files::{Error, raster::Raster},
};
pub use budget::{Budget, Share};
pub use groups::{Group, Member, join};

/// Files, numbered from 0.
pub trait Collection: Sync {
    fn len(&self) -> usize;
    /// Waits until there is room for a file's cells. No thread may hold two shares.
    fn reserve(&self, file: usize) -> Share<'_>;
    /// A file's cells as stored, and what turns them into the grid that is meant.
    fn read(&self, file: usize) -> Result<(Raster, Transform), Error>;
    /// The file itself.
    fn bytes(&self, file: usize) -> io::Result<Box<dyn Read>>;

    /// Whether these files would be of interest as a group.
    fn is_wanted(&self, files: &[usize]) -> bool;
    /// So many more reads will follow.
    fn expect_reads(&self, count: usize);
}

#[derive(Default)]
pub struct Copies {
    /// In order of their first files.
    pub groups: Vec<Group>,
    pub unreadable: Vec<(usize, Error)>,
}
