//! From bytes to text. Editors and tools on Chinese Windows write GBK, and put no mark on it.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a text was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saving {
    encoding: &'static Encoding,
    has_mark: bool,
    /// Old Macs end a line with CR alone, and compilers take that too.
    has_only_cr: bool,
}

impl Saving {
    pub const PLAIN: Self = Self { encoding: UTF_8, has_mark: false, has_only_cr: false };

    /// The text, and a way of saving it that gives the very same bytes back.
    pub fn read(bytes: &[u8]) -> (String, Self) {
        let (marked, mark_len) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let read_as = |encoding: &'static Encoding| {
            let text = encoding.decode_without_bom_handling(&bytes[mark_len..]).0;
            let has_only_cr = !text.contains('\n') && text.contains('\r');
            let text = if has_only_cr { text.replace('\r', "\n") } else { text.into() };
            (text, Self { encoding, has_mark: mark_len > 0, has_only_cr })
        };
        let mut readings = [marked, GB18030].into_iter().map(read_as);
        // In the last encoding every byte is a character.
        readings.find(|(text, it)| it.write(text) == bytes).unwrap_or_else(|| read_as(WINDOWS_1252))
    }

    pub fn write(self, text: &str) -> Vec<u8> {
        let text = if self.has_only_cr { &text.replace('\n', "\r") } else { text };
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        if self.is_utf16() {
            let in_order =
                if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            return mark.encode_utf16().chain(text.encode_utf16()).flat_map(in_order).collect();
        }
        [mark.as_bytes(), &self.encoding.encode(text).0].concat()
    }

    pub fn is_utf8(self) -> bool {
        self.encoding == UTF_8
    }

    pub fn is_utf16(self) -> bool {
        self.encoding == UTF_16LE || self.encoding == UTF_16BE
    }
}

/// What a compiler or a program wrote. Each line has its own encoding, since some quote the source.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match str::from_utf8(line) {
            Ok(line) => text += line,
            Err(_) => text += &GB18030.decode_without_bom_handling(line).0,
        }
    }
    text
}
