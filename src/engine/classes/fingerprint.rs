//! A hash that the orientations of a grid share.

use std::hash::BuildHasher;

use crate::{
    Transform, TransformSet,
    engine::{
        CellSize, PlaneRef, Point, Size,
        orient::{blocks::packed, compare},
    },
};

#[inline]
fn hash_of(hasher: &impl BuildHasher, packed: &PlaneRef) -> u64 {
    hasher.hash_one((packed.width(), packed.bytes()))
}

/// A hash that all eight orientations of a grid share: for finding which grids are worth putting
/// into classes together, when they cannot all be held at once.
pub(crate) fn fingerprint(grid: PlaneRef) -> u64 {
    let hasher = foldhash::quality::FixedState::default();
    fingerprint_under(TransformSet::ALL, grid, &hasher, &mut Vec::new())
}

/// The least hash among the orientations that are greatest in size, and then at a few places. Copies
/// agree on which those are, and mostly there is only one to hash.
pub(super) fn fingerprint_under(
    group: TransformSet,
    grid: PlaneRef,
    hasher: &impl BuildHasher,
    scratch: &mut Vec<u8>,
) -> u64 {
    const PROBES: usize = 8;
    let size = group.iter().map(|it| grid.size().after(it)).fold(Size::square(0), Ord::max);
    let mut leaders = group & compare::fitting(grid.size(), size);
    for probe in 1..=PROBES {
        if leaders.len() == 1 || grid.is_empty() {
            break;
        }
        // The probes lie off the diagonals, and inside, where pictures have their subject.
        let point =
            Point::new(size.width * probe / (PROBES + 2), size.height * (probe * 3 % 7 + 2) / 11);
        let cell = |it: Transform| grid.cell_at(point.after(it.inverse(), size));
        let greatest = leaders.iter().map(cell).max();
        leaders = leaders.iter().filter(|&it| Some(cell(it)) == greatest).collect();
    }
    leaders.iter().map(|it| hash_under(it, grid, hasher, scratch)).fold(u64::MAX, u64::min)
}

/// A hash of the transformed grid. A large one is made a strip at a time, and never held whole.
#[inline]
fn hash_under(
    transform: Transform,
    grid: PlaneRef,
    hasher: &impl BuildHasher,
    scratch: &mut Vec<u8>,
) -> u64 {
    const STRIP: usize = 64;
    // Bits can be cut only between bytes.
    if grid.cell() == CellSize::BIT || grid.size().shorter_side() <= STRIP {
        return hash_of(hasher, &packed(transform, grid, scratch));
    }
    let (back, size) = (transform.inverse(), grid.size().after(transform));
    let mut hash = 0;
    for top in (0..size.height).step_by(STRIP) {
        let strip = Size::new(size.width, STRIP.min(size.height - top));
        let corners = [Point::new(0, top), Point::new(strip.width - 1, top + strip.height - 1)];
        let [a, b] = corners.map(|corner| corner.after(back, size));
        let source = grid.crop(Point::new(a.x.min(b.x), a.y.min(b.y)), strip.after(back));
        hash = hasher.hash_one((hash, hash_of(hasher, &packed(transform, source, scratch))));
    }
    hash
}
