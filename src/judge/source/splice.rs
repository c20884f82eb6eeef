//! Replacing parts of a text.

use std::ops::Range;

/// Some bytes of a text, and what takes their place.
pub type Splice = (Range<usize>, String);

/// A part of a text with these splices made in it. There is none if two of them overlap.
pub fn spliced<'a>(
    text: &str,
    part: Range<usize>,
    splices: impl IntoIterator<Item = &'a Splice>,
) -> Option<String> {
    let mut splices = Vec::from_iter(splices);
    splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut new, mut done) = (String::new(), part.start);
    for (bytes, replacement) in splices {
        new += text.get(done..bytes.start)?;
        new += replacement;
        done = bytes.end;
    }
    Some(new + text.get(done..part.end)?)
}
