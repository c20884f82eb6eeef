//! Why a source gets no program.

use super::typo::Typo;
use crate::judge::runs::Limit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What the compiler said, without its warnings.
    pub messages: String,
    pub cause: Cause,
    /// The line of the source to look at.
    pub line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The source would build nowhere, or at least not under this standard.
    Errors(Typo),
    /// The compiler passed a limit of its own.
    Overran(Limit),
    /// A name of the library is used without its header.
    Undeclared { name: String, header: String },
    /// The line is C that compilers once took with a warning.
    OutdatedC,
    /// The line asks for optimisation, which Luogu forbids.
    Optimize,
}
