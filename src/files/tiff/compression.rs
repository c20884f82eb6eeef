//! Decompressing a strip or a tile.

use std::io::{self, Cursor, Read};

use flate2::bufread::ZlibDecoder;
use hayro_ccitt::{DecodeSettings, DecoderContext, EncodingMode};
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::{page::Page, tag};
use crate::files::{Flaw, Result, Stream, Unsupported};

const BYTE_ALIGNED_FAX: u64 = 2;

pub enum Compression {
    None,
    PackBits,
    Lzw,
    Deflate,
    Zstd,
    Lzma,
    Fax(EncodingMode),
    /// This holds the tables that all pieces share.
    Jpeg(Vec<u8>),
    WebP,
}

impl Compression {
    pub fn of(stream: &mut dyn Stream, page: &Page) -> Result<Self> {
        let is_two_dimensional = page.directory.number(tag::GROUP_3_OPTIONS).unwrap_or(0) & 1 == 1;
        Ok(match page.directory.number(tag::COMPRESSION).unwrap_or(1) {
            1 => Self::None,
            3 if is_two_dimensional => Self::Fax(EncodingMode::Group3_2D { k: 1 }),
            BYTE_ALIGNED_FAX | 3 => Self::Fax(EncodingMode::Group3_1D),
            4 => Self::Fax(EncodingMode::Group4),
            5 => Self::Lzw,
            tag::JPEG_COMPRESSION if page.depth == 8 => {
                Self::Jpeg(page.directory.bytes(stream, tag::JPEG_TABLES)?)
            }
            8 | 32946 => Self::Deflate,
            32773 => Self::PackBits,
            34925 => Self::Lzma,
            50000 => Self::Zstd,
            50001 => Self::WebP,
            code => return Err(Unsupported::Compression { code, depth: page.depth }.into()),
        })
    }

    /// Whether a predictor means anything with it. Under PackBits libtiff ignores the tag, as it writes and
    /// as it reads, and Pillow copies it there from the file that it opened. tifffile obeys it.
    pub fn takes_predictor(&self, software: &[u8]) -> bool {
        match self {
            Self::PackBits => software.starts_with(b"tifffile"),
            _ => matches!(self, Self::Lzw | Self::Deflate | Self::Zstd | Self::Lzma),
        }
    }

    /// Fills `rows`. The piece may have more, if it hangs over the bottom of the picture.
    pub fn decode(&self, page: &Page, mut stored: Vec<u8>, rows: &mut [u8]) -> Result<()> {
        const LOW_BIT_FIRST: u64 = 2;
        if page.directory.number(tag::FILL_ORDER) == Some(LOW_BIT_FIRST)
            && !matches!(self, Self::Jpeg(_))
        {
            stored.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        let mut stored = &stored[..];
        let done = match self {
            Self::None => stored.read_exact(rows),
            Self::PackBits => unpack_runs(stored, rows),
            Self::Lzw => decode_lzw(stored, rows),
            Self::Deflate => read_to_checksum(page, ZlibDecoder::new(stored), rows),
            Self::Zstd => decode_zstd(page, stored, rows),
            Self::Lzma => read_to_checksum(page, lzma_rust2::XzReader::new(stored, false), rows),
            &Self::Fax(mode) => decode_fax(page, mode, stored, rows),
            Self::Jpeg(tables) => decode_jpeg(page, tables, stored, rows),
            Self::WebP => decode_webp(page, stored, rows),
        };
        // The file itself is whole, or these bytes would not have been read.
        done.map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Flaw::ShortPiece.into(),
            _ => Flaw::DamagedPiece(error).into(),
        })
    }
}

/// A checksum is met only after the last byte, and the piece may have more than `rows`.
fn read_to_checksum(page: &Page, mut decoder: impl Read, rows: &mut [u8]) -> io::Result<()> {
    decoder.read_exact(rows)?;
    let most = (page.piece_row_len() * page.piece.height) as u64;
    if io::copy(&mut decoder.take(most + 1), &mut io::sink())? > most {
        return Err(io::Error::other("it has far more pixels than its tags say"));
    }
    Ok(())
}

/// This decoder leaves it to its caller to compare the checksum, which a writer may omit.
fn decode_zstd(page: &Page, stored: &[u8], rows: &mut [u8]) -> io::Result<()> {
    let mut stream = ruzstd::decoding::StreamingDecoder::new(stored).map_err(io::Error::other)?;
    read_to_checksum(page, &mut stream, rows)?;
    let declared = stream.decoder.get_checksum_from_data();
    if declared.is_some() && declared != stream.decoder.get_calculated_checksum() {
        return Err(io::Error::other("its checksum is wrong"));
    }
    Ok(())
}

/// PackBits has a code before each run. From 0 up it means that so many bytes and one more follow.
/// Below 0 it means that one byte is repeated so many times and once more. The lowest means nothing.
fn unpack_runs(mut stored: &[u8], mut rows: &mut [u8]) -> io::Result<()> {
    let mut byte = [0];
    while !rows.is_empty() {
        stored.read_exact(&mut byte)?;
        let code = byte[0].cast_signed();
        if code == i8::MIN {
            continue;
        }
        let run;
        (run, rows) = rows.split_at_mut((usize::from(code.unsigned_abs()) + 1).min(rows.len()));
        if code >= 0 {
            stored.read_exact(run)?;
        } else {
            stored.read_exact(&mut byte)?;
            run.fill(byte[0]);
        }
    }
    Ok(())
}

fn decode_lzw(mut stored: &[u8], mut rows: &mut [u8]) -> io::Result<()> {
    // Many writers leave out the code that ends a stream, so it stops when the rows are full.
    let mut decoder = weezl::decode::Configuration::with_tiff_size_switch(weezl::BitOrder::Msb, 8)
        .with_yield_on_full_buffer(true)
        .build();
    while !rows.is_empty() {
        let step = decoder.decode_bytes(stored, rows);
        (stored, rows) = (&stored[step.consumed_in..], &mut rows[step.consumed_out..]);
        if !rows.is_empty() {
            step.status.map_err(io::Error::other)?;
        }
        if step.consumed_in + step.consumed_out == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(())
}

/// Sets a bit for each pixel that a fax calls black.
struct FaxRows<'a> {
    rows: &'a mut [u8],
    row_len: usize,
    x: usize,
    y: usize,
}

impl hayro_ccitt::Decoder for FaxRows<'_> {
    fn push_pixel(&mut self, white: bool) {
        if let Some(byte) = self.rows.get_mut(self.y * self.row_len + self.x / 8) {
            *byte |= u8::from(!white) << (7 - self.x % 8);
        }
        self.x += 1;
    }

    fn push_pixel_chunk(&mut self, white: bool, bytes: u32) {
        (0..8 * bytes).for_each(|_| self.push_pixel(white));
    }

    fn next_line(&mut self) {
        (self.x, self.y) = (0, self.y + 1);
    }
}

fn decode_fax(page: &Page, mode: EncodingMode, stored: &[u8], rows: &mut [u8]) -> io::Result<()> {
    let (row_len, height) = (page.piece_row_len(), rows.len() / page.piece_row_len());
    let settings = DecodeSettings {
        columns: page.piece.width as u32,
        rows: height as u32,
        end_of_block: false,
        end_of_line: false,
        rows_are_byte_aligned: page.directory.number(tag::COMPRESSION) == Some(BYTE_ALIGNED_FAX),
        encoding: mode,
        invert_black: false,
    };
    rows.fill(0);
    let mut fax = FaxRows { rows, row_len, x: 0, y: 0 };
    hayro_ccitt::decode(stored, &mut fax, &mut DecoderContext::new(settings))
        .map_err(|error| io::Error::other(error.to_string()))?;
    if fax.y < height { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
}

fn decode_jpeg(page: &Page, tables: &[u8], stored: &[u8], rows: &mut [u8]) -> io::Result<()> {
    // The tables are a stream of their own. Its end and the piece's start are left out.
    let whole = match tables.len().checked_sub(2).zip(stored.get(2..)) {
        Some((end, rest)) => [&tables[..end], rest].concat(),
        None => stored.to_vec(),
    };
    let mut decoder = zune_jpeg::JpegDecoder::new(ZCursor::new(whole));
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(page.piece.width)
        .set_max_height(u16::MAX.into());
    decoder.set_options(options);
    decoder.decode_headers().map_err(io::Error::other)?;
    // The TIFF's tags say what the channels are, whatever the stream suggests.
    let is_ycbcr = page.directory.number(tag::PHOTOMETRIC) == Some(tag::photometric::YCBCR);
    let wanted = decoder.input_colorspace().filter(|_| !is_ycbcr).unwrap_or(ColorSpace::RGB);
    decoder.set_options(options.jpeg_set_out_colorspace(wanted));
    let row_len = decoder.dimensions().map(|size| size.0 * wanted.num_components());
    if row_len != Some(page.piece_row_len()) {
        return Err(io::Error::other("its JPEG has another size than its tags"));
    }
    decoder.decode().map_err(io::Error::other)?.as_slice().read_exact(rows)
}

fn decode_webp(page: &Page, stored: &[u8], rows: &mut [u8]) -> io::Result<()> {
    let mut decoder =
        image_webp::WebPDecoder::new(Cursor::new(stored)).map_err(io::Error::other)?;
    let (size, channels) = (decoder.dimensions(), 3 + usize::from(decoder.has_alpha()));
    if size.0 as usize != page.piece.width || (size.1 as usize) < rows.len() / page.piece_row_len()
    {
        return Err(io::Error::other("its WebP has another size than its tags"));
    }
    let mut pixels = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut pixels).map_err(io::Error::other)?;
    // A piece that is wholly opaque is stored without its alpha.
    for (target, pixel) in rows.chunks_mut(page.piece_channels()).zip(pixels.chunks(channels)) {
        for (target, sample) in target.iter_mut().zip(pixel.iter().chain(&[u8::MAX])) {
            *target = *sample;
        }
    }
    Ok(())
}
