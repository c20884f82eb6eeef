//! Pairing two lists of tiles, so that any two within K pixels meet and few others do.
//!
//! This is multi-index hashing, and rests on the pigeonhole principle. Cut two tiles into K + 1
//! parts. If they differ in at most K pixels, they agree exactly on one part.
//!
//! Many tiles may share a part, as nearly blank ones do. The same principle then holds for their other
//! pixels, so each such crowd is divided again.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use rayon::prelude::*;

use super::store::Store;

/// Sorting a tile by one part takes as long as so many comparisons.
const COST_OF_SORTING: usize = 6;
/// A crowd is divided only if that leaves at most this share of its pairs. Otherwise it could be divided
/// again and again for little gain.
const WORTHWHILE: f64 = 0.7;
/// Fewer tiles than this are not worth sharing between threads.
const MANY: usize = 4096;

pub struct Join<'a> {
    /// The tiles of the first list and of the second are in these.
    pub stores: [&'a Store; 2],
    pub radius: usize,
    /// It is shown lists of numbers, each in order, and must compare all of one with all of the other.
    pub compare: &'a (dyn Fn([&[u32]; 2]) + Sync),
}

/// The tiles of a list, sorted by their keys for one part.
struct Sorted {
    keys: Vec<u32>,
    tiles: Vec<u32>,
}

impl Join<'_> {
    /// The tiles need only be told apart by `pixels`, of which those that vary most come first.
    pub fn run(&self, lists: [&[u32]; 2], pixels: &[usize]) {
        let (parts, tiles) = (self.radius + 1, lists[0].len() + lists[1].len());
        let worth_it = WORTHWHILE * pairs(lists) - (COST_OF_SORTING * parts * tiles) as f64;
        if worth_it <= 0.0 || pixels.len() < parts {
            return (self.compare)(lists);
        }
        // Pixels are dealt out like cards, so that no part is all blank margin.
        let sort = |part| {
            let mask = self.mask(pixels.iter().skip(part).step_by(parts));
            [0, 1].map(|nth| Sorted::new(self.stores[nth], lists[nth], &mask))
        };
        let per_job = if tiles < MANY { usize::MAX } else { 1 };
        let sorted: Vec<_> = (0..parts).into_par_iter().with_min_len(per_job).map(sort).collect();
        let crowds = Vec::from_iter(sorted.iter().map(crowds));
        if crowds.iter().flatten().copied().map(pairs).sum::<f64>() > worth_it {
            return (self.compare)(lists);
        }
        crowds.par_iter().enumerate().with_min_len(per_job).for_each(|(part, crowds)| {
            let others = (0..pixels.len()).filter(|nth| nth % parts != part);
            let others = Vec::from_iter(others.map(|nth| pixels[nth]));
            crowds.par_iter().with_min_len(per_job).for_each(|&crowd| self.run(crowd, &others));
        });
    }

    /// The bytes of a tile, with all bits set in those of `pixels`.
    fn mask<'a>(&self, pixels: impl Iterator<Item = &'a usize>) -> Vec<u8> {
        let (mut mask, len) =
            (vec![0; self.stores[0].tile_bytes()], self.stores[0].cell.bytes_for(1));
        pixels.for_each(|pixel| mask[pixel * len..][..len].fill(u8::MAX));
        mask
    }
}

fn pairs([a, b]: [&[u32]; 2]) -> f64 {
    a.len() as f64 * b.len() as f64
}

impl Sorted {
    /// Unequal parts seldom share a key, and then only meet in vain.
    fn new(store: &Store, tiles: &[u32], mask: &[u8]) -> Self {
        let (mut part, mut entries) = (mask.to_vec(), Vec::with_capacity(tiles.len()));
        for &tile in tiles {
            for ((masked, byte), mask) in part.iter_mut().zip(store.bytes(tile as usize)).zip(mask)
            {
                *masked = byte & mask;
            }
            entries.push(FixedState::default().hash_one(&part[..]) << 32 | u64::from(tile));
        }
        entries.sort_unstable();
        let (keys, tiles) =
            entries.iter().map(|&entry| ((entry >> 32) as u32, entry as u32)).unzip();
        Self { keys, tiles }
    }
}

/// For each key that both lists have, the tiles of each that have it.
fn crowds([a, b]: &[Sorted; 2]) -> Vec<[&[u32]; 2]> {
    let (mut crowds, mut in_a, mut in_b) = (Vec::new(), 0, 0);
    for run in a.keys.chunk_by(u32::eq) {
        in_b += b.keys[in_b..].iter().take_while(|&&key| key < run[0]).count();
        let len = b.keys[in_b..].iter().take_while(|&&key| key == run[0]).count();
        if len > 0 {
            crowds.push([&a.tiles[in_a..][..run.len()], &b.tiles[in_b..][..len]]);
        }
        (in_a, in_b) = (in_a + run.len(), in_b + len);
    }
    crowds
}
