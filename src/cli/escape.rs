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

pub fn path(path: &Path) -> String {
    text(&path.to_string_lossy())
}
