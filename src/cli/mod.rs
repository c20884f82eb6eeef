//! The command line. It is no part of the library's interface, and may change in any release.

mod commands;
mod console;
mod draw;
mod explain;
mod format;
pub mod fuzz;
mod input;
mod judge;
mod load;
mod output;
mod progress;
mod raster;
mod read_ahead;
mod spelling;

use std::{io, process::ExitCode};

use commands::Cli;

/// How a command ended. Scripts rely on the numbers.
#[derive(Clone, Copy)]
enum Status {
    Yes = 0,
    No = 1,
    Trouble = 2,
    /// What a shell reports for a command that Ctrl-C ended.
    Interrupted = 130,
}

impl From<bool> for Status {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let status = Cli::from_env().run().unwrap_or_else(|error| {
        let causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.map(io::Error::kind).any(|kind| kind == io::ErrorKind::BrokenPipe) {
            return Status::Yes;
        }
        console::error(format_args!("{error:#}"));
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
