//! Large grids against what memory allows: one `memcmp` or one `memcpy` of as many bytes.

use std::hint::black_box;

use gridsym::{
    Transform::{self, Rot90Cw},
    TransformSet,
};

use crate::{
    sheet::{Kind, Sheet},
    timing::race,
};

pub fn print() {
    println!("Time over one memcmp (matches) or one memcpy (apply); lower is better.\n");
    println!(
        "| Cells | Side | Turn | Near miss | Few marks | Blank | Slowest flip | Slowest turn |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for row in [row::<u8>, row::<[u8; 3]>, row::<u32>, row::<bool>] {
        row(8192);
        row(8191);
    }
}

fn row<C: Kind>(side: usize) {
    let (noise, blank) = (Sheet::<C>::noise((side, side)), Sheet::<C>::blank((side, side)));
    let turned = noise.transformed(Rot90Cw);
    let mut near = turned.clone();
    near.change((side - 2, side - 3));
    let mut marked = blank.clone();
    for (x, y) in [(3, 6), (5, 5), (6, 7)] {
        marked.change((x * side / 9, y * side / 10));
    }
    let slowest = |transforms: TransformSet| {
        transforms.iter().map(|transform| apply_ratio(&noise, transform)).fold(0.0, f64::max)
    };
    let ratios = [
        matches_ratio(&noise, &turned, Rot90Cw.into()),
        matches_ratio(&noise, &near, TransformSet::EMPTY),
        matches_ratio(&marked, &marked.transformed(Rot90Cw), Rot90Cw.into()),
        matches_ratio(&blank, &blank.clone(), TransformSet::ALL),
        slowest(TransformSet::FLIPS),
        slowest(TransformSet::ALL - TransformSet::FLIPS),
    ];
    println!(
        "| {} | {side} | {} |",
        C::NAME,
        ratios.map(|ratio| format!("{ratio:.1}")).join(" | ")
    );
}

fn matches_ratio<C: Kind>(before: &Sheet<C>, after: &Sheet<C>, expected: TransformSet) -> f64 {
    let twin = before.clone();
    let [ours, limit] = race(|runner| match runner {
        0 => assert_eq!(gridsym::matches(before.view(), after.view()), expected),
        _ => assert!(black_box(&before.bytes) == black_box(&twin.bytes)),
    });
    ours / limit
}

fn apply_ratio<C: Kind>(sheet: &Sheet<C>, transform: Transform) -> f64 {
    let mut target = sheet.transformed(transform);
    let [ours, limit] = race(|runner| match runner {
        0 => sheet.apply_into(transform, black_box(&mut target)),
        _ => black_box(&mut target.bytes).copy_from_slice(&sheet.bytes),
    });
    ours / limit
}

pub fn print_scaling() {
    println!(
        "Time for ten times the cells (18974² over 6000² bytes, both too large for a cache).\n"
    );
    println!("| matches | apply |\n|---|---|");
    let before = [6000, 18974].map(|side| Sheet::<u8>::noise((side, side)));
    let mut after = before.each_ref().map(|sheet| sheet.transformed(Rot90Cw));
    let matches: [_; 2] =
        race(|i| assert_eq!(gridsym::matches(before[i].view(), after[i].view()), Rot90Cw.into()));
    let apply: [_; 2] = race(|i| before[i].apply_into(Rot90Cw, black_box(&mut after[i])));
    println!("| {:.1} | {:.1} |", matches[1] / matches[0], apply[1] / apply[0]);
}
