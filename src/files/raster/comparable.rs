//! The one normalisation: from cells as stored to cells that are equal just when they mean the
//! same, in the narrowest type that holds them.

use foldhash::HashSet;

use super::{
    cells::{self, Cells, OutOfMemory},
    legend::Raster,
    pixels::{self, Pixels},
    survey::Survey,
    symbols::{Numbering, Symbols},
    text::Text,
};
use crate::{
    engine::kernel::{CellSize, PlaneRef},
    files::{
        numbers::{Array, Range, Scalar},
        on_both,
    },
};

/// What comparable cells mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SharedLegend {
    Symbols(Symbols),
    /// A cell is its own text, padded with zeros.
    Spellings,
    Pixels(Pixels),
    Numbers {
        scalar: Scalar,
        channels: usize,
    },
}

/// Grids whose cells can be compared with one another.
pub struct Comparable<'a> {
    pub legend: SharedLegend,
    grids: Vec<Held<'a>>,
}

enum Held<'a> {
    Stored(PlaneRef<'a>),
    Converted(Cells),
}

impl<'a> Comparable<'a> {
    /// For comparing these with each other. They must be of one sort, and numbers must have as many
    /// channels. It copies nothing if they are stored alike, and nothing in them can be stored in two ways.
    pub fn together(rasters: &[&'a Raster]) -> Result<Self, OutOfMemory> {
        Self::new(rasters, false)
    }

    /// The result depends only on what the cells mean, so it can be compared with that for any
    /// other file.
    pub fn narrowest(rasters: &[&'a Raster]) -> Result<Self, OutOfMemory> {
        Self::new(rasters, true)
    }

    fn new(rasters: &[&'a Raster], narrowest: bool) -> Result<Self, OutOfMemory> {
        let texts: Option<Vec<_>> =
            rasters.iter().map(|it| Some((it.cells.view(), it.text()?))).collect();
        let images: Option<Vec<_>> =
            rasters.iter().map(|it| Some((it.cells.view(), &it.image()?.pixels))).collect();
        let arrays: Option<Vec<_>> = rasters.iter().map(|it| it.array()).collect();
        match (texts, images, arrays) {
            (Some(texts), ..) => Self::of_texts(&texts, narrowest),
            (_, Some(images), _) => Self::of_images(&images, narrowest),
            (.., Some(arrays)) => Self::of_numbers(&arrays, narrowest),
            _ => panic!("rasters of different sorts have nothing in common"),
        }
    }

    pub fn grid(&self, index: usize) -> PlaneRef<'_> {
        match &self.grids[index] {
            Held::Stored(view) => *view,
            Held::Converted(cells) => cells.view(),
        }
    }

    fn of_texts(texts: &[(PlaneRef, &Text)], sorted: bool) -> Result<Self, OutOfMemory> {
        // Looking up a million different words misses the cache, and short ones need no number.
        if let &[a, b] = texts
            && a.1.symbols.len().max(b.1.symbols.len()) > 0x1_0000
        {
            let lengths = on_both([a.1, b.1], |text| text.values().map(|value| value.len()).max());
            if let Some(longest @ 1..=32) = lengths[0].max(lengths[1]) {
                return Self::of_spellings([a, b], longest);
            }
        }
        let mut numbering = Numbering::with_capacity(texts[0].1.symbols.len());
        if sorted {
            let mut values = Vec::from_iter(texts.iter().flat_map(|(_, text)| text.values()));
            values.sort_unstable();
            values.iter().for_each(|value| _ = numbering.number(value));
        }
        let numbers =
            Vec::from_iter(texts.iter().map(|(_, text)| {
                Vec::from_iter(text.values().map(|it| numbering.number(&it) as u32))
            }));
        let mut grids = Vec::new();
        for ((grid, _), numbers) in texts.iter().zip(numbers) {
            let mut cells = cells::blank(numbering.symbols.cell(), grid.size())?;
            for y in 0..grid.height() {
                (0..grid.width())
                    .for_each(|x| cells.set((x, y), numbers[grid.get((x, y)) as usize].into()));
            }
            grids.push(Held::Converted(cells));
        }
        Ok(Self { legend: SharedLegend::Symbols(numbering.symbols), grids })
    }

    fn of_spellings(texts: [(PlaneRef, &Text); 2], longest: usize) -> Result<Self, OutOfMemory> {
        let spell_out = |(grid, text): (PlaneRef, &Text)| {
            let mut cells = cells::blank(CellSize::of_bytes(longest), grid.size())?;
            for y in 0..grid.height() {
                for (x, cell) in cells.row_mut(y).chunks_mut(longest).enumerate() {
                    let value = text.value(grid.get((x, y)) as usize);
                    cell[..value.len()].copy_from_slice(value.as_bytes());
                }
            }
            Ok(Held::Converted(cells))
        };
        let grids = on_both(texts, spell_out).into_iter().collect::<Result<_, _>>()?;
        Ok(Self { legend: SharedLegend::Spellings, grids })
    }

    /// As [`Self::together`] or [`Self::narrowest`], for numbers that are not in a file.
    pub fn of_numbers(arrays: &[Array<'a>], narrowest: bool) -> Result<Self, OutOfMemory> {
        let (mut scalar, channels) = (arrays[0].scalar, arrays[0].channels());
        if narrowest || arrays.iter().any(|array| array.scalar != scalar || !array.is_plain()) {
            let mut range = Range::default();
            arrays.iter().for_each(|array| range.add(array));
            scalar = range.narrowest();
        } else {
            let grids = arrays.iter().map(|array| Held::Stored(array.plane)).collect();
            return Ok(Self { legend: SharedLegend::Numbers { scalar, channels }, grids });
        }
        let mut grids = Vec::new();
        for array in arrays {
            let mut cells =
                cells::blank(CellSize::of_bytes(channels * scalar.bytes()), array.plane.size())?;
            array.convert(scalar, cells.view_mut());
            grids.push(Held::Converted(cells));
        }
        Ok(Self { legend: SharedLegend::Numbers { scalar, channels }, grids })
    }

    fn of_images(images: &[(PlaneRef<'a>, &Pixels)], narrowest: bool) -> Result<Self, OutOfMemory> {
        let (cell, pixels) = (images[0].0.cell(), images[0].1);
        if !narrowest
            && is_unambiguous(pixels)
            && images.iter().all(|it| (it.0.cell(), it.1) == (cell, pixels))
        {
            let grids = images.iter().map(|&(grid, _)| Held::Stored(grid)).collect();
            return Ok(Self { legend: SharedLegend::Pixels(pixels.clone()), grids });
        }
        let mut survey = Survey::default();
        images.iter().for_each(|(grid, pixels)| survey.add(grid, pixels));
        let (common, cell) = survey.narrowest();
        let convert = |&(grid, pixels): &(PlaneRef<'a>, &Pixels)| {
            Ok(if *pixels == common && grid.cell() == cell && is_unambiguous(pixels) {
                Held::Stored(grid)
            } else {
                Held::Converted(pixels::convert(&grid, pixels, &common, cell)?)
            })
        };
        let grids = images.iter().map(convert).collect::<Result<_, _>>()?;
        Ok(Self { legend: SharedLegend::Pixels(common), grids })
    }
}

/// Whether different cells are always different colours, and all opaque.
fn is_unambiguous(pixels: &Pixels) -> bool {
    !pixels.can_be_transparent()
        && match pixels {
            Pixels::Palette(colours) => {
                colours.iter().collect::<HashSet<_>>().len() == colours.len()
            }
            Pixels::Samples { .. } => true,
        }
}
