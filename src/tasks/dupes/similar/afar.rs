//! Comparing two pictures as seen from afar, where the noise of compression has averaged out.
//!
//! Each result is a multiple of what is allowed, before any excuse. `likeness.rs` names the set of pictures
//! that the numbers are tuned on.

use super::{CHANNELS, Field, Thumbnail, thumbnail};
use crate::engine::Size;

/// "From afar" is at most so many cells a side. JPEG keeps colour only coarsely.
const SIDE: usize = 32;
/// Two copies differ in brightness by up to so many levels. The set would do with half.
const SHADE: f32 = 16.0;
/// They differ in hue by up to so many levels, and by this share of how vivid the colour is. At twice
/// either value, a photograph is grouped with itself in other colours.
const HUE: f32 = 12.0;
const HUE_PER_VIVIDNESS: f32 = 0.3;
/// Over the whole picture those differences cancel out, but for so many levels. More is a tint.
const TINT: f32 = 4.0;
/// Their humps and hollows differ by this share of their depth. Those of two clear skies differ by all of it.
const RELIEF: f32 = 0.4;

pub struct Afar {
    pub shade: f32,
    pub hue: f32,
    pub tint: f32,
    pub relief: f32,
}

impl Afar {
    pub fn compare(pair: &[Thumbnail; 2]) -> Self {
        let side = |cells: usize| (cells / 2).min(SIDE);
        let size = Size::new(side(pair[0].width()), side(pair[0].height()));
        let small = pair.each_ref().map(|it| thumbnail::resized(it, size));
        let [a, b] = small.map(|it| CHANNELS.map(|channel| Field::new(&it, channel).smoothed()));
        let (mut shade, mut hue, mut tints) = (0.0_f32, 0.0_f32, [0.0_f32; 2]);
        for at in 0..size.area() {
            let [in_shade, in_red, in_blue] =
                [0, 1, 2].map(|field| a[field].values[at] - b[field].values[at]);
            let vividness = [&a[1], &a[2], &b[1], &b[2]]
                .iter()
                .fold(0.0, |most, it| it.values[at].abs().max(most));
            shade = shade.max(in_shade.abs() / SHADE);
            hue = hue.max(in_red.abs().max(in_blue.abs()) / (HUE + HUE_PER_VIVIDNESS * vividness));
            tints = [tints[0] + in_red, tints[1] + in_blue];
        }
        let tint = tints[0].abs().max(tints[1].abs()) / size.area() as f32 / TINT;
        let [a, b] = [&a[0], &b[0]].map(relief);
        let level = Field { width: a.width, values: vec![0.0; a.values.len()] };
        // Where there is no depth at all, there is nothing to go by.
        let relief =
            (a.distance(&b) + 0.01) / (RELIEF * a.distance(&level).min(b.distance(&level)));
        Self { shade, hue, tint, relief }
    }
}

/// How far each inner cell stands above its four neighbours, which is the Laplacian. An even slope has none.
fn relief(field: &Field) -> Field {
    let mut values = Vec::new();
    for y in 1..field.height() - 1 {
        let [above, here, below] = [y - 1, y, y + 1].map(|y| field.row(y));
        let rise = |x: usize| here[x] - (here[x - 1] + here[x + 1] + above[x] + below[x]) / 4.0;
        values.extend((1..field.width - 1).map(rise));
    }
    Field { width: field.width - 2, values }
}
