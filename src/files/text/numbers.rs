//! Text as numbers.

use std::borrow::Cow;

use super::cut::LINE_ENDS;
use crate::{
    engine::kernel::CellSize,
    files::{
        error::{Error, Result},
        numbers::{Scalar, Value},
        raster::{Legend, Numbers, Raster, cells, text::Reading},
    },
};

/// What a spreadsheet writes in place of a number. Taken for comments, they would hide their rows.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// The text without what follows a `#` on each line, and those comments.
pub fn split_comments(text: &str) -> (Cow<'_, str>, Vec<String>) {
    let (mut kept, mut comments, mut done) = (String::new(), Vec::new(), 0);
    for (at, _) in text.match_indices('#') {
        if at >= done && !SPREADSHEET_ERRORS.iter().any(|error| text[at..].starts_with(error)) {
            kept += text[done..at].trim_end_matches([' ', '\t']);
            done = text[at..].find(LINE_ENDS).map_or(text.len(), |len| at + len);
            comments.push(text[at..done].to_owned());
        }
    }
    (if comments.is_empty() { text.into() } else { (kept + &text[done..]).into() }, comments)
}

fn points(raster: &Raster) -> impl Iterator<Item = ((usize, usize), usize)> {
    let (width, height) = raster.cells.size();
    (0..height)
        .flat_map(move |y| (0..width).map(move |x| ((x, y), raster.cells.get((x, y)) as usize)))
}

/// The numbers that the cells of a text grid spell.
pub fn numbers(raster: &Raster) -> Result<Raster> {
    let text = raster.text().expect("a text grid");
    let values: Vec<_> = text.values().map(|value| Value::parse(value.trim())).collect();
    let mut cells = cells::blank(CellSize::of_bytes(Scalar::ANY.bytes()), raster.cells.size())?;
    for ((point, symbol), cell) in
        points(raster).zip(cells.bytes_mut().chunks_mut(Scalar::ANY.bytes()))
    {
        let value = values[symbol].ok_or_else(|| {
            Error::at_cell(point, format!("{:?} is not a number", text.excerpt(symbol)))
        })?;
        Scalar::ANY.encode(&[value], cell);
    }
    Ok(Raster::new(
        Legend::Numbers(Numbers { scalar: Scalar::ANY, has_channel_axis: false, format: None }),
        cells,
    ))
}

/// In a table that is mostly numbers, the first cell that is not: a header, an index, a bracket.
pub fn first_stray(raster: &Raster) -> Option<((usize, usize), String)> {
    let text = raster.text().filter(|text| text.reading() == Reading::Fields)?;
    let kinds = |value: Cow<str>| {
        let is_number = Value::parse(value.trim()).is_some();
        let bare = value.trim_start_matches("array").trim_matches(['[', ']', '(', ')', ' ']);
        (is_number, is_number || Value::parse(bare).is_some())
    };
    let kinds: Vec<_> = text.values().map(kinds).collect();
    let numeric = points(raster).filter(|&(_, symbol)| kinds[symbol].1).count();
    let (point, symbol) = points(raster).find(|&(_, symbol)| !kinds[symbol].0)?;
    (2 * numeric >= raster.cells.width() * raster.cells.height())
        .then(|| (point, text.excerpt(symbol)))
}
