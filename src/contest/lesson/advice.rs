//! The form of all that is said about a wrong solution.

use super::language::{Language, say};

/// What was seen is a fact. Causes are only ever offered as likely.
pub struct Advice {
    pub seen: String,
    pub likely: String,
}

/// An [`Advice`], given a language and then each of its two parts in English and in Chinese.
macro_rules! advise {
    ($language:expr, seen: $($seen:literal),+; likely: $($likely:literal),+ $(;)?) => {
        Advice { seen: say!($language, $($seen),+), likely: say!($language, $($likely),+) }
    };
}
pub(super) use advise;

/// A program's output, short and on one line. A lone digit needs no quotes.
pub fn quote(printed: &str) -> String {
    const MOST: usize = 24;
    if printed.len() == 1 && printed.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        return printed.into();
    }
    let start: String = printed.chars().take(MOST).collect();
    format!("{start:?}{}", if start.len() < printed.len() { "…" } else { "" })
}

/// The cure for any trouble with line ends.
pub fn read_whole_rows(language: Language) -> String {
    say!(
        language,
        "Read each row with cin >> or scanf(\"%s\"), or strip it in Python: those skip any line end.",
        "用 cin >> 或 scanf(\"%s\") 读每一行（Python 用 strip），就不用自己处理换行了。"
    )
}
