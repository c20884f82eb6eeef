//! How close each transform comes.

use rayon::prelude::*;

use crate::{
    Difference, Transform,
    kernel::CellSize,
    orient::compare::{self, Stretch},
    raster::{
        comparable::{Comparable, SharedLegend},
        pixels::{CLEAR, Colour, Decoder, Pixels, WIDEN},
    },
};

pub struct Candidate {
    pub difference: Difference,
    /// Per channel, from 0 to 255. Text has none.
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

/// The transforms whose shape fits, closest first.
pub fn candidates(comparable: &Comparable) -> Vec<Candidate> {
    let (a, b) = (comparable.grid(0), comparable.grid(1));
    let meter = match &comparable.legend {
        SharedLegend::Pixels(pixels) => {
            Some(Meter { pixels, cell: a.cell(), decoder: Decoder::new(pixels, a.cell()) })
        }
        SharedLegend::Symbols(_) => None,
    };
    let measure = |transform| {
        let (mut error, mut colours) = (0, Vec::new());
        let difference = compare::difference(transform, &a, &b, |stretch| {
            error += meter.as_ref().map_or(0, |meter| meter.error(&stretch, &mut colours));
        });
        let mean_error =
            meter.as_ref().map(|meter| error as f64 / meter.scale(a.width() * a.height()));
        Candidate { difference, mean_error }
    };
    let fitting = Vec::from_iter(compare::fitting(a.size(), b.size()));
    let mut ranked: Vec<_> = fitting.into_par_iter().map(measure).collect();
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
            (_, Some(table)) if self.cell == CellSize::Bit => {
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

    /// What turns the total over so many cells into the mean.
    fn scale(&self, cells: usize) -> f64 {
        let channels = 3 + usize::from(self.pixels.can_be_transparent());
        (cells * channels) as f64 * f64::from(WIDEN)
    }
}
