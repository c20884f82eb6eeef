//! The legend of an image: all that its file says besides the cells.

use super::pixels::Pixels;
use crate::Transform;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Pbm,
    Pgm,
    Ppm,
    Jpeg,
    Gif,
    Bmp,
    WebP,
    Tiff,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["PNG", "PBM", "PGM", "PPM", "JPEG", "GIF", "BMP", "WebP", "TIFF"][self as usize]
    }

    pub fn is_netpbm(self) -> bool {
        matches!(self, Self::Pbm | Self::Pgm | Self::Ppm)
    }
}

/// A piece of metadata, as a PNG holds it.
#[derive(Clone)]
pub struct Chunk {
    pub kind: [u8; 4],
    pub data: Vec<u8>,
}

impl Chunk {
    /// A resolution or a scale has a figure for each axis.
    pub fn swap_axes(&mut self) {
        match (&self.kind, &mut self.data[..]) {
            (b"pHYs", [figures @ .., _]) if figures.len() == 8 => figures.rotate_left(4),
            (b"sCAL", [_, figures @ ..]) => {
                let swapped = figures.rsplitn(2, |&byte| byte == 0).collect::<Vec<_>>().join(&0);
                figures.copy_from_slice(&swapped);
            }
            _ => {}
        }
    }
}
