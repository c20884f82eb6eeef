//! What the unit tests share: the naive index formulas, and seeded sources of input.

use proptest::test_runner::{Config, RngSeed};

use crate::{
    Cell, Grid,
    Transform::{self, *},
    TransformSet,
    engine::{Point, Size},
};

thread_local!(pub static PORTABLE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

/// Runs a test on the portable kernels, and again on the best that the CPU has.
pub fn on_every_back_end(mut test: impl FnMut()) {
    for portable_only in [true, false] {
        PORTABLE_ONLY.set(portable_only);
        test();
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1205), failure_persistence: None, ..Config::default() }
}

/// Where a cell of the result comes from, written out with no shared logic.
pub fn naive_source(
    transform: Transform,
    Point { x, y }: Point,
    Size { width, height }: Size,
) -> Point {
    let (x, y) = match transform {
        Identity => (x, y),
        Rot90Cw => (y, height - 1 - x),
        Rot180 => (width - 1 - x, height - 1 - y),
        Rot270Cw => (width - 1 - y, x),
        FlipLr => (width - 1 - x, y),
        FlipTb => (x, height - 1 - y),
        Transpose => (y, x),
        Transverse => (width - 1 - y, height - 1 - x),
    };
    Point { x, y }
}

pub fn naive_apply<C: Cell>(transform: Transform, grid: &Grid<C>) -> Grid<C> {
    let (view, size) = (grid.view(), grid.size());
    let Size { width, height } = size.after(transform);
    Grid::from_fn(width, height, |x, y| {
        let Point { x, y } = naive_source(transform, Point { x, y }, size);
        view.get(x, y).unwrap()
    })
}

pub fn naive_matches<C: Cell>(before: &Grid<C>, after: &Grid<C>) -> TransformSet {
    Transform::ALL
        .into_iter()
        .filter(|&transform| naive_apply(transform, before) == *after)
        .collect()
}

/// The `size`×`size` pattern whose cells are the bits of `bits`.
pub fn pattern(size: usize, bits: u32) -> Grid<bool> {
    Grid::from_fn(size, size, |x, y| bits >> (y * size + x) & 1 == 1)
}

/// Two grids of two values: often sparse or symmetric, one transform apart, at times off by a cell.
pub fn pair<C: Cell>(seed: u64, Size { width, height }: Size, values: [C; 2]) -> [Grid<C>; 2] {
    let mut random = fastrand::Rng::with_seed(seed);
    let rarity = random.choice([2, 5, width * height]).unwrap();
    let mut before =
        Grid::from_fn(width, height, |_, _| values[usize::from(random.usize(..rarity) == 0)]);
    for _ in 0..random.usize(..3) {
        let image = naive_apply(Transform::ALL[random.usize(..8)], &before);
        if image.width() == width {
            let marked =
                |x, y| [&before, &image].iter().any(|grid| grid.get(x, y) == Some(values[1]));
            before = Grid::from_fn(width, height, |x, y| values[usize::from(marked(x, y))]);
        }
    }
    let mut after = naive_apply(Transform::ALL[random.usize(..8)], &before);
    if random.usize(..3) == 0 {
        let (x, y) = (random.usize(..after.width()), random.usize(..after.height()));
        after.set(x, y, values[usize::from(after.get(x, y) == Some(values[0]))]);
    }
    [before, after]
}

/// Runs `body` on each seed as it is, and a few hundred times with some bytes changed, repeated or
/// dropped.
pub fn mutate(body: fn(&[u8]), seeds: &[&[u8]]) {
    let mut random = fastrand::Rng::with_seed(1205);
    for seed in seeds {
        for edits in (0..5).cycle().take(400) {
            let mut data = seed.to_vec();
            for _ in 0..edits {
                let (at, other) = (random.usize(..data.len()), seed[random.usize(..seed.len())]);
                match random.u8(..4) {
                    0 => data[at] = random.u8(..),
                    1 => data[at] = other,
                    2 => data.insert(at, other),
                    _ => drop(data.remove(at)),
                }
            }
            body(&data);
        }
    }
}
