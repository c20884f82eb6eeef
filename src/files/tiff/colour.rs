//! What the samples of a TIFF mean, and turning them into grey or RGB where they are anything else.

use super::{
    page::Page,
    tag::{self, photometric},
};
use crate::files::{
    Flaw, Result, Stream, Unsupported,
    metadata::{self, resolution},
    numbers::{Kind, Scalar},
    raster::{
        Cells, Colour, Format, Image, Legend, More, Numbers, OPAQUE, Pixels, Raster, WIDEN, cells,
        rescale,
    },
};

/// Deeper samples are measurements, as are signed and floating-point ones.
const DEEPEST_COLOUR: usize = 16;

pub struct Model {
    colours: Colours,
    alpha: Option<Alpha>,
}

#[derive(PartialEq)]
enum Colours {
    /// The samples are measurements, and make no picture.
    Numbers,
    Grey,
    WhiteIsZero,
    Rgb,
    Cmyk,
    Palette(Vec<Colour>),
}

#[derive(Clone, Copy)]
struct Alpha {
    channel: usize,
    /// Whether the colours have been multiplied by it, which TIFF calls "associated".
    is_premultiplied: bool,
}

impl Colours {
    fn of(stream: &mut dyn Stream, page: &Page) -> Result<Self> {
        use photometric::*;
        let is_measured = page.kind != Kind::Unsigned || page.depth > DEEPEST_COLOUR;
        let is_jpeg = page.directory.number(tag::COMPRESSION) == Some(tag::JPEG_COMPRESSION);
        Ok(match page.directory.number(tag::PHOTOMETRIC).unwrap_or(BLACK_IS_ZERO) {
            WHITE_IS_ZERO | BLACK_IS_ZERO | RGB | CMYK if is_measured => Self::Numbers,
            WHITE_IS_ZERO => Self::WhiteIsZero,
            BLACK_IS_ZERO => Self::Grey,
            RGB => Self::Rgb,
            PALETTE if page.depth <= DEEPEST_COLOUR => Self::Palette(palette(stream, page)?),
            CMYK => Self::Cmyk,
            // The JPEG decoder turns it into RGB.
            YCBCR if is_jpeg && !page.is_planar => Self::Rgb,
            photometric => return Err(Unsupported::Colours { photometric }.into()),
        })
    }

    fn channels(&self) -> usize {
        match self {
            Self::Rgb => 3,
            Self::Cmyk => 4,
            _ => 1,
        }
    }

    fn is_grey(&self) -> bool {
        matches!(self, Self::Grey | Self::WhiteIsZero)
    }
}

impl Alpha {
    /// Looks among the channels from `first` on, which follow those of the colour.
    fn find(stream: &mut dyn Stream, page: &Page, first: usize) -> Result<Option<Self>> {
        const PREMULTIPLIED: u64 = 1;
        const STRAIGHT: u64 = 2;
        let extras = page.directory.numbers(stream, tag::EXTRA_SAMPLES)?;
        for (channel, &extra) in (first..page.channels).zip(&extras) {
            if matches!(extra, PREMULTIPLIED | STRAIGHT) {
                return Ok(Some(Self { channel, is_premultiplied: extra == PREMULTIPLIED }));
            }
        }
        // Old writers add a channel for alpha, and do not declare it.
        let is_undeclared = extras.is_empty() && page.channels == first + 1;
        Ok(is_undeclared.then_some(Self { channel: first, is_premultiplied: false }))
    }
}

impl Model {
    pub fn of(stream: &mut dyn Stream, page: &Page) -> Result<Self> {
        let colours = Colours::of(stream, page)?;
        if page.channels < colours.channels() {
            return Err(Flaw::TooFewChannels.into());
        }
        let mut model = Self { alpha: Alpha::find(stream, page, colours.channels())?, colours };
        // A satellite's bands are stored as grey with extra channels, and none may be dropped.
        if model.colours.is_grey() && page.channels > model.channels() {
            model.colours = Colours::Numbers;
        }
        Ok(model)
    }

    /// The channels that have a meaning.
    fn channels(&self) -> usize {
        self.colours.channels() + usize::from(self.alpha.is_some())
    }

    pub fn interpret(self, stream: &mut dyn Stream, page: &Page, cells: Cells) -> Result<Raster> {
        if self.colours == Colours::Numbers {
            let scalar =
                Scalar::new(page.kind, page.sample_len(), false).expect("an admitted depth");
            let (has_channel_axis, format) = (page.channels > 1, Some(Format::Tiff));
            let numbers = Numbers { scalar, has_channel_axis, format };
            return Ok(Raster::new(Legend::Numbers(numbers), cells));
        }
        let (mut image, cells) = match self.as_stored(page) {
            Some(pixels) => (Image::new(Format::Tiff, pixels, page.depth as u8), cells),
            None => self.convert(page, &cells)?,
        };
        image.was_cmyk = self.colours == Colours::Cmyk;
        image.chunks.extend(resolution::in_directory(stream, &page.directory));
        let profile = page.directory.bytes(stream, tag::ICC_PROFILE)?;
        let xmp = page.directory.bytes(stream, tag::XMP)?;
        let orientation = metadata::keep(&mut image, Some(profile), None, Some(xmp))?;
        let more = (page.channels > self.channels()).then_some(More::Channels);
        Ok(Raster { orientation, more, ..Raster::of_image(image, cells) })
    }

    /// Says what the cells mean, if they can stay as they are.
    fn as_stored(&self, page: &Page) -> Option<Pixels> {
        let is_small = page.channels == 1 && page.depth <= 8;
        let is_premultiplied = self.alpha.is_some_and(|alpha| alpha.is_premultiplied);
        let is_plain = page.depth == 8 && page.channels == self.channels() && !is_premultiplied;
        match &self.colours {
            Colours::Grey | Colours::Rgb if is_small || is_plain => {
                Some(Pixels::samples(page.channels, page.depth as u8))
            }
            Colours::Palette(colours) if is_small => Some(Pixels::Palette(colours.clone())),
            Colours::WhiteIsZero if is_small => {
                let max = (1 << page.depth) - 1;
                let levels = (0..=max).rev().map(|sample| rescale(sample, max, 65535) as u16);
                Some(Pixels::Palette(levels.map(|it| [it, it, it, OPAQUE]).collect()))
            }
            _ => None,
        }
    }

    /// Makes grey or RGB of the cells, with alpha that is not premultiplied.
    fn convert(&self, page: &Page, stored: &Cells) -> Result<(Image, Cells)> {
        let stored_max = (1 << page.depth) - 1;
        let max = if matches!(self.colours, Colours::Palette(_)) { 65535 } else { stored_max };
        let shades = if self.colours.is_grey() { 1 } else { 3 };
        let channels = shades + usize::from(self.alpha.is_some());
        let (depth, len) = if max > 255 { (16, 2) } else { (8, 1) };
        let mut cells = cells::blank(cells::cell_for(channels, depth), page.size)?;
        let stored_cells = stored.bytes().chunks(stored.cell().bytes_for(1));
        for (target, cell) in cells.bytes_mut().chunks_mut(channels * len).zip(stored_cells) {
            let sample = |channel: usize| match page.sample_len() {
                1 => u32::from(cell[channel]),
                _ => u16::from_le_bytes([cell[2 * channel], cell[2 * channel + 1]]).into(),
            };
            let straight = |channel| match self.alpha {
                Some(Alpha { channel: alpha, is_premultiplied: true }) if sample(alpha) > 0 => {
                    rescale(sample(channel), sample(alpha), stored_max).min(stored_max)
                }
                _ => sample(channel),
            };
            for (channel, target) in target.chunks_mut(len).enumerate() {
                let level = match (&self.colours, self.alpha) {
                    (_, Some(alpha)) if channel == shades => {
                        rescale(sample(alpha.channel), stored_max, max)
                    }
                    (Colours::WhiteIsZero, _) => max - straight(0),
                    // Each ink takes its share of the light that the black ink leaves, as in libtiff.
                    (Colours::Cmyk, _) => rescale(max - straight(channel), max, max - straight(3)),
                    (Colours::Palette(colours), _) => colours[sample(0) as usize][channel].into(),
                    _ => straight(channel),
                };
                target.copy_from_slice(&level.to_be_bytes()[4 - len..]);
            }
        }
        let pixels = Pixels::Samples { channels, max: max as u16, key: None };
        Ok((Image::new(Format::Tiff, pixels, depth), cells))
    }
}

/// A colour map has all the reds, then all the greens, and then all the blues, in 16 bits.
fn palette(stream: &mut dyn Stream, page: &Page) -> Result<Vec<Colour>> {
    /// Some writers make 16 bits of an 8-bit level by adding a zero byte, which is this factor.
    const SHIFT: u16 = 1 << 8;
    let map = page.directory.numbers(stream, tag::COLOUR_MAP)?;
    let mut map = Vec::from_iter(map.into_iter().map(|level| level as u16));
    let (entries, needed) = (map.len() / 3, 1 << page.depth);
    if entries < needed {
        return Err(Flaw::ShortColourMap.into());
    }
    if map.iter().all(|level| level % SHIFT == 0) {
        // Taken at its word, such a map would have no true white.
        map.iter_mut().for_each(|level| *level = *level / SHIFT * WIDEN);
    } else if map.iter().all(|&level| level < SHIFT) {
        // Others leave the levels in 8 bits. libtiff makes the same guess.
        map.iter_mut().for_each(|level| *level *= WIDEN);
    }
    Ok((0..needed).map(|at| [map[at], map[entries + at], map[2 * entries + at], OPAQUE]).collect())
}
