//! What the samples of a TIFF mean.

use super::{page::Page, tag};
use crate::files::{
    error::{Error, Result},
    metadata,
    numbers::{Kind, Scalar},
    raster::{
        Legend, More, Numbers, Raster,
        cells::{self, Cells},
        image::{Format, Image},
        pixels::{Colour, OPAQUE, Pixels, WIDEN},
    },
    source::Source,
};

pub struct Model {
    colours: Colours,
    alpha: Option<Alpha>,
}

#[derive(PartialEq)]
enum Colours {
    /// Measurements, and no picture.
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
    is_premultiplied: bool,
}

impl Colours {
    fn channels(&self) -> usize {
        match self {
            Self::Rgb => 3,
            Self::Cmyk => 4,
            _ => 1,
        }
    }
}

impl Model {
    pub fn of(source: &mut dyn Source, page: &Page) -> Result<Self> {
        let refuse =
            |what: &str| Err(Error::Unsupported(format!("{what} is not read; convert it to RGB")));
        let is_jpeg = page.directory.number(tag::COMPRESSION) == Some(7);
        let mut colours = match page.directory.number(tag::PHOTOMETRIC).unwrap_or(1) {
            0 | 1 | 2 | 5 if page.kind != Kind::Unsigned || page.depth > 16 => Colours::Numbers,
            0 => Colours::WhiteIsZero,
            1 => Colours::Grey,
            2 => Colours::Rgb,
            3 if page.depth <= 16 => Colours::Palette(palette(source, page)?),
            5 => Colours::Cmyk,
            6 if is_jpeg && !page.is_planar => Colours::Rgb,
            6 => return refuse("YCbCr that is planar or not JPEG"),
            8..=10 => return refuse("Lab colour"),
            32803 | 34892 => return refuse("a camera's raw data"),
            other => return refuse(&format!("colour model {other}")),
        };
        if page.channels < colours.channels() {
            return Err(Error::malformed("it has too few channels for its colours"));
        }
        let (extras, first) =
            (page.directory.numbers(source, tag::EXTRA_SAMPLES)?, colours.channels());
        let alpha = match extras
            .iter()
            .take(page.channels - first)
            .position(|extra| matches!(extra, 1 | 2))
        {
            Some(index) => {
                Some(Alpha { channel: first + index, is_premultiplied: extras[index] == 1 })
            }
            // Old writers do not declare theirs.
            None => (extras.is_empty() && page.channels == first + 1)
                .then_some(Alpha { channel: first, is_premultiplied: false }),
        };
        // That is how the bands of a satellite's raster are stored, and none may be dropped.
        if matches!(colours, Colours::Grey | Colours::WhiteIsZero)
            && page.channels > 1 + usize::from(alpha.is_some())
        {
            colours = Colours::Numbers;
        }
        Ok(Self { colours, alpha })
    }

    pub fn interpret(self, source: &mut dyn Source, page: &Page, cells: Cells) -> Result<Raster> {
        if self.colours == Colours::Numbers {
            let scalar = Scalar::new(page.kind, page.sample_len(), false)
                .expect("a depth that the page admitted");
            return Ok(Raster::new(
                Legend::Numbers(Numbers {
                    scalar,
                    has_channel_axis: page.channels > 1,
                    format: Some(Format::Tiff),
                }),
                cells,
            ));
        }
        let has_more = page.channels > self.colours.channels() + usize::from(self.alpha.is_some());
        let (pixels, depth, cells) = match self.as_stored(page) {
            Some(pixels) => (pixels, page.depth as u8, cells),
            None => self.convert(page, &cells)?,
        };
        let mut image = Image::new(Format::Tiff, pixels, depth);
        let (profile, xmp) = (
            page.directory.bytes(source, tag::ICC_PROFILE)?,
            page.directory.bytes(source, tag::XMP)?,
        );
        let orientation = metadata::keep(&mut image, Some(profile), None, Some(xmp))?;
        Ok(Raster {
            orientation,
            more: has_more.then_some(More::Channels),
            ..Raster::of_image(image, cells)
        })
    }

    /// What the cells mean, if they can stay as they are.
    fn as_stored(&self, page: &Page) -> Option<Pixels> {
        if page.depth > 8 || page.channels > 1 {
            let is_plain = matches!(self.colours, Colours::Grey | Colours::Rgb)
                && page.channels
                    == self.colours.channels()
                        + usize::from(self.alpha.is_some_and(|it| !it.is_premultiplied));
            return (is_plain && page.depth == 8).then(|| Pixels::samples(page.channels, 8));
        }
        let max = (1 << page.depth) - 1;
        let grey = |level: u16| [level, level, level, OPAQUE];
        Some(match &self.colours {
            Colours::Palette(colours) => Pixels::Palette(colours.clone()),
            Colours::WhiteIsZero => Pixels::Palette(
                (0..=max)
                    .rev()
                    .map(|sample| grey(rescale(sample, u16::MAX.into(), max) as u16))
                    .collect(),
            ),
            _ => Pixels::samples(1, page.depth as u8),
        })
    }

    /// To grey or RGB, with straight alpha.
    fn convert(&self, page: &Page, stored: &Cells) -> Result<(Pixels, u8, Cells)> {
        let stored_max = (1 << page.depth) - 1;
        let max =
            if matches!(self.colours, Colours::Palette(_)) { u16::MAX.into() } else { stored_max };
        let shades =
            if matches!(self.colours, Colours::Grey | Colours::WhiteIsZero) { 1 } else { 3 };
        let (channels, len) =
            (shades + usize::from(self.alpha.is_some()), if max > 255 { 2 } else { 1 });
        let mut cells = cells::blank(cells::cell_for(channels, 8 * len as u8), page.size)?;
        let stored_cells = stored.bytes().chunks(stored.cell().bytes_for(1));
        for (target, cell) in cells.bytes_mut().chunks_mut(channels * len).zip(stored_cells) {
            let sample = |channel: usize| match page.sample_len() {
                1 => u32::from(cell[channel]),
                _ => u16::from_le_bytes([cell[2 * channel], cell[2 * channel + 1]]).into(),
            };
            let straight = |channel| match self.alpha {
                Some(Alpha { channel: alpha, is_premultiplied: true }) if sample(alpha) > 0 => {
                    rescale(sample(channel), stored_max, sample(alpha)).min(stored_max)
                }
                _ => sample(channel),
            };
            for (channel, target) in target.chunks_mut(len).enumerate() {
                let level = match (&self.colours, self.alpha) {
                    (_, Some(alpha)) if channel == shades => {
                        rescale(sample(alpha.channel), max, stored_max)
                    }
                    (Colours::WhiteIsZero, _) => max - straight(0),
                    (Colours::Cmyk, _) => rescale(max - straight(channel), max - straight(3), max),
                    (Colours::Palette(colours), _) => colours[sample(0) as usize][channel].into(),
                    _ => straight(channel),
                };
                target.copy_from_slice(&level.to_be_bytes()[4 - len..]);
            }
        }
        Ok((Pixels::Samples { channels, max: max as u16, key: None }, 8 * len as u8, cells))
    }
}

/// `sample * times / over`, rounded.
fn rescale(sample: u32, times: u32, over: u32) -> u32 {
    (sample * times + over / 2) / over
}

fn palette(source: &mut dyn Source, page: &Page) -> Result<Vec<Colour>> {
    let (map, len) = (page.directory.numbers(source, tag::COLOUR_MAP)?, 1 << page.depth);
    if map.len() / 3 < len {
        return Err(Error::malformed("its palette is missing or too short"));
    }
    // Some writers widen 8-bit colours by 256, which leaves white a little short, and some not at all.
    let (is_shifted, is_narrow) =
        (map.iter().all(|level| level % 256 == 0), map.iter().all(|&level| level < 256));
    let level = |index: usize, channel: usize| match map[channel * (map.len() / 3) + index] as u16 {
        level if is_shifted => level / 256 * WIDEN,
        level if is_narrow => level * WIDEN,
        level => level,
    };
    Ok((0..len).map(|index| [level(index, 0), level(index, 1), level(index, 2), OPAQUE]).collect())
}
