//! Putting strips or tiles together.

use super::{compression::Compression, page::Page, tag};
use crate::{
    engine::kernel::CellSize,
    files::{
        directory,
        error::{Error, Result},
        raster::cells::{self, Cells},
        source::Source,
    },
};

/// Every sample of a pixel side by side, each in whole bytes, the low byte first. Lone bits stay packed.
pub fn read(source: &mut dyn Source, page: &Page) -> Result<Cells> {
    let compression = Compression::of(source, page)?;
    let predictor = page
        .directory
        .number(tag::PREDICTOR)
        .filter(|_| compression.takes_predictor())
        .unwrap_or(1);
    if !matches!((predictor, page.depth), (1, _) | (2, 8 | 16 | 32 | 64) | (3, 16 | 32 | 64)) {
        return Err(Error::Unsupported(format!(
            "predictor {predictor} is not read with {}-bit samples",
            page.depth
        )));
    }
    let is_packed = page.depth * page.channels == 1;
    if is_packed && page.is_tiled && !page.piece.0.is_multiple_of(8) {
        return Err(Error::malformed("the width of its tiles is no multiple of 16"));
    }
    let [starts, lens] = if page.is_tiled {
        [tag::TILE_OFFSETS, tag::TILE_BYTE_COUNTS]
    } else {
        [tag::STRIP_OFFSETS, tag::STRIP_BYTE_COUNTS]
    };
    let mut pieces = page
        .directory
        .numbers(source, starts)?
        .into_iter()
        .zip(page.directory.numbers(source, lens)?);
    let no_data = page.directory.bytes(source, tag::GDAL_NO_DATA)?;

    let ((width, height), sample_len) = (page.size, page.sample_len());
    let cell =
        if is_packed { CellSize::BIT } else { CellSize::of_bytes(page.channels * sample_len) };
    let mut cells = cells::blank(cell, page.size)?;
    let mut buffer =
        cells::blank(CellSize::BYTES1, (page.piece_row_len(), page.piece.1.min(height)))?;
    let mut samples = Vec::new();
    for plane in 0..page.channels / page.piece_channels() {
        for (top, left) in (0..height)
            .step_by(page.piece.1)
            .flat_map(|top| (0..width).step_by(page.piece.0).map(move |left| (top, left)))
        {
            let (start, len) = pieces
                .next()
                .ok_or_else(|| Error::malformed("it lists too few strips or tiles"))?;
            // GDAL leaves out pieces that hold nothing but its value for no data.
            match (len, &no_data[..]) {
                (0, b"" | b"0\0") => continue,
                (0, _) => {
                    return Err(Error::Unsupported(
                        "sparse files whose no-data value is not 0 are not read".into(),
                    ));
                }
                _ => {}
            }
            let rows =
                &mut buffer.bytes_mut()[..page.piece_row_len() * page.piece.1.min(height - top)];
            compression.decode(page, directory::read_bytes(source, start, len)?, rows)?;
            for (y, row) in (top..).zip(rows.chunks_mut(page.piece_row_len())) {
                let target = &mut cells.row_mut(y)[cell.bytes_for(left)..];
                let row = if is_packed { row } else { unpack(page, predictor, row, &mut samples) };
                if page.is_planar {
                    for (cell, sample) in
                        target.chunks_mut(cell.bytes_for(1)).zip(row.chunks(sample_len))
                    {
                        cell[plane * sample_len..][..sample_len].copy_from_slice(sample);
                    }
                } else {
                    let len = row.len().min(target.len());
                    target[..len].copy_from_slice(&row[..len]);
                }
            }
        }
    }
    Ok(cells)
}

/// One stored row as whole little-endian samples, either where it is or in `spare`.
fn unpack<'a>(page: &Page, predictor: u64, row: &'a mut [u8], spare: &'a mut Vec<u8>) -> &'a [u8] {
    let (channels, len) = (page.piece_channels(), page.sample_len());
    let count = page.piece.0 * channels;
    spare.clear();
    if !page.depth.is_multiple_of(8) {
        for first_bit in (0..count).map(|index| index * page.depth) {
            let window = (0..4).fold(0_u32, |window, byte| {
                window << 8 | u32::from(*row.get(first_bit / 8 + byte).unwrap_or(&0))
            });
            spare.extend(&(window << (first_bit % 8) >> (32 - page.depth)).to_le_bytes()[..len]);
        }
        return spare;
    }
    if predictor == 3 {
        // Floats are split into their bytes, all the high ones first, and those are differenced.
        add_up(row, channels, 1);
        spare.extend(
            (0..count)
                .flat_map(|index| (0..len).rev().map(move |byte| byte * count + index))
                .map(|at| row[at]),
        );
        return spare;
    }
    if page.directory.dialect.big_endian && len > 1 {
        row.chunks_mut(len).for_each(<[u8]>::reverse);
    }
    if predictor == 2 {
        add_up(row, channels, len);
    }
    row
}

/// Adds to each little-endian sample of `len` bytes the one of the same channel before it.
fn add_up(row: &mut [u8], channels: usize, len: usize) {
    let stride = channels * len;
    for start in (stride..row.len()).step_by(len) {
        let mut carry = 0;
        for at in start..start + len {
            let sum = u16::from(row[at]) + u16::from(row[at - stride]) + carry;
            (row[at], carry) = (sum as u8, sum >> 8);
        }
    }
}
