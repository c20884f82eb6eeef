//! Changing a source so that every other byte of it stays, whatever its encoding.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::{source::Source, syntax::Syntax, tokens};

/// A byte that is not UTF-8, as in a comment in GBK, is held as this private character plus the byte.
const RAW: u32 = 0x10_FF00;

fn raw_byte(symbol: char) -> Option<u8> {
    u32::from(symbol).checked_sub(RAW)?.try_into().ok()
}

impl Source {
    /// Its text, in a form from which [`Self::edited_to`] gets the very same bytes back.
    pub fn editable(&self) -> String {
        let bytes = match Encoding::for_bom(&self.bytes) {
            Some((encoding, _)) if encoding != UTF_8 => return self.text().into(),
            mark => &self.bytes[mark.map_or(0, |(_, len)| len)..],
        };
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            text.extend(
                chunk.invalid().iter().filter_map(|&byte| char::from_u32(RAW + u32::from(byte))),
            );
        }
        if text.contains('\n') { text } else { text.replace('\r', "\n") }
    }

    /// Another text, saved as this source was.
    pub fn edited_to(&self, text: &str) -> Self {
        let has_only_cr = self.bytes.contains(&b'\r') && !self.bytes.contains(&b'\n');
        let text = if has_only_cr { &text.replace('\n', "\r") } else { text };
        let (encoding, mark_len) = Encoding::for_bom(&self.bytes).unwrap_or((UTF_8, 0));
        let mut bytes = self.bytes[..mark_len].to_vec();
        if encoding == UTF_8 {
            for symbol in text.chars() {
                match raw_byte(symbol) {
                    Some(byte) => bytes.push(byte),
                    None => bytes.extend(symbol.encode_utf8(&mut [0; 4]).bytes()),
                }
            }
        } else {
            let in_order = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            bytes.extend(text.encode_utf16().flat_map(in_order));
        }
        Self::of_file(self.syntax, bytes)
    }
}

/// Each character of an editable text that is not ASCII, and is in no comment and no string. The marks of
/// GBK, which take two bytes each, are given as the characters that they stand for.
pub fn unquoted(syntax: Syntax, text: &str) -> Vec<(Range<usize>, char)> {
    let mut found: Vec<(Range<usize>, char)> = Vec::new();
    for token in tokens::cut(syntax, text).iter().filter(|token| token.quoted().is_none()) {
        for (at, symbol) in token.text.char_indices().filter(|(_, symbol)| !symbol.is_ascii()) {
            let bytes = token.start + at..token.start + at + symbol.len_utf8();
            let lead = found
                .last()
                .filter(|(last, _)| last.end == bytes.start)
                .and_then(|it| raw_byte(it.1));
            let mark = match lead.zip(raw_byte(symbol)) {
                Some((0xa3, byte @ 0xa1..)) => {
                    char::from_u32(u32::from('！') + u32::from(byte - 0xa1))
                }
                Some((0xa1, 0xa1)) => Some('\u{3000}'),
                Some((0xa1, 0xae | 0xaf)) => Some('‘'),
                Some((0xa1, 0xb0 | 0xb1)) => Some('“'),
                _ => None,
            };
            match (mark, found.last_mut()) {
                (Some(mark), Some(last)) => *last = (last.0.start..bytes.end, mark),
                _ => found.push((bytes, symbol)),
            }
        }
    }
    found
}
