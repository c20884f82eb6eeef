//! Telling drawings, labels and screens from photographs.
//!
//! A photograph that differs from another does so nearly everywhere. A drawing may differ by one stroke, so
//! it is held to stricter rules.

use crate::{
    files::raster::pixels::WIDEN,
    tasks::dupes::thumbnail::{self, Thumbnail},
};

/// A thumbnail is looked at in squares of so many cells a side, in every other row of them.
const SQUARE: usize = 3;
/// A square is flat if its levels span less than this, and holds an edge if they span more than the next.
/// Between them it has the soft shading of a photograph.
const FLAT: f32 = 3.0;
const EDGE: f32 = 40.0;
/// For a picture that spans fewer levels than this, both shrink in proportion.
const BOLD: f32 = 128.0;
/// A picture that is mostly flat needs so many other squares. A line of small print has fewer.
const LEAST_DETAIL: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Photograph,
    Drawing,
    /// There is too little in it to tell a copy from a lookalike.
    Plain,
}

pub fn look_of(thumbnail: &Thumbnail) -> Look {
    let (least, greatest) = thumbnail::range(thumbnail);
    let level = (f32::from(greatest - least) / BOLD).clamp(1.0, WIDEN.into());
    let (mut flat, mut soft, mut edges, width) = (0, 0, 0, thumbnail.width());
    for band in thumbnail.as_slice().chunks_exact(SQUARE * width).step_by(2) {
        for left in (0..=width - SQUARE).step_by(SQUARE) {
            let greens =
                band.chunks(width).flat_map(|row| &row[left..][..SQUARE]).map(|colour| colour[1]);
            let (least, greatest) =
                greens.fold((u16::MAX, 0), |(least, most), it| (least.min(it), most.max(it)));
            match f32::from(greatest - least) / level {
                ..FLAT => flat += 1,
                FLAT..EDGE => soft += 1,
                _ => edges += 1,
            }
        }
    }
    if flat > 3 * (soft + edges) && soft + edges < LEAST_DETAIL {
        Look::Plain
    } else if 3 * flat > 2 * (soft + edges) && edges > soft {
        Look::Drawing
    } else {
        Look::Photograph
    }
}
