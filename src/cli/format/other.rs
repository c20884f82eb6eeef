//! JPEG, GIF, BMP and WebP. `image` decodes them, except where it would turn a palette into RGBA.

use std::io::{Cursor, Read, SeekFrom};

use anyhow::{Context, Result, ensure};
use image::{
    ImageDecoder,
    codecs::{bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder, webp::WebPDecoder},
};

use super::{Format, MaxCells, Source, cut_off, exif, png::Chunk};
use crate::cli::raster::{
    Image, Raster,
    cells::{self, Cells},
    pixels::Pixels,
};

/// The pixels, the orientation, and the metadata that a PNG can keep.
pub fn decode(
    mut decoder: impl ImageDecoder,
    format: Format,
    limit: MaxCells,
) -> Result<(Image, Cells)> {
    let size = admit(&decoder, limit)?;
    decoder.set_limits(image::Limits::no_limits())?;
    let channels = usize::from(decoder.color_type().channel_count());
    let depth = (decoder.color_type().bits_per_pixel() / channels as u16) as u8;
    ensure!(depth <= 16, "floating-point samples are not read; convert it to 16 bits");

    let mut image = Image::new(format, Pixels::samples(channels, depth), depth);
    // A profile names its colour space here. One for CMYK is not true of the decoded pixels.
    let space = if channels < 3 { b"GRAY" } else { b"RGB " };
    if let Some(profile) = decoder.icc_profile()?.filter(|it| it.get(16..20) == Some(space)) {
        image.chunks.push(Chunk::icc_profile(&profile)?);
    }
    image.chunks.extend(decoder.exif_metadata()?.map(|data| Chunk { kind: *b"eXIf", data }));
    image.orientation = match format {
        Format::Tiff => exif::transform(decoder.orientation()?),
        _ => exif::take_orientation(&mut image.chunks),
    };

    let mut cells = cells::blank(cells::cell_for(channels, depth), size)?;
    decoder.read_image(cells.bytes_mut())?;
    if depth == 16 {
        cells::to_big_endian(cells.bytes_mut());
    }
    Ok((image, cells))
}

fn admit(decoder: &impl ImageDecoder, limit: MaxCells) -> Result<(usize, usize)> {
    limit.admit(decoder.dimensions().0.into(), decoder.dimensions().1.into())
}

pub fn read_jpeg(source: &mut dyn Source, limit: MaxCells) -> Result<Raster> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    let decoder = JpegDecoder::new(Cursor::new(&bytes));
    if let Ok(decoder) = &decoder {
        admit(decoder, limit)?;
    }
    // The decoder would fill in what is missing, and say nothing.
    jpeg_end(&bytes).ok_or_else(cut_off)?;
    decode(decoder?, Format::Jpeg, limit).map(|(image, cells)| image.with_cells(cells))
}

/// Finds the end marker. Segments are stepped over, since a thumbnail in one has its own.
fn jpeg_end(mut bytes: &[u8]) -> Option<()> {
    loop {
        bytes = &bytes[bytes.iter().position(|&byte| byte == 0xff)? + 1..];
        match *bytes {
            [0xd9, ..] => return Some(()),
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                bytes = bytes.get(1 + usize::from(u16::from_be_bytes([high, low]))..)?;
            }
            _ => {}
        }
    }
}

pub fn read_webp(source: &mut dyn Source, limit: MaxCells) -> Result<Raster> {
    // The decoder would call a short file corrupt, if it noticed.
    let mut riff = [[0; 4]; 2];
    source.read_exact(riff.as_flattened_mut())?;
    ensure!(
        source.seek(SeekFrom::End(0))? >= 8 + u64::from(u32::from_le_bytes(riff[1]) & !1),
        cut_off()
    );
    source.rewind()?;
    let header = image_webp::WebPDecoder::new(&mut *source)?;
    limit.admit(header.dimensions().0.into(), header.dimensions().1.into())?;
    let has_more = header.num_frames() > 1;
    source.rewind()?;
    let (image, cells) = decode(WebPDecoder::new(source)?, Format::WebP, limit)?;
    Ok(Image { has_more, ..image }.with_cells(cells))
}

pub fn read_gif(source: &mut dyn Source, limit: MaxCells) -> Result<Raster> {
    let mut decoder = gif::Decoder::new(&mut *source)?;
    let screen = (decoder.width(), decoder.height());
    limit.admit(screen.0.into(), screen.1.into())?;
    let frame = decoder.next_frame_info()?.context("it has no frame")?;
    let fills_screen = (frame.left, frame.top, (frame.width, frame.height)) == (0, 0, screen);
    let clear = frame.transparent.map(usize::from);
    let mut cells =
        cells::blank(cells::cell_for(1, 8), limit.admit(frame.width.into(), frame.height.into())?)?;
    let alphas: Vec<_> =
        (0..256).map(|index| if Some(index) == clear { 0 } else { u8::MAX }).collect();
    let mut palette = decoder.palette()?.to_vec();
    decoder.read_into_buffer(cells.bytes_mut())?;
    let has_more = decoder.next_frame_info().is_ok_and(|next| next.is_some());

    let (image, cells) = if fills_screen {
        let used = cells.bytes().iter().copied().max().map_or(0, usize::from) + 1;
        palette.resize(palette.len().max(3 * used), 0);
        (Image::new(Format::Gif, Pixels::palette(&palette, &alphas), 8), cells)
    } else {
        source.rewind()?;
        decode(GifDecoder::new(source)?, Format::Gif, limit)?
    };
    Ok(Image { has_more, ..image }.with_cells(cells))
}

pub fn read_bmp(source: &mut dyn Source, limit: MaxCells) -> Result<Raster> {
    let mut header = Vec::new();
    source.take(34).read_to_end(&mut header)?;
    let field = |at: usize| header.get(at..)?.first_chunk().copied().map(i32::from_le_bytes);
    // Sizes that are too large for the decoder should get our message too.
    let modern = field(14) >= Some(40);
    if let (true, Some(width), Some(height)) = (modern, field(18), field(22)) {
        limit.admit(width.unsigned_abs().into(), height.unsigned_abs().into())?;
    }
    source.rewind()?;
    let decoder = BmpDecoder::new(&mut *source)?;
    let uncompressed = modern && field(30) == Some(0);
    let Some(palette) = decoder.get_palette().filter(|_| uncompressed) else {
        return decode(decoder, Format::Bmp, limit).map(|(image, cells)| image.with_cells(cells));
    };

    // Such rows are our cells already, but for their padding and their order.
    let (depth, size, bottom_up) = (header[28], admit(&decoder, limit)?, field(22) > Some(0));
    let pixels = Pixels::palette(palette[..1 << depth].as_flattened(), &[]);
    source.seek(SeekFrom::Start(field(10).unwrap_or(0).cast_unsigned().into()))?;
    let cells = cells::from_packed_rows(1, depth, size, |rows| {
        let len = rows.len() / size.1;
        for y in 0..size.1 {
            source
                .read_exact(&mut rows[if bottom_up { size.1 - 1 - y } else { y } * len..][..len])?;
            source.seek_relative((len.wrapping_neg() % 4) as i64)?;
        }
        Ok(())
    })?;
    Ok(Image::new(Format::Bmp, pixels, depth).with_cells(cells))
}
