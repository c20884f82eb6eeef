//! Tiles that nearly match, found without comparing all pairs.
//!
//! Cut two tiles into K + 1 parts. If they differ in at most K pixels, they agree exactly on one
//! part, so an index of the parts proposes every such pair. K starts small and doubles, because
//! large parts propose few pairs, and a tile that has found a neighbour is done.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::{
    Transform, TransformSet,
    dedup::{PlaneClasses, packed},
    kernel::{self, PlaneRef},
};

/// `transform` of tile `a` differs from the later tile `b` in so many pixels. The least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Near {
    pub differing: usize,
    pub a: usize,
    pub transform: Transform,
    pub b: usize,
}

/// For each tile, the nearest earlier one within `most` pixels; closest first. The tiles must have
/// one size, and cells of whole bytes.
pub fn find(tiles: &PlaneClasses, allowed: TransformSet, most: usize) -> Vec<Near> {
    let pixels = by_variety(tiles);
    let most = most.min(pixels.len());
    let (mut found, mut open) = (Vec::new(), Vec::from_iter(1..tiles.len()));
    let mut searched = 0;
    while searched < most && !open.is_empty() {
        let radius = (2 * searched).clamp(1, most);
        let parts = Parts::new(tiles, &pixels, radius + 1);
        let index = parts.index();
        let nearest = |b| {
            parts.nearest(&index, b, allowed, searched + 1).filter(|near| near.differing <= radius)
        };
        let results: Vec<_> = open.par_iter().map(|&b| nearest(b).ok_or(b)).collect();
        open = results.iter().filter_map(|result| result.err()).collect();
        found.extend(results.into_iter().flatten());
        searched = radius;
    }
    found.sort_by_key(|near| (near.differing, near.b));
    found
}

/// The pixels of a tile, those that vary most from tile to tile first.
fn by_variety(tiles: &PlaneClasses) -> Vec<(usize, usize)> {
    let (width, height) = tiles.first(0).size();
    let mut pixels: Vec<_> = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).collect();
    let changes = |at| {
        (1..tiles.len()).filter(|&i| tiles.first(i).get(at) != tiles.first(i / 2).get(at)).count()
    };
    pixels.sort_by_cached_key(|&at| Reverse(changes(at)));
    pixels
}

/// For each part and each content of it, the tiles that have it, in order.
type Index<'a> = HashMap<(usize, &'a [u8]), Vec<u32>>;

/// All tiles, with their pixels reordered so that each part is one slice.
struct Parts<'a> {
    tiles: &'a PlaneClasses,
    /// For each byte of a reordered tile, where it is in the tile itself.
    sources: Vec<usize>,
    parts: Vec<std::ops::Range<usize>>,
    reordered: Vec<u8>,
}

impl<'a> Parts<'a> {
    /// Pixels are dealt out like cards, so that no part is all blank margin.
    fn new(tiles: &'a PlaneClasses, pixels: &[(usize, usize)], count: usize) -> Self {
        let (width, size) = (tiles.first(0).width(), tiles.first(0).cell().bytes_for(1));
        let mut this =
            Self { tiles, sources: Vec::new(), parts: Vec::new(), reordered: Vec::new() };
        for part in 0..count {
            let (start, dealt) = (this.sources.len(), pixels.iter().skip(part).step_by(count));
            this.sources.extend(
                dealt.flat_map(|&(x, y)| (0..size).map(move |byte| (y * width + x) * size + byte)),
            );
            this.parts.push(start..this.sources.len());
        }
        this.reordered =
            (0..tiles.len()).flat_map(|tile| this.reorder(tiles.first(tile))).collect();
        this
    }

    fn reorder(&self, tile: PlaneRef) -> impl Iterator<Item = u8> {
        self.sources.iter().map(move |&source| tile.bytes()[source])
    }

    fn tile(&self, tile: usize) -> &[u8] {
        &self.reordered[tile * self.sources.len()..][..self.sources.len()]
    }

    fn keys<'t>(&self, tile: &'t [u8]) -> impl Iterator<Item = (usize, &'t [u8])> {
        self.parts.iter().map(|part| &tile[part.clone()]).enumerate()
    }

    fn index(&self) -> Index<'_> {
        let mut index = Index::default();
        for tile in 0..self.tiles.len() {
            self.keys(self.tile(tile))
                .for_each(|key| index.entry(key).or_default().push(tile as u32));
        }
        index
    }

    /// The best of the earlier tiles that share a part with `b`. None is nearer than `floor`.
    fn nearest(
        &self,
        index: &Index,
        b: usize,
        allowed: TransformSet,
        floor: usize,
    ) -> Option<Near> {
        let (tile, mut scratch) = (self.tiles.first(b), Vec::new());
        let (cell, pixels) = (tile.cell(), tile.width() * tile.height());
        let mut best: Option<Near> = None;
        for transform in allowed {
            // Turning `b` back is the same as turning each `a` forward.
            let query =
                Vec::from_iter(self.reorder(packed(transform.inverse(), tile, &mut scratch)));
            let mut consider = |a: usize| {
                let beaten = best.is_some_and(|best| best.differing == floor && best.a <= a);
                if !beaten {
                    let differing = kernel::count_differences(cell, self.tile(a), &query, pixels);
                    let near = Near { differing, a, transform, b };
                    best = Some(best.map_or(near, |best| best.min(near)));
                }
                !beaten
            };
            let sharing = self.keys(&query).filter_map(|key| index.get(&key));
            let earlier: Vec<_> = sharing
                .map(|tiles| &tiles[..tiles.partition_point(|&a| (a as usize) < b)])
                .collect();
            // Parts can be so small that they propose each tile many times over.
            if earlier.iter().map(|tiles| tiles.len()).sum::<usize>() > b {
                (0..b).all(consider);
            } else {
                for tiles in earlier {
                    tiles.iter().all(|&a| consider(a as usize));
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
        Grid,
        kernel::CellSize,
        orient::compare::{difference, fitting},
        testing::seeded,
    };

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn it_finds_what_comparing_all_pairs_does(seed: u64, size in (1..6_usize, 3..6_usize), most in 0..18_usize) {
            let mut random = fastrand::Rng::with_seed(seed);
            let (allowed, rarity) = (fitting(size, size), random.u8(2..6));
            let mut tiles = PlaneClasses::new(CellSize::BYTES3, allowed);
            for _ in 0..60 {
                let pixel = |_, _| if random.u8(..rarity) == 0 { [0, 0, random.u8(1..4)] } else { [0; 3] };
                tiles.insert(Grid::from_fn(size.0, size.1, pixel).view().plane);
            }
            let near = |a, transform, b| {
                let differing = difference(transform, &tiles.first(a), &tiles.first(b), |_| ()).differing;
                Near { differing, a, transform, b }
            };
            let nearest = |b| (0..b).flat_map(|a| allowed.iter().map(move |it| near(a, it, b))).min();
            let mut expected: Vec<_> = (0..tiles.len()).filter_map(nearest).filter(|it| it.differing <= most).collect();
            expected.sort_by_key(|near| near.differing);
            assert_eq!(find(&tiles, allowed, most), expected);
        }
    }
}
