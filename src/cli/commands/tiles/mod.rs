//! `gridsym tiles`.

mod map;
mod report;

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::{
    cli::{
        choice::one_of,
        diff, input, json,
        load::{self, GridOptions, ImageOptions},
        status::Status,
    },
    engine::geometry::Size,
    files::Content,
    tasks::tiles::{self, Allow, Cutter, Lattice, Tileset, advice, marked, near},
};

#[derive(Args)]
pub struct Tiles {
    /// The pictures to cut. They share one tileset
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
    /// The size of a tile in pixels, as 8 or as 8x16
    #[arg(long, default_value = "8", value_parser = tile_size)]
    size: Size,
    /// The pixels before the first row and column of tiles
    #[arg(long, value_name = "M", default_value_t = 0)]
    margin: usize,
    /// The pixels between tiles
    #[arg(long, value_name = "S", default_value_t = 0)]
    spacing: usize,
    /// What the target can do to a tile: nothing, mirror it left to right or top to bottom, either
    /// or both, or turn it too [default: all]
    #[arg(long, value_parser = one_of(&Allow::NAMED))]
    allow: Option<Allow>,
    /// Write a Tiled map (.tmx, or .tmj for JSON), and MAP.tileset.png beside it. With several
    /// images, name a folder
    #[arg(short, long, value_name = "MAP.tmx")]
    output: Option<PathBuf>,
    /// Say which tiles can be saved by redrawing at most K pixels
    #[arg(long, value_name = "K")]
    near: Option<usize>,
    /// Write a picture with those tiles and pixels marked
    #[arg(long, value_name = "FILE.png", requires = "near")]
    diff: Option<PathBuf>,
    /// Exit with 1 if more than N tiles are needed
    #[arg(long, value_name = "N", requires = "allow")]
    budget: Option<usize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: ImageOptions,
}

fn tile_size(text: &str) -> Result<Size, &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.parse().map(NonZeroUsize::get).ok();
    match (side(width), side(height)) {
        (Some(width), Some(height)) => Ok(Size { width, height }),
        _ => Err("expected a size such as 8 or 8x16, with no side 0"),
    }
}

impl Tiles {
    pub fn run(self) -> Result<Status> {
        let files =
            self.output.as_deref().map(|it| map::Outputs::new(it, &self.images)).transpose()?;
        if let Some(path) = &self.diff {
            diff::check(path, &self.images)?;
        }
        let needs_tileset = files.is_some() || self.near.is_some();
        let mut cutter = Cutter::new(self.lattice(), needs_tileset);
        for path in &self.images {
            self.add(path, &mut cutter)?;
        }
        let cut = cutter.finish()?;
        let (counts, allow) = (tiles::counts(&cut), self.allow.unwrap_or(Allow::All));
        let needed = counts[allow as usize];

        let (mut text, mut pairs) = (report::counts(&cut, counts, allow), Vec::new());
        if needs_tileset {
            let tileset = Tileset::new(&cut, allow)?;
            if let Some(files) = &files {
                files.write(&tileset)?;
            }
            if let Some(most) = self.near {
                let near = near::find(&tileset, most);
                let redraws = advice::redraws(&tileset, &near);
                if let Some(path) = &self.diff {
                    diff::write(path, &marked::draw(&tileset, &redraws)?)?;
                }
                if self.json {
                    pairs.extend(near.iter().map(|it| report::pair(&tileset, it, &self.images)));
                } else {
                    text += &report::advice(&tileset, &redraws, most, &self.images);
                }
            }
        }
        if self.json {
            let [none, lr, tb, flips, all] = counts;
            let unique = json::Unique { none, lr, tb, flips, all };
            text = serde_json::to_string(&json::Tiles {
                tiles: cut.positions(),
                unique,
                near: pairs,
            })? + "\n";
        } else if let Some(budget) = self.budget {
            text += &report::budget(budget, needed);
        }
        diff::print_result(self.diff.as_deref(), &text)?;
        Ok(self.budget.is_none_or(|budget| needed <= budget).into())
    }

    fn lattice(&self) -> Lattice {
        Lattice { tile: self.size, margin: self.margin, spacing: self.spacing }
    }

    fn add(&self, path: &Path, cutter: &mut Cutter) -> Result<()> {
        let (name, options) = (input::name(path), GridOptions { cells: None, image: self.options });
        let Content::Binary(raster) = load::named(path, options.open(path))? else {
            bail!("{name}: this is text, and tiles are cut from images");
        };
        let raster = self.options.as_shown(raster, path)?;
        let Some(image) = raster.image() else {
            bail!("{name}: these are numbers, and tiles are cut from images");
        };
        let Some(shape) = self.lattice().shape(raster.cells.size()) else {
            bail!("{name}: {}", report::misfit(self.lattice(), raster.cells.size()));
        };
        cutter.add(image, raster.cells.view(), shape).context(name)
    }
}
