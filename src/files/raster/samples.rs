//! Between a raster and the plain arrays that other programs have.

use super::{
    Cells, Format, Image, Legend, Numbers, OPAQUE, OutOfMemory, Pixels, Raster, WIDEN, cells,
    recode::recode,
};
use crate::{
    Cell, GridRef, Transform,
    files::{
        FileError,
        numbers::{Array, Scalar},
    },
};

/// The cells of a [`Raster`] as plain numbers, row by row.
///
/// An image has one to four channels of `u8` or `u16`: grey or RGB, and then alpha if it can be
/// transparent. Its palette has been looked up, and a fully transparent pixel is all zeros.
pub struct Samples {
    cells: Cells,
    scalar: Scalar,
}

impl Samples {
    /// How many numbers a cell has.
    pub fn channels(&self) -> usize {
        Array { plane: self.cells.view(), scalar: self.scalar }.channels()
    }

    /// NumPy's name for the type of the numbers, such as `|u1` or `<f4`.
    pub fn number_type(&self) -> String {
        self.scalar.to_string()
    }

    /// The numbers as they lie in memory. Those of an image are in this machine's byte order.
    pub fn as_bytes(&self) -> &[u8] {
        self.cells.bytes()
    }

    /// The same bytes as a grid, if a cell is as large as a `C`.
    pub fn grid<C: Cell>(&self) -> Option<GridRef<'_, C>> {
        (self.cells.cell() == C::SIZE).then(|| GridRef::of(self.cells.view()))
    }
}

impl Raster {
    /// A copy of its cells, as plain numbers.
    ///
    /// # Errors
    ///
    /// If there is not enough memory.
    pub fn samples(&self) -> Result<Samples, FileError> {
        let samples = match (self.image(), self.array()) {
            (Some(image), _) => self.colours(image),
            (_, array) => {
                let scalar = array.expect("no text is handed out").scalar;
                cells::transformed(Transform::Identity, self.cells.view())
                    .map(|cells| Samples { cells, scalar })
            }
        };
        samples.map_err(FileError::new)
    }

    fn colours(&self, Image { pixels, format, .. }: &Image) -> Result<Samples, OutOfMemory> {
        let (is_grey, needs_16_bits) = match pixels {
            Pixels::Samples { max, .. } => (pixels.is_grey(), 255 % max != 0),
            Pixels::Palette(colours) => (
                // A palette is the only way in which some formats can store grey.
                !matches!(format, Format::Png | Format::Gif)
                    && colours.iter().all(|&[r, g, b, a]| r == g && g == b && a == OPAQUE),
                colours.as_flattened().iter().any(|sample| sample % WIDEN != 0),
            ),
        };
        let channels = if is_grey { 1 } else { 3 } + usize::from(pixels.can_be_transparent());
        let depth = if needs_16_bits { 16 } else { 8 };
        let (plain, cell) = (Pixels::samples(channels, depth), cells::cell_for(channels, depth));
        let mut cells = recode(&self.cells.view(), pixels, &plain, cell)?;
        if needs_16_bits && cfg!(target_endian = "little") {
            swap_bytes(&mut cells);
        }
        Ok(Samples { cells, scalar: Scalar::of_samples(depth, cfg!(target_endian = "big")) })
    }
}

/// Copies an array, which `turn` sets upright, and takes it as an image if it can be one.
pub fn of_array(array: Array, turn: Transform) -> Result<Raster, FileError> {
    let mut cells = cells::transformed(turn, array.plane).map_err(FileError::new)?;
    let (scalar, channels) = (array.scalar, array.channels());
    let is_little_u16 = scalar == Scalar::of_samples(16, false);
    let is_of_samples =
        is_little_u16 || [Scalar::BYTE, Scalar::of_samples(16, true)].contains(&scalar);
    if !is_of_samples || channels > 4 || would_hide_data(&cells, channels, scalar.bytes()) {
        let numbers = Numbers { scalar, has_channel_axis: channels > 1, format: None };
        return Ok(Raster::new(Legend::Numbers(numbers), cells));
    }
    if is_little_u16 {
        swap_bytes(&mut cells);
    }
    let depth = 8 * scalar.bytes() as u8;
    Ok(Raster::of_image(Image::new(Format::Png, Pixels::samples(channels, depth), depth), cells))
}

/// Copies a grey picture.
impl From<GridRef<'_, u8>> for Raster {
    fn from(grid: GridRef<u8>) -> Self {
        of_bytes(grid)
    }
}

/// Copies a picture whose pixels are grey and alpha, RGB or RGBA.
impl<const CHANNELS: usize> From<GridRef<'_, [u8; CHANNELS]>> for Raster
where
    [u8; CHANNELS]: Cell,
{
    fn from(grid: GridRef<[u8; CHANNELS]>) -> Self {
        of_bytes(grid)
    }
}

fn of_bytes<C>(grid: GridRef<C>) -> Raster {
    let cells = cells::transformed(Transform::Identity, grid.plane).expect("enough memory");
    Raster::of_image(Image::new(Format::Png, Pixels::samples(size_of::<C>(), 8), 8), cells)
}

/// An image holds 16 bits with the high byte first.
fn swap_bytes(cells: &mut Cells) {
    cells.bytes_mut().as_chunks_mut::<2>().0.iter_mut().for_each(|sample| sample.reverse());
}

/// All transparent pixels are equal, but the last of two or four channels need not be alpha.
fn would_hide_data(cells: &Cells, channels: usize, sample_len: usize) -> bool {
    let is_zero = |bytes: &[u8]| bytes.iter().all(|&byte| byte == 0);
    let hides = |cell: &[u8]| is_zero(&cell[cell.len() - sample_len..]) && !is_zero(cell);
    channels.is_multiple_of(2) && cells.bytes().chunks(channels * sample_len).any(hides)
}
