//! Why a source gets no program.

use super::run::Limit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What the compiler said, without its warnings.
    pub messages: String,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The messages say all that is known.
    Errors,
    /// The compiler passed a limit of its own.
    Overran(Limit),
    /// A name of the library is used without its header.
    Undeclared { name: String, header: String, line: usize },
    /// This line is C that compilers once took with a warning.
    OutdatedC { line: usize },
    /// This line asks for optimisation, which Luogu forbids.
    Optimize { line: usize },
}
