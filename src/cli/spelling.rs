//! The eight transforms as other tools spell them.

use crate::{Transform, contest::Answer, tasks::tiles::tiled::tiled_flags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Contest,
    Exif,
    Tiled,
    Numpy,
    Pillow,
    Opencv,
    Imagemagick,
    Jpegtran,
    Ffmpeg,
}

impl Tool {
    pub const NAMED: [(&str, Self); 9] = [
        ("contest", Self::Contest),
        ("exif", Self::Exif),
        ("tiled", Self::Tiled),
        ("numpy", Self::Numpy),
        ("pillow", Self::Pillow),
        ("opencv", Self::Opencv),
        ("imagemagick", Self::Imagemagick),
        ("jpegtran", Self::Jpegtran),
        ("ffmpeg", Self::Ffmpeg),
    ];

    pub fn spell(self, transform: Transform) -> String {
        let among = |spellings: [&str; 8]| spellings[transform as usize].to_owned();
        match self {
            Self::Contest => Answer::from(transform).to_string(),
            Self::Exif => transform.exif().to_string(),
            Self::Tiled => format!("0x{:08X}", tiled_flags(transform)),
            Self::Numpy => among([
                "a",
                "np.rot90(a, -1)",
                "np.rot90(a, 2)",
                "np.rot90(a, 1)",
                "np.fliplr(a)",
                "np.flipud(a)",
                "a.swapaxes(0, 1)",
                "np.rot90(a, 2).swapaxes(0, 1)",
            ]),
            Self::Pillow if transform == Transform::Identity => "im".into(),
            Self::Pillow => {
                let turns = ["", "ROTATE_270", "ROTATE_180", "ROTATE_90"];
                let mirrors = ["FLIP_LEFT_RIGHT", "FLIP_TOP_BOTTOM", "TRANSPOSE", "TRANSVERSE"];
                let name = [turns, mirrors].as_flattened()[transform as usize];
                format!("im.transpose(Image.Transpose.{name})")
            }
            Self::Opencv => among([
                "a",
                "cv2.rotate(a, cv2.ROTATE_90_CLOCKWISE)",
                "cv2.rotate(a, cv2.ROTATE_180)",
                "cv2.rotate(a, cv2.ROTATE_90_COUNTERCLOCKWISE)",
                "cv2.flip(a, 1)",
                "cv2.flip(a, 0)",
                "cv2.transpose(a)",
                "cv2.flip(cv2.transpose(a), -1)",
            ]),
            Self::Imagemagick => among([
                "-rotate 0",
                "-rotate 90",
                "-rotate 180",
                "-rotate 270",
                "-flop",
                "-flip",
                "-transpose",
                "-transverse",
            ]),
            Self::Jpegtran => match transform {
                Transform::Identity => String::new(),
                Transform::FlipLr => "-flip horizontal".into(),
                Transform::FlipTb => "-flip vertical".into(),
                _ => Self::Imagemagick.spell(transform),
            },
            Self::Ffmpeg => among([
                "null",
                "transpose=clock",
                "hflip,vflip",
                "transpose=cclock",
                "hflip",
                "vflip",
                "transpose=cclock_flip",
                "transpose=clock_flip",
            ]),
        }
    }
}
