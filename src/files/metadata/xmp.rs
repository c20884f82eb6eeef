//! Keeping XMP true. There, a property is either an attribute, `name="6"`, or an element, `<name>6</name>`.

use memchr::memmem::find;

use crate::Transform;

/// A move of the pixels makes these properties untrue.
pub const STALE: [&str; 7] = [
    "tiff:ImageWidth",
    "tiff:ImageLength",
    "exif:PixelXDimension",
    "exif:PixelYDimension",
    "exif:SubjectArea",
    "exif:SubjectLocation",
    "xmp:Thumbnails",
];

pub fn take_orientation(xmp: &mut [u8]) -> Option<Transform> {
    const NAME: &[u8] = b"tiff:Orientation";
    let at = find(xmp, NAME)? + NAME.len();
    take_digit(&mut xmp[at..])
}

/// Returns the orientation at the start of `text`, and sets it to upright.
pub fn take_digit(text: &mut [u8]) -> Option<Transform> {
    let digit =
        text.iter_mut().find(|byte| !byte.is_ascii_whitespace() && !b"=\"'>".contains(byte))?;
    let orientation = Transform::from_exif(digit.wrapping_sub(b'0'))?;
    *digit = b'1';
    Some(orientation)
}

pub fn drop_stale(xmp: &mut Vec<u8>) {
    for name in STALE {
        let forms = [
            (format!("<{name}>"), format!("</{name}>")),
            (format!("{name}=\""), "\"".into()),
            (format!("{name}='"), "'".into()),
        ];
        for (open, close) in forms {
            while let Some(start) = find(xmp, open.as_bytes())
                && let Some(len) = find(&xmp[start + open.len()..], close.as_bytes())
            {
                xmp.drain(start..start + open.len() + len + close.len());
            }
        }
    }
}
