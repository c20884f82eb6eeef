//! How close each transform comes.

use std::thread;

use crate::{
    Difference, Transform, TransformSet,
    engine::{
        kernel::{self, CellSize},
        orient::compare::{self, Stretch},
    },
    files::{
        numbers::{Array, Scalar},
        raster::{
            cells::OutOfMemory,
            comparable::{Comparable, SharedLegend},
            pixels::{CLEAR, Colour, Decoder, Pixels, WIDEN},
        },
    },
};

pub struct Candidate {
    pub difference: Difference,
    /// Per channel: from 0 to 255 for colours, and in their own units for numbers. Text has none.
    pub mean_error: Option<f64>,
}

impl Candidate {
    pub fn transform(&self) -> Transform {
        self.difference.transform
    }
}

/// What turns one grid into another, or nearly does.
pub struct Comparison {
    pub matches: Vec<Transform>,
    /// Closest first. It is left empty if there is an exact match and nobody asked.
    pub ranked: Vec<Candidate>,
}

impl Comparison {
    /// Whether a tolerance let every candidate through, though they differ.
    pub fn admits_everything(&self) -> bool {
        self.matches.len() == self.ranked.len()
            && self.ranked.iter().any(|it| it.difference.differing > 0)
    }

    /// Whether the closest is hardly better than the farthest, and not because all are close.
    pub fn is_nothing_close(&self, comparable: &Comparable) -> bool {
        let (Some(best), Some(worst)) = (self.ranked.first(), self.ranked.last()) else {
            return false;
        };
        let score = |it: &Candidate| {
            it.mean_error
                .filter(|error| error.is_finite())
                .unwrap_or(it.difference.differing as f64)
        };
        // Two unrelated masks agree on their background, so only the other cells are a yardstick.
        let after = comparable.grid(1);
        let corner = after.cell_at((0, 0));
        let background = match after.cell() {
            CellSize::BIT => vec![corner[0] * u8::MAX; after.row_len()],
            _ => corner.repeat(after.width()),
        };
        let others: usize = after
            .rows()
            .map(|row| kernel::count_differences(after.cell(), row, &background, after.width()))
            .sum();
        let differing = best.difference.differing;
        score(best) >= 0.7 * score(worst) && differing > 2 && 3 * differing > others
    }
}

/// With a `tolerance`, the matches are those with at most that mean error, best first.
pub fn compare(comparable: &Comparable, tolerance: Option<f64>, always_rank: bool) -> Comparison {
    if let Some(most) = tolerance {
        let ranked = candidates(comparable);
        let close = ranked.iter().filter(|candidate| candidate.mean_error <= Some(most));
        return Comparison { matches: close.map(Candidate::transform).collect(), ranked };
    }
    let matches = compare::matches(&comparable.grid(0), &comparable.grid(1));
    let ranked =
        if always_rank || matches.is_empty() { candidates(comparable) } else { Vec::new() };
    Comparison { matches: matches.iter().collect(), ranked }
}

/// Looking through two arrays for a `-0.0` would take as long as comparing them. So their bytes are
/// compared first, and that stands unless such a number ruled a candidate out.
pub fn matches_by_value(before: Array, after: Array) -> Result<TransformSet, OutOfMemory> {
    if before.scalar == after.scalar {
        let mut is_certain = true;
        let matches = compare::matches_with_evidence(&before.plane, &after.plane, |cells| {
            is_certain &= cells.iter().all(|cell| before.scalar.is_plain(cell));
        });
        if is_certain {
            return Ok(matches);
        }
    }
    let both = Comparable::of_numbers(&[before, after], false)?;
    Ok(compare::matches(&both.grid(0), &both.grid(1)))
}

/// The transforms whose shape fits, closest first.
pub fn candidates(comparable: &Comparable) -> Vec<Candidate> {
    let (a, b) = (comparable.grid(0), comparable.grid(1));
    let cells = (a.width() * a.height()) as f64;
    let measure = |transform| match comparable.legend {
        SharedLegend::Symbols(_) | SharedLegend::Spellings => Candidate {
            difference: compare::difference(transform, &a, &b, |_| ()),
            mean_error: None,
        },
        SharedLegend::Pixels(ref pixels) => {
            let meter = Meter { pixels, cell: a.cell(), decoder: Decoder::new(pixels, a.cell()) };
            let (mut error, mut colours) = (0, Vec::new());
            let difference = compare::difference(transform, &a, &b, |stretch| {
                error += meter.error(&stretch, &mut colours)
            });
            Candidate { difference, mean_error: Some(error as f64 / (cells * meter.scale())) }
        }
        SharedLegend::Numbers { scalar, channels } => {
            let mut error = 0.0;
            let difference = compare::difference(transform, &a, &b, |stretch| {
                error += numeric_error(scalar, &stretch)
            });
            Candidate { difference, mean_error: Some(error / (cells * channels as f64).max(1.0)) }
        }
    };
    let fitting = compare::fitting(a.size(), b.size()).iter();
    // Not a pool of threads, which would hang in a Python process that forks.
    let mut ranked: Vec<_> = if cells < 100_000.0 {
        fitting.map(measure).collect()
    } else {
        thread::scope(|scope| {
            let threads = Vec::from_iter(fitting.map(|it| scope.spawn(move || measure(it))));
            threads.into_iter().map(|it| it.join().expect("measuring does not panic")).collect()
        })
    };
    // Floats that are not negative sort as their bits do.
    ranked.sort_by_key(|it| (it.mean_error.map(f64::to_bits), it.difference.differing));
    ranked
}

/// Adds up the differences of red, green, blue and alpha, on the 16-bit scale. Grey counts as three
/// equal channels, so that the mean does not depend on how a picture is stored.
struct Meter<'a> {
    pixels: &'a Pixels,
    cell: CellSize,
    decoder: Decoder,
}

impl Meter<'_> {
    fn error(&self, stretch: &Stretch, colours: &mut Vec<Colour>) -> u64 {
        let distance =
            |a: &Colour, b: &Colour| (0..4).map(|i| u64::from(a[i].abs_diff(b[i]))).sum::<u64>();
        match (self.pixels, self.decoder.table()) {
            (_, Some(table)) if self.cell == CellSize::BIT => {
                stretch.differing as u64 * distance(&table[0], &table[1])
            }
            // These bytes are the channels, so nothing needs decoding.
            (&Pixels::Samples { channels: channels @ (1 | 3 | 4), max: 255, .. }, _) => {
                let runs = stretch.transformed.chunks(1 << 16).zip(stretch.wanted.chunks(1 << 16));
                let sum = |(a, b): (&[u8], &[u8])| {
                    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>()
                };
                runs.map(sum).map(u64::from).sum::<u64>()
                    * u64::from(WIDEN)
                    * if channels == 1 { 3 } else { 1 }
            }
            _ => {
                colours.resize(2 * stretch.width, CLEAR);
                let (ours, theirs) = colours.split_at_mut(stretch.width);
                self.decoder.decode(stretch.transformed, ours);
                self.decoder.decode(stretch.wanted, theirs);
                ours.iter().zip(theirs).map(|(a, b)| distance(a, b)).sum()
            }
        }
    }

    /// What turns a pixel's total into its mean, from 0 to 255.
    fn scale(&self) -> f64 {
        f64::from((3 + u16::from(self.pixels.can_be_transparent())) * WIDEN)
    }
}

fn numeric_error(scalar: Scalar, stretch: &Stretch) -> f64 {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    scalar.decode(stretch.transformed, &mut ours);
    scalar.decode(stretch.wanted, &mut theirs);
    ours.into_iter().zip(theirs).map(|(a, b)| a.distance(b)).sum()
}
