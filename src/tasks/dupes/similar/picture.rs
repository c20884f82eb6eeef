//! An image, reduced to what a comparison needs.

use std::ops::{Range, RangeInclusive};

use super::{packed::Packed, sketch::Sketch};
use crate::{
    Transform,
    engine::{
        geometry::{Point, Size},
        kernel::PlaneRef,
    },
    files::raster::{Raster, image::Image, pixels::WIDEN, survey},
    tasks::dupes::thumbnail::{self, LEAST_SIDE, Thumbnail},
};

/// A thumbnail has about so many cells. On a screenshot of 1920×1080, each letter then has about six.
const USUAL_CELLS: f64 = (1 << 17) as f64;
/// A cell is at least so many pixels a side, since single pixels hold mostly noise. Cells of one
/// pixel miss more copies, and cells of four group more that differ.
const NARROWEST_CELL: f64 = 2.0;
/// A cell of more pixels a side can hide a changed word. So a larger image gets more cells.
const WIDEST_CELL: f64 = 5.0;
/// But it gets no more than a 4K screen does, which bounds the memory.
const MOST_CELLS: f64 = 3840.0 * 2160.0 / (WIDEST_CELL * WIDEST_CELL);
/// However thin an image is, a side of its thumbnail has this many cells. The least holds one region.
const CELLS_A_SIDE: RangeInclusive<usize> = 8..=1 << 14;
/// An image with no more colours is a mask or a sprite. Photographs, scans and smooth type have more.
const FEW_COLOURS: usize = 32;
/// An image is grey if no cell's channels differ by so many levels. JPEG leaves a grey one a little tinted.
const GREY_LEVELS: u16 = 3;
/// Where whole JPEG blocks fill such a share of a side, they get a sketch of their own. Above it, too
/// little is left out to show in a sketch.
const BLOCKS_WORTH_A_SKETCH: Range<f64> = 0.5..0.995;

/// It stands as the image is stored, whatever its EXIF says.
pub struct Picture {
    pub(super) thumbnail: Packed,
    pub sketches: Vec<Sketch>,
    /// The size of the image, in pixels.
    pub size: Size,
    /// The top left part that whole JPEG blocks fill. `jpegtran` can turn only that: it drops the
    /// rest, or leaves it where it was.
    blocks: Option<Size>,
    /// The side of a cell of the thumbnail, in pixels.
    pub(super) cell: f32,
    pub(super) is_grey: bool,
    pub(super) has_16_bits: bool,
    /// A label mask has few, and there a small difference is no noise.
    pub(super) has_few_colours: bool,
}

/// The greater this is, the more a picture shows of what tells lookalikes apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Richness {
    has_colour: bool,
    pixels: usize,
}

impl Picture {
    /// Text, numbers, tiny images and files of several frames have none, and are only compared exactly.
    pub fn new(raster: &Raster) -> Option<Self> {
        Self::of_cells(raster.cells.view(), raster.image().filter(|_| raster.more.is_none())?)
    }

    /// Reduces only the part that whole JPEG blocks fill.
    pub fn of_whole_blocks(raster: &Raster) -> Option<Self> {
        let (cells, image) = (raster.cells.view(), raster.image()?);
        Self::of_cells(cells.crop(Point::ORIGIN, whole_blocks(cells.size(), image)?), image)
    }

    fn of_cells(cells: PlaneRef, image: &Image) -> Option<Self> {
        let size @ Size { width, height } = cells.size();
        if size.longer_side() < LEAST_SIDE {
            return None;
        }
        let cell_for = |cells: f64| (size.area() as f64 / cells).sqrt();
        let cell =
            cell_for(USUAL_CELLS).clamp(NARROWEST_CELL, WIDEST_CELL).max(cell_for(MOST_CELLS));
        let side = |pixels: usize| {
            ((pixels as f64 / cell).round() as usize)
                .clamp(*CELLS_A_SIDE.start(), *CELLS_A_SIDE.end())
        };
        let thumbnail =
            thumbnail::of_image(&cells, &image.pixels, Size::new(side(width), side(height)));
        let is_grey = |&[red, green, blue]: &[u16; 3]| {
            red.abs_diff(green).max(blue.abs_diff(green)) < GREY_LEVELS * WIDEN
        };
        let blocks = whole_blocks(size, image);
        Some(Self {
            sketches: sketches(&thumbnail, size, blocks),
            size,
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

    pub fn richness(&self) -> Richness {
        Richness { has_colour: !self.is_grey, pixels: self.size.area() }
    }

    /// Whether `jpegtran` could have made one from the other, and left a strip out.
    pub fn may_be_turned_by_blocks(&self, transform: Transform, other: &Self) -> bool {
        let Some((ours, theirs)) = self.blocks.zip(other.blocks) else { return false };
        transform != Transform::Identity
            && ours.after(transform) == theirs
            && (ours, theirs) != (self.size, other.size)
    }
}

/// There is one of the whole image, and perhaps one of its whole blocks.
fn sketches(thumbnail: &Thumbnail, size: Size, blocks: Option<Size>) -> Vec<Sketch> {
    let mut parts = vec![[1.0, 1.0]];
    if let Some(Size { width, height }) = blocks {
        let (across, down) = (width as f64 / size.width as f64, height as f64 / size.height as f64);
        if BLOCKS_WORTH_A_SKETCH.contains(&across.min(down)) {
            parts.push([across, down]);
        }
    }
    parts.into_iter().filter_map(|part| Sketch::new(thumbnail, part)).collect()
}

fn whole_blocks(Size { width, height }: Size, image: &Image) -> Option<Size> {
    let block = image.jpeg_block?;
    let filled = Size::new(width - width % block.width, height - height % block.height);
    (filled.area() > 0).then_some(filled)
}
