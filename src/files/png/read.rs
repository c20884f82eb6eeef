//! Reading a PNG: its pixels as stored, and the chunks that stay true when they move.

use std::io::SeekFrom;

use png::ColorType;

use crate::files::{
    Flaw, Limit, Result, Stream, metadata,
    raster::{Chunk, Format, Image, Pixels, Raster},
    samples, take_bytes,
};

/// A small first letter marks a chunk as optional. For one that we do not know, a small last letter
/// says that it survives a change to the pixels.
fn is_kept(kind: &[u8; 4]) -> bool {
    const KNOWN: [&[u8; 4]; 15] = [
        b"PLTE", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP", b"mDCV", b"cLLI", b"sBIT",
        b"bKGD", b"hIST", b"sPLT", b"sCAL", b"tIME",
    ];
    KNOWN.contains(&kind) || kind[0].is_ascii_lowercase() && kind[3].is_ascii_lowercase()
}

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    let mut header = png::Decoder::new(&mut *stream);
    let &png::Info { width, height, bit_depth, color_type, .. } = header.read_header_info()?;
    let (size, depth) = (limit.admit(width, height)?, bit_depth as u8);
    let (chunks, has_more) = read_chunks(stream)?;

    let data = |kind| chunks.iter().find(|chunk| chunk.kind == kind).map(|chunk| &chunk.data[..]);
    let transparency = data(*b"tRNS").unwrap_or_default();
    let (channels, max) = (color_type.samples(), u16::MAX >> (16 - depth));
    let pixels = if color_type == ColorType::Indexed {
        let palette = data(*b"PLTE").filter(|entries| (3..=768).contains(&entries.len()));
        Pixels::palette(palette.ok_or(Flaw::NoPalette)?, transparency)
    } else {
        // Without a palette, the chunk names one colour that is transparent.
        let key = match (channels, transparency.as_chunks().0) {
            (1, &[grey, ..]) => Some([grey; 3]),
            (3, &[red, green, blue, ..]) => Some([red, green, blue]),
            _ => None,
        };
        let key = key.map(|key| key.map(|sample| u16::from_be_bytes(sample) & max));
        Pixels::Samples { channels, max, key }
    };

    stream.rewind()?;
    // The crate's own limit would refuse long rows that ours admits.
    let mut decoder = png::Decoder::new_with_limits(stream, png::Limits { bytes: usize::MAX });
    // By default it would pass over the checksum of the decompressed pixels.
    decoder.ignore_checksums(false);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let cells = samples::from_packed_rows(channels, depth, size, |rows| {
        let frame = decoder.read_info()?.next_frame(rows)?;
        if (frame.width, frame.height) != (width, height) {
            return Err(Flaw::PartialFirstFrame.into());
        }
        Ok(())
    })?;
    if let Pixels::Palette(colours) = &pixels
        && let Some(point) = samples::first_above(&cells, depth, colours.len() as u16 - 1)
    {
        return Err(Flaw::InCell(point, Flaw::BeyondPalette(colours.len()).into()).into());
    }

    let mut image = Image { chunks, ..Image::new(Format::Png, pixels, depth) };
    let orientation = metadata::take_orientation(&mut image.chunks);
    Ok(Raster { orientation, ..Raster::of_image(image, cells) }.with_more_frames(has_more))
}

/// Returns the chunks worth keeping, wherever they stand, and whether an animation has further frames.
fn read_chunks(stream: &mut dyn Stream) -> Result<(Vec<Chunk>, bool)> {
    const SIGNATURE: u64 = 8;
    const CHECKSUM: i64 = 4;
    stream.seek(SeekFrom::Start(SIGNATURE))?;
    let (mut chunks, mut animated, mut is_after_pixels) = (Vec::new(), false, false);
    loop {
        let mut header = [[0; 4]; 2];
        stream.read_exact(header.as_flattened_mut())?;
        let (len, kind) = (u32::from_be_bytes(header[0]), header[1]);
        animated |= &kind == b"fdAT";
        is_after_pixels |= &kind == b"IDAT";
        // Viewers have drawn the pixels by then, and pass over these.
        let is_too_late = is_after_pixels && matches!(&kind, b"PLTE" | b"tRNS");
        if &kind == b"IEND" {
            return Ok((chunks, animated));
        } else if is_kept(&kind) && !is_too_late {
            let (data, mut checksum) = (take_bytes(stream, len.into())?, flate2::Crc::new());
            checksum.update(&kind);
            checksum.update(&data);
            // A damaged note is dropped, as viewers drop it. These three decide what is shown.
            if take_bytes(stream, CHECKSUM as u64)? == checksum.sum().to_be_bytes() {
                chunks.push(Chunk { kind, data });
            } else if matches!(&kind, b"PLTE" | b"tRNS" | b"eXIf") {
                return Err(Flaw::BadChecksum(kind.escape_ascii().to_string()).into());
            }
        } else {
            stream.seek_relative(i64::from(len) + CHECKSUM)?;
        }
    }
}
