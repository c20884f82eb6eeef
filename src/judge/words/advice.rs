//! The form of all that is said about a wrong solution.

use crate::contest::{
    Syntax,
    words::{Language, sentence},
};

/// What was seen is a fact. Causes are only ever offered as likely.
pub struct Advice {
    pub seen: String,
    /// It is empty where something else in the report has given the cause.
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

/// The cure for any trouble with line ends, in the solution's own language if that is known.
pub fn read_whole_rows(language: Language, syntax: Option<Syntax>) -> String {
    let how = syntax.map(|it| match it {
        Syntax::C => "scanf(\"%s\")",
        Syntax::Cpp => "cin >>",
        Syntax::Pascal => "readln",
        Syntax::Rust => "split_whitespace",
        Syntax::Java => "Scanner.next",
        Syntax::Python => "readline().strip()",
    });
    sentence! { language, how;
        Some(how) => "Read each row with {how}, which skips any line end.",
            "改用 {how} 一次读一整行，就不用自己处理换行了。";
        None => "Read each row as one word, which skips any line end.",
            "把每一行当成一个单词来读，就不用自己处理换行了。";
    }
}
