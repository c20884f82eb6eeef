//! Talking to a person: results, messages, colour.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

use crate::Transform;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub const STDOUT_FAILED: &str = "cannot write to standard output";

/// The colour is taken out again on the way to anything but a terminal that wants it.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Spells out characters that would command a terminal or reorder its text.
pub fn escape(text: &str) -> String {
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

pub fn name(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

pub fn names(transforms: impl IntoIterator<Item = Transform>) -> Vec<&'static str> {
    transforms.into_iter().map(Transform::name).collect()
}

pub fn point((x, y): (usize, usize)) -> serde_json::Value {
    serde_json::json!({"x": x, "y": y})
}

/// "1 cell", "2 cells".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a or b", "a, b or c".
pub fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Prints a command's whole result. A reader that has left is no error, nor a reason to change
/// the exit status.
pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context(STDOUT_FAILED),
    }
}

pub fn print_json(value: serde_json::Value) -> Result<()> {
    print(format_args!("{value}\n"))
}

pub fn error(message: impl Display) {
    tell(BAD, "error:", message);
}

pub fn warn(message: impl Display) {
    tell(AnsiColor::Yellow.on_default().bold(), "warning:", message);
}

pub fn note(message: impl Display) {
    tell(STRONG, "note:", message);
}

fn tell(style: Style, label: &str, message: impl Display) {
    let line = format!("{} {}\n", paint(style, label), escape(&message.to_string()));
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
