//! Why a source gets no program.

use super::typo::Typo;
use crate::judge::runs::Limit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What the compiler said, without its warnings.
    pub messages: String,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The source would build nowhere, or at least not under this standard.
    Errors { typo: Typo, line: Option<usize> },
    /// The compiler passed a limit of its own.
    Overran(Limit),
    /// A name of the library is used without its header.
    Undeclared { name: String, header: String, line: usize },
    /// This line is C that compilers once took with a warning.
    OutdatedC { line: usize },
    /// This line asks for optimisation, which Luogu forbids.
    Optimize { line: usize },
}

impl Cause {
    /// The line of the source to look at.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::Errors { line, .. } => line,
            Self::Overran(_) => None,
            Self::Undeclared { line, .. } | Self::OutdatedC { line } | Self::Optimize { line } => {
                Some(line)
            }
        }
    }
}
