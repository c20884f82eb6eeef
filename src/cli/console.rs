//! Results to standard output, and messages to standard error.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use anstyle::Style;
use anyhow::{Context, Result};
use serde::Serialize;

use super::{BAD, DOUBTFUL, STRONG, escape, paint, tr};

/// A closure that writes the whole of some output.
pub trait Writing: FnOnce(&mut dyn Write) -> io::Result<()> {}

impl<F: FnOnce(&mut dyn Write) -> io::Result<()>> Writing for F {}

pub fn stdout_failed() -> String {
    tr!("cannot write to standard output", "无法写入标准输出")
}

/// Prints a command's whole result.
pub fn print(text: impl Display) -> Result<()> {
    print_with(|out| write!(out, "{text}"))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_with(|out| write_json(out, value))
}

pub fn write_json(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}

pub fn print_with(content: impl Writing) -> Result<()> {
    fill(anstream::stdout().lock(), content).with_context(stdout_failed)
}

/// A reader that has left is no error, nor a reason to change the exit status.
pub fn fill(sink: impl Write, content: impl Writing) -> Result<()> {
    let mut sink = BufWriter::with_capacity(64 << 10, sink);
    match content(&mut sink).and_then(|()| sink.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

pub fn error(message: impl Display) {
    tell(BAD, tr!("error: ", "错误："), message);
}

pub fn warn(message: impl Display) {
    tell(DOUBTFUL, tr!("warning: ", "警告："), message);
}

pub fn note(message: impl Display) {
    tell(STRONG, tr!("note: ", "提示："), message);
}

fn tell(style: Style, label: String, message: impl Display) {
    let line = format!("{}{}\n", paint(style, label), escape::text(&message.to_string()));
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
