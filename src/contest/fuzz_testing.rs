//! What the fuzzer in `.fuzz/` runs on the reader.

use super::reader::Reader;

/// Panics unless the vector path and the general reader give the same answers and the same error.
pub fn contest(data: &[u8]) {
    let fast = Reader::new(data).answers().map(|answer| answer.map_err(|error| error.to_string()));
    let general = Reader::new(data)
        .map(|case| case.map(|case| case.answer()).map_err(|error| error.to_string()));
    assert_eq!(Vec::from_iter(fast), Vec::from_iter(general));
}

#[cfg(test)]
mod tests;
