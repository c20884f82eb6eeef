//! Grid files: telling their format from their content, and the limit on their size.

mod exif;
pub mod netpbm;
mod other;
pub mod png;
pub mod text;
mod tiff;

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read, Seek},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};

use super::{input, raster::Raster};
use text::{Document, Reading};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Pbm,
    Pgm,
    Ppm,
    Jpeg,
    Gif,
    Bmp,
    WebP,
    Tiff,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["PNG", "PBM", "PGM", "PPM", "JPEG", "GIF", "BMP", "WebP", "TIFF"][self as usize]
    }

    pub fn is_netpbm(self) -> bool {
        matches!(self, Self::Pbm | Self::Pgm | Self::Ppm)
    }

    /// The formats that a file name promises: none, if it is not an image's that we read.
    pub fn promised_by(path: &Path) -> &'static [Self] {
        match &*extension(path) {
            "png" | "apng" => &[Self::Png],
            "pbm" => &[Self::Pbm],
            "pgm" => &[Self::Pgm],
            "ppm" => &[Self::Ppm],
            "pnm" => &[Self::Pbm, Self::Pgm, Self::Ppm],
            "jpg" | "jpeg" | "jpe" | "jfif" => &[Self::Jpeg],
            "gif" => &[Self::Gif],
            "bmp" | "dib" => &[Self::Bmp],
            "webp" => &[Self::WebP],
            "tif" | "tiff" => &[Self::Tiff],
            _ => &[],
        }
    }

    /// Whether a file of this name may hold `format`, or text for `None`, and mislead nobody.
    pub fn suits(format: Option<Self>, path: &Path) -> bool {
        const OTHERS: [&str; 16] = [
            "avif", "dds", "exr", "hdr", "heic", "heif", "ico", "jp2", "jxl", "pam", "pcx", "pdf",
            "psd", "qoi", "svg", "tga",
        ];
        match Self::promised_by(path) {
            [] => !OTHERS.contains(&&*extension(path)),
            promised => format.is_some_and(|format| promised.contains(&format)),
        }
    }

    /// A text grid may start with "BM" or "P1" too, so short signatures are not enough.
    pub fn detect(head: &[u8]) -> Option<Self> {
        match head {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] if !text::may_start(head) => {
                Some(Self::Gif)
            }
            [b'B', b'M', ..] if !text::may_start(head) => Some(Self::Bmp),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            _ => netpbm::detect(head),
        }
    }
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The most cells that a grid may have.
#[derive(Clone, Copy)]
pub struct MaxCells(pub u64);

impl MaxCells {
    /// Every reader calls this before it takes memory for cells.
    fn admit(self, width: u64, height: u64) -> Result<(usize, usize)> {
        ensure!(width > 0 && height > 0, "a grid of {width}×{height} has no cells");
        ensure!(
            width.checked_mul(height).is_some_and(|cells| cells <= self.0),
            "{width}×{height} is over the limit of {} cells; --max-cells raises it",
            self.0
        );
        Ok((width.try_into()?, height.try_into()?))
    }
}

pub trait Source: BufRead + Seek {}
impl<T: BufRead + Seek> Source for T {}

/// A file that has been read. Text can still be cut into cells in more than one way.
pub enum Content {
    Image(Raster),
    Text(Document),
}

impl Content {
    pub fn into_raster(self, reading: Option<Reading>, limit: MaxCells) -> Result<Raster> {
        match self {
            Self::Image(raster) => Ok(raster),
            Self::Text(document) => document.parse(reading, limit),
        }
    }
}

/// Errors give the place and the cause. The caller adds the file's name.
pub fn open(path: &Path, limit: MaxCells) -> Result<Content> {
    if !input::is_dash(path) && path.is_file() {
        return read(&mut BufReader::new(File::open(path)?), path, limit);
    }
    read(&mut Cursor::new(spool(path)?), path, limit)
}

/// Decoders seek, so a pipe is read whole, unless its start shows that it is of no use.
pub fn spool(path: &Path) -> io::Result<Vec<u8>> {
    let (mut stream, mut bytes) = (input::open(path)?, Vec::new());
    stream.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    if Format::detect(&bytes).is_some() || text::may_start(&bytes) {
        stream.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Enough to tell a format by.
const HEAD: u64 = 4096;

pub fn read(source: &mut dyn Source, path: &Path, limit: MaxCells) -> Result<Content> {
    let mut bytes = Vec::with_capacity(HEAD as usize);
    source.take(HEAD).read_to_end(&mut bytes)?;
    let Some(format) = Format::detect(&bytes) else {
        if text::may_start(&bytes) {
            source.read_to_end(&mut bytes)?;
        }
        let document = Document::decode(bytes, &extension(path))?;
        // An editor may have saved plain Netpbm with a byte-order mark.
        return match netpbm::detect(document.text().as_bytes()) {
            Some(format) => read_image(format, &mut Cursor::new(document.text()), limit),
            None if document.text().starts_with("P7\nWIDTH") => {
                bail!("PAM is not read; convert it to PNG")
            }
            None => Ok(Content::Text(document)),
        };
    };
    source.seek_relative(-(bytes.len() as i64))?;
    read_image(format, source, limit)
}

fn read_image(format: Format, source: &mut dyn Source, limit: MaxCells) -> Result<Content> {
    let raster = match format {
        Format::Png => png::read(source, limit),
        Format::Pbm | Format::Pgm | Format::Ppm => netpbm::read(source, limit),
        Format::Tiff => tiff::read(source, limit),
        Format::Jpeg => other::read_jpeg(source, limit),
        Format::Gif => other::read_gif(source, limit),
        Format::Bmp => other::read_bmp(source, limit),
        Format::WebP => other::read_webp(source, limit),
    };
    raster
        .map(Content::Image)
        .map_err(plainly)
        .with_context(|| format!("cannot read this {}", format.name()))
}

/// The error for a file that ends too soon.
fn cut_off() -> anyhow::Error {
    anyhow::anyhow!("the file is cut off")
}

/// Decoders call a short file "failed to fill whole buffer", and repeat their causes.
fn plainly(error: anyhow::Error) -> anyhow::Error {
    let io_error = error.chain().find_map(|cause| match cause.downcast_ref() {
        Some(image::ImageError::IoError(error)) => Some(error),
        _ => cause.downcast_ref::<io::Error>(),
    });
    match io_error.map(io::Error::kind) {
        Some(io::ErrorKind::UnexpectedEof) => cut_off(),
        _ => anyhow::anyhow!("{}", error.to_string().trim()),
    }
}
