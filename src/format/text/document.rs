//! A text file, read into cells and written from them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use foldhash::HashMap;

use super::{
    cut::{self, LINE_ENDS},
    guess::{self, Shape},
};
use crate::{
    format::{
        error::{Error, Result},
        source::Limit,
    },
    kernel::{CellSize, PlaneRef},
    raster::{
        Legend, Raster,
        cells::{self, Cells},
        text::{Cut, Reading, Text, cell_for},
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
    /// A `.csv` or `.tsv` file.
    is_table: bool,
}

impl Document {
    pub fn decode(bytes: &[u8], extension: &str) -> Result<Self> {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let (text, _, damaged) = UTF_8.decode(bytes);
        let mut text = text.into_owned();
        if let Some(at) = if damaged { text.find(['\0', '\u{fffd}']) } else { text.find('\0') } {
            let line = 1 + cut::line_breaks(&text[..at]);
            let column =
                1 + text[..at].chars().rev().take_while(|it| !LINE_ENDS.contains(it)).count();
            return Err(Error::Malformed(format!(
                "line {line}, column {column}: this is not text in UTF-8, nor in UTF-16 with a byte-order \
                 mark (save it as UTF-8), nor a PNG, Netpbm, JPEG, GIF, BMP, WebP or TIFF image"
            )));
        }
        if let Some(body) = text.trim_end_matches(LINE_ENDS).strip_suffix('\x1a') {
            text.truncate(body.len());
        }
        Ok(Self { text, marked, is_table: matches!(extension, "csv" | "tsv") })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn shape(&self, reading: Option<Reading>) -> Result<Shape<'_>> {
        let reading = if self.is_table { Some(Reading::Fields) } else { reading };
        guess::shape(&self.text, reading, self.is_table).map_err(Error::malformed)
    }

    /// Cuts the text into fields if it is a table, and else as `reading` says or its content suggests.
    pub fn parse(&self, reading: Option<Reading>, limit: Limit) -> Result<Raster> {
        let shape = self.shape(reading)?;
        if shape.width == 0 {
            return Err(Error::malformed("it is empty"));
        }
        let size = limit.admit(shape.width as u64, shape.height as u64)?;

        // In "1, 2" the space belongs to the separator. Left in its cell, it would move with it.
        let (mut rows, mut spaced) = (shape.rows(), shape.width > 1 && shape.cut != Cut::Chars);
        while spaced && rows.next(|x, cell| spaced &= x == 0 || cell.starts_with(' ')).is_some() {}

        let mut cells = cells::blank(CellSize::Bytes1, size)?;
        let mut symbols = fill(&mut cells, &shape, spaced);
        if cell_for(symbols.len()) != cells.cell() {
            cells = cells::blank(cell_for(symbols.len()), size)?;
            symbols = fill(&mut cells, &shape, spaced);
        }
        let line_end = match self.text.find(LINE_ENDS).map(|at| &self.text[at..]) {
            _ if self.text.ends_with("\r\n") => "\r\n",
            Some(end) if end.starts_with("\r\n") => "\r\n",
            Some(end) if end.starts_with('\r') => "\r",
            _ => "\n",
        };
        let text = Text { symbols, cut: shape.cut, spaced, line_end, marked: self.marked };
        Ok(Raster { cells, legend: Legend::Text(text) })
    }
}

/// Numbers the spellings as they come, writes those numbers, and returns the spellings.
fn fill(cells: &mut Cells, shape: &Shape, spaced: bool) -> Vec<String> {
    let (mut symbols, mut numbers, mut ascii) = (Vec::new(), HashMap::default(), [None; 128]);
    let mut rows = shape.rows();
    for y in 0..shape.height {
        rows.next(|x, cell| {
            let cell = &cell[usize::from(spaced && x > 0)..];
            let new = || {
                symbols.push(cell.to_owned());
                symbols.len() as u64 - 1
            };
            let number = match *cell.as_bytes() {
                [byte] => ascii[usize::from(byte)].get_or_insert_with(new),
                _ => numbers.entry(cell).or_insert_with(new),
            };
            cells.set((x, y), *number);
        });
    }
    symbols
}

/// The file for `grid`, in the form of the one that was read.
pub fn encode(legend: &Text, grid: &PlaneRef) -> Vec<u8> {
    let mut text = String::from(if legend.marked.is_some() { "\u{feff}" } else { "" });
    for y in 0..grid.height() {
        for x in 0..grid.width() {
            if let (1.., Cut::Fields(separator)) = (x, legend.cut) {
                text.push(separator);
                text.extend(legend.spaced.then_some(' '));
            }
            text += match &*legend.symbols[grid.get((x, y)) as usize] {
                // An empty line would be no row.
                "" if grid.width() == 1 => "\"\"",
                symbol => symbol,
            };
        }
        text += legend.line_end;
    }
    match legend.marked.filter(|&encoding| encoding != UTF_8) {
        Some(encoding) if encoding == UTF_16BE => {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        Some(_) => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        None => text.into_bytes(),
    }
}
