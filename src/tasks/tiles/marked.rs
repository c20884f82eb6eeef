//! The advice as a picture: the images enlarged and pale, one below another.
//!
//! Each use of a tile to redraw has a red frame, and its pixels to change are red. The first use of
//! its model has a blue frame. Both carry the number of the advice.

use std::collections::BTreeMap;

use super::{Place, Tileset, advice::Redraw};
use crate::{
    engine::{kernel::CellSize, orient::blocks::packed},
    files::raster::{
        cells::{self, Cells, OutOfMemory},
        comparable::SharedLegend,
        greys::{self, BLUE, RED, WHITE},
    },
};

/// A tile is enlarged to this many pixels, which hold a frame and a number.
const TILE_SIDE: usize = 48;
/// Unless the picture would have more pixels than this.
const MOST_PIXELS: usize = 32 << 20;
/// Around each image.
const BORDER: usize = 16;
const FRAME: usize = 2;

/// Three dots by five: an octal digit a row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
const DOT: usize = 2;
const LABEL_HEIGHT: usize = 7 * DOT;

pub fn draw(tileset: &Tileset, redraws: &[Redraw]) -> Result<Cells, OutOfMemory> {
    // For each marked position, its colour and its advice. Red wins, and then the earlier advice.
    let mut marks = BTreeMap::new();
    for (index, redraw) in redraws.iter().enumerate() {
        for position in tileset.uses(redraw.tile) {
            marks.entry(position).or_insert((RED, index));
        }
    }
    for (index, redraw) in redraws.iter().enumerate() {
        for position in tileset.uses(redraw.model).take(1) {
            marks.entry(position).or_insert((BLUE, index));
        }
    }

    let mut canvas = Canvas::new(tileset)?;
    canvas.draw_images()?;
    for (&position, &(colour, index)) in &marks {
        canvas.frame(position, colour, index + 1);
    }
    // Last, so that no frame or number hides them.
    for (&position, &(colour, index)) in &marks {
        if colour == RED {
            canvas.mark_changes(position, &redraws[index]);
        }
    }
    Ok(canvas.cells)
}

struct Canvas<'a> {
    tileset: &'a Tileset<'a>,
    cells: Cells,
    zoom: usize,
    /// Where each image starts.
    tops: Vec<usize>,
}

impl<'a> Canvas<'a> {
    fn new(tileset: &'a Tileset) -> Result<Self, OutOfMemory> {
        let (sheets, tile) = (&tileset.cut.sheets, tileset.tiles.size);
        let width = sheets.iter().map(|sheet| sheet.size.0).max().unwrap_or(1);
        let height: usize = sheets.iter().map(|sheet| sheet.size.1).sum();
        let affordable = (MOST_PIXELS / (width * height)).isqrt();
        let zoom = TILE_SIDE.div_ceil(tile.0.min(tile.1)).min(affordable).max(1);
        let (mut tops, mut bottom) = (Vec::new(), BORDER);
        for sheet in sheets {
            tops.push(bottom);
            bottom += sheet.size.1 * zoom + BORDER;
        }
        let mut cells = cells::blank(CellSize::BYTES1, (width * zoom + 2 * BORDER, bottom))?;
        cells.bytes_mut().fill(WHITE);
        Ok(Self { tileset, cells, zoom, tops })
    }

    fn draw_images(&mut self) -> Result<(), OutOfMemory> {
        let cut = self.tileset.cut;
        let shades =
            greys::draw(&SharedLegend::Pixels(cut.pixels.clone()), cut.distinct.store.row())?;
        let area = cut.lattice.tile.0 * cut.lattice.tile.1;
        for position in 0..cut.positions() {
            let tile = &shades.bytes()[cut.distinct_at(position) * area..][..area];
            self.paint_pixels(position, tile.iter().copied().enumerate());
        }
        Ok(())
    }

    fn mark_changes(&mut self, position: usize, redraw: &Redraw) {
        let (tileset, mut scratch) = (self.tileset, Vec::new());
        let as_it_stands = redraw.transform.then(tileset.at(position).transform);
        let wanted = packed(as_it_stands, tileset.tiles.get(redraw.model), &mut scratch);
        let found = tileset.cut.distinct.store.bytes(tileset.cut.distinct_at(position));
        let cell = wanted.cell().bytes_for(1);
        let pixels = found.chunks(cell).zip(wanted.bytes().chunks(cell)).enumerate();
        let changes = pixels.filter(|(_, (found, wanted))| found != wanted);
        self.paint_pixels(position, changes.map(|(pixel, _)| (pixel, RED)));
    }

    /// The pixels of a tile are numbered in reading order.
    fn paint_pixels(&mut self, position: usize, colours: impl Iterator<Item = (usize, u8)>) {
        let ((left, top), width, zoom) =
            (self.corner(position), self.tileset.tiles.size.0, self.zoom);
        for (pixel, colour) in colours {
            self.fill(
                (left + pixel % width * zoom, top + pixel / width * zoom),
                (zoom, zoom),
                colour,
            );
        }
    }

    /// Just outside the tile, with its number above the top left corner.
    fn frame(&mut self, position: usize, colour: u8, number: usize) {
        let ((left, top), tile) = (self.corner(position), self.tileset.tiles.size);
        let (width, height) = (tile.0 * self.zoom, tile.1 * self.zoom);
        for y in [top - FRAME, top + height] {
            self.fill((left - FRAME, y), (width + 2 * FRAME, FRAME), colour);
        }
        for x in [left - FRAME, left + width] {
            self.fill((x, top), (FRAME, height), colour);
        }
        for (index, digit) in number.to_string().bytes().enumerate() {
            let (x, y) = (left - FRAME + index * 4 * DOT, top - LABEL_HEIGHT);
            self.fill((x, y), (5 * DOT, LABEL_HEIGHT), colour);
            for dot in
                (0..15).filter(|dot| DIGITS[usize::from(digit - b'0')] >> (14 - dot) & 1 == 1)
            {
                self.fill((x + (1 + dot % 3) * DOT, y + (1 + dot / 3) * DOT), (DOT, DOT), WHITE);
            }
        }
    }

    fn corner(&self, position: usize) -> (usize, usize) {
        let Place { sheet, at } = self.tileset.cut.place(position);
        let (x, y) = self.tileset.cut.lattice.corner(at);
        (BORDER + x * self.zoom, self.tops[sheet] + y * self.zoom)
    }

    /// A long number may run off the right edge.
    fn fill(&mut self, (left, top): (usize, usize), (width, height): (usize, usize), colour: u8) {
        for y in top..top + height {
            self.cells.row_mut(y).iter_mut().skip(left).take(width).for_each(|cell| *cell = colour);
        }
    }
}
