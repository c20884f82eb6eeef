//! A picture as seen from afar, in so little memory that one can be kept for every file.

use super::{BRIGHTNESS, Field, Thumbnail, thumbnail};
use crate::{GridRef, Transform, apply, engine::Size};

/// A sketch has so many cells a side. A thumbnail with fewer has to be enlarged, which makes the
/// sketch of a very thin picture depend on its size.
const SIDE: usize = 24;
const SIZE: Size = Size::square(SIDE);
/// This share of the broad shading is taken out. Most pictures are light above and dark below, and
/// would otherwise all seem near to one another.
const SHADING_REMOVED: f32 = 0.8;
/// A picture whose cells differ by fewer levels than this is blank.
const LEAST_CONTRAST: f32 = 0.01;

/// The brightness of a picture on a square, with no regard to the picture's shape, exposure or contrast.
#[derive(Clone)]
pub struct Sketch {
    pub(super) cells: [i8; SIDE * SIDE],
    /// The length of the cells, taken as one vector.
    length: f32,
}

impl Sketch {
    /// Sketches the top left of a thumbnail, given as shares of its width and height. A blank picture
    /// has no sketch.
    pub(super) fn new(thumbnail: &Thumbnail, part: [f64; 2]) -> Option<Self> {
        let sharp = Field::new(&thumbnail::part(thumbnail, part, SIZE), BRIGHTNESS);
        let shading = sharp.smoothed().smoothed();
        let mut values: [f32; SIDE * SIDE] =
            std::array::from_fn(|at| sharp.values[at] - SHADING_REMOVED * shading.values[at]);
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        values.iter_mut().for_each(|value| *value -= mean);

        let greatest = values.iter().fold(0.0, |greatest, value| value.abs().max(greatest));
        let cells = values.map(|value| (value * 127.0 / greatest).round() as i8);
        (greatest > LEAST_CONTRAST)
            .then(|| Self { cells, length: (dot(&cells, &cells) as f32).sqrt() })
    }

    pub(super) fn transformed(&self, transform: Transform) -> Self {
        let moved = apply(transform, GridRef::new(&self.cells, SIDE, SIDE).expect("a square"));
        Self { cells: moved.as_slice().try_into().expect("as many cells"), length: self.length }
    }

    /// This is the cosine distance. It is 0 if they are the same, and about 1 if they are unrelated.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        1.0 - dot(&self.cells, &other.cells) as f32 / (self.length * other.length)
    }
}

fn dot(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}
