//! Reading TIFF. The `tiff` crate fails on tiles, planes, predictors and alpha in ways that cannot be
//! mended from outside. So we read the structure ourselves, and other crates only decompress.

mod colour;
mod compression;
mod page;
mod predictor;
mod samples;
mod tag;

use super::{Limit, Result, Stream};
use crate::{Transform, files::raster::Raster};
use page::Page;

pub fn read(stream: &mut dyn Stream, limit: Limit) -> Result<Raster> {
    let (directory, has_more) = page::find_first(stream)?;
    let page = Page::new(stream, directory, limit)?;
    // What cannot be shown is refused before anything is decoded.
    let model = colour::Model::of(stream, &page)?;
    let cells = samples::read(stream, &page)?;
    let mut raster = model.interpret(stream, &page, cells)?.with_more_frames(has_more);
    let declared = page.directory.number(tag::ORIENTATION).and_then(|it| u8::try_from(it).ok());
    raster.orientation = declared.and_then(Transform::from_exif).unwrap_or(raster.orientation);
    Ok(raster)
}
