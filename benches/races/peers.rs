//! `apply_into` against the `image` and `fast_transpose` crates, all into a buffer that exists.

use std::hint::black_box;

use fast_transpose::{FlipMode, FlopMode, TransposeError};
use gridsym::Transform::{self, *};
use image::{ImageBuffer, Luma, Pixel, Rgb, Rgba, imageops};

use crate::{
    sheet::{Kind, Sheet},
    timing::race,
};

const SIZES: [(usize, usize); 3] = [(64, 64), (1920, 1080), (4000, 3000)];
/// The transforms that both peers do in one call.
const TRANSFORMS: [Transform; 5] = [Rot90Cw, Rot180, Rot270Cw, FlipLr, FlipTb];

type Done = Result<(), TransposeError>;
type Flip = fn(&[u8], usize, &mut [u8], usize, usize, usize) -> Done;
type Turn = fn(&[u8], usize, &mut [u8], usize, usize, usize, FlipMode, FlopMode) -> Done;

/// The functions of `fast_transpose` for one cell type.
struct FastTranspose {
    turn: Turn,
    half_turn: Flip,
    flip_lr: Flip,
    flip_tb: Flip,
}

pub fn print() {
    use fast_transpose::*;
    println!("The faster peer's time over ours; higher is better. †: fast_transpose is wrong.\n");
    println!("| Cells | Size | {} |", TRANSFORMS.map(Transform::name).join(" | "));
    println!("|---|---|---|---|---|---|---|");
    rows::<u8, Luma<u8>>(transpose_plane, [rotate180_plane, flip_plane, flop_plane]);
    rows::<[u8; 3], Rgb<u8>>(transpose_rgb, [rotate180_rgb, flip_rgb, flop_rgb]);
    rows::<u32, Rgba<u8>>(transpose_rgba, [rotate180_rgba, flip_rgba, flop_rgba]);
}

fn rows<C: Kind, P: Pixel<Subpixel = u8> + 'static>(
    turn: Turn,
    [half_turn, flip_lr, flip_tb]: [Flip; 3],
) {
    let peer = FastTranspose { turn, half_turn, flip_lr, flip_tb };
    for size in SIZES {
        let sheet = Sheet::<C>::noise(size);
        let ratios = TRANSFORMS.map(|transform| {
            let expected = sheet.transformed(transform);
            let run = |runner, target: &mut Sheet<C>| match runner {
                0 => sheet.apply_into(transform, target),
                1 => with_image::<C, P>(transform, &sheet, target),
                _ => peer.run(transform, &sheet, target).unwrap(),
            };
            let right = [0, 1, 2].map(|runner| {
                let mut target = Sheet::blank(expected.size);
                run(runner, &mut target);
                target.bytes == expected.bytes
            });
            assert!(right[0] && right[1], "gridsym and image disagree on {transform}");
            let mut target = expected;
            let [ours, image, fast] = race(|runner| run(runner, black_box(&mut target)));
            format!("{:.2}{}", image.min(fast) / ours, if right[2] { "" } else { "†" })
        });
        println!("| {} | {}×{} | {} |", C::NAME, size.0, size.1, ratios.join(" | "));
    }
}

fn with_image<C, P: Pixel<Subpixel = u8> + 'static>(
    transform: Transform,
    from: &Sheet<C>,
    to: &mut Sheet<C>,
) {
    let from =
        ImageBuffer::<P, _>::from_raw(from.size.0 as u32, from.size.1 as u32, &from.bytes[..]);
    let to = ImageBuffer::<P, _>::from_raw(to.size.0 as u32, to.size.1 as u32, &mut to.bytes[..]);
    let (from, to) = (&from.unwrap(), &mut to.unwrap());
    match transform {
        Rot90Cw => imageops::rotate90_in(from, to),
        Rot180 => imageops::rotate180_in(from, to),
        Rot270Cw => imageops::rotate270_in(from, to),
        FlipLr => imageops::flip_horizontal_in(from, to),
        _ => imageops::flip_vertical_in(from, to),
    }
    .unwrap();
}

impl FastTranspose {
    fn run<C: Kind>(&self, transform: Transform, from: &Sheet<C>, to: &mut Sheet<C>) -> Done {
        let (width, height) = from.size;
        let (stride, target_stride) = (width * C::BITS / 8, to.size.0 * C::BITS / 8);
        let (from, to) = (&from.bytes[..], &mut to.bytes[..]);
        let mut turn =
            |flip, flop| (self.turn)(from, stride, to, target_stride, width, height, flip, flop);
        let flip = match transform {
            Rot90Cw => return turn(FlipMode::Flip, FlopMode::Flop),
            Rot270Cw => return turn(FlipMode::NoFlip, FlopMode::NoFlop),
            Rot180 => self.half_turn,
            FlipLr => self.flip_lr,
            _ => self.flip_tb,
        };
        flip(from, stride, to, target_stride, width, height)
    }
}
