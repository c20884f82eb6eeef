//! What a file's name says about its format.

use std::path::Path;

use crate::files::raster::Format;

/// The formats that a file name promises. There are none unless it is the name of one that we read.
pub fn promised_by(path: &Path) -> &'static [Format] {
    match &*extension(path) {
        "png" | "apng" => &[Format::Png],
        "pbm" => &[Format::Pbm],
        "pgm" => &[Format::Pgm],
        "ppm" => &[Format::Ppm],
        "pnm" => &[Format::Pbm, Format::Pgm, Format::Ppm],
        "jpg" | "jpeg" | "jpe" | "jfif" => &[Format::Jpeg],
        "gif" => &[Format::Gif],
        "bmp" | "dib" => &[Format::Bmp],
        "webp" => &[Format::WebP],
        "tif" | "tiff" => &[Format::Tiff],
        "npy" => &[Format::Npy],
        _ => &[],
    }
}

/// Whether a file of this name can hold `format` and mislead nobody. `None` stands for text.
pub fn suits(format: Option<Format>, path: &Path) -> bool {
    /// These promise a format that we neither read nor write.
    const OTHERS: [&str; 17] = [
        "npz", "avif", "dds", "exr", "hdr", "heic", "heif", "ico", "jp2", "jxl", "pam", "pcx",
        "pdf", "psd", "qoi", "svg", "tga",
    ];
    match promised_by(path) {
        [] => !OTHERS.contains(&&*extension(path)),
        promised => format.is_some_and(|format| promised.contains(&format)),
    }
}

/// Most cameras' raw files are TIFF on the outside, with only a preview that we could read.
pub fn is_camera_raw(path: &Path) -> bool {
    const RAW: [&str; 16] = [
        "3fr", "arw", "cr2", "dcr", "dng", "erf", "iiq", "kdc", "mef", "mos", "nef", "nrw", "pef",
        "sr2", "srf", "srw",
    ];
    RAW.contains(&&*extension(path))
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
