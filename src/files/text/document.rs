//! A text file, read into cells.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

use super::{
    cut::{self, LINE_ENDS},
    guess::{self, Shape, Table},
    numbers,
};
use crate::{
    engine::kernel::CellSize,
    files::{
        error::{Error, Result},
        raster::{
            Legend, Raster,
            cells::{self, Cells},
            symbols::{Numbering, Symbols},
            text::{Cut, Reading, Text},
        },
        source::Limit,
    },
};

/// Whether a file that starts so can be text at all.
pub fn may_start(head: &[u8]) -> bool {
    Encoding::for_bom(head).is_some() || !head.contains(&0)
}

/// A text file, decoded.
pub struct Document {
    text: String,
    /// The encoding, if a byte-order mark declared it.
    marked: Option<&'static Encoding>,
    table: Option<Table>,
}

impl Document {
    /// It stops once what it has read is over the limit, or no grid.
    pub fn read(
        source: &mut dyn Read,
        table: Option<Table>,
        reading: Option<Reading>,
        limit: Limit,
    ) -> Result<Self> {
        let (mut bytes, mut step) = (Vec::new(), 4096);
        while source.take(step).read_to_end(&mut bytes)? as u64 == step && may_start(&bytes[..4096])
        {
            // A cell takes a byte at least, so a shorter text is within the limit.
            if bytes.len() as u64 > limit.0 {
                check_start(&UTF_8.decode(&bytes).0, table, reading, limit)?;
            }
            step = (bytes.len() as u64 / 2)
                .max(limit.0.saturating_sub(bytes.len() as u64))
                .saturating_add(1);
        }
        Self::decode(&bytes, table)
    }

    pub fn decode(bytes: &[u8], table: Option<Table>) -> Result<Self> {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let (text, _, damaged) = UTF_8.decode(bytes);
        let mut text = text.into_owned();
        if let Some(at) = if damaged { text.find(['\0', '\u{fffd}']) } else { text.find('\0') } {
            let line = 1 + cut::line_breaks(&text[..at]);
            let column =
                1 + text[..at].chars().rev().take_while(|it| !LINE_ENDS.contains(it)).count();
            return Err(Error::Malformed(format!(
                "line {line}, column {column}: this is not text in UTF-8, nor in UTF-16 with a byte-order \
                 mark (save it as UTF-8), nor a PNG, Netpbm, JPEG, GIF, BMP, WebP or TIFF image, nor .npy"
            )));
        }
        if let Some(body) = text.trim_end_matches(LINE_ENDS).strip_suffix('\x1a') {
            text.truncate(body.len());
        }
        Ok(Self { text, marked, table })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Cuts the text into fields if it is a table, and else as `reading` says or its content suggests.
    pub fn parse(&self, reading: Option<Reading>, limit: Limit) -> Result<Raster> {
        let (text, comments) = match reading {
            Some(Reading::Numbers) => numbers::split_comments(&self.text),
            _ => (self.text.as_str().into(), Vec::new()),
        };
        let shape = guess::shape(&text, reading, self.table).map_err(Error::malformed)?;
        if shape.width == 0 {
            return Err(Error::malformed("it is empty"));
        }
        let size = limit.admit(shape.width as u64, shape.height as u64)?;

        // In "1, 2" the space belongs to the separator. Left in its cell, it would move with it.
        let (mut rows, mut spaced) = (shape.rows, shape.width > 1 && shape.rows.cut != Cut::Chars);
        while spaced && rows.next(|x, cell| spaced &= x == 0 || cell.starts_with(' ')).is_some() {}

        let (cells, symbols) = number_cells(&shape, size, spaced)?;
        let line_end = match self.text.find(LINE_ENDS).map(|at| &self.text[at..]) {
            _ if self.text.ends_with("\r\n") => "\r\n",
            Some(end) if end.starts_with("\r\n") => "\r\n",
            Some(end) if end.starts_with('\r') => "\r",
            _ => "\n",
        };
        let text =
            Text { symbols, comments, cut: shape.rows.cut, spaced, line_end, marked: self.marked };
        Ok(Raster::new(Legend::Text(text), cells))
    }
}

/// Refuses a text by its start. More text could only add cells, and could not mend a ragged row.
fn check_start(
    start: &str,
    table: Option<Table>,
    reading: Option<Reading>,
    limit: Limit,
) -> Result<()> {
    let whole_lines = start.rfind(LINE_ENDS).map(|end| &start[..end]).unwrap_or("");
    let (text, _) = if reading == Some(Reading::Numbers) {
        numbers::split_comments(whole_lines)
    } else {
        (whole_lines.into(), Vec::new())
    };
    let in_last_line =
        guess::shape(&start[whole_lines.len()..], reading, table).map_or(0, |shape| shape.width);
    let cells = match guess::shape(&text, reading, table) {
        Ok(shape) if shape.height > 0 => shape.width * shape.height,
        Ok(_) => in_last_line,
        // A field in quotes may have been cut in two, and comments may be all that is ragged.
        Err(_) if text.contains(['"', '#']) => cut::line_breaks(&text),
        Err(ragged) => return Err(Error::malformed(ragged)),
    };
    if cells as u64 > limit.0 { Err(Error::Endless { limit: limit.0 }) } else { Ok(()) }
}

/// Cells that hold the number of their spelling, and the spellings.
fn number_cells(shape: &Shape, size: (usize, usize), spaced: bool) -> Result<(Cells, Symbols)> {
    let mut cells = cells::blank(CellSize::BYTES1, size)?;
    let (mut numbering, mut ascii) = (Numbering::default(), [None; 128]);
    let (mut rows, mut row) = (shape.rows, Vec::new());
    for y in 0..shape.height {
        row.clear();
        rows.next(|x, cell| {
            let cell = &cell[usize::from(spaced && x > 0)..];
            row.push(match *cell.as_bytes() {
                [byte] => *ascii[usize::from(byte)].get_or_insert_with(|| numbering.number(cell)),
                // Where most cells are different, looking them up would save no memory.
                _ if numbering.symbols.len() > 0x1_0000 => numbering.symbols.push(cell),
                _ => numbering.number(cell),
            } as u32);
        });
        if numbering.symbols.cell() != cells.cell() {
            let mut wider = cells::blank(numbering.symbols.cell(), size)?;
            (0..y).for_each(|y| (0..size.0).for_each(|x| wider.set((x, y), cells.get((x, y)))));
            cells = wider;
        }
        row.iter().enumerate().for_each(|(x, &number)| cells.set((x, y), number.into()));
    }
    Ok((cells, numbering.symbols))
}
