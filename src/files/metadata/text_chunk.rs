//! The text chunks of a PNG that hold XMP or EXIF.

use flate2::read::ZlibDecoder;

use crate::files::{raster::Chunk, read_up_to};

const XMP_KEYWORD: &str = "XML:com.adobe.xmp";
/// A compressed text of more bytes than this is left as it is.
const MAX_TEXT: usize = 16 << 20;

pub enum Holds {
    Xmp,
    /// ImageMagick writes it as an empty line, a name, a length, and then lines of hexadecimal.
    Exif,
    /// It holds one EXIF tag of this name.
    Property(String),
}

/// The content of such a chunk, unpacked so that it can be changed.
pub struct TextChunk {
    pub holds: Holds,
    pub bytes: Vec<u8>,
    keyword: String,
    original: Vec<u8>,
}

pub fn of_xmp(xmp: Vec<u8>) -> Chunk {
    let xmp = xmp.strip_suffix(&[0]).unwrap_or(&xmp);
    Chunk { kind: *b"iTXt", data: [XMP_KEYWORD.as_bytes(), &[0; 5], xmp].concat() }
}

impl TextChunk {
    pub fn read(chunk: &Chunk) -> Option<Self> {
        let (keyword, rest) = chunk.data.split_at(memchr::memchr(0, &chunk.data)?);
        let keyword = str::from_utf8(keyword).ok()?;
        let holds = match keyword {
            XMP_KEYWORD => Holds::Xmp,
            "Raw profile type exif" | "Raw profile type APP1" => Holds::Exif,
            _ => Holds::Property(keyword.strip_prefix("exif:")?.into()),
        };
        let (compressed, stored) = match (&chunk.kind, &rest[1..]) {
            (b"tEXt", stored) => (false, stored),
            (b"zTXt", [_method, stored @ ..]) => (true, stored),
            // A language and a translated keyword come before the text.
            (b"iTXt", [flag, _method, tagged @ ..]) => {
                (*flag == 1, tagged.splitn(3, |&byte| byte == 0).nth(2)?)
            }
            _ => return None,
        };
        let mut bytes = if compressed { inflate(stored)? } else { stored.to_vec() };
        if matches!(holds, Holds::Exif) {
            let hex = bytes.splitn(4, |&byte| byte == b'\n').nth(3)?;
            let digits =
                Vec::from_iter(hex.iter().filter_map(|&byte| char::from(byte).to_digit(16)));
            bytes = digits.chunks_exact(2).map(|pair| (16 * pair[0] + pair[1]) as u8).collect();
        }
        Some(Self { holds, original: bytes.clone(), bytes, keyword: keyword.into() })
    }

    /// A chunk that has changed is no longer compressed.
    pub fn write_back(mut self, chunk: &mut Chunk) {
        if self.bytes == self.original {
            return;
        }
        if matches!(self.holds, Holds::Exif) {
            let hex: String = self.bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            self.bytes = format!("\nexif\n{}\n{hex}\n", self.bytes.len()).into();
        }
        let (kind, flags): (_, &[u8]) =
            if &chunk.kind == b"iTXt" { (*b"iTXt", &[0; 5]) } else { (*b"tEXt", &[0]) };
        *chunk = Chunk { kind, data: [self.keyword.as_bytes(), flags, &self.bytes].concat() };
    }
}

fn inflate(stored: &[u8]) -> Option<Vec<u8>> {
    let bytes = read_up_to(ZlibDecoder::new(stored), MAX_TEXT as u64).ok()?;
    (bytes.len() < MAX_TEXT).then_some(bytes)
}
