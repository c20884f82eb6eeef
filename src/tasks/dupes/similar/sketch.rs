//! A picture from afar: small enough to keep for every file.

use super::{
    field::{Field, brightness},
    thumbnail::{self, Thumbnail},
};
use crate::Transform;

const SIDE: usize = 24;

/// Brightness on a square, with no regard to the picture's shape, exposure or contrast.
#[derive(Clone)]
pub struct Sketch {
    pub(super) cells: [i8; SIDE * SIDE],
    /// Of the cells, as a vector.
    length: f32,
}

impl Sketch {
    /// Of so much of the width and height. A blank has none.
    pub(super) fn new(thumbnail: &Thumbnail, part: (f64, f64)) -> Option<Self> {
        let sharp = Field::new(&thumbnail::part(thumbnail, part, (SIDE, SIDE)), brightness);
        // Most pictures are light above and dark below, so broad shading counts for little.
        let shading = sharp.smoothed().smoothed();
        let mut values: [f32; SIDE * SIDE] =
            std::array::from_fn(|at| sharp.values[at] - 0.8 * shading.values[at]);
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        values.iter_mut().for_each(|value| *value -= mean);

        let greatest = values.iter().fold(0.0, |greatest, value| value.abs().max(greatest));
        let cells = values.map(|value| (value * 127.0 / greatest).round() as i8);
        (greatest > 0.01).then(|| Self { cells, length: (dot(&cells, &cells) as f32).sqrt() })
    }

    pub(super) fn transformed(&self, transform: Transform) -> Self {
        let mut moved = self.clone();
        for (at, &cell) in self.cells.iter().enumerate() {
            let (x, y) = transform.map_point((at % SIDE, at / SIDE), (SIDE, SIDE));
            moved.cells[y * SIDE + x] = cell;
        }
        moved
    }

    /// One less their correlation: 0 if they are the same, and about 1 if they are unrelated.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        1.0 - dot(&self.cells, &other.cells) as f32 / (self.length * other.length)
    }
}

fn dot(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
