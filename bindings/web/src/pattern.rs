//! Patterns and their cells, as the page holds them.

use gridsym::{
    Grid,
    internal::web::{Base, Point},
};

pub fn cells(pattern: &Grid<bool>) -> Vec<bool> {
    pattern.view().rows().flatten().collect()
}

pub fn cell_number(size: usize, Point { x, y }: Point) -> usize {
    y * size + x
}

pub fn base(first: u8) -> Base {
    if first == 0 { Base::Zero } else { Base::One }
}
