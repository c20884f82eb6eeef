//! Measuring two arrays whose channels come first, without moving a cell's channels together.

use super::measure::{self, Measurement};
use crate::{
    Difference, Transform,
    engine::{
        geometry::{Point, Size},
        kernel::PlaneRef,
        orient::{blocks::packed, compare},
    },
    files::raster::comparable::{Comparable, SharedLegend},
};

/// So many rows of each layer are set upright at a time.
const BAND: usize = 64;

/// As [`measure::rank`], where each grid is so many layers, one below another. The first difference is
/// found in `after` as it is shown.
pub fn rank(both: &Comparable, layers: usize, shown_by: [Transform; 2]) -> Vec<Measurement> {
    if layers == 1 && shown_by[1] == Transform::Identity {
        return measure::rank(both, shown_by);
    }
    let [before, after] =
        [0, 1].map(|nth| Layers { stack: both.grid(nth), count: layers, turn: shown_by[nth] });
    let fitting = compare::fitting(before.size(), after.size());
    let measure = |transform| measure(transform, before, after, &both.legend);
    measure::ranked(fitting, after.size().area() * layers, measure)
}

/// Layers that are stored one below another, and what turns each into the one that is meant.
#[derive(Clone, Copy)]
struct Layers<'a> {
    stack: PlaneRef<'a>,
    count: usize,
    turn: Transform,
}

impl Layers<'_> {
    fn stored_size(self) -> Size {
        Size::new(self.stack.width(), self.stack.height() / self.count)
    }

    fn size(self) -> Size {
        self.stored_size().after(self.turn)
    }

    /// The rows of a layer from `top` on, as far as a band goes.
    fn band(self, layer: usize, top: usize, scratch: &mut Vec<u8>) -> PlaneRef<'_> {
        let size = Size::new(self.size().width, BAND.min(self.size().height - top));
        let corners = [Point::new(0, top), Point::new(size.width - 1, top + size.height - 1)];
        let [a, b] = corners.map(|it| it.after(self.turn.inverse(), self.size()));
        let corner = Point::new(a.x.min(b.x), a.y.min(b.y) + layer * self.stored_size().height);
        packed(self.turn, self.stack.crop(corner, size.after(self.turn)), scratch)
    }
}

fn measure(
    transform: Transform,
    before: Layers,
    after: Layers,
    legend: &SharedLegend,
) -> Measurement {
    let (before, size) = (Layers { turn: before.turn.then(transform), ..before }, after.size());
    let numbers = if let SharedLegend::Numbers { scalar, channels } = *legend {
        Some((scalar, channels))
    } else {
        None
    };
    let (mut difference, mut total) = (Difference { transform, differing: 0, first: None }, 0.0);
    let ([mut ours, mut theirs], [mut values, mut wanted]) =
        ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    let (cell_len, mut differs) = (after.stack.cell().bytes_for(1), Vec::new());
    for top in (0..size.height).step_by(BAND).filter(|_| size.width > 0) {
        differs.clear();
        differs.resize(BAND * size.width, false);
        for layer in 0..after.count {
            let (a, b) = (before.band(layer, top, &mut ours), after.band(layer, top, &mut theirs));
            for ((a, b), differs) in a.rows().zip(b.rows()).zip(differs.chunks_mut(size.width)) {
                if a == b {
                    continue;
                }
                for ((a, b), differs) in a.chunks(cell_len).zip(b.chunks(cell_len)).zip(differs) {
                    *differs = *differs || a != b;
                }
                if let Some((scalar, _)) = numbers {
                    scalar.decode(a, &mut values);
                    scalar.decode(b, &mut wanted);
                    total += values
                        .drain(..)
                        .zip(wanted.drain(..))
                        .map(|(a, b)| a.distance(b))
                        .sum::<f64>();
                }
            }
        }
        difference.differing += differs.iter().filter(|&&it| it).count();
        let first =
            || differs.iter().position(|&it| it).map(|at| (at % size.width, top + at / size.width));
        difference.first = difference.first.or_else(first);
    }
    let mean_error =
        numbers.map(|(_, channels)| total / (size.area() * after.count * channels).max(1) as f64);
    Measurement { difference, mean_error }
}
