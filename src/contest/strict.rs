//! The problem setter's validator. Input is strictly formatted if it is just what its case prints as.

use std::io::Read;

use super::{
    case::Case,
    error::{Fault, Place, ReadError, ReadErrorKind},
    parser::Parser,
    reader::buffered,
    suite::MAX_SIZE,
};

const LONGER_THAN_ANY_CASE: u64 = 256;

#[derive(Debug)]
pub enum Invalid {
    Unreadable(ReadError),
    /// N is above the problem's limit.
    Size(Place),
    /// The first byte that is not as it should be. `None` is the end of the file.
    Layout {
        place: Place,
        wanted: Option<u8>,
        given: Option<u8>,
    },
}

pub fn validate(mut source: impl Read) -> Result<Case, Invalid> {
    let mut given = Vec::new();
    if let Err(error) = source.by_ref().take(LONGER_THAN_ANY_CASE).read_to_end(&mut given) {
        return Err(Invalid::Unreadable(Fault::Io(error).at(Place { line: 1, column: 1 })));
    }
    let parser = Parser::new(buffered(given.chain(source)));
    let case =
        parser.max_cells(MAX_SIZE.pow(2) as u64).first_case().map_err(|error| {
            match error.kind() {
                ReadErrorKind::TooLarge => {
                    Invalid::Size(Place { line: error.line(), column: error.column() })
                }
                _ => Invalid::Unreadable(error),
            }
        })?;

    let wanted = case.to_string().into_bytes();
    let mut place = Place { line: 1, column: 1 };
    for at in 0..=wanted.len() {
        let (wanted, given) = (wanted.get(at).copied(), given.get(at).copied());
        if wanted != given {
            return Err(Invalid::Layout { place, wanted, given });
        }
        place = match wanted {
            Some(b'\n') => Place { line: place.line + 1, column: 1 },
            _ => Place { column: place.column + 1, ..place },
        };
    }
    Ok(case)
}
