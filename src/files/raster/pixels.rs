//! From stored pixels to colours, and back.

use std::array;

use foldhash::HashMap;

use super::cells::{self, Cells, OutOfMemory};
use crate::engine::kernel::{CellSize, PlaneRef};

/// Red, green, blue and alpha, in 16 bits.
pub type Colour = [u16; 4];

pub const OPAQUE: u16 = u16::MAX;
pub const BLACK: Colour = [0, 0, 0, OPAQUE];
pub const WHITE: Colour = [u16::MAX; 4];
/// What every fully transparent pixel counts as.
pub const CLEAR: Colour = [0; 4];
/// A 16-bit sample is this many times the same 8-bit one.
pub const WIDEN: u16 = 257;

/// How many cells are turned into colours at a time.
const RUN: usize = 1024;

/// What the cells of an image mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pixels {
    Palette(Vec<Colour>),
    /// Grey, grey and alpha, RGB or RGBA, from 0 to `max`; big-endian where that is over 255.
    Samples {
        channels: usize,
        max: u16,
        /// The samples of the one colour that is transparent.
        key: Option<[u16; 3]>,
    },
}

impl Pixels {
    /// Samples that use all of `depth` bits.
    pub fn samples(channels: usize, depth: u8) -> Self {
        Self::Samples { channels, max: u16::MAX >> (16 - depth), key: None }
    }

    /// From 8-bit RGB entries, and alphas for the first of them.
    pub fn palette(rgb: &[u8], alphas: &[u8]) -> Self {
        let alphas = alphas.iter().chain(std::iter::repeat(&u8::MAX));
        let colour =
            |(&[r, g, b], &a): (&[u8; 3], &u8)| [r, g, b, a].map(|it| u16::from(it) * WIDEN);
        Self::Palette(rgb.as_chunks().0.iter().zip(alphas).map(colour).collect())
    }

    pub fn channels(&self) -> usize {
        match *self {
            Self::Palette(_) => 1,
            Self::Samples { channels, .. } => channels,
        }
    }

    pub fn is_grey(&self) -> bool {
        matches!(self, Self::Samples { channels: ..3, .. })
    }

    pub fn can_be_transparent(&self) -> bool {
        match self {
            Self::Palette(colours) => colours.iter().any(|colour| colour[3] != OPAQUE),
            Self::Samples { channels, key, .. } => key.is_some() || channels % 2 == 0,
        }
    }
}

/// Reads cells as colours.
pub struct Decoder {
    cell: CellSize,
    channels: usize,
    /// For cells of a byte or less: the colour of each value.
    table: [Colour; 256],
    /// For wider cells: each sample on the 16-bit scale, unless that is a plain multiple.
    levels: Option<Vec<u16>>,
    key: Option<Colour>,
}

impl Decoder {
    pub fn new(pixels: &Pixels, cell: CellSize) -> Self {
        let mut decoder = Self {
            cell,
            channels: pixels.channels(),
            table: [CLEAR; 256],
            levels: None,
            key: None,
        };
        match *pixels {
            Pixels::Palette(ref colours) => {
                decoder.table = array::from_fn(|index| {
                    decoder.visible(colours.get(index).map_or(CLEAR, |it| *it))
                });
            }
            Pixels::Samples { max, key, .. } => {
                let level = |sample: u16| {
                    ((u32::from(sample.min(max)) * 65535 + u32::from(max / 2)) / u32::from(max))
                        as u16
                };
                decoder.levels =
                    (max != 255 && max != u16::MAX).then(|| (0..=max).map(level).collect());
                decoder.key = key.map(|[r, g, b]| [level(r), level(g), level(b), OPAQUE]);
                let grey = |level| decoder.visible([level, level, level, OPAQUE]);
                decoder.table = array::from_fn(|sample| grey(level(sample as u16)));
            }
        }
        decoder
    }

    #[inline]
    fn visible(&self, colour: Colour) -> Colour {
        if colour[3] == 0 || Some(colour) == self.key { CLEAR } else { colour }
    }

    /// The colour of each value, if cells are a byte or less.
    pub fn table(&self) -> Option<&[Colour; 256]> {
        (self.cell.bits() <= 8).then_some(&self.table)
    }

    /// Fills `colours` from the first cells of `row`.
    pub fn decode(&self, row: &[u8], colours: &mut [Colour]) {
        match (self.cell, self.channels) {
            (CellSize::BIT, _) => {
                for (x, colour) in colours.iter_mut().enumerate() {
                    *colour = self.table[usize::from(row[x / 8] >> (7 - x % 8) & 1)];
                }
            }
            (CellSize::BYTES1, _) => {
                colours
                    .iter_mut()
                    .zip(row)
                    .for_each(|(colour, &cell)| *colour = self.table[usize::from(cell)]);
            }
            (CellSize::BYTES2, 1) => self.decode_samples::<1, 2>(row, colours),
            (CellSize::BYTES2, _) => self.decode_samples::<2, 1>(row, colours),
            (CellSize::BYTES3, _) => self.decode_samples::<3, 1>(row, colours),
            (CellSize::BYTES4, 2) => self.decode_samples::<2, 2>(row, colours),
            (CellSize::BYTES4, _) => self.decode_samples::<4, 1>(row, colours),
            (CellSize::BYTES6, _) => self.decode_samples::<3, 2>(row, colours),
            _ => self.decode_samples::<4, 2>(row, colours),
        }
    }

    fn decode_samples<const CHANNELS: usize, const BYTES: usize>(
        &self,
        row: &[u8],
        colours: &mut [Colour],
    ) {
        let level = |bytes: [u8; BYTES]| match &self.levels {
            // A byte twice over is that byte on the 16-bit scale.
            None => u16::from_be_bytes([bytes[0], bytes[BYTES - 1]]),
            Some(levels) => {
                levels[bytes.iter().fold(0, |sample, &byte| sample << 8 | usize::from(byte))]
            }
        };
        for (colour, cell) in colours.iter_mut().zip(row.as_chunks().0.as_chunks::<CHANNELS>().0) {
            let channel = |i: usize| level(cell[if CHANNELS < 3 { 0 } else { i }]);
            let alpha = if CHANNELS.is_multiple_of(2) { level(cell[CHANNELS - 1]) } else { OPAQUE };
            *colour = self.visible([channel(0), channel(1), channel(2), alpha]);
        }
    }

    /// Shows `visit` the colours of a grid, a run at a time in reading order, with the place of
    /// each run, for as long as it returns true.
    pub fn each_run(
        &self,
        grid: &PlaneRef,
        mut visit: impl FnMut((usize, usize), &[Colour]) -> bool,
    ) {
        let mut colours = [CLEAR; RUN];
        for (y, row) in grid.rows().enumerate() {
            for x in (0..grid.width()).step_by(RUN) {
                let run = &mut colours[..RUN.min(grid.width() - x)];
                self.decode(&row[self.cell.bytes_for(x)..], run);
                if !visit((x, y), run) {
                    return;
                }
            }
        }
    }
}

/// Writes colours as cells. It must be able to hold each of them exactly.
struct Encoder {
    cell: CellSize,
    channels: usize,
    indices: Option<HashMap<Colour, u8>>,
}

impl Encoder {
    fn new(pixels: &Pixels, cell: CellSize) -> Self {
        let indices = match pixels {
            Pixels::Palette(colours) => Some(colours.iter().copied().zip(0..=u8::MAX).collect()),
            Pixels::Samples { .. } => None,
        };
        Self { cell, channels: pixels.channels(), indices }
    }

    /// For cells of a byte or less.
    fn value(&self, colour: &Colour) -> u8 {
        match &self.indices {
            Some(indices) => indices.get(colour).copied().unwrap_or(0),
            None => (colour[0] >> (16 - self.cell.bits())) as u8,
        }
    }

    /// `row` must be zeros.
    fn encode(&self, colours: &[Colour], row: &mut [u8]) {
        if self.cell.bits() <= 8 {
            let mut last = (colours[0], self.value(&colours[0]));
            for (x, colour) in colours.iter().enumerate() {
                if *colour != last.0 {
                    last = (*colour, self.value(colour));
                }
                match self.cell {
                    CellSize::BIT => row[x / 8] |= last.1 << (7 - x % 8),
                    _ => row[x] = last.1,
                }
            }
            return;
        }
        match (self.channels, self.cell.bits() / self.channels) {
            (1, _) => encode_samples::<1, 2>([0], colours, row),
            (2, 8) => encode_samples::<2, 1>([0, 3], colours, row),
            (2, _) => encode_samples::<2, 2>([0, 3], colours, row),
            (3, 8) => encode_samples::<3, 1>([0, 1, 2], colours, row),
            (3, _) => encode_samples::<3, 2>([0, 1, 2], colours, row),
            (_, 8) => encode_samples::<4, 1>([0, 1, 2, 3], colours, row),
            (_, _) => encode_samples::<4, 2>([0, 1, 2, 3], colours, row),
        }
    }
}

#[inline]
fn encode_samples<const CHANNELS: usize, const BYTES: usize>(
    kept: [usize; CHANNELS],
    colours: &[Colour],
    row: &mut [u8],
) {
    for (cell, colour) in row.as_chunks_mut::<BYTES>().0.as_chunks_mut().0.iter_mut().zip(colours) {
        *cell = kept.map(|channel| array::from_fn(|byte| colour[channel].to_be_bytes()[byte]));
    }
}

/// The same picture in other cells, which must be able to hold its colours: a palette, or samples
/// that use all their bits.
pub fn convert(
    grid: &PlaneRef,
    from: &Pixels,
    to: &Pixels,
    cell: CellSize,
) -> Result<Cells, OutOfMemory> {
    let (decoder, encoder) = (Decoder::new(from, grid.cell()), Encoder::new(to, cell));
    let mut converted = cells::blank(cell, grid.size())?;
    if let Some(table) = decoder.table().filter(|_| cell == grid.cell()) {
        // A byte maps to a byte, whether it is one cell or eight.
        let value = |cell: u8| encoder.value(&table[usize::from(cell)]);
        let bytes: [u8; 256] = array::from_fn(|byte| match cell {
            CellSize::BIT => (byte as u8 * value(1)) | (!byte as u8 * value(0)),
            _ => value(byte as u8),
        });
        for (y, row) in grid.rows().enumerate() {
            converted
                .row_mut(y)
                .iter_mut()
                .zip(row)
                .for_each(|(to, &from)| *to = bytes[usize::from(from)]);
        }
    } else {
        decoder.each_run(grid, |(x, y), colours| {
            encoder.encode(colours, &mut converted.row_mut(y)[cell.bytes_for(x)..]);
            true
        });
    }
    Ok(converted)
}
