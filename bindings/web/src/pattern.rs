//! Patterns and their cells, as the page holds them.

use gridsym::{Grid, internal::web::Base};

pub fn cells(pattern: &Grid<bool>) -> Vec<bool> {
    pattern.view().rows().flatten().collect()
}

pub fn cell_number(size: usize, (x, y): (usize, usize)) -> usize {
    y * size + x
}

pub fn base(first: u8) -> Base {
    if first == 0 { Base::Zero } else { Base::One }
}
