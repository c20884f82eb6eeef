//! The problem setter's validator. Input is strictly formatted if it is just what its case prints as.

use std::io::Read;

use super::{
    case::Case,
    error::{Fault, Place, ReadError},
    parser::Parser,
    reader::buffered,
    suite::MAX_SIZE,
};

const LONGER_THAN_ANY_CASE: u64 = 256;

#[derive(Debug)]
pub enum Invalid {
    /// An N above the problem's limit counts as too large.
    Unreadable(ReadError),
    /// The first byte that is not as it should be. `None` is the end of the file.
    Layout { place: Place, wanted: Option<u8>, given: Option<u8> },
}

pub fn validate(mut source: impl Read) -> Result<Case, Invalid> {
    let mut given = Vec::new();
    if let Err(error) = source.by_ref().take(LONGER_THAN_ANY_CASE).read_to_end(&mut given) {
        return Err(Invalid::Unreadable(Fault::Io(error).at(Place { line: 1, column: 1 })));
    }
    let mut parser = Parser::new(buffered(given.chain(source))).max_cells(MAX_SIZE.pow(2) as u64);
    let case = parser.first_case().map_err(Invalid::Unreadable)?;

    let wanted = case.to_string().into_bytes();
    let Some(at) = (0..=wanted.len()).find(|&at| wanted.get(at) != given.get(at)) else {
        return Ok(case);
    };
    let lines = Vec::from_iter(wanted[..at].split(|&byte| byte == b'\n'));
    let place = Place { line: lines.len() as u64, column: lines[lines.len() - 1].len() as u64 + 1 };
    Err(Invalid::Layout { place, wanted: wanted.get(at).copied(), given: given.get(at).copied() })
}
