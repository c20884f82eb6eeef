use proptest::prelude::*;

use super::*;
use crate::{
    Classes, Grid,
    engine::{
        Size,
        kernel::CellSize,
        orient::compare::{difference, fitting},
        testing::seeded,
    },
};

/// One pixel in `rarity` is not blank.
fn check(seed: u64, size: Size, count: usize, rarity: u8, most: usize) {
    let (mut random, allowed) = (fastrand::Rng::with_seed(seed), fitting(size, size));
    let (mut classes, mut tiles) = (Classes::new(allowed), Store::new(CellSize::BYTES3, size));
    for _ in 0..count {
        let pixel = |_, _| if random.u8(..rarity) == 0 { [0, 0, random.u8(1..4)] } else { [0; 3] };
        let tile = Grid::from_fn(size.width, size.height, pixel);
        if classes.insert(&tile).class == tiles.len() {
            tiles.push(tile.view().plane.bytes()).unwrap();
        }
    }
    let near = |a: u32, transform, b: u32| {
        let differing =
            difference(transform, &tiles.get(a as usize), &tiles.get(b as usize), |_| ()).differing;
        NearPair { differing: differing as u32, a, transform, b }
    };
    let nearest = |b| (0..b).flat_map(|a| allowed.iter().map(move |it| near(a, it, b))).min();
    let mut expected = Vec::from_iter((0..tiles.len() as u32).filter_map(nearest));
    expected.retain(|it| it.differing as usize <= most);
    expected.sort_by_key(|near| near.differing);
    assert_eq!(search(&tiles, allowed, most).unwrap(), expected);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_finds_what_comparing_all_pairs_does(seed: u64, width in 1..6_usize, height in 3..6_usize, rarity in 2..6_u8, most in 0..18_usize) {
        check(seed, Size { width, height }, 60, rarity, most);
    }
}

#[test]
fn it_does_so_among_crowds_of_nearly_blank_tiles() {
    check(1, Size::new(8, 7), 700, 16, 3);
}
