//! Maps for the Tiled editor.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::png;
use crate::{
    kernel::PlaneRef,
    raster::{
        cells,
        image::Image,
        pixels::{self, Pixels},
    },
    spelling::tiled_flags,
    tiles::{Sheet, Tileset},
};

/// The four bits above a tile's number are flags.
pub const MAX_TILES: usize = (1 << 28) - 1;

pub fn write_tileset(out: &mut dyn Write, picture: &PlaneRef, image: &Image) -> io::Result<()> {
    let Pixels::Samples { channels: 3, max: u16::MAX, key: Some(_) } = image.pixels else {
        return png::write(out, picture, image);
    };
    // Tiled overlooks a transparent colour in 16-bit RGB, so that becomes an alpha channel.
    let mut rgba = Image { pixels: Pixels::samples(4, 16), ..image.clone() };
    rgba.chunks.retain(|chunk| !matches!(&chunk.kind, b"tRNS" | b"sBIT"));
    let picture = pixels::convert(picture, &image.pixels, &rgba.pixels, cells::cell_for(4, 16));
    png::write(out, &picture.map_err(io::Error::other)?.view(), &rgba)
}

/// A map called `name`, whose tileset is in a `picture` of this size called `NAME.tileset.png`.
pub fn write_tmx(
    out: &mut dyn Write,
    name: &str,
    sheet: &Sheet,
    tileset: &Tileset,
    picture: (usize, usize),
) -> io::Result<()> {
    let ((width, height), name) = (sheet.size, escape(name));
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
    out.write_all(b"\n</data>\n </layer>\n</map>\n")
}
