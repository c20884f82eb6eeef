//! Finding the picture in a file, and how its samples are laid out.

use std::collections::{BTreeSet, VecDeque};

use super::tag;
use crate::files::{
    directory::{Dialect, Directory},
    error::{Error, Result},
    numbers::Kind,
    source::{Limit, Source},
};

pub struct Page {
    pub directory: Directory,
    pub size: (usize, usize),
    pub channels: usize,
    /// The bits of one sample.
    pub depth: usize,
    pub kind: Kind,
    pub is_tiled: bool,
    /// The size of a strip or a tile.
    pub piece: (usize, usize),
    /// Whether each channel has pieces of its own.
    pub is_planar: bool,
}

/// The first directory that is no thumbnail, overview or mask, and whether there is another.
pub fn find_first(source: &mut dyn Source) -> Result<(Directory, bool)> {
    const REDUCED_OR_MASK: u64 = 0b101;
    let (dialect, first) = Dialect::read(source)?;
    let (mut queue, mut seen, mut found) = (VecDeque::from([first]), BTreeSet::from([0]), None);
    while let Some(at) = queue.pop_front() {
        if !seen.insert(at) {
            continue;
        }
        let directory = dialect.directory(source, at)?;
        queue.push_back(directory.next);
        let is_lesser = directory.number(tag::NEW_SUBFILE_TYPE).unwrap_or(0) & REDUCED_OR_MASK != 0
            || directory.number(tag::SUBFILE_TYPE) == Some(2);
        match found {
            _ if is_lesser => queue.extend(directory.numbers(source, tag::SUB_DIRECTORIES)?),
            Some(first) => return Ok((first, true)),
            None => found = Some(directory),
        }
    }
    Ok((
        found.ok_or_else(|| {
            Error::Unsupported("it holds only thumbnails, and no full picture".into())
        })?,
        false,
    ))
}

impl Page {
    pub fn new(source: &mut dyn Source, directory: Directory, limit: Limit) -> Result<Self> {
        let number = |tag| directory.number(tag);
        let size =
            limit.admit(number(tag::WIDTH).unwrap_or(0), number(tag::HEIGHT).unwrap_or(0))?;
        let unsupported = |what: &str| Error::Unsupported(format!("{what} are not read"));
        if number(tag::DEPTH) > Some(1) {
            return Err(unsupported("volumes"));
        }
        let mut for_all_channels = |tag| {
            let mut values = directory.numbers(source, tag)?;
            values.dedup();
            if values.len() > 1 {
                Err(unsupported("channels of different depths or types"))
            } else {
                Ok(values.pop().unwrap_or(1))
            }
        };
        let depth = for_all_channels(tag::BITS_PER_SAMPLE)? as usize;
        let kind = match (for_all_channels(tag::SAMPLE_FORMAT)?, depth) {
            (1 | 4, 1..=16 | 32 | 64) => Kind::Unsigned,
            (2, 8 | 16 | 32 | 64) => Kind::Signed,
            (3, 16 | 32 | 64) => Kind::Float,
            (5 | 6, _) => return Err(unsupported("complex samples")),
            _ => return Err(unsupported(&format!("samples of this type in {depth} bits"))),
        };
        let channels =
            number(tag::SAMPLES_PER_PIXEL).unwrap_or(1).clamp(1, u16::MAX.into()) as usize;
        let tile = number(tag::TILE_WIDTH).zip(number(tag::TILE_HEIGHT));
        let piece = match tile {
            // A tile may be larger than a small picture, but not without bound.
            Some((width, height)) => Limit(limit.0.max(1 << 24)).admit(width, height)?,
            None => (
                size.0,
                number(tag::ROWS_PER_STRIP)
                    .filter(|&rows| rows > 0)
                    .unwrap_or(u64::MAX)
                    .min(size.1 as u64) as usize,
            ),
        };
        let is_planar = channels > 1 && number(tag::PLANAR) == Some(2);
        Ok(Self {
            directory,
            size,
            channels,
            depth,
            kind,
            is_tiled: tile.is_some(),
            piece,
            is_planar,
        })
    }

    /// The samples that a pixel has in one piece.
    pub fn piece_channels(&self) -> usize {
        if self.is_planar { 1 } else { self.channels }
    }

    pub fn piece_row_len(&self) -> usize {
        (self.piece.0 * self.piece_channels() * self.depth).div_ceil(8)
    }

    /// The bytes that a sample takes once it is unpacked.
    pub fn sample_len(&self) -> usize {
        self.depth.div_ceil(8)
    }
}
