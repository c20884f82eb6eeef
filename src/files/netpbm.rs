//! Netpbm, P1 to P6. It is parsed here because its binary rows already are our cells, and because
//! `image` rescales samples, which loses the stored ones.

use std::io::{self, SeekFrom, Write};

use super::{
    error::{Error, Result},
    samples,
    source::{Limit, Source},
};
use crate::{
    engine::kernel::PlaneRef,
    files::raster::{
        Raster,
        cells::{self, Cells},
        image::{Format, Image},
        pixels::{BLACK, Pixels, WHITE},
    },
};

const KINDS: [Format; 3] = [Format::Pbm, Format::Pgm, Format::Ppm];

pub fn detect(head: &[u8]) -> Option<Format> {
    let [b'P', kind @ b'1'..=b'6', rest @ ..] = head else { return None };
    let is_header = match rest.trim_ascii_start() {
        [b'#', ..] => true,
        [b'0'..=b'9', ..] => rest[0].is_ascii_whitespace(),
        _ => false,
    };
    is_header.then(|| KINDS[usize::from(kind - b'1') % 3])
}

pub fn read(source: &mut dyn Source, limit: Limit) -> Result<Raster> {
    let mut magic = [0; 2];
    source.read_exact(&mut magic)?;
    let (format, plain) = (KINDS[usize::from(magic[1] - b'1') % 3], magic[1] <= b'3');
    let mut words = Words { source, line: 1, comments: Vec::new() };
    let size = limit.admit(words.number("the width")?, words.number("the height")?)?;
    let (pixels, depth, max) = if format == Format::Pbm {
        (Pixels::Palette(vec![WHITE, BLACK]), 1, 1)
    } else {
        let max = u16::try_from(words.number("the maximum")?).ok().filter(|&max| max > 0);
        let max =
            max.ok_or_else(|| Error::at_line(words.line, "the maximum must be from 1 to 65535"))?;
        let channels = if format == Format::Pgm { 1 } else { 3 };
        (Pixels::Samples { channels, max, key: None }, if max > 255 { 16 } else { 8 }, max)
    };

    let channels = pixels.channels();
    let cell = cells::cell_for(channels, depth);
    let binary_len = (size.0 as u128 * cell.bits() as u128).div_ceil(8) * size.1 as u128;
    let least_len = if plain { size.0 as u128 * size.1 as u128 } else { binary_len };
    words.end_header(least_len, plain)?;
    let mut cells = cells::blank(cell, size)?;
    if plain {
        words.read_plain(&mut cells, channels, max)?;
    } else {
        words.source.read_exact(cells.bytes_mut())?;
        if let Some(point) = samples::first_above(&cells, depth, max) {
            return Err(Error::at_cell(point, format!("a sample is above the maximum, {max}")));
        }
    }

    let mut image = Image::new(format, pixels, depth);
    let has_more = match words.skip_blanks()? {
        None | Some(b'\x1a') => false,
        Some(b'P') => true,
        Some(_) => {
            let (width, height) = size;
            return Err(Error::Malformed(format!(
                "more follows than the {width}×{height} pixels that the header declares"
            )));
        }
    };
    image.comments = words.comments;
    Ok(Raster::of_image(image, cells).with_more_frames(has_more))
}

/// The text part of a file: numbers, between whitespace and comments.
struct Words<'a> {
    source: &'a mut dyn Source,
    line: usize,
    comments: Vec<u8>,
}

impl Words<'_> {
    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.source.fill_buf()?.first().copied())
    }

    /// Leaves the line end.
    fn keep_comment(&mut self) -> io::Result<()> {
        while let Some(byte) = self.peek()?.filter(|byte| !b"\r\n".contains(byte)) {
            self.comments.push(byte);
            self.source.consume(1);
        }
        self.comments.push(b'\n');
        Ok(())
    }

    fn skip_blanks(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b'#') => self.keep_comment()?,
                Some(blank @ (b' ' | b'\t'..=b'\r')) => {
                    self.line += usize::from(blank == b'\n');
                    self.source.consume(1);
                }
                other => return Ok(other),
            }
        }
    }

    fn digit(&mut self, what: &str) -> Result<u64> {
        let byte = self.skip_blanks()?.ok_or_else(|| Error::at_line(self.line, Error::CutOff))?;
        if !byte.is_ascii_digit() {
            return Err(Error::at_line(
                self.line,
                format!("expected {what}, not '{}'", byte.escape_ascii()),
            ));
        }
        self.source.consume(1);
        Ok(u64::from(byte - b'0'))
    }

    fn number(&mut self, what: &str) -> Result<u64> {
        let mut number = self.digit(what)?;
        while let Some(digit @ b'0'..=b'9') = self.peek()? {
            number = number.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            self.source.consume(1);
        }
        Ok(number)
    }

    /// Takes the one blank that ends a header, and checks that the pixels can be there.
    fn end_header(&mut self, least_len: u128, plain: bool) -> Result<()> {
        if self.peek()? == Some(b'#') {
            self.keep_comment()?;
        }
        let here = self.source.stream_position()?;
        let left = u128::from(self.source.seek(SeekFrom::End(0))?.saturating_sub(here + 1));
        self.source.seek(SeekFrom::Start(here))?;
        if left < least_len {
            return Err(Error::Malformed(format!(
                "{}: its pixels need {least_len} bytes, and have {left}",
                Error::CutOff
            )));
        }
        if !plain {
            let blank = self.peek()?.filter(u8::is_ascii_whitespace);
            if blank.is_none() {
                return Err(Error::at_line(self.line, "expected a blank after the header"));
            }
            self.source.consume(1);
            // An LF after a CR could be a pixel, but not if the file then has a byte too many.
            if blank == Some(b'\r') && left > least_len && self.peek()? == Some(b'\n') {
                self.source.consume(1);
            }
        }
        Ok(())
    }

    fn read_plain(&mut self, cells: &mut Cells, channels: usize, max: u16) -> Result<()> {
        let bits = cells.cell().bits() / channels;
        for y in 0..cells.height() {
            for x in 0..cells.width() {
                let mut cell = 0;
                for _ in 0..channels {
                    // Bits need no blanks between them.
                    let sample =
                        if bits == 1 { self.digit("a pixel") } else { self.number("a sample") }?;
                    if sample > max.into() {
                        return Err(Error::at_line(
                            self.line,
                            format!("{sample} is above the maximum, {max}"),
                        ));
                    }
                    cell = cell << bits | sample;
                }
                cells.set((x, y), cell);
            }
        }
        Ok(())
    }
}

/// In binary, whichever form was read.
pub fn write(out: &mut dyn Write, grid: &PlaneRef, image: &Image) -> io::Result<()> {
    writeln!(out, "P{}", 4 + KINDS.iter().take_while(|&&kind| kind != image.format).count())?;
    out.write_all(&image.comments)?;
    writeln!(out, "{} {}", grid.width(), grid.height())?;
    if let Pixels::Samples { max, .. } = image.pixels {
        writeln!(out, "{max}")?;
    }
    out.write_all(grid.bytes())
}
