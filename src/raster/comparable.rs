//! The one normalisation: from cells as stored to cells that are equal just when they mean the
//! same, in the narrowest type that holds them.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::{
    cells::{self, Cells, OutOfMemory},
    legend::{Legend, Raster},
    pixels::{self, Pixels},
    survey::Survey,
    text::{self, Text},
};
use crate::kernel::PlaneRef;

/// What normalised cells mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SharedLegend {
    Symbols(Vec<String>),
    Pixels(Pixels),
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
    /// For comparing these with each other: all text, or all images. It copies nothing if they
    /// are stored alike and no colour can be stored in two ways.
    pub fn together(rasters: &[&'a Raster]) -> Result<Self, OutOfMemory> {
        let encoding = |raster: &'a Raster| Some((&raster.image()?.pixels, raster.cells.cell()));
        match encoding(rasters[0]) {
            Some(first)
                if is_unambiguous(first.0)
                    && rasters.iter().all(|it| encoding(it) == Some(first)) =>
            {
                let grids =
                    rasters.iter().map(|raster| Held::Stored(raster.cells.view())).collect();
                Ok(Self { legend: SharedLegend::Pixels(first.0.clone()), grids })
            }
            _ => Self::narrowest(rasters),
        }
    }

    /// The result depends only on what the cells mean, so it can be compared with that for any
    /// other file.
    pub fn narrowest(rasters: &[&'a Raster]) -> Result<Self, OutOfMemory> {
        let (mut texts, mut images) = (Vec::new(), Vec::new());
        for raster in rasters {
            match &raster.legend {
                Legend::Text(text) => texts.push((raster.cells.view(), text)),
                Legend::Image(image) => images.push((raster.cells.view(), &image.pixels)),
            }
        }
        assert!(texts.is_empty() || images.is_empty(), "text and images have nothing in common");
        if images.is_empty() { Self::of_texts(&texts) } else { Self::of_images(&images) }
    }

    pub fn grid(&self, index: usize) -> PlaneRef<'_> {
        match &self.grids[index] {
            Held::Stored(view) => *view,
            Held::Converted(cells) => cells.view(),
        }
    }

    fn of_texts(texts: &[(PlaneRef, &Text)]) -> Result<Self, OutOfMemory> {
        let values: Vec<Vec<_>> = texts.iter().map(|(_, text)| text.values().collect()).collect();
        let symbols = Vec::from_iter(values.iter().flatten().cloned().collect::<BTreeSet<_>>());
        let convert = |((grid, _), values): (&(PlaneRef, _), &Vec<String>)| {
            let index = |value| symbols.partition_point(|symbol| symbol < value) as u64;
            let indices: Vec<_> = values.iter().map(index).collect();
            let mut cells = cells::blank(text::cell_for(symbols.len()), grid.size())?;
            for y in 0..grid.height() {
                (0..grid.width())
                    .for_each(|x| cells.set((x, y), indices[grid.get((x, y)) as usize]));
            }
            Ok(Held::Converted(cells))
        };
        let grids = texts.iter().zip(&values).map(convert).collect::<Result<_, _>>()?;
        Ok(Self { legend: SharedLegend::Symbols(symbols), grids })
    }

    fn of_images(images: &[(PlaneRef<'a>, &Pixels)]) -> Result<Self, OutOfMemory> {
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
