//! Patterns and their cells, as the page holds them.

#[cfg(feature = "first-view")]
use gridsym::internal::web::Base;
use gridsym::{Grid, internal::web::Point};

pub fn cells(pattern: &Grid<bool>) -> Vec<bool> {
    pattern.view().rows().flatten().collect()
}

pub fn cell_number(size: usize, Point { x, y }: Point) -> usize {
    y * size + x
}

#[cfg(feature = "first-view")]
pub fn base(first: u8) -> Base {
    if first == 0 { Base::Zero } else { Base::One }
}
