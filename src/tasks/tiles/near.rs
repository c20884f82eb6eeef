//! Finding tiles that nearly match, without comparing all pairs.
//!
//! This is multi-index hashing, and rests on the pigeonhole principle. Cut two tiles into K + 1
//! parts. If they differ in at most K pixels, they agree exactly on one part, so an index of the
//! parts proposes every such pair. K starts small and doubles, because large parts propose few
//! pairs, and a tile that has found a neighbour is done.

use std::{cmp::Reverse, hash::BuildHasher, mem, ops::Range};

use foldhash::fast::FixedState;
use rayon::prelude::*;

use super::{buckets::Buckets, store::Store, tileset::Tileset};
use crate::{
    Transform, TransformSet,
    engine::{
        geometry::Point,
        kernel::{self, PlaneRef},
        orient::blocks::packed,
    },
};

/// `transform` of tile `a` differs from the later tile `b` in so many pixels. Pairs
/// sort from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NearPair {
    pub differing: usize,
    pub a: usize,
    pub transform: Transform,
    pub b: usize,
}

/// Pairs each tile with the nearest earlier one within `most` pixels. The closest pair comes first.
pub fn find(tileset: &Tileset, most: usize) -> Vec<NearPair> {
    search(&tileset.tiles, tileset.allowed, most)
}

fn search(tiles: &Store, allowed: TransformSet, most: usize) -> Vec<NearPair> {
    let pixels = by_variety(tiles);
    let most = most.min(pixels.len());
    let (mut found, mut open) = (Vec::new(), Vec::from_iter(1..tiles.len()));
    let mut searched = 0;
    while searched < most && !open.is_empty() {
        let radius = (2 * searched).clamp(1, most);
        let parts = Parts::new(tiles, &pixels, radius + 1);
        let index = parts.index();
        let nearest = |&b: &usize| parts.nearest(&index, b, allowed, searched + 1);
        let results: Vec<_> = open.par_iter().map(nearest).collect();
        for (b, result) in mem::take(&mut open).into_iter().zip(results) {
            match result {
                Some(pair) if pair.differing <= radius => found.push(pair),
                _ => open.push(b),
            }
        }
        searched = radius;
    }
    found.sort_by_key(|near| (near.differing, near.b));
    found
}

/// Lists the pixels of a tile, first those that vary most from tile to tile.
fn by_variety(tiles: &Store) -> Vec<Point> {
    // Comparing each tile with one other, far before it, is enough to tell.
    let differs = |tile: usize, at| tiles.get(tile).get(at) != tiles.get(tile / 2).get(at);
    let mut pixels = Vec::from_iter(tiles.size.points());
    pixels.sort_by_cached_key(|&at| {
        Reverse((1..tiles.len()).filter(|&tile| differs(tile, at)).count())
    });
    pixels
}

/// All tiles, with their pixels reordered so that each part is one slice.
struct Parts<'a> {
    tiles: &'a Store,
    /// For each byte of a reordered tile, this says where it is in the tile itself.
    sources: Vec<usize>,
    parts: Vec<Range<usize>>,
    reordered: Vec<u8>,
    /// A part can have so many keys, which is a power of two.
    keys: usize,
}

impl<'a> Parts<'a> {
    /// Pixels are dealt out like cards, so that no part is all blank margin.
    fn new(tiles: &'a Store, pixels: &[Point], count: usize) -> Self {
        let (width, size) = (tiles.size.width, tiles.cell.bytes_for(1));
        let keys = (2 * tiles.len()).next_power_of_two();
        let mut this =
            Self { tiles, sources: Vec::new(), parts: Vec::new(), reordered: Vec::new(), keys };
        for part in 0..count {
            let (start, dealt) = (this.sources.len(), pixels.iter().skip(part).step_by(count));
            this.sources.extend(dealt.flat_map(|&Point { x, y }| {
                (0..size).map(move |byte| (y * width + x) * size + byte)
            }));
            this.parts.push(start..this.sources.len());
        }
        this.reordered = (0..tiles.len()).flat_map(|tile| this.reorder(tiles.get(tile))).collect();
        this
    }

    fn reorder(&self, tile: PlaneRef) -> impl Iterator<Item = u8> {
        self.sources.iter().map(move |&source| tile.bytes()[source])
    }

    fn tile(&self, tile: usize) -> &[u8] {
        &self.reordered[tile * self.sources.len()..][..self.sources.len()]
    }

    /// Unequal parts seldom share a key, and then only propose a pair in vain.
    fn key(&self, tile: &[u8], part: &Range<usize>) -> usize {
        FixedState::default().hash_one(&tile[part.clone()]) as usize & (self.keys - 1)
    }

    /// For each part, this sorts the tiles by their key for it.
    fn index(&self) -> Vec<Buckets> {
        let by =
            |part| Buckets::new(self.tiles.len(), self.keys, |it| self.key(self.tile(it), part));
        self.parts.par_iter().map(by).collect()
    }

    /// Finds the best of the earlier tiles that share a part with `b`. None is nearer than `floor`.
    fn nearest(
        &self,
        index: &[Buckets],
        b: usize,
        allowed: TransformSet,
        floor: usize,
    ) -> Option<NearPair> {
        let (tile, mut scratch) = (self.tiles.get(b), Vec::new());
        let (cell, pixels) = (tile.cell(), tile.width() * tile.height());
        let mut best: Option<NearPair> = None;
        for transform in allowed {
            // Turning `b` back is the same as turning each `a` forward.
            let query =
                Vec::from_iter(self.reorder(packed(transform.inverse(), tile, &mut scratch)));
            let mut sharing = Vec::new();
            for (part, by_key) in self.parts.iter().zip(index) {
                let tiles = by_key.get(self.key(&query, part));
                sharing.push(&tiles[..tiles.partition_point(|&a| (a as usize) < b)]);
            }
            // Each list is in order, so it can be left as soon as none of its rest can do better.
            let mut look_through = |tiles: &mut dyn Iterator<Item = usize>| {
                for a in tiles {
                    if best.is_some_and(|best| best.differing == floor && best.a <= a) {
                        break;
                    }
                    let differing = kernel::count_differences(cell, self.tile(a), &query, pixels);
                    let pair = NearPair { differing, a, transform, b };
                    best = Some(best.map_or(pair, |best| best.min(pair)));
                }
            };
            // Parts can be so small that they propose each tile many times over.
            if sharing.iter().map(|tiles| tiles.len()).sum::<usize>() > b {
                look_through(&mut (0..b));
            } else {
                for tiles in sharing {
                    look_through(&mut tiles.iter().map(|&a| a as usize));
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        Classes, Grid,
        engine::{
            geometry::Size,
            kernel::CellSize,
            orient::compare::{difference, fitting},
            testing::seeded,
        },
    };

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn it_finds_what_comparing_all_pairs_does(seed: u64, width in 1..6_usize, height in 3..6_usize, most in 0..18_usize) {
            let size = Size { width, height };
            let mut random = fastrand::Rng::with_seed(seed);
            let (allowed, rarity) = (fitting(size, size), random.u8(2..6));
            let (mut classes, mut tiles) = (Classes::new(allowed), Store::new(CellSize::BYTES3, size));
            for _ in 0..60 {
                let pixel = |_, _| if random.u8(..rarity) == 0 { [0, 0, random.u8(1..4)] } else { [0; 3] };
                let tile = Grid::from_fn(width, height, pixel);
                if classes.insert(&tile).class == tiles.len() {
                    tiles.push(tile.view().plane.bytes()).unwrap();
                }
            }
            let near = |a, transform, b| {
                let differing = difference(transform, &tiles.get(a), &tiles.get(b), |_| ()).differing;
                NearPair { differing, a, transform, b }
            };
            let nearest = |b| (0..b).flat_map(|a| allowed.iter().map(move |it| near(a, it, b))).min();
            let mut expected: Vec<_> = (0..tiles.len()).filter_map(nearest).filter(|it| it.differing <= most).collect();
            expected.sort_by_key(|near| near.differing);
            assert_eq!(search(&tiles, allowed, most), expected);
        }
    }
}
