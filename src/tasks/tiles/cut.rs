//! Images cut into tiles. Only the distinct tiles are kept, so an image can go once it is cut.

use std::ops::Range;

use super::{
    Lattice,
    store::{Distinct, Store, TooMany},
};
use crate::{
    engine::kernel::{CellSize, PlaneRef},
    files::raster::{
        image::Image,
        pixels::{self, Pixels},
        survey::Survey,
    },
};

/// What is remembered of one image.
pub struct Sheet {
    /// In pixels.
    pub size: (usize, usize),
    /// In tiles.
    pub shape: (usize, usize),
    /// A position is a tile's place in reading order, counted on from image to image.
    pub positions: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub sheet: usize,
    /// The column and the row.
    pub at: (usize, usize),
}

/// The tiles of successive images that store their colours alike, as they are stored.
pub(super) struct Batch<T> {
    pub image: Image,
    pub cell: CellSize,
    pub tiles: T,
}

pub struct Cutter {
    lattice: Lattice,
    sheets: Vec<Sheet>,
    batches: Vec<Batch<Distinct>>,
    layout: Option<Vec<u32>>,
}

impl Cutter {
    /// A [`Tileset`](super::Tileset) needs the layout, which takes four bytes a position. Counts do not.
    pub fn new(lattice: Lattice, keep_layout: bool) -> Self {
        Self {
            lattice,
            sheets: Vec::new(),
            batches: Vec::new(),
            layout: keep_layout.then(Vec::new),
        }
    }

    /// `shape` is what the lattice makes of the image.
    pub fn add(
        &mut self,
        image: &Image,
        cells: PlaneRef,
        shape: (usize, usize),
    ) -> Result<(), TooMany> {
        let start = self.sheets.last().map_or(0, |sheet| sheet.positions.end);
        let positions = start..start + shape.0 * shape.1;
        if let Some(layout) = &mut self.layout {
            u32::try_from(positions.end).or(Err(TooMany))?;
            layout.try_reserve(positions.len()).or(Err(TooMany))?;
        }
        self.sheets.push(Sheet { size: cells.size(), shape, positions });

        let is_alike = |it: &Batch<_>| it.cell == cells.cell() && it.image.pixels == image.pixels;
        if !self.batches.last().is_some_and(is_alike) {
            let tiles = Distinct::new(whole_bytes(cells.cell()), self.lattice.tile);
            self.batches.push(Batch { image: image.clone(), cell: cells.cell(), tiles });
        }
        let (batch, earlier) = self.batches.split_last_mut().expect("one was just made");
        let numbered: usize = earlier.iter().map(|batch| batch.tiles.store.len()).sum();
        let mut tile = Vec::new();
        for row in 0..shape.1 {
            for column in 0..shape.0 {
                read_tile(cells, self.lattice.corner((column, row)), self.lattice.tile, &mut tile);
                let number = batch.tiles.insert(&tile)?;
                if let Some(layout) = &mut self.layout {
                    layout.push(numbered as u32 + number);
                }
            }
        }
        Ok(())
    }

    /// Tiles that are stored differently can look the same. Here they become one.
    pub fn finish(self) -> Result<Cut, TooMany> {
        let Self { lattice, sheets, batches, layout } = self;
        let without_index = |Batch { image, cell, tiles }: Batch<Distinct>| Batch {
            image,
            cell,
            tiles: tiles.store,
        };
        let batches = Vec::from_iter(batches.into_iter().map(without_index));
        let mut survey = Survey::default();
        for batch in &batches {
            survey.add(&batch.tiles.row(), &batch.image.pixels);
        }
        let (pixels, cell) = survey.narrowest();
        let mut distinct = Distinct::new(whole_bytes(cell), lattice.tile);
        let mut distinct_of = Vec::new();
        for Batch { image, tiles, .. } in &batches {
            let converted =
                pixels::convert(&tiles.row(), &image.pixels, &pixels, whole_bytes(cell));
            distinct_of.try_reserve(tiles.len()).or(Err(TooMany))?;
            for tile in converted.or(Err(TooMany))?.bytes().chunks(distinct.store.tile_bytes()) {
                distinct_of.push(distinct.insert(tile)?);
            }
        }
        Ok(Cut { lattice, sheets, batches, layout, distinct_of, distinct, pixels })
    }
}

fn whole_bytes(cell: CellSize) -> CellSize {
    if cell == CellSize::BIT { CellSize::BYTES1 } else { cell }
}

fn read_tile(cells: PlaneRef, corner: (usize, usize), size: (usize, usize), tile: &mut Vec<u8>) {
    tile.clear();
    if cells.cell() != CellSize::BIT {
        return cells.crop(corner, size).rows().for_each(|row| tile.extend_from_slice(row));
    }
    for y in corner.1..corner.1 + size.1 {
        tile.extend((corner.0..corner.0 + size.0).map(|x| cells.get((x, y)) as u8));
    }
}

pub struct Cut {
    pub lattice: Lattice,
    pub sheets: Vec<Sheet>,
    pub(super) batches: Vec<Batch<Store>>,
    /// For each position, its stored tile. Those are numbered on from batch to batch.
    layout: Option<Vec<u32>>,
    /// For each stored tile, the distinct one that it looks like.
    distinct_of: Vec<u32>,
    /// In order of first use.
    pub(super) distinct: Distinct,
    /// What the cells of the distinct tiles mean.
    pub(super) pixels: Pixels,
}

impl Cut {
    pub fn positions(&self) -> usize {
        self.sheets.last().map_or(0, |sheet| sheet.positions.end)
    }

    pub fn place(&self, position: usize) -> Place {
        let sheet = self.sheets.partition_point(|sheet| sheet.positions.end <= position);
        let Sheet { shape: (columns, _), positions, .. } = &self.sheets[sheet];
        let index = position - positions.start;
        Place { sheet, at: (index % columns, index / columns) }
    }

    pub(super) fn stored_at(&self, position: usize) -> usize {
        self.layout.as_ref().expect("the layout was asked for")[position] as usize
    }

    pub(super) fn distinct_at(&self, position: usize) -> usize {
        self.distinct_of[self.stored_at(position)] as usize
    }
}
