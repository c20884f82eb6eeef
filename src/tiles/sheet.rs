//! An image cut into tiles.

use crate::{
    Member, Transform, TransformSet,
    dedup::PlaneClasses,
    kernel::{CellSize, PlaneRef},
    raster::cells::{self, Cells, OutOfMemory},
};

/// Exact repeats are dropped once, so that each choice of transforms sees only what is left.
pub struct Sheet {
    /// In pixels.
    pub tile: (usize, usize),
    /// In tiles.
    pub size: (usize, usize),
    distinct: PlaneClasses,
    /// For each distinct tile, the pixel at which it is first used.
    places: Vec<(usize, usize)>,
    /// For each position in reading order, its distinct tile.
    layout: Vec<u32>,
}

/// The tiles that a sheet needs if some transforms are allowed, in order of first use.
pub struct Tileset {
    pub allowed: TransformSet,
    pub tiles: PlaneClasses,
    /// For each tile, the pixel at which it is first used.
    pub places: Vec<(usize, usize)>,
    /// For each of the sheet's distinct tiles, how to make it.
    recipes: Vec<Member>,
}

impl Sheet {
    /// The tile must divide the image.
    pub fn cut(image: &PlaneRef, tile: (usize, usize)) -> Result<Self, OutOfMemory> {
        // A tile of bits may start within a byte, so those are spread out, a strip at a time.
        let packed = image.cell() == CellSize::BIT;
        let mut spread =
            cells::blank(CellSize::BYTES1, if packed { (image.width(), tile.1) } else { (0, 0) })?;
        let cell = if packed { spread.cell() } else { image.cell() };
        let size = (image.width() / tile.0, image.height() / tile.1);
        let distinct = PlaneClasses::new(cell, Transform::Identity.into());
        let mut sheet = Self { tile, size, distinct, places: Vec::new(), layout: Vec::new() };
        let too_many = || OutOfMemory { size };
        sheet.layout.try_reserve_exact(size.0 * size.1).map_err(|_| too_many())?;
        for y in (0..image.height()).step_by(tile.1) {
            let mut strip = image.crop((0, y), (image.width(), tile.1));
            if packed {
                cells::copy_part(&strip, (0, 0), &mut spread, (0, 0), strip.size());
                strip = spread.view();
            }
            for x in (0..image.width()).step_by(tile.0) {
                let class = sheet.distinct.insert(strip.crop((x, 0), tile)).class;
                if class == sheet.places.len() {
                    sheet.places.push((x, y));
                }
                sheet.layout.push(class.try_into().map_err(|_| too_many())?);
            }
        }
        Ok(sheet)
    }

    pub fn len(&self) -> usize {
        self.layout.len()
    }

    pub fn tileset(&self, allowed: TransformSet) -> Tileset {
        let mut tiles = PlaneClasses::new(self.distinct.first(0).cell(), allowed);
        let (mut places, mut recipes) = (Vec::new(), Vec::new());
        for (class, &place) in self.places.iter().enumerate() {
            recipes.push(tiles.insert(self.distinct.first(class)));
            places.resize(tiles.len(), place);
        }
        Tileset { allowed, tiles, places, recipes }
    }

    /// What stands at each position, in reading order.
    pub fn map(&self, tileset: &Tileset) -> impl Iterator<Item = Member> {
        self.layout.iter().map(|&distinct| tileset.recipes[distinct as usize])
    }
}

impl Tileset {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The tiles as they stand in `source`, in rows from the top left.
    pub fn picture(&self, source: &PlaneRef) -> Result<Cells, OutOfMemory> {
        let (tile, columns) =
            (self.tiles.first(0).size(), self.len().isqrt().max(16).min(self.len()));
        let size = (columns * tile.0, self.len().div_ceil(columns) * tile.1);
        let mut picture = cells::blank(source.cell(), size)?;
        for (index, &place) in self.places.iter().enumerate() {
            let to = (index % columns * tile.0, index / columns * tile.1);
            cells::copy_part(source, place, &mut picture, to, tile);
        }
        Ok(picture)
    }
}

/// The few sizes nearest to `asked` that divide all of `sides`, in order.
pub fn dividing_sizes(sides: &[usize], asked: usize) -> Vec<usize> {
    let divides = |size: &usize| sides.iter().all(|side| side % size == 0);
    let mut sizes = Vec::from_iter((1..=sides[0]).filter(divides));
    sizes.sort_by_key(|size| size.abs_diff(asked));
    sizes.truncate(6);
    sizes.sort_unstable();
    sizes
}
