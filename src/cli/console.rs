//! Results to standard output, and messages to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anstyle::Style;
use anyhow::{Context, Result};
use serde::Serialize;

use super::{
    escape,
    language::tr,
    style::{BAD, DOUBTFUL, STRONG, paint},
};

pub fn stdout_failed() -> String {
    tr!("cannot write to standard output", "无法写入标准输出")
}

/// Prints a command's whole result. A reader that has left is no error, nor a reason to change
/// the exit status.
pub fn print(text: impl Display) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.with_context(stdout_failed),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(serde_json::to_string(value)? + "\n")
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
