//! A Tiled map and its tileset image.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use quick_xml::escape::escape;

use super::sheet::{Sheet, Tileset};
use crate::cli::{
    console,
    format::{Format, png},
    input, output,
    raster::{
        Raster, cells,
        pixels::{self, Pixels},
    },
    spelling::tiled_flags,
};

/// The four bits above a tile's number are flags.
const MAX_TILES: usize = (1 << 28) - 1;

pub struct Files {
    map: PathBuf,
    tileset: PathBuf,
    /// The map's file name, without its extension.
    stem: String,
}

impl Files {
    /// Refuses bad names before any work is done.
    pub fn new(map: &Path, source: &Path) -> Result<Self> {
        let name = console::name(map);
        ensure!(
            !input::is_dash(map),
            "a map and its tileset are two files; name one, as in -o map.tmx"
        );
        ensure!(Format::suits(None, map), "{name}: a map is no image; name it as in -o map.tmx");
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
        Ok(Self { map: map.into(), tileset, stem: stem.into() })
    }

    /// Neither file is replaced until both are written, so that an old pair stays a pair.
    pub fn write(&self, source: &Raster, sheet: &Sheet, tileset: &Tileset) -> Result<()> {
        ensure!(tileset.len() <= MAX_TILES, "a Tiled map holds at most {MAX_TILES} distinct tiles");
        let columns = tileset.len().isqrt().max(16).min(tileset.len());
        let size = (columns * sheet.tile.0, tileset.len().div_ceil(columns) * sheet.tile.1);
        let mut picture = cells::blank(source.cells.cell(), size)?;
        for (index, &place) in tileset.places.iter().enumerate() {
            let to = (index % columns * sheet.tile.0, index / columns * sheet.tile.1);
            cells::copy_part(&source.cells.view(), place, &mut picture, to, sheet.tile);
        }
        let mut image = source.image().context("tiles are cut from images")?.clone();
        // Tiled overlooks a transparent colour in 16-bit RGB, so that becomes an alpha channel.
        if let Pixels::Samples { channels: 3, max: u16::MAX, key: Some(_) } = image.pixels {
            let rgba = Pixels::samples(4, 16);
            picture =
                pixels::convert(&picture.view(), &image.pixels, &rgba, cells::cell_for(4, 16))?;
            image.pixels = rgba;
            image.chunks.retain(|chunk| !matches!(&chunk.kind, b"tRNS" | b"sBIT"));
        }
        let picture = output::stage(&self.tileset, |out| png::write(out, &picture.view(), &image))?;
        let map = output::stage(&self.map, |out| self.write_tmx(out, sheet, tileset, size))?;
        picture.commit()?;
        map.commit()
    }

    fn write_tmx(
        &self,
        out: &mut dyn Write,
        sheet: &Sheet,
        tileset: &Tileset,
        picture: (usize, usize),
    ) -> Result<()> {
        let ((width, height), name) = (sheet.size, escape(&self.stem));
        let tile = format!(r#"tilewidth="{}" tileheight="{}""#, sheet.tile.0, sheet.tile.1);
        let (count, columns) = (tileset.len(), picture.0 / sheet.tile.0);
        // Tiled would take "a:b" for a URL.
        let folder = if name.contains(':') { "./" } else { "" };
        write!(
            out,
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" {tile} infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="{name}" {tile} tilecount="{count}" columns="{columns}">
  <image source="{folder}{name}.tileset.png" width="{}" height="{}"/>
 </tileset>
 <layer id="1" name="Tiles" width="{width}" height="{height}">
  <data encoding="csv">"#,
            picture.0, picture.1
        )?;
        for (index, member) in sheet.map(tileset).enumerate() {
            let before = if index == 0 {
                "\n"
            } else if index % width == 0 {
                ",\n"
            } else {
                ","
            };
            write!(out, "{before}{}", (member.class as u32 + 1) | tiled_flags(member.transform))?;
        }
        Ok(out.write_all(b"\n</data>\n </layer>\n</map>\n")?)
    }
}
