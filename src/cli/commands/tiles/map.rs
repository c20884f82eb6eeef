//! The two files of a Tiled map.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{
    cli::{console, escape, input, output},
    format::{
        name,
        tiled::{self, MAX_TILES},
    },
    raster::Raster,
    tiles::{Sheet, Tileset},
};

pub struct Files {
    map: PathBuf,
    /// A device or a pipe has no folder to put it in.
    tileset: Option<PathBuf>,
    /// The map's file name, without its extension.
    stem: String,
}

impl Files {
    /// Refuses bad names before any work is done.
    pub fn new(map: &Path, source: &Path) -> Result<Self> {
        let name = escape::path(map);
        ensure!(
            !input::is_dash(map),
            "a map and its tileset are two files; name one, as in -o map.tmx"
        );
        ensure!(name::suits(None, map), "{name}: a map is no image; name it as in -o map.tmx");
        let fit_for_xml = |stem: &&str| {
            !stem.contains(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'))
        };
        let stem = map.file_stem().and_then(|stem| stem.to_str()).filter(fit_for_xml);
        let stem = stem.with_context(|| {
            format!("{name}: a map cannot refer to a file of this name; choose another")
        })?;
        let tileset = map.with_file_name(format!("{stem}.tileset.png"));
        output::refuse_to_replace(map, &[source])?;
        output::refuse_to_replace(&tileset, &[source])?;
        let tileset = (!output::is_stream(map)).then_some(tileset);
        Ok(Self { map: map.into(), tileset, stem: stem.into() })
    }

    /// Neither file is replaced until both are written, so that an old pair stays a pair.
    pub fn write(&self, source: &Raster, sheet: &Sheet, tileset: &Tileset) -> Result<()> {
        ensure!(tileset.len() <= MAX_TILES, "a Tiled map holds at most {MAX_TILES} distinct tiles");
        let picture = tileset.picture(&source.cells.view())?;
        let (image, size) = (source.image().context("tiles are cut from images")?, picture.size());
        let picture = match &self.tileset {
            Some(path) => {
                Some(output::stage(path, |out| tiled::write_tileset(out, &picture.view(), image))?)
            }
            None => {
                console::warn("the map goes to a device or a pipe, so its tileset is not written");
                None
            }
        };
        let map = output::stage(&self.map, |out| {
            tiled::write_tmx(out, &self.stem, sheet, tileset, size)
        })?;
        picture.map(output::Staged::commit).transpose()?;
        map.commit()
    }
}
