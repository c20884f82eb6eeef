//! Cells, and what they stand for.

use super::{
    cells::{self, Cells, OutOfMemory},
    image::{Chunk, Format, Image},
    text::Text,
};
use crate::Transform;

pub struct Raster {
    pub cells: Cells,
    pub legend: Legend,
}

pub enum Legend {
    Text(Text),
    Image(Image),
}

impl Raster {
    pub fn of_image(image: Image, cells: Cells) -> Self {
        Self { cells, legend: Legend::Image(image) }
    }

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

    /// Records whether the file has frames or pages after this one.
    pub fn followed_by_more(mut self, has_more: bool) -> Self {
        if let Legend::Image(image) = &mut self.legend {
            image.has_more = has_more;
        }
        self
    }

    pub fn orientation(&self) -> Transform {
        self.image().map_or(Transform::Identity, |image| image.orientation)
    }

    /// Moves the cells as they are stored.
    pub fn transformed(mut self, transform: Transform) -> Result<Self, OutOfMemory> {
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
