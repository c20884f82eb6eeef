//! Deciding how alike two pictures are.
//!
//! The edits that a copy may have had are undone as far as they can be. What then remains must be
//! as small as the noise of compression, and spread as evenly. An edit that is seen *excuses* more.
//! So two slices of a scan or two screenshots, which are alike in size and tone, get no excuse.
//!
//! The numbers here are tuned against edited photographs and against pictures that only look alike.
//! `scripts/similar_errors.py` makes such a set. Where a comment says what another value does, it
//! does so on that set.

use super::{
    exposure,
    field::{Field, brightness, level},
    picture::Picture,
    regions::Regions,
};
use crate::{
    Transform,
    engine::geometry::Size,
    files::raster::pixels::WIDEN,
    tasks::dupes::thumbnail::{self, Thumbnail, to_sample},
};

/// The likeness of two pictures whose worst difference is just what is allowed.
pub const USUAL_LIKENESS: f64 = 0.9;

/// One picture may be brighter by up to this factor. Beyond it, the two are day and night.
const MOST_GAIN: f32 = 1.6;
/// A faint pair is stretched to so many levels. Any further, and the rounding of 8 bits would show.
const LEVELS_OF_8_BITS: f32 = 64.0;
/// A scanner may use only a small part of 16 bits, and such a pair is stretched fully.
const LEVELS_OF_16_BITS: f32 = 255.0;

/// JPEG or WebP at quality 30 leaves a difference of this share of a region's contrast. At twice
/// the value, a photograph is grouped with itself rippled, as the next slice of a scan would be.
const NOISE: f32 = 0.03;
/// Cells of one pixel would have this share more. It averages out over larger ones. At half the
/// value, WebP at quality 30 is sometimes missed, and at twice the value a ripple gets through.
const NOISE_OF_A_PIXEL: f32 = 0.09;
/// Seen from afar, two copies differ in brightness by up to so many levels. The set
/// would do with half.
const SHADE: f32 = 16.0;
/// They differ in hue by up to so many levels, and by this share of how vivid the colour is. At twice
/// either value, a photograph is grouped with itself in other colours.
const HUE: f32 = 12.0;
const HUE_PER_VIVIDNESS: f32 = 0.3;
/// "From afar" is at most so many cells a side. JPEG keeps colour only coarsely.
const SIDE_FROM_AFAR: usize = 32;

// An excuse is a share of the usual allowance, which is added to it.
/// A resize gets this, since no two programs resize alike. It is a margin that the set does not need.
const FOR_RESIZING: f32 = 0.3;
/// It gets this more for each time that the smaller side fits again into the larger. A careless
/// resize skips pixels, and the more the further it shrinks. At half the value, more are missed.
const FOR_SHRINKING: f32 = 0.4;
/// Making grey gets this, since programs differ in their recipes for it. With the weights of HDTV
/// in place of those of JPEG, one photograph in 28 needs more than this.
const FOR_GREY: f32 = 0.7;
/// Doubling the brightness would get this, since brightening bleaches the palest details. It excuses
/// hue as well, so a greater value lets more tinted pictures through.
const FOR_GAIN: f32 = 5.0;
/// Blur gets this for each unit of [`Regions::blur`]. Without it, a third of the photographs are
/// missed once they are blurred by 1.5 pixels.
const FOR_BLUR: f32 = 8.0;
/// All excuses together multiply the allowance by no more than this. Two unrelated pictures seem to
/// have had every edit at once, and must not get away with it. At half the value, the smallest
/// and the most blurred copies begin to be missed.
const MOST_EXCUSE: f32 = 3.0;

/// The likeness of `a` under `transform` to `b`. It goes from 0 to 0.999, since 1 is for exact copies.
pub fn likeness(a: &Picture, transform: Transform, b: &Picture) -> f64 {
    if a.has_few_colours && b.has_few_colours {
        return 0.0;
    }
    // This curve falls from 1, and passes through the usual likeness where the excess is 1.
    let excess = f64::from(excess(a, transform, b));
    let likeness = 1.0 / (1.0 + excess * excess * (1.0 / USUAL_LIKENESS - 1.0));
    (likeness * 1000.0).floor().min(999.0) / 1000.0
}

/// The worst of four differences, each as a multiple of what is allowed for it.
fn excess(a: &Picture, transform: Transform, b: &Picture) -> f32 {
    let mut pair = [a.thumbnail.unpack(transform), b.thumbnail.unpack(Transform::Identity)];
    let size =
        Size::new(pair[0].width().min(pair[1].width()), pair[0].height().min(pair[1].height()));
    for larger in pair.iter_mut().filter(|it| it.size() != size) {
        *larger = thumbnail::resized(larger, size);
    }
    let is_greyed = a.is_grey != b.is_grey;
    if is_greyed {
        pair.iter_mut().for_each(make_grey);
    }
    let gain = exposure::equalise(&mut pair);
    if gain > MOST_GAIN {
        return f32::INFINITY;
    }
    let has_16_bits = a.has_16_bits && b.has_16_bits;
    exposure::stretch(&mut pair, if has_16_bits { LEVELS_OF_16_BITS } else { LEVELS_OF_8_BITS });
    let [first, second] = pair.each_ref().map(|it| Field::new(it, brightness).smoothed());
    let regions = Regions::compare(&first, &second);

    let for_gain = FOR_GAIN * (gain - 1.0);
    let excuses = [
        for_resizing(a.size.after(transform), b.size),
        if is_greyed { FOR_GREY } else { 0.0 },
        for_gain,
        FOR_BLUR * regions.blur(),
    ];
    // The errors of the edits are independent, so it is their squares that add up.
    let allowance = (1.0 + excuses.into_iter().fold(0.0, f32::hypot)).min(MOST_EXCUSE);
    let noise = NOISE + NOISE_OF_A_PIXEL / a.cell.min(b.cell);
    let (shade, hue) = excesses_from_afar(&pair);
    let in_brightness = (regions.overall() / noise).max(regions.worst()).max(shade);
    // Of all the edits, only brightening changes a hue.
    (in_brightness / allowance).max(hue / (1.0 + for_gain))
}

fn for_resizing(a: Size, b: Size) -> f32 {
    let factor = |a: usize, b: usize| a.max(b) as f32 / a.min(b) as f32;
    let shrinking = factor(a.width, b.width).max(factor(a.height, b.height)) - 1.0;
    if a == b { 0.0 } else { FOR_RESIZING + FOR_SHRINKING * shrinking }
}

fn make_grey(thumbnail: &mut Thumbnail) {
    for colour in thumbnail.as_mut_slice() {
        *colour = [to_sample(brightness(*colour) * f32::from(WIDEN)); 3];
    }
}

/// The greatest differences in shade and in hue, each as a multiple of what is allowed for it.
fn excesses_from_afar(pair: &[Thumbnail; 2]) -> (f32, f32) {
    let side = |cells: usize| (cells / 2).min(SIDE_FROM_AFAR);
    let size = Size::new(side(pair[0].width()), side(pair[0].height()));
    // A hue is how far red and blue are from the brightness, as in YCbCr.
    let [a, b] = pair.each_ref().map(|it| {
        let small = thumbnail::resized(it, size);
        let tint = |channel: usize| Field::new(&small, |it| level(it[channel]) - brightness(it));
        [Field::new(&small, brightness), tint(0), tint(2)].map(|it| it.smoothed().values)
    });
    let (mut shade, mut hue) = (0.0_f32, 0.0_f32);
    for at in 0..size.area() {
        let [in_shade, in_red, in_blue] =
            [0, 1, 2].map(|field| (a[field][at] - b[field][at]).abs());
        let tints = [a[1][at], a[2][at], b[1][at], b[2][at]];
        let vividness = tints.map(f32::abs).into_iter().fold(0.0, f32::max);
        shade = shade.max(in_shade / SHADE);
        hue = hue.max(in_red.max(in_blue) / (HUE + HUE_PER_VIVIDNESS * vividness));
    }
    (shade, hue)
}
