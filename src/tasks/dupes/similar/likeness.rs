//! How alike two pictures are.
//!
//! The edits that a copy may have had are undone as far as they can be. What then remains must be
//! as small as the noise of compression, and spread as evenly. Only an edit that is seen excuses
//! more, so two slices of a scan or two screenshots, alike in size and tone, get no excuse.

use super::{
    field::{Field, brightness, level},
    picture::Picture,
    regions::Regions,
    thumbnail::{self, Thumbnail, to_sample},
};
use crate::{Transform, engine::kernel::widened, files::raster::pixels::WIDEN};

/// The likeness of two pictures whose worst difference is just what is allowed.
pub const USUAL_LIKENESS: f64 = 0.9;

/// More than this is not "a little" brighter.
const MOST_GAIN: f32 = 1.6;
/// Two unrelated pictures seem to have had every edit at once. They differ by twice what this allows.
const MOST_EXCUSE: f32 = 3.0;

/// From 0 to 0.999, between `a` under `transform` and `b`.
pub fn likeness(a: &Picture, transform: Transform, b: &Picture) -> f64 {
    if a.has_few_colours && b.has_few_colours {
        return 0.0;
    }
    let excess = f64::from(excess(a, transform, b));
    let likeness = 1.0 / (1.0 + excess * excess * (1.0 / USUAL_LIKENESS - 1.0));
    (likeness * 1000.0).floor().min(999.0) / 1000.0
}

/// The worst difference, over what is allowed.
fn excess(a: &Picture, transform: Transform, b: &Picture) -> f32 {
    let mut pair = [a.thumbnail.unpack(transform), b.thumbnail.unpack(Transform::Identity)];
    let size = (pair[0].width().min(pair[1].width()), pair[0].height().min(pair[1].height()));
    for larger in pair.iter_mut().filter(|it| (it.width(), it.height()) != size) {
        *larger = thumbnail::resized(larger, size);
    }

    let is_greyed = a.is_grey != b.is_grey;
    if is_greyed {
        pair.iter_mut().for_each(make_grey);
    }
    let gain = match_exposure(&mut pair);
    if gain > MOST_GAIN {
        return f32::INFINITY;
    }
    // A scanner may use a small part of 16 bits. A faint picture in 8 has all the usual noise.
    stretch(&mut pair, if a.has_16_bits && b.has_16_bits { 255.0 } else { 64.0 });
    let [first, second] = pair.each_ref().map(|it| Field::new(it, brightness).smoothed());
    let regions = Regions::compare(&first, &second);

    // Programs differ in their recipes for grey, brightening bleaches the palest details, and blur
    // takes the edge off all. Their errors are independent, so their squares add up.
    let edits = [
        jaggedness(transform.map_size(a.size), b.size),
        if is_greyed { 0.7 } else { 0.0 },
        5.0 * (gain - 1.0),
        8.0 * regions.blur(),
    ];
    let excuse = (1.0 + edits.into_iter().fold(0.0, f32::hypot)).min(MOST_EXCUSE);
    // What JPEG or WebP leaves at quality 30. It averages out over larger cells.
    let noise = 0.03 + 0.09 / a.cell.min(b.cell);
    let (shade, hue) = broad_differences(&pair);
    let excesses = [
        regions.overall() / noise / excuse,
        regions.worst() / excuse,
        shade / excuse,
        hue / (1.0 + 5.0 * (gain - 1.0)),
    ];
    excesses.into_iter().fold(0.0, f32::max)
}

/// What a careless resize excuses. It skips pixels, and the more the further it shrinks.
fn jaggedness(a: (usize, usize), b: (usize, usize)) -> f32 {
    let factor = |a: usize, b: usize| a.max(b) as f32 / a.min(b) as f32;
    if a == b { 0.0 } else { 0.3 + 0.4 * (factor(a.0, b.0).max(factor(a.1, b.1)) - 1.0) }
}

fn make_grey(thumbnail: &mut Thumbnail) {
    for colour in thumbnail.as_mut_slice() {
        *colour = [to_sample(brightness(*colour) * f32::from(WIDEN)); 3];
    }
}

/// Brightens the darker of the two until it is like the other, and returns the factor.
fn match_exposure(pair: &mut [Thumbnail; 2]) -> f32 {
    let total = |it: &Thumbnail| {
        let samples = it.as_slice().as_flattened().iter();
        widened(|| samples.map(|&sample| u64::from(sample)).sum::<u64>()) + 1
    };
    let mut totals = pair.each_ref().map(total);
    if totals[0] > totals[1] {
        pair.reverse();
        totals.reverse();
    }
    let [dark, bright] = pair;
    // White can get no brighter, so on a white page the totals show too little.
    let gain = (totals[1] as f32 / totals[0] as f32).max(gain_to_white(dark, bright));
    scale(dark, 0, gain);
    gain
}

/// Multiplies how far each sample is above `black`.
fn scale(thumbnail: &mut Thumbnail, black: u16, factor: f32) {
    widened(|| {
        for sample in thumbnail.as_mut_slice().as_flattened_mut() {
            *sample = to_sample(f32::from(*sample - black) * factor);
        }
    });
}

/// Finds the level of `dark` from which on `bright` is mostly white, and what would bring it there.
fn gain_to_white(dark: &Thumbnail, bright: &Thumbnail) -> f32 {
    const WHITE: usize = 250;
    let mut votes = [0_i32; 256];
    // A sample is enough, if its step lines up with no pattern.
    for (dark, bright) in dark.as_slice().iter().zip(bright.as_slice()).step_by(7) {
        for (dark, bright) in dark.iter().zip(bright) {
            votes[usize::from(dark / WIDEN)] +=
                if usize::from(bright / WIDEN) >= WHITE { 1 } else { -1 };
        }
    }
    let lead = |level: usize| votes[level..WHITE].iter().sum::<i32>();
    let least_lead = dark.as_slice().len() as i32 / 2000;
    let lowest = (170..WHITE).max_by_key(|&level| lead(level)).filter(|&it| lead(it) > least_lead);
    WHITE as f32 / lowest.unwrap_or(WHITE) as f32
}

/// Makes the two span at least so many levels.
fn stretch(pair: &mut [Thumbnail; 2], levels: f32) {
    let [a, b] = pair.each_ref().map(thumbnail::range);
    let (least, greatest) = (a.0.min(b.0), a.1.max(b.1));
    let factor = levels / level((greatest - least).max(1));
    if factor > 1.0 {
        pair.iter_mut().for_each(|it| scale(it, least, factor));
    }
}

/// The greatest differences in shade and in hue from afar, over what compression could cause.
fn broad_differences(pair: &[Thumbnail; 2]) -> (f32, f32) {
    // JPEG keeps colour only coarsely.
    let size = ((pair[0].width() / 2).min(32), (pair[0].height() / 2).min(32));
    let [a, b] = pair.each_ref().map(|it| {
        let small = thumbnail::resized(it, size);
        let tint = |channel: usize| Field::new(&small, |it| level(it[channel]) - brightness(it));
        [Field::new(&small, brightness), tint(0), tint(2)].map(|it| it.smoothed().values)
    });
    let (mut shade, mut hue) = (0.0_f32, 0.0_f32);
    for at in 0..size.0 * size.1 {
        let [(a_shade, b_shade), red, blue] = [0, 1, 2].map(|field| (a[field][at], b[field][at]));
        let vividness =
            [red.0, red.1, blue.0, blue.1].map(f32::abs).into_iter().fold(0.0, f32::max);
        shade = shade.max((a_shade - b_shade).abs() / 16.0);
        hue =
            hue.max((red.0 - red.1).abs().max((blue.0 - blue.1).abs()) / (12.0 + 0.3 * vividness));
    }
    (shade, hue)
}
