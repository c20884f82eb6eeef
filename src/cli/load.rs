//! Reading a grid for a command: the options that all share, and what the user is told.

use std::{io, path::Path};

use anyhow::{Context, Result, anyhow};
use clap::Args;

use super::{console, draw, input, one_of, tr};
use crate::{
    FileReader, Transform,
    engine::MAX_CELLS,
    files::{
        self, Content, Limit,
        raster::{More, Raster, Reading},
        text,
    },
};

#[derive(Args, Clone, Copy)]
pub struct MaxCells {
    #[arg(help = tr!(
        "Refuse a grid of more cells than this [default: {MAX_CELLS}]",
        "图案的格子数超过 N 就拒绝（默认 {MAX_CELLS}）"
    ))]
    #[arg(long, value_name = "N", default_value_t = MAX_CELLS, hide_default_value = true)]
    pub max_cells: u64,
}

impl Default for MaxCells {
    fn default() -> Self {
        Self { max_cells: MAX_CELLS }
    }
}

#[derive(Args, Clone, Copy)]
pub struct ImageOptions {
    /// Take pixels as stored, not turned by their EXIF orientation
    #[arg(long)]
    pub stored: bool,
    #[command(flatten)]
    limit: MaxCells,
}

#[derive(Args, Clone, Copy)]
pub struct GridOptions {
    /// What the cells of a text grid are: characters, fields between tabs, semicolons, commas or
    /// spaces, or fields that compare as numbers [default: guessed]
    #[arg(long, value_name = "KIND", value_parser = one_of(&[("chars", Reading::Chars), ("fields", Reading::Fields), ("numbers", Reading::Numbers)]))]
    pub cells: Option<Reading>,
    #[command(flatten)]
    pub image: ImageOptions,
}

impl GridOptions {
    pub fn open(self, path: &Path) -> Result<Content> {
        match input::is_dash(path) {
            true => named(path, self.reader().open_pipe(io::stdin(), path)),
            false => named(path, self.reader().open(path)),
        }
    }

    pub fn reader(self) -> FileReader {
        FileReader { as_stored: self.image.stored, limit: self.image.limit(), reading: self.cells }
    }
}

/// A reader's error, with the flag that cures it if there is one.
pub fn describe(error: &files::Error) -> String {
    use files::Error::{Endless, InFormat, Malformed, TooLarge};
    match (error, error.cause()) {
        (_, TooLarge { .. } | Endless { .. }) => format!("{error}; --max-cells raises it"),
        (InFormat { format, .. }, Malformed(..)) if format.is_netpbm() => {
            format!("{error}; if it is a text grid, say so with --cells")
        }
        _ => error.to_string(),
    }
}

/// Puts the name of the file before a reader's error.
pub fn named<T>(path: &Path, result: Result<T, files::Error>) -> Result<T> {
    result.map_err(|error| anyhow!("{}: {}", input::name(path), describe(&error)))
}

impl ImageOptions {
    pub fn limit(self) -> Limit {
        Limit(self.limit.max_cells)
    }

    /// Says what makes the stored cells the ones that the user means, with a note if that is a change.
    pub fn note_orientation(self, raster: &Raster, path: &Path) -> Transform {
        let orientation = raster.orientation_unless(self.stored);
        if orientation != Transform::Identity {
            console::note(format_args!(
                "{}: taken as a viewer shows it, after EXIF orientation {} ({orientation}); --stored takes it as stored",
                input::name(path),
                orientation.exif()
            ));
        }
        orientation
    }

    /// The grid that the user means, with a word on anything that could surprise them.
    pub fn as_shown(self, raster: Raster, path: &Path) -> Result<Raster> {
        if let Some(more) = raster.more {
            let (name, more) = (input::name(path), describe_more(more));
            console::warn(format_args!("{name}: {more}, which are not compared"));
        }
        let orientation = self.note_orientation(&raster, path);
        raster.transformed(orientation).with_context(|| input::name(path))
    }
}

pub fn describe_more(more: More) -> &'static str {
    match more {
        More::Frames => "it has further frames or pages after the first",
        More::Channels => "it has channels besides colour and alpha",
    }
}

/// Points at a header, an index or a bracket in a table of numbers.
pub fn warn_of_stray_cell(raster: &Raster, path: &Path) {
    if let Some((point, cell)) = text::first_stray(raster) {
        console::warn(format_args!(
            "{}: most cells are numbers, but {} is {cell:?}; a header, an index or a bracket counts as cells",
            input::name(path),
            draw::place(point)
        ));
    }
}
