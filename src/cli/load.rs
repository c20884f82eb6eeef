//! Reading a grid for a command: the options that all share, and what the user is told.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;

use super::{
    console,
    format::{self, MaxCells, text::Reading},
    input,
    raster::Raster,
};
use crate::Transform;

#[derive(Args, Clone, Copy)]
pub struct Limit {
    /// Refuse a grid of more cells than this
    #[arg(long, value_name = "N", default_value_t = Self::default().max_cells)]
    pub max_cells: u64,
}

impl Default for Limit {
    fn default() -> Self {
        Self { max_cells: crate::MAX_CELLS }
    }
}

#[derive(Args, Clone, Copy)]
pub struct ImageOptions {
    /// Take pixels as stored, not turned by their EXIF orientation
    #[arg(long)]
    pub stored: bool,
    #[command(flatten)]
    limit: Limit,
}

#[derive(Args, Clone, Copy)]
pub struct GridOptions {
    /// What the cells of a text grid are [default: guessed]
    #[arg(long, value_name = "KIND")]
    pub cells: Option<Reading>,
    #[command(flatten)]
    pub image: ImageOptions,
}

impl GridOptions {
    /// The cells as stored. Errors lack the file's name.
    pub fn read(self, path: &Path) -> Result<Raster> {
        format::open(path, self.image.limit())?.into_raster(self.cells, self.image.limit())
    }
}

impl ImageOptions {
    pub fn limit(self) -> MaxCells {
        MaxCells(self.limit.max_cells)
    }

    /// What makes the stored cells the ones that the user means.
    pub fn orientation(self, raster: &Raster) -> Transform {
        if self.stored { Transform::Identity } else { raster.orientation() }
    }

    /// As [`Self::orientation`], with a note if that is a change.
    pub fn note_orientation(self, raster: &Raster, path: &Path) -> Transform {
        let orientation = self.orientation(raster);
        if orientation != Transform::Identity {
            console::note(format_args!(
                "{}: taken as a viewer shows it, after EXIF orientation {} ({orientation}); --stored takes it as stored",
                input::name(path),
                orientation.exif()
            ));
        }
        orientation
    }

    /// The grid that the user means, with a word on anything that could surprise them.
    pub fn as_shown(self, raster: Raster, path: &Path) -> Result<Raster> {
        if raster.has_more() {
            warn_of_more(path);
        }
        let orientation = self.note_orientation(&raster, path);
        raster.transformed(orientation).with_context(|| input::name(path))
    }
}

pub fn warn_of_more(path: &Path) {
    console::warn(format_args!("{}: only its first frame or page is read", input::name(path)));
}
