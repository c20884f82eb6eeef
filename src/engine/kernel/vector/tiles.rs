//! Rectangles of cells that are transposed in registers.

use super::arch::Vector;

pub trait Tile {
    const CELL_BYTES: usize;
    const WIDTH: usize;
    const HEIGHT: usize;

    /// # Safety
    ///
    /// The CPU must have the vectors, `from(y)` must give `WIDTH` readable cells for each `y < HEIGHT`,
    /// and `to(x)` must give `HEIGHT` writable cells for each `x < WIDTH`.
    unsafe fn transpose(from: impl Fn(usize) -> *const u8, to: impl Fn(usize) -> *mut u8);
}

/// Riffles the first half of the vectors into the second, as a pack of cards is shuffled, in
/// each 128-bit half by itself. A half holds `CELLS` cells.
///
/// ```text
/// a0 a1 a2 a3      a0 c0 a1 c1      a0 b0 c0 d0
/// b0 b1 b2 b3  ->  a2 c2 a3 c3  ->  a1 b1 c1 d1
/// c0 c1 c2 c3      b0 d0 b1 d1      a2 b2 c2 d2
/// d0 d1 d2 d3      b2 d2 b3 d3      a3 b3 c3 d3
/// ```
///
/// A riffle rotates the bits of a cell's index by one, so log2(rows) of them make a transpose.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn riffle<const CELLS: usize, const N: usize>(rows: [Vector; N]) -> [Vector; N] {
    let mut riffled = rows;
    for i in 0..N / 2 {
        [riffled[2 * i], riffled[2 * i + 1]] = rows[i].zip(rows[i + N / 2], 16 / CELLS);
    }
    riffled
}

/// Transposes two squares of `N`×`N` cells, one in the low halves and one in the high.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
fn transpose_halves<const N: usize>(mut rows: [Vector; N]) -> [Vector; N] {
    for _ in 0..N.ilog2() {
        rows = riffle::<N, N>(rows);
    }
    rows
}

/// Two squares of `N`×`N` cells, one above the other, so that a column fills a whole vector.
pub struct Shuffled<const N: usize>;

impl<const N: usize> Tile for Shuffled<N> {
    const CELL_BYTES: usize = 16 / N;
    const WIDTH: usize = N;
    const HEIGHT: usize = 2 * N;

    #[inline(always)]
    unsafe fn transpose(from: impl Fn(usize) -> *const u8, to: impl Fn(usize) -> *mut u8) {
        // SAFETY: a row of the tile is 16 bytes, and a column 32.
        unsafe {
            let mut rows = [Vector::ZERO; N];
            for (y, row) in rows.iter_mut().enumerate() {
                *row = Vector::load_halves(from(y), from(y + N));
            }
            for (x, column) in transpose_halves(rows).iter().enumerate() {
                column.store(to(x));
            }
        }
    }
}

/// 8×8 cells of three bytes, which are spread to four for the transpose and closed up after it.
///
/// ```text
/// rgbrgbrgbrgb....  ->  rgb.rgb.rgb.rgb.  ->  transpose  ->  rgbrgbrgbrgb....
/// ```
pub struct Rgb;

impl Tile for Rgb {
    const CELL_BYTES: usize = 3;
    const WIDTH: usize = 8;
    const HEIGHT: usize = 8;

    #[inline(always)]
    unsafe fn transpose(from: impl Fn(usize) -> *const u8, to: impl Fn(usize) -> *mut u8) {
        const LEFT: Vector = Vector::twice([0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0]);
        const RIGHT: Vector = Vector::twice([4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 12, 0, 13, 14, 15, 0]);
        const CLOSE_UP: Vector = Vector::from_bytes([
            [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14],
        ]);
        // SAFETY: rows and columns of the tile are 24 bytes. The right half is loaded from byte 8,
        // not 12, so as to end with the row.
        unsafe {
            for (left, offset, spread) in [(0, 0, LEFT), (4, 8, RIGHT)] {
                let mut rows = [Vector::ZERO; 4];
                for (y, row) in rows.iter_mut().enumerate() {
                    let cells = Vector::load_halves(from(y).add(offset), from(y + 4).add(offset));
                    *row = cells.shuffle(spread);
                }
                for (x, &column) in transpose_halves(rows).iter().enumerate() {
                    column.shuffle(CLOSE_UP).store_rgb(to(left + x));
                }
            }
        }
    }
}
