//! An image, reduced to what a comparison needs.

use super::{
    packed::Packed,
    sketch::Sketch,
    thumbnail::{self, Thumbnail},
};
use crate::{
    Transform,
    engine::kernel::PlaneRef,
    files::raster::{Raster, image::Image, pixels::WIDEN, survey},
};

/// The longer side, in pixels, below which too many different pictures look alike.
pub const LEAST_SIDE: usize = 64;
/// On a screenshot of 1920×1080, this many cells give each letter about six.
const USUAL_CELLS: f64 = (1 << 17) as f64;
/// A wider cell can hide a changed word. So a larger image has more cells, up to those of a 4K screen.
const WIDEST_CELL: f64 = 5.0;
const MOST_CELLS: f64 = 3840.0 * 2160.0 / (WIDEST_CELL * WIDEST_CELL);
/// Photographs, scans and smooth type all have more.
const FEW_COLOURS: usize = 32;

/// It stands as the image is stored, whatever its EXIF says.
pub struct Picture {
    pub(super) thumbnail: Packed,
    pub sketches: Vec<Sketch>,
    /// In pixels.
    pub size: (usize, usize),
    /// The top left part that whole JPEG blocks fill. `jpegtran` can turn only that: it drops the
    /// rest, or leaves it where it was.
    blocks: Option<(usize, usize)>,
    /// The side of a cell of the thumbnail, in pixels.
    pub(super) cell: f32,
    pub(super) is_grey: bool,
    pub(super) has_16_bits: bool,
    /// As a label mask or a blank has. There, a small difference is no noise.
    pub(super) has_few_colours: bool,
}

impl Picture {
    /// `None` for what can only be compared exactly.
    pub fn new(raster: &Raster) -> Option<Self> {
        Self::of_cells(raster.cells.view(), raster.image().filter(|_| raster.more.is_none())?)
    }

    /// Only the part that whole JPEG blocks fill.
    pub fn of_whole_blocks(raster: &Raster) -> Option<Self> {
        let (cells, image) = (raster.cells.view(), raster.image()?);
        Self::of_cells(cells.crop((0, 0), whole_blocks(cells.size(), image)?), image)
    }

    fn of_cells(cells: PlaneRef, image: &Image) -> Option<Self> {
        let (width, height) = cells.size();
        if width.max(height) < LEAST_SIDE {
            return None;
        }
        // Single pixels hold mostly noise.
        let cell_for = |cells: f64| (width as f64 * height as f64 / cells).sqrt();
        let cell = cell_for(USUAL_CELLS).clamp(2.0, WIDEST_CELL).max(cell_for(MOST_CELLS));
        let side = |pixels: usize| ((pixels as f64 / cell).round() as usize).clamp(8, 1 << 14);
        let thumbnail = thumbnail::of_image(&cells, &image.pixels, (side(width), side(height)));
        let is_grey = |&[red, green, blue]: &[u16; 3]| {
            red.abs_diff(green).max(blue.abs_diff(green)) < 3 * WIDEN
        };
        let blocks = whole_blocks((width, height), image);
        Some(Self {
            sketches: sketches(&thumbnail, (width, height), blocks),
            size: (width, height),
            blocks,
            cell: cell as f32,
            is_grey: thumbnail.as_slice().iter().all(is_grey),
            has_16_bits: image.depth > 8,
            has_few_colours: survey::has_at_most(FEW_COLOURS, &cells, &image.pixels),
            thumbnail: Packed::new(&thumbnail),
        })
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.thumbnail.bytes()
    }

    /// The greater this is, the more a picture shows of what tells lookalikes apart.
    pub fn richness(&self) -> (bool, usize) {
        (!self.is_grey, self.size.0 * self.size.1)
    }

    /// Whether `jpegtran` could have made one from the other, and left a strip out.
    pub fn may_be_turned_by_blocks(&self, transform: Transform, other: &Self) -> bool {
        let Some((ours, theirs)) = self.blocks.zip(other.blocks) else { return false };
        transform != Transform::Identity
            && transform.map_size(ours) == theirs
            && (ours, theirs) != (self.size, other.size)
    }
}

/// One of the whole, and one of the whole blocks if they leave out enough to show in it.
fn sketches(
    thumbnail: &Thumbnail,
    size: (usize, usize),
    blocks: Option<(usize, usize)>,
) -> Vec<Sketch> {
    let mut parts = vec![(1.0, 1.0)];
    if let Some((width, height)) = blocks {
        let part = (width as f64 / size.0 as f64, height as f64 / size.1 as f64);
        if (0.5..0.995).contains(&part.0.min(part.1)) {
            parts.push(part);
        }
    }
    parts.into_iter().filter_map(|part| Sketch::new(thumbnail, part)).collect()
}

fn whole_blocks((width, height): (usize, usize), image: &Image) -> Option<(usize, usize)> {
    let (across, down) = image.jpeg_block?;
    Some((width - width % across, height - height % down)).filter(|&(x, y)| x > 0 && y > 0)
}
