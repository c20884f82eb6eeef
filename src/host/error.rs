//! Trouble of this computer's own. None of it is a verdict.

use std::{io, path::PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    Interrupted,
    /// A search has reached its deadline.
    OutOfTime,
    Io(io::Error),
    NoTemporaryFolder(io::Error),
    CannotStart(PathBuf, io::Error),
    /// The PATH has no such tool that works. `source` says where to get one.
    NoTool {
        name: &'static str,
        source: &'static str,
    },
    /// `CC` or `CXX` names a compiler that does not work.
    BadVariable {
        name: &'static str,
        value: PathBuf,
    },
    /// It cannot build even an empty program.
    BrokenTool {
        path: PathBuf,
        messages: String,
        flaw: Flaw,
    },
    /// Luogu's GCC may well take the source, but the compiler at hand gave these messages.
    NeedsGcc(String),
}

#[derive(Debug)]
pub enum Flaw {
    LacksTheStandard,
    /// It may work without confinement.
    FailsConfined,
    Fails,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
