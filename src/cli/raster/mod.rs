//! What every reader returns: the cells as stored, and a legend that says what they mean.
//!
//! `apply` moves the cells and keeps the legend. Comparisons first go through [`normal`].

pub mod cells;
pub mod normal;
pub mod pixels;

use anyhow::Result;

use super::format::{Format, png::Chunk, text::Text};
use crate::Transform;
use cells::Cells;
use pixels::Pixels;

pub struct Raster {
    pub cells: Cells,
    pub legend: Legend,
}

pub enum Legend {
    Text(Text),
    Image(Image),
}

#[derive(Clone)]
pub struct Image {
    pub format: Format,
    pub pixels: Pixels,
    /// The bits of a sample or an index in the file. In memory, 2 and 4 take a byte.
    pub depth: u8,
    /// What a viewer does to the stored pixels.
    pub orientation: Transform,
    /// Whether the file has frames or pages after this one.
    pub has_more: bool,
    /// What else there is to keep, in the form that a PNG keeps it.
    pub chunks: Vec<Chunk>,
    /// The comments of a Netpbm header, a line each.
    pub comments: Vec<u8>,
}

impl Image {
    pub fn new(format: Format, pixels: Pixels, depth: u8) -> Self {
        let (chunks, comments) = (Vec::new(), Vec::new());
        Self {
            format,
            pixels,
            depth,
            orientation: Transform::Identity,
            has_more: false,
            chunks,
            comments,
        }
    }

    pub fn with_cells(self, cells: Cells) -> Raster {
        Raster { cells, legend: Legend::Image(self) }
    }
}

impl Raster {
    pub fn image(&self) -> Option<&Image> {
        match &self.legend {
            Legend::Image(image) => Some(image),
            Legend::Text(_) => None,
        }
    }

    /// `None` for text.
    pub fn format(&self) -> Option<Format> {
        self.image().map(|image| image.format)
    }

    pub fn has_more(&self) -> bool {
        self.image().is_some_and(|image| image.has_more)
    }

    pub fn orientation(&self) -> Transform {
        self.image().map_or(Transform::Identity, |image| image.orientation)
    }

    /// Moves the cells as they are stored.
    pub fn transformed(mut self, transform: Transform) -> Result<Self> {
        if transform != Transform::Identity {
            self.cells = cells::transformed(transform, self.cells.view())?;
        }
        if transform.swaps_axes()
            && let Legend::Image(image) = &mut self.legend
        {
            image.chunks.iter_mut().for_each(Chunk::swap_axes);
        }
        Ok(self)
    }
}
