//! Finding the picture in a file, and how its samples are laid out.

use std::collections::{BTreeSet, VecDeque};

use super::tag;
use crate::{
    engine::Size,
    files::{
        Limit, Result, Stream, Unsupported,
        directory::{Dialect, Directory},
        numbers::Kind,
    },
};

/// A picture is stored in pieces, which are either strips of whole rows or tiles.
pub struct Page {
    pub directory: Directory,
    pub size: Size,
    pub channels: usize,
    /// The bits of one sample.
    pub depth: usize,
    pub kind: Kind,
    pub is_tiled: bool,
    pub piece: Size,
    /// Whether each channel has pieces of its own.
    pub is_planar: bool,
}

/// Finds the first directory that holds a full picture, and whether there is another.
pub fn find_first(stream: &mut dyn Stream) -> Result<(Directory, bool)> {
    let (dialect, start) = Dialect::read(stream)?;
    // An offset of 0 ends a chain. A damaged file may chain its directories in a circle.
    let (mut queue, mut seen) = (VecDeque::from([start]), BTreeSet::from([0]));
    let mut found = None;
    while let Some(offset) = queue.pop_front() {
        if !seen.insert(offset) {
            continue;
        }
        let directory = dialect.directory(stream, offset)?;
        queue.push_back(directory.next);
        if is_thumbnail_or_mask(&directory) {
            // The picture itself may hang below its thumbnail.
            queue.extend(directory.numbers(stream, tag::SUB_DIRECTORIES)?);
        } else if let Some(first) = found {
            return Ok((first, true));
        } else {
            found = Some(directory);
        }
    }
    Ok((found.ok_or(Unsupported::OnlyThumbnails)?, false))
}

fn is_thumbnail_or_mask(directory: &Directory) -> bool {
    const REDUCED_OR_MASK: u64 = 0b101;
    const REDUCED_IN_OLD_FILES: u64 = 2;
    directory.number(tag::NEW_SUBFILE_TYPE).unwrap_or(0) & REDUCED_OR_MASK != 0
        || directory.number(tag::SUBFILE_TYPE) == Some(REDUCED_IN_OLD_FILES)
}

impl Page {
    pub fn new(stream: &mut dyn Stream, directory: Directory, limit: Limit) -> Result<Self> {
        let number = |tag| directory.number(tag);
        let size =
            limit.admit(number(tag::WIDTH).unwrap_or(0), number(tag::HEIGHT).unwrap_or(0))?;
        if number(tag::DEPTH) > Some(1) {
            return Err(Unsupported::Volume.into());
        }
        let depth = for_all_channels(stream, &directory, tag::BITS_PER_SAMPLE)? as usize;
        let kind = match (for_all_channels(stream, &directory, tag::SAMPLE_FORMAT)?, depth) {
            // Format 4 is "undefined", which readers take as unsigned.
            (1 | 4, 1..=16 | 32 | 64) => Kind::Unsigned,
            (2, 8 | 16 | 32 | 64) => Kind::Signed,
            (3, 16 | 32 | 64) => Kind::Float,
            (5 | 6, _) => return Err(Unsupported::ComplexSamples.into()),
            _ => return Err(Unsupported::SampleType { depth }.into()),
        };
        let channels =
            number(tag::SAMPLES_PER_PIXEL).unwrap_or(1).clamp(1, u16::MAX.into()) as usize;
        let tile = number(tag::TILE_WIDTH).zip(number(tag::TILE_HEIGHT));
        let piece = match (tile, number(tag::ROWS_PER_STRIP)) {
            // A tile may be larger than a small picture, so up to 4096×4096 it is always admitted.
            (Some((width, height)), _) => Limit(limit.0.max(4096 * 4096)).admit(width, height)?,
            (None, Some(rows @ 1..)) => {
                Size::new(size.width, rows.min(size.height as u64) as usize)
            }
            (None, _) => size,
        };
        let (is_tiled, is_planar) =
            (tile.is_some(), channels > 1 && number(tag::PLANAR) == Some(2));
        Ok(Self { directory, size, channels, depth, kind, is_tiled, piece, is_planar })
    }

    /// The samples that a pixel has in one piece.
    pub fn piece_channels(&self) -> usize {
        if self.is_planar { 1 } else { self.channels }
    }

    pub fn piece_row_len(&self) -> usize {
        (self.piece.width * self.piece_channels() * self.depth).div_ceil(8)
    }

    /// The bytes that a sample takes once it is unpacked.
    pub fn sample_len(&self) -> usize {
        self.depth.div_ceil(8)
    }
}

/// Reads a tag that has a value for each channel. They must agree, and the default is 1.
fn for_all_channels(stream: &mut dyn Stream, directory: &Directory, tag: u16) -> Result<u64> {
    let mut values = directory.numbers(stream, tag)?;
    values.dedup();
    match values[..] {
        [] => Ok(1),
        [value] => Ok(value),
        _ => Err(Unsupported::MixedChannels.into()),
    }
}
