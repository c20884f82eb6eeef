//! The ways in which a file can break the rules of its format.

use std::io;

use crate::{
    engine::{Point, Size},
    files::raster::Split,
};

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    // These say where another flaw is.
    #[error("line {0}: {1}")]
    InLine(usize, Box<Flaw>),
    #[error("row {row}, column {column}: {1}", row = .0.y + 1, column = .0.x + 1)]
    InCell(Point, Box<Flaw>),

    #[error("a grid of {width}×{height} has no cells")]
    NoCells { width: u64, height: u64 },
    #[error("{}", .0.to_string().trim())]
    FoundByDecoder(Box<dyn std::error::Error + Send + Sync>),
    #[error("it is named as an image or an array, but is empty or text")]
    NotAsNamed,

    #[error("it has far too little data for its size")]
    TooFewBlocks,

    // These are flaws of a GIF, a BMP or a PNG.
    #[error("its {0} chunk has a wrong checksum")]
    BadChecksum(String),
    #[error("it has no frame")]
    NoFrame,
    #[error("its first frame is not the whole image")]
    PartialFirstFrame,
    #[error("it has no valid palette")]
    NoPalette,
    #[error("it is neither an image nor a .npy file")]
    NoImage,
    #[error("the index is beyond the palette of {0}")]
    BeyondPalette(usize),

    // These are flaws of Netpbm.
    #[error("expected {what}, not '{}'", found.escape_ascii())]
    Expected { what: &'static str, found: u8 },
    #[error("expected a blank after the header")]
    NoBlankAfterHeader,
    #[error("the maximum must be from 1 to 65535")]
    BadMaximum,
    #[error("{} is above the maximum, {max}", sample.map_or("a sample".into(), |it| it.to_string()))]
    AboveMaximum { sample: Option<u64>, max: u16 },
    #[error("the file is cut off")]
    NumberMissing,
    #[error("the file is cut off: its pixels need {needed} bytes, and have {left}")]
    PixelsMissing { needed: u128, left: u128 },
    #[error("more follows than the {0} pixels that the header declares")]
    MoreThanItsPixels(Size),

    // These are flaws of `.npy`.
    #[error("its header is not valid, or is Python 2's; if NumPy loads it, save it again")]
    BadArrayHeader,
    #[error("more follows than its header declares")]
    MoreThanItsArray,

    // These are flaws of a TIFF.
    #[error("it has too few channels for its colours")]
    TooFewChannels,
    #[error("its palette is missing or too short")]
    ShortColourMap,
    #[error("the width of its tiles is no multiple of 16")]
    BadTileWidth,
    #[error("it lists too few strips or tiles")]
    TooFewPieces,
    #[error("a strip or tile has too few pixels")]
    ShortPiece,
    #[error("a strip or tile is damaged: {0}")]
    DamagedPiece(io::Error),

    // These are flaws of text.
    #[error(
        "line {line}, column {column}: this is not text in UTF-8, nor in UTF-16 with a byte-order mark \
         (save it as UTF-8), nor a PNG, Netpbm, JPEG, GIF, BMP, WebP or TIFF image, nor .npy"
    )]
    NotText { line: usize, column: usize },
    #[error("it is empty")]
    Empty,
    #[error(transparent)]
    Ragged(Ragged),
    #[error("{0:?} is not a number")]
    NotANumber(String),
}

/// A line of text that has `count` cells, where the first has `width`.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "line {line} {}, but line {first_line} has {width}; every row needs the same number of {}{}",
    if *is_blank { "is blank".into() } else { format!("has {count}") },
    name_of_cells(*split),
    if *has_title { format!("; what stands above line {line} looks like a title, so try without it") } else { String::new() }
)]
pub struct Ragged {
    pub split: Split,
    pub line: usize,
    pub count: usize,
    pub is_blank: bool,
    pub first_line: usize,
    pub width: usize,
    /// Whether the lines above this one are all that keeps the text from being a grid.
    pub has_title: bool,
}

fn name_of_cells(split: Split) -> &'static str {
    match split {
        Split::Chars => "characters (spaces count)",
        Split::Fields('\t') => "fields between tabs",
        Split::Fields(';') => "fields between semicolons",
        Split::Fields(',') => "fields between commas",
        Split::Fields(' ') => "fields between spaces",
        Split::Fields(_) => "fields",
    }
}
