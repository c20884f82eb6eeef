//! The orientation in an image's metadata.

use std::io::Read;

use flate2::read::ZlibDecoder;
use image::metadata::Orientation;

use crate::{Transform, raster::image::Chunk};

/// Some writers keep this start of a JPEG segment, which is no part of EXIF.
const PREFIX: &[u8] = b"Exif\0\0";
const MAX_TEXT: u64 = 16 << 20;

pub fn transform(orientation: Orientation) -> Transform {
    Transform::from_exif(orientation.to_exif()).unwrap_or_default()
}

/// Returns the EXIF orientation, and sets it to upright wherever a viewer might find it. The
/// chunks are then fit for any file that we write.
pub fn take_orientation(chunks: &mut [Chunk]) -> Transform {
    let mut orientation = None;
    for chunk in chunks {
        if &chunk.kind == b"eXIf" {
            if chunk.data.starts_with(PREFIX) {
                chunk.data.drain(..PREFIX.len());
            }
            orientation = orientation.or(Orientation::remove_from_exif_chunk(&mut chunk.data));
        } else if let Some(upright) = upright_text(chunk) {
            *chunk = upright;
        }
    }
    orientation.map(transform).unwrap_or_default()
}

/// A text chunk that repeats the orientation, corrected and no longer compressed.
fn upright_text(chunk: &Chunk) -> Option<Chunk> {
    let (keyword, rest) = chunk.data.split_at(chunk.data.iter().position(|&byte| byte == 0)? + 1);
    let reset = match keyword {
        b"XML:com.adobe.xmp\0" => reset_xmp,
        b"Raw profile type exif\0" | b"Raw profile type APP1\0" => reset_hex_profile,
        b"exif:Orientation\0" => reset_first_digit,
        _ => return None,
    };
    let (compressed, stored) = match (&chunk.kind, rest) {
        (b"tEXt", _) => (false, rest),
        (b"zTXt", [_method, stored @ ..]) => (true, stored),
        (b"iTXt", [flag, _method, tagged @ ..]) => {
            (*flag == 1, tagged.splitn(3, |&byte| byte == 0).nth(2)?)
        }
        _ => return None,
    };
    let mut text = stored.to_vec();
    if compressed {
        text.clear();
        ZlibDecoder::new(stored)
            .take(MAX_TEXT)
            .read_to_end(&mut text)
            .ok()
            .filter(|&len| len < MAX_TEXT as usize)?;
    }
    let original = text.clone();
    reset(&mut text);
    let (kind, flags): (_, &[u8]) =
        if &chunk.kind == b"iTXt" { (*b"iTXt", &[0; 4]) } else { (*b"tEXt", &[]) };
    (text != original).then(|| Chunk { kind, data: [keyword, flags, &text].concat() })
}

fn reset_first_digit(text: &mut [u8]) -> Option<()> {
    *text.iter_mut().take(4).find(|byte| byte.is_ascii_digit())? = b'1';
    Some(())
}

/// The value follows as `="6"` or as `>6<`.
fn reset_xmp(text: &mut [u8]) -> Option<()> {
    const NAME: &[u8] = b"tiff:Orientation";
    let at = text.windows(NAME.len()).position(|window| window == NAME)?;
    reset_first_digit(&mut text[at + NAME.len()..])
}

/// ImageMagick's form: an empty line, a name, a length, and then lines of hexadecimal.
fn reset_hex_profile(text: &mut [u8]) -> Option<()> {
    let hex = text.splitn_mut(4, |&byte| byte == b'\n').nth(3)?;
    let mut digits: Vec<_> = hex.iter_mut().filter(|byte| byte.is_ascii_hexdigit()).collect();
    let byte =
        |pair: &[&mut u8]| u8::from_str_radix(str::from_utf8(&[*pair[0], *pair[1]]).ok()?, 16).ok();
    let mut bytes = digits.chunks_exact(2).map(byte).collect::<Option<Vec<_>>>()?;
    let start = if bytes.starts_with(PREFIX) { PREFIX.len() } else { 0 };
    Orientation::remove_from_exif_chunk(&mut bytes[start..])
        .filter(|&old| old != Orientation::NoTransforms)?;
    let rewritten = bytes.iter().flat_map(|byte| format!("{byte:02x}").into_bytes());
    digits.iter_mut().zip(rewritten).for_each(|(digit, new)| **digit = new);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Big-endian EXIF with one entry: the orientation.
    fn exif(orientation: u8) -> Vec<u8> {
        [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]].concat()
    }

    #[test]
    fn every_copy_of_the_orientation_is_reset() {
        let chunks = |orientation: u8| {
            let hex: String = [PREFIX, &exif(orientation)]
                .concat()
                .iter()
                .map(|it| format!("{it:02x}"))
                .collect();
            [
                (b"eXIf", exif(orientation)),
                (
                    b"iTXt",
                    format!("XML:com.adobe.xmp\0\0\0\0\0<x tiff:Orientation=\"{orientation}\"/>")
                        .into(),
                ),
                (b"tEXt", format!("Raw profile type exif\0\nexif\n32\n{hex}\n").into()),
                (b"tEXt", format!("exif:Orientation\0{orientation}").into()),
                (b"tEXt", b"Comment\0tiff:Orientation 6".into()),
            ]
            .map(|(&kind, data)| Chunk { kind, data })
        };
        let mut turned = chunks(6);
        assert_eq!(take_orientation(&mut turned), Transform::Rot90Cw);
        assert_eq!(turned.map(|chunk| chunk.data), chunks(1).map(|chunk| chunk.data));
    }
}
