//! What a solution does, and what to say of it.
//!
//! Nothing here starts a process. A [`Front`] makes the builds and the runs that it is asked for, in
//! a terminal or in a browser, and gets a [`Judgement`] back. `examine.rs` is the place to start.
//!
//! Each of these knows only those before it: `source`, `runs`, `compiler`, `diagnosis`, `hints`, `words`.

#[cfg(feature = "class")]
pub mod class;
mod compiler;
mod diagnosis;
mod examine;
#[cfg(feature = "hints")]
pub mod hints;
mod judgement;
mod runs;
mod source;
#[cfg(test)]
mod source_tests;
#[cfg(test)]
mod tests;
mod verdict;
mod warning;
pub mod words;

pub use crate::contest::syntax::Syntax;
pub use compiler::dialect::{CLANG_FLAGS, headers::every_header};
pub use diagnosis::{
    mistake::Mistake,
    table::{Column, Table},
};
pub use examine::{examine_program, examine_source};
pub use judgement::Judgement;
pub use runs::{
    Build, Company, Crash, Ending, Front, Input, Limit, Limits, MAX_OUTPUT, Outcome, Purpose,
    Recipe, Rules, Run,
};
pub use source::{Source, companions::Folder, encoding::decode};
pub use verdict::Verdict;
