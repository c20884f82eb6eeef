//! Reading two texts so that a wrong guess about their cells is not taken for a mismatch.

use crate::{
    Transform, TransformSet,
    engine::{Point, Size, orient::compare},
    files::{
        Limit, Result,
        raster::{Comparable, Legend, Raster, Reading, cells},
        text::{Document, Spreadsheet, numbers},
    },
};

/// A way to read two texts whose shapes, as first guessed, did not fit.
#[derive(Clone, Copy)]
pub enum SecondGuess {
    As(Reading),
    /// They are read without their blank last rows and columns.
    Trimmed,
}

/// Finds another reading of both texts, if the `guessed` one is in doubt and another makes more sense.
pub fn guess_again(
    documents: [&Document; 2],
    guessed: &[Result<Raster>; 2],
    limit: Limit,
) -> Option<(SecondGuess, [Raster; 2])> {
    let has_fields =
        |raster: &Raster| raster.text().is_some_and(|it| it.reading() == Reading::Fields);
    let in_doubt = match guessed {
        [Ok(a), Ok(b)] => !fit(a, b),
        // A column of numbers is ragged as characters, but only a partner with fields suggests one.
        _ => guessed.iter().flatten().any(has_fields),
    };
    if !in_doubt {
        return None;
    }
    let mut plausible = None;
    for guess in
        [SecondGuess::As(Reading::Chars), SecondGuess::As(Reading::Fields), SecondGuess::Trimmed]
    {
        let parse = |document: &Document| match guess {
            SecondGuess::As(reading) => document.parse(Some(reading), limit),
            SecondGuess::Trimmed => document.parse(None, limit).and_then(trimmed),
        };
        let [Ok(a), Ok(b)] = documents.map(parse) else { continue };
        if !fit(&a, &b) {
            continue;
        }
        if !matches(&a, &b).is_empty() {
            return Some((guess, [a, b]));
        }
        // Any two files of as many lines fit as single columns, so that alone is no evidence.
        if plausible.is_none() && a.cells.width().max(b.cells.width()) > 1 {
            plausible = Some((guess, [a, b]));
        }
    }
    plausible
}

fn fit(a: &Raster, b: &Raster) -> bool {
    !compare::fitting(a.cells.size(), b.cells.size()).is_empty()
}

fn matches(a: &Raster, b: &Raster) -> TransformSet {
    let both = Comparable::pair(a, b);
    both.map(|both| compare::matches(&both.grid(0), &both.grid(1))).unwrap_or_default()
}

/// The size of a text grid without the blank rows and columns at its ends, which editors and
/// spreadsheets add unseen.
pub fn filled_size(raster: &Raster) -> Size {
    let Legend::Text(text) = &raster.legend else { return raster.cells.size() };
    let is_filled: Vec<_> = text.values().map(|value| !value.trim().is_empty()).collect();
    let mut filled = Size::square(0);
    for y in 0..raster.cells.height() {
        let has_text = |&x: &usize| is_filled[raster.cells.get(Point { x, y }) as usize];
        if let Some(x) = (0..raster.cells.width()).rfind(has_text) {
            filled = Size::new(filled.width.max(x + 1), y + 1);
        }
    }
    if filled.area() > 0 { filled } else { raster.cells.size() }
}

fn trimmed(raster: Raster) -> Result<Raster> {
    let filled = raster.cells.view().crop(Point::ORIGIN, filled_size(&raster));
    Ok(Raster { cells: cells::transformed(Transform::Identity, filled)?, ..raster })
}

/// Whether a file with these bytes and such a name would be guessed to hold the grid `meant`.
pub fn reads_back(bytes: &[u8], sheet: Option<Spreadsheet>, meant: &Raster) -> bool {
    let reading = meant.text().filter(|text| !text.comments.is_empty()).map(|_| Reading::Numbers);
    let read = Document::decode(bytes, sheet).and_then(|it| it.parse(reading, Limit(u64::MAX)));
    read.is_ok_and(|read| matches(meant, &read).contains(Transform::Identity))
}

/// Whether two texts would match if their cells were compared by value.
pub fn match_as_numbers(a: &Raster, b: &Raster) -> bool {
    a.text().is_some()
        && matches!([a, b].map(numbers), [Ok(a), Ok(b)] if !matches(&a, &b).is_empty())
}

#[cfg(test)]
mod tests;
