//! TIFF. Grey and palette images go through the `tiff` crate directly: `image` spreads bits to
//! bytes and refuses the rest of them.

use std::io::{Cursor, Read, Seek};

use ::tiff::{
    ColorType,
    decoder::{Decoder, Limits},
    tags::{ByteOrder, Tag},
};
use image::codecs::tiff::TiffDecoder;

use super::{
    decoder::decode,
    error::{Error, Result},
    samples,
    source::{Limit, Source},
};
use crate::{
    Transform,
    raster::{
        Raster, cells,
        image::{Format, Image},
        pixels::{self, Colour, OPAQUE, Pixels, WIDEN},
    },
};

const BLACK_IS_ZERO: u16 = 1;
const PALETTE: u16 = 3;
const LOW_BIT_FIRST: u16 = 2;

pub fn read(source: &mut dyn Source, limit: Limit) -> Result<Raster> {
    let mut tags = Decoder::new(&mut *source)?;
    let (width, height) = tags.dimensions()?;
    let size = limit.admit(width.into(), height.into())?;
    let (repairs, has_more) = (Repairs::of(&mut tags)?, tags.more_images());
    let orientation = tags
        .find_tag_unsigned(Tag::Orientation)?
        .and_then(Transform::from_exif)
        .unwrap_or_default();
    let formats = tags.find_tag_unsigned_vec::<u16>(Tag::SampleFormat)?.unwrap_or_default();
    if formats.iter().any(|&it| it != 1) {
        return Err(Error::Unsupported("signed and floating-point samples are not read".into()));
    }
    let interleaved = tags.find_tag_unsigned::<u16>(Tag::PlanarConfiguration)? != Some(2);

    let mut bytes = Vec::new();
    source.rewind()?;
    source.read_to_end(&mut bytes)?;
    repairs.apply(&mut bytes).ok_or(Error::CutOff)?;
    let mut decoder = Decoder::new(Cursor::new(&bytes))?.with_limits(Limits::unlimited());
    let (channels, depth) = match decoder.colortype()? {
        ColorType::Gray(depth @ (1 | 2 | 4 | 8 | 16)) => (1, depth),
        ColorType::Multiband { bit_depth: depth @ (8 | 16), num_samples: 2 } if interleaved => {
            (2, depth)
        }
        _ => {
            let raster = decode(TiffDecoder::new(Cursor::new(&bytes))?, Format::Tiff, limit)?;
            return Ok(raster.followed_by_more(has_more));
        }
    };

    let mut cells = samples::from_packed_rows(channels, depth, size, |rows| {
        Ok(decoder.read_image_bytes(rows)?)
    })?;
    if depth == 16 {
        samples::to_big_endian(cells.bytes_mut());
    }
    let pixels = match repairs.palette {
        Some(colours) if depth <= 8 && channels == 1 && colours.len() == 1 << depth => {
            Pixels::Palette(colours)
        }
        Some(_) => return Err(Error::Unsupported("this kind of palette is not read".into())),
        None => Pixels::samples(channels, depth),
    };
    let mut image = Image { has_more, orientation, ..Image::new(Format::Tiff, pixels, depth) };
    // No other palette has 16-bit colours, so these become samples.
    if matches!(&image.pixels, Pixels::Palette(it) if it.as_flattened().iter().any(|level| level % WIDEN != 0))
    {
        let samples = Pixels::samples(3, 16);
        cells = pixels::convert(&cells.view(), &image.pixels, &samples, cells::cell_for(3, 16))?;
        (image.pixels, image.depth) = (samples, 16);
    }
    Ok(Raster::of_image(image, cells))
}

/// Two things that the crate cannot read become, in a copy of the file, things that it can.
struct Repairs {
    /// It refuses a palette, so the indices are declared to be grey levels.
    palette: Option<Vec<Colour>>,
    directory: usize,
    big_endian: bool,
    /// It ignores the fill order of fax files, so the bits of these ranges are reversed.
    backwards: Vec<(usize, usize)>,
}

impl Repairs {
    fn of(tags: &mut Decoder<impl Read + Seek>) -> Result<Self> {
        let mut palette = None;
        if tags.get_tag_unsigned::<u16>(Tag::PhotometricInterpretation)? == PALETTE {
            let map = tags.get_tag_u16_vec(Tag::ColorMap)?;
            // Some writers widen 8-bit colours by 256, which leaves white a little short.
            let shifted = map.iter().all(|level| level % 256 == 0);
            let level = |index: usize, channel: usize| {
                let level = map[channel * (map.len() / 3) + index];
                if shifted { level / 256 * WIDEN } else { level }
            };
            palette = Some(
                (0..map.len() / 3)
                    .map(|i| [level(i, 0), level(i, 1), level(i, 2), OPAQUE])
                    .collect(),
            );
        }
        let mut backwards = Vec::new();
        if tags.find_tag_unsigned(Tag::FillOrder)? == Some(LOW_BIT_FIRST) {
            for pair in
                [[Tag::StripOffsets, Tag::StripByteCounts], [Tag::TileOffsets, Tag::TileByteCounts]]
            {
                let [starts, lens] = pair.map(|tag| tags.find_tag_unsigned_vec::<usize>(tag));
                backwards.extend(starts?.into_iter().flatten().zip(lens?.into_iter().flatten()));
            }
        }
        let directory =
            tags.ifd_pointer().ok_or_else(|| Error::malformed("it has no image"))?.0 as usize;
        Ok(Self {
            palette,
            directory,
            big_endian: tags.byte_order() == ByteOrder::BigEndian,
            backwards,
        })
    }

    fn apply(&self, file: &mut [u8]) -> Option<()> {
        for &(start, len) in &self.backwards {
            file.get_mut(start..)?
                .get_mut(..len)?
                .iter_mut()
                .for_each(|byte| *byte = byte.reverse_bits());
        }
        if self.palette.is_some() {
            let short = if self.big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
            // BigTIFF has wider counts and offsets.
            let (first, len, value) =
                if file.get(2..4)? == short(43) { (8, 20, 12) } else { (2, 12, 8) };
            let mut entries = file.get_mut(self.directory + first..)?.chunks_exact_mut(len);
            let entry = entries
                .find(|entry| entry.starts_with(&short(Tag::PhotometricInterpretation.to_u16())))?;
            entry[value..][..2].copy_from_slice(&short(BLACK_IS_ZERO));
        }
        Some(())
    }
}
