//! A small picture of any grid, for a browser.

use image::{ExtendedColorType, ImageEncoder, codecs::jpeg::JpegEncoder};

use crate::{
    Grid, Transform, apply,
    files::{
        Error, png,
        raster::{
            Raster,
            comparable::Comparable,
            greys,
            image::{Format, Image},
            pixels::{Pixels, WIDEN},
        },
    },
    tasks::dupes::similar::thumbnail,
};

const SIDE: usize = 256;

pub struct Preview {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
    /// Of the grid itself.
    pub size: (usize, usize),
}

impl Preview {
    pub fn new(raster: &Raster, orientation: Transform) -> Result<Self, Error> {
        let (width, height) = raster.cells.size();
        let longer = width.max(height);
        let side = |cells: usize| (cells * SIDE).div_ceil(longer.max(SIDE));
        let size = (side(width), side(height));
        let small = match raster.image() {
            Some(image) => thumbnail::of_image(&raster.cells.view(), &image.pixels, size),
            None => {
                let comparable = Comparable::narrowest(&[raster])?;
                let greys = greys::draw(&comparable.legend, comparable.grid(0))?;
                let pixels =
                    Pixels::Samples { channels: 1, max: u16::from(greys::LEVELS - 1), key: None };
                thumbnail::of_image(&greys.view(), &pixels, size)
            }
        };
        let small =
            Grid::from_fn(size.0, size.1, |x, y| small[(x, y)].map(|it| (it / WIDEN) as u8));
        let small = apply(orientation, &small);

        let mut bytes = Vec::new();
        // JPEG takes a tenth of the room, but would smear a sprite that the browser enlarges.
        let media_type = if longer <= SIDE / 2 {
            let image = Image::new(Format::Png, Pixels::samples(3, 8), 8);
            png::write(&mut bytes, &small.view().plane, &image)?;
            "image/png"
        } else {
            let (width, height) = (small.width() as u32, small.height() as u32);
            JpegEncoder::new_with_quality(&mut bytes, 80).write_image(
                small.as_bytes(),
                width,
                height,
                ExtendedColorType::Rgb8,
            )?;
            "image/jpeg"
        };
        Ok(Self { media_type, bytes, size: orientation.map_size((width, height)) })
    }
}
