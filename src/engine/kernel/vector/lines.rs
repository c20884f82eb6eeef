//! Long rows, written a whole cache line at a time.
//!
//! Each function here copies rows, `BACKWARDS` or not. Going backwards, the cells must be of 1, 2,
//! 4 or 8 bytes.

use bytemuck::bytes_of;

use super::{
    arch::{Vector, fence, prefetch_line},
    lanes::VECTOR,
};
use crate::engine::{
    geometry::{Point, Size},
    kernel::{
        cell_size::CellSize,
        plane::{LINE, PlaneMut, PlaneRef},
    },
};

/// Beyond this, the next row would have left the first-level cache before its turn came.
const PREFETCHED_ROW: usize = 16 << 10;

/// A store that straddles two lines costs double, so only those at the ends of a row do.
#[inline(never)]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn store<const BACKWARDS: bool>(from: &PlaneRef, to: &mut PlaneMut) {
    let (last, cell) = (last_line(from, to), from.cell());
    for y in 0..from.height() {
        let (row, target) = (from.row(y), to.row_mut(y));
        let head = first_boundary::<BACKWARDS>(from, target).unwrap_or(0);
        let ahead = next_row(from, row);
        // SAFETY: no line starts after `last`, so each is inside both rows.
        let mut write = |at: usize| unsafe {
            let [low, high] = line::<BACKWARDS>(row, at, cell);
            low.store(target.as_mut_ptr().add(at));
            high.store(target.as_mut_ptr().add(at + VECTOR));
        };
        write(0);
        for at in (head..last).step_by(LINE) {
            ahead(at);
            write(at);
        }
        write(last);
    }
}

/// Writes whole lines straight to memory, and the ragged ends of a row as usual.
#[inline(never)]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn stream<const BACKWARDS: bool>(from: &PlaneRef, to: &mut PlaneMut) {
    let (last, len, step) = (last_line(from, to), from.row_len(), to.step());
    let cell = from.cell();
    let _fence = Fence;
    for y in 0..from.height() {
        let Some(head) = first_boundary::<BACKWARDS>(from, to.row(y)) else {
            let (start, size) = (Point::new(0, y), Size::new(from.width(), 1));
            store::<BACKWARDS>(&from.crop(start, size), &mut to.view_mut().crop(start, size));
            continue;
        };
        let (row, target) = (from.row(y), to.row_mut(y));
        let later = target.as_ptr().wrapping_offset(step.wrapping_mul(2));
        for end in [later, later.wrapping_add(len)] {
            if !end.addr().is_multiple_of(LINE) {
                prefetch_line(end);
            }
        }
        let (tail, ahead) = (len - (len - head) % LINE, next_row(from, row));
        // SAFETY: no line starts after `last`, so each is inside both rows. `head..tail` is whole,
        // aligned lines of the target, which nothing touches again before the fence.
        unsafe {
            let bytes = |at| line::<BACKWARDS>(row, at, cell).map(Vector::words);
            target[..head].copy_from_slice(&bytes_of(&bytes(0))[..head]);
            target[tail..].copy_from_slice(&bytes_of(&bytes(last))[tail - last..]);
            for at in (head..tail).step_by(LINE) {
                if BACKWARDS {
                    ahead(at);
                }
                let [low, high] = line::<BACKWARDS>(row, at, cell);
                low.stream(target.as_mut_ptr().add(at));
                high.stream(target.as_mut_ptr().add(at + VECTOR));
            }
        }
    }
}

/// Streamed stores must be fenced before their memory is touched again, even after a panic.
struct Fence;

impl Drop for Fence {
    fn drop(&mut self) {
        fence();
    }
}

/// Where the last `LINE` bytes of a row start.
fn last_line(from: &PlaneRef, to: &PlaneMut) -> usize {
    assert!(from.size() == to.size() && from.cell() == to.cell());
    from.row_len().checked_sub(LINE).expect("room for one line")
}

/// Where the first whole line of a row starts, unless that would cut a cell that must be reversed.
#[inline]
fn first_boundary<const BACKWARDS: bool>(from: &PlaneRef, target: &[u8]) -> Option<usize> {
    let head = target.as_ptr().addr().wrapping_neg() % LINE;
    (!BACKWARDS || head & (from.cell().bytes_for(1) - 1) == 0).then_some(head)
}

/// Asks for the next row, a line at each call, in the direction that the rows take through memory.
/// The hardware's prefetcher loses track where the rows go one way and their cells the other.
#[inline]
fn next_row(from: &PlaneRef, row: &[u8]) -> impl Fn(usize) {
    let (step, is_near) = (from.step(), row.len() <= PREFETCHED_ROW);
    let next = row.as_ptr().wrapping_offset(step);
    let start = if step < 0 { next.wrapping_add(row.len() - 1) } else { next };
    move |at| {
        if is_near {
            prefetch_line(start.wrapping_offset(step.signum() * at as isize));
        }
    }
}

/// The line that belongs at `at` in the target's row.
///
/// # Safety
///
/// `row` must be at least `at + LINE` bytes long.
#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
unsafe fn line<const BACKWARDS: bool>(row: &[u8], at: usize, cell: CellSize) -> [Vector; 2] {
    // SAFETY: the caller's promise, which holds from either end.
    let vector = |at: usize| unsafe {
        if BACKWARDS {
            let start = row.len() - VECTOR - at;
            Vector::load_reversed(row.as_ptr().add(start), cell.bytes_for(1) as u8)
        } else {
            Vector::load(row.as_ptr().add(at))
        }
    };
    [vector(at), vector(at + VECTOR)]
}
