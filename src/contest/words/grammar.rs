//! Plurals and lists.

use std::fmt::Display;

use super::Language;

/// A number and an English noun: "1 cell", "2 cells".
pub fn count(number: impl Display, noun: &str) -> String {
    format!("{number} {noun}{}", if number.to_string() == "1" { "" } else { "s" })
}

/// A list in English is "a, b or c". In Chinese it is "a、b、c", and needs no `conjunction`.
pub fn list(
    language: Language,
    items: impl IntoIterator<Item: Display>,
    conjunction: &str,
) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match (language, &items[..]) {
        (Language::English, [others @ .., last]) if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.join("、"),
    }
}
