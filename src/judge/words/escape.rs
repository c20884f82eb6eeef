//! Making text from a file, or its name, safe to show.

use std::path::Path;

/// Spells out characters that would command a terminal or reorder its text.
pub fn text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        if symbol.is_control()
            || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            escaped.extend(symbol.escape_default());
        } else {
            escaped.push(symbol);
        }
    }
    escaped
}

/// No two paths come out the same.
pub fn path(path: &Path) -> String {
    // Where a backslash can be part of a name, it must not pass for the start of an escape.
    spelled(path, |part| {
        text(&if cfg!(windows) { part.into() } else { part.replace('\\', "\\\\") })
    })
}

/// Spells out the bytes that are not UTF-8, as `\xd5`, and has `show` write the parts between them.
pub fn spelled(path: &Path, show: impl Fn(&str) -> String) -> String {
    let mut spelled = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        spelled += &show(chunk.valid());
        spelled += &chunk.invalid().escape_ascii().to_string();
    }
    spelled
}

#[cfg(all(test, unix))]
mod tests;
