//! PNG, through the `png` crate directly, since `image` drops the palette and the depth. Chunks
//! are carried as they are, since `png` rewrites some and drops others.

use std::io::{self, Read, Write};

use png::{BitDepth, ColorType, chunk::ChunkType};

use super::{
    error::{Error, Result},
    metadata, samples,
    source::{Limit, Source},
};
use crate::{
    engine::kernel::PlaneRef,
    files::raster::{
        Raster, cells,
        image::{Chunk, Format, Image},
        pixels::{self, BLACK, OPAQUE, Pixels, WHITE, WIDEN},
    },
};

/// A chunk that we do not know says itself, by a small last letter, whether it survives a
/// change to the pixels.
fn is_kept(kind: &[u8; 4]) -> bool {
    const KNOWN: [&[u8; 4]; 15] = [
        b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP", b"mDCV", b"cLLI", b"sBIT",
        b"bKGD", b"hIST", b"sPLT", b"sCAL", b"tIME",
    ];
    KNOWN.contains(&kind) || kind[0].is_ascii_lowercase() && kind[3].is_ascii_lowercase()
}

pub fn read(source: &mut dyn Source, limit: Limit) -> Result<Raster> {
    let mut header = png::Decoder::new(&mut *source);
    let &png::Info { width, height, bit_depth, color_type, .. } = header.read_header_info()?;
    let (size, depth) = (limit.admit(width.into(), height.into())?, bit_depth as u8);
    let (chunks, has_more) = read_chunks(source)?;

    let data = |kind| chunks.iter().find(|chunk| chunk.kind == kind).map(|chunk| &chunk.data[..]);
    let transparency = data(*b"tRNS").unwrap_or_default();
    let (channels, max) = (color_type.samples(), u16::MAX >> (16 - depth));
    let pixels = if color_type == ColorType::Indexed {
        let palette = data(*b"PLTE").filter(|entries| (3..=768).contains(&entries.len()));
        Pixels::palette(
            palette.ok_or_else(|| Error::malformed("it has no valid palette"))?,
            transparency,
        )
    } else {
        let key = match (channels, transparency.as_chunks().0) {
            (1, &[grey, ..]) => Some([grey; 3]),
            (3, &[red, green, blue, ..]) => Some([red, green, blue]),
            _ => None,
        };
        Pixels::Samples {
            channels,
            max,
            key: key.map(|key| key.map(|it| u16::from_be_bytes(it) & max)),
        }
    };

    source.rewind()?;
    // The crate's own limit would refuse long rows that ours admits.
    let mut decoder = png::Decoder::new_with_limits(source, png::Limits { bytes: usize::MAX });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let cells = samples::from_packed_rows(channels, depth, size, |rows| {
        let frame = decoder.read_info()?.next_frame(rows)?;
        if (frame.width, frame.height) != (width, height) {
            return Err(Error::malformed("its first frame is not the whole image"));
        }
        Ok(())
    })?;
    if let Pixels::Palette(colours) = &pixels
        && let Some(point) = samples::first_above(&cells, depth, colours.len() as u16 - 1)
    {
        return Err(Error::at_cell(
            point,
            format!("the index is beyond the palette of {}", colours.len()),
        ));
    }

    let mut image = Image { chunks, ..Image::new(Format::Png, pixels, depth) };
    let orientation = metadata::take_orientation(&mut image.chunks);
    Ok(Raster { orientation, ..Raster::of_image(image, cells) }.with_more_frames(has_more))
}

/// The chunks worth keeping, wherever they stand, and whether an animation has further frames.
fn read_chunks(source: &mut dyn Source) -> Result<(Vec<Chunk>, bool)> {
    const SIGNATURE: u64 = 8;
    const CHECKSUM: i64 = 4;
    source.seek(std::io::SeekFrom::Start(SIGNATURE))?;
    let (mut chunks, mut animated) = (Vec::new(), false);
    loop {
        let mut header = [[0; 4]; 2];
        source.read_exact(header.as_flattened_mut())?;
        let (len, kind) = (u32::from_be_bytes(header[0]), header[1]);
        animated |= &kind == b"fdAT";
        if &kind == b"IEND" {
            return Ok((chunks, animated));
        } else if is_kept(&kind) {
            let mut data = Vec::new();
            if source.take(len.into()).read_to_end(&mut data)? < len as usize {
                return Err(Error::CutOff);
            }
            chunks.push(Chunk { kind, data });
            source.seek_relative(CHECKSUM)?;
        } else {
            source.seek_relative(i64::from(len) + CHECKSUM)?;
        }
    }
}

pub fn write(out: &mut dyn Write, grid: &PlaneRef, image: &Image) -> io::Result<()> {
    // Where PNG cannot hold the cells as they are, a wider scale keeps every colour, and every two
    // samples apart.
    let is_own_depth = image.depth.is_power_of_two();
    let (channels, depth) = match &image.pixels {
        Pixels::Palette(colours)
            if matches!(image.format, Format::Pbm | Format::Tiff) && *colours == [WHITE, BLACK] =>
        {
            (1, 1)
        }
        Pixels::Palette(colours)
            if colours.as_flattened().iter().any(|level| level % WIDEN != 0) =>
        {
            (3 + usize::from(image.pixels.can_be_transparent()), 16)
        }
        Pixels::Palette(_) if !is_own_depth => {
            return encode(out, grid, &image.pixels, 8, &image.chunks);
        }
        &Pixels::Samples { channels, max, .. }
            if !is_own_depth || max != u16::MAX >> (16 - image.depth) =>
        {
            (channels, 8 << u8::from(255 % max != 0))
        }
        _ => return encode(out, grid, &image.pixels, image.depth, &image.chunks),
    };
    let scaled = Pixels::samples(channels, depth);
    let cells = pixels::convert(grid, &image.pixels, &scaled, cells::cell_for(channels, depth))
        .map_err(io::Error::other)?;
    encode(out, &cells.view(), &scaled, depth, &image.chunks)
}

fn encode(
    out: &mut dyn Write,
    grid: &PlaneRef,
    pixels: &Pixels,
    depth: u8,
    chunks: &[Chunk],
) -> io::Result<()> {
    // In memory first: the encoder ends its stream in a destructor, which would hide a failed write.
    let mut file = Vec::new();
    let side = |cells: usize| u32::try_from(cells).map_err(io::Error::other);
    let mut encoder = png::Encoder::new(&mut file, side(grid.width())?, side(grid.height())?);
    let by_channels =
        [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba];
    let indexed = matches!(pixels, Pixels::Palette(_));
    encoder.set_color(if indexed {
        ColorType::Indexed
    } else {
        by_channels[pixels.channels() - 1]
    });
    encoder.set_depth(
        BitDepth::from_u8(depth).ok_or_else(|| io::Error::other("PNG has no such depth"))?,
    );
    if indexed || depth < 8 {
        encoder.set_filter(png::Filter::NoFilter);
    }

    let mut writer = encoder.write_header()?;
    let has_palette = chunks.iter().any(|chunk| &chunk.kind == b"PLTE");
    let palette = if has_palette { Vec::new() } else { palette_chunks(pixels) };
    for chunk in chunks.iter().chain(&palette) {
        writer.write_chunk(ChunkType(chunk.kind), &chunk.data)?;
    }
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    for row in grid.rows() {
        match depth {
            2 | 4 => stream.write_all(&pack(row, depth))?,
            _ => stream.write_all(row)?,
        }
    }
    stream.finish()?;
    writer.finish()?;
    out.write_all(&file)
}

fn palette_chunks(pixels: &Pixels) -> Vec<Chunk> {
    let Pixels::Palette(colours) = pixels else { return Vec::new() };
    let high_byte = |sample: &u16| sample.to_be_bytes()[0];
    let rgb = colours.iter().flat_map(|colour| &colour[..3]).map(high_byte).collect();
    let alphas = colours.iter().rposition(|colour| colour[3] != OPAQUE).map(|last| Chunk {
        kind: *b"tRNS",
        data: colours[..=last].iter().map(|colour| high_byte(&colour[3])).collect(),
    });
    [Chunk { kind: *b"PLTE", data: rgb }].into_iter().chain(alphas).collect()
}

fn pack(row: &[u8], depth: u8) -> Vec<u8> {
    let byte = |samples: &[u8]| {
        (1..).zip(samples).map(|(nth, sample)| sample << (8 - nth * depth)).sum::<u8>()
    };
    row.chunks(usize::from(8 / depth)).map(byte).collect()
}
