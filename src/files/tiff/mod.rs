//! TIFF. The `tiff` crate fails on tiles, planes, predictors and alpha in ways that cannot be mended
//! from outside, so the structure is read here, and other crates only decompress.

mod colour;
mod compression;
mod page;
mod samples;
mod tag;

use super::{
    error::Result,
    source::{Limit, Source},
};
use crate::{Transform, files::raster::Raster};
use page::Page;

pub fn read(source: &mut dyn Source, limit: Limit) -> Result<Raster> {
    let (directory, has_more) = page::find_first(source)?;
    let page = Page::new(source, directory, limit)?;
    // What cannot be shown is refused before anything is decoded.
    let model = colour::Model::of(source, &page)?;
    let cells = samples::read(source, &page)?;
    let mut raster = model.interpret(source, &page, cells)?.with_more_frames(has_more);
    if let Some(orientation) = page
        .directory
        .number(tag::ORIENTATION)
        .and_then(|it| Transform::from_exif(it.try_into().ok()?))
    {
        raster.orientation = orientation;
    }
    Ok(raster)
}
