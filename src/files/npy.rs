//! NumPy's `.npy`. Its header is a Python literal, of which only three keys in a fixed form matter.

use std::io::{self, Read, SeekFrom, Write};

use super::{
    error::{Error, Result},
    source::{Limit, Source},
};
use crate::{
    Transform,
    engine::kernel::CellSize,
    files::{
        numbers::{Array, Scalar},
        raster::{Legend, Numbers, Raster, cells, image::Format},
    },
};

pub const MAGIC: &[u8] = b"\x93NUMPY";

struct Header {
    scalar: Scalar,
    fortran_order: bool,
    shape: Vec<u64>,
}

pub fn read(source: &mut dyn Source, limit: Limit) -> Result<Raster> {
    let Header { scalar, fortran_order, shape } = read_header(source)?;
    let (height, width, channels) = match shape[..] {
        [height @ (1..), width @ (1..)] => (height, width, 1),
        [height @ (1..), width @ (1..), channels @ (1..)] => (height, width, channels),
        _ => {
            return Err(Error::NotAGrid(format!(
                "its shape is {shape:?}, but a grid has rows, columns and perhaps channels, none of length 0"
            )));
        }
    };
    let size = limit.admit(width, height)?;
    let (start, end) = (source.stream_position()?, source.seek(SeekFrom::End(0))?);
    let needed =
        [height, width, channels].into_iter().try_fold(scalar.bytes() as u64, u64::checked_mul);
    match needed.filter(|&needed| needed <= end - start) {
        None => return Err(Error::CutOff),
        Some(needed) if needed < end - start => {
            return Err(Error::malformed("more follows than its header declares"));
        }
        Some(_) => source.seek(SeekFrom::Start(start))?,
    };

    let cell = CellSize::of_bytes(channels as usize * scalar.bytes());
    let mut cells = cells::blank(cell, if fortran_order { (size.1, size.0) } else { size })?;
    if fortran_order {
        // Each channel is a whole grid, column by column.
        let mut column = vec![0; size.1 * scalar.bytes()];
        for (channel, x) in
            (0..channels as usize).flat_map(|channel| (0..size.0).map(move |x| (channel, x)))
        {
            source.read_exact(&mut column)?;
            for (cell, number) in
                cells.row_mut(x).chunks_mut(cell.bytes_for(1)).zip(column.chunks(scalar.bytes()))
            {
                cell[channel * number.len()..][..number.len()].copy_from_slice(number);
            }
        }
        cells = cells::transformed(Transform::Transpose, cells.view())?;
    } else {
        source.read_exact(cells.bytes_mut())?;
    }
    Ok(Raster::new(
        Legend::Numbers(Numbers {
            scalar,
            has_channel_axis: shape.len() == 3,
            format: Some(Format::Npy),
        }),
        cells,
    ))
}

fn read_header(source: &mut dyn Source) -> Result<Header> {
    let (mut start, mut len) = ([0; 8], [0; 4]);
    source.read_exact(&mut start)?;
    source.read_exact(&mut len[..if start[MAGIC.len()] == 1 { 2 } else { 4 }])?;
    let (len, mut text) = (u32::from_le_bytes(len).min(1 << 20), Vec::new());
    if source.take(len.into()).read_to_end(&mut text)? < len as usize {
        return Err(Error::CutOff);
    }
    let text = String::from_utf8_lossy(&text).replace('"', "'").replace(' ', "");
    let invalid = || Error::malformed("its header is not valid");
    let after = |key: &str| {
        text.split_once(&format!("'{key}':")).map(|(_, value)| value).ok_or_else(invalid)
    };

    let name = after("descr")?.strip_prefix('\'').and_then(|name| name.split('\'').next());
    let scalar = name.and_then(Scalar::of_numpy).ok_or_else(|| {
        Error::NotAGrid(match name {
            None => "it holds records; save one field of them".into(),
            Some("|O") => "it holds pickled Python objects, which are never loaded; save an array of numbers".into(),
            Some(name) => format!("its type is {name}, and only booleans, integers and floats of up to 64 bits are read"),
        })
    })?;
    let lengths = after("shape")?
        .strip_prefix('(')
        .and_then(|shape| shape.split(')').next())
        .ok_or_else(invalid)?;
    // Python 2 ends a long integer with L.
    let shape = lengths
        .split_terminator(',')
        .map(|len| len.trim_end_matches('L').parse().map_err(|_| invalid()))
        .collect::<Result<_>>()?;
    Ok(Header { scalar, fortran_order: after("fortran_order")?.starts_with("True"), shape })
}

/// Row by row, whichever order was read.
pub fn write(out: &mut dyn Write, array: &Array, has_channel_axis: bool) -> io::Result<()> {
    let ((width, height), scalar) = (array.plane.size(), array.scalar);
    let channels = if has_channel_axis { format!(", {}", array.channels()) } else { String::new() };
    let header = format!(
        "{{'descr': '{scalar}', 'fortran_order': False, 'shape': ({height}, {width}{channels}), }}"
    );
    // The data starts at a multiple of 64.
    let before = MAGIC.len() + 4;
    let len = (before + header.len() + 1).next_multiple_of(64) - before;
    out.write_all(&[MAGIC, &[1, 0], &(len as u16).to_le_bytes()].concat())?;
    writeln!(out, "{header:0$}", len - 1)?;
    array.plane.rows().try_for_each(|row| out.write_all(row))
}
