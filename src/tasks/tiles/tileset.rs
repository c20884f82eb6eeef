//! Finding the fewest tiles that rebuild some images, if the target can flip or turn them.

use super::{
    allow::Allow,
    buckets::Buckets,
    cut::{Cut, Slot},
    lattice::Lattice,
    store::{Distinct, Store, TooMany},
};
use crate::{
    Member, Transform, TransformSet,
    engine::{
        geometry::{Point, Size},
        kernel::PlaneRef,
        orient::blocks::packed,
    },
    files::raster::{
        cells::{self, Cells, OutOfMemory},
        image::{Format, Image},
    },
};

/// A tileset's picture is about square, but has at least so many tiles in a row, as artists expect.
const LEAST_COLUMNS: usize = 16;

/// How many tiles are needed under each of [`Allow::NAMED`].
pub fn counts(cut: &Cut) -> [usize; 5] {
    let allowed = Allow::NAMED.map(|(_, allow)| allow.for_tile(cut.lattice.tile));
    let (mut counts, mut scratch) = ([0; 5], Vec::new());
    for tile in 0..cut.distinct.store.len() {
        let ways =
            ways_to_make(&cut.distinct, tile, Allow::All.for_tile(cut.lattice.tile), &mut scratch);
        // A tile is needed unless an allowed transform makes it from an earlier one.
        let repeats: TransformSet =
            ways.filter(|&(source, _)| source < tile).map(|(_, transform)| transform).collect();
        for (count, &allowed) in counts.iter_mut().zip(&allowed) {
            *count += usize::from((repeats & allowed).is_empty());
        }
    }
    counts
}

/// The tiles that an allowed transform turns into `tile`, each with that transform.
fn ways_to_make(
    distinct: &Distinct,
    tile: usize,
    allowed: TransformSet,
    scratch: &mut Vec<u8>,
) -> impl Iterator<Item = (usize, Transform)> {
    let cells = distinct.store.get(tile);
    allowed.into_iter().filter_map(move |transform| {
        let source = packed(transform.inverse(), cells, scratch);
        if source.bytes() == cells.bytes() {
            return Some((tile, transform));
        }
        Some((distinct.find(source.bytes())? as usize, transform))
    })
}

pub struct Tileset<'a> {
    pub cut: &'a Cut,
    pub(super) allowed: TransformSet,
    /// They stand in the order of their first use, and as they were first seen.
    pub(super) tiles: Store,
    /// For each of the cut's distinct tiles, this says which of ours makes it, and how.
    recipes: Vec<Member>,
    uses: Buckets,
}

impl<'a> Tileset<'a> {
    pub fn new(cut: &'a Cut, allow: Allow) -> Result<Self, TooMany> {
        let (allowed, distinct) = (allow.for_tile(cut.lattice.tile), &cut.distinct.store);
        let mut tiles = Store::new(distinct.cell, distinct.size);
        let (mut recipes, mut scratch) = (Vec::<Member>::new(), Vec::new());
        recipes.try_reserve_exact(distinct.len()).or(Err(TooMany))?;
        for tile in 0..distinct.len() {
            // The allowed transforms are a group, so the earliest source is itself in the tileset.
            let ways = ways_to_make(&cut.distinct, tile, allowed, &mut scratch);
            let (source, transform) = ways.min().expect("the identity is allowed");
            if source == tile {
                recipes.push(Member { class: tiles.len(), transform });
                tiles.push(distinct.bytes(tile))?;
            } else {
                recipes.push(Member { class: recipes[source].class, transform });
            }
        }
        let uses =
            Buckets::new(cut.positions(), tiles.len(), |it| recipes[cut.distinct_at(it)].class);
        Ok(Self { cut, allowed, tiles, recipes, uses })
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// Which tile stands at a position, and how.
    pub fn at(&self, position: usize) -> Member {
        self.recipes[self.cut.distinct_at(position)]
    }

    /// The positions of a tile, in order.
    pub fn uses(&self, tile: usize) -> impl ExactSizeIterator<Item = usize> {
        self.uses.get(tile).iter().map(|&position| position as usize)
    }

    pub fn first_use(&self, tile: usize) -> Slot {
        self.cut.slot(self.uses.get(tile)[0] as usize)
    }

    /// Lays out the tiles in rows from the top left. Where all the images store their colours alike,
    /// so does this picture.
    pub fn picture(&self) -> Result<(Image, Cells), OutOfMemory> {
        let (tile, columns) =
            (self.tiles.size, self.len().isqrt().max(LEAST_COLUMNS).min(self.len()));
        let shape = Size::new(columns, self.len().div_ceil(columns));
        let size = Size::new(shape.width * tile.width, shape.height * tile.height);
        let lattice = Lattice { tile, margin: 0, spacing: 0 };
        let place = |number, cells: PlaneRef, picture: &mut Cells| {
            cells::copy_part(
                &cells,
                Point::ORIGIN,
                picture,
                lattice.corner(shape.point(number)),
                tile,
            );
        };
        if let [series] = &self.cut.all_series[..] {
            let mut picture = cells::blank(series.cell, size)?;
            for number in 0..self.len() {
                let stored = self.cut.stored_at(self.uses.get(number)[0] as usize);
                place(number, series.tiles.get(stored), &mut picture);
            }
            return Ok((series.image.clone(), picture));
        }
        let mut picture = cells::blank(self.tiles.cell, size)?;
        for number in 0..self.len() {
            place(number, self.tiles.get(number), &mut picture);
        }
        let (pixels, bits) = (self.cut.pixels.clone(), self.tiles.cell.bits());
        let depth = bits / pixels.channels();
        Ok((Image::new(Format::Png, pixels, depth as u8), picture))
    }
}
