//! The legend of an image: all that its file says besides the cells.

use super::Pixels;
use crate::engine::Size;

#[derive(Clone)]
pub struct Image {
    pub format: Format,
    pub pixels: Pixels,
    /// The bits of a sample or an index in the file. In memory, 2 to 7 take a byte.
    pub depth: u8,
    /// What else there is to keep, in the form that a PNG keeps it.
    pub chunks: Vec<Chunk>,
    /// The comments of a Netpbm header, a line each.
    pub comments: Vec<u8>,
    /// The size of the blocks in which a JPEG was coded.
    pub jpeg_block: Option<Size>,
    /// Whether a JPEG also holds a map of its brightness or depth, which is not read.
    pub has_gain_map: bool,
    /// Whether the file holds inks, of which the cells give only the colours.
    pub was_cmyk: bool,
}

impl Image {
    pub fn new(format: Format, pixels: Pixels, depth: u8) -> Self {
        Self {
            format,
            pixels,
            depth,
            chunks: Vec::new(),
            comments: Vec::new(),
            jpeg_block: None,
            has_gain_map: false,
            was_cmyk: false,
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
    Npy,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["PNG", "PBM", "PGM", "PPM", "JPEG", "GIF", "BMP", "WebP", "TIFF", ".npy"][self as usize]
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
