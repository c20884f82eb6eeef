//! Transposes, one register-sized tile at a time.

use std::{arch::x86_64::*, array};

use super::lanes::{copy_vectors, cover, load_halves, prefetch, prefetch_line, store_rgb, twice};
use crate::engine::{
    geometry::{Point, Size},
    kernel::{
        bits,
        cell_size::CellSize,
        plane::{LINE, Plane, PlaneMut, PlaneRef},
        portable,
    },
};

/// Rows this many bytes apart are no longer one stream to the hardware's prefetcher.
const FAR: usize = 1024;

#[target_feature(enable = "avx2")]
pub fn transpose(from: &PlaneRef, to: &mut PlaneMut) {
    let far = from.step().unsigned_abs() >= FAR;
    match (from.cell(), from.width(), from.height()) {
        (CellSize::BYTES1, 32.., 32..) if far => staged::<Shuffled<16>>(from, to),
        (CellSize::BYTES2, 16.., 16..) if far => staged::<Shuffled<8>>(from, to),
        (CellSize::BIT, ..) => transpose_bits(from, to),
        (CellSize::BYTES1, 16.., 32..) => tiled::<Shuffled<16>>(from, to),
        (CellSize::BYTES1, 32.., 16..) => tiled::<WideBytes>(from, to),
        (CellSize::BYTES1, 8.., 8..) => tiled::<SmallBytes>(from, to),
        (CellSize::BYTES2, 8.., 16..) => tiled::<Shuffled<8>>(from, to),
        (CellSize::BYTES3, 8.., 8..) => tiled::<Rgb>(from, to),
        (CellSize::BYTES4, 4.., 8..) => tiled::<Shuffled<4>>(from, to),
        (CellSize::BYTES8, 2.., 4..) => tiled::<Shuffled<2>>(from, to),
        _ => portable::transpose(from, to),
    }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn transpose_bits(from: &PlaneRef, to: &mut PlaneMut) {
    bits::transpose(
        from,
        to,
        |part, group, staged| super::bits::stage_group(part, group, staged),
        |from, to| transpose(from, to),
    );
}

/// A rectangle of cells that is transposed in registers.
trait Tile {
    const CELL_BYTES: usize;
    const WIDTH: usize;
    const HEIGHT: usize;

    /// # Safety
    ///
    /// The CPU must have AVX2, `from(y)` must give `WIDTH` readable cells for each `y < HEIGHT`,
    /// and `to(x)` must give `HEIGHT` writable cells for each `x < WIDTH`.
    unsafe fn transpose(from: impl Fn(usize) -> *const u8, to: impl Fn(usize) -> *mut u8);
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn tiled<T: Tile>(from: &PlaneRef, to: &mut PlaneMut) {
    assert!(from.size() == to.size().transposed());
    assert!(from.cell().bits() == 8 * T::CELL_BYTES && to.cell() == from.cell());
    let (source, source_step) = (from.as_ptr(), from.step());
    let (target, target_step) = (to.as_mut_ptr(), to.step());
    let scattered = source_step.unsigned_abs() >= FAR;
    cover(from.height(), T::HEIGHT, |y| {
        cover(from.width(), T::WIDTH, |x| {
            let row = |down: usize| {
                let offset = source_step.wrapping_mul((y + down) as isize);
                source.wrapping_offset(offset).wrapping_add(x * T::CELL_BYTES)
            };
            let column = |right: usize| {
                let offset = target_step.wrapping_mul((x + right) as isize);
                target.wrapping_offset(offset).wrapping_add(y * T::CELL_BYTES)
            };
            // Once a cache line, ask for the next band. Spread out so, waiting overlaps with work.
            if scattered && x * T::CELL_BYTES % LINE < T::WIDTH * T::CELL_BYTES {
                (0..T::HEIGHT)
                    .for_each(|down| prefetch_line(row(down + T::HEIGHT).wrapping_add(LINE - 1)));
            }
            // SAFETY: `cover` keeps the tile inside `from`, and so, by the assertions, its
            // transpose inside `to`.
            unsafe { T::transpose(row, column) }
        });
    });
}

/// For tall tiles. Their rows, if far apart, can all fall in one cache set, and would push each
/// other out before a line was used up. So each band is first copied close together.
#[inline(never)]
#[target_feature(enable = "avx2")]
fn staged<T: Tile>(from: &PlaneRef, to: &mut PlaneMut) {
    const SPAN: usize = 256;
    let mut staging = [[0; SPAN]; 32];
    let size = Size::new(from.width().min(SPAN / T::CELL_BYTES), T::HEIGHT);
    let mut band = Plane::new(staging.as_flattened_mut(), from.cell(), size);
    cover(from.width(), size.width, |x| {
        cover(from.height(), size.height, |y| {
            let part = from.crop(Point { x, y }, size);
            for down in 0..size.height {
                let (row, target) = (part.row(down), band.row_mut(down));
                prefetch(row.as_ptr().wrapping_offset(part.step().wrapping_mul(16)), row.len());
                copy_vectors(row, target);
            }
            tiled::<T>(&band.view(), &mut to.view_mut().crop(Point::new(y, x), size.transposed()));
        });
    });
}

/// Riffles the first half of the registers into the second, as a pack of cards is shuffled, in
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
#[target_feature(enable = "avx2")]
fn riffle<const CELLS: usize, const N: usize>(rows: [__m256i; N]) -> [__m256i; N] {
    let mut riffled = rows;
    for i in 0..N / 2 {
        let (a, b) = (rows[i], rows[i + N / 2]);
        (riffled[2 * i], riffled[2 * i + 1]) = match CELLS {
            16 => (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)),
            8 => (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)),
            4 => (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)),
            _ => (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)),
        };
    }
    riffled
}

/// Transposes two squares of `N`×`N` cells, one in the low halves and one in the high.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose_halves<const N: usize>(mut rows: [__m256i; N]) -> [__m256i; N] {
    for _ in 0..N.ilog2() {
        rows = riffle::<N, N>(rows);
    }
    rows
}

/// Two squares of `N`×`N` cells, one above the other, so that a column fills a whole register.
struct Shuffled<const N: usize>;

impl<const N: usize> Tile for Shuffled<N> {
    const CELL_BYTES: usize = 16 / N;
    const WIDTH: usize = N;
    const HEIGHT: usize = 2 * N;

    #[inline(always)]
    unsafe fn transpose(from: impl Fn(usize) -> *const u8, to: impl Fn(usize) -> *mut u8) {
        // SAFETY: a row of the tile is 16 bytes, and a column 32.
        unsafe {
            let mut rows = [_mm256_setzero_si256(); N];
            for (y, row) in rows.iter_mut().enumerate() {
                *row = load_halves(from(y), from(y + N));
            }
            for (x, column) in transpose_halves(rows).iter().enumerate() {
                _mm256_storeu_si256(to(x).cast(), *column);
            }
        }
    }
}

/// Two squares of 16×16 bytes side by side, for strips too low for [`Shuffled`].
struct WideBytes;

impl Tile for WideBytes {
    const CELL_BYTES: usize = 1;
    const WIDTH: usize = 32;
    const HEIGHT: usize = 16;

    #[inline(always)]
    unsafe fn transpose(from: impl Fn(usize) -> *const u8, to: impl Fn(usize) -> *mut u8) {
        // SAFETY: a row of the tile is 32 bytes, and a column 16.
        unsafe {
            let rows: [_; 16] = array::from_fn(|y| from(y).cast::<__m256i>().read_unaligned());
            for (x, columns) in transpose_halves(rows).iter().enumerate() {
                _mm256_storeu2_m128i(to(x + 16).cast(), to(x).cast(), *columns);
            }
        }
    }
}

/// 8×8 bytes, two rows to a register.
struct SmallBytes;

impl Tile for SmallBytes {
    const CELL_BYTES: usize = 1;
    const WIDTH: usize = 8;
    const HEIGHT: usize = 8;

    #[inline(always)]
    unsafe fn transpose(from: impl Fn(usize) -> *const u8, to: impl Fn(usize) -> *mut u8) {
        // SAFETY: rows and columns of the tile are 8 bytes.
        unsafe {
            let row = |y| from(y).cast::<i64>().read_unaligned();
            let mut pairs = [_mm256_setzero_si256(); 4];
            for (i, pair) in pairs.iter_mut().enumerate() {
                *pair = _mm256_setr_epi64x(row(2 * i), row(2 * i + 1), 0, 0);
            }
            for _ in 0..3 {
                pairs = riffle::<16, 4>(pairs);
            }
            for (i, &pair) in pairs.iter().enumerate() {
                to(2 * i).cast::<i64>().write_unaligned(_mm256_extract_epi64::<0>(pair));
                to(2 * i + 1).cast::<i64>().write_unaligned(_mm256_extract_epi64::<1>(pair));
            }
        }
    }
}

/// 8×8 cells of three bytes, which are spread to four for the transpose and closed up after it.
///
/// ```text
/// rgbrgbrgbrgb....  ->  rgb.rgb.rgb.rgb.  ->  transpose  ->  rgbrgbrgbrgb....
/// ```
struct Rgb;

impl Tile for Rgb {
    const CELL_BYTES: usize = 3;
    const WIDTH: usize = 8;
    const HEIGHT: usize = 8;

    #[inline(always)]
    unsafe fn transpose(from: impl Fn(usize) -> *const u8, to: impl Fn(usize) -> *mut u8) {
        const LEFT: __m256i = twice([0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0]);
        const RIGHT: __m256i = twice([4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 12, 0, 13, 14, 15, 0]);
        const CLOSE_UP: __m256i = twice([0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);
        // SAFETY: rows and columns of the tile are 24 bytes. The right half is loaded from byte 8,
        // not 12, so as to end with the row.
        unsafe {
            for (left, offset, spread) in [(0, 0, LEFT), (4, 8, RIGHT)] {
                let mut rows = [_mm256_setzero_si256(); 4];
                for (y, row) in rows.iter_mut().enumerate() {
                    let cells = load_halves(from(y).add(offset), from(y + 4).add(offset));
                    *row = _mm256_shuffle_epi8(cells, spread);
                }
                for (x, &column) in transpose_halves(rows).iter().enumerate() {
                    store_rgb(to(left + x), _mm256_shuffle_epi8(column, CLOSE_UP));
                }
            }
        }
    }
}
