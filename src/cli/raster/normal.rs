//! The one normalisation: from cells as stored to cells that are equal just when they mean the
//! same, in the narrowest type that holds them.

use std::collections::BTreeSet;

use anyhow::Result;
use foldhash::HashSet;

use super::{
    Legend, Raster,
    cells::{self, Cells},
    pixels::{self, Colour, Decoder, OPAQUE, Pixels, WIDEN},
};
use crate::{
    cli::format::text::{self, Text},
    kernel::{self, CellSize, View},
};

/// What normalised cells mean.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Symbols(Vec<String>),
    Pixels(Pixels),
}

/// Grids whose cells can be compared with one another.
pub struct Normal<'a> {
    pub meaning: Meaning,
    grids: Vec<Held<'a>>,
}

enum Held<'a> {
    Stored(View<'a>),
    Converted(Cells),
}

impl<'a> Normal<'a> {
    /// For comparing these with each other: all text, or all images. It copies nothing if they
    /// are stored alike and no colour can be stored in two ways.
    pub fn together(rasters: &[&'a Raster]) -> Result<Self> {
        let encoding = |raster: &'a Raster| Some((&raster.image()?.pixels, raster.cells.cell()));
        match encoding(rasters[0]) {
            Some(first)
                if is_unambiguous(first.0)
                    && rasters.iter().all(|it| encoding(it) == Some(first)) =>
            {
                let grids =
                    rasters.iter().map(|raster| Held::Stored(raster.cells.view())).collect();
                Ok(Self { meaning: Meaning::Pixels(first.0.clone()), grids })
            }
            _ => Self::narrowest(rasters),
        }
    }

    /// The result depends only on what the cells mean, so it can be compared with that for any
    /// other file.
    pub fn narrowest(rasters: &[&'a Raster]) -> Result<Self> {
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

    pub fn grid(&self, index: usize) -> View<'_> {
        match &self.grids[index] {
            Held::Stored(view) => *view,
            Held::Converted(cells) => cells.view(),
        }
    }

    fn of_texts(texts: &[(View, &Text)]) -> Result<Self> {
        let values: Vec<Vec<_>> = texts.iter().map(|(_, text)| text.values().collect()).collect();
        let symbols = Vec::from_iter(values.iter().flatten().cloned().collect::<BTreeSet<_>>());
        let convert = |((grid, _), values): (&(View, _), &Vec<String>)| {
            let index = |value| symbols.partition_point(|symbol| symbol < value) as u64;
            let indices: Vec<_> = values.iter().map(index).collect();
            let mut cells = cells::blank(text::cell_for(symbols.len()), grid.size())?;
            for y in 0..grid.height() {
                (0..grid.width())
                    .for_each(|x| cells.set((x, y), indices[grid.get((x, y)) as usize]));
            }
            Ok(Held::Converted(cells))
        };
        let grids = texts.iter().zip(&values).map(convert).collect::<Result<_>>()?;
        Ok(Self { meaning: Meaning::Symbols(symbols), grids })
    }

    fn of_images(images: &[(View<'a>, &Pixels)]) -> Result<Self> {
        let mut survey = Survey::default();
        images.iter().for_each(|(grid, pixels)| survey.add(grid, pixels));
        let (common, cell) = survey.narrowest();
        let convert = |&(grid, pixels): &(View<'a>, &Pixels)| {
            Ok(if *pixels == common && grid.cell() == cell && is_unambiguous(pixels) {
                Held::Stored(grid)
            } else {
                Held::Converted(pixels::convert(&grid, pixels, &common, cell)?)
            })
        };
        let grids = images.iter().map(convert).collect::<Result<_>>()?;
        Ok(Self { meaning: Meaning::Pixels(common), grids })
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

/// What it takes to hold the colours that some images use.
#[derive(Default)]
struct Survey {
    /// All of them, unless there are more than a palette holds.
    colours: HashSet<Colour>,
    too_many: bool,
    needs: Needs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Needs {
    colour: bool,
    alpha: bool,
    sixteen_bits: bool,
}

impl Survey {
    fn add(&mut self, grid: &View, pixels: &Pixels) {
        let decoder = Decoder::new(pixels, grid.cell());
        if let Some(table) = decoder.table() {
            return self.note(&used_values(grid).map(|value| table[value]).collect::<Vec<_>>());
        }
        let sixteen_bits = !matches!(pixels, Pixels::Samples { max, .. } if 255 % max == 0);
        let (colour, alpha) = (pixels.channels() >= 3, pixels.can_be_transparent());
        // A photograph soon shows all that it can need.
        decoder.each_run(grid, |_, colours| {
            self.note(colours);
            let needs = self.needs;
            !(self.too_many
                && needs.colour >= colour
                && needs.alpha >= alpha
                && needs.sixteen_bits >= sixteen_bits)
        });
    }

    fn note(&mut self, colours: &[Colour]) {
        let any = |test: fn(&Colour) -> bool| colours.iter().fold(false, |any, it| any | test(it));
        let needs = &mut self.needs;
        needs.colour = needs.colour || any(|&[r, g, b, _]| (r != g) | (g != b));
        needs.alpha = needs.alpha || any(|colour| colour[3] != OPAQUE);
        needs.sixteen_bits = needs.sixteen_bits
            || any(|it| it.iter().fold(false, |any, it| any | (it % WIDEN != 0)));
        if !self.too_many {
            self.colours.extend(colours.chunk_by(Colour::eq).map(|run| run[0]));
            self.too_many = self.colours.len() > 256;
        }
    }

    fn narrowest(self) -> (Pixels, CellSize) {
        let Needs { colour, alpha, sixteen_bits } = self.needs;
        let plain_grey = self.needs == Needs::default();
        if self.too_many || plain_grey && self.colours.len() > 2 {
            let (channels, depth) =
                (1 + 2 * usize::from(colour) + usize::from(alpha), 8 << u8::from(sixteen_bits));
            return (Pixels::samples(channels, depth), cells::cell_for(channels, depth));
        }
        let mut palette = Vec::from_iter(self.colours);
        palette.sort_unstable();
        let cell = if palette.len() <= 2 { CellSize::Bit } else { CellSize::Bytes1 };
        (Pixels::Palette(palette), cell)
    }
}

/// The values that occur in a grid of bits or bytes.
fn used_values(grid: &View) -> impl Iterator<Item = usize> {
    let mut used = [false; 256];
    if grid.cell() == CellSize::Bit {
        for (value, all_other) in [(0, u8::MAX), (1, 0)] {
            let other = vec![all_other; grid.row_len()];
            used[value] = grid
                .rows()
                .any(|row| kernel::first_in_row(grid.cell(), row, &other, grid.width()).is_some());
        }
    } else {
        for row in grid.rows() {
            row.iter().for_each(|&value| used[usize::from(value)] = true);
        }
    }
    (0..256).filter(move |&value| used[value])
}
