//! `gridsym tiles`.

mod map;

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::{
    cli::{
        choice::one_of,
        console, draw, input, json,
        load::{self, GridOptions, ImageOptions},
        status::Status,
        style::{BAD, GOOD, STRONG, paint},
    },
    format::Content,
    lesson::english::{self, count},
    raster::comparable::Comparable,
    tiles::{
        Allow, Sheet, Tileset, dividing_sizes,
        near::{self, Near},
    },
};

#[derive(Args)]
pub struct Tiles {
    /// The picture to cut
    image: PathBuf,
    /// The size of a tile in pixels, as 8 or as 8x16
    #[arg(long, default_value = "8", value_parser = tile_size)]
    size: (usize, usize),
    /// What the target can do to a tile: nothing, mirror it left to right or top to bottom, either
    /// or both, or turn it too [default: all]
    #[arg(long, value_parser = one_of(&Allow::NAMED))]
    allow: Option<Allow>,
    /// Write a Tiled map, and MAP.tileset.png beside it
    #[arg(short, long, value_name = "MAP.tmx")]
    output: Option<PathBuf>,
    /// List the tiles that are within K pixels of an earlier one
    #[arg(long, value_name = "K")]
    near: Option<usize>,
    /// Exit with 1 if more than N tiles are needed
    #[arg(long, value_name = "N", requires = "allow")]
    budget: Option<usize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: ImageOptions,
}

fn tile_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.parse().map(NonZeroUsize::get).ok();
    side(width).zip(side(height)).ok_or("expected a size such as 8 or 8x16, with no side 0")
}

impl Tiles {
    pub fn run(self) -> Result<Status> {
        let name = input::name(&self.image);
        let files =
            self.output.as_deref().map(|map| map::Files::new(map, &self.image)).transpose()?;
        let options = GridOptions { cells: None, image: self.options };
        let raster = match load::named(&self.image, options.open(&self.image))? {
            Content::Binary(raster) if raster.image().is_some() => raster,
            Content::Binary(_) => bail!("{name}: these are numbers, and tiles are cut from images"),
            Content::Text(_) => bail!("{name}: this is text, and tiles are cut from images"),
        };
        let raster = self.options.as_shown(raster, &self.image)?;
        check_divides(self.size, raster.cells.size()).context(name)?;

        // The search for near tiles compares so often that narrow cells repay a conversion.
        let comparable = if self.near.is_some() {
            Comparable::narrowest(&[&raster])
        } else {
            Comparable::together(&[&raster])
        }?;
        let sheet = Sheet::cut(&comparable.grid(0), self.size)?;
        let allow = self.allow.unwrap_or(Allow::All);
        let tileset = sheet.tileset(allow.for_tile(self.size));
        let needs = |other: Allow| {
            if other == allow {
                tileset.len()
            } else {
                sheet.tileset(other.for_tile(self.size)).len()
            }
        };
        let unique = Allow::NAMED.map(|(_, allow)| needs(allow));
        let near = self
            .near
            .map_or_else(Vec::new, |most| near::find(&tileset.tiles, tileset.allowed, most));
        if let Some(files) = &files {
            files.write(&raster, &sheet, &tileset)?;
        }

        if self.json {
            let near = near.iter().map(|it| json::Near {
                a: tileset.places[it.a].into(),
                b: tileset.places[it.b].into(),
                transform: json::Name(it.transform),
                differing: it.differing,
            });
            let [none, lr, tb, flips, all] = unique;
            let unique = json::Unique { none, lr, tb, flips, all };
            console::print_json(&json::Tiles { tiles: sheet.len(), unique, near: near.collect() })?;
        } else {
            console::print(self.counts(&sheet, unique, allow) + &self.advice(&tileset, &near))?;
        }
        Ok(self.budget.is_none_or(|budget| tileset.len() <= budget).into())
    }

    fn counts(&self, sheet: &Sheet, unique: [usize; 5], chosen: Allow) -> String {
        let ((width, height), (columns, rows)) = (self.size, sheet.size);
        let tiles = count(sheet.len(), "tile");
        let mut text = format!(
            "{tiles} of {width}×{height} pixels, {columns} across and {rows} down\n\n--allow  distinct\n"
        );
        for ((name, allow), needed) in Allow::NAMED.into_iter().zip(unique) {
            let line = format!("{name:<8} {needed:>8}");
            text += &if allow == chosen { paint(STRONG, line + "  <") } else { line };
            text.push('\n');
        }
        text
    }

    fn advice(&self, tileset: &Tileset, near: &[Near]) -> String {
        let mut text = String::new();
        if let Some(most) = self.near {
            let most = count(most, "pixel");
            text += &match near.len() {
                0 => format!("\nNo tile is within {most} of an earlier one.\n"),
                _ => "\nRedraw these to save a tile each. Rows and columns count tiles.\n".into(),
            };
        }
        let place = |tile: usize| {
            draw::place((
                tileset.places[tile].0 / self.size.0,
                tileset.places[tile].1 / self.size.1,
            ))
        };
        for Near { differing, a, transform, b } in near {
            text += &format!(
                "  {}: {} from {transform} of {}\n",
                place(*b),
                count(*differing, "pixel"),
                place(*a)
            );
        }
        match self.budget.map(|budget| (budget, tileset.len().checked_sub(budget))) {
            Some((budget, Some(over @ 1..))) => {
                text + "\n"
                    + &paint(BAD, format_args!("Over the budget of {budget} by {over}."))
                    + "\n"
            }
            Some((budget, _)) => {
                text + "\n" + &paint(GOOD, format_args!("Within the budget of {budget}.")) + "\n"
            }
            None => text,
        }
    }
}

fn check_divides(tile: (usize, usize), (width, height): (usize, usize)) -> Result<()> {
    let offer = |sides: &[usize], asked| english::list(dividing_sizes(sides, asked), "or");
    ensure!(
        width % tile.0 == 0 && height % tile.1 == 0,
        "tiles of {}×{} do not divide its {width}×{height} pixels; {}",
        tile.0,
        tile.1,
        if tile.0 == tile.1 {
            format!("--size can be {}", offer(&[width, height], tile.0))
        } else {
            format!(
                "they can be {} wide, and {} high",
                offer(&[width], tile.0),
                offer(&[height], tile.1)
            )
        }
    );
    Ok(())
}
